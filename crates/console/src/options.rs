//! The command-line options that choose the computer's play.

use tictactoe_core::{Cell, Opponent, Perfect, Random, Scripted};

/// How the computer plays.
#[derive(Debug, clap::Args)]
pub struct ComputerOptions {
    /// How the computer picks its moves
    #[arg(long, value_enum, value_name = "KIND", default_value_t, ignore_case = true)]
    computer: Strategy,

    /// Repeat the computer's play: the same number gives the same moves
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Cells (0-8) for the computer to play first, across games, such as 0,3,8
    #[arg(long, value_name = "CELLS", value_delimiter = ',', value_parser = parse_cell)]
    computer_moves: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Strategy {
    /// Any empty cell, each with the same chance
    #[default]
    Random,
    /// Never loses, and wins as early as it can
    Perfect,
}

impl ComputerOptions {
    /// Builds the opponent that the options describe.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: without `--seed`, play differs from run to run.
    /// - Returns: the opponent.
    /// - Steps: take the given seed or a fresh one; make the chosen opponent; put the script first.
    pub fn opponent(self) -> Box<dyn Opponent> {
        let seed = self.seed.unwrap_or_else(rand::random);
        let chosen: Box<dyn Opponent> = match self.computer {
            Strategy::Random => Box::new(Random::new(seed)),
            Strategy::Perfect => Box::new(Perfect::new(seed)),
        };
        Box::new(Scripted::new(self.computer_moves, chosen))
    }
}

/// Reads one entry of `--computer-moves`.
///
/// - Parameters: `text`, what stands between two commas.
/// - Preconditions: none.
/// - Postconditions: nothing changes.
/// - Returns: the cell, or what to give instead.
/// - Steps: read the text as a number; refuse it unless it is from 0 to 8; return its cell.
fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    text.trim().parse().ok().and_then(Cell::new).ok_or("use cells from 0 to 8, such as 0,3,8")
}
