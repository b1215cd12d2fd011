//! All that a program showed in answer to one entry, and what it did next.

use std::fmt;
use std::process::ExitStatus;

use super::{Grid, Legend, Marks, Screen};
use crate::referee::ask::Ask;
use crate::run::process::Stuck;
use crate::text;

#[derive(Clone, Debug)]
pub(in crate::referee) struct View {
    pub lines: Vec<String>,
    /// The boards, without a key to the cells' numbers unless that is all there is.
    pub grids: Vec<Grid>,
    pub has_unread_drawing: bool,
    pub question: Vec<String>,
    pub next: Next,
    /// Whether the prompt is one that has taken a move before.
    pub asks_as_for_a_move: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::referee) enum Next {
    Asks(Ask),
    Ended,
    /// With the line that names the error.
    Crashed(String),
    Stuck(Stuck),
}

impl View {
    pub fn new<'a>(
        screens: impl Iterator<Item = &'a Screen> + Clone,
        question: &[String],
        next: Next,
        asks_as_for_a_move: bool,
    ) -> Self {
        let mut grids: Vec<Grid> = screens.clone().flat_map(Screen::grids).collect();
        if grids.iter().any(|grid| !grid.is_numbered()) {
            grids.retain(|grid| !grid.is_numbered());
        }
        Self {
            lines: screens.clone().flat_map(|screen| screen.prose.clone()).collect(),
            grids,
            has_unread_drawing: screens.clone().any(|screen| screen.has_unread_drawing),
            question: question.to_vec(),
            next,
            asks_as_for_a_move,
        }
    }

    pub fn lines(&self) -> Vec<&str> {
        self.lines.iter().map(String::as_str).collect()
    }

    /// What the last board shows.
    pub fn marks(&self, legend: &Legend) -> Option<Marks> {
        self.grids.last().map(|&grid| legend.marks(grid))
    }
}

impl Next {
    /// A program may well say goodbye with exit code 1, so a crash takes a signal or an error.
    pub fn after_exit(status: ExitStatus, output: &str) -> Self {
        let names_an_error = |line: &&str| {
            let is_a_frame = line.starts_with(char::is_whitespace);
            !is_a_frame && ["Error", "Exception", "panicked"].iter().any(|word| line.contains(word))
        };
        match (status.code(), output.lines().rfind(names_an_error)) {
            (Some(0), _) => Self::Ended,
            (_, Some(line)) => {
                let error = line.rsplit("Exception in thread \"main\" ").next().unwrap_or(line);
                Self::Crashed(text::clip(error.trim(), 160))
            }
            (None | Some(126..=192), None) => Self::Crashed(status.to_string()),
            (Some(_), None) => Self::Ended,
        }
    }

    pub fn has_broken_down(&self) -> bool {
        matches!(self, Self::Crashed(_) | Self::Stuck(_))
    }
}

/// Follows "the program".
impl fmt::Display for Next {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Asks(Ask::Move) => formatter.write_str("asked for a move"),
            Self::Asks(Ask::Play) => formatter.write_str("asked whether to play"),
            Self::Asks(_) => formatter.write_str("asked something else"),
            Self::Ended => formatter.write_str("ended"),
            Self::Crashed(error) => write!(formatter, "crashed ({error})"),
            Self::Stuck(how) => how.fmt(formatter),
        }
    }
}
