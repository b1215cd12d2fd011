//! The checks that read the source.

mod comment;

use std::collections::HashSet;

use super::file::SourceFile;
use super::function::Function;
use super::tree::line;
use super::{java, python};
use tictactoe_assignment::Language;
use tictactoe_assignment::{Check, Status, Verdict};
use tictactoe_common::text;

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

type Located<'a> = (&'a SourceFile, Function<'a>);

/// A verdict for each of the checks, which must be ones that read the source.
pub fn check_rules(checks: &[Check], files: &[SourceFile]) -> Vec<Verdict> {
    if !files.first().is_some_and(|it| matches!(it.language, Language::Java | Language::Python)) {
        let message = "The source rules can be read only in Java and Python.";
        return checks.iter().map(|&check| Verdict::new(check, Status::Review, message)).collect();
    }
    let functions = locate(files, java::functions, python::functions);
    checks.iter().map(|&check| check_rule(check, files, &functions)).collect()
}

fn check_rule(check: Check, files: &[SourceFile], functions: &[Located]) -> Verdict {
    let finding = match check {
        Check::Methods => methods(files, functions),
        Check::RequiredFunctions => required_functions(files, functions),
        Check::NoGlobals => globals(files),
        Check::FunctionComments => comments(functions),
        _ => lengths(files, functions),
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

type Finder = for<'a> fn(&'a SourceFile) -> Vec<Function<'a>>;

fn locate(files: &[SourceFile], in_java: Finder, in_python: Finder) -> Vec<Located<'_>> {
    let find = if files[0].language == Language::Java { in_java } else { in_python };
    files.iter().flat_map(|file| find(file).into_iter().map(move |it| (file, it))).collect()
}

/// `isDone`, `IsDone` and `is_done` are one name; the handout itself mixes the first two.
fn plain(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

fn methods(files: &[SourceFile], functions: &[Located]) -> Option<(Status, String)> {
    let exists =
        |name: &str| functions.iter().any(|(_, function)| plain(function.name) == plain(name));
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
        words.iter().any(|word| plain(function.name).contains(word))
    };
    let missing = |what| {
        Some((
            Status::Fail,
            format!("{}:1: the handout asks for {what}, but there is none.", files[0].name),
        ))
    };
    if !functions.iter().any(|(_, function)| plain(function.name) == "main") {
        return missing("a function named main");
    }
    let is_named_so = |it: &Function| {
        has(it, &SHOW) && has(it, &BOARD) || SHOW.contains(&plain(it.name).as_str())
    };
    if functions.iter().any(|(_, it)| is_named_so(it)) {
        return None;
    }
    let names: HashSet<&str> = functions.iter().map(|(_, function)| function.name).collect();
    // The handout gives no name, so a function that does nothing but print may be the one.
    let may_be_it = |it: &Function| {
        let prints = it.tokens.iter().any(|token| token.starts_with("print") || *token == "write");
        let asks = it.tokens.contains(&"input");
        let is_another = |token: &&str| *token != it.name && names.contains(token);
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
        let find = if file.language == Language::Java { java::globals } else { python::globals };
        find(file)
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
    let lacking = functions.iter().map(|found| (found, comment::missing_parts(&found.1.comment)));
    let lacking: Vec<_> = lacking.filter(|(_, missing)| !missing.is_empty()).collect();
    let short = lacking
        .iter()
        .filter(|((_, it), missing)| missing.len() > 1 && comment::is_too_short(&it.comment));
    if let Some(found) = list(short.map(|(found, _)| place(found))) {
        return Some((
            Status::Fail,
            format!(
                "A function's comment should give its description, parameters, preconditions, postconditions and returns, but these are too short to: {found}."
            ),
        ));
    }
    let unclear =
        lacking.iter().map(|(found, missing)| format!("{} ({})", place(found), missing.join(", ")));
    Some((
        Status::Review,
        format!("The grader could not recognise these parts of a comment: {}.", list(unclear)?),
    ))
}

fn lengths(files: &[SourceFile], functions: &[Located]) -> Option<(Status, String)> {
    let others = locate(files, java::other_code, python::other_code);
    let long =
        functions.iter().chain(&others).filter(|(_, function)| function.length > LONGEST_FUNCTION);
    let Some(found) = list(long.map(|found| format!("{} has {}", place(found), found.1.length)))
    else {
        // A starter has one line outside its empty functions: the call to main.
        let is_begun = functions.iter().any(|(_, it)| it.length > 0)
            || others.iter().any(|(_, it)| it.length > 1);
        return (!is_begun)
            .then(|| (Status::Skip, "Not attempted: no function has any code.".into()));
    };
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
mod tests;
