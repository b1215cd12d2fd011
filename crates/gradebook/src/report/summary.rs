//! A class in the terminal. The text has colour codes, for a stream that can drop them.

use tictactoe_common::text;
use unicode_width::UnicodeWidthStr;

use super::terminal::{BOLD, indented};
use super::{Report, Stray, StudentResult};
use crate::WHOLE_PROGRAM;

const CHECKS_RANKED: usize = 5;
const HARMLESS_FILES_SHOWN: usize = 20;
const WIDEST_NAME: usize = 32;

impl Report {
    /// A line for each student. What needs a person comes first, and changed grades come last,
    /// where they stay on the screen.
    pub fn summary(&self) -> String {
        let (mut in_doubt, mut unmarked, mut graded) = (Vec::new(), Vec::new(), Vec::new());
        let widths = self.submissions.iter().map(|student| student.display_name.width());
        let width = widths.max().unwrap_or(0).min(WIDEST_NAME);
        // At a deadline for the documents alone, a missing program is what everyone waits for.
        let has_programs = self.submissions.iter().any(|student| student.has_program);
        for student in &self.submissions {
            let mut doubts = student.doubts();
            doubts.retain(|id| has_programs || *id != WHOLE_PROGRAM);
            let line = student_line(student, &doubts, width);
            if student.is_final {
                graded.push(line);
            } else if doubts.is_empty() {
                unmarked.push(line);
            } else {
                in_doubt.push(line);
            }
        }
        let ranked = self.most_failed().into_iter().take(CHECKS_RANKED);
        let ranked = ranked.map(|(check, students)| format!("{}: {}", check.id, students.len()));
        let same = self.same_programs().into_iter().map(|group| {
            let names: Vec<&str> = group.iter().map(|one| one.display_name.as_str()).collect();
            names.join(", ")
        });
        let handed_in = self.submissions.iter().filter(|student| !student.handed_in_nothing);
        let size = text::count(handed_in.count(), "submission");
        let sections = [
            self.ungraded_programs(),
            self.download.as_ref().map(|download| {
                format!("Read as {download} (--kind chooses another kind): {size}\n")
            }),
            counted("Needs a human look", in_doubt),
            counted(
                if has_programs { "Waiting only for the manual items" } else { "No program yet" },
                unmarked,
            ),
            counted("Graded", graded),
            counted("Handed in nothing", self.missing.clone()),
            section("Failed most", ranked),
            section("The same apart from names, comments and layout (this costs no points)", same),
            section("Ignored, as nobody's submission", self.stray_lines(false)),
            self.changed_grades(),
        ];
        sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    /// The list of [`Self::changes`], if there are any.
    pub fn changed_grades(&self) -> Option<String> {
        let lines = self.changes.iter().map(ToString::to_string);
        counted("Final grades that changed", lines.collect())
    }

    pub(super) fn ungraded_programs(&self) -> Option<String> {
        section("Not graded: this looks like a program, and is nobody's", self.stray_lines(true))
    }

    fn stray_lines(&self, programs: bool) -> Vec<String> {
        let chosen = self.strays.iter().filter(|stray| stray.looks_like_a_program == programs);
        let mut lines: Vec<String> =
            chosen.map(|Stray { name, reason, .. }| format!("{name}: {reason}")).collect();
        if !programs && let Some(more @ 2..) = lines.len().checked_sub(HARMLESS_FILES_SHOWN) {
            let rest = format!("and {more} more, which the class page and the JSON list");
            lines.splice(HARMLESS_FILES_SHOWN.., [rest]);
        }
        lines
    }
}

fn counted(heading: &str, lines: Vec<String>) -> Option<String> {
    section(&format!("{heading} ({})", lines.len()), lines)
}

fn section(heading: &str, lines: impl IntoIterator<Item = String>) -> Option<String> {
    let body: String = lines.into_iter().map(|line| indented(&line, 2)).collect();
    (!body.is_empty()).then(|| format!("{BOLD}{heading}{BOLD:#}\n{body}"))
}

fn student_line(student: &StudentResult, doubts: &[&str], width: usize) -> String {
    let name = &student.display_name;
    let padding = " ".repeat(width.saturating_sub(name.width()));
    let late = if student.late { " (late)" } else { "" };
    let mut line = format!("{name}{padding}  {}{late}", student.headline());
    let failed: Vec<&str> = student.failures().iter().map(|check| check.id.as_str()).collect();
    if !failed.is_empty() {
        line += &format!("  failed: {}", failed.join(", "));
    }
    if let [first, rest @ ..] = doubts {
        let more =
            if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        line += &format!("\n  {first}{more}: {}", text::clip(&student.why_open(first), 400));
    }
    for note in student.notes() {
        line += &format!("\n  {}", text::clip(&text::one_line(&note), 400));
    }
    line
}
