//! What is left of a program without its names, comments and layout.

mod names;

use std::path::PathBuf;
use std::slice;
use std::sync::LazyLock;

use tree_sitter::Node;

use super::file::SourceFile;
use super::python;
use super::tree::{self, Place, children, is_a_comment, is_a_name};
use names::Names;
use tictactoe_assignment::{Assignment, Language};
use tictactoe_common::Digest;

/// Nodes that only say where files are, or where a line goes on.
const PASSED_OVER: [&str; 5] = [
    "package_declaration",
    "import_declaration",
    "preproc_include",
    "line_continuation",
    "string_end",
];
/// Nodes with text that none of their children has.
const WHOLE: [&str; 3] = ["string_content", "format_specifier", "multiline_string_fragment"];

/// A hash that is equal for programs that are the same apart from names, comments and layout.
/// An untouched starter has none.
pub fn shape(files: &[SourceFile]) -> Option<String> {
    static OF_STARTERS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let parse = |assignment: Assignment| {
            let (language, text) = (Language::of(assignment), assignment.starter());
            SourceFile::new(PathBuf::new(), String::new(), language, text.into())
        };
        Assignment::ALL.into_iter().flat_map(parse).map(|file| hash(&[file])).collect()
    });
    Some(hash(files)).filter(|hash| !files.is_empty() && !OF_STARTERS.contains(hash))
}

pub(super) fn is_a_starter(file: &SourceFile) -> bool {
    shape(slice::from_ref(file)).is_none()
}

/// Hashes the tree as a list of nodes, each with its depth.
fn hash(files: &[SourceFile]) -> String {
    let (mut digest, mut names) = (Digest::default(), Names::of(files));
    for file in files {
        // For each ancestor, the depth of its children.
        let mut depths: Vec<u64> = Vec::new();
        tree::walk(file.root(), |place| {
            let node = place.node;
            depths.truncate(place.ancestors.len());
            let depth = depths.last().copied().unwrap_or(0);
            if is_layout(file, node) {
                return false;
            }
            let is_shown = !is_a_wrapper(node);
            if is_shown {
                digest.add(depth.to_le_bytes());
                digest.add(word(file, place, &mut names));
            }
            depths.push(depth + u64::from(is_shown));
            !WHOLE.contains(&node.kind())
        });
    }
    digest.finish()
}

fn is_layout(file: &SourceFile, node: Node) -> bool {
    let is_python = file.language == Language::Python;
    is_a_comment(&node)
        || PASSED_OVER.contains(&node.kind())
        || matches!(node.kind(), "," | "(" | ")" | "{" | "}")
        || is_python && (node.kind() == ";" || python::is_a_note(node))
}

/// Brackets round one thing, which the tree does not need.
fn is_a_wrapper(node: Node) -> bool {
    let is_code = |child: &&Node| !is_a_comment(child) && !python::is_a_note(**child);
    matches!(node.kind(), "parenthesized_expression" | "block" | "compound_statement")
        && children(node).iter().filter(is_code).count() == 1
}

fn word<'a>(file: &'a SourceFile, place: &Place<'_, 'a>, names: &mut Names<'a>) -> String {
    let (node, text) = (place.node, file.text_of(place.node));
    names.enter(file, node);
    match node.kind() {
        _ if is_a_name(&node) => names.stand_in(file, place),
        "string_start" => text.trim_end_matches(['\'', '"']).to_lowercase(),
        "preproc_arg" => text.split("//").take(1).flat_map(str::split_whitespace).collect(),
        kind if node.child_count() == 0 || WHOLE.contains(&kind) => text.into(),
        kind => kind.into(),
    }
}

#[cfg(test)]
mod tests;
