//! What the record holds besides decisions. This is version 1 of its format.

use std::fs;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::folder::Locked;
use tictactoe_assignment::Assignment;
use tictactoe_common::files;
use tictactoe_gradebook::report::{Roster, Stray};
use tictactoe_gradebook::score::rubric::Rubric;
use tictactoe_gradebook::work::Work;

pub(super) const CLASS: &str = "record/class.json";
const ROSTER: &str = "record/roster.csv";
const STUDENTS: &str = "record/students";
const FORMAT: u32 = 1;

pub(super) struct State {
    pub rubric: Rubric,
    pub download: Option<Download>,
    pub strays: Vec<Stray>,
    /// The bytes of the last `--roster`.
    pub roster: Option<Vec<u8>>,
    pub students: Vec<Student>,
}

/// The last class that was read.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Download {
    pub path: String,
    pub kind: String,
    pub in_words: String,
    /// The slugs of its students.
    pub students: Vec<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Student {
    #[serde(flatten)]
    pub work: Work,
    /// How the class had this student, if one did.
    pub enrolled: Option<Enrolled>,
    /// The path of work that was graded by itself. It counts until the class has other work.
    pub graded_alone: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Enrolled {
    pub kind: String,
    /// Where each thing was, and the name that the student gave it.
    pub parts: Vec<(String, String)>,
    pub digest: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct ClassFile {
    format: u32,
    assignment: String,
    rubric: String,
    download: Option<Download>,
    strays: Vec<Stray>,
}

impl State {
    pub fn new(rubric: Rubric) -> Self {
        Self { rubric, download: None, strays: Vec::new(), roster: None, students: Vec::new() }
    }

    /// None if no class has been stored yet.
    pub fn load(locked: &Locked) -> Result<Option<Self>> {
        let Some(value) = locked.load::<serde_json::Value>(CLASS)? else { return Ok(None) };
        let path = locked.folder.join(CLASS);
        ensure!(
            value["format"] == FORMAT,
            "{} was written by a newer grader; use that one",
            path.display()
        );
        let damaged =
            || format!("{} is damaged; restore it, or delete it and grade again", path.display());
        let class: ClassFile = serde_json::from_value(value).with_context(damaged)?;
        let assignment = class.assignment.parse::<Assignment>().map_err(|_| anyhow!(damaged()))?;
        Ok(Some(Self {
            rubric: Rubric::parse(assignment, &class.rubric).with_context(damaged)?,
            download: class.download,
            strays: class.strays,
            roster: fs::read(locked.folder.join(ROSTER)).ok(),
            students: Student::load_all(locked)?,
        }))
    }

    /// The class's own file goes last: until it is there, a first run starts over.
    pub fn save(&self, locked: &Locked) -> Result<()> {
        self.students.iter().try_for_each(|student| student.save(locked))?;
        if let Some(roster) = &self.roster {
            locked.put(ROSTER, roster)?;
        }
        let class = ClassFile {
            format: FORMAT,
            assignment: self.rubric.assignment.id().into(),
            rubric: self.rubric.text.clone(),
            download: self.download.clone(),
            strays: self.strays.clone(),
        };
        locked.store(CLASS, &class)
    }

    pub fn roster(&self) -> Result<Option<Roster>> {
        let parsed = self.roster.as_deref().map(Roster::parse).transpose();
        parsed.map_err(|error| anyhow!("{ROSTER}:{error}"))
    }

    /// In the order of their names.
    pub fn works(&self) -> Vec<&Work> {
        let mut works: Vec<&Work> = self.students.iter().map(|student| &student.work).collect();
        works.sort_by_cached_key(|work| (work.name.to_lowercase(), &work.name));
        works
    }
}

impl Student {
    /// Of the work that their result is for.
    pub fn digest(&self) -> Option<&String> {
        self.work.finding.as_ref()?.digest.as_ref()
    }

    pub fn file_of(slug: &str) -> String {
        format!("{STUDENTS}/{slug}.json")
    }

    pub fn load(locked: &Locked, slug: &str) -> Result<Option<Self>> {
        let student: Option<Self> = locked.load(&Self::file_of(slug))?;
        // A copy of the file, such as a syncing tool makes, is no second student.
        Ok(student.filter(|student| student.work.slug == slug))
    }

    pub fn load_all(locked: &Locked) -> Result<Vec<Self>> {
        let folder = locked.folder.join(STUDENTS);
        let paths = if folder.exists() { files::entries(&folder)? } else { Vec::new() };
        let own = paths.iter().filter(|path| files::extension(path) == "json");
        own.filter_map(|path| Self::load(locked, &files::stem(path)).transpose()).collect()
    }

    pub fn save(&self, locked: &Locked) -> Result<()> {
        locked.store(&Self::file_of(&self.work.slug), self)
    }
}
