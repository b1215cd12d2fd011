//! The report as text. It has colour codes, for a stream that drops them where they are unwanted.

use anstyle::{AnsiColor, Style};

use super::{Graded, Mark, Report};
use crate::{Status, text};

const BOLD: Style = Style::new().bold();
const CHECKS_RANKED: usize = 5;

impl Report {
    /// Every check of every submission, with the evidence for each fault.
    pub fn text(&self) -> String {
        self.submissions.iter().map(details).collect::<Vec<_>>().join("\n")
    }

    /// A line for each student, with those who need a review first.
    pub fn summary(&self) -> String {
        let (unclear, clear): (Vec<&Graded>, Vec<&Graded>) =
            self.submissions.iter().partition(|it| it.needs_review());
        let width =
            self.submissions.iter().map(|it| it.name.chars().count()).max().unwrap_or(0).min(32);
        let line = |graded: &Graded, remark: String| {
            let late = if graded.late { " (late)" } else { "" };
            format!("  {:width$}  {}{late}{remark}\n", graded.name, graded.total())
        };
        let mut sections = Vec::new();
        let reasons = unclear
            .iter()
            .map(|it| line(it, format!("\n    {}", text::clip(&it.review_reason(), 240))));
        sections
            .push((format!("Needs a human look ({})", unclear.len()), reasons.collect::<String>()));
        let failures = clear.iter().map(|graded| {
            let ids: Vec<&str> =
                graded.having(Status::Fail).iter().map(|mark| mark.id.as_str()).collect();
            line(
                graded,
                if ids.is_empty() {
                    String::new()
                } else {
                    format!("  failed: {}", ids.join(", "))
                },
            )
        });
        sections.push((format!("Graded ({})", clear.len()), failures.collect()));
        let ranked = self.most_failed().into_iter().take(CHECKS_RANKED);
        sections.push((
            "Failed most".into(),
            ranked.map(|(mark, count)| format!("  {}: {count}\n", mark.id)).collect(),
        ));
        sections.push((
            "Ignored, as nobody's submission".into(),
            self.ignored.iter().map(|it| format!("  {it}\n")).collect(),
        ));
        let filled = sections.iter().filter(|(_, body)| !body.is_empty());
        filled
            .map(|(heading, body)| format!("{BOLD}{heading}{BOLD:#}\n{body}"))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

fn details(graded: &Graded) -> String {
    let width = graded.checks.iter().map(|mark| mark.id.chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for mark in &graded.checks {
        let style = style(mark.status);
        let (status, message) = (mark.status.as_str(), &mark.message);
        text += &format!(
            "{style}{status:6}{style:#}  {:width$}  {:>5}  {message}\n",
            mark.id,
            mark.points()
        );
        text.extend(
            evidence(mark)
                .lines()
                .map(|line| format!("{}\n", format!("        {line}").trim_end())),
        );
    }
    text + &format!("{BOLD}{}: {}{BOLD:#}\n", graded.name, graded.total())
}

/// What was typed, and the dialogue as a quotation.
pub(super) fn evidence(mark: &Mark) -> String {
    let typed = (!mark.inputs.is_empty()).then(|| format!("Typed: {}\n", mark.typed()));
    typed.into_iter().chain(mark.dialogue.lines().map(|line| format!("> {line}\n"))).collect()
}

fn style(status: Status) -> Style {
    match status {
        Status::Pass => AnsiColor::Green.on_default(),
        Status::Fail => AnsiColor::Red.on_default().bold(),
        Status::Review => AnsiColor::Yellow.on_default().bold(),
        Status::Skip => Style::new().dimmed(),
    }
}
