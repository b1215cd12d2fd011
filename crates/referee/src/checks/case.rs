//! A survey, with what its games show of the announcements.

use crate::dialect::{Announcements, Dialect};
use crate::record::Trial;
use crate::survey::Survey;

pub(super) struct Case<'a> {
    pub survey: &'a Survey,
    /// For each entrance.
    pub announcements: Vec<Announcements<'a>>,
}

/// A game, with all that is needed to read it.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    pub dialect: &'a Dialect,
    pub said: &'a Announcements<'a>,
    pub trial: &'a Trial,
}

impl<'a> Case<'a> {
    pub fn new(survey: &'a Survey) -> Self {
        let announcements =
            survey.entrances.iter().map(|it| Announcements::learn(&it.dialect, &it.games));
        Self { survey, announcements: announcements.collect() }
    }

    /// Every plain game.
    pub fn games(&self) -> impl Iterator<Item = Seen<'_>> {
        let entrances = self.survey.entrances.iter().zip(&self.announcements);
        entrances.flat_map(|(entrance, said)| {
            entrance.games.iter().map(move |trial| Seen { dialect: &entrance.dialect, said, trial })
        })
    }
}
