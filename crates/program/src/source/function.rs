//! A function or method, as the source rules see it.

use tree_sitter::Node;

use super::tree::{line, lines_of_code};

#[derive(Debug, Default)]
pub(super) struct Function<'a> {
    pub name: &'a str,
    pub line: usize,
    /// The lines of its body that hold code.
    pub length: usize,
    /// All comments that may describe it.
    pub comment: String,
    /// Its names, operators and strings.
    pub tokens: Vec<&'a str>,
}

impl Function<'_> {
    /// Statements that are in no function, as if they were one.
    pub fn loose(statements: &[Node]) -> Option<Self> {
        Some(Self {
            name: "the code outside any function",
            line: line(*statements.first()?),
            length: lines_of_code(statements.iter().copied()),
            ..Self::default()
        })
    }
}
