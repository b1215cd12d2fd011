//! What the instructor has said about one item of one student.
//!
//! An item is a check, a manual item of the rubric, or one of the five names below.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::score::rounded;

/// The item whose points are added to the score.
pub const ADJUST: &str = "adjust";
/// The item whose points replace the score as it stands.
pub const TOTAL: &str = "total";
/// The item whose points stand for all checks together. Manual items and [`ADJUST`] still count.
pub const WHOLE_PROGRAM: &str = "whole-program";
/// The item that answers a question about whose work this is.
pub const WHOSE_WORK: &str = "whose-work";
/// The item that lets an import file replace a grade which this record did not give.
pub const OVERWRITE_GRADE: &str = "overwrite-grade";

/// What a decision gives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ruling {
    /// All of the item's points, or "yes".
    Pass,
    /// None of the item's points.
    Fail,
    /// Negative for a deduction.
    Points(f64),
}

/// Where an item stands after all that was said about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decided {
    /// The decision that counts, if one does.
    pub decision: Option<Ruling>,
    /// The student whom an answer to [`WHOSE_WORK`] names.
    pub owner: Option<String>,
    /// For the student. It may have several lines, and needs no decision.
    pub comment: String,
    /// Who said this, and when.
    pub signature: Option<Signature>,
    /// Why a decision that was made does not count, and a new one is needed.
    pub reopened: Option<Reopened>,
    /// Changes whenever the decision or the work does. An edit hands it back, to show what it saw.
    pub token: String,
    /// For a [`TOTAL`]: the other decisions that it already includes.
    pub(crate) includes: BTreeMap<String, Ruling>,
}

/// One decision of the history.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// Such as `pass` or `7.5`. It is empty for a comment alone, and for a decision taken back.
    pub text: String,
    /// For the student.
    pub comment: String,
    /// Who made it, and when.
    pub signature: Signature,
}

/// Who made a decision, and when.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    /// The marker's name.
    pub by: String,
    /// Such as `2025-10-10 22:05 UTC`.
    pub at: String,
}

/// Why an item has to be decided again.
#[derive(Clone, Debug, PartialEq)]
pub enum Reopened {
    /// The files that the decision judged have changed.
    WorkChanged {
        /// What was decided about the earlier files.
        earlier: Decision,
        /// The files that are new, changed or gone, where the record knows them.
        files: Vec<String>,
    },
    /// These decisions differ, and none was made in view of the others.
    Conflict(Vec<Decision>),
    /// The rubric has changed, and does not allow the decision.
    NotAllowed {
        /// What was decided under the earlier rubric.
        earlier: Decision,
        /// What the rubric allows.
        why: String,
    },
}

impl Ruling {
    /// Reads `pass`, `fail` or a number, however a person or a spreadsheet spells it.
    pub fn parse(text: &str) -> Option<Self> {
        match text.trim().to_lowercase().as_str() {
            "pass" => Some(Self::Pass),
            "fail" => Some(Self::Fail),
            other => number(other).map(Self::Points),
        }
    }

    /// What it gives of an item that ranges from `least` to `most`.
    pub(crate) fn points_within(self, (least, most): (f64, f64)) -> f64 {
        match self {
            Self::Pass => most,
            Self::Fail => least,
            Self::Points(points) => points,
        }
    }

    pub(crate) fn points(self) -> Option<f64> {
        if let Self::Points(points) = self { Some(points) } else { None }
    }
}

/// Reads a number as a spreadsheet in any language writes it.
pub(crate) fn number(text: &str) -> Option<f64> {
    let plain = text.trim().replace(',', ".").replace('\u{2212}', "-");
    plain.parse().ok().map(rounded).filter(|number| number.is_finite())
}

impl Decided {
    /// Whether nothing has been said, or all of it was taken back.
    pub fn is_empty(&self) -> bool {
        self.decision.is_none() && self.comment.is_empty() && self.reopened.is_none()
    }

    /// The decision, if it is a number.
    pub fn points(&self) -> Option<f64> {
        self.decision?.points()
    }

    /// The decision as it would be typed, or nothing.
    pub fn text(&self) -> String {
        match (&self.owner, self.decision) {
            (Some(owner), _) => owner.clone(),
            (None, Some(ruling)) => ruling.to_string(),
            (None, None) => String::new(),
        }
    }

    /// The decision and its comment, in words for the student.
    pub fn note(&self) -> Option<String> {
        let comment = &self.comment;
        let note = match (self.decision, &self.reopened) {
            (Some(decision), _) => format!("The instructor decided: {decision}. {comment}"),
            (None, Some(Reopened::WorkChanged { .. })) => {
                format!("The work has changed, so the instructor will decide again. {comment}")
            }
            (None, Some(_)) => format!("The instructor will decide again. {comment}"),
            (None, None) if comment.is_empty() => return None,
            (None, None) => format!("The instructor's comment: {comment}"),
        };
        Some(note.trim_end().to_owned())
    }
}

impl Reopened {
    /// The decisions that do not count.
    pub fn decisions(&self) -> &[Decision] {
        match self {
            Self::WorkChanged { earlier, .. } | Self::NotAllowed { earlier, .. } => {
                std::slice::from_ref(earlier)
            }
            Self::Conflict(rivals) => rivals,
        }
    }

    /// The one decision that is asked again. A conflict has several, and so none.
    pub fn earlier(&self) -> Option<&Decision> {
        if let [only] = self.decisions() { Some(only) } else { None }
    }
}

/// A sentence for the instructor.
impl fmt::Display for Reopened {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::WorkChanged { earlier, files } => {
                write!(formatter, "The work has changed since the decision \"{}\"", earlier.text)?;
                if !files.is_empty() {
                    write!(formatter, " ({})", files.join(", "))?;
                }
                formatter.write_str(".")
            }
            Self::Conflict(rivals) => {
                let mut said = Vec::new();
                for Decision { text, signature, .. } in rivals {
                    let text = if text.is_empty() { "none" } else { text };
                    said.push(format!("\"{text}\" by {}, {}", signature.by, signature.at));
                }
                write!(formatter, "This was decided in different ways: {}.", said.join("; "))
            }
            Self::NotAllowed { earlier, why } => {
                write!(
                    formatter,
                    "The decision \"{}\" does not fit the rubric: {why}.",
                    earlier.text
                )
            }
        }
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pass => formatter.write_str("pass"),
            Self::Fail => formatter.write_str("fail"),
            Self::Points(points) => points.fmt(formatter),
        }
    }
}

#[test]
fn a_ruling_is_read_as_people_write_it() {
    let read = [" PASS ", "2,5", "+3", "\u{2212}1.5", "nan", "inf", "1e308", "1,2,3", "ok"]
        .map(|text| Ruling::parse(text).map_or("?".into(), |ruling| ruling.to_string()));
    assert_eq!(read, ["pass", "2.5", "3", "-1.5", "?", "?", "?", "?", "?"]);
}
