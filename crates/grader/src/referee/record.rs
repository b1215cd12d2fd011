//! What was typed, what the screen showed, and how each run ended. Plain data.

mod game;
mod position;
mod run;

pub(super) use game::{BadEntry, Finish, Mistake, OUTCOMES, Played, Sight, Trial, Turn};
pub(super) use position::Position;
pub(super) use run::{Crash, Excerpt, Exchange, Run, State};
