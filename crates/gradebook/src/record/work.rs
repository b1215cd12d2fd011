//! The versions of one student's work, and what a new submission changes.
//!
//! The program and each document are replaced separately, and only by newer ones. So the result
//! does not depend on the order in which downloads are graded.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tictactoe_common::Digest;
use tictactoe_intake::{Age, Contents, Order, Portion};

/// The digest of each file, by its path.
type Files = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Work {
    /// The earliest first. The last is the work as it is.
    pub versions: Vec<Version>,
    pub program_age: Age,
    /// By [`document_name`].
    pub document_ages: BTreeMap<String, Age>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Version {
    /// Such as `v1cd0df7f`. The `v` keeps spreadsheets from reading a number.
    pub name: String,
    /// The program's digest, if there is a program.
    pub program: Option<String>,
    pub program_files: Files,
    pub documents: Files,
    /// Whether its name comes from record 1, which had one digest for a whole submission.
    #[serde(default)]
    pub is_from_record_1: bool,
}

/// What a decision judges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Judged {
    Program,
    Documents,
    /// Whatever was there, as for a late penalty. A part that arrives later changes nothing.
    WhatWasThere,
    Everything,
}

/// How far a submission is believed to be the student's latest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Trust {
    /// It is known to be one that was graded before.
    Old,
    /// Its dates decide.
    Dated,
    /// A person picked it, so it counts unless the record has had it before.
    Picked,
    /// It corrects the work that the record has, so it counts unless the course system dates it earlier.
    Correction,
    /// It counts.
    Forced,
}

/// What comes of a submission.
#[derive(Debug)]
pub(super) struct Received {
    pub work: Work,
    pub takes_the_program: bool,
    /// By [`document_name`].
    pub takes_documents: BTreeSet<String>,
    /// Whether some of it was passed over as older.
    pub has_older: bool,
    /// Whether some of it was passed over with only the files' times to go by.
    pub is_in_doubt: bool,
}

enum Fate {
    Replaces,
    Older,
    InDoubt,
}

impl Work {
    pub fn current(&self) -> Option<&Version> {
        self.versions.last()
    }

    pub fn version(&self) -> Option<String> {
        self.current().map(|version| version.name.clone())
    }

    pub fn named(&self, name: &str) -> Option<&Version> {
        self.versions.iter().rfind(|version| version.name == name)
    }

    /// Whether these are files that the record has, or once had.
    pub fn has_had(&self, contents: &Contents) -> bool {
        match (&contents.program, &contents.documents) {
            (Some(program), _) => self.has_had_program(&program.digest),
            (None, Some(documents)) => {
                documents.files.values().all(|digest| self.has_had_document(digest))
            }
            (None, None) => false,
        }
    }

    /// Whether a program's files are those of one of its versions, under whatever names.
    pub fn has_the_bytes_of(&self, contents: &Contents) -> bool {
        let bytes = |files: &Files| files.values().cloned().collect::<BTreeSet<String>>();
        let Some(program) = &contents.program else { return false };
        self.versions.iter().any(|version| bytes(&version.program_files) == bytes(&program.files))
    }

    fn has_had_program(&self, digest: &String) -> bool {
        self.versions.iter().any(|version| version.program.as_ref() == Some(digest))
    }

    fn has_had_document(&self, digest: &String) -> bool {
        self.versions.iter().flat_map(|version| version.documents.values()).any(|old| old == digest)
    }

    /// Works out what the work is after a submission. It changes nothing itself.
    pub fn receive(&self, contents: &Contents, trust: Trust) -> Received {
        let mut next = self.current().cloned().unwrap_or_default();
        let mut received = Received {
            work: self.clone(),
            takes_the_program: false,
            takes_documents: BTreeSet::new(),
            has_older: false,
            is_in_doubt: false,
        };
        if let Some(program) = &contents.program {
            self.receive_program(program, trust, &mut next, &mut received);
        }
        if let Some(documents) = &contents.documents {
            self.receive_documents(documents, trust, &mut next, &mut received);
        }
        if received.changes_files() || self.versions.is_empty() {
            next.name = next.derived_name();
            next.is_from_record_1 = false;
            received.work.versions.push(next);
        }
        received
    }

    fn receive_program(
        &self,
        program: &Portion,
        trust: Trust,
        next: &mut Version,
        received: &mut Received,
    ) {
        if next.program.as_ref() != Some(&program.digest) {
            // Deleting a stray file leaves a program whose times are earlier.
            let only_lost_files = program
                .files
                .iter()
                .all(|(path, digest)| next.program_files.get(path) == Some(digest));
            let trust =
                if only_lost_files && trust == Trust::Dated { Trust::Picked } else { trust };
            let fate = fate(
                program.age.compare(&self.program_age),
                self.has_had_program(&program.digest),
                trust,
            );
            if next.program.is_some() && !received.accepts(fate) {
                return;
            }
            received.takes_the_program = true;
            next.program = Some(program.digest.clone());
            next.program_files = program.files.clone();
            received.work.program_age.modified = program.age.modified;
        }
        keep_the_latest(&mut received.work.program_age, &program.age);
    }

    /// A document replaces the one of its name. Others stay, so a design is still there when the
    /// test plan comes a week later.
    fn receive_documents(
        &self,
        documents: &Portion,
        trust: Trust,
        next: &mut Version,
        received: &mut Received,
    ) {
        let mut by_name: BTreeMap<String, Files> = BTreeMap::new();
        for (path, digest) in &documents.files {
            by_name.entry(document_name(path)).or_default().insert(path.clone(), digest.clone());
        }
        for (name, files) in by_name {
            let is_there = |digest: &String| next.documents.values().any(|held| held == digest);
            let has_the_name = next.documents.keys().any(|path| document_name(path) == name);
            let held_age = self.document_ages.get(&name).cloned().unwrap_or_default();
            if !files.values().all(is_there) {
                let was_had = files.values().all(|digest| self.has_had_document(digest));
                let fate = fate(documents.age.compare(&held_age), was_had, trust);
                if has_the_name && !received.accepts(fate) {
                    continue;
                }
                next.documents.retain(|path, _| document_name(path) != name);
                next.documents.extend(files);
                received.takes_documents.insert(name.clone());
                received.work.document_ages.entry(name.clone()).or_default().modified =
                    documents.age.modified;
            }
            keep_the_latest(received.work.document_ages.entry(name).or_default(), &documents.age);
        }
    }
}

impl Received {
    pub fn changes_files(&self) -> bool {
        self.takes_the_program || !self.takes_documents.is_empty()
    }

    /// Whether a file with this fate replaces the record's. If not, the reason is noted.
    fn accepts(&mut self, fate: Fate) -> bool {
        match fate {
            Fate::Replaces => return true,
            Fate::Older => self.has_older = true,
            Fate::InDoubt => self.is_in_doubt = true,
        }
        false
    }
}

/// What becomes of a file that differs from the record's.
fn fate(order: Order, was_had: bool, trust: Trust) -> Fate {
    match (trust, order) {
        (Trust::Forced, _) | (_, Order::Newer) => Fate::Replaces,
        (Trust::Old, _) | (_, Order::Older) => Fate::Older,
        (Trust::Correction, _) => Fate::Replaces,
        _ if was_had => Fate::Older,
        (Trust::Dated, Order::ProbablyOlder) => Fate::InDoubt,
        _ => Fate::Replaces,
    }
}

/// Only the course system's dates are carried over, since copying a file can change its own time.
fn keep_the_latest(held: &mut Age, seen: &Age) {
    held.upload = held.upload.max(seen.upload);
    held.attempt = held.attempt.take().max(seen.attempt.clone());
}

/// What tells a document from the others, in whichever folder or archive it comes.
pub(super) fn document_name(path: &str) -> String {
    file_name(path).to_lowercase()
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl Version {
    /// The version of someone who handed in nothing.
    pub fn nothing() -> Self {
        Self { name: Self::default().derived_name(), ..Self::default() }
    }

    pub fn of(name: String, contents: Contents) -> Self {
        let (program, documents) = (contents.program, contents.documents.unwrap_or_default());
        Self {
            name,
            program: program.as_ref().map(|program| program.digest.clone()),
            program_files: program.unwrap_or_default().files,
            documents: documents.files,
            is_from_record_1: false,
        }
    }

    /// The same files get the same name in every record, so that two records can be merged.
    fn derived_name(&self) -> String {
        let mut digest = Digest::default();
        digest.add(self.program.as_deref().unwrap_or_default());
        self.document_digests().into_iter().for_each(|document| digest.add(document));
        format!("v{}", &digest.finish()[..8])
    }

    /// Identifies what verdicts depend on. Without a program, they name the documents.
    pub fn played(&self) -> &String {
        self.program.as_ref().unwrap_or(&self.name)
    }

    fn document_digests(&self) -> BTreeSet<&String> {
        self.documents.values().collect()
    }

    /// Whether a decision about this version holds for `now` too. `gave_nothing` says that it
    /// gave no points, which may have been for want of a document.
    pub fn still_holds(&self, now: &Self, judged: Judged, gave_nothing: bool) -> bool {
        let has_the_program = self.program == now.program;
        let (then, documents) = (self.document_digests(), now.document_digests());
        // What first comes with the program is the second deadline's, and no new design.
        let came_with_the_program = self.program.is_none() && now.program.is_some();
        let has_the_documents = then == documents
            || came_with_the_program && then.is_subset(&documents) && !gave_nothing;
        match judged {
            Judged::Program => has_the_program && (self.program.is_some() || then == documents),
            // Without documents, a manual item can only have been about the program.
            Judged::Documents if then.is_empty() => has_the_program && documents.is_empty(),
            Judged::Documents => has_the_documents,
            Judged::WhatWasThere => {
                (has_the_program || self.program.is_none()) && then.is_subset(&documents)
            }
            Judged::Everything => has_the_program && then == documents,
        }
    }

    /// The names of the files that are new, changed or gone in `now`, of those that are judged.
    pub fn changed_files(&self, now: &Self, judged: Judged) -> Vec<String> {
        let listed = |version: &Self| {
            let mut files = BTreeSet::new();
            if judged != Judged::Documents || self.documents.is_empty() {
                files.extend(version.program_files.clone());
            }
            if judged != Judged::Program {
                files.extend(version.documents.clone());
            }
            files
                .into_iter()
                .map(|(path, digest)| (file_name(&path).to_owned(), digest))
                .collect::<BTreeSet<_>>()
        };
        if self.is_from_record_1 && listed(self).is_empty() {
            return Vec::new();
        }
        let (before, after) = (listed(self), listed(now));
        let names: BTreeSet<&String> =
            before.symmetric_difference(&after).map(|(name, _)| name).collect();
        names.into_iter().map(|name| tictactoe_common::text::one_line(name)).collect()
    }
}
