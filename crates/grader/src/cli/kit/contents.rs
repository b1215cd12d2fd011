//! The files of a kit. None of them holds a solution.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::folder::{RUBRIC, SAMPLE_RUNS};
use tictactoe_assignment::Assignment;
use tictactoe_common::files;
use tictactoe_transcript::Transcript;

pub const GUIDE: &str = "README.txt";

pub struct Kit<'a> {
    pub assignment: Assignment,
    pub transcripts: &'a [Transcript],
    /// The instructor's own, if there is one.
    pub rubric: Option<String>,
}

/// What differs between the two kits.
struct Material {
    /// The file or folder that a student works in.
    work: &'static str,
    starter: &'static [(&'static str, &'static str)],
    first_steps: &'static str,
    tool: &'static str,
    rubric: &'static str,
}

const PROJECT3: Material = Material {
    work: "TicTacToeLastname",
    starter: &[
        ("TicTacToeLastname/.project", include_str!("../../../kit/project3/project.xml")),
        ("TicTacToeLastname/.classpath", include_str!("../../../kit/project3/classpath.xml")),
        ("TicTacToeLastname/src/TicTacToe.java", Assignment::Project3.starter()),
    ],
    first_steps: include_str!("../../../kit/project3/start.txt"),
    tool: "a JDK (in a terminal, javac -version must answer)",
    rubric: include_str!("../../../../gradebook/rubrics/project3.toml"),
};

const ASSIGNMENT9: Material = Material {
    work: "tictactoe.py",
    starter: &[("tictactoe.py", Assignment::Assignment9.starter())],
    first_steps: include_str!("../../../kit/assignment9/start.txt"),
    tool: "Python 3 (in a terminal, python3 or on Windows py must start it)",
    rubric: include_str!("../../../../gradebook/rubrics/assignment9.toml"),
};

impl Kit<'_> {
    /// Each file's path in the kit, and its text.
    pub fn files(&self) -> Result<Vec<(PathBuf, String)>> {
        let material = match self.assignment {
            Assignment::Project3 => PROJECT3,
            Assignment::Assignment9 => ASSIGNMENT9,
        };
        let guide = self.guide(&material);
        let rubric = self.rubric.as_deref().unwrap_or(material.rubric);
        let fixed = [(GUIDE, guide.as_str()), (RUBRIC, rubric)];
        let named = fixed.iter().chain(material.starter);
        let mut files: Vec<_> = named.map(|&(name, text)| (name.into(), text.into())).collect();
        for (path, text) in self.sample_runs() {
            ensure!(
                files.iter().all(|(other, _)| *other != path),
                "two transcripts are called {}; rename one",
                files::name(&path)
            );
            files.push((path, text));
        }
        Ok(files)
    }

    fn guide(&self, material: &Material) -> String {
        format!(
            include_str!("../../../kit/guide.txt"),
            assignment = self.assignment,
            id = self.assignment.id(),
            start = material.first_steps,
            tool = material.tool,
            work = material.work,
            options = format_args!("--rubric {RUBRIC} --transcripts {SAMPLE_RUNS}"),
        )
    }

    /// The runs that students' wording is held to, as a folder that `--transcripts` reads.
    fn sample_runs(&self) -> impl Iterator<Item = (PathBuf, String)> {
        let own = self.transcripts.iter().filter(|run| run.assignment == self.assignment);
        let any_is_marked = own.clone().any(|run| run.header.handout);
        own.filter(move |run| run.header.handout || !any_is_marked).map(|run| {
            let title = toml::Value::from(run.header.title.as_str());
            let text = format!("+++\ntitle = {title}\n+++\n{}", run.dialogue());
            (Path::new(SAMPLE_RUNS).join(run.name()), text)
        })
    }
}
