//! Grades tic-tac-toe programs by playing them.
//!
//! Data moves one way: a [`Class`] is split into submissions, and a [`Grader`] unpacks each
//! [`Submission`], builds it, referees it, reads its source and applies the rubric. Every output
//! is a view of the resulting [`Report`]. The reference games are graded against a
//! [`transcript::Transcript`] instead.

mod assignment;
mod check;
mod class;
pub mod files;
mod games;
mod grader;
mod interrupt;
mod os;
mod process;
mod program;
mod referee;
mod report;
mod rubric;
mod source;
mod submission;
pub mod text;
pub mod transcript;

pub use assignment::Assignment;
pub use check::Status;
pub use class::Class;
pub use games::Games;
pub use grader::Grader;
pub use interrupt::{Interrupted, interrupt};
pub use report::{Graded, Mark, Report};
pub use submission::Submission;
