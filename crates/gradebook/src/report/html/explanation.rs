//! A verdict as every page shows it.

use askama::Template;
use askama::filters::HtmlSafe;
use tictactoe_assignment::{Evidence, Part, Place, Verdict};

use crate::report::{CheckResult, Report, StudentResult};

/// What the grader has to say about a check, beyond its status.
pub struct Explanation<'a> {
    verdict: &'a Verdict,
    replay_command: Option<String>,
}

/// The message with its boards drawn, the line of code, and what to do next.
#[derive(Template)]
#[template(path = "summary.html")]
pub struct Summary<'a> {
    message: &'a [Part],
    place: Option<&'a Place>,
    next_step: Option<&'a str>,
}

/// The game that shows the verdict, and how to play it again.
#[derive(Template)]
#[template(path = "evidence.html")]
pub struct Game<'a> {
    evidence: &'a Evidence,
    replay_command: Option<&'a str>,
}

impl HtmlSafe for Summary<'_> {}
impl HtmlSafe for Game<'_> {}

impl<'a> Explanation<'a> {
    /// There is none for a manual item, or for a pass that only repeats the check's title.
    pub fn of(report: &Report, student: &StudentResult, check: &'a CheckResult) -> Option<Self> {
        Self::with_path(report, student.file.as_deref(), check)
    }

    /// `path` is where the reader has the submission, for the command that replays a game.
    pub fn with_path(report: &Report, path: Option<&str>, check: &'a CheckResult) -> Option<Self> {
        let verdict = check.verdict.as_ref()?;
        if verdict.message == Verdict::pass(verdict.check).message {
            return None;
        }
        let replay_command = path.and_then(|path| verdict.replay_command(report.assignment, path));
        Some(Self { verdict, replay_command })
    }

    /// The message alone.
    pub fn message(&self) -> Summary<'a> {
        Summary { message: self.verdict.message.parts(), place: None, next_step: None }
    }

    /// The line of code alone.
    pub fn place(&self) -> Summary<'a> {
        Summary { message: &[], place: self.verdict.evidence.place.as_ref(), next_step: None }
    }

    /// The message, the line of code and the next step.
    pub fn summary(&self) -> Summary<'a> {
        let Verdict { evidence, next_step, .. } = self.verdict;
        Summary {
            place: evidence.place.as_ref(),
            next_step: next_step.as_deref(),
            ..self.message()
        }
    }

    /// Whether there is a game, some output or a line of code.
    pub fn has_evidence(&self) -> bool {
        let evidence = &self.verdict.evidence;
        !evidence.inputs.is_empty() || !evidence.dialogue.0.is_empty() || evidence.place.is_some()
    }

    /// What was typed and printed, and the command that does it again.
    pub fn evidence(&self) -> Game<'_> {
        Game { evidence: &self.verdict.evidence, replay_command: self.replay_command.as_deref() }
    }
}

#[test]
fn boards_are_drawn_and_everything_else_stays_text() {
    use tictactoe_assignment::{Board, Message};

    let mut board = Board::default();
    board.0[4] = Some("<".to_owned());
    let message = Message::from("<b>[X--/---/---]").and(board);
    let place =
        Place { file: "<i>.py".into(), line: 7, function: Some("<u>".into()), code: "a<s>".into() };
    let summary = Summary { message: message.parts(), place: Some(&place), next_step: Some("<q>") };
    let html = summary.to_string();
    assert_eq!(html.matches("class=\"board\"").count(), 1, "{html}");
    assert!(html.contains("[X--/---/---]") && html.contains("line 7"), "{html}");
    for tag in ["<b>", "<i>", "<u>", "<s>", "<q>", "<<"] {
        assert!(!html.contains(tag), "{html}");
    }
}
