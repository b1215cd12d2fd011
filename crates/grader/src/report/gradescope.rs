//! The `results.json` of a Gradescope autograder.

use serde_json::{Value, json};

use super::{Mark, Report, terminal};
use crate::{Status, text};

impl Report {
    /// The report of a single submission, as Gradescope reads it.
    pub fn gradescope(&self) -> String {
        let totals: Vec<String> = self.submissions.iter().map(|it| it.total()).collect();
        let tests = self.submissions.iter().flat_map(|it| &it.checks).map(test).collect();
        results(self.submissions.iter().map(|it| it.score).sum(), &totals.join("\n"), tests)
    }

    /// What Gradescope gets when the grader could not do its job, since it must get something.
    pub fn gradescope_error(error: &anyhow::Error) -> String {
        let output = format!(
            "This is no grade: the autograder failed. Please tell your instructor.\n{error:#}"
        );
        results(0.0, &text::printable(&output), Vec::new())
    }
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

fn test(mark: &Mark) -> Value {
    let mut test = json!({
        "name": format!("{}: {}", mark.id, mark.title),
        "score": mark.score,
        "max_score": mark.max_score,
        "output": format!("{}\n{}", mark.message, terminal::evidence(mark)).trim_end(),
        "output_format": "text",
        "visibility": "visible",
    });
    match mark.status {
        Status::Pass => test["status"] = "passed".into(),
        Status::Fail => test["status"] = "failed".into(),
        // Gradescope has no third status. With nothing at stake, it shows no points as lost.
        Status::Review => {
            test["name"] =
                format!("{}: needs review ({} points undecided)", mark.id, mark.undecided).into();
            test["max_score"] = 0.into();
        }
        Status::Skip => {}
    }
    test
}
