//! Makes Typst source for the design write-up and the test plan, from the Markdown in `docs/`.
//!
//! A page may hold lines such as `<!-- generate: coverage -->`. Each is replaced by a part that is
//! made from the games' comments, or from running their transcripts. The page is then converted to
//! a [`Document`], which `xtask/typeset` turns into a PDF. Any mistake on the way, such as a broken
//! link or a requirement without a test, is an error that names its file and line.

mod characters;
mod complete;
mod generate;
mod links;
mod markdown;
mod page;
mod typst;

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use characters::Characters;
use complete::complete;
use generate::Facts;
use page::Page;

/// All that `cargo xtask docs` writes or reports.
pub struct Documents {
    /// The design write-up.
    pub design: Document,
    /// The test plan.
    pub test_plan: Document,
    /// The file, line and reason of each transcript that fails.
    pub failures: Vec<String>,
}

/// One document. As JSON, it is the typesetter's input.
#[derive(Serialize)]
pub struct Document {
    /// The page with its generated parts.
    #[serde(skip)]
    pub markdown: String,
    /// The same in Typst.
    pub source: String,
    charts: Vec<Placed<String>>,
    characters: Vec<Placed<char>>,
}

/// A value, and the `file:line` that the typesetter names if it cannot draw that value.
#[derive(Serialize)]
struct Placed<T> {
    place: String,
    value: T,
}

impl Documents {
    /// Checks the manual's links, runs the transcripts, and makes both documents.
    /// `root` is the folder that holds `docs`, `crates` and `tests`.
    pub fn make(root: &Path) -> Result<Self> {
        links::check_all(root)?;
        let facts = Facts::gather(root)?;
        Ok(Self {
            design: Document::make(&Page::read(root, "docs/design.md")?, &facts)?,
            test_plan: Document::make(&Page::read(root, "docs/test-plan.md")?, &facts)?,
            failures: facts.failures(),
        })
    }
}

impl Document {
    fn make(page: &Page, facts: &Facts) -> Result<Self> {
        // Generated parts shift the lines, so errors and charts come from the page as it is written.
        let charts = typst::convert(page)?.charts;
        let mut characters: Characters = facts.characters.clone();
        characters.add(&page.name, 1, &page.text);

        let whole = complete(page, facts)?;
        let source = typst::convert(&whole)?.source;
        Ok(Self { markdown: whole.text, source, charts, characters: characters.into_placed() })
    }
}
