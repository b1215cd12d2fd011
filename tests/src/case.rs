//! The cases in `tests/submissions/cases.toml`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Deserialize;
use tictactoe_grader::{Assignment, Graded, Status, Submission};

use crate::{grader, put, sample};

/// Short, so that planted hangs are cheap. It counts only a program's own time.
const TIMEOUT: Duration = Duration::from_millis(1500);

/// A sample, small edits to it, and what the grader must say.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    base: String,
    edits: Vec<(String, String)>,
    fail: Vec<String>,
    review: Vec<String>,
    says: String,
}

impl Case {
    /// The cases of a group for one assignment, by name.
    pub fn all(group: &str, assignment: Assignment) -> Result<BTreeMap<String, Self>> {
        let mut groups: BTreeMap<String, BTreeMap<String, Self>> =
            toml::from_str(&fs::read_to_string(sample("cases.toml"))?)?;
        let mut cases = groups.remove(group).unwrap_or_default();
        cases.retain(|_, case| case.base.starts_with(assignment.id()));
        ensure!(!cases.is_empty(), "there are no {group} cases for {assignment}");
        Ok(cases)
    }

    /// Grades an edited copy. The error says how the verdicts differ from the expected ones.
    pub fn run(&self, assignment: Assignment) -> Result<()> {
        let (scratch, base) = (tempfile::tempdir()?, sample(&self.base));
        let copy = scratch.path().join(base.file_name().unwrap_or_default());
        let mut unused: Vec<&str> = self.edits.iter().map(|(old, _)| old.as_str()).collect();
        self.copy(&base, &copy, &mut unused)?;
        ensure!(unused.is_empty(), "these edits change nothing: {unused:?}");
        let report = grader(assignment, TIMEOUT)?.grade(&Submission::at(&copy)?)?;
        ensure!(
            self.is_met_by(&report.submissions[0]),
            "expected {self:?}, got\n{}",
            report.text()
        );
        Ok(())
    }

    fn copy(&self, from: &Path, to: &Path, unused: &mut Vec<&str>) -> Result<()> {
        if from.is_dir() {
            let mut entries = fs::read_dir(from)?.map(|entry| entry.map(|entry| entry.file_name()));
            return entries.try_for_each(|name| {
                let name = name?;
                self.copy(&from.join(&name), &to.join(&name), unused)
            });
        }
        let mut text = fs::read_to_string(from)?;
        for (old, new) in &self.edits {
            unused.retain(|it| it != old || !text.contains(old));
            text = text.replace(old, new);
        }
        put(to, text)
    }

    fn is_met_by(&self, graded: &Graded) -> bool {
        let is_as_expected = |mark: &tictactoe_grader::Mark| match mark.status {
            Status::Fail => self.fail.contains(&mark.id),
            Status::Review => self.review.contains(&mark.id),
            _ if self.fail.contains(&mark.id) || self.review.contains(&mark.id) => false,
            Status::Pass => true,
            Status::Skip => mark.id == "one-player",
        };
        graded.checks.iter().all(is_as_expected)
            && graded.checks.iter().any(|mark| mark.message.contains(&self.says))
    }
}
