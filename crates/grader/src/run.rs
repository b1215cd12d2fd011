//! Building, starting, containing and talking to a program. It knows no tic-tac-toe.

pub(crate) mod os;
pub(crate) mod process;
pub(crate) mod program;
