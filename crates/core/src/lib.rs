//! The rules of tic-tac-toe and three computer opponents. Nothing here reads or prints.
//!
//! ```
//! use tictactoe_core::{Cell, Game, Outcome, Player};
//!
//! let mut game = Game::new(Player::One);
//! for index in [0, 3, 1, 4, 2] {
//!     game.play(Cell::ALL[index])?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Win(Player::One)));
//! # Ok::<(), tictactoe_core::IllegalMove>(())
//! ```

#![forbid(unsafe_code)]
#![deny(clippy::too_many_lines)]

mod board;
mod cell;
mod game;
mod line;
mod opponent;
mod player;
mod tally;

pub use board::Board;
pub use cell::Cell;
pub use game::{Game, IllegalMove, Outcome};
pub use line::Line;
pub use opponent::{Opponent, Perfect, Random, Scripted};
pub use player::Player;
pub use tally::Tally;
