//! Record 1: a file for each student, and decisions that were kept in `decisions.csv` alone.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use tictactoe_assignment::{Check, Status};
use tictactoe_common::files;
use tictactoe_intake::{Age, Attachment, Submission};

use super::{ORIGINALS, text};
use crate::TOTAL;
use crate::course::System;
use crate::record::book::Book;
use crate::record::edit::canonical;
use crate::record::folder::{DECISIONS, Locked, UNPACKED};
use crate::record::form::Source;
use crate::record::history::Entry;
use crate::record::items::{self, NO_DECISION};
use crate::record::sheets::read_if_there;
use crate::record::student::{Enrolment, Finding, Played, Student};
use crate::record::work::{Version, Work, document_name};

const PAGE_SAVES: &str = "record/page-saves.json";

#[derive(Deserialize)]
struct StoredStudent {
    key: String,
    name: String,
    id: Option<String>,
    system: Option<String>,
    late: bool,
    handed_in: Option<String>,
    slug: String,
    finding: Option<StoredFinding>,
    earlier_versions: Vec<String>,
    unfinished: Option<String>,
    enrolled: Option<Enrolled>,
    graded_alone: Option<String>,
}

#[derive(Deserialize)]
struct StoredFinding {
    digest: Option<String>,
    lacking_tools: Option<BTreeSet<String>>,
    grader_version: Option<String>,
    graded_at: Option<String>,
    file: Option<String>,
    shape: Option<String>,
    verdicts: Vec<StoredVerdict>,
}

#[derive(Deserialize)]
struct StoredVerdict {
    check: Check,
    status: Status,
    message: String,
    evidence: StoredEvidence,
}

#[derive(Deserialize)]
struct StoredEvidence {
    inputs: Vec<String>,
    dialogue: String,
}

#[derive(Deserialize)]
struct Enrolled {
    kind: String,
    /// Where each entry was, and the name that the student gave it.
    parts: Vec<(String, String)>,
    digest: Option<String>,
}

#[derive(Deserialize)]
struct PageSave {
    revision: u64,
    subject: Subject,
    before: Words,
    after: Words,
    is_withdrawn: bool,
}

#[derive(Deserialize)]
struct Subject {
    student: String,
    item: String,
    version: Option<String>,
}

#[derive(Deserialize)]
struct Words {
    decision: String,
    comment: String,
}

/// None if the file is not a student of record 1.
pub(super) fn student(locked: &Locked, name: &str) -> Option<Student> {
    let stored: StoredStudent =
        serde_json::from_slice(&fs::read(locked.folder.join(name)).ok()?).ok()?;
    let version_name = |digest: &Option<String>| Some(format!("v{}", digest.as_ref()?.get(..8)?));
    let current = stored.finding.as_ref().and_then(|finding| version_name(&finding.digest));
    let mut earlier = stored.earlier_versions;
    // Work that was graded by itself stood in for the class's.
    earlier.extend(
        stored
            .enrolled
            .as_ref()
            .and_then(|enrolled| version_name(&enrolled.digest))
            .filter(|name| Some(name) != current.as_ref()),
    );

    let uploads = stored
        .enrolled
        .iter()
        .filter(|enrolled| enrolled.kind == "canvas")
        .flat_map(|enrolled| &enrolled.parts);
    let attachments = uploads.filter_map(|(path, _)| canvas_attachment(path, stored.id.as_ref()?));
    let attachment = attachments.max_by_key(|attachment| attachment.id);
    let upload = attachment.as_ref().map(|attachment| attachment.id);
    // The names of a download were stored before its work was, so a stopped run left them ahead.
    let age = match stored.unfinished {
        Some(_) => Age::default(),
        None => Age { upload, attempt: stored.handed_in.clone(), modified: None },
    };
    let copy = locked.folder.join(UNPACKED).join(&stored.slug);
    let work = current.map(|current| work(&earlier, current, &copy, &age)).unwrap_or_default();
    let played = stored.finding.map(|finding| {
        let verdicts = finding.verdicts.into_iter().map(
            |StoredVerdict { check, status, message, evidence }| {
                text::verdict(check, status, &message, evidence.inputs, &evidence.dialogue)
            },
        );
        Played {
            program: work.current().map(|version| version.played().clone()),
            settings: None,
            at: finding.graded_at,
            finding: Finding {
                fingerprint: None,
                lacking_tools: finding.lacking_tools,
                grader: finding.grader_version,
                file: finding.file,
                shape: finding.shape,
                verdicts: verdicts.collect(),
            },
        }
    });
    Some(Student {
        slug: stored.slug,
        key: stored.key,
        name: stored.name,
        id: stored.id,
        system: stored
            .system
            .map(|system| if system == "canvas" { System::Canvas } else { System::Moodle }),
        late: stored.late,
        handed_in: stored.handed_in,
        attachment,
        enrolment: stored.enrolled.map(|enrolled| {
            let class = enrolled.parts.first().and_then(|(path, _)| Path::new(path).parent());
            Enrolment {
                class: class.unwrap_or(Path::new("")).to_string_lossy().into(),
                kind: enrolled.kind,
                section: 0,
            }
        }),
        graded_alone: stored.graded_alone,
        work,
        played,
        unfinished: stored.unfinished,
        ..Student::default()
    })
}

/// The files of the current version are known from its copy. The others are only names.
pub(super) fn work(earlier: &[String], current: String, copy: &Path, age: &Age) -> Work {
    let unknown = |name: &String| Version {
        name: name.clone(),
        program: Some(name.clone()),
        is_from_record_1: true,
        ..Version::default()
    };
    let current = match Submission::inside(copy).and_then(|copy| copy.contents()) {
        Ok(contents) => Version { is_from_record_1: true, ..Version::of(current, contents) },
        Err(_) => unknown(&current),
    };
    Work {
        program_age: age.clone(),
        document_ages: current
            .documents
            .keys()
            .map(|path| (document_name(path), age.clone()))
            .collect(),
        versions: earlier.iter().map(unknown).chain([current]).collect(),
    }
}

/// What follows the student's id in `name_101_5001_game.py`.
fn canvas_attachment(path: &str, id: &str) -> Option<Attachment> {
    let entry = files::name(Path::new(path));
    let (number, name) = entry.split_once(&format!("_{id}_"))?.1.split_once('_')?;
    Some(Attachment { id: number.parse().ok()?, name: name.to_owned() })
}

/// Makes a history of the sheet, and of the marking page's saves that the sheet had not seen.
pub(super) fn add_the_decisions(locked: &Locked, book: &mut Book, marker: &str) -> Result<()> {
    // A mistake is mended in the sheet itself, so it is not read from the copy of the original.
    let path = locked.folder.join(DECISIONS);
    let bytes = read_if_there(&path)?.unwrap_or_default();
    locked.put(&format!("{ORIGINALS}/{DECISIONS}"), &bytes)?;
    let by = format!("{marker} (before the upgrade)");
    let source = Source { path: &path, bytes: &bytes, by: &by, at: "", last_shown: &|_| None };
    // Rows that are wrong stay in the sheet, and the run reports them or has the rubric that they need.
    let edits = book.read_form(&source)?;
    let mut entries = edits.entries;

    let saves: Vec<PageSave> = locked.load(PAGE_SAVES)?.unwrap_or_default();
    for save in
        saves.iter().filter(|save| save.revision > edits.page_saves_seen && !save.is_withdrawn)
    {
        let Subject { student, item, version } = &save.subject;
        let Ok(known) = book.student(student) else { continue };
        let version = version.clone().or(known.work.version());
        let is_what_it_replaced = |entry: &Entry| {
            (&entry.student, &entry.item, &entry.version) == (student, item, &version)
                && entry.decision == canonical(&save.before.decision)
                && entry.comment == items::tidy(&save.before.comment)
        };
        let replaced = entries.iter().filter(|entry| is_what_it_replaced(entry));
        entries.push(Entry {
            student: student.clone(),
            item: item.clone(),
            decision: canonical(&save.after.decision),
            comment: items::tidy(&save.after.comment),
            withdraws: save.after.decision.eq_ignore_ascii_case(NO_DECISION),
            replaces: replaced.map(Entry::derived_id).collect(),
            version,
            by: by.clone(),
            ..Entry::default()
        });
    }
    // A total replaced everything, whichever row came first.
    entries.sort_by_key(|entry| entry.item == TOTAL);
    for entry in entries {
        book.add(entry);
    }
    Ok(())
}
