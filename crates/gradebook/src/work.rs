//! What is known of one student's work. Points are no part of it.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use tictactoe_assignment::Verdict;
use tictactoe_common::Digest;
use tictactoe_intake::Submission;

pub use crate::course::System;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Work {
    pub key: String,
    pub name: String,
    pub id: Option<String>,
    /// Where the id is known, if grades can go back there.
    pub system: Option<System>,
    pub late: bool,
    pub handed_in: Option<String>,
    /// The name of the student's page and folder, which is theirs for good.
    pub slug: String,
    /// The last result that was finished.
    pub finding: Option<Finding>,
    /// The versions that were graded before it.
    pub earlier_versions: Vec<String>,
    /// Why the work as it is now has no result.
    pub unfinished: Option<String>,
}

/// What one grader found in one version of the work.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Finding {
    /// The digest of the submission. The first release kept none.
    pub digest: Option<String>,
    /// The digest of the grader's code, wording and options.
    pub fingerprint: Option<String>,
    /// The tools that this machine had, if they were not enough for the program.
    pub lacking_tools: Option<BTreeSet<String>>,
    pub grader_version: Option<String>,
    pub graded_at: Option<String>,
    pub file: Option<String>,
    pub shape: Option<String>,
    pub verdicts: Vec<Verdict>,
}

impl Work {
    pub fn of(submission: &Submission, slug: String) -> Self {
        Self {
            key: submission.key.clone(),
            name: submission.name.clone(),
            id: submission.id.clone(),
            late: submission.late,
            handed_in: submission.handed_in.clone(),
            slug,
            ..Self::default()
        }
    }

    /// A short name for the work that was graded. Its `v` keeps spreadsheets from reading a number.
    pub fn version(&self) -> Option<String> {
        Some(format!("v{}", self.finding.as_ref()?.digest.as_ref()?.get(..8)?))
    }
}

/// The names of pages that are taken.
#[derive(Default)]
pub struct Slugs(pub HashSet<String>);

impl Slugs {
    /// A name that is safe on every file system, and that no other student has. Where plain
    /// letters cannot spell the student's name, or are taken, a digest of the key is added.
    pub fn take(&mut self, name: &str, key: &str) -> String {
        let stem = plain_letters(name);
        let mut digest = Digest::default();
        digest.add(key);
        let marked = format!("{stem}-{}", &digest.finish()[..6]);
        let is_spelled = name.nfkd().any(|c| c.is_ascii_alphabetic())
            && !name.nfkd().any(|c| c.is_alphabetic() && !c.is_ascii());
        let is_a_windows_device = ["con", "prn", "aux", "nul"].contains(&stem.as_str());
        let numbered = (2..).map(|count| format!("{marked}-{count}"));
        let first = (is_spelled && !is_a_windows_device).then_some(stem);
        self.take_first(first.into_iter().chain([marked.clone()]).chain(numbered))
    }

    /// The name that the first release gave, which depended on the order of the class.
    pub fn take_as_first_released(&mut self, name: &str) -> String {
        let stem = plain_letters(name);
        let numbered = (2..).map(|count| format!("{stem}-{count}"));
        self.take_first([stem.clone()].into_iter().chain(numbered))
    }

    fn take_first(&mut self, mut candidates: impl Iterator<Item = String>) -> String {
        candidates.find(|candidate| self.0.insert(candidate.clone())).unwrap_or_default()
    }
}

fn plain_letters(name: &str) -> String {
    let letters: String = name.nfkd().filter(char::is_ascii).collect();
    let words: Vec<&str> =
        letters.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let mut stem =
        if words.is_empty() { "student".to_owned() } else { words.join("-").to_lowercase() };
    stem.truncate(80);
    stem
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
