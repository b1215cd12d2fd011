//! What the review page has saved. A spreadsheet that was open meanwhile knows nothing of it, and
//! saves the file without it.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::entries::{Subject, Words};
use crate::record::folder::Locked;

const FILE: &str = "record/page-saves.json";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Journal(Vec<Saved>);

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    pub revision: u64,
    pub subject: Subject,
    pub before: Words,
    pub after: Words,
    /// Whether a person has changed it in a file that had it.
    pub is_withdrawn: bool,
}

impl Journal {
    pub fn load(locked: &Locked) -> Result<Self> {
        Ok(locked.load(FILE)?.unwrap_or_default())
    }

    pub fn save(&self, locked: &Locked) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { locked.store(FILE, self) }
    }

    pub fn revision(&self) -> u64 {
        self.0.last().map_or(0, |saved| saved.revision)
    }

    pub fn push(&mut self, saved: Saved) {
        self.0.push(saved);
    }

    /// The saves that a file of this revision has not seen, the earliest first.
    pub fn since(&self, revision: u64) -> impl Iterator<Item = &Saved> {
        self.0.iter().filter(move |saved| saved.revision > revision && !saved.is_withdrawn)
    }

    /// Withdraws the saves on each subject whose last one a file has seen and no longer holds.
    pub fn withdraw_unless(&mut self, seen: u64, holds: impl Fn(&Saved) -> bool) {
        let mut is_withdrawn = std::collections::HashMap::new();
        for saved in self.0.iter_mut().rev().filter(|saved| !saved.is_withdrawn) {
            let is_gone = || saved.revision <= seen && !holds(saved);
            saved.is_withdrawn = *is_withdrawn.entry(saved.subject.clone()).or_insert_with(is_gone);
        }
    }
}
