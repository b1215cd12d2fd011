//! x
mod assignment;
pub mod files;
mod games;
mod interrupt;
mod os;
mod process;
pub mod text;
pub mod transcript;
pub use assignment::Assignment;
pub use games::Games;
pub use interrupt::{Interrupted, interrupt};
