//! A Markdown page, and filling in its generated parts.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, anyhow};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use tictactoe_grader::files;

use crate::generate::Facts;
use crate::{fonts, markup};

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

    /// An error at a byte of the page.
    pub fn error(&self, at: usize, problem: impl std::fmt::Display) -> anyhow::Error {
        anyhow!("{}:{}: {problem}", self.name, self.text[..at].matches('\n').count() + 1)
    }

    /// The page as it stands alone: `<!-- generate: part -->` is filled in, and a link into the
    /// repository keeps only its words.
    pub fn complete(&self, facts: &Facts) -> Result<Self> {
        // These two name the page's own lines only while nothing has been inserted.
        fonts::check(&self.name, 1, &self.text)?;
        markup::convert(self)?;

        let (mut edits, mut link): (Vec<(Range<usize>, String)>, _) = (Vec::new(), None);
        for (event, range) in self.events() {
            match event {
                Event::Html(html) | Event::InlineHtml(html) => {
                    if let Some(part) = directive(&html) {
                        edits.push((
                            range.clone(),
                            facts.part(part).map_err(|error| self.error(range.start, error))?,
                        ));
                    }
                }
                Event::Start(Tag::Link { dest_url, .. }) if crate::links::is_local(&dest_url) => {
                    link = Some(range.start + 1)
                }
                Event::End(TagEnd::Link) => {
                    edits
                        .extend(link.take().map(|end| {
                            (range.clone(), self.text[range.start + 1..end].to_owned())
                        }));
                }
                _ => link = link.map(|end| range.end.max(end)),
            }
        }
        let mut text = self.text.clone();
        edits.into_iter().rev().for_each(|(range, new)| text.replace_range(range, &new));
        Ok(Self { name: format!("{}, with its generated parts", self.name), text })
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

fn directive(html: &str) -> Option<&str> {
    Some(
        html.trim()
            .strip_prefix("<!--")?
            .strip_suffix("-->")?
            .trim()
            .strip_prefix("generate:")?
            .trim(),
    )
}
