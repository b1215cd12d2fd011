//! The history of decisions, which is only ever added to.
//!
//! Each entry names the entries that its marker had seen and meant to replace. Those that nothing
//! replaces are the *latest*. Usually an item has one. Two markers who knew nothing of each other
//! leave two, and if these differ the item is open again.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tictactoe_common::{Digest, text};

use super::folder::{HISTORY, Locked, digest, spare_of};
use crate::{Decision, Ruling, Signature};

/// One thing that one marker said about one item of one student.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Entry {
    pub id: String,
    /// The student's slug.
    pub student: String,
    pub item: String,
    /// As [`Ruling`] displays it, or the name of an owner. Empty for no decision.
    pub decision: String,
    /// The slug of the student whom `decision` names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    pub comment: String,
    /// The version of the work that the marker saw. None stands for the first.
    pub version: Option<String>,
    pub replaces: Vec<String>,
    /// Whether it takes a decision back, where another without a decision is only a comment.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withdraws: bool,
    /// For a total: the other decisions that stood when it was given.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub includes: BTreeMap<String, Ruling>,
    pub by: String,
    /// In the form of RFC 3339.
    pub at: String,
}

#[derive(Default)]
pub(super) struct History {
    /// By the student's slug, in the order in which they were stored.
    entries: HashMap<String, Vec<Entry>>,
    /// The student and the item of each id.
    subjects: HashMap<String, (String, String)>,
    unsaved: Vec<Entry>,
}

impl Entry {
    /// The id depends only on what is said and on what it replaces. So an edit that is read twice
    /// is one entry.
    pub fn derived_id(&self) -> String {
        let mut digest = Digest::default();
        for part in [&self.student, &self.item, &self.decision, &self.comment] {
            digest.add(part);
        }
        digest.add(self.version.as_deref().unwrap_or_default());
        self.replaces.iter().for_each(|id| digest.add(id));
        digest.finish()[..10].to_owned()
    }

    /// Whether it gives a decision or takes one back.
    pub fn decides(&self) -> bool {
        !self.decision.is_empty() || self.withdraws
    }

    pub fn gives_nothing(&self) -> bool {
        matches!(Ruling::parse(&self.decision), Some(Ruling::Fail | Ruling::Points(0.0)))
    }

    /// Whether two entries give the same decision, whatever their comments.
    pub fn says_the_same_as(&self, other: &Self) -> bool {
        self.owner == other.owner && (self.owner.is_some() || self.decision == other.decision)
    }

    pub fn signature(&self) -> Signature {
        Signature { by: text::one_line(&self.by), at: to_the_minute(&self.at) }
    }

    pub fn shown(&self) -> Decision {
        Decision {
            text: text::one_line(&self.decision),
            comment: text::printable(&self.comment),
            signature: self.signature(),
        }
    }
}

impl History {
    pub fn load(locked: &Locked) -> Result<Self> {
        let mut history = Self::default();
        let mut names = locked.list(HISTORY)?;
        let present: HashSet<String> = names.iter().map(|name| spare_of(name)).collect();
        for spare in locked.list(&spare_of(HISTORY))? {
            if !present.contains(&spare) {
                let name = spare.replacen(&spare_of(HISTORY), HISTORY, 1);
                locked.restore::<Vec<Entry>>(&name)?;
                names.push(name);
            }
        }
        names.sort();
        for name in names {
            for entry in locked.load::<Vec<Entry>>(&name)?.unwrap_or_default() {
                history.add(entry);
            }
        }
        history.unsaved.clear();
        Ok(history)
    }

    /// Adds an entry in memory, unless it is there. Says whether it was new.
    pub fn add(&mut self, entry: Entry) -> bool {
        if self.subjects.contains_key(&entry.id) {
            return false;
        }
        self.subjects.insert(entry.id.clone(), (entry.student.clone(), entry.item.clone()));
        self.entries.entry(entry.student.clone()).or_default().push(entry.clone());
        self.unsaved.push(entry);
        true
    }

    pub fn unsaved(&self) -> &[Entry] {
        &self.unsaved
    }

    /// Writes what was added as one new file, so that either all of it is stored or none.
    pub fn save(&mut self, locked: &Locked) -> Result<()> {
        if !self.unsaved.is_empty() {
            let time =
                humantime::format_rfc3339_micros(SystemTime::now()).to_string().replace(':', ".");
            let mark = digest(serde_json::to_vec(&self.unsaved)?);
            locked.store(&format!("{HISTORY}/{time}-{}.json", &mark[..8]), &self.unsaved)?;
            self.unsaved.clear();
        }
        Ok(())
    }

    pub fn of_student(&self, slug: &str) -> &[Entry] {
        self.entries.get(slug).map_or(&[], Vec::as_slice)
    }

    /// The slug and the item that an entry is about, if the history has it.
    pub fn subject_of(&self, id: &str) -> Option<&(String, String)> {
        self.subjects.get(id)
    }
}

/// Those of one item's entries that no other replaces.
pub(super) fn latest<'a>(entries: &[&'a Entry]) -> Vec<&'a Entry> {
    let replaced: HashSet<&String> = entries.iter().flat_map(|entry| &entry.replaces).collect();
    entries.iter().copied().filter(|entry| !replaced.contains(&entry.id)).collect()
}

pub(super) fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}

/// From `2025-10-10T22:05:31Z` to `2025-10-10 22:05 UTC`.
pub(super) fn to_the_minute(time: &str) -> String {
    match (time.get(..10), time.get(11..16)) {
        (Some(date), Some(time)) => text::one_line(&format!("{date} {time} UTC")),
        _ => "an unknown time".to_owned(),
    }
}
