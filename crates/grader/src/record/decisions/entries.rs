//! What the rows of `decisions.csv` mean, and what is wrong with them.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::names::{Names, quoted};
use super::table::{Column, Table};
use tictactoe_common::text;
use tictactoe_gradebook::score::rubric::Rubric;
use tictactoe_gradebook::sheet::unguarded;
use tictactoe_gradebook::{ADJUST, Ruling};

/// Answers a question that is asked again by leaving the matter to the grader.
pub(super) const NO_DECISION: &str = "none";
const MISTAKES_SHOWN: usize = 10;

pub(super) struct Entry {
    pub row: usize,
    pub subject: Subject,
    pub words: Words,
}

/// One thing to decide, in one version of one student's work.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Subject {
    /// The student's slug.
    pub student: String,
    pub item: String,
    pub version: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Words {
    pub decision: String,
    pub comment: String,
}

impl Words {
    pub fn of(decision: &str, comment: &str) -> Self {
        let comment = comment.trim().replace("\r\n", "\n").replace('\r', "\n");
        Self { decision: decision.trim().into(), comment }
    }

    /// Of rows that agree: their decision, and each comment once.
    pub fn together<'a>(rows: impl Iterator<Item = &'a Self>) -> Self {
        let (mut decision, mut comments) = ("", Vec::new());
        for row in rows {
            decision = if row.decision.is_empty() { decision } else { &row.decision };
            if !row.comment.is_empty() && !comments.contains(&row.comment.as_str()) {
                comments.push(&row.comment);
            }
        }
        Self::of(decision, &comments.join("\n"))
    }

    pub fn is_empty(&self) -> bool {
        self.decision.is_empty() && self.comment.is_empty()
    }

    /// Whether they differ by no more than a spreadsheet's spelling of numbers.
    pub fn means(&self, other: &Self) -> bool {
        let meaning = |it: &Self| (Ruling::parse(&it.decision), it.decision.is_empty());
        meaning(self) == meaning(other) && self.comment == other.comment
    }

    pub fn ruling(&self) -> Result<Option<Ruling>> {
        if self.decision.is_empty() || self.decision.eq_ignore_ascii_case(NO_DECISION) {
            return Ok(None);
        }
        let ruling = Ruling::parse(&self.decision).with_context(|| {
            format!(
                "`{}` is no decision; write pass, fail or a number of points",
                quoted(&self.decision)
            )
        });
        ruling.map(Some)
    }

    /// The comment, safe to print.
    pub fn shown(&self) -> String {
        text::printable(&self.comment)
    }
}

/// An error has a line for each mistake.
pub(super) fn read(table: &Table, names: &Names, rubric: &Rubric) -> Result<Vec<Entry>> {
    let (mut entries, mut mistakes) = (Vec::new(), Vec::new());
    let mut decided: HashMap<Subject, (usize, Option<Ruling>)> = HashMap::new();
    for (at, row) in table.sheet.rows.iter().enumerate().filter(|(_, row)| !row.is_blank()) {
        let agreeing = entry(table, at, names, rubric).and_then(|entry| {
            if !entry.words.decision.is_empty() {
                let ruling = entry.words.ruling()?;
                let (line, first) =
                    *decided.entry(entry.subject.clone()).or_insert((row.line, ruling));
                let is_added = entry.subject.item == ADJUST;
                let remedy = if is_added { "give their sum in one row" } else { "keep one" };
                ensure!(
                    line == row.line || first == ruling && !is_added,
                    "line {line} decides this too; {remedy}"
                );
            }
            Ok(entry)
        });
        match agreeing {
            Ok(entry) => entries.push(entry),
            // It was listed under another rubric, or for a student who was taken out.
            Err(_) if table.is_the_graders(at) => {}
            Err(error) => mistakes.push(format!("{}:{}: {error}", table.path.display(), row.line)),
        }
    }
    if let Some(more @ 1..) = mistakes.len().checked_sub(MISTAKES_SHOWN) {
        mistakes.splice(MISTAKES_SHOWN.., [format!("and {more} more")]);
    }
    ensure!(mistakes.is_empty(), "{}", mistakes.join("\n"));
    Ok(entries)
}

fn entry(table: &Table, row: usize, names: &Names, rubric: &Rubric) -> Result<Entry> {
    let cell = |column| unguarded(table.cell(row, column));
    let (words, written) = (
        Words::of(&cell(Column::Decision), &cell(Column::Comment)),
        cell(Column::Version).to_lowercase(),
    );
    let is_a_version = |it: &str| it.len() == 8 && it.bytes().all(|byte| byte.is_ascii_hexdigit());
    let mut beyond = table.sheet.rows[row].cells.iter().skip(table.width);
    ensure!(
        beyond.all(|it| it.trim().is_empty())
            && (written.is_empty() || written.strip_prefix('v').is_some_and(is_a_version)),
        "there is text after the comment, where the grader has its own columns; put a comment or number that holds a `{}` in quotation marks",
        char::from(table.sheet.delimiter)
    );
    let is_whole = |it: &str| it.parse::<i32>().is_ok();
    ensure!(
        table.sheet.delimiter != b','
            || !is_whole(&words.decision)
            || words.comment.parse::<u8>().is_err(),
        "the decision is {0} and the comment {1}; write {0}.{1} if that is meant, or add a word to the comment",
        words.decision,
        words.comment
    );
    let work = names.find(&cell(Column::Student), &written)?;
    let check = cell(Column::Check);
    let item = rubric.item_named(&check).with_context(|| {
        let ids: Vec<&str> = rubric.lines.iter().map(|line| line.id.as_str()).collect();
        format!(
            "`{}` is no check; use {}, adjust or total, or give the --rubric that has it under [manual]",
            quoted(&check),
            ids.join(", ")
        )
    })?;
    let version = names.version(work, &written);
    let ruling = words.ruling()?;
    if version == work.version() && !rubric.is_off(&item) {
        rubric.accepts(&item, ruling)?;
    }
    Ok(Entry { row, subject: Subject { student: work.slug.clone(), item, version }, words })
}
