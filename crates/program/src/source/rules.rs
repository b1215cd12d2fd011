//! Assignment 9's rules for the source: its functions, their comments and lengths, and no globals.
//!
//! A file with a syntax error is read too. There a rule fails only for what the error cannot have
//! caused, and is left for review if the error may hide something.

mod comment;
mod globals;
mod repair;

use std::collections::HashSet;

use tictactoe_assignment::{Assignment, Check, Language, Place, Status, Verdict};
use tictactoe_common::text;

use super::file::SourceFile;
use super::function::Function;
use super::tree::{is_a_token, line, walk};
use super::{java, python};

const MOST_PLACES_NAMED: usize = 6;

/// A function, and the file that it is in.
struct Located<'a> {
    file: &'a SourceFile,
    function: Function<'a>,
}

/// The verdict on one of Assignment 9's source rules. The files must be Java or Python.
pub(crate) fn check_rule(check: Check, files: &[SourceFile], longest_function: usize) -> Verdict {
    // Of a function that was cut short, the length is not known, and nor is all that it prints.
    let may_repair = matches!(check, Check::NoGlobals | Check::FunctionComments);
    let repair = |file: &SourceFile| {
        let needs_it = may_repair && file.language == Language::Python && !file.parses();
        if needs_it { repair::repaired(file) } else { None }.unwrap_or_else(|| file.clone())
    };
    let files: &[SourceFile] = &files.iter().map(repair).collect::<Vec<_>>();
    let functions = locate(files, java::functions, python::functions);
    let mut verdict = match check {
        Check::RequiredFunctions => required_functions(&functions),
        Check::NoGlobals => no_globals(files),
        Check::FunctionComments => comments(&functions),
        _ => lengths(files, &functions, longest_function),
    };
    let Some(broken) = files.iter().find(|file| !file.parses()) else {
        return verdict;
    };
    let may_be_wrong = match (check, verdict.status) {
        (Check::NoGlobals, Status::Fail) => false,
        (Check::NoGlobals, _) => files.iter().any(globals::may_be_hidden),
        (Check::FunctionComments, Status::Fail) => broken.language != Language::Python,
        (Check::RequiredFunctions, Status::Pass) => false,
        (Check::ShortFunctions, status) => status == Status::Fail,
        _ => files.iter().any(|file| has_unread_functions(file, &functions)),
    };
    if may_be_wrong {
        let doubt = format!("Part of {} could not be read, so this may be wrong: ", broken.name);
        verdict = Verdict::new(check, Status::Review, format!("{doubt}{}", verdict.message));
    }
    verdict
}

/// The names of all functions and methods.
pub(crate) fn function_names(files: &[SourceFile]) -> Vec<&str> {
    let functions = locate(files, java::functions, python::functions);
    functions.iter().map(|located| located.function.name).collect()
}

/// Whether a program is one of the starters, apart from comments, layout and the words that it
/// prints, which a kit may have changed.
pub(crate) fn is_untouched_starter(files: &[SourceFile]) -> bool {
    let [file] = files else { return false };
    let is_java = file.language == Language::Java;
    let assignment = if is_java { Assignment::Project3 } else { Assignment::Assignment9 };
    let text = assignment.starter().to_owned();
    SourceFile::new(file.path.clone(), String::new(), file.language, text)
        .is_ok_and(|starter| code_tokens(&starter) == code_tokens(file))
}

fn code_tokens(file: &SourceFile) -> Vec<&str> {
    let mut tokens = Vec::new();
    walk(file.root(), |visited| {
        let is_text = matches!(visited.node.kind(), "string" | "string_literal");
        if !is_text && is_a_token(&visited.node) {
            tokens.push(file.text_of(visited.node));
        }
        !is_text
    });
    tokens
}

type Finder = for<'a> fn(&'a SourceFile) -> Vec<Function<'a>>;

fn locate(files: &[SourceFile], in_java: Finder, in_python: Finder) -> Vec<Located<'_>> {
    let mut located = Vec::new();
    for file in files {
        let find = if file.language == Language::Java { in_java } else { in_python };
        located.extend(find(file).into_iter().map(|function| Located { file, function }));
    }
    located
}

/// Whether a syntax error may have kept the parser from seeing some function.
fn has_unread_functions(file: &SourceFile, functions: &[Located]) -> bool {
    let written = file.text.lines().filter(|line| line.trim_start().starts_with("def ")).count();
    let read = functions.iter().filter(|located| located.file.name == file.name).count();
    !file.parses() && (file.language != Language::Python || written != read)
}

fn required_functions(functions: &[Located]) -> Verdict {
    const CHECK: Check = Check::RequiredFunctions;
    const SHOW: [&str; 6] = ["print", "display", "show", "draw", "render", "output"];
    const BOARD: [&str; 6] = ["board", "grid", "table", "matrix", "array", "field"];
    const OTHER: [&str; 9] =
        ["main", "win", "result", "total", "score", "tally", "welcome", "intro", "stat"];
    let missing = |what: &str, step: &str| {
        failure(CHECK, format!("The handout asks for {what}, but there is none."), step, None)
    };
    if !functions.iter().any(|located| located.plain_name() == "main") {
        return missing("a function named main", "Put the code that starts the game in main.");
    }
    let is_named_so = |located: &Located| {
        located.name_has(&SHOW) && located.name_has(&BOARD)
            || SHOW.contains(&located.plain_name().as_str())
    };
    if functions.iter().any(is_named_so) {
        return Verdict::pass(CHECK);
    }
    let names: HashSet<&str> = functions.iter().map(|located| located.function.name).collect();
    // The handout gives no name, so a function that does nothing but print may be the one.
    let may_print_the_board = |located: &&Located| {
        let Function { name, tokens, .. } = &located.function;
        let prints = tokens.iter().any(|token| token.starts_with("print") || *token == "write");
        let does_more = tokens
            .iter()
            .any(|token| token.starts_with("next") || token != name && names.contains(token));
        prints
            && !tokens.contains(&"input")
            && !located.name_has(&OTHER)
            && (located.name_has(&SHOW) || located.name_has(&BOARD) || !does_more)
    };
    match functions.iter().find(may_print_the_board) {
        Some(found) => {
            let message =
                format!("No function is named like print_board. Perhaps it is {}.", found.label());
            Verdict::new(CHECK, Status::Review, message)
        }
        None => missing("a function that prints the board", "Write a function print_board."),
    }
}

fn no_globals(files: &[SourceFile]) -> Verdict {
    let mut places = Vec::new();
    for file in files {
        places.extend(globals::find(file).into_iter().map(|node| place(file, line(node), None)));
    }
    let describe = |found: &Place| {
        format!("`{}` at {}:{}", text::clip(&found.code, 40), found.file, found.line)
    };
    let Some(found) = list(places.iter().map(describe)) else {
        return Verdict::pass(Check::NoGlobals);
    };
    let message = format!(
        "Apart from imports and the call to main, everything should be inside a function, but these are global: {found}."
    );
    let mut verdict = Verdict::new(Check::NoGlobals, Status::Fail, message);
    verdict.evidence.place = places.into_iter().next();
    verdict
}

fn comments(functions: &[Located]) -> Verdict {
    const CHECK: Check = Check::FunctionComments;
    const PARTS: &str = "description, parameters, preconditions, postconditions and returns";
    let (mut bare, mut short, mut unclear) = (Vec::new(), Vec::new(), Vec::new());
    for located in functions {
        let comment = &located.function.comment;
        let missing = comment::missing_parts(comment);
        if !comment.contains(char::is_alphabetic) {
            bare.push(located);
        } else if missing.len() > 1 && comment::is_too_short(comment) {
            short.push(located);
        } else if !missing.is_empty() {
            unclear.push((located, missing));
        }
    }
    let labels = |group: &[&Located]| list(group.iter().map(|located| located.label()));
    let sentences = [
        labels(&bare).map(|found| format!("\nThese have none: {found}.")),
        labels(&short).map(|found| format!("\nThese are too short for that: {found}.")),
    ];
    let first = bare.iter().chain(&short).copied().next();
    let with_parts = |(located, missing): &(&Located, Vec<&str>)| {
        format!("{} ({})", located.label(), missing.join(", "))
    };
    let mut verdict = match (first, list(unclear.iter().map(with_parts))) {
        (Some(_), _) => {
            let found: String = sentences.into_iter().flatten().collect();
            let message = format!("Every function should have a comment with its {PARTS}.{found}");
            Verdict::new(CHECK, Status::Fail, message)
        }
        (None, Some(found)) => {
            let message = format!("The grader could not find these parts of a comment: {found}.");
            Verdict::new(CHECK, Status::Review, message)
        }
        (None, None) => return Verdict::pass(CHECK),
    };
    let first = first.unwrap_or_else(|| unclear[0].0);
    verdict.evidence.place = Some(first.place());
    verdict.next_step =
        Some(format!("Give {} a comment with all five parts.", first.function.name));
    verdict
}

fn lengths(files: &[SourceFile], functions: &[Located], longest: usize) -> Verdict {
    const CHECK: Check = Check::ShortFunctions;
    let others = locate(files, java::other_code, python::other_code);
    let all = functions.iter().chain(&others);
    let long: Vec<&Located> = all.filter(|located| located.function.length > longest).collect();
    let with_length =
        |located: &&Located| format!("{} has {}", located.label(), located.function.length);
    let Some(found) = list(long.iter().map(with_length)) else {
        return Verdict::pass(CHECK);
    };
    let message = format!("No function may have over {longest} lines of code, but {found}.");
    let step = format!("Split {} into shorter functions.", long[0].function.name);
    failure(CHECK, message, &step, Some(long[0].place()))
}

fn failure(check: Check, message: String, next_step: &str, place: Option<Place>) -> Verdict {
    let mut verdict = Verdict::new(check, Status::Fail, message);
    verdict.next_step = Some(next_step.to_owned());
    verdict.evidence.place = place;
    verdict
}

impl Located<'_> {
    /// `print_board` and `PrintBoard` are one name.
    fn plain_name(&self) -> String {
        self.function.name.replace('_', "").to_lowercase()
    }

    fn name_has(&self, words: &[&str]) -> bool {
        let name = self.plain_name();
        words.iter().any(|word| name.contains(word))
    }

    fn label(&self) -> String {
        format!("{} at {}:{}", self.function.name, self.file.name, self.function.line)
    }

    fn place(&self) -> Place {
        let is_a_function = !self.function.name.contains(' ');
        place(self.file, self.function.line, is_a_function.then_some(self.function.name))
    }
}

fn place(file: &SourceFile, line: usize, function: Option<&str>) -> Place {
    let code = file.text.lines().nth(line - 1).unwrap_or_default().trim().to_owned();
    Place { file: file.name.clone(), line, function: function.map(str::to_owned), code }
}

/// None for no items.
fn list(items: impl Iterator<Item = String>) -> Option<String> {
    let mut items: Vec<String> = items.collect();
    if let Some(more @ 2..) = items.len().checked_sub(MOST_PLACES_NAMED) {
        items.splice(MOST_PLACES_NAMED.., [format!("and {more} more")]);
    }
    (!items.is_empty()).then(|| items.join("; "))
}

#[cfg(test)]
mod tests;
