//! The ways to win.

use crate::Cell;

/// Three cells in a row, a column or a diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line([usize; 3]);

impl Line {
    /// The three rows, the three columns and the two diagonals.
    pub const ALL: [Self; 8] = [
        Self([0, 1, 2]),
        Self([3, 4, 5]),
        Self([6, 7, 8]),
        Self([0, 3, 6]),
        Self([1, 4, 7]),
        Self([2, 5, 8]),
        Self([0, 4, 8]),
        Self([2, 4, 6]),
    ];

    /// Lists the cells that make up the line.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the cells are in reading order.
    /// - Returns: three different cells.
    pub fn cells(self) -> [Cell; 3] {
        self.0.map(|index| Cell::ALL[index])
    }
}
