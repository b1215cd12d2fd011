//! All that the record stores about one student, apart from decisions.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tictactoe_assignment::Verdict;
use tictactoe_intake::{Attachment, Question};
use unicode_normalization::UnicodeNormalization;

use super::folder::{Locked, STUDENTS, UNPACKED, digest};
use super::settings::PlaySettings;
use super::work::{Version, Work};
use crate::course::{Person, System, Who};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Student {
    /// The name of the student's page and folder, which is theirs for good.
    pub slug: String,
    /// What their downloads know them by: an id, or else a name.
    pub key: String,
    /// No other student has it.
    pub name: String,
    /// A sheet that was saved earlier may call them by one of these.
    pub former_names: BTreeSet<String>,
    pub id: Option<String>,
    /// Where the id is known, if grades can go back there.
    pub system: Option<System>,
    /// Their id in the roster, where that was given and not worked out from a name.
    pub person: Option<String>,
    pub late: bool,
    pub handed_in: Option<String>,
    /// A file of their latest submission on Canvas, which feedback is attached to.
    pub attachment: Option<Attachment>,
    /// How a class had them, if one did.
    pub enrolment: Option<Enrolment>,
    /// The path of work that was graded by itself, until a class brings newer work.
    pub graded_alone: Option<String>,
    /// The student whose work this turned out to be. This one is then in no report.
    pub joined: Option<String>,
    pub work: Work,
    /// What their last download left unclear.
    pub download_questions: Vec<Question>,
    /// What comparing their downloads left unclear.
    pub doubts: Vec<Doubt>,
    /// Settings that were named for their program alone.
    pub own_settings: Option<PlaySettings>,
    /// The last result that was finished.
    pub played: Option<Played>,
    /// Why they lack the result that the last run should have given them.
    pub unfinished: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Enrolment {
    /// The kind of download, as `--kind` takes it.
    pub kind: String,
    /// Students who come in the same downloads, such as one section, share this number.
    pub section: usize,
    /// The last class that had them.
    pub class: String,
}

/// A question about a student that only the record can raise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Doubt {
    /// Students with these slugs have the same name, and came in other downloads.
    Namesakes(Vec<String>),
    /// The class with this file name has other work of theirs, whose files seem older.
    MayBeOlder(String),
}

/// What one grader found in one program.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Finding {
    /// Identifies the grader and all that it was given besides the program.
    pub fingerprint: Option<String>,
    /// The tools that this machine had, if they were not enough for the program.
    pub lacking_tools: Option<BTreeSet<String>>,
    /// The grader's version.
    pub grader: Option<String>,
    /// The file that was graded.
    pub file: Option<String>,
    /// Equal for programs that are the same apart from names, comments and layout.
    pub shape: Option<String>,
    /// One for each check.
    pub verdicts: Vec<Verdict>,
}

/// A finding, with what it is about.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Played {
    /// See [`Version::played`]. The first release kept none.
    pub program: Option<String>,
    /// The digest of the settings. Earlier releases kept none.
    pub settings: Option<String>,
    pub at: Option<String>,
    pub finding: Finding,
}

impl Student {
    /// Someone in the roster who has handed in nothing. The slug depends on nobody else, so it is
    /// the same whether or not the record has stored them.
    pub fn absent(person: &Person, system: System) -> Self {
        Self {
            slug: format!(
                "{}-{}",
                plain_letters(&person.name),
                &digest(format!("roster {}", person.id))[..8]
            ),
            name: person.name.clone(),
            id: Some(person.id.clone()),
            system: Some(system),
            person: Some(person.id.clone()),
            work: Work { versions: vec![Version::nothing()], ..Work::default() },
            ..Self::default()
        }
    }

    pub fn handed_in_nothing(&self) -> bool {
        self.person.is_some() && self.enrolment.is_none() && self.graded_alone.is_none()
    }

    /// The student as their download gives them, without the number that tells namesakes apart.
    pub fn who(&self) -> Who<'_> {
        let is_numbered =
            self.name.strip_prefix(&self.key).is_some_and(|rest| rest.starts_with(" ("));
        let name = if is_numbered { &self.key } else { &self.name };
        Who { name, id: self.id.as_deref(), system: self.system }
    }

    pub fn file_of(slug: &str) -> String {
        format!("{STUDENTS}/{slug}.json")
    }

    /// Where the copy of their work is, within the folder.
    pub fn copy(&self) -> String {
        format!("{UNPACKED}/{}", self.slug)
    }

    pub fn save(&self, locked: &Locked) -> Result<()> {
        locked.store(&Self::file_of(&self.slug), self)
    }
}

/// The names of pages that are taken.
#[derive(Default)]
pub(super) struct Slugs(pub HashSet<String>);

impl Slugs {
    /// A name that is safe on every file system, and that no other student has. Where plain
    /// letters cannot spell the student's name, or are taken, a digest of the key is added.
    pub fn take(&mut self, name: &str, key: &str) -> String {
        let stem = plain_letters(name);
        let is_spelled = name.nfkd().any(|c| c.is_ascii_alphabetic())
            && !name.nfkd().any(|c| c.is_alphabetic() && !c.is_ascii());
        let is_a_windows_device = ["con", "prn", "aux", "nul"].contains(&stem.as_str());
        if is_spelled && !is_a_windows_device && self.0.insert(stem.clone()) {
            return stem;
        }
        self.take_numbered(&format!("{stem}-{}", &digest(key)[..6]))
    }

    /// The stem, or if that is taken the first of `stem-2`, `stem-3` and so on that is free.
    pub fn take_numbered(&mut self, stem: &str) -> String {
        let (mut candidate, mut count) = (stem.to_owned(), 1);
        while !self.0.insert(candidate.clone()) {
            count += 1;
            candidate = format!("{stem}-{count}");
        }
        candidate
    }
}

pub(super) fn plain_letters(name: &str) -> String {
    let letters: String = name.nfkd().filter(char::is_ascii).collect();
    let words = letters.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut stem = words.collect::<Vec<_>>().join("-").to_lowercase();
    stem.truncate(80);
    if stem.is_empty() { "student".to_owned() } else { stem }
}

#[test]
fn names_of_pages_are_plain_and_never_shared() {
    let take = |names: &[&str]| {
        let mut slugs = Slugs::default();
        names.iter().map(|name| slugs.take(name, name)).collect::<Vec<_>>()
    };
    let all = take(&["Zoë  O'Day", "zoe o day", "../..", "猫", "犬"]);
    assert_eq!(all[0], "zoe-o-day");
    assert!(all[1].starts_with("zoe-o-day-") && all[2].starts_with("student-"), "{all:?}");
    assert_eq!(all.iter().collect::<HashSet<_>>().len(), 5);
    assert_eq!(take(&["犬"]), all[4..]);
}
