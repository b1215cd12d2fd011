//! The cases in `tests/submissions`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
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
    assignment: Option<String>,
    edits: Vec<(String, String)>,
    add: BTreeMap<String, String>,
    pass: Option<Vec<String>>,
    fail: Vec<String>,
    review: Vec<String>,
    says: String,
}

impl Case {
    /// Every case, by its group and name.
    pub fn all() -> Result<Vec<(String, Self)>> {
        let mut all = Vec::new();
        for file in ["cases.toml", "variations.toml"] {
            let groups: BTreeMap<String, BTreeMap<String, Self>> =
                toml::from_str(&fs::read_to_string(sample(file))?).context(file)?;
            for (group, cases) in groups {
                all.extend(
                    cases.into_iter().map(|(name, case)| (format!("{group}::{name}"), case)),
                );
            }
        }
        Ok(all)
    }

    /// The program that its sample needs.
    pub fn tool(&self) -> &'static str {
        let is_java = self.base.starts_with("project3") || self.base.ends_with("java");
        if is_java { "javac" } else { "python3" }
    }

    /// Grades an edited copy. The error says how the verdicts differ from the expected ones.
    pub fn run(&self) -> Result<()> {
        let folder = self.base.split('/').next().unwrap_or_default();
        let assignment: Assignment =
            self.assignment.as_deref().unwrap_or(folder).parse().map_err(|why| anyhow!("{why}"))?;
        let (scratch, base) = (tempfile::tempdir()?, sample(&self.base));
        let copy = scratch.path().join(base.file_name().unwrap_or_default());
        let mut unused: Vec<&str> = self.edits.iter().map(|(old, _)| old.as_str()).collect();
        self.copy(&base, &copy, &mut unused)?;
        ensure!(unused.is_empty(), "these edits change nothing: {unused:?}");
        self.add.iter().try_for_each(|(name, text)| put(&copy.join(name), text))?;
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

    fn states(&self, check: &String) -> bool {
        let listed = |pass: &Vec<String>| {
            [pass, &self.fail, &self.review].iter().any(|it| it.contains(check))
        };
        self.pass.as_ref().is_none_or(listed)
    }

    fn is_met_by(&self, graded: &Graded) -> bool {
        let is_as_expected = |mark: &tictactoe_grader::Mark| match mark.status {
            _ if !self.states(&mark.id) => true,
            Status::Fail => self.fail.contains(&mark.id),
            Status::Review => self.review.contains(&mark.id),
            _ if self.fail.contains(&mark.id) || self.review.contains(&mark.id) => false,
            Status::Pass => true,
            Status::Skip => mark.id == "one-player",
        };
        let mut named = self.pass.iter().flatten().chain(&self.fail).chain(&self.review);
        graded.checks.iter().all(is_as_expected)
            && graded.checks.iter().any(|mark| mark.message.contains(&self.says))
            && named.all(|id| graded.checks.iter().any(|mark| mark.id == *id))
    }
}
