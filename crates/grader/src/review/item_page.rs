//! The page on which one item is decided for many students at once.

use anyhow::Result;
use askama::Template;
use tictactoe_assignment::{Check, Message, Status};
use tictactoe_common::text::count;
use tictactoe_gradebook::html::{self, Explanation, Page};
use tictactoe_gradebook::{ADJUST, Report, StudentResult, TOTAL, WHOLE_PROGRAM};

use super::card::{Context, Controls, Item};
use super::form::Refusal;

/// What some students have in common on one item. It depends on no decision, so that a student
/// stays in their group while it is marked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Likeness<'a> {
    /// The grader saw the same kind of fault.
    Symptom(Status, &'a str),
    /// They break the same rule of the source.
    Rule,
    /// The grader could not judge the check, because of a fault in this other one.
    HiddenBy(Check),
    /// The grader named no symptom, but said the same.
    Message(Status, &'a Message),
    /// No other student is like them.
    Unlike(Status),
    Late,
    NoProgram,
    HandedInNothing,
}

impl<'a> Likeness<'a> {
    /// None if there is no reason to decide this student's item along with others.
    pub fn of(student: &'a StudentResult, id: &str) -> Option<Self> {
        if student.handed_in_nothing {
            return (id == TOTAL).then_some(Self::HandedInNothing);
        }
        if id == ADJUST {
            return student.late.then_some(Self::Late);
        }
        if id == WHOLE_PROGRAM && !student.has_program {
            return Some(Self::NoProgram);
        }
        let verdict = student.telling_check(id)?.verdict.as_ref()?;
        match (verdict.status, verdict.hidden_by, &verdict.symptom) {
            (Status::Pass | Status::Skip, ..) => None,
            // A decision on one of its checks would ask for each of the others.
            (Status::Review, ..) if student.is_unplayed() && id != WHOLE_PROGRAM => None,
            (Status::Review, Some(cause), _) => Some(Self::HiddenBy(cause)),
            (status, _, Some(symptom)) => Some(Self::Symptom(status, symptom)),
            (Status::Fail, ..) if verdict.check.reads_source() => Some(Self::Rule),
            (status, ..) => Some(Self::Message(status, &verdict.message)),
        }
    }

    /// The group of a student who shares this with nobody.
    pub fn when_alone(self) -> Self {
        match self {
            Self::Symptom(status, _) | Self::Message(status, _) => Self::Unlike(status),
            other => other,
        }
    }

    /// Names the group's card in an address.
    pub fn id(&self) -> String {
        format!("group.{:08x}", crc32fast::hash(format!("{self:?}").as_bytes()))
    }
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
    likeness: Likeness<'a>,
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
    let mut alike = Vec::new();
    for student in html::by_name(report.submissions.iter().chain(&report.absent)) {
        if let (Some(likeness), Some(item)) = (Likeness::of(student, id), Item::find(student, id)) {
            join(&mut alike, likeness, Member { student, item });
        }
    }
    alike.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
    let mut groups = Vec::new();
    for mut group in alike {
        if group.members.len() == 1 {
            join(&mut groups, group.likeness.when_alone(), group.members.remove(0));
        } else {
            groups.push(group);
        }
    }
    groups
}

fn join<'a>(groups: &mut Vec<Group<'a>>, likeness: Likeness<'a>, member: Member<'a>) {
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
        let check = member.student.telling_check(member.item.id)?;
        Explanation::of(self.context.report, member.student, check)
    }

    /// The message that the whole group got, if it is the same.
    fn shared_explanation(&self, group: &Group<'a>) -> Option<Explanation<'a>> {
        match group.likeness {
            Likeness::Message(..) => self.explanation(&group.members[0]),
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
        !matches!(self.likeness, Likeness::Unlike(_))
    }

    fn is_undecided(&self) -> bool {
        self.members.iter().any(Member::is_undecided)
    }

    fn is_failure(&self) -> bool {
        use Likeness::{Message, Rule, Symptom, Unlike};
        matches!(
            self.likeness,
            Symptom(Status::Fail, _) | Message(Status::Fail, _) | Unlike(Status::Fail) | Rule
        )
    }

    fn heading(&self) -> String {
        let students = count(self.members.len(), "student");
        let what = if self.is_failure() { "failed" } else { "left to you" };
        match self.likeness {
            Likeness::Symptom(_, symptom) => format!("{students} {what}: {symptom}"),
            Likeness::Rule => format!("{students} broke this rule"),
            Likeness::HiddenBy(cause) => {
                format!("{students} not judged, because of {}", cause.id())
            }
            Likeness::Message(..) => format!("{students} {what} for the same reason"),
            Likeness::Unlike(_) => format!("{students} {what} for a reason of their own"),
            Likeness::Late => format!("{students} handed in late"),
            Likeness::NoProgram => format!("{students} handed in no program"),
            Likeness::HandedInNothing => format!("{students} handed in nothing"),
        }
    }
}
