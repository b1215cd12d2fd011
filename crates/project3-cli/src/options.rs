//! The command line.

use tictactoe_console::ComputerOptions;

/// Project 3: tic-tac-toe against the computer. You are O and the computer is X.
#[derive(Debug, clap::Parser)]
#[command(
    version,
    after_help = "\
The cells are numbered:
   0 | 1 | 2
  ---+---+---
   3 | 4 | 5
  ---+---+---
   6 | 7 | 8

Examples:
  project3-cli                           play against the random computer
  project3-cli --computer perfect        try for a tie
  project3-cli --seed 7                  get the same computer moves each time
  project3-cli --computer-moves 0,3,8,6  replay the handout's first sample run"
)]
pub struct Options {
    #[command(flatten)]
    pub computer: ComputerOptions,
}
