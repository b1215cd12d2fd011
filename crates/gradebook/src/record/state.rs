//! Reading and writing what the record stores. This is version 2 of its format.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use tictactoe_assignment::Assignment;

use super::folder::{CLASS, Locked, STUDENTS, spare_of};
use super::history::History;
use super::settings::PlaySettings;
use super::student::Student;
use crate::{Rubric, Stray};

pub(super) const FORMAT: u64 = 2;
pub(super) const ROSTER: &str = "record/roster.csv";

/// Everything in the store.
pub(super) struct State {
    pub rubric: Rubric,
    pub settings: PlaySettings,
    /// The bytes of the last `--roster`.
    pub roster: Option<Vec<u8>>,
    pub download: Option<Download>,
    pub strays: Vec<Stray>,
    /// By slug.
    pub students: BTreeMap<String, Student>,
    pub history: History,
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

#[derive(Serialize, Deserialize)]
pub(super) struct ClassFile {
    pub format: u64,
    pub assignment: String,
    pub rubric: String,
    #[serde(default)]
    pub settings: PlaySettings,
    pub download: Option<Download>,
    pub strays: Vec<Stray>,
}

impl ClassFile {
    /// None if neither the file nor its spare copy can be read.
    pub fn load(locked: &Locked) -> Result<Option<Self>> {
        let path = locked.folder.join(CLASS);
        let json = fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let json: serde_json::Value = json.unwrap_or_default();
        ensure!(
            json["format"].as_u64().is_none_or(|format| format <= FORMAT),
            "{} was written by a newer grader; use that one",
            path.display()
        );
        match serde_json::from_value(json) {
            Ok(class) => Ok(Some(class)),
            Err(_) => locked.restore(CLASS),
        }
    }
}

impl State {
    pub fn new(rubric: Rubric) -> Self {
        Self {
            rubric,
            settings: PlaySettings::default(),
            roster: None,
            download: None,
            strays: Vec::new(),
            students: BTreeMap::new(),
            history: History::default(),
        }
    }

    /// The class without its students and their decisions.
    pub fn of_class(class: ClassFile) -> Result<Self> {
        let damaged = || format!("{CLASS} is damaged; delete it and grade again");
        let assignment = class.assignment.parse::<Assignment>().map_err(|_| anyhow!(damaged()))?;
        let rubric = Rubric::parse(assignment, &class.rubric).with_context(damaged)?;
        let ClassFile { settings, download, strays, .. } = class;
        Ok(Self { settings, download, strays, ..Self::new(rubric) })
    }

    /// Reads the roster, the students and the history.
    pub fn load_the_rest(mut self, locked: &Locked) -> Result<Self> {
        self.load_roster(locked);
        self.students.extend(students_in(locked, STUDENTS)?);
        self.history = History::load(locked)?;
        Ok(self)
    }

    /// A roster cannot be told from one that was cut short, except by its spare copy.
    pub fn load_roster(&mut self, locked: &Locked) {
        let [roster, spare] =
            [ROSTER, &spare_of(ROSTER)].map(|name| fs::read(locked.folder.join(name)).ok());
        self.roster = match (roster, spare) {
            (Some(roster), Some(spare)) if spare.starts_with(&roster) => Some(spare),
            (roster, _) => roster,
        };
    }

    /// The students whose file was deleted, from their spare copies.
    pub fn taken_out(&self, locked: &Locked) -> Result<Vec<Student>> {
        let mut taken_out = Vec::new();
        for name in locked.list(&spare_of(STUDENTS))? {
            if !self.students.contains_key(&tictactoe_common::files::stem(name.as_ref())) {
                taken_out.extend(locked.load(&name).ok().flatten());
            }
        }
        Ok(taken_out)
    }

    /// The class's own file goes last: until it is there, a first run or a migration starts over.
    pub fn save(&mut self, locked: &Locked) -> Result<()> {
        for student in self.students.values() {
            student.save(locked)?;
        }
        self.history.save(locked)?;
        match &self.roster {
            Some(roster) => {
                locked.put(&spare_of(ROSTER), roster)?;
                locked.put_durably(ROSTER, roster)?;
            }
            None if locked.folder.join(ROSTER).exists() => locked.move_aside(ROSTER)?,
            None => {}
        }
        let class = ClassFile {
            format: FORMAT,
            assignment: self.rubric.assignment.id().into(),
            rubric: self.rubric.text.clone(),
            settings: self.settings.clone(),
            download: self.download.clone(),
            strays: self.strays.clone(),
        };
        locked.store(CLASS, &class)
    }

    /// The student that a slug stands for, who is another if their work was given to that one.
    pub fn resolve<'a>(&'a self, slug: &str) -> Option<&'a Student> {
        let mut student = self.students.get(slug)?;
        while let Some(next) = student.joined.as_ref().and_then(|slug| self.students.get(slug)) {
            student = next;
        }
        Some(student)
    }
}

fn students_in(locked: &Locked, folder: &str) -> Result<Vec<(String, Student)>> {
    let mut students = Vec::new();
    for name in locked.list(folder)? {
        // A copy of a file, such as a syncing tool makes, is no second student.
        if let Some(student) = locked.load::<Student>(&name)?
            && name == Student::file_of(&student.slug)
        {
            students.push((student.slug.clone(), student));
        }
    }
    Ok(students)
}
