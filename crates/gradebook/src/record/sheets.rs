//! Taking in `decisions.csv`, and the copies of it that syncing tools leave beside it.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
use tictactoe_common::files;

use super::Memory;
use super::book::Book;
use super::changes::Published;
use super::folder::{DECISIONS, Locked, digest};
use super::form::{Layout, Source};
use super::history;
use crate::sheet;

/// Holds each sheet that a person has edited, as they saved it.
const SHEETS: &str = "record/sheets";

/// The sheets that were read.
#[derive(Default)]
pub(super) struct Sheets {
    /// The bytes of `decisions.csv`, if it is there.
    pub main: Option<Vec<u8>>,
    pub layout: Layout,
    edited: Vec<Vec<u8>>,
}

impl Sheets {
    /// To be called once their edits are stored.
    pub fn keep_copies(&self, locked: &Locked) -> Result<()> {
        self.edited.iter().try_for_each(|bytes| locked.put(&copy_of(bytes), bytes))
    }
}

impl Memory {
    /// Adds the sheets' edits to the book in memory. After an error, the book is as it was.
    pub fn read_sheets(
        &mut self,
        locked: &Locked,
        book: &mut Book,
        marker: &str,
    ) -> Result<Sheets> {
        let published = Published::load(locked)?;
        let last_shown = |slug: &str| published.grades.get(slug)?.version.clone();
        let (mut sheets, mut entries, now) = (Sheets::default(), Vec::new(), history::now());
        let mut paths = vec![locked.folder.join(DECISIONS)];
        for path in files::entries(locked.folder.path())? {
            match kind_of_copy(&path) {
                Some(Copy::Conflicted) => paths.push(path),
                Some(Copy::Other) => self.note(format!(
                    "{} is not read; if it holds decisions, take it in with `merge`",
                    path.display()
                )),
                None => {}
            }
        }
        for (index, path) in paths.iter().enumerate() {
            let (Some(bytes), is_main) = (read_if_there(path)?, index == 0) else { continue };
            if !is_main && locked.folder.join(&copy_of(&bytes)).exists() {
                continue;
            }
            let by = if is_main { marker.to_owned() } else { files::name(path) };
            let edits = book.read_form(&Source {
                path,
                bytes: &bytes,
                by: &by,
                at: &now,
                last_shown: &last_shown,
            })?;
            let edits = edits.without_mistakes()?;
            entries.extend(edits.entries);
            edits.warning.into_iter().for_each(|warning| self.note(warning));
            if digest(&bytes) != published.form && !bytes.is_empty() {
                sheets.edited.push(bytes.clone());
            }
            if is_main {
                (sheets.main, sheets.layout) = (Some(bytes), edits.layout);
            } else {
                self.note(format!(
                    "the decisions in {} were taken in, and you may delete it",
                    path.display()
                ));
            }
        }
        for entry in entries {
            book.add(entry);
        }
        Ok(sheets)
    }
}

enum Copy {
    /// A syncing tool or a browser made it.
    Conflicted,
    /// It may be a draft, or last year's.
    Other,
}

fn kind_of_copy(path: &Path) -> Option<Copy> {
    let name = files::name(path).to_lowercase();
    let remark =
        name.strip_prefix("decisions")?.strip_suffix(".csv").filter(|remark| !remark.is_empty())?;
    let number = remark.strip_prefix(' ').map(|rest| rest.trim_matches(['(', ')']));
    let is_numbered = number.is_some_and(|number| number.parse::<u8>().is_ok());
    let is_conflicted =
        ["conflict", "konflikt", "conflit"].iter().any(|word| remark.contains(word));
    Some(if is_numbered || is_conflicted { Copy::Conflicted } else { Copy::Other })
}

fn copy_of(bytes: &[u8]) -> String {
    format!("{SHEETS}/{}.csv", &digest(bytes)[..16])
}

pub(super) fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>> {
    match sheet::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}
