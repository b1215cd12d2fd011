//! Parsing with tree-sitter, in linear time. Ctrl-C stops it.

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use tree_sitter::{ParseOptions, ParseState, Parser, Point, Range, Tree};

use tictactoe_assignment::Language;
use tictactoe_common::interrupt;

/// Longer runs of Python comments are parsed as one comment.
const MOST_COMMENTS_IN_A_ROW: usize = 40;
const QUOTES: [&str; 2] = ["'''", "\"\"\""];

pub(super) fn parse(text: &str, language: Language) -> Result<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&grammar(language))?;
    if language == Language::Python {
        parser.set_included_ranges(&without_long_comments(text))?;
    }
    let mut listen = |_: &ParseState| match interrupt::check() {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    };
    let options = ParseOptions::new().progress_callback(&mut listen);
    let mut read = |at: usize, _| text.as_bytes().get(at..).unwrap_or_default();
    let tree = parser.parse_with_options(&mut read, None, Some(options));
    interrupt::check()?;
    tree.context("the parser gave up")
}

fn grammar(language: Language) -> tree_sitter::Language {
    match language {
        Language::Java => tree_sitter_java::LANGUAGE.into(),
        Language::Python => tree_sitter_python::LANGUAGE.into(),
        Language::C | Language::Cpp => tree_sitter_cpp::LANGUAGE.into(),
    }
}

/// At each comment, Python's grammar reads ahead over all the comments that follow. So it is made
/// to jump from the first `#` of a long run to the last, and sees one comment that spans them all.
fn without_long_comments(text: &str) -> Vec<Range> {
    type Place = (usize, Point);
    let range = |from: Place, to: Place| Range {
        start_byte: from.0,
        end_byte: to.0,
        start_point: from.1,
        end_point: to.1,
    };
    let (mut ranges, mut run) = (Vec::new(), Vec::<Place>::new());
    let (mut from, mut offset, mut rows) = ((0, Point::default()), 0, 0);
    let mut unseen_quotes = QUOTES.to_vec();
    for (row, line) in text.split('\n').chain(["end"]).enumerate() {
        let code = line.trim_start_matches([' ', '\t']);
        let is_a_comment = code.starts_with('#');
        // What begins like a comment may lie in a string, which its first triple quotes would end.
        let closers = unseen_quotes.extract_if(.., |quotes| code.contains(*quotes)).count();
        if is_a_comment && closers == 0 {
            let column = line.len() - code.len() + 1;
            run.push((offset + column, Point { row, column }));
        } else if !code.is_empty() {
            if run.len() > MOST_COMMENTS_IN_A_ROW {
                // The last is left alone, as its indentation says whose it is.
                ranges.push(range(from, run[0]));
                from = run[run.len() - 2];
            }
            run.clear();
            if !is_a_comment {
                unseen_quotes = QUOTES.to_vec();
            }
        }
        (offset, rows) = (offset + line.len() + 1, row);
    }
    ranges.push(range(from, (text.len(), Point { row: rows, column: 0 })));
    ranges
}
