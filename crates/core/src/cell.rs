//! Places on the board.

use std::fmt;

/// One of the nine places on the board, numbered 0-8 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// Every cell, in reading order.
    pub const ALL: [Self; 9] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7), Self(8)];

    /// Finds a cell by its number, as Project 3 does.
    ///
    /// - Parameters: `index`, counted from 0 in reading order.
    /// - Preconditions: none; any number may be tried.
    /// - Postconditions: a cell that is returned is on the board.
    /// - Returns: the cell, or `None` above 8.
    /// - Steps: refuse a number above 8; return the cell with that number.
    pub fn new(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }

    /// Finds a cell by row and column, as Assignment 9 does.
    ///
    /// - Parameters: `row` from the top and `column` from the left, both counted from 0.
    /// - Preconditions: none; any numbers may be tried.
    /// - Postconditions: a column past the edge never wraps into the next row.
    /// - Returns: the cell, or `None` if either number is above 2.
    /// - Steps: refuse a row or a column above 2; return the cell whose number is 3 times the row
    ///   plus the column.
    pub fn at(row: usize, column: usize) -> Option<Self> {
        (row < 3 && column < 3).then(|| Self::ALL[row * 3 + column])
    }

    /// Gives the cell's number.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the cell is unchanged.
    /// - Returns: 0-8, in reading order.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Gives the cell's row.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the cell is unchanged.
    /// - Returns: 0-2 from the top: its number ÷ 3.
    pub fn row(self) -> usize {
        self.index() / 3
    }

    /// Gives the cell's column.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the cell is unchanged.
    /// - Returns: 0-2 from the left: its number mod 3.
    pub fn column(self) -> usize {
        self.index() % 3
    }
}

impl fmt::Display for Cell {
    /// Writes the cell as its number.
    ///
    /// - Parameters: `formatter`, where to write.
    /// - Preconditions: none.
    /// - Postconditions: nothing but the text being written has changed.
    /// - Returns: nothing, or that writing failed.
    /// - Steps: write the number.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn both_addresses_name_the_same_cell() {
        assert_eq!(Cell::at(1, 2), Cell::new(5));
        for cell in Cell::ALL {
            assert_eq!(Cell::new(cell.index()), Some(cell));
            assert_eq!(Cell::at(cell.row(), cell.column()), Some(cell));
        }
    }

    #[rstest]
    #[case(Cell::new(9))]
    #[case(Cell::at(0, 3))]
    #[case(Cell::at(3, 0))]
    #[case(Cell::at(usize::MAX, usize::MAX))]
    fn no_cell_is_off_the_board(#[case] cell: Option<Cell>) {
        assert_eq!(cell, None);
    }
}
