//! The `results.json` of a Gradescope autograder.

use serde_json::{Value, json};

use super::{CheckResult, Outcome, Report, StudentResult, terminal};
use crate::score::Role;
use tictactoe_common::text;

impl Report {
    /// The report of a single submission, as Gradescope reads it.
    pub fn gradescope(&self) -> String {
        let overviews: Vec<String> = self.submissions.iter().map(overview).collect();
        let tests = self.submissions.iter().flat_map(|it| &it.checks).map(test).collect();
        results(self.submissions.iter().map(|it| it.score).sum(), &overviews.join("\n"), tests)
    }

    /// What Gradescope gets when the grader could not do its job, since it must get something.
    pub fn gradescope_error(error: &anyhow::Error) -> String {
        let output = format!(
            "This is no grade: the autograder failed. Please tell your instructor.\n{error:#}"
        );
        results(0.0, &text::printable(&output), Vec::new())
    }
}

fn overview(graded: &StudentResult) -> String {
    format!("{}\n{}", graded.headline(), terminal::remarks(graded)).trim_end().to_owned()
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

fn test(mark: &CheckResult) -> Value {
    let note = mark.decided.note().map(|note| note + "\n").unwrap_or_default();
    let evidence = terminal::evidence(mark, str::to_owned);
    let mut test = json!({
        "name": format!("{}: {}", mark.id, mark.title()),
        "score": mark.score(),
        "max_score": mark.max_score(),
        "output": format!("{note}{}\n{evidence}", mark.message()).trim_end(),
        "output_format": "text",
        "visibility": "visible",
        // There is no third status, and without one "0 of 0" would show as passed.
        "status": if mark.outcome() == Outcome::Pass { "passed" } else { "failed" },
    });
    let remark = match mark.outcome() {
        Outcome::Open => {
            // With nothing at stake, Gradescope shows no points as lost.
            test["max_score"] = 0.into();
            format!("needs review ({} points undecided)", mark.undecided())
        }
        Outcome::Skip | Outcome::Unearned if mark.role == Role::ExtraCredit => {
            "extra credit, not earned (no points lost)".into()
        }
        _ => return test,
    };
    test["name"] = format!("{}: {remark}", mark.id).into();
    test
}
