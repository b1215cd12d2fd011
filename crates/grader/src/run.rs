//! Building, starting, containing and talking to a program. It knows no tic-tac-toe.
//!
//! Python and Java run under a launcher, whose source is in `run/launchers`. It seeds the program,
//! skips its pauses, says when it waits, and can run it again without a new interpreter or JVM.

mod launcher;
mod notice;
pub(crate) mod os;
pub(crate) mod process;
pub(crate) mod program;
