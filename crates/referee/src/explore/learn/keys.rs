//! Which key takes which cell.

use tictactoe_core::Cell;

/// With fewer keys than this in step, a numbering is a program's own and no slip.
const FEWEST_IN_STEP: usize = 6;

pub(super) struct Keys {
    pub by_cell: [usize; 9],
    pub drawn_at: [Cell; 9],
    /// How many keys run along rows or columns, from some corner, as those of a keypad do.
    pub agreement: usize,
    seen_at: [Option<Cell>; 9],
}

impl Keys {
    /// `seen_at` is where each key's mark was drawn.
    pub fn of(seen_at: [Option<Cell>; 9]) -> Option<Self> {
        let agreement = |cells: &[Cell; 9]| {
            cells.iter().zip(seen_at).filter(|&(&cell, seen)| Some(cell) == seen).count()
        };
        let regular = (0..8).rev().map(turned).max_by_key(agreement)?;
        // One key may be missing, as when the computer has begun in its cell.
        let mut unseen =
            Cell::ALL.into_iter().filter(|&cell| !seen_at.contains(&Some(cell))).take(1);
        let seen: Option<Vec<Cell>> =
            seen_at.into_iter().map(|cell| cell.or_else(|| unseen.next())).collect();
        let seen: Option<[Cell; 9]> = seen.and_then(|cells| cells.try_into().ok());
        let cells = if agreement(&regular) >= FEWEST_IN_STEP { regular } else { seen? };
        let by_cell =
            Cell::ALL.map(|cell| cells.iter().position(|&known| known == cell).unwrap_or(0));
        let drawn_at = seen.map_or(Cell::ALL, |seen| by_cell.map(|key| seen[key]));
        Some(Self { by_cell, drawn_at, agreement: agreement(&regular), seen_at })
    }

    /// Whether a cell's mark was seen where it is expected.
    pub fn works(&self, cell: Cell) -> bool {
        self.seen_at[self.by_cell[cell.index()]] == Some(self.drawn_at[cell.index()])
    }
}

/// The cells in reading order, after one of the eight ways to turn or mirror the board.
fn turned(way: usize) -> [Cell; 9] {
    Cell::ALL.map(|cell| {
        let flipped = |at: usize, bit: usize| if way & bit == 0 { at } else { 2 - at };
        let (row, column) = (flipped(cell.row(), 1), flipped(cell.column(), 2));
        Cell::ALL[if way & 4 == 0 { 3 * row + column } else { 3 * column + row }]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(seen_at: [usize; 9]) -> Keys {
        Keys::of(seen_at.map(Cell::new)).unwrap()
    }

    #[test]
    fn a_keypad_is_regular_even_with_a_key_missing() {
        let keys = keys([6, 7, 8, 3, 99, 5, 0, 1, 2]);
        assert_eq!((keys.by_cell, keys.drawn_at), ([6, 7, 8, 3, 4, 5, 0, 1, 2], Cell::ALL));
    }

    #[test]
    fn two_keys_out_of_step_are_drawn_in_the_wrong_place() {
        let keys = keys([0, 1, 99, 3, 4, 8, 6, 7, 5]);
        assert_eq!((keys.by_cell[5], keys.drawn_at[5].index()), (5, 8));
    }

    #[test]
    fn a_magic_square_is_a_numbering_of_its_own() {
        let keys = keys([1, 8, 3, 6, 4, 2, 5, 0, 7]);
        assert_eq!((keys.by_cell[0], keys.drawn_at), (7, Cell::ALL));
    }
}
