//! One source file.

use std::path::PathBuf;

use anyhow::Result;
use tree_sitter::{Node, Tree};

use super::parse::parse;
use super::tree::{descendants, is_a_name, is_a_token};
use tictactoe_assignment::Language;

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    /// The path that the student would know it by.
    pub name: String,
    pub language: Language,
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

    /// A C or C++ file that is included, and not compiled by itself.
    pub fn is_a_header(&self) -> bool {
        self.is_included || Language::extension(&self.path).starts_with('h')
    }

    pub fn parses(&self) -> bool {
        !self.root().has_error()
    }

    pub(super) fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn text_of(&self, node: Node) -> &str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    pub fn field(&self, node: Node, name: &str) -> &str {
        node.child_by_field_name(name).map_or("", |child| self.text_of(child))
    }

    /// The names, operators and strings of a node.
    pub(super) fn tokens(&self, node: Node) -> Vec<&str> {
        descendants(node).filter(is_a_token).map(|token| self.text_of(token)).collect()
    }

    pub(super) fn names(&self, node: Node) -> Vec<&str> {
        descendants(node).filter(is_a_name).map(|name| self.text_of(name)).collect()
    }

    /// What stands between quotes.
    pub(super) fn strings(&self) -> Vec<&str> {
        let strings = self.find(&["string_content", "string_fragment"]);
        strings.into_iter().map(|string| self.text_of(string)).collect()
    }

    /// Every node of these kinds, in the order of the text.
    pub fn find(&self, kinds: &[&str]) -> Vec<Node<'_>> {
        let ids: Vec<u16> =
            kinds.iter().map(|kind| self.tree.language().id_for_node_kind(kind, true)).collect();
        descendants(self.root()).filter(|node| ids.contains(&node.kind_id())).collect()
    }
}

#[cfg(test)]
pub fn sample(name: &str, text: &str) -> SourceFile {
    let language = Language::by_name(name.as_ref()).unwrap();
    SourceFile::new(name.into(), name.into(), language, text.into()).unwrap()
}
