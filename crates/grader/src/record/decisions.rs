//! `decisions.csv`. A person's cells are never changed or dropped, except through the review page.

mod entries;
mod journal;
mod names;
mod table;

use std::collections::BTreeSet;

use anyhow::{Result, anyhow, bail, ensure};

use super::folder::{DECISIONS, Locked};
use super::state::State;
use entries::{Entry, NO_DECISION, Subject, Words};
use journal::{Journal, Saved};
use names::Names;
use table::Table;
use tictactoe_gradebook::report::Report;
use tictactoe_gradebook::sheet::as_text;
use tictactoe_gradebook::work::Work;
use tictactoe_gradebook::{Decided, Decision, Reopened, Ruling, Signature};

const LISTED: &str = "record/listed.json";

/// The file, read against the students and the rubric of a record.
pub(super) struct Decisions<'a> {
    state: &'a State,
    names: Names<'a>,
    table: Table,
    entries: Vec<Entry>,
    journal: Journal,
    /// What was done about a spreadsheet that saved over the review page's decisions.
    pub rescues: Vec<String>,
}

impl<'a> Decisions<'a> {
    /// Ties new rows to the work that the record has now, and puts back what the review page
    /// saved behind a spreadsheet's back. An error names the lines that are wrong.
    pub fn read(locked: &Locked, state: &'a State) -> Result<Self> {
        let listed = locked.load(LISTED)?.unwrap_or_default();
        let (table, names) =
            (Table::read(locked.folder.join(DECISIONS), listed)?, Names::of(state));
        let entries = entries::read(&table, &names, &state.rubric)?;
        let journal = Journal::load(locked)?;
        let mut decisions = Self { state, names, table, entries, journal, rescues: Vec::new() };
        for Entry { row, subject, .. } in decisions.entries.iter().filter(|it| !it.words.is_empty())
        {
            decisions.table.tie(*row, subject.version.as_deref());
        }
        decisions.catch_up();
        Ok(decisions)
    }

    fn catch_up(&mut self) {
        let seen = self.table.revision();
        let mut journal = std::mem::take(&mut self.journal);
        journal.withdraw_unless(seen, |saved| self.words(&self.current(saved)).means(&saved.after));
        for saved in journal.since(seen) {
            let subject = self.current(saved);
            let Some(work) = self.names.by_slug(&subject.student) else { continue };
            let (now, what) = (self.words(&subject), format!("{}, {}", work.name, subject.item));
            let ruling = Ruling::parse(&saved.after.decision);
            if now.means(&saved.after) || self.state.rubric.accepts(&subject.item, ruling).is_err()
            {
                continue;
            }
            let rescue = if now.is_empty() || now.means(&saved.before) {
                self.set(work, subject, saved.after.clone());
                format!(
                    "an older copy was saved over {DECISIONS}; the review page's decision on {what} was put back"
                )
            } else {
                let Words { decision, comment } = &saved.after;
                let said = tictactoe_common::text::one_line(format!("{decision} {comment}").trim());
                format!(
                    "{DECISIONS} now differs from the review page's decision on {what} ({said}); the file counts"
                )
            };
            self.rescues.push(rescue);
        }
        self.table.set_revision(journal.revision());
        self.journal = journal;
    }

    /// What was decided on the first release's results belongs to the first version that is known.
    fn current(&self, saved: &Saved) -> Subject {
        let known = || self.names.by_slug(&saved.subject.student)?.version();
        Subject { version: saved.subject.version.clone().or_else(known), ..saved.subject.clone() }
    }

    /// What the rows about one thing say together.
    fn words(&self, subject: &Subject) -> Words {
        Words::together(self.entries.iter().filter(|it| it.subject == *subject).map(|it| &it.words))
    }

    /// A warning for each check that is turned off and has decisions.
    pub fn on_checks_turned_off(&self) -> BTreeSet<String> {
        let said = self.entries.iter().filter(|entry| !entry.words.is_empty());
        let off = said.map(|entry| &entry.subject.item).filter(|it| self.state.rubric.is_off(it));
        off.map(|id| format!("the rubric turns `{id}` off, so decisions on it do not count"))
            .collect()
    }

    /// For [`tictactoe_gradebook::report::StudentResult::of`].
    pub fn on(&self, work: &Work) -> impl Fn(&str) -> Decided {
        let own: Vec<&Entry> =
            self.entries.iter().filter(|it| it.subject.student == work.slug).collect();
        let version = work.version();
        move |item| {
            let rows = own.iter().filter(|entry| entry.subject.item == item);
            let (now, before): (Vec<&Entry>, Vec<&Entry>) =
                rows.partition(|it| it.subject.version == version);
            let words = Words::together(now.iter().map(|entry| &entry.words));
            let last = before.iter().rfind(|entry| !entry.words.decision.is_empty());
            let earlier =
                last.filter(|_| words.decision.is_empty()).and_then(|Entry { words, .. }| {
                    let signature = Signature { by: String::new(), at: String::new() };
                    let earlier = Decision {
                        text: Ruling::parse(&words.decision)?.to_string(),
                        comment: words.shown(),
                        signature,
                    };
                    Some(Reopened::WorkChanged { earlier, files: Vec::new() })
                });
            let mut decided = Decided::default();
            (decided.decision, decided.comment, decided.reopened) =
                (Ruling::parse(&words.decision), words.shown(), earlier);
            decided
        }
    }

    /// Records a decision from the review page.
    pub fn decide(&mut self, work: &Work, item: &str, decision: &str, comment: &str) -> Result<()> {
        let rubric = &self.state.rubric;
        let Some(item) = rubric.item_named(item).filter(|item| !rubric.is_off(item)) else {
            bail!("the rubric has no `{item}`; load the page again");
        };
        let mut after = Words::of(decision, comment);
        rubric.accepts(&item, after.ruling()?)?;
        after.decision = match after.ruling()? {
            Some(ruling) => self.table.spell(ruling),
            None => if after.decision.is_empty() { "" } else { NO_DECISION }.into(),
        };
        ensure!(after.comment.len() <= 20_000, "the comment is over 20,000 bytes; shorten it");
        let subject = Subject { student: work.slug.clone(), item, version: work.version() };
        let revision = self.journal.revision().max(self.table.revision()) + 1;
        let before = self.words(&subject);
        self.set(work, subject.clone(), after.clone());
        self.journal.push(Saved { revision, subject, before, after, is_withdrawn: false });
        self.table.set_revision(revision);
        Ok(())
    }

    fn set(&mut self, work: &Work, subject: Subject, words: Words) {
        if self.entries.iter().all(|entry| entry.subject != subject) {
            let row = self.add_row(work, &subject);
            self.entries.push(Entry { row, subject: subject.clone(), words: Words::default() });
        }
        let is_unsaid = self.words(&subject).is_empty();
        let own = self.entries.iter_mut().filter(|entry| entry.subject == subject);
        let said = own.filter(|entry| is_unsaid || !entry.words.is_empty());
        for entry in said.take(if is_unsaid { 1 } else { usize::MAX }) {
            self.table.write(entry.row, &words.decision, &as_text(&words.comment));
            self.table.tie(entry.row, subject.version.as_deref());
            entry.words = words.clone();
        }
    }

    fn add_row(&mut self, work: &Work, subject: &Subject) -> usize {
        let row = self.table.add(&self.names.label(work), &work.name, &subject.item);
        self.table.tie(row, subject.version.as_deref());
        row
    }

    /// Gives all that is open a row, drops the grader's own rows that are open no more, and saves.
    pub fn save_listing(mut self, locked: &Locked, report: &Report) -> Result<bool> {
        let mut needed = Vec::new();
        for graded in &report.submissions {
            let work =
                self.names.by_slug(&graded.key).ok_or_else(|| anyhow!("a student is missing"))?;
            // Work that waits to be played needs another run, not a person.
            for item in graded
                .open_items()
                .into_iter()
                .filter(|id| *id != tictactoe_gradebook::WHOLE_PROGRAM)
                .filter(|_| work.finding.is_some())
            {
                let subject = Subject {
                    student: work.slug.clone(),
                    item: item.into(),
                    version: work.version(),
                };
                let listed = self.entries.iter().find(|it| it.subject == subject).map(|it| it.row);
                let row = listed.unwrap_or_else(|| self.add_row(work, &subject));
                if listed.is_none() || self.table.is_the_graders(row) {
                    let (least, most) = self.state.rubric.range(item);
                    self.table.tie(row, subject.version.as_deref());
                    self.table.explain(
                        row,
                        &format!("from {least} to {most}"),
                        &graded.why_open(item),
                    );
                }
                needed.push(row);
            }
        }
        self.table.drop_the_graders_rows_except(&needed);
        self.save(locked)
    }

    /// False, with nothing written to the file, if someone else has saved it since it was read.
    pub fn save(self, locked: &Locked) -> Result<bool> {
        self.journal.save(locked)?;
        locked.store(LISTED, &self.table.listed)?;
        self.table.save()
    }
}
