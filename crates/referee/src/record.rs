//! What was typed, what the screen showed, and how each run ended. Plain data.

mod game;
mod position;
mod prompt;
mod run;

pub(crate) use game::{BadEntry, Finish, Mistake, OUTCOMES, Played, SIDES, Sight, Trial, Turn};
pub(crate) use position::Position;
pub(crate) use prompt::{Likeness, Prompt};
pub use run::{Crash, State};
pub(crate) use run::{Excerpt, Exchange, Origin, Printed, Run};
