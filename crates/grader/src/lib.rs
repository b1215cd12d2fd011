//! Grades tic-tac-toe programs by playing them.
//!
//! Data moves one way: a [`Class`] is split into submissions, and a [`Grader`] unpacks each
//! [`Submission`], builds it, referees it, reads its source and applies the rubric. Every output
//! is a view of the resulting [`Report`]. The reference games are graded against a
//! [`transcript::Transcript`] instead.

mod assignment;
mod batch;
mod check;
pub mod cli;
mod digest;
mod examine;
pub mod files;
mod games;
mod grader;
mod intake;
mod interrupt;
mod record;
mod referee;
mod refusal;
mod report;
mod review;
mod run;
mod score;
mod sheet;
mod source;
pub mod text;
pub mod transcript;
mod work;

pub use assignment::Assignment;
pub use check::Status;
pub use games::Games;
pub use grader::Grader;
pub use intake::class::Class;
pub use intake::submission::Submission;
pub use interrupt::{Interrupted, interrupt};
pub use report::{Graded, Mark, Report};
