//! What a file shows of the Python that it was written for.

use tree_sitter::Node;

use crate::source::{SourceFile, children, line};

/// The line that shows a file to be for Python 2, though Python 3 might compile it.
pub(super) fn line_for_python_2(file: &SourceFile) -> Option<usize> {
    // A file that binds or tests for such a name was written for both versions.
    let only_calls = |name: &&str| {
        let uses =
            file.find(&["identifier"]).into_iter().filter(|&node| file.text_of(node) == *name);
        let mut calls = file.find(&["call"]);
        calls.retain(|&call| file.field(call, "function") == *name);
        if uses.count() == calls.len() { calls.first().map(|&call| line(call)) } else { None }
    };
    let has_both = file.text.contains("version_info") || file.text.contains("NameError");
    let names =
        ["raw_input", "xrange"].iter().filter(|name| !has_both && file.text.contains(**name));
    let shebang = file
        .text
        .lines()
        .next()
        .filter(|first| first.starts_with("#!") && first.contains("python2"));
    names.filter_map(only_calls).next().or(shebang.map(|_| 1))
}

/// In a file that does not parse, any `print` may look like a statement.
pub(super) fn prints_as_python_2(file: &SourceFile) -> bool {
    file.parses() && !file.find(&["print_statement"]).is_empty()
}

/// The minor version that brought the file's newest syntax, and what that syntax is.
pub(super) fn newest_syntax(file: &SourceFile) -> Option<(u32, &'static str)> {
    let has = |kind: &str, test: &dyn Fn(Node) -> bool| file.find(&[kind]).into_iter().any(test);
    let any = |kind: &str| has(kind, &|_| true);
    let starts = |node: Node, start: &str| file.text_of(node).starts_with(start);
    let has_bare_list = |clause: Node| {
        clause.children(&mut clause.walk()).any(|child| child.kind() == ",")
            && children(clause).iter().skip(1).any(|&child| file.text_of(child).ends_with("Error"))
    };
    let found = [
        (14, "t-strings", has("string_start", &|node| starts(node, "t"))),
        (14, "except without parentheses", has("except_clause", &has_bare_list)),
        (
            12,
            "quotes or backslashes inside an f-string's braces",
            has("string", &|node| nests(file, node)),
        ),
        (12, "the type statement", has("type_alias_statement", &|node| starts(node, "type "))),
        (
            12,
            "type parameters",
            ["function_definition", "class_definition"]
                .iter()
                .any(|kind| has(kind, &|node| !file.field(node, "type_parameters").is_empty())),
        ),
        (11, "except*", has("except_clause", &|node| starts(node, "except*"))),
        (10, "the match statement", any("match_statement")),
        (
            9,
            "parentheses after with",
            has("with_clause", &|node| starts(node, "(") && file.text_of(node).contains(" as ")),
        ),
        (8, "the := operator", any("named_expression")),
        (8, "positional-only parameters", any("positional_separator")),
        (8, "= in an f-string", has("interpolation", &|node| file.text_of(node).ends_with("=}"))),
    ];
    // Where the file does not parse, a newer Python would refuse it too.
    let newest = found.into_iter().find(|&(.., is_there)| is_there && file.parses());
    newest.map(|(version, syntax, _)| (version, syntax))
}

/// Whether an f-string's braces hold its own quote, a backslash or, in a short string, a newline.
fn nests(file: &SourceFile, string: Node) -> bool {
    let parts = children(string);
    let quote = parts.last().map_or("", |&end| file.text_of(end));
    let braces =
        parts.iter().filter(|part| part.kind() == "interpolation").map(|&part| file.text_of(part));
    braces.into_iter().any(|code| {
        code.contains(quote) || code.contains('\\') || quote.len() == 1 && code.contains('\n')
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::source::sample;

    #[rstest]
    #[case("x = raw_input()", Some(1))]
    #[case("#!/usr/bin/python2\nx = 1", Some(1))]
    #[case("raw_input = input\nraw_input()", None)]
    #[case("print('raw_input()')", None)]
    fn python_2_is_told_by_its_names(#[case] text: &str, #[case] line: Option<usize>) {
        assert_eq!(line_for_python_2(&sample("a.py", text)), line);
    }

    #[rstest]
    #[case("x = t'{a}'", Some(14))]
    #[case("try: pass\nexcept ValueError, IndexError: pass", Some(14))]
    #[case(r#"print(f"{" ".join(row)}")"#, Some(12))]
    #[case(r#"print(f"{'\n'.join(row)}")"#, Some(12))]
    #[case("type Board = list", Some(12))]
    #[case("def first[T](x: T): pass", Some(12))]
    #[case("try: pass\nexcept* ValueError: pass", Some(11))]
    #[case("match x:\n  case 1: pass", Some(10))]
    #[case("if (x := 1): pass", Some(8))]
    #[case("print(f'{x=}')", Some(8))]
    #[case(r#"print(f"{' '.join(row)}\n", x: list[int])"#, None)]
    #[case(r#"print(f"{' '.join(row)}\n")"#, None)]
    #[case(r#"print(f"{x")"#, None)]
    #[case("try: pass\nexcept (ValueError, IndexError): pass", None)]
    fn syntax_is_dated(#[case] text: &str, #[case] version: Option<u32>) {
        assert_eq!(newest_syntax(&sample("a.py", text)).map(|(version, _)| version), version);
    }
}
