//! Turns what students handed in into one submission for each student.
//!
//! - A [`Class`] is a folder, or a download from Canvas, Moodle, Blackboard or Brightspace. It works
//!   out from the names which files are whose. Each file ends up in exactly one submission, or is
//!   listed as a [`Stray`].
//! - A [`Submission`] is one student's files, folders and archives. It can be unpacked into a folder,
//!   within limits and without following links. Where the names leave it unclear whose work it is,
//!   it carries a [`Question`].
//! - Its [`Contents`] identify its program and its documents, and say how recent each is. They let a
//!   caller tell what a later download changes.
//!
//! This crate runs no program and keeps nothing between runs.
//!
//! ```
//! use std::fs;
//! use tictactoe_intake::{Class, Kind};
//!
//! let download = tempfile::tempdir()?;
//! fs::write(download.path().join("studenta_101_5001_game.py"), "input()")?;
//! fs::write(download.path().join("studentb_LATE_102_5002_design.pdf"), "%PDF")?;
//!
//! let class = Class::read(download.path(), None)?;
//! assert_eq!(class.kind(), Kind::Canvas);
//! let [first, second] = class.submissions() else { panic!("there are two students") };
//! assert_eq!((first.name.as_str(), first.id.as_deref()), ("studenta", Some("101")));
//! assert!(second.late && second.contents()?.program.is_none());
//!
//! let scratch = tempfile::tempdir()?;
//! first.unpack(scratch.path())?;
//! assert!(scratch.path().join("game.py").exists());
//! # anyhow::Ok(())
//! ```

mod archive;
mod budget;
mod class;
mod contents;
mod file_type;
mod member;
mod question;
mod submission;
mod unpack;
mod walk;

pub use class::{Class, Kind, Stray, personal_words};
pub use contents::{Age, Contents, Order, Portion};
pub use question::Question;
pub use submission::{Attachment, Submission};
pub use unpack::{Suspicion, Unread};
