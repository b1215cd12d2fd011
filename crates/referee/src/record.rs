//! What was typed, what the screen showed, and how each run ended. Plain data.

mod game;
mod position;
mod run;

pub(super) use game::{BadEntry, Finish, Mistake, OUTCOMES, Played, Sight, Trial, Turn};
pub(super) use position::Position;
pub use run::{Crash, State};
pub(super) use run::{Excerpt, Exchange, Run};
