//! The rows and columns of `decisions.csv`. This is version 1 of its format.

use std::collections::{BTreeSet, HashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use tictactoe_common::files;
use tictactoe_gradebook::Ruling;
use tictactoe_gradebook::sheet::{self, Row, Sheet, as_text};

/// A person's file needs the first three. The last four are the grader's to fill in.
const HEADINGS: [&str; 8] = [
    "student",
    "check",
    "decision",
    "comment",
    "work version",
    "student name",
    "points allowed",
    "why it was open",
];
/// Starts one more heading, which counts the review page's saves that the file has seen.
const REVISION: &str = "page save ";

#[derive(Clone, Copy)]
pub(super) enum Column {
    Student,
    Check,
    Decision,
    Comment,
    Version,
    Name,
    Range,
    Reason,
}

pub(super) struct Table {
    pub path: PathBuf,
    pub sheet: Sheet,
    /// How many headings the file had.
    pub width: usize,
    places: [usize; 8],
    /// The file as it was found, and its rows.
    found: Option<Vec<u8>>,
    rows_found: Vec<Row>,
    revision_found: u64,
    /// What the grader has written in the rows that it listed.
    pub listed: Listed,
}

/// A check, its range and why it was open.
pub(super) type Listed = BTreeSet<[String; 3]>;

impl Table {
    pub fn read(path: PathBuf, listed: Listed) -> Result<Self> {
        let found = read_if_there(&path)?;
        let mut sheet = Sheet::parse(found.as_deref().unwrap_or_default())
            .map_err(|error| anyhow!("{}:{error}", path.display()))?;
        let width = sheet.heading.cells.len();
        if let Some(name) =
            HEADINGS[..3].iter().find(|name| width > 0 && sheet.column(name).is_none())
        {
            return Err(anyhow!(
                "{}:{}: there is no column `{name}`; start the file with `student,check,decision,comment`",
                path.display(),
                sheet.heading.line
            ));
        }
        let places = HEADINGS.map(|name| {
            sheet.column(name).unwrap_or_else(|| {
                sheet.heading.cells.push(name.into());
                sheet.heading.cells.len() - 1
            })
        });
        let rows_found = sheet.rows.clone();
        let table =
            Self { path, sheet, width, places, found, rows_found, revision_found: 0, listed };
        Ok(Self { revision_found: table.revision(), ..table })
    }

    pub fn cell(&self, row: usize, column: Column) -> &str {
        self.sheet.rows[row].cell(self.places[column as usize])
    }

    fn set(&mut self, row: usize, column: Column, text: &str) {
        self.sheet.rows[row].set(self.places[column as usize], text);
    }

    /// Whether the grader listed the row, and nobody has written in it.
    pub fn is_the_graders(&self, row: usize) -> bool {
        let theirs = [Column::Decision, Column::Comment].map(|it| self.places[it as usize]);
        let cells = &self.sheet.rows[row];
        let is_theirs = |at: &usize| theirs.contains(at) || !self.places.contains(at);
        self.listed.contains(&self.listing(row))
            && (0..cells.cells.len()).filter(is_theirs).all(|at| cells.cell(at).is_empty())
    }

    fn listing(&self, row: usize) -> [String; 3] {
        [Column::Check, Column::Range, Column::Reason].map(|it| self.cell(row, it).to_owned())
    }

    pub fn add(&mut self, student: &str, name: &str, item: &str) -> usize {
        self.sheet.rows.push(Row::default());
        let row = self.sheet.rows.len() - 1;
        for (column, text) in
            [(Column::Student, student), (Column::Name, name), (Column::Check, item)]
        {
            self.set(row, column, &as_text(text));
        }
        row
    }

    /// Says which version of the work a row is about.
    pub fn tie(&mut self, row: usize, version: Option<&str>) {
        if let Some(version) =
            version.filter(|it| !self.cell(row, Column::Version).eq_ignore_ascii_case(it))
        {
            self.set(row, Column::Version, version);
        }
    }

    pub fn explain(&mut self, row: usize, range: &str, reason: &str) {
        self.set(row, Column::Range, range);
        self.set(row, Column::Reason, &as_text(reason));
        self.listed.insert(self.listing(row));
    }

    pub fn write(&mut self, row: usize, decision: &str, comment: &str) {
        self.set(row, Column::Decision, decision);
        self.set(row, Column::Comment, comment);
    }

    /// A spreadsheet that saves with semicolons takes `2.5` for a date.
    pub fn spell(&self, ruling: Ruling) -> String {
        ruling.to_string().replace('.', if self.sheet.delimiter == b';' { "," } else { "." })
    }

    pub fn drop_the_graders_rows_except(&mut self, needed: &[usize]) {
        let needed: HashSet<&usize> = needed.iter().collect();
        let kept = (0..self.sheet.rows.len())
            .filter(|row| needed.contains(row) || !self.is_the_graders(*row));
        self.sheet.rows = kept.map(|row| self.sheet.rows[row].clone()).collect();
    }

    fn revision_column(&self) -> Option<(usize, u64)> {
        let mut headings = self.sheet.heading.cells.iter().enumerate();
        headings.find_map(|(at, it)| {
            Some((at, it.trim().to_lowercase().strip_prefix(REVISION)?.parse().ok()?))
        })
    }

    pub fn revision(&self) -> u64 {
        self.revision_column().map_or(0, |(_, revision)| revision)
    }

    pub fn set_revision(&mut self, revision: u64) {
        if revision > self.revision() {
            let at = self.revision_column().map_or(self.sheet.heading.cells.len(), |(at, _)| at);
            self.sheet.heading.set(at, format!("{REVISION}{revision}"));
        }
    }

    /// False, with nothing written, if someone else has saved the file since it was read.
    pub fn save(mut self) -> Result<bool> {
        if self.width > 0
            && self.sheet.rows == self.rows_found
            && self.revision() == self.revision_found
        {
            return Ok(true);
        }
        let mut cells = self.sheet.rows.iter().flat_map(|row| &row.cells);
        self.sheet.has_byte_order_mark |= cells.any(|cell| !cell.is_ascii());
        let bytes = self.sheet.to_bytes()?;
        // The file may be a link to one that is shared.
        let path = self.path.canonicalize().unwrap_or(self.path);
        if read_if_there(&path)? != self.found {
            return Ok(false);
        }
        files::write_atomically(&path, &bytes).map(|()| true)
    }
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>> {
    match sheet::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}
