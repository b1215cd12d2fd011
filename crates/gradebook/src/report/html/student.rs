//! A student's page. It is sent to them, so it says nothing of anyone else.

use anyhow::Result;
use askama::Template;
use tictactoe_assignment::Status;

use super::{Explanation, Page, policy};
use crate::report::{CheckResult, Group, Outcome, Report, StudentResult};
use crate::{ADJUST, TOTAL, WHOLE_PROGRAM};

#[derive(Template)]
#[template(path = "student.html")]
struct StudentPage<'a> {
    policy: &'a str,
    report: &'a Report,
    student: &'a StudentResult,
    /// The check to fix first, and the others that need explaining, in the order of their sections.
    first: Option<Group<'a>>,
    others: Vec<Group<'a>>,
}

/// Where a check is explained, below the table of all checks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    ToFix,
    Open,
    Skipped,
    ExtraCredit,
}

/// One file that needs nothing else, and has no script.
pub fn student_page(report: &Report, student: &StudentResult) -> Result<Page> {
    let mut others = student.groups();
    others.retain(|group| needs_explaining(group) && student.has_program);
    for group in &mut others {
        group.hidden.retain(|check| is_listed(check));
    }
    others.sort_by_key(|group| Section::of(group.cause));
    let to_fix = student.first_to_fix().map(|check| &check.id);
    let place = others.iter().position(|group| Some(&group.cause.id) == to_fix);
    let place = place.or_else(|| others.iter().position(|group| group.cause.is_failure()));
    let first = place.map(|place| others.remove(place));
    let policy = policy(None);
    let html = StudentPage { policy: &policy, report, student, first, others }.render()?;
    Ok(Page { html, policy })
}

/// A review that the instructor has settled with one mark for everything says nothing to a student.
fn is_listed(check: &CheckResult) -> bool {
    !(check.is_covered && check.status() == Status::Review && check.decided.comment.is_empty())
}

fn needs_explaining(Group { cause, hidden }: &Group) -> bool {
    match cause.outcome() {
        _ if cause.is_manual() => false,
        Outcome::Pass => false,
        Outcome::Open => !cause.is_covered,
        // The table has room for the reason of a lone skip.
        Outcome::Skip => !hidden.is_empty(),
        Outcome::Fail | Outcome::Partial | Outcome::Unearned => true,
    }
}

/// A covered check has no points of its own, so that those shown add up to the score.
fn points(check: &CheckResult) -> String {
    if check.is_covered { String::new() } else { check.points() }
}

impl Section {
    fn of(check: &CheckResult) -> Self {
        match check.outcome() {
            _ if check.is_failure() => Self::ToFix,
            Outcome::Open => Self::Open,
            Outcome::Skip => Self::Skipped,
            _ => Self::ExtraCredit,
        }
    }

    fn heading(self) -> &'static str {
        match self {
            Self::ToFix => "Also to fix",
            Self::Open => "Left to your instructor",
            Self::Skipped => "Not checked",
            Self::ExtraCredit => "Extra credit",
        }
    }
}

impl<'a> StudentPage<'a> {
    fn listed(&self) -> Vec<&CheckResult> {
        let mut listed: Vec<_> =
            self.student.checks.iter().filter(|check| is_listed(check)).collect();
        if !self.student.has_program {
            let has_documents = !self.student.handed_in_nothing;
            listed.retain(|check| !check.decided.is_empty() || check.is_manual() && has_documents);
        }
        listed
    }

    /// The instructor's comments on the work as a whole, each with the id of its item.
    fn general_comments(&self) -> Vec<(&str, &str)> {
        let items = self.student.overall.iter();
        items
            .filter(|item| [WHOLE_PROGRAM, ADJUST, TOTAL].contains(&item.id))
            .filter(|item| !item.decided.comment.is_empty())
            .map(|item| (item.id, item.decided.comment.as_str()))
            .collect()
    }

    /// What the grader said, unless the instructor has answered or overruled it.
    fn explanation(&self, check: &'a CheckResult) -> Option<Explanation<'a>> {
        let is_settled = check.decided.decision.is_some() || check.is_covered;
        let is_replaced = match check.grader_status() {
            Status::Review => is_settled,
            Status::Fail => check.status() == Status::Pass,
            Status::Pass | Status::Skip => check.decided.decision.is_some(),
        };
        if is_replaced { None } else { Explanation::of(self.report, self.student, check) }
    }

    /// The grader's own verdict, where the instructor has put another in its place.
    fn overruled(&self, check: &CheckResult) -> Option<&'static str> {
        let own = check.grader_status();
        let is_overruled =
            check.decided.decision.is_some() && own != Status::Review && own != check.status();
        is_overruled.then(|| own.as_str())
    }

    fn is_explained(&self, check: &CheckResult) -> bool {
        let groups = self.first.iter().chain(&self.others);
        groups
            .flat_map(|group| group.hidden.iter().chain([&group.cause]))
            .any(|explained| explained.id == check.id)
    }

    fn has_unclear_checks(&self) -> bool {
        self.others
            .iter()
            .any(|group| matches!(group.cause.outcome(), Outcome::Open | Outcome::Skip))
    }

    fn has_covered_checks(&self) -> bool {
        self.student.checks.iter().any(|check| check.is_covered)
    }

    fn sections(&self) -> impl Iterator<Item = &[Group<'a>]> {
        self.others.chunk_by(|one, next| Section::of(one.cause) == Section::of(next.cause))
    }
}
