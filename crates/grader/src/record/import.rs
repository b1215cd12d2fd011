//! Making a record from `results.json` alone, which is all that the first release stored.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::folder::{Folder, RESULTS};
use super::state::{State, Student};
use tictactoe_assignment::{Assignment, Status};
use tictactoe_assignment::{Check, Evidence, Verdict};
use tictactoe_common::{files, text};
use tictactoe_gradebook::report::Stray;
use tictactoe_gradebook::score::Role;
use tictactoe_gradebook::score::rubric::Rubric;
use tictactoe_gradebook::work::{Finding, Slugs, System, Work};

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
    pub fn into_state(self, folder: &Folder) -> Option<State> {
        let known = |assignment| {
            let checks = Check::all(assignment);
            checks.iter().filter(|check| self.marks(check.id()).next().is_some()).count()
        };
        let assignment =
            Assignment::ALL.into_iter().filter(|&it| known(it) > 0).max_by_key(|&it| known(it))?;
        let mut state = State::new(self.rubric(assignment)?);
        let system =
            if folder.join("canvas.csv").exists() { System::Canvas } else { System::Moodle };
        let mut slugs = Slugs::default();
        for graded in self.submissions {
            let page = graded.page.as_deref().map(|page| files::stem(Path::new(page)));
            let slug = slugs.take_as_first_released(page.as_ref().unwrap_or(&graded.name));
            let verdicts = graded.checks.into_iter().filter_map(|mark| mark.verdict(&state.rubric));
            let digest = graded.version.map(|version| version.trim_start_matches('v').into());
            let work = Work {
                system: graded
                    .id
                    .as_ref()
                    .filter(|_| !graded.name.starts_with("anon_"))
                    .map(|_| system),
                name: graded.name,
                id: graded.id,
                late: graded.late,
                slug,
                finding: Some(Finding {
                    digest,
                    verdicts: verdicts.collect(),
                    ..Finding::default()
                }),
                ..Work::default()
            };
            state.students.push(Student { work, ..Student::default() });
        }
        let stray = |name: String| Stray {
            looks_like_a_program: tictactoe_assignment::Language::by_name(Path::new(&name))
                .is_some(),
            reason: "it was in no submission".into(),
            name,
        };
        state.strays = self.ignored.into_iter().map(stray).collect();
        Some(state)
    }

    fn marks(&self, id: &str) -> impl Iterator<Item = &Mark> {
        self.submissions.iter().flat_map(|it| &it.checks).filter(move |mark| mark.id == id)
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
    fn verdict(self, rubric: &Rubric) -> Option<Verdict> {
        let status = self.verdict.unwrap_or(self.status);
        let mut verdict = Verdict::new(rubric.check_named(&self.id)?, status, self.message);
        verdict.evidence = Evidence {
            inputs: self.inputs,
            dialogue: tictactoe_assignment::Dialogue::parse(&self.dialogue),
            ..Evidence::default()
        };
        Some(verdict)
    }
}
