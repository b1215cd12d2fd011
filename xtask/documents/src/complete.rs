//! Making a page stand alone.

use std::ops::Range;

use anyhow::Result;
use pulldown_cmark::{Event, Tag, TagEnd};

use crate::generate::Facts;
use crate::links;
use crate::page::Page;

/// Fills in each `<!-- generate: part -->`, and leaves only the words of a link into the repository.
pub fn complete(page: &Page, facts: &Facts) -> Result<Page> {
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    let mut end_of_words = None;
    for (event, range) in page.events() {
        match event {
            Event::Html(html) | Event::InlineHtml(html) => {
                if let Some(name) = directive(&html) {
                    let part = facts.part(name).map_err(|error| page.error(range.start, error))?;
                    edits.push((range, part));
                }
            }
            Event::Start(Tag::Link { dest_url, .. }) if links::is_local(&dest_url) => {
                end_of_words = Some(range.start + 1);
            }
            Event::End(TagEnd::Link) => {
                if let Some(end) = end_of_words.take() {
                    edits.push((range.clone(), page.text[range.start + 1..end].to_owned()));
                }
            }
            _ => end_of_words = end_of_words.map(|end| range.end.max(end)),
        }
    }
    let mut text = page.text.clone();
    for (range, new) in edits.into_iter().rev() {
        text.replace_range(range, &new);
    }
    Ok(Page { name: format!("{}, with its generated parts", page.name), text })
}

fn directive(html: &str) -> Option<&str> {
    let comment = html.trim().strip_prefix("<!--")?.strip_suffix("-->")?;
    comment.trim().strip_prefix("generate:").map(str::trim)
}
