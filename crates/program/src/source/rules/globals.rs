//! Finding global variables and statements.

use tictactoe_assignment::Language;
use tree_sitter::Node;

use crate::source::file::SourceFile;
use crate::source::tree::{children, children_of, descendants};
use crate::source::{java, python};

/// Each global of a Java or Python file, in the order of the text. What a syntax error has torn
/// out of its function is left out.
pub(super) fn find(file: &SourceFile) -> Vec<Node<'_>> {
    let mut found =
        if file.language == Language::Java { java::globals(file) } else { in_python(file) };
    if !file.parses() {
        let first_error =
            descendants(file.root()).find(|node| node.is_error() || node.is_missing());
        let sound_until = first_error.map_or(0, |node| node.start_byte());
        found.retain(|node| {
            let is_an_assignment = node.child(0).is_some_and(|part| part.kind() == "assignment");
            let is_certain = node.end_byte() <= sound_until
                || node.kind() == "global_statement"
                || is_an_assignment && node.start_position().column == 0;
            is_certain && !node.has_error()
        });
    }
    found
}

/// Whether a file with a syntax error has a line that could be a global which [`find`] left out.
pub(super) fn may_be_hidden(file: &SourceFile) -> bool {
    const HARMLESS: [&str; 11] =
        [" ", "\t", "#", "def ", "import ", "from ", "@", "main(", "if __name__", "\"", "'"];
    let may_be_global =
        |line: &str| !line.is_empty() && !HARMLESS.iter().any(|start| line.starts_with(start));
    !file.parses() && (file.language == Language::Java || file.text.lines().any(may_be_global))
}

fn in_python(file: &SourceFile) -> Vec<Node<'_>> {
    let mut found = file.find(&["global_statement"]);
    let mut statements = children(file.root());
    while let Some(statement) = statements.pop() {
        match statement.kind() {
            "decorated_definition" if is_a_dataclass(file, statement) => {}
            "decorated_definition" => {
                statements.extend(statement.child_by_field_name("definition"))
            }
            "class_definition" => {
                let body = children_of(statement, "body").into_iter();
                statements.extend(body.filter(|&member| !only_declares_a_type(member)));
            }
            "if_statement" if is_the_main_guard(file, statement) => {
                statements.extend(statements_of(statement, &["elif_clause", "else_clause"]));
            }
            "try_statement" if only_starts_main(file, statement) => {
                statements.extend(statements_of(statement, &["else_clause", "finally_clause"]));
            }
            _ if python::is_inert(statement) || calls_main(file, statement) => {}
            _ => found.push(statement),
        }
    }
    // The one call that starts the program is allowed even if its function has another name: that
    // is for `required-functions` to count.
    let definitions = file.find(&["function_definition"]);
    if !definitions.iter().any(|&node| file.field(node, "name").eq_ignore_ascii_case("main"))
        && let Some(start) = found.iter().position(|&node| is_a_call(node))
    {
        found.remove(start);
    }
    found.sort_by_key(Node::start_byte);
    found.dedup();
    found
}

/// The statements in a compound statement's first block, and in its clauses of the given kinds.
fn statements_of<'a>(statement: Node<'a>, clauses: &[&str]) -> Vec<Node<'a>> {
    let mut parts = children(statement);
    let wanted = children(statement).into_iter().filter(|part| clauses.contains(&part.kind()));
    parts.extend(wanted.flat_map(children));
    parts.into_iter().filter(|part| part.kind() == "block").flat_map(children).collect()
}

/// What a dataclass's body assigns are the defaults of each object's own fields.
fn is_a_dataclass(file: &SourceFile, decorated: Node) -> bool {
    let mut decorators = children(decorated).into_iter().filter(|part| part.kind() == "decorator");
    decorators.any(|decorator| file.names(decorator).contains(&"dataclass"))
}

/// Such as `cells: list`, which makes no variable.
fn only_declares_a_type(statement: Node) -> bool {
    statement.named_child(0).is_some_and(|part| {
        part.kind() == "assignment" && part.child_by_field_name("right").is_none()
    })
}

fn is_the_main_guard(file: &SourceFile, statement: Node) -> bool {
    let condition = file.field(statement, "condition");
    condition.contains("__name__") && condition.contains("__main__")
}

/// A `try` round the call to main, whose handlers may say goodbye after Ctrl-C.
fn only_starts_main(file: &SourceFile, statement: Node) -> bool {
    let body = children_of(statement, "body");
    body.into_iter().all(|inner| python::is_inert(inner) || calls_main(file, inner))
}

/// `main()`, `sys.exit(main())` or `raise SystemExit(main())`.
fn calls_main(file: &SourceFile, statement: Node) -> bool {
    let is_main = |node: Node| {
        let name = file.field(node, "function").rsplit('.').next().unwrap_or_default();
        node.kind() == "call" && name.eq_ignore_ascii_case("main")
    };
    (is_a_call(statement) || statement.kind() == "raise_statement")
        && descendants(statement).any(is_main)
}

fn is_a_call(statement: Node) -> bool {
    statement.kind() == "expression_statement"
        && statement.named_child(0).is_some_and(|part| part.kind() == "call")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::source::file::sample;
    use crate::source::tree::line;

    #[rstest]
    #[case("'''Doc'''\nimport os\ndef main(): x = 1\nmain()", &[])]
    #[case("def main(): pass\nif __name__ == '__main__':\n  sys.exit(main())", &[])]
    #[case("def play(): pass\nplay()", &[])]
    #[case("N = 3\ndef main():\n  global b\nprint(1)\nmain()", &[1, 3, 4])]
    #[case("def main(): pass\nif __name__ == '__main__':\n  b = []\n  main()", &[3])]
    #[case("def main(): pass\nif __name__ == '__main__':\n  main()\nelse:\n  b = []", &[5])]
    #[case("def main(): pass\ntry:\n  main()\nexcept EOFError:\n  print()", &[])]
    #[case("def main(): pass\ntry:\n  main()\nfinally:\n  b = []", &[5])]
    #[case("class State:\n  '''Doc'''\n  board = []\n  turn: int\n  def f(self): x = 1", &[3])]
    #[case("@dataclass\nclass Score:\n  ties: int = 0", &[])]
    #[case("def main()\n  x = 1\n  print(x)\nN = 3\nmain()", &[4])]
    fn globals_are_found(#[case] text: &str, #[case] lines: &[usize]) {
        assert_eq!(find(&sample("a.py", text)).into_iter().map(line).collect::<Vec<_>>(), lines);
    }
}
