//! The report as text. It has colour codes, for a stream that drops them where they are unwanted.

use anstyle::{AnsiColor, Style};

use super::{CheckResult, Outcome, Report, StudentResult};
use crate::decided::{ADJUST, TOTAL, WHOLE_PROGRAM};
use crate::score::Parts;
use tictactoe_common::text;

pub(super) const BOLD: Style = Style::new().bold();
const TYPED: Style = AnsiColor::Cyan.on_default().bold();
/// Of the column of statuses, and so of the margin of evidence.
const STATUS_WIDTH: usize = 8;

impl Report {
    /// Every check of every submission, with the evidence for each fault.
    pub fn text(&self) -> String {
        let students = self.submissions.iter().map(details);
        self.ungraded_programs().into_iter().chain(students).collect::<Vec<_>>().join("\n")
    }
}

pub(super) fn indented(text: &str, margin: usize) -> String {
    let line = |line| format!("{}\n", format!("{:margin$}{line}", "").trim_end());
    text.lines().map(line).collect()
}

fn details(graded: &StudentResult) -> String {
    let width = graded.checks.iter().map(|mark| mark.id.chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for group in sharing_a_reason(graded) {
        let mark = group[0];
        let (style, status) = (style(mark.outcome()), mark.outcome().as_str());
        text += &format!("{style}{status:STATUS_WIDTH$}{style:#} ");
        let mut below = String::new();
        if let [_] = group[..] {
            text += &format!("{:width$}  {:>5}  {}\n", mark.id, mark.points(), mark.message());
        } else {
            text += &format!(
                "{:width$}  {:5}  {}\n",
                text::count(group.len(), "check"),
                "",
                mark.message()
            );
            let ids: Vec<&str> = group.iter().map(|mark| mark.id.as_str()).collect();
            below.extend(ids.chunks(7).map(|ids| ids.join(", ") + "\n"));
        }
        below.extend(mark.decided.note().map(|note| note + "\n"));
        below += &evidence(mark, |typed| format!("{TYPED}{typed}{TYPED:#}"));
        text += &indented(&below, STATUS_WIDTH + 1);
    }
    format!("{text}\n{}{BOLD}{}: {}{BOLD:#}\n", remarks(graded), graded.name, graded.headline())
}

/// The marks in order. Those that one cause kept from being judged are together.
fn sharing_a_reason(student: &StudentResult) -> Vec<Vec<&CheckResult>> {
    let mut lines = Vec::new();
    for group in student.groups() {
        let (alike, others): (Vec<_>, Vec<_>) =
            group.hidden.iter().partition(|hidden| hidden.status() == group.cause.status());
        lines.push([vec![group.cause], alike].concat());
        if !others.is_empty() {
            lines.push(others);
        }
    }
    lines
}

/// What a student should know besides the marks and the score.
pub(super) fn remarks(graded: &StudentResult) -> String {
    let first = graded.first_to_fix().map(|mark| {
        let label = if mark.is_failure() { "Fix first" } else { "Look first at" };
        format!("{label} ({}): {}", mark.id, mark.message())
    });
    let whole = [WHOLE_PROGRAM, ADJUST, TOTAL].map(|id| (id, graded.decided(id)));
    let notes = whole.into_iter().filter_map(|(id, it)| Some(format!("{id}: {}", it.note()?)));
    let has_parts = graded.parts != Parts { points: graded.parts.points, ..Parts::default() };
    let lines = (graded.file.iter().map(|file| format!("Graded file: {file}")))
        .chain(first)
        .chain(notes)
        .chain(has_parts.then(|| format!("Made up of: {}", graded.breakdown())));
    lines.map(|line| line + "\n").collect()
}

/// What was typed, and the dialogue as a quotation. Only typing is painted, and has `⏎` after it.
pub(super) fn evidence(mark: &CheckResult, paint: impl Fn(&str) -> String) -> String {
    let typed = (!mark.evidence().inputs.is_empty()).then(|| format!("Typed: {}\n", mark.typed()));
    let quoted = mark.evidence().dialogue.0.iter().map(|line| {
        let printed = &line.printed;
        let typed =
            line.typed.as_ref().map(|typed| paint(&format!("{typed}⏎"))).unwrap_or_default();
        format!("> {printed}{typed}\n")
    });
    typed.into_iter().chain(quoted).collect()
}

fn style(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Pass => AnsiColor::Green.on_default(),
        Outcome::Fail => AnsiColor::Red.on_default().bold(),
        Outcome::Partial => AnsiColor::Yellow.on_default(),
        Outcome::Open => AnsiColor::Yellow.on_default().bold(),
        Outcome::Skip | Outcome::Unearned => Style::new().dimmed(),
    }
}
