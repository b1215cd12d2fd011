//! From Markdown to Typst. All text goes in as string literals, so none of it is ever markup.

use std::iter::Peekable;
use std::ops::Range;

use anyhow::Result;
use pulldown_cmark::{Alignment, CodeBlockKind, Event, HeadingLevel, Tag, TagEnd};

use crate::page::Page;
use crate::{Placed, links};

/// A column with no longer cell than this is never wrapped.
const NARROW: usize = 16;
const LONG_WORD: usize = 24;

struct Converter<'a> {
    page: &'a Page,
    events: Peekable<std::vec::IntoIter<(Event<'a>, Range<usize>)>>,
    anchors: std::vec::IntoIter<String>,
    /// How many characters of text have been passed.
    written: usize,
    charts: Vec<Placed<String>>,
}

/// A whole Typst document, and the Mermaid source of the charts that it refers to by number.
pub struct Converted {
    pub source: String,
    pub charts: Vec<Placed<String>>,
}

/// Markdown that has no counterpart in the template is an error that names its line.
pub fn convert(page: &Page) -> Result<Converted> {
    let events: Vec<_> = page.events().collect();
    let mut converter = Converter {
        page,
        events: events.into_iter().peekable(),
        anchors: page.anchors().into_iter(),
        written: 0,
        charts: Vec::new(),
    };
    let Some((Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }), _)) =
        converter.events.next()
    else {
        return Err(page.error(0, "start the page with its title, as `# Title`"));
    };
    let (title, anchor) = (converter.content()?, converter.anchor());
    let opening =
        converter.content_until(|event| matches!(event, Event::Start(Tag::Heading { .. })))?;
    let source = format!(
        "{}\n#show: book.with([{title}], {anchor}, [{opening}])\n{}",
        include_str!("template.typ"),
        converter.content()?
    );
    Ok(Converted { source, charts: converter.charts })
}

impl Converter<'_> {
    /// Converts up to the end of the current element, and passes that end.
    fn content(&mut self) -> Result<String> {
        let content = self.content_until(|_| false);
        self.events.next();
        content
    }

    fn content_until(&mut self, stop: fn(&Event) -> bool) -> Result<String> {
        let mut content = String::new();
        while let Some((event, range)) =
            self.events.next_if(|(event, _)| !matches!(event, Event::End(_)) && !stop(event))
        {
            if let Event::Text(text) | Event::Code(text) = &event {
                self.written += text.chars().count();
            }
            content += &match event {
                Event::Start(tag) => self.element(tag, range)?,
                Event::Text(text) => fitted(&text, format!("#{}", literal(&text))),
                Event::Code(code) => fitted(&code, format!("#raw({})", literal(&code))),
                Event::SoftBreak => "#\" \"".to_owned(),
                Event::HardBreak => "#linebreak()".to_owned(),
                Event::Rule => "#line(length: 100%)".to_owned(),
                Event::InlineHtml(html) if is_a_comment(&html) => String::new(),
                _ => return Err(self.unsupported(range)),
            };
        }
        Ok(content)
    }

    fn element(&mut self, tag: Tag, range: Range<usize>) -> Result<String> {
        Ok(match tag {
            Tag::Paragraph => {
                let words = self.content()?;
                // A paragraph stays on the page of what it introduces.
                let introduces = |tag: &Tag| {
                    matches!(
                        tag,
                        Tag::Table(_)
                            | Tag::CodeBlock(_)
                            | Tag::Heading { level: HeadingLevel::H3 | HeadingLevel::H4, .. }
                    )
                };
                let sticky =
                    matches!(self.events.peek(), Some((Event::Start(tag), _)) if introduces(tag));
                format!("#block(sticky: {sticky})[{words}]")
            }
            Tag::Heading { level, .. } => {
                let (depth, words) = ((level as usize - 1).max(1), self.content()?);
                format!("#heading(level: {depth})[{words}]#{}", self.anchor())
            }
            Tag::Emphasis => format!("#emph[{}]", self.content()?),
            Tag::Strong => format!("#strong[{}]", self.content()?),
            Tag::Strikethrough => format!("#strike[{}]", self.content()?),
            Tag::BlockQuote(_) => format!("#quote(block: true)[{}]", self.content()?),
            Tag::Link { dest_url, .. } => {
                let target = match dest_url.strip_prefix('#') {
                    Some(anchor) => format!("label({})", literal(&format!("#{anchor}"))),
                    None if links::is_an_address(&dest_url) => {
                        literal(&format!("mailto:{dest_url}"))
                    }
                    None => literal(&dest_url),
                };
                format!("#link({target})[{}]", self.content()?)
            }
            Tag::List(start) => self.list(start)?,
            Tag::Table(alignments) => self.table(&alignments)?,
            Tag::CodeBlock(CodeBlockKind::Fenced(language))
                if language.trim().eq_ignore_ascii_case("mermaid") =>
            {
                let value = self.verbatim();
                self.charts.push(Placed { place: self.page.place(range.start), value });
                format!("#chart(sys.inputs.charts.at({}))", self.charts.len() - 1)
            }
            Tag::CodeBlock(_) => {
                format!("#listing({})", literal(self.verbatim().trim_end_matches('\n')))
            }
            Tag::HtmlBlock if is_a_comment(&self.verbatim()) => String::new(),
            _ => return Err(self.unsupported(range)),
        })
    }

    /// A list whose items all start with a bold label and a colon is set as two columns.
    fn list(&mut self, start: Option<u64>) -> Result<String> {
        let items: Vec<String> = self.children()?.into_iter().map(|(item, _)| item).collect();
        let field = |item: &String| {
            let (label, text) = item.strip_prefix("#strong[")?.split_once(":\"]")?;
            Some(format!(
                "[{label}\"], [{}], ",
                text.replacen("#\" ", "#\"", usize::from(text.starts_with("#\" ")))
            ))
        };
        let all: String = items.iter().map(|item| format!("[{item}], ")).collect();
        Ok(match (start, items.iter().map(field).collect::<Option<String>>()) {
            (Some(start), _) => format!("#enum(start: {start}, {all})"),
            (None, Some(fields)) => format!("#fields({fields})"),
            (None, None) => format!("#list({all})"),
        })
    }

    /// Columns share the width by how much they hold.
    fn table(&mut self, alignments: &[Alignment]) -> Result<String> {
        let mut rows = Vec::new();
        while let Some((Event::Start(_), _)) = self.events.next() {
            rows.push(self.children()?);
        }
        let column = |(at, alignment): (usize, &Alignment)| {
            let lengths = rows.iter().filter_map(|row| row.get(at)).map(|&(_, length)| length);
            let (longest, mean) =
                (lengths.clone().max().unwrap_or(0), lengths.sum::<usize>() / rows.len());
            let width = if longest <= NARROW {
                "auto".to_owned()
            } else {
                format!("{:.1}fr", ((longest + 3 * mean) as f64).powf(0.7))
            };
            let side = match alignment {
                Alignment::Right => "right",
                Alignment::Center => "center",
                _ => "left",
            };
            format!("({width}, {side}), ")
        };
        let columns: String = alignments.iter().enumerate().map(column).collect();
        let cells: String = rows.iter().flatten().map(|(cell, _)| format!("[{cell}], ")).collect();
        Ok(format!("#tabulate(({columns}), {cells})"))
    }

    /// Each item of a list or cell of a row, with the length of its text.
    fn children(&mut self) -> Result<Vec<(String, usize)>> {
        let mut children = Vec::new();
        while let Some((Event::Start(_), _)) = self.events.next() {
            let before = self.written;
            children.push((self.content()?, self.written - before));
        }
        Ok(children)
    }

    fn verbatim(&mut self) -> String {
        let inside = self.events.by_ref().take_while(|(event, _)| {
            !matches!(event, Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock))
        });
        inside
            .filter_map(|(event, _)| {
                if let Event::Text(text) | Event::Html(text) = event {
                    Some(text.into_string())
                } else {
                    None
                }
            })
            .collect()
    }

    fn anchor(&mut self) -> String {
        format!("label({})", literal(&format!("#{}", self.anchors.next().unwrap_or_default())))
    }

    fn unsupported(&self, range: Range<usize>) -> anyhow::Error {
        let what = self.page.text[range.clone()].lines().next().unwrap_or_default();
        self.page.error(range.start, format!("`{what}` is unsupported Markdown: leave out HTML, images, footnotes and task lists, or put it in backticks"))
    }
}

fn fitted(text: &str, markup: String) -> String {
    if text.split(' ').any(|word| word.chars().count() > LONG_WORD) {
        format!("#loose[{markup}]")
    } else {
        markup
    }
}

fn is_a_comment(html: &str) -> bool {
    html.trim()
        .strip_prefix("<!--")
        .and_then(|rest| rest.split_once("-->"))
        .is_some_and(|(_, after)| after.is_empty())
}

fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}
