//! Reads a course's roster, and makes the files that carry grades and feedback back to it.
//!
//! A [`Roster`] is a Canvas gradebook export or a Moodle grading worksheet. It says whose a
//! submission is. [`export`] turns grades into import files, and is careful not to harm the course:
//! it writes only final grades, and leaves alone what the course holds from anybody else.
//!
//! ```
//! use tictactoe_assignment::Assignment;
//! use tictactoe_gradebook::Rubric;
//! use tictactoe_gradebook::course::{Given, Grade, Roster, Who, export};
//!
//! let roster = Roster::parse(b"Student,ID,Section,Project 3 (7)\n\"Kim, A\",101,S1,\n")?;
//! let who = Who { name: "TicTacToeKim.117", ..Who::default() };
//! let grades = [Grade { who, score: Some(92.0), ..Grade::default() }];
//!
//! let rubric = Rubric::built_in(Assignment::Project3);
//! let export = export(&rubric, Some(&roster), &grades, &Given::default())?;
//! let csv = export.files[0].contents.as_ref().expect("nothing holds it back");
//! assert!(csv.ends_with(b"\"Kim, A\",101,S1,92\r\n"));
//! # anyhow::Ok(())
//! ```

mod archive;
mod canvas;
mod export;
mod messages;
mod model;
mod moodle;
mod plan;
mod roster;
#[cfg(test)]
mod tests;

pub use export::export;
pub use messages::{Note, Withheld};
pub use model::{CourseFile, Export, Given, Grade, Person, Purpose, System, Who};
pub use roster::{Owner, Roster};
