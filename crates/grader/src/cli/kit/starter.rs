//! The built-in starters, fitted to a course's rubric and sample runs.

use tictactoe_assignment::{Assignment, Check};
use tictactoe_gradebook::Rubric;
use tictactoe_transcript::Transcript;

use super::words::{Ending, Words};

/// Whether the rubric leaves the check turned on.
pub fn is_checked(rubric: &Rubric, check: Check) -> bool {
    rubric.lines.iter().any(|line| line.check == Some(check))
}

/// A sentence for each rule about the source that costs points under this rubric.
pub fn rules(rubric: &Rubric) -> Vec<String> {
    let all = [
        (Check::Methods, "Keep the methods' names, parameters and return types."),
        (
            Check::FunctionComments,
            "Every function that you add needs a comment with the same five parts.",
        ),
        (
            Check::NoGlobals,
            "Nothing may stand outside a function but imports and the call to main.",
        ),
    ];
    let counts =
        |check| rubric.lines.iter().any(|line| line.check == Some(check) && line.weight > 0.0);
    all.into_iter().filter(|&(check, _)| counts(check)).map(|(_, rule)| rule.to_owned()).collect()
}

pub fn python(rubric: &Rubric) -> String {
    let starter = Assignment::Assignment9.starter();
    let code = &starter[starter.find("def ").expect("the starter has functions")..];
    let advice = [vec!["Start with main.".to_owned()], rules(rubric)].concat().join(" ");
    let options = textwrap::Options::new(100).initial_indent("# ").subsequent_indent("# ");
    let mut text =
        format!("# Assignment 9: Tic-Tac-Toe.\n#\n{}\n\n\n", textwrap::fill(&advice, options));

    const OTHER_PARTS: [&str; 4] = ["Parameters:", "Preconditions:", "Postconditions:", "Returns:"];
    for line in code.split_inclusive('\n') {
        if is_checked(rubric, Check::FunctionComments) {
            text += line;
        } else if !OTHER_PARTS.iter().any(|part| line.trim_start().starts_with(part)) {
            text += &line.replace("Description: ", "");
        }
    }
    text
}

pub fn java(rubric: &Rubric, runs: &[&Transcript]) -> String {
    let words = Words::of(runs);
    let mut text = Assignment::Project3.starter().to_owned();
    if rules(rubric).is_empty() {
        text = text.replace(" Keep their names,\n * parameters and return types.", "");
    }
    if words.counts_from_one {
        text = text.replace("from 0 to 8.", "from 1 to 9, where 1 is board[0].");
    }
    if words.opening.is_none() {
        text = text.replace(
            "This method is complete: do not change it.",
            "Make its words those of the sample runs.",
        );
    }

    let farewell = words.after_every_game();
    let result =
        |ending| words.result(ending).map(|lines| lines[..lines.len() - farewell.len()].to_vec());
    let has_an_ending = Ending::ALL.into_iter().any(|ending| words.result(ending).is_some());
    let replacements = [
        ("The computer is X, the human is O.", words.opening.clone()),
        ("The computer wins! Humans are not very bright.", result(Ending::ComputerWins)),
        ("The human wins! The human must have cheated.", result(Ending::HumanWins)),
        ("A tie! The human got lucky.", result(Ending::Tie)),
        ("Game over!", has_an_ending.then(|| farewell.clone())),
    ];
    let mut fitted = String::new();
    for line in text.split_inclusive('\n') {
        let (indent, statement) = line.split_at(line.len() - line.trim_start().len());
        match replacements.iter().find(|(old, _)| statement == print_statement(old)) {
            Some((_, Some(lines))) => {
                fitted.extend(lines.iter().map(|new| format!("{indent}{}", print_statement(new))));
            }
            _ => fitted += line,
        }
    }
    fitted
}

/// Letters outside ASCII are escaped, as Java may read the file in any encoding.
fn print_statement(line: &str) -> String {
    let mut literal = String::new();
    for unit in line.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ (b'"' | b'\\')) => literal.extend(['\\', char::from(byte)]),
            Ok(byte @ b' '..=b'~') => literal.push(char::from(byte)),
            _ => literal += &format!("\\u{unit:04x}"),
        }
    }
    format!("System.out.println(\"{literal}\");\n")
}

#[test]
fn the_handouts_runs_and_rubric_give_the_built_in_java_starter() {
    let transcripts = Transcript::in_use(None, None).unwrap();
    let runs: Vec<_> =
        transcripts.iter().filter(|run| run.assignment == Assignment::Project3).collect();
    let fitted = java(&Rubric::built_in(Assignment::Project3), &runs);
    assert_eq!(fitted, Assignment::Project3.starter());
}
