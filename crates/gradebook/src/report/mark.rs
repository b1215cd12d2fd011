//! One check's result.

use serde::Serialize;

use crate::score::rubric::Line;
use crate::score::{Decided, Item, Role};
use tictactoe_assignment::Status;
use tictactoe_assignment::{Evidence, Verdict};
use tictactoe_common::text;

/// A check's status, points and evidence.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The check's id, as in a rubric.
    pub id: String,
    /// What holds when it passes.
    pub title: String,
    /// What the grader can say, unless the instructor has decided.
    pub status: Status,
    /// Why, in a sentence or two.
    pub message: String,
    /// What it adds to the score; negative for a deduction.
    pub score: f64,
    /// What it adds to the maximum.
    pub max_score: f64,
    /// Its weight, if it needs a review.
    pub undecided: f64,
    /// The lines that were typed to show a fault.
    pub inputs: Vec<String>,
    /// The dialogue that shows it, with what was typed as `<<text>>`.
    pub dialogue: String,
    pub role: Role,
    pub weight: f64,
    /// The grader's own status.
    pub verdict: Status,
    #[serde(rename = "instructor", skip_serializing_if = "Decided::is_empty")]
    pub decided: Decided,
}

/// A status as a reader should see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Pass,
    Fail,
    /// The instructor gave some of the points.
    Partial,
    Open,
    Skip,
    /// Extra credit that was not earned, which is no failure.
    Unearned,
}

impl Outcome {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Partial => "partial",
            Self::Open => "review",
            Self::Skip => "skip",
            Self::Unearned => "unearned",
        }
    }
}

impl Mark {
    /// A manual item has no verdict.
    pub(super) fn of(line: &Line, verdict: Option<&Verdict>, decided: Decided) -> Self {
        let status = verdict.map_or(Status::Review, |verdict| verdict.status);
        let item =
            Item { role: line.role, weight: line.weight, verdict: status, decided: &decided };
        let title = line.check.map_or("Marked by the instructor", |check| check.title());
        let message = verdict
            .map_or("The instructor marks this.".to_owned(), |verdict| verdict.message.to_string());
        let evidence = verdict.map(|verdict| verdict.evidence.clone()).unwrap_or_default();
        Self::new([&line.id, title, &message], item, &evidence)
    }

    fn new(words: [&str; 3], item: Item, evidence: &Evidence) -> Self {
        let [id, title, message] = words.map(text::one_line);
        Self {
            id,
            title,
            status: item.status(),
            message,
            score: item.score(),
            max_score: item.max_score(),
            undecided: item.undecided(),
            inputs: evidence.inputs.iter().map(|line| text::one_line(line)).collect(),
            dialogue: text::printable(evidence.dialogue.to_string().trim_end()),
            role: item.role,
            weight: item.weight,
            verdict: item.verdict,
            decided: item.decided.clone(),
        }
    }

    pub(super) fn item(&self) -> Item<'_> {
        Item { role: self.role, weight: self.weight, verdict: self.verdict, decided: &self.decided }
    }

    pub fn outcome(&self) -> Outcome {
        match self.status {
            Status::Pass => Outcome::Pass,
            Status::Review => Outcome::Open,
            Status::Skip => Outcome::Skip,
            Status::Fail if self.score > self.range().0 => Outcome::Partial,
            Status::Fail if self.role == Role::ExtraCredit => Outcome::Unearned,
            Status::Fail => Outcome::Fail,
        }
    }

    /// Whether points wait for a person.
    pub fn is_open(&self) -> bool {
        self.item().is_open()
    }

    /// Whether the program lacks something that is required.
    pub fn is_failure(&self) -> bool {
        self.status == Status::Fail && matches!(self.role, Role::Points | Role::Deduction)
    }

    /// The least and the most points that a decision may give.
    pub fn range(&self) -> (f64, f64) {
        self.role.range(self.weight)
    }

    /// Such as `4/5`, `-10` or `?/4`.
    pub fn points(&self) -> String {
        match (self.is_open(), self.max_score > 0.0) {
            (true, true) => format!("?/{}", self.max_score),
            (true, false) => "?".to_owned(),
            (_, true) => format!("{}/{}", self.score, self.max_score),
            (_, false) if self.score == 0.0 => "0".to_owned(),
            (_, false) => format!("{:+}", self.score),
        }
    }

    /// All the typed lines, on one line.
    pub fn typed(&self) -> String {
        let shown = |line: &String| {
            if line.is_empty() {
                "(empty)".into()
            } else if line.contains(',') || line.trim() != line {
                format!("\"{line}\"")
            } else {
                line.clone()
            }
        };
        self.inputs.iter().map(shown).collect::<Vec<_>>().join(", ")
    }

    /// Each line of the dialogue, as what the program printed and what was typed after it.
    pub fn dialogue_lines(&self) -> Vec<(String, Option<String>)> {
        let lines = tictactoe_assignment::Dialogue::parse(&self.dialogue).0;
        lines.into_iter().map(|line| (line.printed, line.typed)).collect()
    }
}
