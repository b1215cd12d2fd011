//! Reading a program's output as a terminal shows it, and finding the board in it.

mod display;
mod layout;
mod locate;
mod ruler;

pub(crate) use display::Display;
pub(crate) use layout::{Change, Layout};
pub(crate) use locate::{Fit, locate, triple_mark};
