//! The board, the result and the totals as the players see them.

use tictactoe_console::{Console, Stop};
use tictactoe_core::{Board, Outcome, Player, Tally};

use crate::piece::Pieces;

/// Prints the board.
///
/// - Parameters: `console`, where to print; `board`, the position; `pieces`, how marks look.
/// - Preconditions: none.
/// - Postconditions: the board is on the screen between two blank lines, its columns aligned.
/// - Returns: nothing, or why it could not be printed.
/// - Steps: draw each row's cells with bars between them; make a divider as wide as a row; print
///   the rows with dividers between them.
pub fn print_board(console: &mut Console, board: Board, pieces: &Pieces) -> Result<(), Stop> {
    let rows = board.rows().map(|row| row.map(|mark| pieces.draw(mark)).join(" | "));
    let divider = "-".repeat(3 * pieces.width() + 2 * " | ".len());
    let drawing = rows.each_ref().map(|row| row.trim_end()).join(&format!("\n{divider}\n"));
    console.say(format_args!("\n{drawing}\n"))
}

/// Announces how a game ended.
///
/// - Parameters: `console`, where to print; `outcome`, the result.
/// - Preconditions: the last board has been printed.
/// - Postconditions: the winner or the tie has been named.
/// - Returns: nothing, or why it could not be printed.
/// - Steps: after a win, congratulate the winner; after a tie, say so.
pub fn print_winner_results(console: &mut Console, outcome: Outcome) -> Result<(), Stop> {
    match outcome {
        Outcome::Win(player) => {
            console.say(format_args!("Congratulations {}, you are a winner!!!", name(player)))
        }
        Outcome::Tie => console.say("The game is a tie!"),
    }
}

/// Prints the totals of all finished games.
///
/// - Parameters: `console`, where to print; `tally`, the totals.
/// - Preconditions: none.
/// - Postconditions: both players' wins and the ties are on the screen.
/// - Returns: nothing, or why they could not be printed.
/// - Steps: print a heading; print each player's wins; print the ties.
pub fn print_totals(console: &mut Console, tally: Tally) -> Result<(), Stop> {
    console.say("Total Wins:")?;
    for player in [Player::One, Player::Two] {
        console.say(format_args!("{}: {}", name(player), tally.wins(player)))?;
    }
    console.say(format_args!("Ties: {}", tally.ties()))
}

/// Names a side as the handout does.
///
/// - Parameters: `player`, the side.
/// - Preconditions: none.
/// - Postconditions: nothing changes.
/// - Returns: "Player 1" or "Player 2".
pub fn name(player: Player) -> &'static str {
    match player {
        Player::One => "Player 1",
        Player::Two => "Player 2",
    }
}
