//! Finding the edits in a sheet that a person has saved, and the mistakes.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};

use super::{Column, HEADINGS, Layout, Shown, short_comment, short_decision};
use crate::record::book::Book;
use crate::record::edit::canonical;
use crate::record::history::Entry;
use crate::record::items::{self, Item, NO_DECISION};
use crate::record::student::Student;
use crate::sheet::{Ending, Row, Sheet, unguarded};

const MISTAKES_SHOWN: usize = 10;
/// Version 1 counted the marking page's saves in a heading that starts like this.
const PAGE_SAVES: &str = "page save ";

/// A sheet to read, and what is known about it.
pub(in crate::record) struct Source<'a> {
    pub path: &'a Path,
    pub bytes: &'a [u8],
    /// Who is taken to have made its edits, and when.
    pub by: &'a str,
    pub at: &'a str,
    /// The version of a student's work that the outputs last showed, by slug.
    pub last_shown: &'a dyn Fn(&str) -> Option<String>,
}

/// What a sheet holds.
#[derive(Default)]
pub(in crate::record) struct Edits {
    /// In the order of their rows. The history may have some of them already.
    pub entries: Vec<Entry>,
    pub layout: Layout,
    pub warning: Option<String>,
    /// One line for each row that is wrong.
    mistakes: Vec<String>,
    /// For a sheet of version 1: how many of the marking page's saves it had seen.
    pub page_saves_seen: u64,
}

impl Edits {
    /// An error has a line for each mistake.
    pub fn without_mistakes(mut self) -> Result<Self> {
        if let Some(more @ 1..) = self.mistakes.len().checked_sub(MISTAKES_SHOWN) {
            self.mistakes.splice(MISTAKES_SHOWN.., [format!("and {more} more")]);
        }
        ensure!(self.mistakes.is_empty(), "{}", self.mistakes.join("\n"));
        Ok(self)
    }
}

/// One row, without the guards that keep a spreadsheet from reading formulas.
struct Cells {
    line: usize,
    decision: String,
    comment: String,
    version: String,
    by: String,
    at: String,
    shown: Option<Shown>,
    has_stray_text: bool,
    /// The student's slug and the item, if the row names both.
    subject: Result<(String, String)>,
}

impl Cells {
    fn is_empty(&self) -> bool {
        self.decision.is_empty() && self.comment.is_empty()
    }

    fn is_as_shown(&self) -> bool {
        self.shown.as_ref().is_some_and(|shown| {
            shown.decision == short_decision(&self.decision)
                && shown.comment == short_comment(&self.comment)
        })
    }
}

struct Reader<'a> {
    book: &'a Book,
    source: &'a Source<'a>,
    delimiter: u8,
    /// The rows that the grader wrote, by subject.
    listed: HashMap<&'a (String, String), &'a Shown>,
    /// The versions of each student's work that the sheet names.
    versions: HashMap<&'a str, Vec<&'a String>>,
}

impl Book {
    /// Reads a sheet and changes nothing. An error means that it is no table of decisions at all.
    pub(in crate::record) fn read_form(&self, source: &Source) -> Result<Edits> {
        let at_path = |error| anyhow!("{}:{error}", source.path.display());
        let text =
            source.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source.bytes).trim_ascii();
        let is_cut_in_the_heading =
            [",", ";", "\t"].iter().any(|mark| HEADINGS.join(mark).as_bytes().starts_with(text));
        if is_cut_in_the_heading || "\u{feff}".as_bytes().starts_with(text) {
            return Ok(Edits::default());
        }
        let (sheet, ending) =
            Sheet::with_headings(source.bytes, &HEADINGS[..3]).map_err(at_path)?;
        let mut edits = Edits {
            layout: layout_of(&sheet),
            page_saves_seen: page_saves_seen(&sheet),
            ..Edits::default()
        };
        let filled: Vec<&Row> = sheet.rows.iter().filter(|row| !row.is_blank()).collect();
        let mut rows: Vec<Cells> = filled.iter().map(|row| self.cells(row, &sheet)).collect();
        if let Some(last) = filled.last()
            && ending != Ending::LineBreak
        {
            if self.is_cut_short(&rows, last.cells.len(), ending) {
                rows.pop();
                edits.warning = Some(format!(
                    "{} is cut short in line {}, which was not read",
                    source.path.display(),
                    last.line
                ));
            } else if ending == Ending::InQuotes {
                bail!(at_path(Sheet::open_quote(last.line)));
            }
        }

        let reader = Reader::new(self, source, sheet.delimiter, &rows);
        let mut lines = Vec::new();
        for (cells, row) in rows.iter().zip(filled) {
            if let Ok(subject) = &cells.subject {
                edits.layout.keep_own_cells(subject, row, &sheet);
            }
            let entry = reader.entry(cells).and_then(|entry| {
                if let Some(entry) = &entry {
                    reader.check_against(entry, edits.entries.iter().zip(&lines))?;
                }
                Ok(entry)
            });
            match entry {
                Ok(Some(entry)) => {
                    edits.entries.push(entry);
                    lines.push(cells.line);
                }
                Ok(None) => {}
                Err(error) => edits.mistakes.push(format!(
                    "{}:{}: {error}",
                    source.path.display(),
                    cells.line
                )),
            }
        }
        Ok(edits)
    }

    fn cells(&self, row: &Row, sheet: &Sheet) -> Cells {
        let cell = |column| {
            sheet
                .column(HEADINGS[column as usize])
                .map_or(String::new(), |at| unguarded(row.cell(at)))
        };
        let version = cell(Column::Version).to_lowercase();
        let digits = version.strip_prefix(['v', 'q']).unwrap_or_default();
        let is_a_version = digits.len() == 8 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        let mut beyond = row.cells.iter().skip(sheet.heading.cells.len());
        let mut cells = Cells {
            line: row.line,
            subject: self.subject_of(&cell(Column::Student), &cell(Column::Check), &version),
            decision: cell(Column::Decision),
            comment: items::tidy(&cell(Column::Comment)),
            by: cell(Column::By),
            at: cell(Column::At),
            shown: Shown::parse(&cell(Column::Shows)),
            has_stray_text: beyond.any(|cell| !cell.trim().is_empty())
                || !(version.is_empty() || is_a_version),
            version,
        };
        if let Ok((slug, item)) = &cells.subject
            && let Ok(student) = self.student(slug)
        {
            let entries = self.entries_on(student, item);
            // A row that was copied from another is a new one.
            let is_another_s = |id: &String| {
                self.state.history.subject_of(id).is_some()
                    && entries.iter().all(|entry| entry.id != *id)
            };
            if cells.shown.as_ref().is_some_and(|shown| shown.ids().any(is_another_s)) {
                cells.shown = None;
            }
            if let Some(entry) =
                entries.iter().find(|entry| has_lost_letters(&cells.comment, &entry.comment))
            {
                cells.comment.clone_from(&entry.comment);
            }
        }
        cells
    }

    fn subject_of(&self, name: &str, check: &str, version: &str) -> Result<(String, String)> {
        // Namesakes can be told apart by the work that the row is about.
        let has_the_work = |slug: &&str| {
            self.student(slug).is_ok_and(|student| student.work.named(version).is_some())
        };
        let slug = match self.roll.names.all(name).filter(has_the_work).collect::<Vec<_>>()[..] {
            [only] => only,
            _ => self.roll.names.find(name)?,
        };
        Ok((slug.to_owned(), items::named(&self.state.rubric, check)?))
    }

    /// Whether the last row, which has no line break, is the start of one that the grader wrote.
    fn is_cut_short(&self, rows: &[Cells], width: usize, ending: Ending) -> bool {
        let Some((last, others)) = rows.split_last().filter(|(last, _)| last.shown.is_none())
        else {
            return false;
        };
        let Ok(subject @ (slug, item)) = &last.subject else { return width <= 2 };
        let Ok(student) = self.student(slug) else { return false };
        if others.iter().any(|other| {
            other.shown.is_some() && other.subject.as_ref().is_ok_and(|own| own == subject)
        }) {
            return false;
        }
        // The cut may fall within a number, or after the quote that guards against a formula.
        let (decision, comment) =
            (last.decision.replace(',', "."), last.comment.trim_end_matches('\''));
        let is_its_start = |whole_decision: &str, whole_comment: &str| match width {
            0..=3 => whole_decision.starts_with(&decision),
            _ => whole_decision == decision && whole_comment.starts_with(comment),
        };
        let entries = self.entries_on(student, item);
        let is_a_whole_row = |entry: &&Entry| {
            entry.decision == canonical(&last.decision) && entry.comment == last.comment
        };
        if ending == Ending::InARow && last.version.is_empty() && entries.iter().any(is_a_whole_row)
        {
            return false;
        }
        let now = self.decided(student, item);
        last.is_empty()
            || is_its_start(&now.text(), &now.comment)
            || entries.iter().any(|entry| is_its_start(&entry.decision, &entry.comment))
    }
}

impl<'a> Reader<'a> {
    fn new(book: &'a Book, source: &'a Source<'a>, delimiter: u8, rows: &'a [Cells]) -> Self {
        let mut reader =
            Self { book, source, delimiter, listed: HashMap::new(), versions: HashMap::new() };
        for cells in rows {
            let Ok(subject) = &cells.subject else { continue };
            if let Some(shown) = cells.shown.as_ref().filter(|shown| !shown.latest.is_empty()) {
                reader.listed.insert(subject, shown);
            }
            if book
                .student(&subject.0)
                .is_ok_and(|student| student.work.named(&cells.version).is_some())
            {
                reader.versions.entry(&subject.0).or_default().push(&cells.version);
            }
        }
        reader
    }

    /// None for a row that says nothing new.
    fn entry(&self, cells: &Cells) -> Result<Option<Entry>> {
        let history = &self.book.state.history;
        let is_known = |id: &String| history.subject_of(id).is_some();
        let is_untouched = match &cells.shown {
            Some(shown) => {
                cells.is_as_shown() && (shown.is_reopened || shown.latest.iter().all(is_known))
            }
            None => cells.is_empty() && !cells.version.is_empty() && !cells.has_stray_text,
        };
        if is_untouched {
            return Ok(None);
        }
        self.check_the_shape(cells)?;
        let subject @ (slug, item) = cells.subject.as_ref().map_err(|error| anyhow!("{error}"))?;
        let student = self.book.student(slug)?;
        let earlier = self.book.entries_on(student, item);
        let mut entry = Entry {
            student: slug.clone(),
            item: item.clone(),
            comment: cells.comment.clone(),
            version: self.version(student, item, &cells.version),
            by: self.source.by.to_owned(),
            at: self.source.at.to_owned(),
            ..Entry::default()
        };
        let decides =
            |id: &&String| earlier.iter().all(|entry| entry.id != **id || entry.decides());
        match (&cells.shown, self.listed.get(subject)) {
            // Another marker's record has this decision, and ours has not seen it.
            (Some(shown), _) if cells.is_as_shown() => {
                entry.replaces = shown.ids().cloned().collect();
                if let [only] = &shown.latest[..] {
                    entry.id.clone_from(only);
                    entry.replaces.clone_from(&shown.ancestors);
                }
                if !cells.by.is_empty() {
                    (entry.by, entry.at) =
                        (cells.by.clone(), cells.at.replacen(' ', "T", 1).replace(" UTC", ":00Z"));
                }
            }
            // A comment alone does not answer a question that is asked again.
            (Some(shown), _) if shown.is_reopened && cells.decision.is_empty() => {
                entry.replaces = shown.latest.iter().filter(|id| !decides(id)).cloned().collect();
            }
            (Some(shown), _) => entry.replaces = shown.ids().cloned().collect(),
            (None, _) if cells.is_empty() => return Ok(None),
            // A row that a person added overrules the decision which the same sheet shows.
            (None, Some(shown)) if !cells.decision.is_empty() => {
                let is_added_again = self.book.item(item) == Some(Item::Adjust)
                    && !["", &short_decision(&cells.decision)].contains(&shown.decision.as_str());
                ensure!(
                    !is_added_again,
                    "another row has an `adjust` of {} for this student; give their sum there",
                    shown.decision
                );
                entry.replaces = shown.ids().filter(decides).cloned().collect();
            }
            (None, _) => {
                let is_this_row = |old: &&Entry| {
                    old.decision == canonical(&cells.decision)
                        && old.comment == cells.comment
                        && (cells.version.is_empty() || old.version == entry.version)
                };
                if earlier.iter().any(is_this_row) {
                    return Ok(None);
                }
                // Version 1 of the sheet answers a question that is asked again in a new row.
                if cells.decision.eq_ignore_ascii_case(NO_DECISION) {
                    entry.withdraws = true;
                }
            }
        }
        entry.replaces.sort();
        let is_taken_in =
            is_known(&Entry { decision: canonical(&cells.decision), ..entry.clone() }.derived_id());
        if is_taken_in {
            return Ok(None);
        }
        self.book.fill_in(&mut entry, &cells.decision)?;
        Ok(Some(entry))
    }

    /// Finds cells that a delimiter or a quotation mark has split or joined by accident.
    fn check_the_shape(&self, cells: &Cells) -> Result<()> {
        let delimiter = char::from(self.delimiter);
        ensure!(
            !cells.has_stray_text,
            "there is text after the comment, where the grader has its own columns; put a comment or number that holds a `{delimiter}` in quotation marks"
        );
        let may_be_a_decimal = delimiter == ','
            && cells.version.is_empty()
            && cells.shown.is_none()
            && cells.decision.parse::<i32>().is_ok()
            && cells.comment.parse::<u8>().is_ok();
        ensure!(
            !may_be_a_decimal,
            "the decision is {0} and the comment {1}; write {0}.{1} if that is meant, or add a word to the comment",
            cells.decision,
            cells.comment
        );
        for line in cells.comment.lines().skip(1) {
            if let [student, check, _, ..] =
                line.split(delimiter).map(str::trim).collect::<Vec<_>>()[..]
            {
                let is_a_row = self.book.roll.names.all(student).next().is_some()
                    && items::named(&self.book.state.rubric, check).is_ok();
                ensure!(
                    !is_a_row,
                    "a quotation mark is never closed, so the comment takes in the rows below; close it or take it out"
                );
            }
        }
        Ok(())
    }

    /// The version of the work that a row is about. Without one of its own, it is about what the
    /// rest of the sheet showed, or else what the outputs last did.
    fn version(&self, student: &Student, item: &str, written: &str) -> Option<String> {
        let current = self.book.version_for(student, item);
        if self.book.item(item) == Some(Item::WhoseWork) {
            return if written.starts_with('q') { Some(written.to_owned()) } else { current };
        }
        let has_had = |student: &Student| student.work.named(written).is_some();
        let is_copied = || !has_had(student) && self.book.students().any(has_had);
        if written.starts_with('v') && current.is_some() && !is_copied() {
            return Some(written.to_owned());
        }
        let in_the_sheet = self.versions.get(student.slug.as_str()).map_or(&[][..], Vec::as_slice);
        let mut latest_first = student.work.versions.iter().rev().map(|version| &version.name);
        let shown = latest_first.find(|name| in_the_sheet.contains(name)).cloned();
        shown.or_else(|| (self.source.last_shown)(&student.slug)).or(current)
    }

    /// Refuses a second row that decides the same thing otherwise.
    fn check_against<'b>(
        &self,
        entry: &Entry,
        earlier: impl Iterator<Item = (&'b Entry, &'b usize)>,
    ) -> Result<()> {
        for (other, line) in earlier {
            let is_about_the_same = (&other.student, &other.item, &other.version)
                == (&entry.student, &entry.item, &entry.version);
            if is_about_the_same
                && !other.decision.is_empty()
                && !entry.decision.is_empty()
                && !entry.replaces.contains(&other.id)
            {
                ensure!(
                    self.book.item(&entry.item) != Some(Item::Adjust),
                    "line {line} decides this too; give their sum in one row"
                );
                ensure!(other.says_the_same_as(entry), "line {line} decides this too; keep one");
            }
        }
        Ok(())
    }
}

impl Layout {
    fn keep_own_cells(&mut self, subject: &(String, String), row: &Row, sheet: &Sheet) {
        let kept = sheet
            .heading
            .cells
            .iter()
            .zip(&row.cells)
            .filter(|(heading, _)| !is_a_count_of_saves(heading));
        for (place, (heading, cell)) in kept.enumerate() {
            if !cell.trim().is_empty()
                && !HEADINGS.iter().any(|own| own.eq_ignore_ascii_case(heading.trim()))
            {
                self.own_cells.entry(subject.clone()).or_default().insert(place, cell.clone());
            }
        }
    }
}

fn layout_of(sheet: &Sheet) -> Layout {
    let mut headings = sheet.heading.cells.clone();
    headings.retain(|heading| !is_a_count_of_saves(heading));
    headings.extend(
        HEADINGS.into_iter().filter(|heading| sheet.column(heading).is_none()).map(String::from),
    );
    Layout { delimiter: sheet.delimiter, headings, ..Layout::default() }
}

fn is_a_count_of_saves(heading: &str) -> bool {
    heading.trim().to_lowercase().starts_with(PAGE_SAVES)
}

fn page_saves_seen(sheet: &Sheet) -> u64 {
    let count =
        |heading: &String| heading.trim().to_lowercase().strip_prefix(PAGE_SAVES)?.parse().ok();
    sheet.heading.cells.iter().find_map(count).unwrap_or(0)
}

/// Whether a spreadsheet saved this comment in an encoding that cannot spell it.
fn has_lost_letters(saved: &str, comment: &str) -> bool {
    saved != comment
        && saved.chars().count() == comment.chars().count()
        && saved
            .chars()
            .zip(comment.chars())
            .all(|(saved, own)| saved == own || !own.is_ascii() && matches!(saved, '?' | '_'))
}
