//! The transcript file format, version 1.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::{Header, Transcript};
use tictactoe_assignment::Assignment;
use tictactoe_common::files;

const FENCE: &str = "+++";
const END_OF_INPUT: &str = "^D";

/// What a program prints, and what is typed after it. Only the last step has nothing typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// All that is printed since the last typed line, with the prompt.
    pub output: String,
    /// What is typed at that prompt.
    pub typed: Option<Typed>,
}

/// What the user does at a prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    /// Types this text, and presses Enter.
    Line(String),
    /// Presses Ctrl-D.
    EndOfInput,
}

impl Typed {
    /// As a transcript writes it between `<<` and `>>`.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Line(line) => line,
            Self::EndOfInput => END_OF_INPUT,
        }
    }
}

pub(super) fn parse(path: &Path, assignment: Assignment, text: &str) -> Result<Transcript> {
    let error = |line: usize, problem: &str| anyhow!("{}:{line}: {problem}", path.display());
    let lines: Vec<&str> = text.lines().collect();
    let open = lines.iter().position(|line| !line.trim().is_empty()).unwrap_or(0);
    if lines.get(open).is_none_or(|line| line.trim() != FENCE) {
        return Err(error(open + 1, "start the file with a header between two +++ lines"));
    }
    let close = (open + 1..lines.len())
        .find(|&index| lines[index].trim() == FENCE)
        .ok_or_else(|| error(open + 1, "the header never ends; close it with a +++ line"))?;

    let toml = lines[open + 1..close].join("\n");
    let header: Header = toml::from_str(&toml)
        .map_err(|cause| error(open + 1 + files::line_of(cause.span(), &toml), cause.message()))?;
    if header.title.trim().is_empty() {
        return Err(error(
            open + 1,
            "the header has no title; add title = \"what the case shows\"",
        ));
    }
    let steps = parse_dialogue(&lines[close + 1..])
        .map_err(|(index, problem)| error(close + 2 + index, problem))?;
    let header_text = lines[..=close].join("\n") + "\n";
    Ok(Transcript { path: path.to_owned(), assignment, header, header_text, steps })
}

fn parse_dialogue(lines: &[&str]) -> Result<Vec<Step>, (usize, &'static str)> {
    if lines.iter().all(|line| line.trim().is_empty()) {
        return Err((0, "there is no dialogue; list each input as <<text>> and run --bless"));
    }
    let (mut steps, mut output) = (Vec::new(), String::new());
    for (index, line) in lines.iter().enumerate() {
        let Some((prompt, rest)) = line.split_once("<<") else {
            output.extend([line, "\n"]);
            continue;
        };
        let typed = match rest.trim_end().strip_suffix(">>") {
            None => return Err((index, "typed input must end its line; close it with >>")),
            Some(line) if line.contains('\x04') => {
                return Err((index, "a raw Ctrl-D cannot be typed; write <<^D>> to end the input"));
            }
            Some(END_OF_INPUT) => Typed::EndOfInput,
            Some(line) => Typed::Line(line.to_owned()),
        };
        steps.push(Step { output: std::mem::take(&mut output) + prompt, typed: Some(typed) });
    }
    steps.push(Step { output, typed: None });
    Ok(steps)
}

/// The dialogue as a terminal shows it, without trailing spaces.
pub(super) fn render(steps: &[Step]) -> String {
    let mut text = String::new();
    for Step { output, typed } in steps {
        text += output;
        text.extend(typed.iter().map(|typed| format!("<<{}>>\n", typed.as_str())));
    }
    text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn read(text: &str) -> Result<Transcript> {
        parse(Path::new("case.txt"), Assignment::Project3, text)
    }

    #[test]
    fn a_dialogue_reads_and_renders_unchanged() {
        let dialogue = "Hi\n\nPiece? <<<>>\nAgain? <<>>\nMore? << y >>\nLast? <<^D>>\n\nBye\n";
        let transcript = read(&format!("+++\ntitle = 't'\n+++\n{dialogue}")).unwrap();
        assert_eq!(transcript.inputs(), ["<", "", " y ", "^D"]);
        assert_eq!(transcript.dialogue(), dialogue);
    }

    #[rstest]
    #[case("", "case.txt:1: start the file")]
    #[case("+++\ntitle = 't'\n", "case.txt:1: the header never ends")]
    #[case("+++\nargs = []\n+++\nHi", "case.txt:1: the header has no title")]
    #[case("+++\ntitle = 't'\narg = []\n+++\nHi", "case.txt:3: unknown field `arg`")]
    #[case("+++\ntitle = 't'\nargs = 3\n+++\nHi", "case.txt:3: invalid type")]
    #[case("+++\ntitle = 't'\n+++\n", "case.txt:4: there is no dialogue")]
    #[case("+++\ntitle = 't'\n+++\nHi\n? <<y\n", "case.txt:5: typed input must end")]
    fn a_malformed_file_is_named_with_its_line(#[case] text: &str, #[case] expected: &str) {
        let error = read(text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
