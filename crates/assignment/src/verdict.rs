//! What the grader says about one check of one program.

use serde::{Deserialize, Serialize};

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
}

impl Verdict {
    /// A verdict without evidence.
    pub fn new(check: Check, status: Status, message: impl Into<Message>) -> Self {
        let evidence = Evidence::default();
        Self { check, status, message: message.into(), evidence, hidden_by: None }
    }

    /// A pass, with the check's title as its message.
    pub fn pass(check: Check) -> Self {
        Self::new(check, Status::Pass, format!("{}.", check.title()))
    }

    /// Says that a fault in `cause` kept this check from being judged.
    pub fn hidden_by(self, cause: Check) -> Self {
        Self { hidden_by: Some(cause), ..self }
    }
}
