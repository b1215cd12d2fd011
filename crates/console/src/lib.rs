//! What the two games share at the keyboard: prompts, options and ways of stopping.

#![forbid(unsafe_code)]
#![deny(clippy::too_many_lines)]

mod console;
mod options;
mod stop;

pub use console::Console;
pub use options::ComputerOptions;
pub use stop::{Stop, exit_code, until_input_ends};
