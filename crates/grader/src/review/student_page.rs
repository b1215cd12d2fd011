//! The page on which one student is marked.

use anyhow::Result;
use askama::Template;
use tictactoe_assignment::Status;
use tictactoe_common::text::count;
use tictactoe_gradebook::html::{self, Explanation, Page};
use tictactoe_gradebook::{
    ADJUST, CheckResult, Decision, OVERWRITE_GRADE, Record, Reopened, Report, StudentResult, TOTAL,
    WHOLE_PROGRAM, WHOSE_WORK,
};

use super::card::{Context, Controls, Item};
use super::files::Files;
use super::item_page::Likeness;

#[derive(Template)]
#[template(path = "marking-student.html")]
struct StudentPage<'a> {
    policy: &'a str,
    context: &'a Context<'a>,
    student: &'a StudentResult,
    /// Everyone, and this student's place among them.
    class: Vec<&'a StudentResult>,
    place: usize,
    sections: Vec<(&'static str, Vec<Card<'a>>)>,
    files: Files,
}

struct Card<'a> {
    item: Item<'a>,
    is_open: bool,
    controls: Controls<'a>,
    questions: &'a [String],
    explanation: Option<Explanation<'a>>,
    /// The card that explains why this check was not judged.
    hidden_by: Option<&'a str>,
    /// The element that shows the line of code which the verdict names.
    line_id: Option<String>,
    together: Option<Together>,
    history: Vec<Decision>,
}

/// The link to the page that has this item for several students.
struct Together {
    group_id: String,
    label: String,
}

impl Together {
    fn of(report: &Report, student: &StudentResult, id: &str) -> Option<Self> {
        let own = Likeness::of(student, id)?;
        let class = report.submissions.iter().chain(&report.absent);
        let others = class.filter(|other| other.key != student.key);
        let others: Vec<_> = others.filter_map(|other| Likeness::of(other, id)).collect();
        let alike = others.iter().filter(|other| **other == own).count();
        if alike > 0 {
            let label = format!("Decide together with {} like this", count(alike, "other"));
            Some(Self { group_id: own.id(), label })
        } else if others.is_empty() {
            None
        } else {
            let label = format!("Compare with {}", count(others.len(), "other"));
            Some(Self { group_id: own.when_alone().id(), label })
        }
    }
}

pub fn draw(
    context: &Context,
    record: &Record,
    student: &StudentResult,
    files: Files,
) -> Result<Page> {
    let report = context.report;
    let class = [html::by_name(&report.submissions), html::by_name(&report.absent)].concat();
    let place = class.iter().take_while(|other| other.key != student.key).count();
    let mut sections = Vec::new();
    for (heading, items) in sections_of(student) {
        let mut cards = Vec::new();
        for item in items {
            let history = record.history(&student.key, item.id)?;
            cards.push(Card { history, ..Card::new(context, student, item, &files) });
        }
        sections.push((heading, cards));
    }
    let page =
        StudentPage { policy: &context.policy, context, student, class, place, sections, files };
    Ok(context.page(page.render()?))
}

/// Sorted by what the grader said, so that a card stays where it is once it is decided.
fn sections_of(student: &StudentResult) -> Vec<(&'static str, Vec<Item<'_>>)> {
    let overall = |ids: &[&str]| -> Vec<Item> {
        let present = ids.iter().filter(|id| student.overall_item(id).is_some());
        present.filter_map(|id| Item::find(student, id)).collect()
    };
    let checks = |is_wanted: fn(&CheckResult) -> bool| -> Vec<Item> {
        let mut checks: Vec<_> = student.checks.iter().filter(|check| is_wanted(check)).collect();
        // A cause comes before the checks that it hides.
        checks.sort_by_key(|check| check.hidden_by().is_some());
        checks.into_iter().map(Item::of_check).collect()
    };
    let questions = ("Questions", overall(&[WHOSE_WORK, OVERWRITE_GRADE]));
    let program = ("The program as a whole", overall(&[WHOLE_PROGRAM]));
    let failed = ("Failed by the grader", checks(|check| check.grader_status() == Status::Fail));
    let unclear = checks(|check| check.grader_status() == Status::Review && !check.is_manual());
    let unclear = ("The grader could not tell", unclear);
    let manual = ("Manual items", checks(CheckResult::is_manual));
    let score = ("The whole score", overall(&[ADJUST, TOTAL]));
    let passed = checks(|check| matches!(check.grader_status(), Status::Pass | Status::Skip));
    let passed = ("Passed or skipped", passed);

    let mut sections = if student.handed_in_nothing {
        vec![questions, ("The whole score", overall(&[TOTAL, ADJUST]))]
    } else if !student.has_program {
        vec![
            questions,
            manual,
            program,
            score,
            ("Or check by check", [failed.1, unclear.1].concat()),
            passed,
        ]
    } else if student.is_unplayed() {
        let one_by_one = [failed.1, unclear.1].concat();
        vec![questions, program, manual, score, ("Or check by check", one_by_one), passed]
    } else {
        vec![questions, program, failed, unclear, manual, score, passed]
    };
    sections.retain(|(_, items)| !items.is_empty());
    sections
}

impl StudentPage<'_> {
    /// Differs when the page has other cards or other work.
    fn layout(&self) -> String {
        let ids: Vec<&str> = self.cards().map(|card| card.item.id).collect();
        let StudentResult { key, version, graded_at, .. } = self.student;
        let layout = format!("{key} {version:?} {graded_at:?} {ids:?}");
        crc32fast::hash(layout.as_bytes()).to_string()
    }

    fn cards(&self) -> impl Iterator<Item = &Card<'_>> {
        self.sections.iter().flat_map(|(_, cards)| cards)
    }

    fn refusal_without_card(&self) -> Option<&str> {
        let is_shown = self.cards().any(|card| card.controls.is_refused());
        if is_shown { None } else { self.context.refusal.map(|refusal| refusal.reason.as_str()) }
    }

    /// What the checks are worth without extra credit.
    fn points_of_checks(&self) -> f64 {
        let checks = self.student.checks.iter().filter(|check| !check.is_manual());
        // Sums of tenths are not exact.
        (checks.map(CheckResult::max_score).sum::<f64>() * 1e6).round() / 1e6
    }

    fn has_no_grade(&self) -> bool {
        self.student.handed_in_nothing && self.student.decisions().next().is_none()
    }

    fn previous(&self) -> Option<&StudentResult> {
        self.class.get(self.place.checked_sub(1)?).copied()
    }

    fn next(&self) -> Option<&StudentResult> {
        self.class.get(self.place + 1).copied()
    }

    /// The others with something open, from the next student round to the previous.
    fn others_open(&self) -> Vec<&StudentResult> {
        let students = &self.class[..self.context.report.submissions.len()];
        let (before, from_here) = students.split_at(self.place.min(students.len()));
        from_here
            .iter()
            .skip(1)
            .chain(before)
            .copied()
            .filter(|other| !self.context.worklist.of(other).is_empty())
            .collect()
    }

    fn same_program(&self) -> Vec<&StudentResult> {
        if self.student.same_as.is_empty() {
            return Vec::new();
        }
        let is_this_one = |other: &&StudentResult| other.key == self.student.key;
        let groups = self.context.report.same_programs();
        let group = groups.into_iter().find(|group| group.iter().any(is_this_one));
        group.into_iter().flatten().filter(|other| !is_this_one(other)).collect()
    }
}

impl<'a> Card<'a> {
    fn new(
        context: &Context<'a>,
        student: &'a StudentResult,
        item: Item<'a>,
        files: &Files,
    ) -> Self {
        let report = context.report;
        let refusal = context.refusal.filter(|refusal| refusal.form.item == item.id);
        let telling = student.telling_check(item.id);
        let cause = item.check.and_then(|check| student.check(check.hidden_by()?.id()));
        let explained = if cause.is_some() { None } else { telling };
        let place = telling.and_then(|check| check.evidence().place.as_ref());
        let path = files.path_to_play();

        Self {
            item,
            is_open: context.worklist.of(student).contains(&item.id),
            controls: Controls::for_one(report, item, refusal),
            questions: if item.id == WHOSE_WORK { &student.questions } else { &[] },
            explanation: explained.and_then(|check| Explanation::with_path(report, path, check)),
            hidden_by: cause.map(|cause| cause.id.as_str()),
            line_id: place.and_then(|place| files.line_id(place)),
            together: Together::of(report, student, item.id),
            history: Vec::new(),
        }
    }

    /// Why the item is asked again, and what the grader says of the work as it is.
    fn why_reopened(&self) -> Option<String> {
        let mut reason = match self.item.decided.reopened.as_ref()? {
            Reopened::Conflict(_) => {
                return Some(
                    "This was decided in different ways. Keep one, or decide anew.".into(),
                );
            }
            Reopened::NotAllowed { why, .. } => {
                return Some(format!("The rubric has changed: {why}."));
            }
            Reopened::WorkChanged { files, .. } if files.is_empty() => {
                "The work has changed since this decision.".to_owned()
            }
            Reopened::WorkChanged { files, .. } => {
                format!("Since this decision, {} changed.", files.join(", "))
            }
        };
        reason += match self
            .item
            .check
            .filter(|check| !check.is_manual())
            .map(CheckResult::grader_status)
        {
            Some(Status::Pass) => " The check now passes; Undo lets that stand.",
            Some(Status::Fail) => " The new work fails the check; Undo lets that stand.",
            Some(Status::Review) => " The grader cannot tell for the new work.",
            Some(Status::Skip) => " The new work skips the check; Undo lets that stand.",
            None => "",
        };
        Some(reason)
    }

    fn earlier(&self) -> &[Decision] {
        self.item.decided.reopened.as_ref().map_or(&[], Reopened::decisions)
    }

    /// The kind of file to bring up beside the card.
    fn shows(&self) -> &'static str {
        match self.item.check {
            Some(check) if check.is_manual() => "document",
            Some(_) => "source",
            None if self.item.id == WHOLE_PROGRAM => "source",
            None => "",
        }
    }

    /// The letter that leads to the card, with Alt.
    fn key(&self) -> Option<char> {
        match self.item.id {
            ADJUST => Some('a'),
            TOTAL => Some('t'),
            _ => None,
        }
    }

    fn edge(&self) -> &'static str {
        match self.item.check {
            _ if self.is_open => "review",
            _ if self.item.decided.decision.is_some() => "partial",
            Some(check) if check.is_failure() && !check.is_covered => "fail",
            _ => "none",
        }
    }
}
