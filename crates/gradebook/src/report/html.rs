//! The class page, a page for each student, and the pieces that the marking pages share with them.
//!
//! The templates escape every value, and each page states a content security policy, so that
//! nothing which a student or a marker wrote can act as HTML.

mod class;
mod explanation;
mod student;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use tictactoe_assignment::Status;

use super::{CheckResult, Outcome, Report, StudentResult};
use crate::score::Role;
use crate::{Signature, WHOLE_PROGRAM};
pub use class::{Mode, class_page};
pub use explanation::Explanation;
pub use student::student_page;

/// A whole HTML document.
pub struct Page {
    /// Its text.
    pub html: String,
    /// The content security policy that it states.
    pub policy: String,
}

/// Gives `write` the path and the text of each page of the `--out` folder.
pub fn pages(report: &Report, mut write: impl FnMut(&str, &str) -> Result<()>) -> Result<()> {
    for student in &report.submissions {
        write(&student.page, &student_page(report, student)?.html)?;
    }
    write("index.html", &class_page(report, Mode::File)?.html)
}

/// A content security policy that lets a page load nothing, and run no script but this one.
pub fn policy(script: Option<&str>) -> String {
    let mut policy = "default-src 'none'; base-uri 'none'; style-src 'unsafe-inline'".to_owned();
    if let Some(script) = script {
        // A browser hashes a script with its lines ended in `\n`.
        let hash = Sha256::digest(script.replace("\r\n", "\n"));
        policy += &format!("; script-src 'sha256-{}'", BASE64_STANDARD.encode(hash));
    }
    policy
}

/// Such as "by marker-a, 2025-10-10 22:05 UTC". The last release's decisions have neither.
pub fn signed(signature: &Signature) -> String {
    match (signature.by.as_str(), signature.at.as_str()) {
        ("", at) => at.to_owned(),
        (by, "") => format!("by {by}"),
        (by, at) => format!("by {by}, {at}"),
    }
}

/// In the order of the names that the pages show.
pub fn by_name<'a>(
    students: impl IntoIterator<Item = &'a StudentResult>,
) -> Vec<&'a StudentResult> {
    let mut students: Vec<_> = students.into_iter().collect();
    students.sort_by_cached_key(|student| student.display_name.to_lowercase());
    students
}

/// Says which open items a marker is led to. At a deadline for the documents alone, nobody has a
/// program yet, and so that is nothing to decide.
#[derive(Clone, Copy)]
pub struct Worklist {
    awaits_programs: bool,
}

impl Worklist {
    /// The worklist of a class.
    pub fn new(report: &Report) -> Self {
        Self { awaits_programs: !report.submissions.iter().any(|student| student.has_program) }
    }

    /// The ids of a student's items that can be decided now.
    pub fn of(self, student: &StudentResult) -> Vec<&str> {
        self.due(student.open_items())
    }

    /// Those other than the manual items that every student waits for.
    fn doubts(self, student: &StudentResult) -> Vec<&str> {
        self.due(student.doubts())
    }

    fn due(self, mut ids: Vec<&str>) -> Vec<&str> {
        ids.retain(|id| !(self.awaits_programs && *id == WHOLE_PROGRAM));
        ids
    }
}

impl Outcome {
    /// Tells outcomes apart without colour.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Pass => "✓",
            Self::Fail => "✗",
            Self::Partial => "◐",
            Self::Open => "?",
            Self::Skip => "–",
            Self::Unearned => "○",
        }
    }

    /// What a page calls it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Partial => "in part",
            Self::Unearned => "not earned",
            other => other.as_str(),
        }
    }
}

impl CheckResult {
    /// A check's title, or a manual item's id.
    pub fn heading(&self) -> &str {
        if self.is_manual() { &self.id } else { self.title() }
    }

    /// What goes under the heading, such as `no-globals · failing deducts 10`.
    pub fn caption(&self) -> String {
        let Self { id, weight, .. } = self;
        match self.role {
            Role::Points => id.clone(),
            Role::Deduction => format!("{id} · failing deducts {weight}"),
            Role::ExtraCredit => format!("{id} · extra credit of {weight}"),
            Role::Manual => self.title().to_owned(),
        }
    }
}

impl StudentResult {
    /// The check whose verdict says why an item needs a decision. For the whole program, that is
    /// the check which kept it from being played.
    pub fn telling_check(&self, id: &str) -> Option<&CheckResult> {
        if id != WHOLE_PROGRAM || !self.is_unplayed() {
            return self.check(id);
        }
        let is_a_problem = |check: &&CheckResult| {
            !check.is_manual() && matches!(check.grader_status(), Status::Fail | Status::Review)
        };
        let mut problems = self.checks.iter().filter(is_a_problem);
        problems.clone().find(|check| check.hidden_by().is_none()).or(problems.next())
    }

    /// What was graded, and when, as pairs of a name and a value.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let handed_in = match (self.handed_in.clone(), self.late) {
            _ if self.handed_in_nothing => Some("nothing".to_owned()),
            (Some(date), true) => Some(format!("{date}, late")),
            (None, true) => Some("late".to_owned()),
            (date, false) => date,
        };
        let facts = [
            ("File", self.file.clone()),
            ("Handed in", handed_in),
            ("Version", self.version.clone()),
            ("Graded", self.graded_at.clone()),
            ("Grader", self.grader.clone()),
        ];
        facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}
