//! The page on which one student is marked.

use anyhow::Result;
use askama::Template;

use super::entry::{self, Refusal};
use super::panes::Panes;
use tictactoe_assignment::Status;
use tictactoe_gradebook::report::html::{self, Page};
use tictactoe_gradebook::report::{CheckResult, Report, StudentResult};
use tictactoe_gradebook::{ADJUST, Decided, Ruling, TOTAL};

const SCRIPT: &str =
    concat!(include_str!("../../templates/saving.js"), include_str!("../../templates/keyboard.js"));

#[derive(Template)]
#[template(path = "marking.html")]
struct Marking<'a> {
    policy: &'a str,
    report: &'a Report,
    graded: &'a StudentResult,
    /// The student's place in the class, from 0.
    place: usize,
    sections: Vec<(&'static str, Vec<Card<'a>>)>,
    panes: Panes,
    /// A refusal that belongs to no card.
    error: Option<String>,
}

/// The controls for a mark, for `adjust` or for `total`.
struct Card<'a> {
    id: &'a str,
    mark: Option<&'a CheckResult>,
    decided: &'a Decided,
    is_open: bool,
    /// Whether the card above gives the same reason.
    repeats: bool,
    refusal: Option<&'a Refusal>,
}

pub fn page(
    report: &Report,
    graded: &StudentResult,
    panes: Panes,
    refusal: Option<&Refusal>,
) -> Result<Page> {
    let own = "connect-src 'self'; frame-src 'self'; img-src 'self'";
    let policy = format!("{}; {own}", html::policy(Some(SCRIPT)));
    let place = report.submissions.iter().take_while(|other| other.key != graded.key).count();
    let sections = sections(graded, refusal);
    let is_placed = sections.iter().flat_map(|(_, cards)| cards).any(|it| it.refusal.is_some());
    let error = refusal.filter(|_| !is_placed).map(|refusal| format!("{:#}", refusal.error));
    let marking = Marking { policy: &policy, report, graded, place, sections, panes, error };
    Ok(Page { html: marking.render()?, policy })
}

/// Sorted by what the grader said, so that a card stays where it is once it is decided.
fn sections<'a>(
    graded: &'a StudentResult,
    refusal: Option<&'a Refusal>,
) -> Vec<(&'static str, Vec<Card<'a>>)> {
    let open = graded.open_items();
    let card = |id, mark, decided| Card {
        id,
        mark,
        decided,
        is_open: open.contains(&id),
        repeats: false,
        refusal: refusal.filter(|refusal| refusal.entry.item == id),
    };
    let having = |verdicts: &[Status], are_manual: bool| {
        let mut cards: Vec<Card> = Vec::new();
        let marks = graded.checks.iter().filter(|mark| mark.is_manual() == are_manual);
        for mark in marks.filter(|mark| verdicts.contains(&mark.grader_status())) {
            let above = cards.last().and_then(|card| card.mark);
            let repeats = !are_manual
                && above.is_some_and(|above| {
                    mark.hidden_by().is_some()
                        && above.hidden_by().or(above.check()) == mark.hidden_by()
                });
            cards.push(Card { repeats, ..card(&mark.id, Some(mark), &mark.decided) });
        }
        cards
    };
    let mut sections = vec![
        ("Failed by the grader", having(&[Status::Fail], false)),
        ("The grader could not tell", having(&[Status::Review], false)),
        ("Manual items", having(&[Status::Review], true)),
        (
            "The whole score",
            vec![card(ADJUST, None, graded.adjust()), card(TOTAL, None, graded.total())],
        ),
        ("Passed or skipped", having(&[Status::Pass, Status::Skip], false)),
    ];
    sections.retain(|(_, cards)| !cards.is_empty());
    sections
}

impl Marking<'_> {
    fn previous(&self) -> Option<&StudentResult> {
        self.report.submissions.get(self.place.checked_sub(1)?)
    }

    fn next(&self) -> Option<&StudentResult> {
        self.report.submissions.get(self.place + 1)
    }

    /// The others with something open, from the next student round to the previous.
    fn open(&self) -> Vec<&StudentResult> {
        let (before, from_here) = self.report.submissions.split_at(self.place);
        from_here.iter().skip(1).chain(before).filter(|other| !other.is_final).collect()
    }

    fn same_program(&self) -> Vec<&StudentResult> {
        let is_this_one = |other: &&StudentResult| other.key == self.graded.key;
        let group = self.report.same_programs().into_iter().find(|it| it.iter().any(is_this_one));
        group.into_iter().flatten().filter(|other| !is_this_one(other)).collect()
    }
}

impl Card<'_> {
    fn earlier(&self) -> Option<&tictactoe_gradebook::Decision> {
        self.decided.reopened.as_ref()?.earlier()
    }

    fn decision(&self) -> String {
        entry::decision_of(self.decided)
    }

    fn points(&self) -> String {
        self.decided.points().map(|points| points.to_string()).unwrap_or_default()
    }

    fn comment(&self) -> &str {
        entry::comment_of(self.decided)
    }

    /// Points that were refused stay in their field, to be put right.
    fn typed_points(&self) -> String {
        let typed = self.refusal.and_then(|refusal| refusal.entry.decision.as_ref());
        let is_a_button = |text| matches!(Ruling::parse(text), Some(Ruling::Pass | Ruling::Fail));
        typed.filter(|it| !is_a_button(&it.to)).map_or_else(|| self.points(), |it| it.to.clone())
    }

    fn typed_comment(&self) -> &str {
        let typed = self.refusal.and_then(|refusal| refusal.entry.comment.as_ref());
        typed.map_or(self.comment(), |change| &change.to)
    }

    /// The points that may be given.
    fn hint(&self) -> String {
        match self.mark.map(CheckResult::range) {
            Some((least, most)) => format!("{least} to {most}"),
            None if self.id == ADJUST => "+ or -".to_owned(),
            None => "points".to_owned(),
        }
    }

    fn edge(&self) -> &'static str {
        match self.mark {
            _ if self.is_open => "review",
            _ if self.decided.decision.is_some() => "partial",
            Some(mark) if mark.is_failure() => "fail",
            _ => "none",
        }
    }
}
