//! A student's page. It is sent to them, so it says nothing of anyone else.

use anyhow::Result;
use askama::Template;

use super::{Page, policy};
use crate::report::{CheckResult, Outcome, StudentResult};
use crate::{ADJUST, TOTAL};

#[derive(Template)]
#[template(path = "student.html")]
struct Student<'a> {
    policy: &'a str,
    title: &'a str,
    graded: &'a StudentResult,
    first: Option<Finding<'a>>,
    others: Vec<Finding<'a>>,
}

/// One thing to explain, and the checks that it explains.
struct Finding<'a> {
    mark: &'a CheckResult,
    alike: Vec<&'a CheckResult>,
}

pub fn student_page(title: &str, graded: &StudentResult) -> Result<Page> {
    let mut others = findings(graded);
    let to_fix = graded.first_to_fix();
    let place = to_fix.and_then(|mark| others.iter().position(|it| it.explains(mark)));
    let first = place.map(|place| others.remove(place));
    let policy = policy(None);
    Ok(Page { html: Student { policy: &policy, title, graded, first, others }.render()?, policy })
}

fn findings(graded: &StudentResult) -> Vec<Finding<'_>> {
    let mut findings: Vec<Finding> = Vec::new();
    for mark in graded.checks.iter().filter(|it| !it.is_manual() && it.outcome() != Outcome::Pass) {
        match findings.iter_mut().find(|finding| finding.stands_for(mark)) {
            Some(finding) => finding.alike.push(mark),
            None => findings.push(Finding { mark, alike: Vec::new() }),
        }
    }
    // The table has room for the reason of a lone skip.
    findings.retain(|it| it.mark.outcome() != Outcome::Skip || !it.alike.is_empty());
    findings.sort_by_key(Finding::section);
    findings
}

impl Finding<'_> {
    fn stands_for(&self, other: &CheckResult) -> bool {
        let mark = self.mark;
        other.hidden_by().is_some()
            && mark.hidden_by().or(mark.check()) == other.hidden_by()
            && mark.outcome() == other.outcome()
            && mark.decided.is_empty()
            && other.decided.is_empty()
    }

    fn marks(&self) -> impl Iterator<Item = &CheckResult> {
        [self.mark].into_iter().chain(self.alike.iter().copied())
    }

    fn explains(&self, mark: &CheckResult) -> bool {
        self.marks().any(|it| it.id == mark.id)
    }

    /// The place of its section on the page, and the section's heading.
    fn section(&self) -> (u8, &'static str) {
        match self.mark.outcome() {
            _ if self.mark.is_failure() => (0, "Also to fix"),
            Outcome::Open => (1, "Left to your instructor"),
            Outcome::Skip => (2, "Not checked"),
            _ => (3, "Extra credit"),
        }
    }
}

impl CheckResult {
    /// Whether this is a manual item about which its points say everything.
    fn is_bare(&self) -> bool {
        self.is_manual() && self.decided.comment.is_empty() && self.decided.reopened.is_none()
    }
}

impl Student<'_> {
    fn is_explained(&self, mark: &CheckResult) -> bool {
        self.first.iter().chain(&self.others).any(|finding| finding.explains(mark))
    }

    fn has_unclear_checks(&self) -> bool {
        self.others.iter().any(|it| matches!(it.mark.outcome(), Outcome::Open | Outcome::Skip))
    }

    fn sections(&self) -> impl Iterator<Item = &[Finding<'_>]> {
        self.others.chunk_by(|one, next| one.section() == next.section())
    }
}
