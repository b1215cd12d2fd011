//! What the instructor has said about one thing.

use std::fmt;

use serde::{Serialize, Serializer};

/// Stands in for a check, in a decision that is added to the score.
pub const ADJUST: &str = "adjust";
/// Stands in for a check, in a decision that replaces the score.
pub const TOTAL: &str = "total";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ruling {
    Pass,
    Fail,
    Points(f64),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Decided {
    pub decision: Option<Ruling>,
    /// For the student. It may have several lines, and needs no decision.
    pub comment: String,
    /// Set only while a decision on work that has since changed waits for a new one.
    pub earlier: Option<Earlier>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Earlier {
    pub decision: Ruling,
    pub comment: String,
}

impl Ruling {
    pub fn parse(text: &str) -> Option<Self> {
        match text.trim().to_lowercase().as_str() {
            "pass" => Some(Self::Pass),
            "fail" => Some(Self::Fail),
            other => number(other).map(Self::Points),
        }
    }

    fn points(self) -> Option<f64> {
        if let Self::Points(points) = self { Some(points) } else { None }
    }
}

/// Reads a number as a spreadsheet in any language writes it.
pub fn number(text: &str) -> Option<f64> {
    let plain = text.trim().replace(',', ".").replace('\u{2212}', "-");
    plain.parse().ok().map(super::rounded).filter(|number| number.is_finite())
}

impl Decided {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn points(&self) -> Option<f64> {
        self.decision?.points()
    }

    pub(super) fn earlier_points(&self) -> Option<f64> {
        self.earlier.as_ref()?.decision.points()
    }

    /// The decision and its comment, in words for the student.
    pub fn note(&self) -> Option<String> {
        let comment = &self.comment;
        let note = match (self.decision, &self.earlier) {
            (Some(decision), _) => format!("The instructor decided: {decision}. {comment}"),
            (None, Some(_)) => {
                format!("The work has changed, so the instructor will decide again. {comment}")
            }
            (None, None) if comment.is_empty() => return None,
            (None, None) => format!("The instructor's comment: {comment}"),
        };
        Some(note.trim_end().to_owned())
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

impl Serialize for Ruling {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Points(points) => serializer.serialize_f64(*points),
            word => serializer.collect_str(word),
        }
    }
}

#[test]
fn a_ruling_is_read_as_people_write_it() {
    let read = [" PASS ", "2,5", "+3", "\u{2212}1.5", "nan", "inf", "1e308", "1,2,3", "ok"]
        .map(|text| Ruling::parse(text).map_or("?".into(), |it| it.to_string()));
    assert_eq!(read, ["pass", "2.5", "3", "-1.5", "?", "?", "?", "?", "?"]);
}
