//! Reading a Java syntax tree.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::PathBuf;

use tree_sitter::Node;

use super::file::SourceFile;
use super::function::Function;
use super::tree::{children, children_of, is_a_comment, line, lines_of_code, walk};

const TYPES: [&str; 4] =
    ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];
/// The keywords that a file is likely to be named after.
const KEYWORDS: [&str; 6] = ["class", "default", "final", "new", "record", "try"];
/// Code is read once for each method that it is in, so one that lies deeper in the tree counts only
/// as part of those round it.
const DEEPEST_METHOD: usize = 40;

/// What `javac` needs to know about a file.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct JavaClass {
    /// Where its package and public class say that it belongs.
    pub path: PathBuf,
}

impl JavaClass {
    pub fn of(file: &SourceFile) -> Self {
        let folder = package(file).replace('.', "/");
        Self { path: format!("{}{}.java", folder.trim_start_matches('/'), chief_type(file)).into() }
    }
}

/// With a dot at its end, unless it is the default package.
pub(super) fn package(file: &SourceFile) -> String {
    let declaration =
        children(file.root()).into_iter().find(|child| child.kind() == "package_declaration");
    declaration.iter().flat_map(|&node| file.names(node)).flat_map(|name| [name, "."]).collect()
}

fn types(file: &SourceFile) -> Vec<Node<'_>> {
    children(file.root()).into_iter().filter(|node| TYPES.contains(&node.kind())).collect()
}

/// The types that it declares for other files. Where the parser gave up, the words must do.
pub(super) fn type_names(file: &SourceFile) -> Vec<&str> {
    let mut names: Vec<&str> =
        types(file).into_iter().map(|node| file.field(node, "name")).collect();
    if !file.parses() {
        let tokens = file.tokens(file.root());
        let declarations =
            tokens.windows(2).filter(|pair| matches!(pair[0], "class" | "interface" | "enum"));
        names.extend(
            declarations.map(|pair| pair[1]).filter(|name| name.starts_with(char::is_alphabetic)),
        );
    }
    names
}

/// The type that the file has to be named after. A file of bare methods may have any name.
fn chief_type(file: &SourceFile) -> &str {
    let public = types(file).into_iter().find(|&node| has_modifier(file, node, "public"));
    let is_bare = children(file.root()).iter().any(|child| child.kind() == "method_declaration");
    let first = || if is_bare && file.parses() { None } else { type_names(file).first().copied() };
    public.map(|node| file.field(node, "name")).or_else(first).unwrap_or_else(|| own_name(file))
}

/// The file's name, up to the first character that a class's name cannot have.
fn own_name(file: &SourceFile) -> &str {
    let name = file.name.rsplit('/').next().unwrap_or_default();
    let mut pieces = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let is_usable = |name: &&str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic()) && !KEYWORDS.contains(name)
    };
    pieces.next().filter(is_usable).unwrap_or("Main")
}

/// The full name of each class with a `main` method, those with a static one and larger ones first.
pub(crate) fn main_classes(file: &SourceFile) -> Vec<String> {
    let (package, chief, mut mains) = (package(file), chief_type(file), Vec::new());
    walk(file.root(), |place| {
        let is_a_method = place.node.kind() == "method_declaration";
        if is_a_method && file.field(place.node, "name") == "main" {
            let owners = place.ancestors.iter().filter(|node| TYPES.contains(&node.kind()));
            let names: Vec<&str> = owners.map(|&owner| file.field(owner, "name")).collect();
            let class = if names.is_empty() { chief.to_owned() } else { names.join("$") };
            let size = place.parent().map_or(0, |body| body.byte_range().len());
            let rank = Reverse((has_modifier(file, place.node, "static"), size));
            mains.push((rank, format!("{package}{class}")));
        }
        !is_a_method
    });
    if mains.is_empty() && !file.parses() && file.text.contains("void main") {
        return vec![format!("{package}{chief}")];
    }
    mains.sort_by_key(|(rank, _)| *rank);
    let mut seen = HashSet::new();
    mains.into_iter().map(|(_, class)| class).filter(|class| seen.insert(class.clone())).collect()
}

/// Whether a file is something that an IDE adds, and that plain `javac` cannot use.
pub(super) fn is_scaffolding(file: &SourceFile) -> bool {
    let is_a_test = file
        .find(&["import_declaration"])
        .into_iter()
        .any(|node| file.text_of(node).contains("junit"));
    is_a_test || file.name.ends_with("module-info.java") || file.name.ends_with("package-info.java")
}

pub(super) fn functions(file: &SourceFile) -> Vec<Function<'_>> {
    let mut functions = Vec::new();
    let holds_methods =
        |node: &Node| node.is_error() || node.kind().contains("_body") || node.kind() == "program";
    for members in outer_nodes(file).into_iter().filter(holds_methods).map(children) {
        let methods =
            members.iter().enumerate().filter(|(_, member)| member.kind() == "method_declaration");
        for (at, &node) in methods {
            let start = members[..at]
                .iter()
                .rposition(|member| !is_a_comment(member))
                .map_or(0, |index| index + 1);
            let body = children_of(node, "body");
            let comments =
                members[start..at].iter().chain(body.iter().take_while(|node| is_a_comment(node)));
            functions.push(Function {
                comment: comments.map(|&node| file.text_of(node)).collect::<Vec<_>>().join("\n"),
                tokens: file.tokens(node),
                ..measured(file, node)
            });
        }
    }
    functions.sort_by_key(|function| function.line);
    functions
}

fn outer_nodes(file: &SourceFile) -> Vec<Node<'_>> {
    let mut nodes = Vec::new();
    walk(file.root(), |place| {
        nodes.push(place.node);
        place.ancestors.len() < DEEPEST_METHOD
    });
    nodes
}

fn measured<'a>(file: &'a SourceFile, node: Node) -> Function<'a> {
    Function {
        name: file.field(node, "name"),
        line: node.child_by_field_name("name").map_or(line(node), line),
        length: lines_of_code(children_of(node, "body").into_iter()),
        ..Function::default()
    }
}

/// Each constructor, and all the initializer blocks together.
pub(super) fn other_code(file: &SourceFile) -> Vec<Function<'_>> {
    let bodies = outer_nodes(file).into_iter().filter(|node| node.kind() == "class_body");
    let members: Vec<Node> = bodies.flat_map(children).collect();
    let blocks = members.iter().filter_map(|&member| match member.kind() {
        "static_initializer" => children(member).pop(),
        kind => (kind == "block").then_some(member),
    });
    let statements: Vec<Node> = blocks.flat_map(children).collect();
    let constructors =
        members.into_iter().filter(|member| member.kind() == "constructor_declaration");
    constructors.map(|node| measured(file, node)).chain(Function::loose(&statements)).collect()
}

pub(super) fn globals(file: &SourceFile) -> Vec<Node<'_>> {
    let is_global =
        |&node: &Node| node.kind() == "static_initializer" || has_modifier(file, node, "static");
    file.find(&["field_declaration", "static_initializer"]).into_iter().filter(is_global).collect()
}

fn has_modifier(file: &SourceFile, node: Node, modifier: &str) -> bool {
    let modifiers = node.named_child(0).filter(|first| first.kind() == "modifiers");
    modifiers.is_some_and(|all| file.text_of(all).split_whitespace().any(|word| word == modifier))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::file::sample;

    #[test]
    fn the_code_says_where_a_file_belongs() {
        let text =
            "package a.b; class Run { static void main(String[] s) {} } public class Game {}";
        let file = sample("Game-1.java", text);
        assert_eq!(JavaClass::of(&file).path, PathBuf::from("a/b/Game.java"));
        assert_eq!(main_classes(&file), ["a.b.Run"]);
    }
}
