//! The `results.json` of a Gradescope autograder.

use serde_json::{Value, json};

use super::terminal::{self, Failure, TextOptions};
use super::{CheckResult, Outcome, Report, StudentResult};
use crate::score::Role;
use tictactoe_common::text;

impl Report {
    /// The report of a single submission, as Gradescope reads it.
    pub fn gradescope(&self) -> String {
        let overviews: Vec<String> = self.submissions.iter().map(overview).collect();
        let mut tests = Vec::new();
        for student in &self.submissions {
            let play_command =
                student.file.as_deref().map(|file| self.assignment.play_command(file));
            let options = TextOptions { verbose: true, play_command, ..TextOptions::default() };
            tests.extend(student.checks.iter().map(|result| test(result, &options)));
        }
        let score = self.submissions.iter().map(|student| student.score).sum();
        results(score, &overviews.join("\n"), tests)
    }

    /// What Gradescope gets when the grader could not do its job, since it must get something.
    pub fn gradescope_error(error: &anyhow::Error) -> String {
        let output = format!(
            "This is no grade: the autograder failed. Please tell your instructor.\n{error:#}"
        );
        results(0.0, &text::printable(&output), Vec::new())
    }
}

fn overview(student: &StudentResult) -> String {
    let mut lines = vec![student.headline()];
    lines.extend(terminal::remarks(student));
    lines.extend(terminal::next_step(student));
    lines.join("\n")
}

/// Without `output_format`, Gradescope would render a program's output as HTML.
fn results(score: f64, output: &str, tests: Vec<Value>) -> String {
    let results = json!({
        "score": score,
        "output": output,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "tests": tests,
    });
    format!("{results:#}\n")
}

fn test(result: &CheckResult, options: &TextOptions) -> Value {
    let note = result.decided.note().map(|note| note + "\n").unwrap_or_default();
    let explanation = Failure { result, options }.lines("");
    let mut test = json!({
        "name": format!("{}: {}", result.id, result.title()),
        "score": result.score(),
        "max_score": result.max_score(),
        "output": format!("{note}{explanation}").trim_end(),
        "output_format": "text",
        "visibility": "visible",
        // There is no third status, and without one "0 of 0" would show as passed.
        "status": if result.outcome() == Outcome::Pass { "passed" } else { "failed" },
    });
    let remark = match result.outcome() {
        Outcome::Open => {
            // With nothing at stake, Gradescope shows no points as lost.
            test["max_score"] = 0.into();
            format!("needs review ({} points undecided)", result.undecided())
        }
        Outcome::Skip | Outcome::Unearned if result.role == Role::ExtraCredit => {
            "extra credit, not earned (no points lost)".into()
        }
        _ => return test,
    };
    test["name"] = format!("{}: {remark}", result.id).into();
    test
}
