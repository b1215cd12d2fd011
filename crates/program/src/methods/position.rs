//! The contents of the variable `board`, and the positions that a game can reach.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use tictactoe_assignment::Board;
use tictactoe_core::{Cell, Line};

pub(super) const COMPUTER: u8 = b'X';
pub(super) const HUMAN: u8 = b'O';
pub(super) const BLANK: u8 = b' ';

/// Every position of every game, whoever starts. Those with the fewest marks come first.
pub(super) static REACHABLE: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let mut all = Vec::new();
    let mut level = BTreeSet::from([Position::EMPTY]);
    while !level.is_empty() {
        let next = level.iter().flat_map(|position| position.successors()).collect();
        // Backwards, so that marks near the top left come first.
        all.extend(level.into_iter().rev());
        level = next;
    }
    all
});

/// Nine cells, each of them `X`, `O` or a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position(pub [u8; 9]);

impl Position {
    pub const EMPTY: Self = Self([BLANK; 9]);

    pub fn with(mut self, cell: usize, mark: u8) -> Self {
        self.0[cell] = mark;
        self
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("the marks are ASCII")
    }

    pub fn count(self, mark: u8) -> usize {
        self.0.iter().filter(|&&cell| cell == mark).count()
    }

    /// The cells of a line that `mark` holds.
    pub fn line_of(self, mark: u8) -> Option<[usize; 3]> {
        static LINES: LazyLock<[[usize; 3]; 8]> =
            LazyLock::new(|| Line::ALL.map(|line| line.cells().map(Cell::index)));
        for &[a, b, c] in &*LINES {
            if self.0[a] == mark && self.0[b] == mark && self.0[c] == mark {
                return Some([a, b, c]);
            }
        }
        None
    }

    pub fn is_won(self) -> bool {
        self.line_of(COMPUTER).is_some() || self.line_of(HUMAN).is_some()
    }

    pub fn is_full(self) -> bool {
        !self.0.contains(&BLANK)
    }

    /// Each cell in which `board` differs from this position, with what it holds there.
    pub fn changes(self, board: &str) -> Vec<(usize, char)> {
        let cells = board.chars().enumerate().take(9);
        cells.filter(|&(cell, mark)| mark != char::from(self.0[cell])).collect()
    }

    fn successors(self) -> Vec<Self> {
        let mut successors = Vec::new();
        if self.is_won() {
            return successors;
        }
        for (mark, other) in [(COMPUTER, HUMAN), (HUMAN, COMPUTER)] {
            if self.count(mark) <= self.count(other) {
                let empty = (0..9).filter(|&cell| self.0[cell] == BLANK);
                successors.extend(empty.map(|cell| self.with(cell, mark)));
            }
        }
        successors
    }
}

impl From<Position> for Board {
    fn from(position: Position) -> Self {
        Self(position.0.map(|mark| (mark != BLANK).then(|| char::from(mark).to_string())))
    }
}

#[test]
fn every_reachable_position_is_listed_smallest_first() {
    assert_eq!(REACHABLE.len(), 8533);
    assert!(REACHABLE.is_sorted_by_key(|position| 9 - position.count(BLANK)));
}
