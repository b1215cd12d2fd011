//! One check's result.

use serde::Serialize;

use crate::check::Evidence;
use crate::transcript::{Replay, Transcript};
use crate::{Status, text};

/// A check's status, points and evidence.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The check's id, as in a rubric.
    pub id: String,
    /// What holds when it passes.
    pub title: String,
    /// What the grader can say.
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
}

impl Mark {
    pub(crate) fn new(id: &str, title: &str, status: Status, message: &str) -> Self {
        let [id, title, message] = [id, title, message].map(text::one_line);
        Self {
            id,
            title,
            status,
            message,
            score: 0.0,
            max_score: 0.0,
            undecided: 0.0,
            inputs: Vec::new(),
            dialogue: String::new(),
        }
    }

    pub(crate) fn with_evidence(self, evidence: &Evidence) -> Self {
        let inputs = evidence.inputs.iter().map(|line| text::one_line(line)).collect();
        Self { inputs, dialogue: text::printable(evidence.dialogue.trim_end()), ..self }
    }

    pub(super) fn of_replay(transcript: &Transcript, replay: &Replay) -> Self {
        let (id, title) = (transcript.name(), &transcript.header.title);
        let Some(failure) = &replay.failure else {
            return Self {
                score: 1.0,
                max_score: 1.0,
                ..Self::new(&id, title, Status::Pass, title)
            };
        };
        let message = format!("{}:{}: {}", transcript.path.display(), failure.line, failure.reason);
        let evidence = Evidence {
            inputs: transcript.inputs().into_iter().map(str::to_owned).collect(),
            dialogue: failure.diff.clone(),
        };
        Self {
            max_score: 1.0,
            ..Self::new(&id, title, Status::Fail, &message).with_evidence(&evidence)
        }
    }

    /// Such as `4/5`, `-10` or `?/4`.
    pub(super) fn points(&self) -> String {
        match (self.status, self.max_score > 0.0) {
            (Status::Review, true) => format!("?/{}", self.max_score),
            (Status::Review, false) => "?".to_owned(),
            (_, true) => format!("{}/{}", self.score, self.max_score),
            (_, false) if self.score == 0.0 => "0".to_owned(),
            (_, false) => format!("{:+}", self.score),
        }
    }

    /// The typed lines on one line; of very many, the last.
    pub(super) fn typed(&self) -> String {
        let lines = self.inputs.iter().map(|line| {
            if line.is_empty() {
                "(empty)".into()
            } else if line.contains(',') {
                format!("\"{line}\"")
            } else {
                line.clone()
            }
        });
        let left_out = self.inputs.len().saturating_sub(100);
        let note = (left_out > 0).then(|| format!("({left_out} earlier lines)"));
        note.into_iter().chain(lines.skip(left_out)).collect::<Vec<_>>().join(", ")
    }
}
