//! Who is in the class: the record's students matched with the roster's people.
//!
//! This is worked out afresh from the store each time, so a roster that comes later, or an answer
//! that is taken back, needs no repair.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, anyhow};
use tictactoe_common::text;

use super::folder::digest;
use super::history::{self, Entry};
use super::names::Names;
use super::state::{ROSTER, State};
use super::student::{Doubt, Student};
use crate::course::{Owner, Roster, Who};
use crate::{Choice, WHOSE_WORK};

pub(super) struct Roll {
    pub roster: Option<Roster>,
    pub names: Names,
    /// Everyone who is in a report, by slug.
    pub members: BTreeMap<String, Member>,
    /// Those who handed in nothing, until something is decided about them and they are stored.
    pub unstored: BTreeMap<String, Student>,
    /// The member that each other slug stands for.
    merged: HashMap<String, String>,
}

#[derive(Default)]
pub(super) struct Member {
    /// The roster ids of those who get the grade.
    pub people: Vec<String>,
    /// What the roster calls them, if they are one person in it.
    pub roster_name: Option<String>,
    /// The slugs whose decisions count for this member too.
    pub aliases: Vec<String>,
    pub questions: Vec<String>,
    /// Those whom the work may belong to instead.
    pub owners: Vec<Choice>,
    /// The roster ids of the people whom the questions are about.
    pub candidates: Vec<String>,
    /// Whether `people` rests on more than what the roster makes of the download's name and id.
    pub is_settled_here: bool,
    /// Why the answer to the questions cannot be followed.
    pub refused_answer: Option<String>,
    /// The student with work of their own whom the answer gives this work to.
    pub joins: Option<String>,
}

/// A student who seems to be a person of the roster, after their rank: whether only a name says so,
/// and their section.
type Claim<'a> = ((bool, usize), &'a Student);

impl Member {
    /// Stands in for the version of the work in an answer, which holds only for these questions.
    pub fn version_of_the_questions(&self) -> String {
        format!("q{}", &digest(self.questions.join("\n"))[..8])
    }
}

impl Roll {
    pub fn of(state: &State) -> Result<Self> {
        let roster = state.roster.as_deref().map(Roster::parse).transpose();
        let mut roll = Self {
            roster: roster.map_err(|error| anyhow!("{ROSTER}:{error}; give --roster again"))?,
            names: Names::default(),
            members: BTreeMap::new(),
            unstored: BTreeMap::new(),
            merged: HashMap::new(),
        };
        let with_work =
            |student: &&Student| student.joined.is_none() && !student.handed_in_nothing();
        for student in state.students.values().filter(with_work) {
            let member =
                Member { questions: stored_questions(state, student), ..Member::default() };
            roll.members.insert(student.slug.clone(), member);
        }
        roll.match_the_roster(state);
        roll.follow_answers(state);
        roll.add_those_without_work(state);
        roll.index_names(state);
        roll.offer_owners(state);
        Ok(roll)
    }

    pub fn student<'a>(&'a self, state: &'a State, slug: &str) -> Option<&'a Student> {
        state.students.get(slug).or_else(|| self.unstored.get(slug))
    }

    /// The member whom a slug stands for.
    pub fn member_for<'a>(&'a self, slug: &'a str) -> Option<&'a str> {
        let slug = self.merged.get(slug).map_or(slug, String::as_str);
        self.members.contains_key(slug).then_some(slug)
    }

    /// The member who is this one person of the roster, and who may have handed in nothing.
    pub fn member_who_is(&self, who: &Who) -> Option<&str> {
        let Owner::Person(person) = self.roster.as_ref()?.identify(who) else { return None };
        let mut members = self.members.iter();
        members
            .find(|(_, member)| member.people == [person.id.clone()])
            .map(|(slug, _)| slug.as_str())
    }

    /// An id goes before a name, and an earlier section before a later one. Where that leaves
    /// several claims to one person, all are asked about.
    fn match_the_roster(&mut self, state: &State) {
        let Some(roster) = &self.roster else { return };
        let mut claims: BTreeMap<(&String, &String), Vec<Claim>> = BTreeMap::new();
        for (slug, member) in &mut self.members {
            let student = &state.students[slug];
            let given = student.person.as_ref().and_then(|id| roster.person(id));
            match given.map_or_else(|| roster.identify(&student.who()), Owner::Person) {
                Owner::Person(person) => {
                    let is_by_name = given.is_none() && student.id.as_ref() != Some(&person.id);
                    let section = student
                        .enrolment
                        .as_ref()
                        .map_or(usize::MAX, |enrolment| enrolment.section);
                    member.is_settled_here = is_by_name || given.is_some();
                    claims
                        .entry((&person.id, &person.name))
                        .or_default()
                        .push(((is_by_name, section), student));
                }
                Owner::Group(people) => {
                    member.people = people.iter().map(|person| person.id.clone()).collect()
                }
                Owner::Unsure(people) if people.is_empty() => {
                    member
                        .questions
                        .push("The roster has no group or student of this name and number.".into());
                }
                Owner::Unsure(people) => {
                    let names: Vec<&str> =
                        people.iter().map(|person| person.name.as_str()).collect();
                    let question = format!(
                        "In the roster, this may be {}.",
                        text::clip(&names.join(" or "), 300)
                    );
                    member.questions.push(text::one_line(&question));
                    member.candidates = people.iter().map(|person| person.id.clone()).collect();
                }
                Owner::TestStudent | Owner::Nobody => {}
            }
        }
        for ((id, name), claims) in claims {
            for (rank, student) in &claims {
                let Some(member) = self.members.get_mut(&student.slug) else { continue };
                let rival = claims
                    .iter()
                    .find(|(other_rank, other)| other.slug != student.slug && other_rank <= rank);
                match rival {
                    None => member.people = vec![id.clone()],
                    Some((_, rival)) => {
                        let question = format!(
                            "This and {} both seem to be the work of {}.",
                            rival.name, name
                        );
                        member.questions.push(text::one_line(&question));
                        member.candidates = vec![id.clone()];
                    }
                }
            }
        }
    }

    fn follow_answers(&mut self, state: &State) {
        let mut answers = Vec::new();
        for (slug, member) in &mut self.members {
            if let Some(answer) = answer(state, slug, member)
                && let Some(owner) = answer.owner.as_ref().and_then(|owner| state.resolve(owner))
                && owner.slug != *slug
            {
                member.people.clear();
                member.is_settled_here = true;
                answers.push((&answer.at, slug.clone(), owner));
            }
        }
        answers.sort_by_key(|(at, ..)| *at);
        for (_, slug, owner) in answers {
            let holder = self
                .members
                .iter()
                .find(|(_, other)| other.people.iter().any(|id| Some(id) == owner.person.as_ref()));
            let holder = holder.map(|(holder, _)| &state.students[holder].name);
            let Some(member) = self.members.get_mut(&slug) else { continue };
            match holder {
                _ if !owner.handed_in_nothing() => member.joins = Some(owner.slug.clone()),
                Some(holder) => {
                    member.refused_answer = Some(format!("{holder} is the work of {}", owner.name))
                }
                None => member.people = Vec::from_iter(owner.person.clone()),
            }
        }
    }

    fn add_those_without_work(&mut self, state: &State) {
        let holders = self.holders();
        let is_the_class_s_roster = !holders.is_empty()
            || self.members.is_empty()
            || self.members.values().any(|member| !member.candidates.is_empty());
        for student in state.students.values() {
            let holder = student.person.as_ref().and_then(|id| holders.get(id));
            if student.joined.is_some() {
                let owner = state.resolve(&student.slug).unwrap_or(student);
                self.merged.insert(student.slug.clone(), owner.slug.clone());
            } else if let Some(holder) = holder
                && student.handed_in_nothing()
            {
                // What was decided about one member is not about their whole group.
                if self.members[holder].people.len() == 1 {
                    self.merged.insert(student.slug.clone(), holder.clone());
                }
            } else if student.handed_in_nothing() {
                let people = Vec::from_iter(student.person.clone());
                self.members.insert(
                    student.slug.clone(),
                    Member { people, is_settled_here: true, ..Member::default() },
                );
            }
        }
        for (alias, slug) in &self.merged {
            if let Some(member) = self.members.get_mut(slug) {
                member.aliases.push(alias.clone());
                member.aliases.sort();
            }
        }
        let (Some(roster), holders) = (&self.roster, self.holders()) else { return };
        for person in roster.people() {
            match holders.get(&person.id).and_then(|slug| self.members.get_mut(slug)) {
                Some(member) if member.people.len() == 1 => {
                    member.roster_name = Some(text::one_line(&person.name))
                }
                Some(_) => {}
                // With the wrong roster, a list of everyone in it as missing would only mislead.
                None if is_the_class_s_roster => {
                    let student = Student::absent(person, roster.system());
                    let member = Member {
                        people: vec![person.id.clone()],
                        is_settled_here: true,
                        ..Member::default()
                    };
                    self.members.insert(student.slug.clone(), member);
                    self.unstored.insert(student.slug.clone(), student);
                }
                None => {}
            }
        }
    }

    /// The slug of the member who gets each person's grade, by roster id.
    fn holders(&self) -> HashMap<String, String> {
        let mut holders = HashMap::new();
        for (slug, member) in &self.members {
            holders.extend(member.people.iter().map(|id| (id.clone(), slug.clone())));
        }
        holders
    }

    fn index_names(&mut self, state: &State) {
        let mut names = Names::default();
        for (slug, member) in &self.members {
            let mut others: Vec<&str> =
                member.roster_name.iter().chain(&member.people).map(String::as_str).collect();
            others.extend(member.aliases.iter().map(|alias| state.students[alias].name.as_str()));
            if let Some(student) = self.student(state, slug) {
                names.add(student, &others);
            }
        }
        self.names = names;
    }

    fn offer_owners(&mut self, state: &State) {
        let holders = self.holders();
        let mut offers = Vec::new();
        for (slug, member) in self.members.iter().filter(|(_, member)| !member.questions.is_empty())
        {
            let mut owners: Vec<&str> = Vec::new();
            for doubt in &state.students[slug].doubts {
                if let Doubt::Namesakes(slugs) = doubt {
                    owners.extend(slugs.iter().filter_map(|slug| self.member_for(slug)));
                }
            }
            owners.extend(
                member.candidates.iter().filter_map(|id| holders.get(id)).map(String::as_str),
            );
            let mut choices = Vec::new();
            for owner in owners
                .into_iter()
                .filter(|owner| owner != slug)
                .filter_map(|owner| self.student(state, owner))
            {
                let name = text::one_line(
                    self.members[&owner.slug].roster_name.as_ref().unwrap_or(&owner.name),
                );
                let label = match owner.handed_in_nothing() {
                    true => format!("It is the work of {name}"),
                    false => format!("It is newer work of {name}, and replaces theirs for good"),
                };
                let choice = Choice::new(&self.names.label(owner), &label);
                if !choices.contains(&choice) {
                    choices.push(choice);
                }
            }
            offers.push((slug.clone(), choices));
        }
        for (slug, choices) in offers {
            self.members.entry(slug).or_default().owners = choices;
        }
    }
}

fn stored_questions(state: &State, student: &Student) -> Vec<String> {
    let mut questions: Vec<String> =
        student.download_questions.iter().map(ToString::to_string).collect();
    for doubt in &student.doubts {
        questions.push(match doubt {
            Doubt::Namesakes(slugs) => {
                let others = slugs.iter().filter_map(|slug| state.students.get(slug));
                format!(
                    "An earlier download, with mostly other students, had the name {} too. This is \
                     graded as another student's work.",
                    others.map(|other| other.name.as_str()).collect::<Vec<_>>().join(" and ")
                )
            }
            Doubt::MayBeOlder(class) => format!(
                "{class} holds other work of this student, whose files seem older, so it was not \
                 used. To use it, grade it by itself with --student."
            ),
        });
    }
    questions.iter().map(|question| text::one_line(question)).collect()
}

/// The answer to a member's questions, unless there is none or markers disagree.
fn answer<'a>(state: &'a State, slug: &str, member: &Member) -> Option<&'a Entry> {
    let entries = state.history.of_student(slug).iter().filter(|entry| entry.item == WHOSE_WORK);
    let mut answers = history::latest(&entries.collect::<Vec<_>>());
    answers.retain(|entry| {
        entry.decides() && entry.version == Some(member.version_of_the_questions())
    });
    let first = *answers.first()?;
    answers.iter().all(|other| other.says_the_same_as(first)).then_some(first)
}
