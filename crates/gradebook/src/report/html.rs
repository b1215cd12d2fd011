//! The class page, and a page for each student. The templates escape everything.

mod class;
mod prose;
mod student;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::{CheckResult, Outcome, Report, StudentResult};
use crate::score::Role;
pub use class::class_page;
pub use prose::Prose;
pub use student::student_page;
use tictactoe_assignment::Status;

/// A whole document, and the content security policy that it states.
pub struct Page {
    pub html: String,
    pub policy: String,
}

pub fn pages(report: &Report, mut write: impl FnMut(&str, &str) -> Result<()>) -> Result<()> {
    for graded in &report.submissions {
        write(&graded.page, &student_page(&report.title, graded)?.html)?;
    }
    write("index.html", &class_page(report, false)?.html)
}

/// Lets a page load nothing, and run no script but this one of ours.
pub fn policy(script: Option<&str>) -> String {
    let permission = script.map(|script| {
        // A browser hashes a script with its lines ended in `\n`.
        let hash = Sha256::digest(script.replace("\r\n", "\n"));
        format!("; script-src 'sha256-{}'", BASE64_STANDARD.encode(hash))
    });
    let nothing = "default-src 'none'; base-uri 'none'; style-src 'unsafe-inline'";
    format!("{nothing}{}", permission.unwrap_or_default())
}

impl Outcome {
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

    pub fn words(self) -> &'static str {
        match self {
            Self::Partial => "in part",
            Self::Unearned => "not earned",
            other => other.as_str(),
        }
    }
}

impl CheckResult {
    /// A manual item has no title but its id.
    pub fn heading(&self) -> &str {
        if self.is_manual() { &self.id } else { self.title() }
    }

    /// What goes under the heading, such as `no-globals · a deduction of 10 if not`.
    pub fn caption(&self) -> String {
        let Self { id, weight, .. } = self;
        match self.role {
            Role::Points => id.clone(),
            Role::Deduction => format!("{id} · failing deducts {weight}"),
            Role::ExtraCredit => format!("{id} · extra credit of {weight}"),
            Role::Manual => self.title().to_owned(),
        }
    }

    /// What the grader has to say, beyond the title.
    pub fn remark(&self) -> Option<Prose> {
        let message = self.message().to_string();
        let remark = match message.strip_prefix(self.title()) {
            Some(rest) if rest.is_empty() || rest.starts_with('.') => rest.trim_start_matches('.'),
            _ => &message,
        };
        (!self.is_manual() && !remark.is_empty()).then(|| Prose::of(remark.trim_start()))
    }

    /// The grader's own status, where the instructor has put another in its place.
    pub fn overruled(&self) -> Option<Status> {
        let is_decided = self.decided.decision.is_some() && !self.is_manual();
        (is_decided && self.grader_status() != self.status()).then_some(self.grader_status())
    }
}

impl StudentResult {
    /// What was graded, and when, as pairs of a name and a value.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let handed_in = match (self.handed_in.clone(), self.late) {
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
