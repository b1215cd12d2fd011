//! `decisions.csv`: a form over the history. This is version 2 of its format.
//!
//! The last cell of each row, under `shows`, says what the grader wrote in it. A row that still says
//! that is no edit, however old the sheet is, and a row that is missing says nothing. So a stale,
//! cut or deleted sheet can lose nothing.

mod read;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use anyhow::Result;

use super::book::Book;
use super::folder::digest;
use super::history;
use super::items;
use super::student::Student;
use crate::sheet::{Row, Sheet, as_text};
use crate::{Report, Ruling, StudentResult};
pub(super) use read::Source;

/// A person's file needs the first three. All after `comment` are the grader's to fill in.
const HEADINGS: [&str; 11] = [
    "student",
    "check",
    "decision",
    "comment",
    "work version",
    "student name",
    "points allowed",
    "why it was open",
    "decided by",
    "decided at",
    "shows",
];
/// How many replaced decisions a row names, for a record that has not seen the latest.
const ANCESTORS_NAMED: usize = 6;

/// In the order of [`HEADINGS`].
#[derive(Clone, Copy)]
enum Column {
    Student,
    Check,
    Decision,
    Comment,
    Version,
    Name,
    Range,
    Reason,
    By,
    At,
    Shows,
}

/// How a person has arranged the sheet, which the next form keeps.
pub(super) struct Layout {
    delimiter: u8,
    headings: Vec<String>,
    /// What they wrote in columns of their own: by slug and item, and then by column.
    own_cells: BTreeMap<(String, String), BTreeMap<usize, String>>,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            delimiter: b',',
            headings: HEADINGS.map(String::from).into(),
            own_cells: BTreeMap::new(),
        }
    }
}

impl Layout {
    fn place(&self, column: Column) -> usize {
        let is_its =
            |heading: &String| heading.trim().eq_ignore_ascii_case(HEADINGS[column as usize]);
        self.headings.iter().position(is_its).unwrap_or(self.headings.len())
    }
}

/// What a row showed when the grader wrote it.
#[derive(Debug, PartialEq)]
struct Shown {
    /// See [`short_decision`].
    decision: String,
    /// See [`short_comment`].
    comment: String,
    /// Whether the decision's cell was empty because the item is asked again.
    is_reopened: bool,
    latest: Vec<String>,
    ancestors: Vec<String>,
}

/// A decision in a few characters, however a spreadsheet spells it.
fn short_decision(text: &str) -> String {
    match Ruling::parse(text) {
        Some(ruling) => ruling.to_string(),
        None if text.is_empty() => String::new(),
        None => digest(text.to_lowercase())[..8].to_owned(),
    }
}

fn short_comment(comment: &str) -> String {
    if comment.is_empty() { String::new() } else { digest(comment)[..8].to_owned() }
}

impl Shown {
    /// The final colon shows that the cell was not cut short.
    fn parse(cell: &str) -> Option<Self> {
        let cell = cell.to_lowercase();
        let [kind @ ("is" | "open"), decision, comment, latest, ancestors, ""] =
            cell.split(':').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let ids =
            |list: &str| list.split('/').filter(|id| !id.is_empty()).map(String::from).collect();
        Some(Self {
            decision: decision.into(),
            comment: comment.into(),
            is_reopened: kind == "open",
            latest: ids(latest),
            ancestors: ids(ancestors),
        })
    }

    fn ids(&self) -> impl Iterator<Item = &String> {
        self.latest.iter().chain(&self.ancestors)
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.is_reopened { "open" } else { "is" };
        let (latest, ancestors) = (self.latest.join("/"), self.ancestors.join("/"));
        write!(formatter, "{kind}:{}:{}:{latest}:{ancestors}:", self.decision, self.comment)
    }
}

impl Book {
    /// A row for all that is open, and for all that anything was ever said about.
    pub fn form(&self, report: &Report, layout: &Layout) -> Result<Vec<u8>> {
        let mut rows = Vec::new();
        for result in report.submissions.iter().chain(&report.absent) {
            let student = self.student(&result.key)?;
            let mut listed: BTreeSet<&str> =
                self.entries(student).iter().map(|entry| entry.item.as_str()).collect();
            // Work that waits to be played needs another run, not a person.
            if student.played.is_some() || result.handed_in_nothing && !listed.is_empty() {
                listed.extend(result.open_items());
            }
            for item in items::all(&self.state.rubric) {
                let own_cells = layout.own_cells.get(&(student.slug.clone(), item.to_owned()));
                if listed.contains(item) || own_cells.is_some() {
                    let mut row = self.row(student, result, item, layout);
                    for (column, cell) in own_cells.into_iter().flatten() {
                        row.set(*column, cell);
                    }
                    rows.push(row);
                }
            }
        }
        let has_byte_order_mark = rows
            .iter()
            .flat_map(|row| &row.cells)
            .chain(&layout.headings)
            .any(|cell| !cell.is_ascii());
        let sheet = Sheet::new(Row::of(&layout.headings), rows);
        Sheet { delimiter: layout.delimiter, has_byte_order_mark, ..sheet }.to_bytes()
    }

    fn row(&self, student: &Student, result: &StudentResult, item: &str, layout: &Layout) -> Row {
        let decided = self.decided(student, item);
        let entries = self.entries_on(student, item);
        let latest: Vec<String> =
            history::latest(&entries).iter().map(|entry| entry.id.clone()).collect();
        let replaced = entries.iter().rev().filter(|entry| !latest.contains(&entry.id));
        let shown = Shown {
            decision: short_decision(&decided.text()),
            comment: short_comment(&items::tidy(&decided.comment)),
            is_reopened: decided.reopened.is_some(),
            ancestors: replaced.take(ANCESTORS_NAMED).map(|entry| entry.id.clone()).collect(),
            latest,
        };
        let decision = match decided.points() {
            // A spreadsheet that saves with semicolons takes `2.5` for a date.
            Some(points) if layout.delimiter == b';' => points.to_string().replace('.', ","),
            Some(points) => points.to_string(),
            None => as_text(&decided.text()),
        };
        let choices =
            result.overall_item(item).map(|overall| &overall.choices[..]).unwrap_or_default();
        let allowed = match self.item(item).and_then(|item| item.range(&self.state.rubric)) {
            Some((least, most)) => format!("from {least} to {most}"),
            None => choices
                .iter()
                .map(|choice| format!("{}: {}", choice.value, choice.label))
                .collect::<Vec<_>>()
                .join(". "),
        };
        let is_asked = decided.reopened.is_some() || result.open_items().contains(&item);
        let (by, at) = decided
            .signature
            .clone()
            .map(|signature| (signature.by, signature.at))
            .unwrap_or_default();

        let mut row = Row::default();
        row.set(layout.place(Column::Decision), decision);
        for (column, cell) in [
            (Column::Student, self.roll.names.label(student)),
            (Column::Check, item.to_owned()),
            (Column::Comment, decided.comment),
            (Column::Version, self.version_for(student, item).unwrap_or_default()),
            (Column::Name, result.display_name.clone()),
            (Column::Range, allowed),
            (Column::Reason, if is_asked { result.why_open(item) } else { String::new() }),
            (Column::By, by),
            (Column::At, at),
            (Column::Shows, shown.to_string()),
        ] {
            row.set(layout.place(column), as_text(&cell));
        }
        row
    }
}
