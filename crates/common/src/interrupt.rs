//! Stopping everything on Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// The error that unfinished work ends with after [`interrupt`].
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Stops every running program, and all grading in this process from now on.
pub fn interrupt() {
    REQUESTED.store(true, Ordering::Relaxed);
}

/// Fails once [`interrupt`] has been called. Long work calls this often.
pub fn check() -> Result<(), Interrupted> {
    if REQUESTED.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
}
