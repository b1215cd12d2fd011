//! The two assignments.

use std::fmt;
use std::str::FromStr;

/// Which handout a program follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Assignment {
    /// Cells 0-8, against the computer.
    Project3,
    /// Row and column, chosen characters, totals.
    Assignment9,
}

impl Assignment {
    /// Both assignments.
    pub const ALL: [Self; 2] = [Self::Project3, Self::Assignment9];

    /// The name on the command line, and of the folder of transcripts.
    pub fn id(self) -> &'static str {
        match self {
            Self::Project3 => "project3",
            Self::Assignment9 => "assignment9",
        }
    }

    /// The source file that students start from.
    pub const fn starter(self) -> &'static str {
        match self {
            Self::Project3 => include_str!("../starters/TicTacToe.java"),
            Self::Assignment9 => include_str!("../starters/tictactoe.py"),
        }
    }

    /// The package and binary of the reference game.
    pub fn game(self) -> String {
        format!("{}-cli", self.id())
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Project3 => "Project 3",
            Self::Assignment9 => "Assignment 9",
        })
    }
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|known| known.id().eq_ignore_ascii_case(text));
        found.ok_or("use project3 or assignment9")
    }
}
