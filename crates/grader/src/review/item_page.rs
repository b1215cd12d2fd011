//! The page on which one item is decided for many students at once.

use anyhow::Result;
use askama::Template;
use sha2::{Digest, Sha256};
use tictactoe_assignment::{Part, Status};
use tictactoe_common::text::count;
use tictactoe_gradebook::html::{self, Explanation, Page};
use tictactoe_gradebook::{ADJUST, CheckResult, Report, StudentResult, TOTAL, WHOLE_PROGRAM};

use super::card::{Context, Controls, Item};
use super::form::Refusal;

/// What some students have in common on one item. It depends on no decision, so that a student
/// stays in their group while it is marked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Likeness {
    /// The grader said the same words. The boards may differ, as they do with other pieces or dice.
    Verdict {
        is_failure: bool,
        words: Vec<String>,
    },
    /// No other student has the same verdict.
    Unlike {
        is_failure: bool,
    },
    Late,
    HandedInNothing,
}

impl Likeness {
    /// None if there is no reason to decide this student's item along with others.
    pub fn of(student: &StudentResult, id: &str) -> Option<Self> {
        if student.handed_in_nothing {
            return (id == TOTAL).then_some(Self::HandedInNothing);
        }
        if id == ADJUST {
            return student.late.then_some(Self::Late);
        }
        let verdict = telling_check(student, id)?.verdict.as_ref()?;
        let mut words = Vec::new();
        for part in verdict.message.parts() {
            if let Part::Text(text) = part {
                words.push(text.clone());
            }
        }
        match verdict.status {
            Status::Fail => Some(Self::Verdict { is_failure: true, words }),
            Status::Review => Some(Self::Verdict { is_failure: false, words }),
            Status::Pass | Status::Skip => None,
        }
    }

    /// Names the group's card in an address.
    pub fn id(&self) -> String {
        let hash = Sha256::digest(format!("{self:?}"));
        format!("group.{:08x}", u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]))
    }
}

/// The check whose verdict says why an item needs a decision.
pub fn telling_check<'a>(student: &'a StudentResult, id: &str) -> Option<&'a CheckResult> {
    if id == WHOLE_PROGRAM && student.is_unplayed() {
        let is_a_problem = |check: &&CheckResult| {
            !check.is_manual() && matches!(check.grader_status(), Status::Fail | Status::Review)
        };
        let mut problems = student.checks.iter().filter(is_a_problem);
        return problems.clone().find(|check| check.hidden_by().is_none()).or(problems.next());
    }
    student.check(id)
}

#[derive(Template)]
#[template(path = "marking-item.html")]
struct ItemPage<'a> {
    policy: &'a str,
    context: &'a Context<'a>,
    item: Item<'a>,
    cards: Vec<Card<'a>>,
}

struct Card<'a> {
    group: Group<'a>,
    controls: Controls<'a>,
    refusal: Option<&'a Refusal>,
}

struct Group<'a> {
    likeness: Likeness,
    members: Vec<Member<'a>>,
}

struct Member<'a> {
    student: &'a StudentResult,
    item: Item<'a>,
}

/// None if no student has anything to decide on the item.
pub fn draw(context: &Context, id: &str) -> Result<Option<Page>> {
    let mut cards = Vec::new();
    for group in groups(context.report, id) {
        let refusal = context.refusal.filter(|refusal| refusal.form.card == group.id());
        let controls = Controls::for_several(context.report, group.members[0].item, refusal);
        cards.push(Card { group, controls, refusal });
    }
    let Some(item) = cards.first().map(|card| card.group.members[0].item) else { return Ok(None) };
    let page = ItemPage { policy: &context.policy, context, item, cards };
    Ok(Some(context.page(page.render()?)))
}

/// The largest group first, and last the students who are like nobody else.
fn groups<'a>(report: &'a Report, id: &str) -> Vec<Group<'a>> {
    let mut students: Vec<_> = report.submissions.iter().chain(&report.absent).collect();
    students.sort_by_key(|student| (&student.display_name, &student.key));
    let mut alike = Vec::new();
    for student in students {
        if let (Some(likeness), Some(item)) = (Likeness::of(student, id), Item::find(student, id)) {
            join(&mut alike, likeness, Member { student, item });
        }
    }
    alike.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
    let mut groups = Vec::new();
    for mut group in alike {
        match group.likeness {
            Likeness::Verdict { is_failure, .. } if group.members.len() == 1 => {
                join(&mut groups, Likeness::Unlike { is_failure }, group.members.remove(0));
            }
            _ => groups.push(group),
        }
    }
    groups
}

fn join<'a>(groups: &mut Vec<Group<'a>>, likeness: Likeness, member: Member<'a>) {
    match groups.iter_mut().find(|group| group.likeness == likeness) {
        Some(group) => group.members.push(member),
        None => groups.push(Group { likeness, members: vec![member] }),
    }
}

impl<'a> ItemPage<'a> {
    /// Differs when the page has other groups, students or work.
    fn layout(&self) -> String {
        let mut hash = crc32fast::Hasher::new();
        for Card { group, .. } in &self.cards {
            hash.update(group.id().as_bytes());
            for Member { student, .. } in &group.members {
                hash.update(format!("{} {:?}", student.key, student.version).as_bytes());
            }
        }
        hash.finalize().to_string()
    }

    fn refusal_without_card(&self) -> Option<&str> {
        let is_shown = self.cards.iter().any(|card| card.refusal.is_some());
        if is_shown { None } else { self.context.refusal.map(|refusal| refusal.reason.as_str()) }
    }

    fn explanation(&self, member: &Member<'a>) -> Option<Explanation<'a>> {
        let check = telling_check(member.student, member.item.id)?;
        Explanation::of(self.context.report, member.student, check)
    }

    /// The message that stands for the whole group, with its first member's boards.
    fn shared_explanation(&self, group: &Group<'a>) -> Option<Explanation<'a>> {
        match group.likeness {
            Likeness::Verdict { .. } => self.explanation(&group.members[0]),
            _ => None,
        }
    }
}

impl Card<'_> {
    /// At first, those of a true group about whom nothing has been said.
    fn is_ticked(&self, member: &Member) -> bool {
        match self.refusal {
            Some(refusal) => refusal.form.students.contains(&member.student.key),
            None => self.group.is_alike() && member.is_undecided(),
        }
    }

    fn is_all_ticked(&self) -> bool {
        self.group.members.iter().all(|member| self.is_ticked(member))
    }
}

impl Member<'_> {
    fn is_undecided(&self) -> bool {
        self.item.decided.is_empty() && !self.item.check.is_some_and(|check| check.is_covered)
    }
}

impl Group<'_> {
    fn id(&self) -> String {
        self.likeness.id()
    }

    fn is_alike(&self) -> bool {
        !matches!(self.likeness, Likeness::Unlike { .. })
    }

    fn is_undecided(&self) -> bool {
        self.members.iter().any(Member::is_undecided)
    }

    fn heading(&self) -> String {
        let students = count(self.members.len(), "student");
        let what = match self.likeness {
            Likeness::Verdict { is_failure: true, .. } => "failed in the same way",
            Likeness::Verdict { is_failure: false, .. } => "left to you for the same reason",
            Likeness::Unlike { is_failure: true } => "failed in a way of their own",
            Likeness::Unlike { is_failure: false } => "left to you for a reason of their own",
            Likeness::Late => "handed in late",
            Likeness::HandedInNothing => "handed in nothing",
        };
        format!("{students} {what}")
    }

    fn edge(&self) -> &'static str {
        match self.likeness {
            Likeness::Verdict { is_failure: true, .. } | Likeness::Unlike { is_failure: true } => {
                "fail"
            }
            _ => "review",
        }
    }
}
