//! What shows a verdict to be right.

use std::fmt;

use serde::{Deserialize, Serialize};
use tictactoe_common::text;

/// The game, the output or the line of code behind a verdict. Every part may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evidence {
    /// Every line that was typed since the program started.
    pub inputs: Vec<String>,
    /// What the program printed and what was typed, or the compiler's output.
    pub dialogue: Dialogue,
    /// The seed of the program's random numbers. With it, `inputs` play the same game again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// Where in the source it happened, if that is known for certain.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
}

/// A line of the student's source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The file's name in the submission.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// The function or method that holds the line, if one does.
    pub function: Option<String>,
    /// The text of the line, without its indentation.
    pub code: String,
}

/// The lines of a terminal. As plain text, what was typed is written `<<text>>`, as in a transcript.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dialogue(pub Vec<DialogueLine>);

/// One line of a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DialogueLine {
    /// What the program printed.
    pub printed: String,
    /// What was typed after it, ending the line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub typed: Option<String>,
}

impl Evidence {
    pub(crate) fn printable(mut self) -> Self {
        for input in &mut self.inputs {
            *input = text::one_line(input);
        }
        for line in &mut self.dialogue.0 {
            line.printed = text::printable(&line.printed);
            line.typed = line.typed.as_deref().map(text::printable);
        }
        if let Some(place) = &mut self.place {
            place.file = text::one_line(&place.file);
            place.function = place.function.as_deref().map(text::one_line);
            place.code = text::one_line(&place.code);
        }
        self
    }
}

impl Dialogue {
    /// Output in which nothing was typed, such as a compiler's.
    pub fn printed(output: &str) -> Self {
        let line = |line: &str| DialogueLine { printed: line.to_owned(), typed: None };
        Self(output.lines().map(line).collect())
    }
}

impl fmt::Display for Dialogue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.0 {
            writeln!(formatter, "{line}")?;
        }
        Ok(())
    }
}

/// The program's own `<<` is written `\<<`, and its backslashes before a `<<` are doubled, so that
/// neither passes for typing.
impl fmt::Display for DialogueLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let doubled = |text: &str| format!("{text}{}", &text[text.trim_end_matches('\\').len()..]);
        let mut rest = self.printed.as_str();
        while let Some((before, after)) = rest.split_once("<<") {
            write!(formatter, "{}\\<<", doubled(before))?;
            rest = after;
        }
        match &self.typed {
            Some(typed) => write!(formatter, "{}<<{typed}>>", doubled(rest)),
            None => formatter.write_str(rest),
        }
    }
}

#[test]
fn only_typing_looks_like_typing() {
    let cases = [
        ("Row? <<1>>", "Row? ", Some("1")),
        (r"\<<Menu>> a\\\<<b", r"<<Menu>> a\<<b", None),
        (r"\<<Go>> \\<<>>", r"<<Go>> \", Some("")),
        (r"a\b <<<2>>", r"a\b <", Some("2")),
    ];
    for (text, printed, typed) in cases {
        let line = DialogueLine { printed: printed.to_owned(), typed: typed.map(str::to_owned) };
        assert_eq!(line.to_string(), text);
    }
}
