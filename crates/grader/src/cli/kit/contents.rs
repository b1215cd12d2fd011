//! The files of a kit. None of them holds a solution.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tictactoe_assignment::{Assignment, Check};
use tictactoe_common::files;
use tictactoe_gradebook::{Role, Rubric};
use tictactoe_transcript::Transcript;

use super::folder::{RUBRIC, SAMPLE_RUNS};
use super::starter;

pub const GUIDE: &str = "README.txt";
const GUIDE_WIDTH: usize = 80;
const ECLIPSE_PROJECT: &str = "TicTacToeLastname";
const PYTHON_FILE: &str = "tictactoe.py";

/// Each file's path in the kit, and its text.
pub fn files(rubric: &Rubric, transcripts: &[Transcript]) -> Result<Vec<(PathBuf, String)>> {
    let runs = sample_runs(rubric.assignment, transcripts);
    let mut files = vec![(GUIDE.into(), guide(rubric)), (RUBRIC.into(), students_rubric(rubric))];
    match rubric.assignment {
        Assignment::Project3 => {
            let project = Path::new(ECLIPSE_PROJECT);
            files.extend([
                (
                    project.join(".project"),
                    include_str!("../../../kit/project3/project.xml").into(),
                ),
                (
                    project.join(".classpath"),
                    include_str!("../../../kit/project3/classpath.xml").into(),
                ),
                (project.join("src/TicTacToe.java"), starter::java(rubric, &runs)),
            ]);
        }
        Assignment::Assignment9 => files.push((PYTHON_FILE.into(), starter::python(rubric))),
    }
    for run in runs {
        let path = Path::new(SAMPLE_RUNS).join(run.name());
        ensure!(
            files.iter().all(|(other, _)| *other != path),
            "two transcripts are called {}; rename one",
            files::name(&path)
        );
        let title = toml::Value::from(run.header.title.as_str());
        files.push((path, format!("+++\ntitle = {title}\n+++\n{}", run.dialogue())));
    }
    Ok(files)
}

/// The runs that students' wording is held to.
fn sample_runs(assignment: Assignment, transcripts: &[Transcript]) -> Vec<&Transcript> {
    let mut runs: Vec<_> = transcripts.iter().filter(|run| run.assignment == assignment).collect();
    if runs.iter().any(|run| run.header.handout) {
        runs.retain(|run| run.header.handout);
    }
    runs
}

fn guide(rubric: &Rubric) -> String {
    let (work, tool, start) = match rubric.assignment {
        Assignment::Project3 => (
            ECLIPSE_PROJECT,
            "a JDK (in a terminal, javac -version must answer)",
            "In Eclipse choose File > Import > General > Existing Projects into Workspace, and pick \
             the folder TicTacToeLastname; any other editor will do too. Put your own last name into \
             the project's name (Refactor > Rename), and into the commands below if the folder \
             changes too. Open src/TicTacToe.java and write main first.",
        ),
        Assignment::Assignment9 => (
            PYTHON_FILE,
            "Python 3 (in a terminal, python3 or on Windows py must start it)",
            "Open tictactoe.py and write main first: ask each player for a character, then print \
             the empty board.",
        ),
    };
    let start = [vec![start.to_owned()], starter::rules(rubric)].concat().join(" ");
    format!(
        include_str!("../../../kit/guide.txt"),
        title = rubric.title,
        id = rubric.assignment.id(),
        start = textwrap::fill(&start, GUIDE_WIDTH),
        tool = tool,
        work = work,
        checks = what_counts(rubric),
    )
}

/// A line for each check and manual item that is worth something.
fn what_counts(rubric: &Rubric) -> String {
    let lines: Vec<_> = rubric.lines.iter().filter(|line| line.weight > 0.0).collect();
    let width = lines.iter().map(|line| line.id.chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for line in &lines {
        let sign = match line.role {
            Role::Points | Role::Manual => "",
            Role::Deduction => "-",
            Role::ExtraCredit => "+",
        };
        let title = match line.check {
            Some(Check::ShortFunctions) => {
                format!("No function has over {} lines", rubric.longest_function)
            }
            Some(check) => check.title().to_owned(),
            None => "Marked by your instructor".to_owned(),
        };
        let points = format!("{sign}{}", line.weight);
        text += &format!("  {points:>4}  {:width$}  {title}\n", line.id);
    }
    let legends = [
        (Role::Deduction, "Points with a minus are taken off if the check fails.\n"),
        (Role::ExtraCredit, "Points with a plus are extra credit, for a game that plays.\n"),
    ];
    let applies = |(role, _): &(Role, &str)| lines.iter().any(|line| line.role == *role);
    let legend: String = legends.into_iter().filter(applies).map(|(_, words)| words).collect();
    if legend.is_empty() { text } else { format!("{text}\n{legend}") }
}

/// The rubric written afresh, so that the instructor's comments and course settings stay behind.
fn students_rubric(rubric: &Rubric) -> String {
    let mut text = format!("title = {}\n", toml::Value::from(rubric.title.as_str()));
    if starter::is_checked(rubric, Check::ShortFunctions) {
        text += &format!("longest-function = {}\n", rubric.longest_function);
    }
    for role in [Role::Points, Role::Deduction, Role::ExtraCredit, Role::Manual] {
        let mut table = String::new();
        for line in rubric.lines.iter().filter(|line| line.role == role) {
            let key = match line.check {
                Some(check) => check.id().to_owned(),
                None => toml::Value::from(line.id.as_str()).to_string(),
            };
            table += &format!("{key} = {}\n", line.weight);
        }
        if role == Role::Points {
            let all = Check::all(rubric.assignment).into_iter();
            let off = all.filter(|&check| !starter::is_checked(rubric, check));
            table.extend(off.map(|check| format!("{} = \"off\"\n", check.id())));
        }
        if !table.is_empty() {
            text += &format!("\n[{}]\n{table}", role.table());
        }
    }
    text
}

#[test]
fn the_students_rubric_has_the_same_points_and_no_comments() {
    let text = "# Be strict.\ntitle = 'Lab #9'\nlongest-function = 20\ncourse-points = 'scale'\n\
        [points]\nwins = 2.5 # secret\nno-globals = 'off'\n[manual]\n\"Ann's design\" = 30\n";
    let rubric = Rubric::parse(Assignment::Assignment9, text).unwrap();
    let copy = Rubric::parse(Assignment::Assignment9, &students_rubric(&rubric)).unwrap();
    assert_eq!((&copy.title, copy.longest_function), (&rubric.title, 20));
    assert_eq!(copy.lines, rubric.lines);
    assert!(!copy.text.contains("strict") && !copy.text.contains("secret"), "{}", copy.text);
}
