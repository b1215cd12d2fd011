//! The class page, which is for the instructor alone.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use askama::Template;
use tictactoe_common::text::{self, count};

use super::{Explanation, Page, Worklist, by_name, policy};
use crate::course::Purpose;
use crate::report::{CheckResult, Outcome, Report, Stray, StudentResult, html};
use crate::score::Parts;
use crate::{ADJUST, TOTAL};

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

/// Where the class page is shown.
#[derive(Clone, Copy)]
pub enum Mode<'a> {
    /// As `index.html`, with links to the students' pages.
    File,
    /// As the first page of `review`, with links to the marking pages.
    Marking {
        /// A warning of the server's own.
        warning: Option<&'a str>,
        /// The `--out` folder.
        folder: &'a Path,
    },
}

#[derive(Template)]
#[template(path = "class.html")]
struct ClassPage<'a> {
    policy: &'a str,
    report: &'a Report,
    mode: Mode<'a>,
    worklist: Worklist,
    parts: Vec<Part>,
    columns: Vec<&'a CheckResult>,
    /// The students with something open.
    open: Vec<&'a StudentResult>,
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
    fn of(&self, student: &StudentResult) -> f64 {
        (self.pick)(&student.parts)
    }
}

/// What needs the instructor, what has changed, and every student against every check.
pub fn class_page(report: &Report, mode: Mode) -> Result<Page> {
    let policy = policy(Some(SCRIPT));
    let open = by_name(report.submissions.iter().filter(|student| !student.is_final));
    let is_used = |part: &Part| report.submissions.iter().any(|student| part.of(student) != 0.0);
    let parts = PARTS.into_iter().filter(is_used).collect();
    let (worklist, columns) = (Worklist::new(report), report.columns());
    let page = ClassPage { policy: &policy, report, mode, worklist, parts, columns, open };
    Ok(Page { html: page.render()?, policy })
}

impl<'a> ClassPage<'a> {
    fn is_for_marking(&self) -> bool {
        matches!(self.mode, Mode::Marking { .. })
    }

    fn warnings(&self) -> Vec<&str> {
        let own = match self.mode {
            Mode::Marking { warning, .. } => warning,
            Mode::File => None,
        };
        own.into_iter().chain(self.report.warnings.iter().map(String::as_str)).collect()
    }

    fn folder(&self) -> Option<String> {
        match self.mode {
            Mode::Marking { folder, .. } => Some(text::one_line(&folder.to_string_lossy())),
            Mode::File => None,
        }
    }

    fn first_to_mark(&self) -> Option<&StudentResult> {
        self.open.iter().copied().find(|student| !self.worklist.of(student).is_empty())
    }

    fn rows(&self) -> Vec<&StudentResult> {
        let mut rows = by_name(&self.report.submissions);
        rows.sort_by_cached_key(|student| (student.doubts().is_empty(), student.is_final));
        rows
    }

    fn strays(&self, are_programs: bool) -> Vec<&Stray> {
        let strays = self.report.strays.iter();
        strays.filter(|stray| stray.looks_like_a_program == are_programs).collect()
    }

    fn in_doubt(&self) -> Vec<&StudentResult> {
        self.open
            .iter()
            .copied()
            .filter(|student| !self.worklist.doubts(student).is_empty())
            .collect()
    }

    /// The items that are open for several students, with how many.
    fn shared_doubts(&self) -> Vec<(&str, usize)> {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for student in &self.open {
            for id in self.worklist.doubts(student) {
                let takes_points = student.overall_item(id).is_none_or(|item| item.range.is_some());
                if takes_points && student.decided(id).reopened.is_none() {
                    *counts.entry(id).or_default() += 1;
                }
            }
        }
        counts.into_iter().filter(|(_, students)| *students > 1).collect()
    }

    /// The grader's message, if that is why an item is open.
    fn explanation(&self, student: &'a StudentResult, id: &str) -> Option<Explanation<'a>> {
        if student.decided(id).reopened.is_some() {
            return None;
        }
        Explanation::of(self.report, student, student.telling_check(id)?)
    }

    /// How many students have manual items that are not marked yet.
    fn unmarked(&self) -> usize {
        let is_unmarked = |check: &CheckResult| check.is_manual() && check.is_open();
        self.open.iter().filter(|student| student.checks.iter().any(is_unmarked)).count()
    }

    fn late(&self) -> usize {
        self.report.submissions.iter().filter(|student| student.late).count()
    }

    fn decided(&self) -> Vec<&StudentResult> {
        let students = self.report.submissions.iter();
        by_name(students.filter(|student| student.decisions().next().is_some()))
    }
}

/// What the search box looks in.
fn search_text(student: &StudentResult) -> String {
    let id = student.id.as_deref().unwrap_or_default();
    format!("{} {} {id}", student.display_name, student.name)
}

/// The values of the page's "Show" list that keep this student.
fn tags(student: &StudentResult) -> String {
    let states = [
        ("all", true),
        ("open", !student.is_final),
        ("final", student.is_final),
        ("doubt", !student.doubts().is_empty()),
        ("late", student.late),
        ("decided", student.decisions().next().is_some()),
        ("same", !student.same_as.is_empty()),
    ];
    let mut tags: Vec<String> = student.failures().into_iter().map(failure_tag).collect();
    for (tag, holds) in states {
        if holds {
            tags.push(tag.to_owned());
        }
    }
    tags.join(" ")
}

fn failure_tag(check: &CheckResult) -> String {
    format!("failed:{}", check.id)
}

/// A symbol, or the points where a symbol would not tell them.
fn cell_text(check: &CheckResult) -> String {
    match check.outcome() {
        Outcome::Open if check.is_covered => "·".to_owned(),
        Outcome::Open => Outcome::Open.symbol().to_owned(),
        outcome if check.is_manual() || outcome == Outcome::Partial => check.score().to_string(),
        outcome => outcome.symbol().to_owned(),
    }
}

/// Orders a column by outcome, and then by the share of the points.
fn rank(check: &CheckResult) -> f64 {
    let place = OUTCOMES.iter().take_while(|&&outcome| outcome != check.outcome()).count();
    place as f64 + (check.score() - check.range().0) / (check.weight + 1.0)
}

fn what_it_carries(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Grades => "the grades",
        Purpose::Feedback => "the feedback",
    }
}
