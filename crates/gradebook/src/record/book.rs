//! The store together with its roll, and the results that follow from them.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use tictactoe_assignment::Verdict;
use tictactoe_common::{files, text};

use super::history::{self, Entry};
use super::items::{self, Item};
use super::roll::Roll;
use super::state::State;
use super::student::Student;
use crate::{CheckResult, Decided, Reopened, Report, Ruling, StudentResult, WHOSE_WORK};

/// The record in memory.
pub(super) struct Book {
    pub state: State,
    pub roll: Roll,
}

impl Book {
    pub fn of(state: State) -> Result<Self> {
        Ok(Self { roll: Roll::of(&state)?, state })
    }

    /// Must follow any change to the students, the roster or the answers about whose work it is.
    pub fn call_the_roll(&mut self) -> Result<()> {
        self.roll = Roll::of(&self.state)?;
        Ok(())
    }

    /// A student who is in the report.
    pub fn student(&self, slug: &str) -> Result<&Student> {
        let student =
            self.roll.member_for(slug).and_then(|slug| self.roll.student(&self.state, slug));
        student.context("there is no such student; load the page again")
    }

    pub fn students(&self) -> impl Iterator<Item = &Student> {
        self.roll.members.keys().filter_map(|slug| self.roll.student(&self.state, slug))
    }

    /// All that was ever said about a student, the earliest first.
    pub fn entries(&self, student: &Student) -> Vec<&Entry> {
        let history = &self.state.history;
        let mut entries = Vec::new();
        for alias in &self.roll.members[&student.slug].aliases {
            entries
                .extend(history.of_student(alias).iter().filter(|entry| entry.item != WHOSE_WORK));
        }
        entries.extend(history.of_student(&student.slug));
        entries
    }

    pub fn entries_on(&self, student: &Student, item: &str) -> Vec<&Entry> {
        let mut entries = self.entries(student);
        entries.retain(|entry| entry.item == item);
        entries
    }

    pub fn item(&self, id: &str) -> Option<Item> {
        Item::of(&self.state.rubric, id)
    }

    /// What a new decision on an item would be about.
    pub fn version_for(&self, student: &Student, item: &str) -> Option<String> {
        match self.item(item) {
            Some(Item::WhoseWork) => {
                Some(self.roll.members[&student.slug].version_of_the_questions())
            }
            _ => student.work.version(),
        }
    }

    /// Where an item stands.
    pub fn decided(&self, student: &Student, id: &str) -> Decided {
        let latest = history::latest(&self.entries_on(student, id));
        let mut ids: Vec<&str> = latest.iter().map(|entry| entry.id.as_str()).collect();
        ids.sort_unstable();
        let token =
            format!("{}.{}", self.version_for(student, id).unwrap_or_default(), ids.join("."));
        let mut decided = Decided { token, ..Decided::default() };
        let Some(item) = self.item(id) else { return decided };

        // A comment without a decision belongs to the student, and outlasts any change of work.
        let (standing, outdated): (Vec<&Entry>, Vec<&Entry>) =
            latest.iter().partition(|entry| !entry.decides() || self.holds(entry, student, item));
        let deciding: Vec<&Entry> =
            standing.iter().copied().filter(|entry| entry.decides()).collect();
        let mut said = standing.clone();
        match deciding.last() {
            Some(last) if deciding.iter().any(|other| !other.says_the_same_as(last)) => {
                decided.reopened =
                    Some(Reopened::Conflict(deciding.iter().map(|entry| entry.shown()).collect()));
                said.retain(|entry| !entry.decides());
            }
            Some(last) if last.decision.is_empty() => {}
            Some(last) => match self.ruling(last, student, item) {
                Ok(ruling) => {
                    decided.decision = Some(ruling);
                    decided.owner = last.owner.as_ref().map(|_| text::one_line(&last.decision));
                    decided.includes = last.includes.clone();
                }
                Err(why) => {
                    decided.reopened =
                        Some(Reopened::NotAllowed { earlier: last.shown(), why: why.to_string() });
                    said.retain(|entry| !entry.decides());
                }
            },
            None => {
                let earlier = outdated.iter().rfind(|entry| !entry.decision.is_empty());
                decided.reopened =
                    earlier.and_then(|earlier| self.work_changed(earlier, student, item));
                // What was said in taking a decision back is a comment like any other.
                said.extend(outdated.iter().filter(|entry| entry.decision.is_empty()));
            }
        }
        let mut comments: Vec<&str> = Vec::new();
        for entry in &said {
            if !entry.comment.is_empty() && !comments.contains(&entry.comment.as_str()) {
                comments.push(&entry.comment);
            }
        }
        decided.comment = text::printable(&comments.join("\n"));
        decided.signature = said
            .iter()
            .max_by_key(|entry| (entry.decides(), &entry.at))
            .map(|entry| entry.signature());
        decided
    }

    /// Whether what an entry judged is still there.
    fn holds(&self, entry: &Entry, student: &Student, item: Item) -> bool {
        let Some(judged) = item.judges() else {
            return item != Item::WhoseWork
                || entry.version == self.version_for(student, WHOSE_WORK);
        };
        let Some(now) = student.work.current() else { return true };
        let then = match &entry.version {
            Some(name) => student.work.named(name),
            None => student.work.versions.first(),
        };
        then.is_some_and(|then| then.still_holds(now, judged, entry.gives_nothing()))
    }

    /// None for an answer to other questions, which is simply void.
    fn work_changed(&self, earlier: &Entry, student: &Student, item: Item) -> Option<Reopened> {
        let judged = item.judges()?;
        let then = earlier
            .version
            .as_ref()
            .map_or(student.work.versions.first(), |name| student.work.named(name));
        let files =
            then.zip(student.work.current()).map(|(then, now)| then.changed_files(now, judged));
        Some(Reopened::WorkChanged { earlier: earlier.shown(), files: files.unwrap_or_default() })
    }

    fn ruling(&self, entry: &Entry, student: &Student, item: Item) -> Result<Ruling> {
        if entry.owner.is_some() {
            let refusal = self.roll.members[&student.slug].refused_answer.as_ref();
            return refusal
                .map_or(Ok(Ruling::Pass), |why| Err(anyhow::anyhow!(text::one_line(why))));
        }
        let ruling = items::ruling(&entry.decision)?;
        item.accepts(&self.state.rubric, &entry.item, ruling)?;
        Ok(ruling)
    }

    pub fn result(&self, student: &Student) -> StudentResult {
        let member = &self.roll.members[&student.slug];
        let played = student.played.as_ref();
        let finding = played.map(|played| &played.finding);
        let verdicts = finding.map_or(&[][..], |finding| &finding.verdicts);
        let reason = match &student.unfinished {
            _ if student.handed_in_nothing() => "nothing was handed in",
            Some(reason) => reason,
            None => "it has not been graded yet",
        };
        let mut checks = Vec::new();
        for line in &self.state.rubric.lines {
            let verdict = line.check.map(|check| {
                let found = verdicts.iter().find(|verdict| verdict.check == check).cloned();
                found.unwrap_or_else(|| Verdict::not_played(check, reason))
            });
            checks.push(CheckResult::new(line, verdict, self.decided(student, &line.id)));
        }
        let name = text::one_line(&student.name);
        let result = StudentResult {
            display_name: member.roster_name.clone().unwrap_or(name.clone()),
            name,
            key: student.slug.clone(),
            id: student.id.as_deref().map(text::one_line),
            late: student.late,
            handed_in_nothing: student.handed_in_nothing(),
            has_program: student
                .work
                .current()
                .map_or(played.is_some(), |now| now.program.is_some()),
            checks,
            questions: member.questions.clone(),
            shape: finding.and_then(|finding| finding.shape.clone()),
            page: format!("students/{}.html", student.slug),
            file: finding.and_then(|finding| finding.file.as_deref()).map(text::one_line),
            handed_in: student.handed_in.clone(),
            version: if student.handed_in_nothing() { None } else { student.work.version() },
            graded_at: played.and_then(|played| played.at.clone()),
            grader: finding.and_then(|finding| finding.grader.clone()),
            ..StudentResult::default()
        };
        result.scored(member.owners.clone(), |id| self.decided(student, id))
    }

    /// The report, as yet without its changes, who is missing, and the files for the course.
    pub fn report(&self) -> Report {
        let mut results: Vec<StudentResult> =
            self.students().map(|student| self.result(student)).collect();
        results.sort_by_cached_key(|result| {
            (result.handed_in_nothing, result.name.to_lowercase(), result.name.clone())
        });
        let (absent, submissions): (Vec<_>, Vec<_>) = results.into_iter().partition(is_absent);

        let alone =
            self.state.students.values().filter_map(|student| student.graded_alone.as_ref());
        let alone: Vec<String> = alone.map(|path| files::name(path.as_ref())).collect();
        let strays = self.state.strays.iter().filter(|stray| !alone.contains(&stray.name));
        Report {
            download: self.state.download.as_ref().map(|download| download.in_words.clone()),
            absent,
            warnings: self.warnings().iter().map(|warning| text::one_line(warning)).collect(),
            ..Report::new(&self.state.rubric, submissions).with_strays(strays.cloned().collect())
        }
    }

    /// Where a result is not simply that of the last download.
    fn warnings(&self) -> Vec<String> {
        let (mut warnings, mut not_downloaded, mut unused_items) =
            (Vec::new(), Vec::new(), BTreeSet::new());
        let download = self.state.download.as_ref();
        let downloaded: BTreeSet<&String> =
            download.iter().flat_map(|download| &download.students).collect();
        let section =
            |student: &Student| student.enrolment.as_ref().map(|enrolment| enrolment.section);
        let last_section =
            downloaded.first().and_then(|slug| self.state.students.get(*slug)).and_then(section);
        for student in self.students() {
            let name = &student.name;
            if let (Some(reason), Some(_)) = (&student.unfinished, &student.played) {
                warnings.push(format!("{name} has the result of an earlier run: {reason}"));
            }
            match (&student.graded_alone, &student.enrolment) {
                (Some(path), Some(_)) => warnings.push(format!(
                    "{name} has the result of {path}, until the class holds newer work of theirs"
                )),
                (None, Some(_))
                    if section(student) == last_section && !downloaded.contains(&student.slug) =>
                {
                    not_downloaded.push(name.as_str());
                }
                _ => {}
            }
            for entry in history::latest(&self.entries(student)) {
                if !entry.decision.is_empty() && self.item(&entry.item).is_none() {
                    unused_items.insert(&entry.item);
                }
            }
        }
        if !not_downloaded.is_empty() {
            warnings.push(format!(
                "kept from an earlier run, though not in the last class that was read: {}; to take a \
                 student out, delete their file in record/students",
                text::clip(&not_downloaded.join(", "), 600)
            ));
        }
        for id in unused_items {
            warnings.push(match self.state.rubric.check_named(id) {
                Some(_) => format!("the rubric turns `{id}` off, so decisions on it do not count"),
                None => format!("the rubric has no `{id}`, so decisions on it do not count"),
            });
        }
        warnings
    }
}

/// Whether a student has neither work nor a decision, and so no place among the results.
pub(super) fn is_absent(result: &StudentResult) -> bool {
    result.handed_in_nothing && result.decisions().next().is_none()
}
