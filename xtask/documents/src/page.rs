//! A Markdown page.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, anyhow};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use tictactoe_common::files;

/// What a repository viewer understands, so that nothing is set here as literal brackets.
pub const SYNTAX: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_TASKLISTS);

pub struct Page {
    /// Its path from the root of the workspace.
    pub name: String,
    pub text: String,
}

impl Page {
    pub fn read(root: &Path, name: &str) -> Result<Self> {
        Ok(Self { name: name.to_owned(), text: files::read_text(&root.join(name))? })
    }

    pub fn events(&self) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
        Parser::new_ext(&self.text, SYNTAX).into_offset_iter()
    }

    /// The `file:line` of a byte of the page.
    pub fn place(&self, at: usize) -> String {
        format!("{}:{}", self.name, self.text[..at].matches('\n').count() + 1)
    }

    /// An error at a byte of the page.
    pub fn error(&self, at: usize, problem: impl std::fmt::Display) -> anyhow::Error {
        anyhow!("{}: {problem}", self.place(at))
    }

    /// Each heading's anchor as a repository viewer makes it, in order.
    pub fn anchors(&self) -> Vec<String> {
        let (mut anchors, mut words): (Vec<String>, _) = (Vec::new(), String::new());
        for (event, _) in self.events() {
            match event {
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::Text(text) | Event::Code(text) => words += &text,
                Event::End(TagEnd::Heading(_)) => {
                    let plain = anchor(&words);
                    let mut candidates = [plain.clone()]
                        .into_iter()
                        .chain((1..).map(|count| format!("{plain}-{count}")));
                    anchors.extend(candidates.find(|candidate| !anchors.contains(candidate)));
                }
                _ => {}
            }
        }
        anchors
    }
}

pub fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&c| c.is_alphanumeric() || "-_ ".contains(c));
    kept.collect::<String>().replace(' ', "-").to_lowercase()
}
