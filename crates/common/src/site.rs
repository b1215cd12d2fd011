//! Where in its source a running program is.

use std::sync::Arc;

/// A line that a program is running, with the calls that led there. Cloning it is cheap.
///
/// It holds only the program's own code. A recursive function appears once, at its latest call, so
/// a prompt has the same site on every turn of a game that calls itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site(Arc<[Frame]>);

/// One call in a [`Site`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Frame {
    /// The file's name in the submission.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Empty outside every function.
    pub function: String,
}

impl Site {
    /// Takes the innermost call first.
    ///
    /// # Panics
    ///
    /// If there is no frame.
    pub fn new(frames: Vec<Frame>) -> Self {
        assert!(!frames.is_empty(), "a site needs a frame");
        Self(frames.into())
    }

    /// The line that is running, and then each of its callers.
    pub fn frames(&self) -> &[Frame] {
        &self.0
    }

    /// The line that is running.
    pub fn innermost(&self) -> &Frame {
        &self.0[0]
    }
}
