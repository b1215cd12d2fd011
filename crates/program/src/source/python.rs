//! Reading a Python syntax tree.

use std::ops::Range;

use tree_sitter::Node;

use super::file::SourceFile;
use super::function::Function;
use super::tree::{children, children_of, is_a_token, line, lines_of_code, walk};

const DEFINITIONS: [&str; 3] = ["function_definition", "class_definition", "decorated_definition"];
const IMPORTS: [&str; 3] = ["import_statement", "import_from_statement", "future_import_statement"];

/// `import a.b` and `from a import b` both have the names `a` and `b`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Import<'a> {
    /// How many dots a relative import begins with.
    pub dots: usize,
    pub names: Vec<&'a str>,
}

pub(super) fn imports(file: &SourceFile) -> Vec<Import<'_>> {
    let mut imports = Vec::new();
    for statement in file.find(&IMPORTS) {
        let module = statement.child_by_field_name("module_name");
        let dots = file.field(statement, "module_name").chars().take_while(|&c| c == '.').count();
        let start = module.map(|node| file.names(node)).unwrap_or_default();
        for item in children(statement).into_iter().filter(|&child| Some(child) != module) {
            let end = match item.kind() {
                "wildcard_import" => vec!["*"],
                _ => file.names(item.child_by_field_name("name").unwrap_or(item)),
            };
            imports.push(Import { dots, names: [&start[..], &end].concat() });
        }
    }
    imports
}

/// Whether it is a test or a build script.
pub(super) fn imports_a_tool(file: &SourceFile) -> bool {
    let is_a_tool =
        |import: &Import| matches!(import.names[..], ["unittest" | "pytest" | "setuptools", ..]);
    imports(file).iter().any(is_a_tool)
}

/// Whether running the file does more than define things. A file of imports alone starts them.
pub(super) fn does_something(file: &SourceFile) -> bool {
    let mut calls = false;
    walk(file.root(), |place| {
        calls |= matches!(place.node.kind(), "call" | "print_statement");
        !calls && place.node.kind() != "function_definition"
    });
    calls || file.find(&DEFINITIONS).is_empty() && !imports(file).is_empty()
}

pub(super) fn functions(file: &SourceFile) -> Vec<Function<'_>> {
    // Comments and bare strings; the end of each token of code; each function with its decorators.
    let (mut notes, mut code_ends, mut definitions) = (Vec::new(), Vec::new(), Vec::new());
    walk(file.root(), |place| {
        let node = place.node;
        if is_a_note(node) {
            notes.push(node);
        } else if is_a_token(&node) {
            code_ends.push(node.end_byte());
        } else if node.kind() == "function_definition" {
            let decorated = place.parent().filter(|parent| parent.kind() == "decorated_definition");
            definitions.push((node, decorated.unwrap_or(node)));
        }
        !is_a_note(node)
    });
    let function = |(node, whole): (Node, Node)| {
        let code: Vec<Node> =
            children_of(node, "body").into_iter().filter(|&child| !is_a_note(child)).collect();
        let before =
            code_ends[..code_ends.partition_point(|&end| end <= whole.start_byte())].last();
        let from = before.map_or(0, |&end| end + file.text[end..].find('\n').unwrap_or(0));
        let first_code = code.first().map_or(node.end_byte(), Node::start_byte);
        Function {
            name: file.field(node, "name"),
            line: line(node),
            length: lines_of_code(code.into_iter()),
            comment: comment(file, &notes, whole, from..first_code),
            tokens: file.tokens(node),
        }
    };
    definitions.into_iter().map(function).collect()
}

/// What lies between the code before a function and its own first statement describes it, and so
/// does a docstring that comes late. Failing that, any comment in it does.
fn comment(file: &SourceFile, notes: &[Node], function: Node, near: Range<usize>) -> String {
    let at = |byte: usize| notes.partition_point(|note| note.start_byte() < byte);
    let above = &notes[at(near.start.min(near.end))..at(near.end)];
    let inside = &notes[at(near.end)..at(function.end_byte())];
    let is_its_own = |note: &&Node| {
        note.start_byte() > function.start_byte()
            || note.start_position().column <= function.start_position().column
    };
    let described =
        above.iter().filter(is_its_own).chain(inside.iter().filter(|&&note| is_a_string(note)));
    let mut texts: Vec<&str> =
        described.map(|&note| file.text_of(note)).filter(|text| !text.starts_with("#!")).collect();
    if texts.is_empty() {
        texts.extend(inside.iter().map(|&note| file.text_of(note)));
    }
    texts.join("\n")
}

/// The statements at the top of the file and of its classes.
pub(super) fn other_code(file: &SourceFile) -> Vec<Function<'_>> {
    let mut statements = Vec::new();
    walk(file.root(), |place| {
        let is_a_statement = matches!(place.role().0, "module" | "block");
        let is_code = is_a_statement && place.node.is_named() && !is_inert(place.node);
        statements.extend(is_code.then_some(place.node));
        !is_code && place.node.kind() != "function_definition"
    });
    Function::loose(&statements).into_iter().collect()
}

/// Whether a statement only defines, imports or comments.
pub(super) fn is_inert(statement: Node) -> bool {
    let kind = statement.kind();
    DEFINITIONS.contains(&kind)
        || IMPORTS.contains(&kind)
        || kind == "pass_statement"
        || is_a_note(statement)
}

/// A comment, or a string that stands as one.
pub(super) fn is_a_note(node: Node) -> bool {
    node.kind() == "comment" || is_a_string(node)
}

fn is_a_string(statement: Node) -> bool {
    let is_text = |node: Node| matches!(node.kind(), "string" | "concatenated_string");
    statement.kind() == "expression_statement" && statement.named_child(0).is_some_and(is_text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::file::sample;

    #[test]
    fn comments_belong_to_the_right_function_and_are_no_code() {
        let text = "# A\n\ndef a():\n  # B\n  '''C'''\n  x = (1,\n\n    2)  # D\n  # E\n\n\
            def b():\n  pass\n'''F'''\n@d\ndef c(): pass\nclass K:\n  # G\n  def d(s): pass\n  # H\n  def e(s): pass";
        let found: Vec<_> = functions(&sample("a.py", text))
            .into_iter()
            .map(|function| (function.comment, function.length))
            .collect();
        let expected = [("# A\n# B\n'''C'''", 2), ("", 1), ("'''F'''", 1), ("# G", 1), ("# H", 1)];
        assert_eq!(found, expected.map(|(comment, length)| (comment.to_owned(), length)));
    }

    #[test]
    fn a_long_run_of_comments_is_one_node_and_moves_no_line() {
        let run = "    # a \"\"\"\n\n".repeat(8000);
        let text =
            format!("def f():\n    g()\n{run}# Adds.\ndef g():\n    x = '''\n{run}# '''\nN = 1");
        let file = sample("a.py", &text);
        let found: Vec<_> = functions(&file)
            .into_iter()
            .map(|function| (function.line, function.comment))
            .collect();
        assert_eq!(found[1], (16_004, "# Adds.".into()));
        assert_eq!(other_code(&file)[0].line, 32_007);
        assert!(file.parses() && file.find(&["comment"]).len() == 3);
    }
}
