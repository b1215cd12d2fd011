//! What both marking pages are made of: a card with the controls for one decision.

use std::collections::HashMap;

use askama::Template;
use askama::filters::HtmlSafe;
use tictactoe_gradebook::html::{self, Page, Worklist};
use tictactoe_gradebook::{CheckResult, Choice, Decided, Report, StudentResult};

use super::form::Refusal;

pub const SCRIPT: &str = concat!(
    include_str!("../../templates/saving.js"),
    include_str!("../../templates/files.js"),
    include_str!("../../templates/comments.js"),
    include_str!("../../templates/keyboard.js"),
);

/// How many of an item's comments a page offers again.
const MOST_SUGGESTIONS: usize = 100;

/// What every marking page is drawn from.
pub struct Context<'a> {
    pub report: &'a Report,
    pub marker: &'a str,
    pub warnings: Vec<String>,
    pub refusal: Option<&'a Refusal>,
    pub worklist: Worklist,
    pub policy: String,
}

impl<'a> Context<'a> {
    pub fn new(
        report: &'a Report,
        marker: &'a str,
        warnings: Vec<String>,
        refusal: Option<&'a Refusal>,
    ) -> Self {
        let own = "connect-src 'self'; frame-src 'self'; img-src 'self'";
        let policy = format!("{}; {own}", html::policy(Some(SCRIPT)));
        Self { report, marker, warnings, refusal, worklist: Worklist::new(report), policy }
    }

    pub fn page(&self, html: String) -> Page {
        Page { html, policy: self.policy.clone() }
    }
}

/// Something of one student's that can be decided: a check, a manual item, `adjust` and so on.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub id: &'a str,
    pub title: &'a str,
    pub decided: &'a Decided,
    /// None for the items that are about the whole submission.
    pub check: Option<&'a CheckResult>,
    /// The points that may be given, if it takes any.
    pub range: Option<(f64, f64)>,
    pub choices: &'a [Choice],
}

impl<'a> Item<'a> {
    pub fn of_check(check: &'a CheckResult) -> Self {
        let (id, title, range) = (check.id.as_str(), check.heading(), Some(check.range()));
        Self { id, title, decided: &check.decided, check: Some(check), range, choices: &[] }
    }

    pub fn find(student: &'a StudentResult, id: &str) -> Option<Self> {
        if let Some(check) = student.check(id) {
            return Some(Self::of_check(check));
        }
        let overall = student.overall.iter().find(|overall| overall.id == id)?;
        Some(Self {
            id: overall.id,
            title: overall.title,
            decided: &overall.decided,
            check: None,
            range: overall.range,
            choices: &overall.choices,
        })
    }

    fn saved_points(&self) -> String {
        self.decided.points().map(|points| points.to_string()).unwrap_or_default()
    }
}

/// The buttons and fields of a card, with what is saved or what was refused.
#[derive(Template)]
#[template(path = "controls.html")]
pub struct Controls<'a> {
    item: Item<'a>,
    decision: String,
    saved_points: String,
    saved_comment: &'a str,
    can_undo: bool,
    suggestions: Vec<Suggestion<'a>>,
    refusal: Option<&'a Refusal>,
}

impl HtmlSafe for Controls<'_> {}

/// A comment that other students have on the same item.
struct Suggestion<'a> {
    comment: &'a str,
    /// The points that went with it, if they were the same each time.
    points: String,
    uses: usize,
}

impl<'a> Controls<'a> {
    pub fn for_one(report: &'a Report, item: Item<'a>, refusal: Option<&'a Refusal>) -> Self {
        Self {
            decision: item.decided.text(),
            saved_points: item.saved_points(),
            saved_comment: item.decided.comment.trim(),
            can_undo: !item.decided.is_empty(),
            ..Self::for_several(report, item, refusal)
        }
    }

    /// The fields start empty, and one that is left empty changes nobody's points or comment.
    pub fn for_several(report: &'a Report, item: Item<'a>, refusal: Option<&'a Refusal>) -> Self {
        Self {
            item,
            decision: String::new(),
            saved_points: String::new(),
            saved_comment: "",
            can_undo: true,
            suggestions: suggestions(report, item.id),
            refusal,
        }
    }

    pub fn is_refused(&self) -> bool {
        self.refusal.is_some()
    }

    /// What was refused stays in its field, to be put right.
    fn points(&self) -> &str {
        let typed = self.refusal.and_then(|refusal| refusal.form.typed_points.as_deref());
        typed.unwrap_or(&self.saved_points)
    }

    fn comment(&self) -> &str {
        let typed = self.refusal.and_then(|refusal| refusal.form.typed_comment.as_deref());
        typed.unwrap_or(self.saved_comment)
    }

    fn is_edited(&self) -> bool {
        self.points() != self.saved_points || self.comment() != self.saved_comment
    }
}

/// The most used first.
fn suggestions<'a>(report: &'a Report, id: &str) -> Vec<Suggestion<'a>> {
    let mut by_comment: HashMap<&str, Suggestion> = HashMap::new();
    for item in report.submissions.iter().filter_map(|student| Item::find(student, id)) {
        let comment = item.decided.comment.trim();
        if comment.is_empty() {
            continue;
        }
        let points = item.saved_points();
        let first = Suggestion { comment, points: points.clone(), uses: 0 };
        let suggestion = by_comment.entry(comment).or_insert(first);
        suggestion.uses += 1;
        if suggestion.points != points {
            suggestion.points.clear();
        }
    }
    let mut suggestions: Vec<_> = by_comment.into_values().collect();
    suggestions.sort_by_key(|suggestion| (std::cmp::Reverse(suggestion.uses), suggestion.comment));
    suggestions.truncate(MOST_SUGGESTIONS);
    suggestions
}
