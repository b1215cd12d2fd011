//! Assignment 9: tic-tac-toe by row and column, for one or two players.

#![forbid(unsafe_code)]
#![deny(clippy::too_many_lines)]

mod options;
mod piece;
mod position;
mod print;
mod table;

use std::process::ExitCode;

use clap::Parser;
use tictactoe_console::{Console, Stop, exit_code};
use tictactoe_core::Tally;

use crate::options::Options;
use crate::print::print_totals;
use crate::table::Table;

/// Plays games until the players want no more, then prints the totals.
///
/// - Parameters: none; the options come from the command line.
/// - Preconditions: none.
/// - Postconditions: the totals of all finished games have been printed, however play stopped.
/// - Returns: exit code 0, or 2 after an error.
/// - Steps: read the options; start all three totals at 0; play the games; print the totals;
///   report any error other than the end of input.
fn main() -> ExitCode {
    let options = Options::parse();
    let mut console = Console::stdio();
    let mut tally = Tally::default();
    let played = play_games(&mut console, options, &mut tally);
    let printed = print_totals(&mut console, tally);
    match played {
        Ok(()) | Err(Stop::EndOfInput) => exit_code(printed),
        Err(_) => exit_code(played),
    }
}

/// Plays one game after another.
///
/// - Parameters: `console`, where to play; `options`, from the command line; `tally`, the totals.
/// - Preconditions: none.
/// - Postconditions: every finished game is in the tally, however play stopped.
/// - Returns: nothing once the players want no more, or why play stopped.
/// - Steps: set up the players and their pieces; play a game; add its result to the totals; ask
///   whether to play again, and if so repeat from playing a game.
fn play_games(console: &mut Console, options: Options, tally: &mut Tally) -> Result<(), Stop> {
    let mut table = Table::set_up(console, options)?;
    let mut again = true;
    while again {
        let outcome = table.play_game(console)?;
        tally.record(outcome);
        again = console.confirm("Do you want to play again (y-yes, n-no):")?;
    }
    Ok(())
}
