//! Starts, contains and talks to a console program. It knows no tic-tac-toe.
//!
//! A [`Process`] is a running program: type a line, then wait until it asks for another, ends or
//! hangs. All that differs between operating systems is in [`os`].

pub mod launcher;
pub mod notice;
pub mod os;
mod process;
mod timeout;

pub use process::*;
pub use timeout::parse_timeout;
