//! A final grade that has changed, and why.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A grade that was final when the outputs were last written, and is different or open again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// The student, as the download names them.
    pub name: String,
    /// The student, as the roster names them.
    pub display_name: String,
    /// The student's key.
    pub key: String,
    /// The grade that was final.
    pub from: f64,
    /// The grade that is final. There is none while it is open again.
    pub to: Option<f64>,
    /// Everything that is different, of what the grade depends on.
    pub why: Vec<Cause>,
}

/// What can change a final grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// Someone made a decision, or took one back.
    Decision,
    /// The student's program or documents were replaced.
    NewerWork,
    /// Another rubric was named.
    Rubric,
    /// Other transcripts, another timeout or another command were named.
    Setting,
    /// Another version of the grader played the work.
    Grader,
    /// The same work was played again, as `--afresh` asks.
    PlayedAgain,
    /// A download or a roster has put in doubt whose work it is.
    Question,
    /// The student was taken out of the record, or their work was given to another.
    TakenOut,
}

impl Change {
    /// Such as "newer work and a decision".
    pub fn reason(&self) -> String {
        self.why.iter().map(|cause| cause.words()).collect::<Vec<_>>().join(" and ")
    }
}

impl Cause {
    fn words(self) -> &'static str {
        match self {
            Self::Decision => "a decision",
            Self::NewerWork => "newer work",
            Self::Rubric => "another rubric",
            Self::Setting => "another setting (--transcripts, --timeout or --run)",
            Self::Grader => "a newer grader",
            Self::PlayedAgain => "playing it again",
            Self::Question => "a question about whose work it is",
            Self::TakenOut => "being taken out of the record",
        }
    }
}

/// Such as `student-a: from 46 to 50, because of newer work`.
impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let to = match self.to {
            Some(grade) => grade.to_string(),
            None if self.why.contains(&Cause::TakenOut) => "no grade".to_owned(),
            None => "open".to_owned(),
        };
        let Self { display_name, from, .. } = self;
        write!(formatter, "{display_name}: from {from} to {to}, because of {}", self.reason())
    }
}
