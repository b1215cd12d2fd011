//! Reading a row and a column.

use std::num::IntErrorKind;

use tictactoe_core::{Cell, Game};

/// Why a position cannot be played, in words for the player.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPosition {
    #[error("Please enter a row and a column as two whole numbers, such as 0 2.")]
    NotTwoNumbers,
    #[error("A row or column cannot be negative. Please enter two numbers from 0 to 2.")]
    Negative,
    #[error("That position is not on the board. Please enter two numbers from 0 to 2.")]
    OffBoard,
    #[error("That position is already taken. Please enter an empty one.")]
    Taken,
}

/// Puts the current player's piece where they said.
///
/// - Parameters: `game`, the game to move in; `answer`, what the player typed.
/// - Preconditions: the game is not over.
/// - Postconditions: after an error the game is unchanged.
/// - Returns: nothing, or what was wrong with the answer.
/// - Steps: read the answer as a row and a column on the board; put the piece there, or say that
///   the position is taken.
pub fn play_position(game: &mut Game, answer: &str) -> Result<(), BadPosition> {
    game.play(parse_position(answer)?).or(Err(BadPosition::Taken))
}

/// Reads a row and a column, split by spaces or a comma.
///
/// - Parameters: `answer`, what the player typed.
/// - Preconditions: it is trimmed.
/// - Postconditions: nothing changes.
/// - Returns: the cell, or what was wrong with the answer.
/// - Steps: split the answer at the comma, or else at the first space, and refuse it if it has
///   neither; read both halves as numbers; refuse a row or column above 2; return their cell.
fn parse_position(answer: &str) -> Result<Cell, BadPosition> {
    let halves = answer.split_once(',').or_else(|| answer.split_once(char::is_whitespace));
    let (row, column) = halves.ok_or(BadPosition::NotTwoNumbers)?;
    Cell::at(parse_number(row)?, parse_number(column)?).ok_or(BadPosition::OffBoard)
}

/// Reads a row or a column.
///
/// - Parameters: `text`, one half of the answer.
/// - Preconditions: none.
/// - Postconditions: a number too long to hold counts as negative or off the board, by its sign.
/// - Returns: the number, or what was wrong with it.
/// - Steps: read the text as a whole number with a sign, and refuse it if it is none; refuse a
///   negative number; return the number.
fn parse_number(text: &str) -> Result<usize, BadPosition> {
    match text.trim().parse::<isize>() {
        Ok(number) => number.try_into().or(Err(BadPosition::Negative)),
        Err(error) => Err(match error.kind() {
            IntErrorKind::NegOverflow => BadPosition::Negative,
            IntErrorKind::PosOverflow => BadPosition::OffBoard,
            _ => BadPosition::NotTwoNumbers,
        }),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::{BadPosition::*, *};

    #[rstest]
    fn row_comes_first(#[values("1 2", "1,2", "1 , 2", "1\t 2")] answer: &str) {
        assert_eq!(parse_position(answer), Ok(Cell::ALL[5]));
    }

    #[rstest]
    #[case("12", NotTwoNumbers)]
    #[case("1 2 0", NotTwoNumbers)]
    #[case("1,,2", NotTwoNumbers)]
    #[case("1.0 2", NotTwoNumbers)]
    #[case("0 -1", Negative)]
    #[case("-99999999999999999999 0", Negative)]
    #[case("0 3", OffBoard)]
    #[case("99999999999999999999 0", OffBoard)]
    fn each_mistake_is_named(#[case] answer: &str, #[case] expected: BadPosition) {
        assert_eq!(parse_position(answer), Err(expected));
    }
}
