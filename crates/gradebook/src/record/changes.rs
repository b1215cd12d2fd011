//! The grades as they were last written, and what has changed since.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::book::Book;
use super::folder::{Locked, digest};
use super::history;
use crate::course::Given;
use crate::{Cause, Change, Report, StudentResult};

const PUBLISHED: &str = "record/published.json";

/// What the outputs last said.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Published {
    pub grades: Grades,
    /// The last list of changes that was not empty.
    pub last_changes: Vec<Change>,
    /// Every grade that an import file has held.
    pub given: Given,
    /// The digest of `decisions.csv`.
    pub form: String,
}

/// By slug.
pub(super) type Grades = BTreeMap<String, Grade>;

/// A grade, with a digest of each thing that it depends on.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Grade {
    name: String,
    /// None while it is open.
    pub score: Option<f64>,
    pub version: Option<String>,
    pub decisions: String,
    rubric: String,
    questions: String,
    verdicts: String,
    settings: Option<String>,
    grader: Option<String>,
}

impl Published {
    pub fn load(locked: &Locked) -> Result<Self> {
        let published = match locked.load(PUBLISHED)? {
            None => locked.restore(PUBLISHED)?,
            loaded => loaded,
        };
        Ok(published.unwrap_or_default())
    }

    pub fn save(&self, locked: &Locked) -> Result<()> {
        locked.store(PUBLISHED, self)
    }
}

impl Book {
    pub fn grades(&self, report: &Report) -> Result<Grades> {
        report
            .submissions
            .iter()
            .map(|result| Ok((result.key.clone(), self.grade(result)?)))
            .collect()
    }

    fn grade(&self, result: &StudentResult) -> Result<Grade> {
        let student = self.student(&result.key)?;
        let short = |text: String| digest(text)[..12].to_owned();
        let mut decisions: Vec<&str> =
            history::latest(&self.entries(student)).iter().map(|entry| entry.id.as_str()).collect();
        decisions.sort_unstable();
        let played = student.played.as_ref();
        let verdicts = played.iter().flat_map(|played| &played.finding.verdicts);
        Ok(Grade {
            name: result.name.clone(),
            score: result.is_final.then_some(result.score),
            version: student.work.version(),
            decisions: short(decisions.join(" ")),
            rubric: short(self.state.rubric.text.clone()),
            questions: short(result.questions.join("\n")),
            verdicts: short(verdicts.map(|verdict| verdict.status.as_str()).collect()),
            // Before settings were stored, they are taken to have been the defaults.
            settings: played.map(|played| {
                played.settings.clone().unwrap_or_else(|| crate::PlaySettings::default().digest())
            }),
            grader: result.grader.clone(),
        })
    }

    /// The grades that were final in `before`, and that the report has otherwise.
    pub fn changes(&self, before: &Grades, report: &Report) -> Result<Vec<Change>> {
        let results: BTreeMap<&str, &StudentResult> = report
            .submissions
            .iter()
            .chain(&report.absent)
            .map(|result| (result.key.as_str(), result))
            .collect();
        let mut changes = Vec::new();
        for (slug, then) in before {
            let result = self.roll.member_for(slug).and_then(|slug| results.get(slug));
            changes.extend(self.change(slug, then, result.copied())?);
        }
        Ok(changes)
    }

    pub fn change(
        &self,
        slug: &str,
        then: &Grade,
        result: Option<&StudentResult>,
    ) -> Result<Option<Change>> {
        let Some(from) = then.score else { return Ok(None) };
        let Some(result) = result else {
            let (name, key) = (then.name.clone(), slug.to_owned());
            return Ok(Some(Change {
                display_name: name.clone(),
                name,
                key,
                from,
                to: None,
                why: vec![Cause::TakenOut],
            }));
        };
        if result.is_final && result.score == from {
            return Ok(None);
        }
        let now = self.grade(result)?;
        Ok(Some(Change {
            name: result.name.clone(),
            display_name: result.display_name.clone(),
            key: result.key.clone(),
            from,
            to: now.score,
            why: causes(then, &now),
        }))
    }
}

fn causes(then: &Grade, now: &Grade) -> Vec<Cause> {
    let has_newer_work = then.version.is_some() && then.version != now.version;
    let is_judged_otherwise = !has_newer_work && then.verdicts != now.verdicts;
    let candidates = [
        (Cause::Decision, then.decisions != now.decisions),
        (Cause::NewerWork, has_newer_work),
        (Cause::Rubric, then.rubric != now.rubric),
        (Cause::Setting, is_judged_otherwise && then.settings != now.settings),
        (Cause::Grader, is_judged_otherwise && then.grader != now.grader),
        (Cause::Question, then.questions != now.questions && now.score.is_none()),
    ];
    let causes: Vec<Cause> =
        candidates.into_iter().filter(|(_, applies)| *applies).map(|(cause, _)| cause).collect();
    match causes[..] {
        [] if is_judged_otherwise => vec![Cause::PlayedAgain],
        // Nothing that is stored differs, so the rules for scoring it do.
        [] => vec![Cause::Grader],
        _ => causes,
    }
}
