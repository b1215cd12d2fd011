//! Making a record from `results.json` alone, which is all that the first release stored.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use tictactoe_assignment::{Assignment, Check, Language, Status, Verdict};
use tictactoe_common::{files, text};
use tictactoe_intake::Age;

use super::record_1;
use crate::course::System;
use crate::record::folder::{Folder, RESULTS, UNPACKED};
use crate::record::state::State;
use crate::record::student::{Finding, Played, Slugs, Student, plain_letters};
use crate::{Role, Rubric, Stray, StudentResult};

#[derive(Deserialize)]
pub(super) struct Results {
    title: String,
    submissions: Vec<Graded>,
    ignored: Vec<String>,
}

/// The fields that are options here, but for `id`, came after the first release.
#[derive(Deserialize)]
struct Graded {
    name: String,
    id: Option<String>,
    late: bool,
    score: f64,
    undecided: f64,
    r#final: Option<bool>,
    checks: Vec<Mark>,
    page: Option<String>,
    version: Option<String>,
}

#[derive(Deserialize)]
struct Mark {
    id: String,
    status: Status,
    message: String,
    score: f64,
    max_score: f64,
    undecided: f64,
    inputs: Vec<String>,
    dialogue: String,
    verdict: Option<Status>,
    role: Option<Role>,
    weight: Option<f64>,
}

impl Results {
    /// None if the folder holds no results of a grader.
    pub fn read(folder: &Folder) -> Option<Self> {
        serde_json::from_str(&text::decode(&fs::read(folder.join(RESULTS)).ok()?)).ok()
    }

    /// None for results that are not students', but those of transcripts.
    pub fn to_state(&self, folder: &Folder) -> Option<State> {
        let known = |assignment: &Assignment| {
            let checks = Check::all(*assignment);
            checks.iter().filter(|check| self.marks(check.id()).next().is_some()).count()
        };
        let candidates = Assignment::ALL.into_iter().filter(|assignment| known(assignment) > 0);
        let mut state = State::new(self.rubric(candidates.max_by_key(known)?)?);
        let system =
            if folder.join("canvas.csv").exists() { System::Canvas } else { System::Moodle };
        let mut slugs = Slugs::default();
        for graded in &self.submissions {
            // The first release numbered the pages whose names it could not tell apart.
            let page = graded.page.as_deref().map(|page| files::stem(Path::new(page)));
            let slug = slugs.take_numbered(&plain_letters(page.as_ref().unwrap_or(&graded.name)));
            let copy = folder.join(UNPACKED).join(&slug);
            let work = graded
                .version
                .clone()
                .map(|name| record_1::work(&[], name, &copy, &Age::default()));
            let work = work.unwrap_or_default();
            let verdicts = graded.checks.iter().filter_map(|mark| mark.verdict(&state.rubric));
            let played = Played {
                program: work.current().map(|version| version.played().clone()),
                finding: Finding { verdicts: verdicts.collect(), ..Finding::default() },
                ..Played::default()
            };
            let has_a_real_id = graded.id.is_some() && !graded.name.starts_with("anon_");
            let student = Student {
                slug: slug.clone(),
                name: graded.name.clone(),
                id: graded.id.clone(),
                system: has_a_real_id.then_some(system),
                late: graded.late,
                work,
                played: Some(played),
                ..Student::default()
            };
            state.students.insert(slug, student);
        }
        let stray = |name: &String| Stray {
            looks_like_a_program: Language::by_name(Path::new(name)).is_some(),
            reason: "it was in no submission".into(),
            name: name.clone(),
        };
        state.strays = self.ignored.iter().map(stray).collect();
        Some(state)
    }

    /// A student's grade in these results, if they have the student. It is `None` while open.
    pub fn score_of(&self, student: &StudentResult) -> Option<Option<f64>> {
        let graded = self.submissions.iter().find(|graded| graded.name == student.name)?;
        Some(graded.r#final.unwrap_or(graded.undecided == 0.0).then_some(graded.score))
    }

    fn marks(&self, id: &str) -> impl Iterator<Item = &Mark> {
        self.submissions.iter().flat_map(|graded| &graded.checks).filter(move |mark| mark.id == id)
    }

    /// A rubric that gives everyone the score that they have.
    fn rubric(&self, assignment: Assignment) -> Option<Rubric> {
        let usual = Rubric::built_in(assignment);
        let mut text = format!("title = {}\n", toml::Value::from(self.title.as_str()));
        for line in usual.lines.iter().filter(|line| self.marks(&line.id).next().is_none()) {
            text += &format!("points.{} = \"off\"\n", line.id);
        }
        for mark in &self.submissions.first()?.checks {
            let usual = usual.lines.iter().find(|line| line.id == mark.id);
            let usual = usual.map_or((Role::Manual, 0.0), |line| (line.role, line.weight));
            let (role, weight) =
                mark.role.zip(mark.weight).unwrap_or_else(|| self.worth(&mark.id, usual));
            text +=
                &format!("{}.{} = {weight}\n", role.table(), toml::Value::from(mark.id.as_str()));
        }
        Rubric::parse(assignment, &text).ok()
    }

    /// What the points show of a check's place in the rubric. Where they show nothing, as of a
    /// deduction that nobody lost, it keeps its usual place.
    fn worth(&self, id: &str, (role, weight): (Role, f64)) -> (Role, f64) {
        let shown = self.marks(id).find_map(|mark| match mark {
            Mark { max_score, .. } if *max_score > 0.0 => Some((Role::Points, *max_score)),
            Mark { score, .. } if *score > 0.0 => Some((Role::ExtraCredit, *score)),
            Mark { score, .. } if *score < 0.0 => Some((Role::Deduction, -score)),
            _ => None,
        });
        // Nobody gained or lost anything by it, which rules out a role under which they would have.
        let has = |status| self.marks(id).any(|mark| mark.status == status);
        let fits = |role: &Role| match role {
            Role::Deduction => !has(Status::Fail),
            Role::ExtraCredit => !has(Status::Pass),
            Role::Points | Role::Manual => false,
        };
        let hidden = match self.marks(id).find(|mark| mark.status == Status::Review) {
            Some(mark) => [role, Role::Deduction, Role::ExtraCredit]
                .into_iter()
                .find(fits)
                .zip(Some(mark.undecided)),
            None => Some(role).filter(fits).zip(Some(weight)),
        };
        shown.or(hidden).unwrap_or((Role::Points, 0.0))
    }
}

impl Mark {
    fn verdict(&self, rubric: &Rubric) -> Option<Verdict> {
        let (check, status) = (rubric.check_named(&self.id)?, self.verdict.unwrap_or(self.status));
        Some(super::text::verdict(
            check,
            status,
            &self.message,
            self.inputs.clone(),
            &self.dialogue,
        ))
    }
}
