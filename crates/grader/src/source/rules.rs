//! The checks that read the source.

use super::{Function, Language, SourceFile, line};
use crate::check::{Check, Status, Verdict};
use crate::text;

const METHODS: [&str; 11] = [
    "main",
    "playGame",
    "determineFirstPlayer",
    "initializeGameBoard",
    "processComputerMove",
    "processHumanMove",
    "displayGameBoard",
    "isDone",
    "isComputerWin",
    "isHumanWin",
    "isTie",
];
const LONGEST_FUNCTION: usize = 15;
const PLACES_NAMED: usize = 6;

/// The parts of a comment after its description, each with the starts of words that introduce it.
const PARTS: [(&str, &[&str]); 4] = [
    ("parameters", &["param", "arg", "input"]),
    ("preconditions", &["precond", "pre ", "requires"]),
    ("postconditions", &["postcond", "post ", "ensures"]),
    ("returns", &["return", "output"]),
];

type Located<'a> = (&'a SourceFile, Function);

pub(crate) fn check_rule(check: Check, files: &[SourceFile]) -> Verdict {
    if !files.first().is_some_and(|it| matches!(it.language, Language::Java | Language::Python)) {
        return Verdict::new(
            check,
            Status::Review,
            "The source rules can be read only in Java and Python.",
        );
    }
    let functions: Vec<Located> = files
        .iter()
        .flat_map(|file| file.functions().into_iter().map(move |it| (file, it)))
        .collect();
    let finding = match check {
        Check::Methods => methods(files, &functions),
        Check::RequiredFunctions => required_functions(files, &functions),
        Check::NoGlobals => globals(files),
        Check::FunctionComments => comments(&functions),
        _ => lengths(&functions),
    };
    match (finding, files.iter().find(|file| !file.parses())) {
        (None, _) => Verdict::pass(check),
        (Some((_, message)), Some(file)) => Verdict::new(
            check,
            Status::Review,
            format!("Part of {} could not be parsed, so this may be wrong: {message}", file.name),
        ),
        (Some((status, message)), None) => Verdict::new(check, status, message),
    }
}

/// `isDone`, `IsDone` and `is_done` are one name; the handout itself mixes the first two.
fn plain(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

fn methods(files: &[SourceFile], functions: &[Located]) -> Option<(Status, String)> {
    let exists =
        |name: &str| functions.iter().any(|(_, function)| plain(&function.name) == plain(name));
    let missing: Vec<&str> = METHODS.into_iter().filter(|name| !exists(name)).collect();
    let message = format!(
        "{}:1: the handout asks for eleven methods, but there is no {}.",
        files[0].name,
        missing.join(", ")
    );
    (!missing.is_empty()).then_some((Status::Fail, message))
}

fn required_functions(files: &[SourceFile], functions: &[Located]) -> Option<(Status, String)> {
    const SHOW: [&str; 6] = ["print", "display", "show", "draw", "render", "output"];
    const BOARD: [&str; 6] = ["board", "grid", "table", "matrix", "array", "field"];
    const OTHER: [&str; 9] =
        ["main", "win", "result", "total", "score", "tally", "welcome", "intro", "stat"];
    let has = |function: &Function, words: &[&str]| {
        words.iter().any(|word| plain(&function.name).contains(word))
    };
    let missing = |what| {
        Some((
            Status::Fail,
            format!("{}:1: the handout asks for {what}, but there is none.", files[0].name),
        ))
    };
    if !functions.iter().any(|(_, function)| plain(&function.name) == "main") {
        return missing("a function named main");
    }
    let is_named_so = |it: &Function| {
        has(it, &SHOW) && has(it, &BOARD) || SHOW.contains(&plain(&it.name).as_str())
    };
    if functions.iter().any(|(_, it)| is_named_so(it)) {
        return None;
    }
    // The handout gives no name, so a function that does nothing but print may be the one.
    let may_be_it = |it: &Function| {
        let prints = it.tokens.iter().any(|token| token.starts_with("print") || token == "write");
        let asks = it.tokens.iter().any(|token| token == "input");
        let is_another = |token: &String| {
            *token != it.name && functions.iter().any(|(_, other)| other.name == *token)
        };
        let does_more =
            it.tokens.iter().any(|token| token.starts_with("next") || is_another(token));
        prints && !asks && !has(it, &OTHER) && (has(it, &SHOW) || has(it, &BOARD) || !does_more)
    };
    match functions.iter().find(|(_, it)| may_be_it(it)) {
        Some(found) => Some((
            Status::Review,
            format!("No function is named like print_board. Perhaps it is {}.", place(found)),
        )),
        None => missing("a function that prints the board"),
    }
}

fn globals(files: &[SourceFile]) -> Option<(Status, String)> {
    let describe = |file: &SourceFile| -> Vec<String> {
        let code = |node| text::clip(file.text_of(node).lines().next().unwrap_or_default(), 40);
        file.globals()
            .into_iter()
            .map(|node| format!("`{}` at {}:{}", code(node), file.name, line(node)))
            .collect()
    };
    let found = list(files.iter().flat_map(describe))?;
    Some((
        Status::Fail,
        format!(
            "Apart from imports and the call to main, everything should be inside a function, but these are global: {found}."
        ),
    ))
}

fn comments(functions: &[Located]) -> Option<(Status, String)> {
    let bare =
        functions.iter().filter(|(_, function)| !function.comment.contains(char::is_alphabetic));
    if let Some(found) = list(bare.map(place)) {
        return Some((
            Status::Fail,
            format!("Every function should have a comment, but these have none: {found}."),
        ));
    }
    let unclear = functions.iter().filter_map(|found| {
        let missing = missing_parts(&found.1.comment);
        (!missing.is_empty()).then(|| format!("{} ({})", place(found), missing.join(", ")))
    });
    Some((
        Status::Review,
        format!("The grader could not recognise these parts of a comment: {}.", list(unclear)?),
    ))
}

fn missing_parts(comment: &str) -> Vec<&'static str> {
    let words = |line: &str| -> String {
        let words = line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.flat_map(|word| [" ", word]).chain([" "]).collect::<String>().to_lowercase()
    };
    let has = |text: &str, starts: &[&str]| {
        starts.iter().any(|start| text.contains(&format!(" {start}")))
    };
    let all = words(comment);
    // A description is any words that do not stand under another part's heading.
    let is_a_heading = |line: &str| {
        PARTS.iter().any(|(_, starts)| starts.iter().any(|it| line[1..].starts_with(it)))
    };
    let opens_with_words =
        comment.lines().map(words).find(|line| line.len() > 1).is_some_and(|line| {
            !is_a_heading(&line)
                || line.starts_with(" returns ") && all.matches(" return").count() > 1
        });
    let description =
        (!opens_with_words && !has(&all, &["desc", "purpose"])).then_some("description");
    description
        .into_iter()
        .chain(PARTS.iter().filter(|(_, starts)| !has(&all, starts)).map(|(name, _)| *name))
        .collect()
}

fn lengths(functions: &[Located]) -> Option<(Status, String)> {
    if functions.is_empty() {
        return Some((Status::Skip, "Not attempted: there are no functions.".into()));
    }
    let long = functions.iter().filter(|(_, function)| function.length > LONGEST_FUNCTION);
    let found = list(long.map(|found| format!("{} has {}", place(found), found.1.length)))?;
    Some((
        Status::Fail,
        format!(
            "For this extra credit no function may have over {LONGEST_FUNCTION} lines of code, but {found}."
        ),
    ))
}

fn place((file, function): &Located) -> String {
    format!("{} at {}:{}", function.name, file.name, function.line)
}

fn list(items: impl Iterator<Item = String>) -> Option<String> {
    let mut items: Vec<String> = items.collect();
    if let Some(more @ 2..) = items.len().checked_sub(PLACES_NAMED) {
        items.splice(PLACES_NAMED.., [format!("and {more} more")]);
    }
    (!items.is_empty()).then(|| items.join("; "))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::check::Status::{Fail, Pass, Review};
    use crate::source::sample;

    #[rstest]
    #[case(Check::RequiredFunctions, "def main(): pass\ndef drawGrid(): pass", Pass)]
    #[case(Check::RequiredFunctions, "def main(): pass\ndef pb(b): print(b)", Review)]
    #[case(Check::RequiredFunctions, "def main(): pass\n# def print_board(): pass", Fail)]
    #[case(Check::RequiredFunctions, "def print_board(): 'def main():'", Fail)]
    #[case(
        Check::FunctionComments,
        "# Adds. Args: a. Pre-conditions: b. Post: c. Returns: d\ndef f(): pass",
        Pass
    )]
    #[case(
        Check::FunctionComments,
        "# Args: a. Pre-conditions: b. Post: c. Returns: d\ndef f(): pass",
        Review
    )]
    #[case(Check::FunctionComments, "def f():\n  '''Adds.'''", Review)]
    #[case(Check::FunctionComments, "######\ndef f(): '#'", Fail)]
    #[case(Check::NoGlobals, "x = 1\ndef f(:", Review)]
    fn rules_are_read_from_the_tree(
        #[case] check: Check,
        #[case] text: &str,
        #[case] expected: Status,
    ) {
        assert_eq!(check_rule(check, &[sample("a.py", text)]).status, expected);
    }

    #[rstest]
    #[case(15, "No function has over 15 lines.")]
    #[case(16, "but f at a.py:1 has 16.")]
    fn fifteen_lines_are_allowed(#[case] lines: usize, #[case] ending: &str) {
        let file = sample(
            "a.py",
            &format!("def f():\n  '''a\n  b'''\n{}", "  # c\n\n  d()\n".repeat(lines)),
        );
        assert!(check_rule(Check::ShortFunctions, &[file]).message.ends_with(ending));
    }
}
