//! Reads, builds and runs the source code in a submission.
//!
//! [`Sources`](source::Sources) finds the programs that a folder could hold. [`Program::build`]
//! compiles one in a scratch folder, or gives a [`BuildError`] that says whether the fault is the
//! student's. Each [`Run`] of the program is contained, and starts from the files as handed in.
//!
//! ```no_run
//! use std::time::Duration;
//! use tictactoe_assignment::Language;
//! use tictactoe_program::source::Sources;
//! use tictactoe_program::{Launch, Program, ScratchDirs};
//!
//! let scratch = tempfile::tempdir()?;
//! let copy = scratch.path().join("submission");
//! std::fs::create_dir(&copy)?;
//! std::fs::write(copy.join("game.py"), "input('Your move? ')")?;
//!
//! let sources = Sources::read(&copy)?;
//! let project = sources.project(&sources.candidates(Language::Python)[0]);
//! let dirs = ScratchDirs { scratch: scratch.path(), copy: &copy, private: &[] };
//! let program = Program::build(&project, dirs)?.expect("it compiles");
//!
//! let answer = program.start(Launch::default())?.answer(Duration::from_secs(20))?;
//! assert_eq!(answer.output, "Your move? ");
//! assert_eq!(answer.site.expect("Python reports sites").innermost().line, 1);
//! # anyhow::Ok(())
//! ```
//!
//! Python and Java run under a launcher, whose source is in `launchers`. It seeds the program,
//! skips its pauses, says where it prints and waits, and can run it again without a new
//! interpreter or JVM.

mod build_error;
mod command;
mod data_files;
mod hang;
mod inspection;
mod java;
mod lacking;
mod methods;
mod native;
mod program;
mod python;
mod recipe;
mod run;
pub mod source;
#[cfg(all(test, unix))]
mod tests;
mod tools;
mod workspace;

pub use build_error::BuildError;
pub use inspection::{Build, Inspection};
pub use program::{Launch, Program};
pub use run::Run;
pub use workspace::ScratchDirs;
