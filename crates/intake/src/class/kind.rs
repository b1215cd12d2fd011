//! The systems that a class may come from.

use std::fmt;

/// Whose way of naming files a class follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    #[default]
    Plain,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

impl Kind {
    /// As `--kind` takes it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Canvas => "canvas",
            Self::Moodle => "moodle",
            Self::Blackboard => "blackboard",
            Self::Brightspace => "brightspace",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Plain => "a plain folder",
            Self::Canvas => "a Canvas download",
            Self::Moodle => "a Moodle download",
            Self::Blackboard => "a Blackboard download",
            Self::Brightspace => "a Brightspace download",
        })
    }
}
