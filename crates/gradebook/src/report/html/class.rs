//! The class page, which is for the instructor alone.

use anyhow::Result;
use askama::Template;

use super::{Page, Prose, policy};
use crate::report::{CheckResult, Outcome, Report, Stray, StudentResult};
use crate::score::Parts;
use tictactoe_common::text::count;

const SCRIPT: &str = include_str!("../../../templates/class.js");

/// From the worst to the best, which is how a column sorts.
const OUTCOMES: [Outcome; 6] = [
    Outcome::Fail,
    Outcome::Partial,
    Outcome::Open,
    Outcome::Skip,
    Outcome::Unearned,
    Outcome::Pass,
];

#[derive(Template)]
#[template(path = "class.html")]
struct Class<'a> {
    policy: &'a str,
    report: &'a Report,
    parts: Vec<Part>,
    columns: Vec<&'a CheckResult>,
    /// The students with something open.
    open: Vec<&'a StudentResult>,
    is_for_marking: bool,
}

/// A part of the score beside its points. It has a column if anyone has some.
struct Part {
    heading: &'static str,
    pick: fn(&Parts) -> f64,
}

const PARTS: [Part; 3] = [
    Part { heading: "Deductions", pick: |parts| parts.deductions },
    Part { heading: "Extra credit", pick: |parts| parts.extra_credit },
    Part { heading: "Adjusted", pick: |parts| parts.adjustment },
];

impl Part {
    fn of(&self, graded: &StudentResult) -> f64 {
        (self.pick)(&graded.parts)
    }
}

/// With `is_for_marking`, the page is the start of the review, and its links lead to the controls.
pub fn class_page(report: &Report, is_for_marking: bool) -> Result<Page> {
    let policy = policy(Some(SCRIPT));
    let open = report.submissions.iter().filter(|it| !it.is_final).collect();
    let is_used = |part: &Part| report.submissions.iter().any(|graded| part.of(graded) != 0.0);
    let (parts, columns) = (PARTS.into_iter().filter(is_used).collect(), report.columns());
    let class = Class { policy: &policy, report, parts, columns, open, is_for_marking };
    Ok(Page { html: class.render()?, policy })
}

impl Class<'_> {
    fn rows(&self) -> Vec<&StudentResult> {
        let mut rows: Vec<&StudentResult> = self.report.submissions.iter().collect();
        rows.sort_by_key(|graded| (graded.doubts().is_empty(), graded.is_final));
        rows
    }

    fn strays(&self, are_programs: bool) -> Vec<&Stray> {
        self.report.strays.iter().filter(|it| it.looks_like_a_program == are_programs).collect()
    }

    fn in_doubt(&self) -> Vec<&StudentResult> {
        self.open.iter().copied().filter(|graded| !graded.doubts().is_empty()).collect()
    }

    /// How many students have manual items that are not marked yet.
    fn unmarked(&self) -> usize {
        self.open
            .iter()
            .filter(|graded| graded.checks.iter().any(|it| it.is_manual() && it.is_open()))
            .count()
    }

    fn decided(&self) -> Vec<&StudentResult> {
        self.report.submissions.iter().filter(|it| it.decisions().next().is_some()).collect()
    }
}

impl StudentResult {
    fn first_doubt(&self) -> Prose {
        Prose::of(&self.doubts().first().map(|id| self.why_open(id)).unwrap_or_default())
    }

    /// The values of the page's "Show" list that keep this student.
    fn tags(&self) -> String {
        let states = [
            ("all", true),
            ("open", !self.is_final),
            ("final", self.is_final),
            ("doubt", !self.doubts().is_empty()),
            ("late", self.late),
            ("decided", self.decisions().next().is_some()),
            ("same", !self.same_as.is_empty()),
        ];
        let states = states.into_iter().filter(|(_, holds)| *holds).map(|(tag, _)| tag.to_owned());
        let failures = self.failures().into_iter().map(CheckResult::tag);
        states.chain(failures).collect::<Vec<_>>().join(" ")
    }
}

impl CheckResult {
    fn tag(&self) -> String {
        format!("failed:{}", self.id.replace(' ', "_"))
    }

    /// Points where a symbol would not tell them.
    fn cell(&self) -> String {
        match self.outcome() {
            Outcome::Open => Outcome::Open.symbol().to_owned(),
            outcome if self.is_manual() || outcome == Outcome::Partial => self.score().to_string(),
            outcome => outcome.symbol().to_owned(),
        }
    }

    /// Orders by outcome, and then by the share of the points.
    fn rank(&self) -> f64 {
        let place = OUTCOMES.iter().take_while(|&&outcome| outcome != self.outcome()).count();
        place as f64 + (self.score() - self.range().0) / (self.weight + 1.0)
    }
}
