//! Turning what a marker typed into entries of the history.

use std::fmt;

use anyhow::{Result, bail, ensure};
use tictactoe_common::text;

use super::book::Book;
use super::folder::Locked;
use super::history::{self, Entry};
use super::items::{self, Item, NO_DECISION};
use crate::{Decided, Ruling};

/// A change to one item of one student.
#[derive(Clone, Debug, Default)]
pub struct Edit {
    /// The student's key.
    pub student: String,
    /// A check, a manual item, or an overall item such as `adjust`.
    pub item: String,
    /// As it would be typed. `None` leaves the decision as it is, and nothing takes it back.
    pub decision: Option<String>,
    /// `None` leaves the comment as it is.
    pub comment: Option<String>,
    /// The [`Decided::token`] that the marker saw. With one, the edit is refused if the decision or
    /// the work has changed since.
    pub seen: Option<String>,
}

/// Why none of some edits was saved.
#[derive(Debug)]
pub struct NotSaved {
    /// The index of the edit that is at fault, if one is.
    pub edit: Option<usize>,
    /// The reason.
    pub why: Why,
}

/// The reason for a [`NotSaved`].
#[derive(Debug)]
pub enum Why {
    /// The item cannot have this decision. The text gives the remedy.
    Invalid(String),
    /// Someone has decided otherwise since. This is where the item stands.
    Stale(Box<Decided>),
    /// Other work of the student has been graded since.
    NewWork,
    /// The record could not be read or written.
    Failed(anyhow::Error),
}

impl fmt::Display for NotSaved {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.why.fmt(formatter)
    }
}

impl std::error::Error for NotSaved {}

impl From<anyhow::Error> for NotSaved {
    fn from(error: anyhow::Error) -> Self {
        Self { edit: None, why: Why::Failed(error) }
    }
}

impl fmt::Display for Why {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Invalid(why) => formatter.write_str(why),
            Self::Stale(now) => {
                let said = text::one_line(format!("{} {}", now.text(), now.comment).trim());
                let news =
                    if said.is_empty() { "changed".into() } else { format!("become \"{said}\"") };
                write!(
                    formatter,
                    "this has {news} since the page was drawn; save again to put yours in its place"
                )
            }
            Self::NewWork => formatter.write_str(
                "new work of this student has been graded since this page was drawn; reload it",
            ),
            Self::Failed(error) => write!(formatter, "{error:#}"),
        }
    }
}

impl Book {
    /// Adds edits to the history in memory. After an error, some of them may be in it.
    pub fn decide(&mut self, edits: &[Edit], marker: &str) -> Result<(), NotSaved> {
        let at_fault = |index| move |error| NotSaved { edit: Some(index), why: invalid(error) };
        for (index, edit) in edits.iter().enumerate() {
            self.apply(edit, marker).map_err(at_fault(index))?;
        }
        for (index, edit) in edits.iter().enumerate().filter(|(_, edit)| edit.decision.is_some()) {
            self.check_the_sum(&edit.student).map_err(at_fault(index))?;
        }
        Ok(())
    }

    /// Stores the entries that were added, and first any student whom they bring into the record.
    pub fn save_decisions(&mut self, locked: &Locked) -> Result<()> {
        for entry in self.state.history.unsaved() {
            let slugs = [&entry.student].into_iter().chain(&entry.owner);
            for student in slugs.filter_map(|slug| self.state.students.get(slug)) {
                if student.handed_in_nothing() {
                    student.save(locked)?;
                }
            }
        }
        self.state.history.save(locked)
    }

    /// Refuses an edit whose marker has not seen the item as it is, unless it would change nothing.
    pub fn check_seen(&self, edit: &Edit) -> Result<(), Why> {
        let student = self.student(&edit.student).map_err(invalid)?;
        let now = self.decided(student, &edit.item);
        let Some(seen) = edit.seen.as_ref().filter(|seen| **seen != now.token) else {
            return Ok(());
        };
        if seen.split('.').next() != now.token.split('.').next() {
            return Err(Why::NewWork);
        }
        let is_as_it_stands = now.reopened.is_none()
            && edit.decision.as_ref().is_none_or(|typed| canonical(typed) == now.text())
            && edit.comment.as_ref().is_none_or(|typed| items::tidy(typed) == now.comment);
        if is_as_it_stands { Ok(()) } else { Err(Why::Stale(Box::new(now))) }
    }

    /// Adds an edit to the history in memory.
    fn apply(&mut self, edit: &Edit, marker: &str) -> Result<()> {
        let student = self.student(&edit.student)?;
        let id = &edit.item;
        ensure!(
            self.item(id).is_some(),
            "the rubric has no `{}`; load the page again",
            items::quoted(id)
        );
        let before = self.decided(student, id);
        let mut replaced = history::latest(&self.entries_on(student, id));
        // A comment alone does not answer a question that is asked again.
        if edit.decision.is_none() && before.reopened.is_some() {
            replaced.retain(|entry| !entry.decides());
        }
        let mut entry = Entry {
            student: student.slug.clone(),
            item: id.clone(),
            comment: items::tidy(edit.comment.as_ref().unwrap_or(&before.comment)),
            version: self.version_for(student, id),
            replaces: replaced.iter().map(|entry| entry.id.clone()).collect(),
            by: marker.to_owned(),
            at: history::now(),
            ..Entry::default()
        };
        self.fill_in(&mut entry, edit.decision.as_ref().unwrap_or(&before.text()))?;
        let is_answered = before.reopened.is_some() && edit.decision.is_some();
        if is_answered || entry.decision != before.text() || entry.comment != before.comment {
            self.add(entry);
        }
        Ok(())
    }

    /// Checks a typed decision and the entry's comment, and sets the entry's decision.
    pub fn fill_in(&self, entry: &mut Entry, typed: &str) -> Result<()> {
        items::check_length(&entry.comment)?;
        entry.decision = canonical(typed);
        let item = self.item(&entry.item);
        if entry.decision.is_empty() {
            return Ok(());
        }
        if item == Some(Item::WhoseWork) && Ruling::parse(typed) != Some(Ruling::Pass) {
            return self.name_the_owner(entry, typed.trim());
        }
        let ruling = items::ruling(typed)?;
        // A decision on earlier work, or on a check that is turned off, counts for nothing anyway.
        let student = self.student(&entry.student)?;
        let is_current =
            entry.version.is_none() || entry.version == self.version_for(student, &entry.item);
        match item {
            Some(item) if is_current => item.accepts(&self.state.rubric, &entry.item, ruling),
            _ => Ok(()),
        }
    }

    fn name_the_owner(&self, entry: &mut Entry, name: &str) -> Result<()> {
        let student = self.student(&entry.student)?;
        ensure!(
            !student.handed_in_nothing(),
            "this student handed in nothing, so there is no work to give away"
        );
        let Ok(owner) = self.roll.names.find(name) else {
            bail!(
                "`{}` is not one student of this class; write pass if the work is right as shown, or the ID of the student whose it is",
                items::quoted(name)
            );
        };
        if owner == student.slug {
            // Saying it again, as with a new comment, must not undo what the answer did.
            let standing = history::latest(&self.entries_on(student, &entry.item));
            match standing.iter().find(|earlier| earlier.owner.is_some()) {
                Some(earlier) => {
                    (entry.decision, entry.owner) =
                        (earlier.decision.clone(), earlier.owner.clone())
                }
                None => entry.decision = Ruling::Pass.to_string(),
            }
        } else {
            (entry.decision, entry.owner) = (name.to_owned(), Some(owner.to_owned()));
        }
        Ok(())
    }

    /// Completes an entry and adds it in memory, unless the history has it. Says whether it was new.
    pub fn add(&mut self, mut entry: Entry) -> bool {
        let Ok(student) = self.student(&entry.student) else { return false };
        let earlier = self.entries_on(student, &entry.item);
        let replaced: Vec<&&Entry> =
            earlier.iter().filter(|old| entry.replaces.contains(&old.id)).collect();
        entry.withdraws |= entry.decision.is_empty() && replaced.iter().any(|old| old.decides());
        if self.item(&entry.item) == Some(Item::Total) {
            // A total that only gets a new comment goes on including what it did.
            let standing = self.decided(student, &entry.item);
            if standing.decision.is_some() && standing.text() == entry.decision {
                entry.includes = standing.includes;
            } else {
                for id in items::all(&self.state.rubric).into_iter().filter(|id| *id != entry.item)
                {
                    entry.includes.extend(
                        self.decided(student, id).decision.map(|ruling| (id.to_owned(), ruling)),
                    );
                }
            }
        }
        entry.replaces.sort();
        if entry.id.is_empty() {
            entry.id = entry.derived_id();
        }
        self.add_as_it_is(entry)
    }

    /// Someone who handed in nothing is stored once an entry speaks of them.
    pub fn add_as_it_is(&mut self, entry: Entry) -> bool {
        for slug in [&entry.student].into_iter().chain(&entry.owner) {
            if let Some(student) = self.roll.unstored.remove(slug) {
                self.state.students.insert(slug.clone(), student);
            }
        }
        self.state.history.add(entry)
    }

    /// Refuses decisions that, added to a total, give more than perfect work would.
    fn check_the_sum(&self, slug: &str) -> Result<()> {
        let result = self.result(self.student(slug)?);
        let most = Item::Total.range(&self.state.rubric).map_or(0.0, |(_, most)| most);
        if let Some(total) = result.total().points()
            && result.score - result.parts.adjustment.max(0.0) > most
        {
            bail!(
                "this is added to the total of {total}, and would make {} where the most is {most}; lower the total or take it back first",
                result.score
            );
        }
        Ok(())
    }
}

/// A typed decision as the history spells it. Text that is no ruling stays as it is.
pub(super) fn canonical(typed: &str) -> String {
    match Ruling::parse(typed) {
        Some(ruling) => ruling.to_string(),
        None if typed.trim().eq_ignore_ascii_case(NO_DECISION) => String::new(),
        None => typed.trim().to_owned(),
    }
}

fn invalid(error: anyhow::Error) -> Why {
    Why::Invalid(format!("{error:#}"))
}
