//! The handouts' requirements, and what shows that each one holds.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use pulldown_cmark::{Event, Tag, TagEnd};
use tictactoe_common::files;

use super::cases::Case;
use crate::characters::Characters;
use crate::markdown::{code, table};
use crate::page::Page;

const PAGE: &str = "docs/requirements.md";

/// A row of a table on that page.
#[derive(Default)]
pub struct Requirement {
    /// The id and the words, as Markdown.
    cells: Vec<String>,
    /// The name of each test that shows it, and its file from `docs/`.
    tests: Vec<(String, String)>,
    at: usize,
}

/// It is an error if nothing covers a requirement, or if a case or a row names what is not there.
pub fn read(root: &Path, cases: &[Case], characters: &mut Characters) -> Result<Vec<Requirement>> {
    let page = Page::read(root, PAGE)?;
    characters.add(PAGE, 1, &page.text);
    let requirements = rows(&page);
    for requirement in &requirements {
        let (id, error) = (requirement.id(), |problem| page.error(requirement.at, problem));
        ensure!(
            requirement.cells.len() == 3,
            error("a requirement has three cells: id, words and tests".to_owned())
        );
        ensure!(
            requirement.cases(cases).count() + requirement.tests.len() > 0,
            error(format!(
                "nothing covers `{id}`; add it to a transcript's `covers`, or link a test here"
            ))
        );
        for (test, file) in &requirement.tests {
            let source = files::read_text(&root.join("docs").join(file)).unwrap_or_default();
            ensure!(
                source.contains(&format!("fn {test}(")),
                error(format!("{file} has no test `{test}`; correct the link"))
            );
        }
    }
    for case in cases {
        if let Some(id) = case
            .transcript
            .header
            .covers
            .iter()
            .find(|id| requirements.iter().all(|known| known.id() != *id))
        {
            let line = files::read_text(&case.transcript.path)?
                .lines()
                .position(|line| line.contains(id))
                .unwrap_or(0)
                + 1;
            return Err(anyhow!(
                "{}:{line}: `{id}` is no requirement; use an id from {PAGE}",
                case.file
            ));
        }
    }
    Ok(requirements)
}

fn rows(page: &Page) -> Vec<Requirement> {
    let (mut rows, mut row) = (Vec::new(), Requirement::default());
    for (event, range) in page.events() {
        let source = page.text[range.clone()].trim();
        match event {
            Event::Start(Tag::TableRow) => {
                row = Requirement { at: range.start, ..Requirement::default() }
            }
            Event::End(TagEnd::TableCell) => row.cells.push(source.to_owned()),
            Event::Start(Tag::Link { dest_url, .. }) if row.cells.len() == 2 => {
                let name = source[1..].split(']').next().unwrap_or_default().trim_matches('`');
                row.tests.push((name.to_owned(), dest_url.into_string()));
            }
            Event::End(TagEnd::TableRow) => rows.push(std::mem::take(&mut row)),
            _ => {}
        }
    }
    rows
}

pub fn coverage(requirements: &[Requirement], cases: &[Case]) -> String {
    let row = |requirement: &Requirement| {
        let tests = requirement.tests.iter().map(|(test, _)| code(test));
        let shown: Vec<String> = requirement.cases(cases).map(Case::link).chain(tests).collect();
        [code(requirement.id()), requirement.cells[1].clone(), shown.join(", ")]
    };
    table(["Id", "Requirement", "Shown by"], requirements.iter().map(row))
}

impl Requirement {
    fn id(&self) -> &str {
        self.cells.first().map_or("", |id| id.trim_matches('`'))
    }

    fn cases<'a>(&'a self, cases: &'a [Case]) -> impl Iterator<Item = &'a Case> {
        cases.iter().filter(|case| case.transcript.header.covers.iter().any(|id| id == self.id()))
    }
}
