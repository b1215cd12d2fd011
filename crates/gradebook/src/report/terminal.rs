//! The report as text. It has colour codes, for a stream that drops them where they are unwanted.

use anstyle::{AnsiColor, Style};

use super::{Graded, Mark, Outcome, Report, Stray};
use crate::score::{ADJUST, Parts, Role, TOTAL};
use tictactoe_assignment::Status;
use tictactoe_common::text;

const BOLD: Style = Style::new().bold();
const TYPED: Style = AnsiColor::Cyan.on_default().bold();
const CHECKS_RANKED: usize = 5;
const HARMLESS_FILES_SHOWN: usize = 20;
/// Of the column of statuses, and so of the margin of evidence.
const STATUS_WIDTH: usize = 8;

impl Report {
    /// Every check of every submission, with the evidence for each fault.
    pub fn text(&self) -> String {
        let students = self.submissions.iter().map(details);
        self.ungraded_programs().into_iter().chain(students).collect::<Vec<_>>().join("\n")
    }

    /// A line for each student. Programs that are nobody's come first, and then the reviews.
    pub fn summary(&self) -> String {
        let (clear, unclear): (Vec<&Graded>, Vec<&Graded>) =
            self.submissions.iter().partition(|it| it.is_final);
        let width =
            self.submissions.iter().map(|it| it.name.chars().count()).max().unwrap_or(0).min(32);
        let line = |graded: &&Graded| student_line(graded, width);
        let ranked = self.most_failed().into_iter().take(CHECKS_RANKED);
        let names = |group: Vec<&Graded>| {
            group.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", ")
        };
        let size = text::count(self.submissions.len(), "submission");
        let sections = [
            self.ungraded_programs(),
            self.download.as_ref().map(|download| {
                format!("Read as {download} (--kind chooses another kind): {size}\n")
            }),
            section(&format!("Needs a human look ({})", unclear.len()), unclear.iter().map(line)),
            section(&format!("Graded ({})", clear.len()), clear.iter().map(line)),
            section(&format!("Handed in nothing ({})", self.missing.len()), self.missing.clone()),
            section("Failed most", ranked.map(|(mark, who)| format!("{}: {}", mark.id, who.len()))),
            section(
                "The same apart from names, comments and layout (this costs no points)",
                self.same_programs().into_iter().map(names),
            ),
            section("Ignored, as nobody's submission", self.stray_lines(false)),
        ];
        sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn ungraded_programs(&self) -> Option<String> {
        section("Not graded: this looks like a program, and is nobody's", self.stray_lines(true))
    }

    fn stray_lines(&self, programs: bool) -> Vec<String> {
        let chosen = self.strays.iter().filter(move |it| it.looks_like_a_program == programs);
        let mut lines: Vec<String> =
            chosen.map(|Stray { name, reason, .. }| format!("{name}: {reason}")).collect();
        if !programs && let Some(more @ 2..) = lines.len().checked_sub(HARMLESS_FILES_SHOWN) {
            let rest = format!("and {more} more, which the class page and the JSON list");
            lines.splice(HARMLESS_FILES_SHOWN.., [rest]);
        }
        lines
    }
}

fn section(heading: &str, lines: impl IntoIterator<Item = String>) -> Option<String> {
    let body: String = lines.into_iter().map(|line| indented(&line, 2)).collect();
    (!body.is_empty()).then(|| format!("{BOLD}{heading}{BOLD:#}\n{body}"))
}

fn indented(text: &str, margin: usize) -> String {
    let line = |line| format!("{}\n", format!("{:margin$}{line}", "").trim_end());
    text.lines().map(line).collect()
}

fn student_line(graded: &Graded, width: usize) -> String {
    let late = if graded.late { " (late)" } else { "" };
    let mut line = format!("{:width$}  {}{late}", graded.name, graded.headline());
    let failed: Vec<&str> = graded.failures().iter().map(|mark| mark.id.as_str()).collect();
    if !failed.is_empty() {
        line += &format!("  failed: {}", failed.join(", "));
    }
    if !graded.is_final {
        line += &format!("\n  {}", text::clip(&graded.review_reason(), 240));
    }
    for note in graded.notes() {
        line += &format!("\n  {}", text::clip(&text::one_line(&note), 400));
    }
    line
}

fn details(graded: &Graded) -> String {
    let width = graded.checks.iter().map(|mark| mark.id.chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for group in sharing_a_reason(&graded.checks) {
        let mark = group[0];
        let (style, status) = (style(mark.outcome()), mark.outcome().as_str());
        text += &format!("{style}{status:STATUS_WIDTH$}{style:#} ");
        let mut below = String::new();
        if let [_] = group[..] {
            text += &format!("{:width$}  {:>5}  {}\n", mark.id, mark.points(), mark.message);
        } else {
            text += &format!(
                "{:width$}  {:5}  {}\n",
                text::count(group.len(), "check"),
                "",
                mark.message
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
fn sharing_a_reason(marks: &[Mark]) -> Vec<Vec<&Mark>> {
    let is_hidden = |mark: &Mark| {
        matches!(mark.status, Status::Review | Status::Skip)
            && mark.role != Role::Manual
            && mark.decided.is_empty()
    };
    let mut groups: Vec<Vec<&Mark>> = Vec::new();
    for mark in marks {
        let adds_nothing = |first: &Mark| {
            is_hidden(first)
                && is_hidden(mark)
                && (first.status, &first.message) == (mark.status, &mark.message)
                && (mark.dialogue.is_empty() || mark.dialogue == first.dialogue)
        };
        match groups.iter_mut().find(|group| adds_nothing(group[0])) {
            Some(group) => group.push(mark),
            None => groups.push(vec![mark]),
        }
    }
    groups
}

/// What a student should know besides the marks and the score.
pub(super) fn remarks(graded: &Graded) -> String {
    let first = graded.first_to_fix().map(|mark| {
        let label = if mark.is_failure() { "Fix first" } else { "Look first at" };
        format!("{label} ({}): {}", mark.id, mark.message)
    });
    let whole = [(ADJUST, &graded.adjust), (TOTAL, &graded.total)];
    let notes = whole.into_iter().filter_map(|(id, it)| Some(format!("{id}: {}", it.note()?)));
    let has_parts = graded.parts != Parts { points: graded.parts.points, ..Parts::default() };
    let lines = (graded.file.iter().map(|file| format!("Graded file: {file}")))
        .chain(first)
        .chain(notes)
        .chain(has_parts.then(|| format!("Made up of: {}", graded.breakdown())));
    lines.map(|line| line + "\n").collect()
}

/// What was typed, and the dialogue as a quotation. Only typing is painted, and has `⏎` after it.
pub(super) fn evidence(mark: &Mark, paint: impl Fn(&str) -> String) -> String {
    let typed = (!mark.inputs.is_empty()).then(|| format!("Typed: {}\n", mark.typed()));
    let quoted = mark.dialogue_lines().into_iter().map(|(printed, typed)| {
        let typed = typed.map(|typed| paint(&format!("{typed}⏎"))).unwrap_or_default();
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
