//! Reading a Java syntax tree.

use std::path::PathBuf;

use tree_sitter::Node;

use super::{Function, SourceFile, children, line, lines_of_code};

const TYPES: [&str; 4] =
    ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];
/// A pause up to this long is for effect. A longer one is left alone, to be seen as a hang.
const LONGEST_PAUSE_MS: u32 = 5000;

/// What `javac` and `java` need to know about a file.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct JavaClass {
    /// Where its package and public class say that it belongs.
    pub path: PathBuf,
    /// The full name of the class with its `main` method.
    pub main: Option<String>,
}

impl JavaClass {
    pub fn of(file: &SourceFile) -> Self {
        let top = children(file.tree.root_node());
        let package = top
            .iter()
            .filter(|node| node.kind() == "package_declaration")
            .filter_map(|&node| children(node).pop());
        let package: String =
            package.flat_map(|name| file.text_of(name).split_whitespace().chain(["."])).collect();
        let types = top.iter().copied().filter(|node| TYPES.contains(&node.kind()));
        let public =
            types.clone().find(|&node| has_modifier(file, node, "public")).or(types.clone().next());
        let name = public.map_or("Main", |node| file.field(node, "name"));
        let is_main = |&node: &Node| file.field(node, "name") == "main";
        let methods = file.find(&["method_declaration"]).into_iter().filter(is_main);
        let main = methods.max_by_key(|&node| has_modifier(file, node, "static")).map(|method| {
            let owners = std::iter::successors(method.parent(), Node::parent)
                .filter(|it| TYPES.contains(&it.kind()));
            let mut names: Vec<&str> = owners.map(|owner| file.field(owner, "name")).collect();
            names.reverse();
            format!("{package}{}", if names.is_empty() { name.to_owned() } else { names.join("$") })
        });
        Self {
            path: format!("{}{name}.java", package.replace('.', "/").trim_start_matches('/'))
                .into(),
            main,
        }
    }
}

/// Whether a file is something that an IDE adds, and that plain `javac` cannot use.
pub(super) fn is_scaffolding(file: &SourceFile) -> bool {
    let is_a_test = file
        .find(&["import_declaration"])
        .into_iter()
        .any(|node| file.text_of(node).contains("junit"));
    is_a_test || file.name.ends_with("module-info.java") || file.name.ends_with("package-info.java")
}

/// The source with its pauses for effect cut to a millisecond. No line moves.
pub(crate) fn with_short_sleeps(file: &SourceFile) -> String {
    let mut text = file.text.clone();
    let is_a_sleep = |&call: &Node| file.field(call, "name") == "sleep";
    let calls = file.find(&["method_invocation"]).into_iter().filter(is_a_sleep).rev();
    let mut untouched = text.len();
    for call in calls {
        let (longest, shortest) = match file.field(call, "object").rsplit('.').next() {
            Some("Thread" | "MILLISECONDS") => (LONGEST_PAUSE_MS, 1),
            Some("SECONDS") => (LONGEST_PAUSE_MS / 1000, 0),
            _ => continue,
        };
        if let Some(&[time]) = call.child_by_field_name("arguments").map(children).as_deref()
            && time.end_byte() <= untouched
        {
            let old = file.text_of(time);
            text.replace_range(
                time.byte_range(),
                &format!("({}) <= {longest} ? {shortest} : ({old})", old.replace('\n', " ")),
            );
            untouched = time.start_byte();
        }
    }
    text
}

pub(super) fn functions(file: &SourceFile) -> Vec<Function> {
    let function = |node: Node| {
        let body = node.child_by_field_name("body").map(children).unwrap_or_default();
        let is_comment = |node: &Node| node.kind().ends_with("comment");
        let before = std::iter::successors(node.prev_named_sibling(), Node::prev_named_sibling)
            .take_while(is_comment);
        let comments = before.chain(body.iter().copied().take_while(is_comment));
        Function {
            name: file.field(node, "name").to_owned(),
            line: node.child_by_field_name("name").map_or(line(node), line),
            length: lines_of_code(body.iter().copied()),
            comment: comments.map(|it| file.text_of(it)).collect::<Vec<_>>().join("\n"),
            tokens: file.tokens(node),
        }
    };
    file.find(&["method_declaration"]).into_iter().map(function).collect()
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
    use crate::source::sample;

    #[test]
    fn the_code_says_where_a_file_belongs() {
        let text =
            "package a.b; class Run { static void main(String[] s) {} } public class Game {}";
        let expected = JavaClass { path: "a/b/Game.java".into(), main: Some("a.b.Run".into()) };
        assert_eq!(JavaClass::of(&sample("Game-1.java", text)), expected);
    }

    #[test]
    fn only_real_sleeps_are_shortened() {
        let file = sample(
            "A.java",
            r#"class A { void a() { Thread.sleep(t); say("Thread.sleep(9)"); } }"#,
        );
        assert_eq!(with_short_sleeps(&file), file.text.replace("(t)", "((t) <= 5000 ? 1 : (t))"));
    }
}
