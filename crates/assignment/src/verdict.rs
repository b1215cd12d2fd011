//! What the grader says about one check of one program.

use serde::{Deserialize, Serialize};

use tictactoe_common::text;

use crate::{Check, Evidence, Message};

/// What the grader can say about a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Seen to hold.
    Pass,
    /// Seen to be wrong.
    Fail,
    /// The grader could not tell.
    Review,
    /// Extra credit that was not attempted, or a program that does not build.
    Skip,
}

impl Status {
    /// The word for it in every report.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Review => "review",
            Self::Skip => "skip",
        }
    }
}

/// The result of one check, before a rubric gives it points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The check that was judged.
    pub check: Check,
    /// Whether it holds.
    pub status: Status,
    /// Why, in words for the student.
    pub message: Message,
    /// What shows it.
    pub evidence: Evidence,
    /// The check whose fault kept this one from being judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hidden_by: Option<Check>,
    /// What the student should do about it, in one short sentence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_step: Option<String>,
    /// The kind of fault in a few words, such as "misses a column". It names nothing of one program,
    /// so that a marker can see together all that fail in the same way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symptom: Option<String>,
}

impl Verdict {
    /// A verdict without evidence.
    pub fn new(check: Check, status: Status, message: impl Into<Message>) -> Self {
        let evidence = Evidence::default();
        Self {
            check,
            status,
            message: message.into(),
            evidence,
            hidden_by: None,
            next_step: None,
            symptom: None,
        }
    }

    /// A pass, with the check's title as its message.
    pub fn pass(check: Check) -> Self {
        Self::new(check, Status::Pass, format!("{}.", check.title()))
    }

    /// The review that each check gets when a submission is not played. `reason` is a clause.
    pub fn not_played(check: Check, reason: &str) -> Self {
        let message = format!("The submission was not played: {reason}.");
        let review = Self::new(check, Status::Review, message);
        if check == Check::Runs { review } else { review.hidden_by(Check::Runs) }
    }

    /// Spells out each character of the student's that could steer a terminal.
    pub fn printable(self) -> Self {
        Self {
            message: self.message.printable(),
            evidence: self.evidence.printable(),
            next_step: self.next_step.as_deref().map(text::one_line),
            ..self
        }
    }

    /// Says that a fault in `cause` kept this check from being judged.
    pub fn hidden_by(self, cause: Check) -> Self {
        Self { hidden_by: Some(cause), ..self }
    }
}
