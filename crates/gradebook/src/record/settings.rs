//! The settings that a record remembers, and how a run names new ones.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tictactoe_assignment::Assignment;

use super::folder::digest;
use crate::Rubric;

/// What a run says about one setting.
#[derive(Clone, Debug, Default)]
pub enum Setting<T> {
    /// The run does not name it, so the record's value stays.
    #[default]
    Remembered,
    /// The run asks for the default.
    Default,
    /// The run gives a value.
    Named(T),
}

impl<T: Clone> Setting<T> {
    /// Whether the run leaves it out.
    pub fn is_remembered(&self) -> bool {
        matches!(self, Self::Remembered)
    }

    fn applied_to(&self, remembered: &Option<T>) -> Option<T> {
        match self {
            Self::Remembered => remembered.clone(),
            Self::Default => None,
            Self::Named(value) => Some(value.clone()),
        }
    }
}

/// How programs are played. `None` stands for the grader's default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlaySettings {
    /// The text of each transcript, by its file's name.
    pub transcripts: Option<BTreeMap<String, String>>,
    /// How long one answer may take.
    pub timeout: Option<Duration>,
    /// The command that starts each program.
    pub command: Option<String>,
}

impl PlaySettings {
    pub(super) fn digest(&self) -> String {
        digest(serde_json::to_vec(self).unwrap_or_default())
    }
}

/// The settings of one run.
#[derive(Clone, Debug)]
pub struct Settings {
    /// A record is for one assignment, and refuses a run for the other.
    pub assignment: Assignment,
    /// What each check is worth.
    pub rubric: Setting<Rubric>,
    /// The bytes of the course's list of students.
    pub roster: Setting<Vec<u8>>,
    /// See [`PlaySettings::transcripts`].
    pub transcripts: Setting<BTreeMap<String, String>>,
    /// See [`PlaySettings::timeout`].
    pub timeout: Setting<Duration>,
    /// See [`PlaySettings::command`].
    pub command: Setting<String>,
}

impl Settings {
    /// A run that names nothing.
    pub fn remembered(assignment: Assignment) -> Self {
        Self {
            assignment,
            rubric: Setting::Remembered,
            roster: Setting::Remembered,
            transcripts: Setting::Remembered,
            timeout: Setting::Remembered,
            command: Setting::Remembered,
        }
    }

    pub(super) fn rubric_after(&self, remembered: Rubric) -> Rubric {
        self.rubric
            .applied_to(&Some(remembered))
            .unwrap_or_else(|| Rubric::built_in(self.assignment))
    }

    pub(super) fn roster_after(&self, remembered: &Option<Vec<u8>>) -> Option<Vec<u8>> {
        self.roster.applied_to(remembered)
    }

    pub(super) fn play_after(&self, remembered: &PlaySettings) -> PlaySettings {
        PlaySettings {
            transcripts: self.transcripts.applied_to(&remembered.transcripts),
            timeout: self.timeout.applied_to(&remembered.timeout),
            command: self.command.applied_to(&remembered.command),
        }
    }
}
