//! The JSON of `--format json` and `results.json`.
//!
//! Scripts rely on every name and type in this file. Fields may be added, and none taken away.

use anyhow::Result;
use serde::Serialize;
use tictactoe_assignment::Place;

use super::{CheckResult, Report, StudentResult};
use crate::decided::{self, Decided, Reopened, Ruling};
use crate::score::Role;

#[derive(Serialize)]
struct Class<'a> {
    title: &'a str,
    download: Option<&'a str>,
    strays: Vec<Stray<'a>>,
    missing: &'a [String],
    warnings: &'a [String],
    changes: Vec<Change<'a>>,
    submissions: Vec<Student<'a>>,
    ignored: Vec<&'a str>,
}

#[derive(Serialize)]
struct Stray<'a> {
    name: &'a str,
    reason: &'a str,
    looks_like_a_program: bool,
}

#[derive(Serialize)]
struct Change<'a> {
    name: &'a str,
    from: f64,
    to: Option<f64>,
    why: String,
}

#[derive(Serialize)]
struct Student<'a> {
    name: &'a str,
    display_name: &'a str,
    id: Option<&'a str>,
    late: bool,
    score: f64,
    max_score: f64,
    undecided: f64,
    r#final: bool,
    lowest: f64,
    highest: f64,
    parts: Parts,
    open: Vec<&'a str>,
    questions: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    whose_work: Option<Instructor<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    whole_program: Option<Instructor<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    adjust: Option<Instructor<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<Instructor<'a>>,
    same_as: &'a [String],
    page: &'a str,
    file: Option<&'a str>,
    handed_in: Option<&'a str>,
    version: Option<&'a str>,
    graded_at: Option<&'a str>,
    grader: Option<&'a str>,
    checks: Vec<Check<'a>>,
}

#[derive(Serialize)]
struct Parts {
    points: f64,
    deductions: f64,
    extra_credit: f64,
    adjustment: f64,
}

#[derive(Serialize)]
struct Check<'a> {
    id: &'a str,
    title: &'a str,
    status: &'a str,
    message: String,
    score: f64,
    max_score: f64,
    undecided: f64,
    inputs: &'a [String],
    dialogue: String,
    role: &'a str,
    weight: f64,
    verdict: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden_by: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_step: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<SourceLine<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    instructor: Option<Instructor<'a>>,
}

#[derive(Serialize)]
struct SourceLine<'a> {
    file: &'a str,
    line: usize,
    function: Option<&'a str>,
    code: &'a str,
}

#[derive(Serialize)]
struct Instructor<'a> {
    decision: Option<WordOrNumber>,
    comment: &'a str,
    by: Option<&'a str>,
    at: Option<&'a str>,
    earlier: Option<Decision<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conflict: Vec<Decision<'a>>,
}

#[derive(Serialize)]
struct Decision<'a> {
    decision: Option<WordOrNumber>,
    comment: &'a str,
    by: &'a str,
    at: &'a str,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WordOrNumber {
    Word(String),
    Number(f64),
}

impl Report {
    /// The report as JSON.
    pub fn json(&self) -> Result<String> {
        let strays = self.strays.iter().map(|stray| Stray {
            name: &stray.name,
            reason: &stray.reason,
            looks_like_a_program: stray.looks_like_a_program,
        });
        let changes = self.changes.iter().map(|change| Change {
            name: &change.name,
            from: change.from,
            to: change.to,
            why: change.reason(),
        });
        let class = Class {
            title: &self.title,
            download: self.download.as_deref(),
            strays: strays.collect(),
            missing: &self.missing,
            warnings: &self.warnings,
            changes: changes.collect(),
            submissions: self.submissions.iter().map(student).collect(),
            ignored: self.strays.iter().map(|stray| stray.name.as_str()).collect(),
        };
        Ok(serde_json::to_string_pretty(&class)? + "\n")
    }
}

fn student(student: &StudentResult) -> Student<'_> {
    let overall = |id| instructor(&student.overall_item(id)?.decided);
    Student {
        name: &student.name,
        display_name: &student.display_name,
        id: student.id.as_deref(),
        late: student.late,
        score: student.score,
        max_score: student.max_score,
        undecided: student.undecided,
        r#final: student.is_final,
        lowest: student.lowest,
        highest: student.highest,
        parts: Parts {
            points: student.parts.points,
            deductions: student.parts.deductions,
            extra_credit: student.parts.extra_credit,
            adjustment: student.parts.adjustment,
        },
        open: student.open_items(),
        questions: &student.questions,
        whose_work: overall(decided::WHOSE_WORK),
        whole_program: overall(decided::WHOLE_PROGRAM),
        adjust: overall(decided::ADJUST),
        total: overall(decided::TOTAL),
        same_as: &student.same_as,
        page: &student.page,
        file: student.file.as_deref(),
        handed_in: student.handed_in.as_deref(),
        version: student.version.as_deref(),
        graded_at: student.graded_at.as_deref(),
        grader: student.grader.as_deref(),
        checks: student.checks.iter().map(check).collect(),
    }
}

fn check(result: &CheckResult) -> Check<'_> {
    let evidence = result.evidence();
    Check {
        id: &result.id,
        title: result.title(),
        status: result.status().as_str(),
        message: result.message().to_string(),
        score: result.score(),
        max_score: result.max_score(),
        undecided: result.undecided(),
        inputs: &evidence.inputs,
        dialogue: evidence.dialogue.to_string().trim_end().to_owned(),
        role: match result.role {
            Role::Points => "points",
            Role::Deduction => "deduction",
            Role::ExtraCredit => "extra-credit",
            Role::Manual => "manual",
        },
        weight: result.weight,
        verdict: result.grader_status().as_str(),
        hidden_by: result.hidden_by().map(|cause| cause.id()),
        next_step: result.verdict.as_ref().and_then(|verdict| verdict.next_step.as_deref()),
        place: evidence.place.as_ref().map(source_line),
        instructor: instructor(&result.decided),
    }
}

fn source_line(place: &Place) -> SourceLine<'_> {
    let Place { file, line, function, code } = place;
    SourceLine { file, line: *line, function: function.as_deref(), code }
}

fn instructor(decided: &Decided) -> Option<Instructor<'_>> {
    if decided.is_empty() {
        return None;
    }
    let signature = decided.signature.as_ref();
    Some(Instructor {
        decision: match &decided.owner {
            Some(owner) => Some(WordOrNumber::Word(owner.clone())),
            None => word_or_number(&decided.text()),
        },
        comment: &decided.comment,
        by: signature.map(|signature| signature.by.as_str()),
        at: signature.map(|signature| signature.at.as_str()),
        earlier: decided.reopened.as_ref().and_then(Reopened::earlier).map(decision),
        conflict: match &decided.reopened {
            Some(Reopened::Conflict(rivals)) => rivals.iter().map(decision).collect(),
            _ => Vec::new(),
        },
    })
}

fn decision(decision: &decided::Decision) -> Decision<'_> {
    Decision {
        decision: word_or_number(&decision.text),
        comment: &decision.comment,
        by: &decision.signature.by,
        at: &decision.signature.at,
    }
}

fn word_or_number(text: &str) -> Option<WordOrNumber> {
    match Ruling::parse(text) {
        Some(Ruling::Points(points)) => Some(WordOrNumber::Number(points)),
        _ if text.is_empty() => None,
        _ => Some(WordOrNumber::Word(text.to_owned())),
    }
}
