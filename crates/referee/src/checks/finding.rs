//! What a check can find, and the only grounds on which it can blame.

use crate::dialect::Dialect;
use crate::record::Excerpt;
use crate::survey::Obstacle;

#[derive(Clone, Debug)]
pub(crate) enum Finding {
    /// With a note, if there is something to add.
    Holds(Option<String>),
    Fails(Fault),
    /// The referee tried, and cannot tell.
    Doubt(String, Option<Excerpt>),
    /// Another fault is in the way, or the program's time ran out first.
    Hidden,
    /// Extra credit.
    NotAttempted(String),
}

/// Its fields are private, so that nobody can be blamed on a guess.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    message: String,
    excerpt: Excerpt,
}

impl Finding {
    pub(super) const HOLDS: Self = Self::Holds(None);

    /// A fault that a confirmed reading shows.
    pub(super) fn read(_: &Dialect, excerpt: Excerpt, message: String) -> Self {
        Self::Fails(Fault { message, excerpt })
    }

    /// A fault that keeps any game from being played; a doubt, if no experiment confirmed it.
    pub(super) fn obstacle(obstacle: &Obstacle, message: String) -> Self {
        match obstacle {
            Obstacle::Unknown(excerpt) => Self::Doubt(message, Some(excerpt.clone())),
            _ => Self::Fails(Fault { message, excerpt: obstacle.excerpt().clone() }),
        }
    }
}

impl Fault {
    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn excerpt(&self) -> &Excerpt {
        &self.excerpt
    }
}
