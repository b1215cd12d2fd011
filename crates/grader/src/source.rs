//! A submission's source files, as syntax trees.

mod entry;
mod java;
mod python;
mod rules;
mod shape;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tree_sitter::{Node, Parser, Tree};

use crate::{Assignment, files};
pub(crate) use entry::Project;
pub(crate) use java::{JavaClass, with_short_sleeps};
pub(crate) use python::Dialect;
pub(crate) use rules::check_rule;
pub(crate) use shape::shape;

/// More source files than this are no first-year assignment.
const MOST_FILES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Java,
    Python,
    C,
    Cpp,
}

#[derive(Clone, Debug)]
pub(crate) struct SourceFile {
    pub path: PathBuf,
    /// The path that the student would know it by.
    pub name: String,
    pub language: Language,
    pub text: String,
    tree: Tree,
}

/// A function or method, as the source rules see it.
#[derive(Debug)]
struct Function {
    name: String,
    line: usize,
    /// The lines of its body that hold code.
    length: usize,
    /// All comments that may describe it.
    comment: String,
    /// Its names, operators and strings.
    tokens: Vec<String>,
}

impl Language {
    /// The language that the handout asks for.
    pub fn of(assignment: Assignment) -> Self {
        if assignment == Assignment::Project3 { Self::Java } else { Self::Python }
    }

    /// By its extension, also under the `.txt` that Notepad adds.
    fn by_name(path: &Path) -> Option<Self> {
        match files::extension(path).as_str() {
            "java" => Some(Self::Java),
            "py" | "pyw" | "py3" => Some(Self::Python),
            "c" | "h" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" | "hpp" | "hh" | "hxx" => Some(Self::Cpp),
            "txt" => Self::by_name(&path.with_extension("")),
            _ => None,
        }
    }

    /// For a file that was saved without its extension.
    fn by_contents(path: &Path) -> Option<Self> {
        let text = files::read_text(path)
            .ok()
            .filter(|_| matches!(files::extension(path).as_str(), "" | "txt"))?;
        let is_python = text.contains("def ") && text.contains("input(") && !text.contains('\0');
        if text.contains("static void main") {
            Some(Self::Java)
        } else {
            is_python.then_some(Self::Python)
        }
    }
}

/// Whether a file is named as Java or Python source.
pub(crate) fn is_source(path: &Path) -> bool {
    Language::by_name(path).is_some()
}

impl SourceFile {
    /// Parses every Java and Python file under a folder.
    pub fn read_all(folder: &Path) -> Result<Vec<Self>> {
        let (paths, root) = (files::walk(folder)?, files::innermost(folder)?);
        let found = |language: fn(&Path) -> Option<Language>| -> Vec<_> {
            paths.iter().filter_map(|path| Some((path, language(path)?))).collect()
        };
        let named = found(Language::by_name);
        let sources = if named.is_empty() { found(Language::by_contents) } else { named };
        anyhow::ensure!(sources.len() <= MOST_FILES, "it has more than {MOST_FILES} source files");
        let read = |(path, language): (&PathBuf, Language)| {
            let name = path.strip_prefix(&root)?.to_string_lossy().replace('\\', "/");
            let text = files::read_text(path)
                .ok()
                .with_context(|| format!("{name} is over the limit of 1 MiB for a source file"))?;
            Self::parse(path.clone(), name, language, text)
        };
        sources.into_iter().map(read).collect()
    }

    fn parse(path: PathBuf, name: String, language: Language, text: String) -> Result<Self> {
        let mut parser = Parser::new();
        parser.set_language(&match language {
            Language::Java => tree_sitter_java::LANGUAGE.into(),
            Language::Python => tree_sitter_python::LANGUAGE.into(),
            Language::C | Language::Cpp => tree_sitter_cpp::LANGUAGE.into(),
        })?;
        let tree = parser.parse(&text, None).with_context(|| format!("{name} cannot be parsed"))?;
        Ok(Self { path, name, language, text, tree })
    }

    /// A C or C++ file that is included, and not compiled by itself.
    pub fn is_a_header(&self) -> bool {
        files::extension(&self.path).starts_with('h')
    }

    pub fn parses(&self) -> bool {
        !self.tree.root_node().has_error()
    }

    fn functions(&self) -> Vec<Function> {
        match self.language {
            Language::Java => java::functions(self),
            Language::Python => python::functions(self),
            Language::C | Language::Cpp => Vec::new(),
        }
    }

    /// Each global variable or statement.
    fn globals(&self) -> Vec<Node<'_>> {
        match self.language {
            Language::Java => java::globals(self),
            Language::Python => python::globals(self),
            Language::C | Language::Cpp => Vec::new(),
        }
    }

    pub fn text_of(&self, node: Node) -> &str {
        &self.text[node.byte_range()]
    }

    pub fn field(&self, node: Node, name: &str) -> &str {
        node.child_by_field_name(name).map_or("", |child| self.text_of(child))
    }

    fn tokens(&self, node: Node) -> Vec<String> {
        descendants(node).filter(is_a_token).map(|token| self.text_of(token).to_owned()).collect()
    }

    /// Every node of these kinds, in the order of the text.
    pub fn find(&self, kinds: &[&str]) -> Vec<Node<'_>> {
        let ids: Vec<u16> =
            kinds.iter().map(|kind| self.tree.language().id_for_node_kind(kind, true)).collect();
        descendants(self.tree.root_node()).filter(|node| ids.contains(&node.kind_id())).collect()
    }
}

/// A node and all below it, without recursion: a tree may be thousands of levels deep.
pub(crate) fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = node.walk();
    std::iter::successors(Some(node), move |_| {
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                cursor.goto_parent().then_some(())?;
            }
        }
        Some(cursor.node())
    })
}

pub(crate) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}

pub(crate) fn line(node: Node) -> usize {
    node.start_position().row + 1
}

fn is_a_token(node: &Node) -> bool {
    node.child_count() == 0 && !node.kind().ends_with("comment") && !node.byte_range().is_empty()
}

/// How many lines some statements take, leaving out blank lines and comments.
fn lines_of_code<'a>(statements: impl Iterator<Item = Node<'a>>) -> usize {
    let tokens = statements.flat_map(descendants).filter(is_a_token);
    let rows = tokens.flat_map(|token| token.start_position().row..=token.end_position().row);
    rows.collect::<std::collections::BTreeSet<usize>>().len()
}

#[cfg(test)]
pub(crate) fn sample(name: &str, text: &str) -> SourceFile {
    let language = Language::by_name(Path::new(name)).unwrap();
    SourceFile::parse(name.into(), name.into(), language, text.into()).unwrap()
}
