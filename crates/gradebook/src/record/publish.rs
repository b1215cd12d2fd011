//! Writing the outputs: the form, the pages, the JSON, the gradebook and the course's files.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use tictactoe_common::text;

use super::book::Book;
use super::changes::{Grades, Published};
use super::folder::{self, DECISIONS, GRADEBOOK, Locked, RESULTS, digest};
use super::sheets::read_if_there;
use super::{Loaded, Record};
use crate::course::{self, Export, Given, Grade, Withheld};
use crate::{OVERWRITE_GRADE, Report, html};

/// How often publishing starts over because someone saved `decisions.csv` in the middle of it.
const TRIES: usize = 20;

impl Record {
    /// Rewrites `decisions.csv` and all outputs, and gives the report that they show.
    pub fn publish(&self) -> Result<Arc<Report>> {
        let locked = self.folder.lock()?;
        let mut memory = self.memory();
        for _ in 0..TRIES {
            // What `decide` has patched is made afresh, with its warnings and its files for the course.
            if let Some(loaded) = &mut memory.loaded {
                loaded.stamp_of_the_sheets = Default::default();
            }
            let loaded = self.load(&locked, &mut memory)?;
            if self.folder.is_temporary() {
                return Ok(Arc::clone(&loaded.report));
            }
            // A sheet that is held open must not leave the other outputs out of date.
            let form = loaded.write_the_form(&locked);
            if matches!(form, Ok(false)) {
                continue;
            }
            let moved = loaded
                .write_the_outputs(&locked)
                .context("the record is saved, but not all outputs are")?;
            form?;
            Arc::make_mut(&mut loaded.report).warnings.extend(moved.clone());
            loaded.stamp_of_the_store = self.folder.stamp_of_the_store();
            let report = Arc::clone(&loaded.report);
            moved.into_iter().for_each(|note| memory.note(note));
            return Ok(report);
        }
        bail!("{DECISIONS} keeps changing; stop what is writing it, and try again")
    }
}

impl Loaded {
    /// False, with nothing written, if someone has saved the file since it was read. A sheet with
    /// mistakes is left for its author to mend.
    fn write_the_form(&mut self, locked: &Locked) -> Result<bool> {
        let Ok(sheets) = &self.sheets else { return Ok(true) };
        let form = self.book.form(&self.report, &sheets.layout)?;
        // The file may be a link to one that is shared.
        let path = locked.folder.join(DECISIONS);
        let path = path.canonicalize().unwrap_or(path);
        if read_if_there(&path)? != sheets.main {
            return Ok(false);
        }
        if sheets.main.as_ref() != Some(&form) {
            folder::write(&path, &form, false)?;
        }
        self.published.form = digest(form);
        Ok(true)
    }

    fn write_the_outputs(&mut self, locked: &Locked) -> Result<Option<String>> {
        let mut outputs: Vec<(String, Vec<u8>)> = Vec::new();
        html::pages(&self.report, |name, page| {
            outputs.push((name.into(), page.into()));
            Ok(())
        })?;
        let pages: Vec<&[u8]> = outputs.iter().map(|(_, page)| page.as_slice()).collect();
        let export = self.book.export(&self.report, &pages, &self.published.given)?;
        outputs.push((RESULTS.into(), self.report.json()?.into()));
        outputs.push((GRADEBOOK.into(), self.report.gradebook()?));
        for file in &export.files {
            outputs.extend(file.contents.clone().ok().map(|bytes| (file.name.into(), bytes)));
        }

        // A grade counts as given before it can be imported, and as seen only once it is written.
        self.published.given = export.given.clone();
        self.published.save(locked)?;
        let moved = locked.replace_outputs(&outputs)?;
        self.published.grades = self.book.grades(&self.report)?;
        self.published.last_changes = self.report.last_changes.clone();
        self.published.save(locked)?;
        Arc::make_mut(&mut self.report).export = export;
        Ok(moved)
    }
}

impl Book {
    /// The report, with its changes since `baseline` and what the course would get.
    pub fn full_report(
        &self,
        baseline: &Grades,
        published: &Published,
        has_outputs: bool,
    ) -> Result<Report> {
        let mut report = self.report();
        report.changes = self.changes(baseline, &report)?;
        report.last_changes = report.changes.clone();
        if report.changes.is_empty() {
            let still_holds = |change: &&crate::Change| {
                report.student(&change.key).and_then(|now| now.is_final.then_some(now.score))
                    == change.to
            };
            report.last_changes =
                published.last_changes.iter().filter(still_holds).cloned().collect();
        }

        let export = self.export(&report, &[], &published.given)?;
        for &index in &export.can_overwrite {
            let decided =
                self.decided(self.student(&report.submissions[index].key)?, OVERWRITE_GRADE);
            report.submissions[index].offer_to_overwrite(decided);
        }
        // Someone whom an open question is about may have handed in after all.
        let in_question: HashSet<&String> = self
            .roll
            .members
            .values()
            .filter(|member| member.people.is_empty())
            .flat_map(|member| &member.candidates)
            .collect();
        let has_questions = report
            .submissions
            .iter()
            .any(|result| result.open_items().contains(&crate::WHOSE_WORK));
        let missing: HashSet<&String> = export
            .missing
            .iter()
            .map(|person| &person.id)
            .filter(|id| !(has_questions && in_question.contains(id)))
            .collect();
        report.absent.retain(|result| result.id.as_ref().is_some_and(|id| missing.contains(id)));
        let without_work = report
            .absent
            .iter()
            .chain(&report.submissions)
            .filter(|result| result.handed_in_nothing);
        report.missing = without_work.map(|result| result.name.clone()).collect();
        report.missing.sort_by_key(|name| name.to_lowercase());

        let mut warnings: Vec<String> = export.notes.iter().map(ToString::to_string).collect();
        for file in &export.files {
            match &file.contents {
                Ok(_) | Err(Withheld::AllOpen) => {}
                Err(why) if has_outputs => warnings.push(why.to_string()),
                Err(_) => {}
            }
        }
        warnings.dedup();
        report.warnings.extend(warnings.iter().map(|warning| text::printable(warning)));
        report.export = export;
        Ok(report)
    }

    /// `pages` are the students' own, in order. Without them, the files of feedback are hollow.
    pub fn export(&self, report: &Report, pages: &[&[u8]], given: &Given) -> Result<Export> {
        let mut grades = Vec::new();
        for (index, result) in report.submissions.iter().enumerate() {
            let (student, member) = (self.student(&result.key)?, &self.roll.members[&result.key]);
            let page = if result.is_final { pages.get(index) } else { None };
            grades.push(Grade {
                who: student.who(),
                people: member
                    .is_settled_here
                    .then(|| member.people.iter().map(String::as_str).collect()),
                score: result.is_final.then_some(result.score),
                comments: result.notes(),
                page: page.copied().unwrap_or_default(),
                feedback_text: page.map(|_| report.plain_text_for(result)).unwrap_or_default(),
                attachment: student.attachment.as_ref(),
                overwrite: result
                    .overall_item(OVERWRITE_GRADE)
                    .is_some_and(|item| item.decided.decision.is_some()),
            });
        }
        course::export(&self.state.rubric, self.roll.roster.as_ref(), &grades, given)
    }
}
