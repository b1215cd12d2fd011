//! Reading a Python syntax tree.

use tree_sitter::Node;

use super::{Function, SourceFile, children, descendants, is_a_token, line, lines_of_code};

const DEFINITIONS: [&str; 3] = ["function_definition", "class_definition", "decorated_definition"];
const IMPORTS: [&str; 3] = ["import_statement", "import_from_statement", "future_import_statement"];

/// What a file shows of the Python that it was written for.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Three,
    /// It has `print x`, which settles the matter only if Python 3 rejects it.
    PerhapsTwo,
    /// With the line that shows it.
    Two(usize),
}

impl Dialect {
    pub fn of(file: &SourceFile) -> Self {
        let names = file.find(&["identifier"]);
        // A file that binds or tests for such a name was written for both versions.
        let only_calls = |name: &str| {
            let mut uses = names.iter().filter(|&&node| file.text_of(node) == name).peekable();
            let first = line(**uses.peek()?);
            uses.all(|node| node.parent().is_some_and(|parent| parent.kind() == "call"))
                .then_some(first)
        };
        let has_both = file.text.contains("version_info") || file.text.contains("NameError");
        let shebang = file
            .text
            .lines()
            .next()
            .filter(|line| line.starts_with("#!") && line.contains("python2"));
        match ["raw_input", "xrange"]
            .into_iter()
            .find_map(only_calls)
            .filter(|_| !has_both)
            .or(shebang.map(|_| 1))
        {
            Some(line) => Self::Two(line),
            None if file.find(&["print_statement"]).is_empty() => Self::Three,
            None => Self::PerhapsTwo,
        }
    }
}

/// Every word of every import, which includes the names of the modules.
pub(super) fn imports(file: &SourceFile) -> Vec<&str> {
    let words = file
        .find(&IMPORTS)
        .into_iter()
        .flat_map(descendants)
        .filter(|node| node.kind() == "identifier");
    words.map(|node| file.text_of(node)).collect()
}

/// Whether running the file does more than define things.
pub(super) fn does_something(file: &SourceFile) -> bool {
    let is_a_constant = |node: &Node| {
        node.named_child(0).is_some_and(|it| it.kind() == "assignment")
            && !file.text_of(*node).contains("input(")
    };
    let statements = children(file.tree.root_node()).into_iter().filter(|&node| !is_inert(node));
    statements
        .filter(|node| !is_a_constant(node))
        .flat_map(descendants)
        .any(|node| matches!(node.kind(), "call" | "print_statement"))
}

pub(super) fn functions(file: &SourceFile) -> Vec<Function> {
    let comments = file.find(&["comment"]);
    let function = |node: Node| {
        let body = node.child_by_field_name("body").map(children).unwrap_or_default();
        let code = body.iter().copied().filter(|&it| it.kind() != "comment" && !is_a_string(it));
        let first_code = code.clone().next().map_or(node.end_byte(), |it| it.start_byte());
        let whole =
            node.parent().filter(|parent| parent.kind() == "decorated_definition").unwrap_or(node);
        // What lies between the code before the function and its own first statement describes it.
        let (from, strings) = preamble(file, whole);
        let docstrings = body.iter().copied().filter(|&it| is_a_string(it));
        let near =
            comments.iter().copied().filter(|it| (from..first_code).contains(&it.start_byte()));
        let is_its_own = |it: &Node| {
            it.start_byte() > whole.start_byte()
                || it.start_position().column <= whole.start_position().column
        };
        let described =
            near.filter(is_its_own).chain(strings).chain(docstrings).map(|it| file.text_of(it));
        let mut comment =
            described.filter(|text| !text.starts_with("#!")).collect::<Vec<_>>().join("\n");
        if comment.is_empty() {
            let inside = comments
                .iter()
                .filter(|it| (first_code..node.end_byte()).contains(&it.start_byte()));
            comment = inside.map(|&it| file.text_of(it)).collect();
        }
        Function {
            name: file.field(node, "name").to_owned(),
            line: line(node),
            length: lines_of_code(code),
            comment,
            tokens: file.tokens(node),
        }
    };
    file.find(&["function_definition"]).into_iter().map(function).collect()
}

/// Where the code before a definition ends, and the bare strings between the two.
fn preamble<'a>(file: &SourceFile, definition: Node<'a>) -> (usize, Vec<Node<'a>>) {
    let before = std::iter::successors(definition.prev_named_sibling(), Node::prev_named_sibling);
    let strings = before
        .clone()
        .take_while(|&it| it.kind() == "comment" || is_a_string(it))
        .filter(|&it| is_a_string(it));
    let code = before.clone().find(|&it| it.kind() != "comment" && !is_a_string(it));
    let last_token = code.and_then(|code| descendants(code).filter(is_a_token).last());
    let owner = definition.parent().and_then(|block| block.parent());
    let end = last_token.map(|token| token.end_byte()).or(owner.map(|owner| owner.start_byte()));
    let line_end = |at: usize| file.text[at..].find('\n').map_or(at, |length| at + length);
    (end.map_or(0, line_end), strings.collect())
}

pub(super) fn globals(file: &SourceFile) -> Vec<Node<'_>> {
    let mut found = file.find(&["global_statement"]);
    let mut statements = children(file.tree.root_node());
    while let Some(statement) = statements.pop() {
        let condition = file.field(statement, "condition");
        if statement.kind() == "if_statement"
            && condition.contains("__name__")
            && condition.contains("__main__")
        {
            statements.extend(
                statement.child_by_field_name("consequence").map(children).unwrap_or_default(),
            );
        } else if !is_inert(statement) && !only_calls_main(file, statement) {
            found.push(statement);
        }
    }
    // The one call that starts the program is allowed even if its function has another name: that
    // is for `required-functions` to count.
    let has_main =
        functions(file).iter().any(|function| function.name.eq_ignore_ascii_case("main"));
    let start = found.iter().position(|&node| callee(file, node).is_some()).filter(|_| !has_main);
    start.map(|at| found.remove(at));
    found.sort_by_key(Node::start_byte);
    found
}

/// `main()`, or `sys.exit(main())`, perhaps inside a `try`.
fn only_calls_main(file: &SourceFile, statement: Node) -> bool {
    if statement.kind() == "try_statement" {
        let body = statement.child_by_field_name("body").map(children).unwrap_or_default();
        return body
            .into_iter()
            .all(|it| is_inert(it) || callee(file, it).is_some() && only_calls_main(file, it));
    }
    let is_main = |node: Node| {
        node.kind() == "call"
            && file
                .field(node, "function")
                .rsplit('.')
                .next()
                .is_some_and(|it| it.eq_ignore_ascii_case("main"))
    };
    (callee(file, statement).is_some() || statement.kind() == "raise_statement")
        && descendants(statement).any(is_main)
}

fn callee<'a>(file: &'a SourceFile, statement: Node) -> Option<&'a str> {
    let call = statement
        .named_child(0)
        .filter(|it| statement.kind() == "expression_statement" && it.kind() == "call")?;
    Some(file.field(call, "function"))
}

fn is_inert(statement: Node) -> bool {
    let kind = statement.kind();
    DEFINITIONS.contains(&kind)
        || IMPORTS.contains(&kind)
        || matches!(kind, "comment" | "pass_statement")
        || is_a_string(statement)
}

fn is_a_string(statement: Node) -> bool {
    let is_text = |node: Node| matches!(node.kind(), "string" | "concatenated_string");
    statement.kind() == "expression_statement" && statement.named_child(0).is_some_and(is_text)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::source::sample;

    #[rstest]
    #[case("x = 1\nraw_input()", Dialect::Two(2))]
    #[case("print 'a'", Dialect::PerhapsTwo)]
    #[case("raw_input = input\nraw_input()", Dialect::Three)]
    #[case("print('raw_input()')  # print x", Dialect::Three)]
    fn python_2_is_told_by_its_code(#[case] text: &str, #[case] expected: Dialect) {
        assert_eq!(Dialect::of(&sample("a.py", text)), expected);
    }

    #[rstest]
    #[case("'''Doc'''\nimport os\ndef main(): x = 1\nmain()", &[])]
    #[case("def main(): pass\nif __name__ == '__main__':\n  sys.exit(main())", &[])]
    #[case("def play(): pass\nplay()", &[])]
    #[case("N = 3\ndef main():\n  global b\nprint(1)\nmain()", &[1, 3, 4])]
    #[case("def main(): pass\nif __name__ == '__main__':\n  b = []\n  main()", &[3])]
    fn globals_are_found(#[case] text: &str, #[case] lines: &[usize]) {
        assert_eq!(globals(&sample("a.py", text)).into_iter().map(line).collect::<Vec<_>>(), lines);
    }

    #[test]
    fn comments_belong_to_the_right_function_and_are_no_code() {
        let text = "# A\n\ndef a():\n  # B\n  '''C'''\n  x = (1,\n\n    2)  # D\n  # E\n\n\
            def b():\n  pass\n'''F'''\n@d\ndef c(): pass\nclass K:\n  # G\n  def d(s): pass\n  # H\n  def e(s): pass";
        let found: Vec<_> = functions(&sample("a.py", text))
            .into_iter()
            .map(|it| (it.comment, it.length))
            .collect();
        let expected = [("# A\n# B\n'''C'''", 2), ("", 1), ("'''F'''", 1), ("# G", 1), ("# H", 1)];
        assert_eq!(found, expected.map(|(comment, length)| (comment.to_owned(), length)));
    }
}
