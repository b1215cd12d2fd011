//! One check's result.

use serde::Serialize;

use crate::check::{Evidence, Verdict};
use crate::score::rubric::Line;
use crate::score::{Decided, Item, Role};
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
    pub(crate) role: Role,
    pub(crate) weight: f64,
    /// The grader's own status.
    pub(crate) verdict: Status,
    #[serde(rename = "instructor", skip_serializing_if = "Decided::is_empty")]
    pub(crate) decided: Decided,
}

/// A status as a reader should see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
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
        let message = verdict.map_or("The instructor marks this.", |verdict| &verdict.message);
        let evidence = verdict.map(|verdict| verdict.evidence.clone()).unwrap_or_default();
        Self::new([&line.id, title, message], item, &evidence)
    }

    pub(super) fn of_replay(transcript: &Transcript, replay: &Replay) -> Self {
        let title = &transcript.header.title;
        let (verdict, message, evidence) = match &replay.failure {
            None => (Status::Pass, title.clone(), Evidence::default()),
            Some(failure) => (
                Status::Fail,
                format!("{}:{}: {}", transcript.path.display(), failure.line, failure.reason),
                Evidence {
                    inputs: transcript.inputs().into_iter().map(str::to_owned).collect(),
                    dialogue: failure.diff.clone(),
                },
            ),
        };
        let item = Item { role: Role::Points, weight: 1.0, verdict, decided: &Decided::default() };
        Self::new([&transcript.name(), title, &message], item, &evidence)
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
            dialogue: text::printable(evidence.dialogue.trim_end()),
            role: item.role,
            weight: item.weight,
            verdict: item.verdict,
            decided: item.decided.clone(),
        }
    }

    pub(super) fn item(&self) -> Item<'_> {
        Item { role: self.role, weight: self.weight, verdict: self.verdict, decided: &self.decided }
    }

    pub(crate) fn outcome(&self) -> Outcome {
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
    pub(crate) fn is_open(&self) -> bool {
        self.item().is_open()
    }

    /// Whether the program lacks something that is required.
    pub(crate) fn is_failure(&self) -> bool {
        self.status == Status::Fail && matches!(self.role, Role::Points | Role::Deduction)
    }

    /// The least and the most points that a decision may give.
    pub(crate) fn range(&self) -> (f64, f64) {
        self.role.range(self.weight)
    }

    /// Such as `4/5`, `-10` or `?/4`.
    pub(crate) fn points(&self) -> String {
        match (self.is_open(), self.max_score > 0.0) {
            (true, true) => format!("?/{}", self.max_score),
            (true, false) => "?".to_owned(),
            (_, true) => format!("{}/{}", self.score, self.max_score),
            (_, false) if self.score == 0.0 => "0".to_owned(),
            (_, false) => format!("{:+}", self.score),
        }
    }

    /// All the typed lines, on one line.
    pub(crate) fn typed(&self) -> String {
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
    pub(crate) fn dialogue_lines(&self) -> Vec<(String, Option<&str>)> {
        self.dialogue.lines().map(printed_and_typed).collect()
    }
}

/// A program's own `<<` is written `\<<`, and its own backslashes before a `<<` are doubled.
fn printed_and_typed(line: &str) -> (String, Option<&str>) {
    let (mut printed, mut rest) = (String::new(), line);
    while let Some((before, after)) = rest.split_once("<<") {
        let words = before.trim_end_matches('\\');
        let backslashes = before.len() - words.len();
        printed += &before[..words.len() + backslashes / 2];
        if backslashes % 2 == 0
            && let Some(typed) = after.strip_suffix(">>")
        {
            // A prompt may end in a `<` of its own.
            let bare = typed.trim_start_matches('<');
            return (printed + &typed[..typed.len() - bare.len()], Some(bare));
        }
        printed += "<<";
        rest = after;
    }
    (printed + rest, None)
}

#[test]
fn only_typing_is_taken_for_typing() {
    let lines = ["Row? <<1>>", r"\<<Menu>>", r"\<<Go>> \\<<>>", r"a\b <<<2>>", "x << 1"];
    let expected = [
        ("Row? ", Some("1")),
        ("<<Menu>>", None),
        (r"<<Go>> \", Some("")),
        (r"a\b <", Some("2")),
        ("x << 1", None),
    ];
    assert_eq!(lines.map(printed_and_typed), expected.map(|(it, typed)| (it.to_owned(), typed)));
}
