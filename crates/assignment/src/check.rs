//! The checks.

use serde::{Deserialize, Serialize};

use crate::Assignment;

/// One thing that a handout asks of a program. [`Check::title`] says what.
#[expect(missing_docs, reason = "each variant's title describes it")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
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

    /// Its name in a rubric and in the JSON.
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
            Self::ComputerMove => {
                ("computer-move", "The computer makes one legal move a turn, and its moves vary")
            }
            Self::Methods => ("methods", "The game is built from the handout's eleven methods"),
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
            Self::ShortFunctions => ("short-functions", "Every function is short"),
            Self::OnePlayer => ("one-player", "One player can play against the computer"),
        }
    }
}
