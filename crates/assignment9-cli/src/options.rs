//! The command line.

use tictactoe_console::ComputerOptions;

/// Assignment 9: tic-tac-toe for one or two players, with characters of your choice.
#[derive(Debug, clap::Parser)]
#[command(
    version,
    after_help = "\
A position is a row and then a column, each 0-2: `0 2` or `0,2` is the top right.

Examples:
  assignment9-cli                                 asks how many are playing
  assignment9-cli --players 2                     the handout's example
  assignment9-cli --players 1 --computer perfect  try for a tie
  assignment9-cli --players 1 --seed 7            get the same computer moves each time"
)]
pub struct Options {
    /// How many people are playing; without it, the game asks
    #[arg(long, value_enum)]
    pub players: Option<Players>,

    #[command(flatten)]
    pub computer: ComputerOptions,
}

/// How many of the two sides are people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Players {
    /// The computer is Player 2
    #[value(name = "1", alias = "one")]
    One,
    /// Two people take turns
    #[value(name = "2", alias = "two")]
    Two,
}
