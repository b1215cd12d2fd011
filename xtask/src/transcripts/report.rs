//! What replaying the transcripts found, as text and as JSON.

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};
use tictactoe_assignment::Assignment;
use tictactoe_common::text;
use tictactoe_transcript::{Failure, Transcript};

pub const TITLE: &str = "Transcripts";
const GREEN: Style = AnsiColor::Green.on_default();
const RED: Style = AnsiColor::Red.on_default();

/// A transcript that has been played.
pub struct Case {
    pub transcript: Transcript,
    pub failure: Option<Failure>,
}

impl Case {
    pub fn passed(&self) -> bool {
        self.failure.is_none()
    }

    fn name(&self) -> String {
        text::one_line(&self.transcript.name())
    }

    fn title(&self) -> String {
        text::one_line(&self.transcript.header.title)
    }

    fn score(&self) -> f64 {
        if self.passed() { 1.0 } else { 0.0 }
    }

    /// Where and how it failed, or else its title.
    fn message(&self) -> String {
        let Some(Failure { line, reason, .. }) = &self.failure else { return self.title() };
        text::one_line(&format!("{}:{line}: {reason}", self.transcript.path.display()))
    }

    fn diff(&self) -> &str {
        self.failure.as_ref().map_or("", |failure| failure.diff.trim_end())
    }
}

/// A line for each transcript, a diff for each failure, and the total.
pub fn text(cases: &[Case], blessed: bool) -> String {
    let width = cases.iter().map(|case| case.name().chars().count()).max().unwrap_or(0);
    let mut output = String::new();
    for case in cases {
        let (style, status) = if case.passed() { (GREEN, "pass") } else { (RED, "fail") };
        output += &format!("{style}{status}{style:#}  {:width$}  {}\n", case.name(), case.title());
        if !case.passed() {
            output += &format!("      {}\n      (- expected, + actual)\n", case.message());
            output.extend(case.diff().lines().map(diff_line));
            output += "\n";
        }
    }
    let passed = cases.iter().filter(|case| case.passed()).count();
    let verb = if blessed { "blessed" } else { "passed" };
    format!("{output}\n{passed} of {} transcripts {verb}\n", cases.len())
}

fn diff_line(line: &str) -> String {
    let style = match line.chars().next() {
        Some('-') => RED,
        Some('+') => GREEN,
        _ => Style::new(),
    };
    format!("      {style}{}{style:#}\n", line.trim_end())
}

/// The grader's JSON, with a submission for each game and a point for each transcript.
pub fn json(cases: &[Case]) -> Value {
    let mut games = Vec::new();
    for (assignment, own) in by_game(cases) {
        let (score, most) = (score(&own), own.len() as f64);
        games.push(json!({
            "name": assignment.game(), "id": null, "late": false,
            "score": score, "max_score": most, "undecided": 0.0,
            "final": true, "lowest": score, "highest": score,
            "parts": {"points": score, "deductions": 0.0, "extra_credit": 0.0, "adjustment": 0.0},
            "same_as": [], "page": format!("students/{}.html", assignment.game()),
            "file": null, "handed_in": null, "version": null, "graded_at": null, "grader": null,
            "checks": own.into_iter().map(check).collect::<Value>(),
        }));
    }
    json!({
        "title": TITLE, "download": null, "strays": [], "missing": [], "warnings": [],
        "submissions": games, "ignored": [],
    })
}

fn check(case: &Case) -> Value {
    let status = if case.passed() { "pass" } else { "fail" };
    let inputs = if case.passed() { Vec::new() } else { case.transcript.inputs() };
    json!({
        "id": case.name(), "title": case.title(), "status": status, "message": case.message(),
        "score": case.score(), "max_score": 1.0, "undecided": 0.0,
        "inputs": inputs, "dialogue": case.diff(),
        "role": "points", "weight": 1.0, "verdict": status,
    })
}

/// The `results.json` of a Gradescope autograder.
pub fn gradescope(cases: &[Case]) -> Value {
    let test = |case: &Case| {
        json!({
            "name": format!("{}: {}", case.name(), case.title()),
            "status": if case.passed() { "passed" } else { "failed" },
            "score": case.score(), "max_score": 1.0,
            "output": format!("{}\n{}", case.message(), case.diff()).trim_end(),
            "output_format": "text", "visibility": "visible",
        })
    };
    let games = by_game(cases);
    let totals: Vec<String> =
        games.iter().map(|(_, own)| format!("{} of {}", score(own), own.len())).collect();
    json!({
        "score": cases.iter().map(Case::score).sum::<f64>(),
        "output": totals.join("\n"),
        "output_format": "text", "test_output_format": "text", "test_name_format": "text",
        "visibility": "visible",
        "tests": cases.iter().map(test).collect::<Value>(),
    })
}

fn by_game(cases: &[Case]) -> Vec<(Assignment, Vec<&Case>)> {
    let mut games = Vec::new();
    for assignment in Assignment::ALL {
        let own: Vec<&Case> =
            cases.iter().filter(|case| case.transcript.assignment == assignment).collect();
        if !own.is_empty() {
            games.push((assignment, own));
        }
    }
    games
}

fn score(cases: &[&Case]) -> f64 {
    cases.iter().map(|case| case.score()).sum()
}
