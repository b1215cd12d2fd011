//! One source file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use encoding_rs::Encoding;
use tree_sitter::{Node, Tree};

use super::parse::parse;
use super::tree::{descendants, is_a_name, is_a_token};
use tictactoe_assignment::{Language, Place};
use tictactoe_common::text;

const LONGEST_QUOTE: usize = 200;

/// A file of Java, Python, C or C++, with its syntax tree.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// Where it is in the scratch folder.
    pub path: PathBuf,
    /// The path that the student would know it by.
    pub name: String,
    /// Known from its name, or else from its contents.
    pub language: Language,
    /// Decoded, and with `\n` at the ends of its lines.
    pub text: String,
    /// Whether another file of its program has an `#include` for it.
    pub(super) is_included: bool,
    tree: Tree,
}

impl SourceFile {
    pub(super) fn new(
        path: PathBuf,
        name: String,
        language: Language,
        text: String,
    ) -> Result<Self> {
        let tree = parse(&text, language)?;
        Ok(Self { path, name, language, text, is_included: false, tree })
    }

    /// One of its lines, counted from 1.
    pub fn place(&self, line: usize) -> Option<Place> {
        let code = self.text.lines().nth(line.checked_sub(1)?)?;
        let code = text::clip(code.trim(), LONGEST_QUOTE);
        Some(Place { file: self.name.clone(), line, function: None, code })
    }

    /// A C or C++ file that is included, and not compiled by itself.
    pub(crate) fn is_a_header(&self) -> bool {
        self.is_included || Language::extension(&self.path).starts_with('h')
    }

    pub(crate) fn parses(&self) -> bool {
        !self.root().has_error()
    }

    pub(super) fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub(crate) fn text_of(&self, node: Node) -> &str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    pub(crate) fn field(&self, node: Node, name: &str) -> &str {
        node.child_by_field_name(name).map_or("", |child| self.text_of(child))
    }

    /// The names, operators and strings of a node.
    pub(super) fn tokens(&self, node: Node) -> Vec<&str> {
        descendants(node).filter(is_a_token).map(|token| self.text_of(token)).collect()
    }

    pub(crate) fn names(&self, node: Node) -> Vec<&str> {
        descendants(node).filter(is_a_name).map(|name| self.text_of(name)).collect()
    }

    /// What stands between quotes.
    pub(super) fn strings(&self) -> Vec<&str> {
        let strings = self.find(&["string_content", "string_fragment"]);
        strings.into_iter().map(|string| self.text_of(string)).collect()
    }

    /// Every node of these kinds, in the order of the text.
    pub(crate) fn find(&self, kinds: &[&str]) -> Vec<Node<'_>> {
        let ids: Vec<u16> =
            kinds.iter().map(|kind| self.tree.language().id_for_node_kind(kind, true)).collect();
        descendants(self.root()).filter(|node| ids.contains(&node.kind_id())).collect()
    }
}

/// Reads source code. Python that is not UTF-8 may say what it is, which beats a guess.
pub(super) fn read(path: &Path, language: Language) -> Result<String> {
    let bytes = fs::read(path)?;
    if language == Language::Python
        && str::from_utf8(&bytes).is_err()
        && let Some(encoding) = declared_encoding(&bytes)
    {
        return Ok(text::decode(encoding.decode(&bytes).0.as_bytes()));
    }
    Ok(text::decode(&bytes))
}

/// From a comment such as `# -*- coding: shift_jis -*-` in the first two lines.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let text = String::from_utf8_lossy(bytes);
    let mut comments = text.lines().take(2).filter(|line| line.trim_start().starts_with('#'));
    let declared =
        comments.find_map(|line| line.split_once("coding")?.1.strip_prefix([':', '=']))?;
    let name = declared.split_whitespace().next()?.to_lowercase().replace('_', "-");
    let label = match name.as_str() {
        "cp932" => "shift-jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "latin-1" => "latin1",
        other => other,
    };
    Encoding::for_label(label.as_bytes()).filter(|&encoding| encoding != encoding_rs::UTF_8)
}

#[cfg(test)]
pub(crate) fn sample(name: &str, text: &str) -> SourceFile {
    let language = Language::by_name(name.as_ref()).unwrap();
    SourceFile::new(name.into(), name.into(), language, text.into()).unwrap()
}
