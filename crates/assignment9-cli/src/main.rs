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
use tictactoe_console::{Console, exit_code, until_input_ends};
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
/// - Steps: read the options; set up the players; play a game and count it; repeat while they want
///   another; print the totals.
fn main() -> ExitCode {
    let options = Options::parse();
    let (mut console, mut tally) = (Console::stdio(), Tally::default());
    let ending = until_input_ends(|| {
        let mut table = Table::set_up(&mut console, options)?;
        loop {
            tally.record(table.play_game(&mut console)?);
            if !console.confirm("Do you want to play again (y-yes, n-no):")? {
                return Ok(());
            }
        }
    });
    let printed = print_totals(&mut console, tally);
    exit_code(ending.and(printed))
}
