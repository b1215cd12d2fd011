//! Reads, builds and launches the source code in a submission.
//!
//! Python and Java run under a launcher, whose source is in `launchers`. It seeds the program,
//! skips its pauses, says when it waits, and can run it again without a new interpreter or JVM.

pub mod program;
pub mod source;
