//! The checks, and what can be said about each.

use serde::{Deserialize, Serialize};

use crate::Assignment;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Check {
    Runs,
    Board,
    Wins,
    Tie,
    Occupied,
    OffBoard,
    Replay,
    Dialogue,
    FirstPlayer,
    ComputerMove,
    Methods,
    BadInput,
    Pieces,
    Tally,
    RequiredFunctions,
    NoGlobals,
    FunctionComments,
    ShortFunctions,
    OnePlayer,
}

impl Check {
    /// An assignment's checks, in the order of its reports.
    pub fn all(assignment: Assignment) -> Vec<Self> {
        use Check::*;
        let own: &[Self] = match assignment {
            Assignment::Project3 => &[FirstPlayer, ComputerMove, Methods],
            Assignment::Assignment9 => &[
                BadInput,
                Pieces,
                Tally,
                RequiredFunctions,
                NoGlobals,
                FunctionComments,
                ShortFunctions,
                OnePlayer,
            ],
        };
        [&[Runs, Board, Wins, Tie, Occupied, OffBoard, Replay, Dialogue], own].concat()
    }

    /// Whether the check reads the source, where the others play the program.
    pub fn reads_source(self) -> bool {
        use Check::*;
        matches!(self, Methods | RequiredFunctions | NoGlobals | FunctionComments | ShortFunctions)
    }

    pub fn id(self) -> &'static str {
        self.words().0
    }

    /// What holds when the check passes, in words for the student.
    pub fn title(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Runs => ("runs", "It builds, starts, and ends when told to"),
            Self::Board => ("board", "The true board is shown whenever it should be"),
            Self::Wins => ("wins", "Three in a row wins at once, and nothing else does"),
            Self::Tie => ("tie", "A full board without a line is a tie"),
            Self::Occupied => ("occupied", "A taken cell is refused"),
            Self::OffBoard => ("off-board", "A position off the board is refused"),
            Self::Replay => ("replay", "Yes starts a new game and no ends the run"),
            Self::Dialogue => ("dialogue", "Wording and input format are the handout's"),
            Self::FirstPlayer => ("first-player", "The user chooses who moves first"),
            Self::ComputerMove => ("computer-move", "The computer makes one legal, random move"),
            Self::Methods => ("methods", "The eleven methods exist"),
            Self::BadInput => ("bad-input", "Letters, nothing and half a position are refused"),
            Self::Pieces => ("pieces", "The players choose different characters"),
            Self::Tally => ("tally", "The totals of wins and ties are right"),
            Self::RequiredFunctions => {
                ("required-functions", "There is a main and a print board function")
            }
            Self::NoGlobals => ("no-globals", "There are no global variables or statements"),
            Self::FunctionComments => {
                ("function-comments", "Every function has its five-part comment")
            }
            Self::ShortFunctions => ("short-functions", "No function has over 15 lines"),
            Self::OnePlayer => ("one-player", "One player can play against the computer"),
        }
    }
}

/// What the grader can say about a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Seen to hold.
    Pass,
    /// Seen to be wrong.
    Fail,
    /// The grader could not tell.
    Review,
    /// Extra credit that was not attempted, or a program that does not build.
    Skip,
}

impl Status {
    /// The word for it in every report.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Review => "review",
            Self::Skip => "skip",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Verdict {
    pub check: Check,
    pub status: Status,
    pub message: String,
    pub evidence: Evidence,
}

/// What shows a verdict to be right. Both parts may be empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Evidence {
    /// Every line that was typed since the program started.
    pub inputs: Vec<String>,
    /// The dialogue, or the compiler's words.
    pub dialogue: String,
}

impl Verdict {
    pub fn new(check: Check, status: Status, message: impl Into<String>) -> Self {
        Self { check, status, message: message.into(), evidence: Evidence::default() }
    }

    pub fn pass(check: Check) -> Self {
        Self::new(check, Status::Pass, format!("{}.", check.title()))
    }
}
