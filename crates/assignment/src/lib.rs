//! The words that the grader's crates share.
//!
//! An [`Assignment`] is one of the two handouts. Each has a list of [`Check`]s, such as "a taken
//! cell is refused". A [`Verdict`] says whether one program passes one check, with a [`Message`] for
//! the student and the [`Evidence`] that shows it. Points are no part of a verdict.
//!
//! ```
//! use tictactoe_assignment::{Assignment, Check, Status, Verdict};
//!
//! assert!(Check::all(Assignment::Project3).contains(&Check::Occupied));
//! let verdict = Verdict::pass(Check::Occupied);
//! assert_eq!(verdict.status, Status::Pass);
//! assert_eq!(verdict.message.to_string(), "A taken cell is refused.");
//! ```

mod assignment;
mod check;
mod evidence;
mod language;
mod message;
mod replay;
mod verdict;

pub use assignment::Assignment;
pub use check::Check;
pub use evidence::{Dialogue, DialogueLine, Evidence, Place};
pub use language::Language;
pub use message::{Board, Message, Part};
pub use replay::shell_word;
pub use verdict::{Status, Verdict};
