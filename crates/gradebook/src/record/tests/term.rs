//! Random terms against a simple model: the grades are always the model's, and each run lists
//! exactly the final grades that differ from the last outputs'.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;
use crate::score::rounded;

const STUDENTS: [&str; 2] = ["a", "b"];
const ITEMS: [&str; 3] = ["wins", "design", "adjust"];
const WEEKS: usize = 4;

#[derive(Clone, Debug)]
enum Event {
    /// A setting that is `None` is forgotten. The run is killed after some of its jobs, or not.
    Grade {
        week: usize,
        wins: Option<u8>,
        has_a_command: Option<bool>,
        killed_after: Option<usize>,
    },
    DecideOnThePage(Subject),
    OpenAnEditor,
    EditAndSave(Subject),
    SaveAgain,
    CopyForASecondMarker,
    TheyDecide(Subject),
    Merge {
        only_the_sheet: bool,
    },
    CutTheSheet(Index),
    CutAFileOfTheStore(Index),
}

/// A student and an item, by index.
type Subject = (usize, usize);

/// The weeks that a student's program and design are from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Work {
    program: Option<usize>,
    design: Option<usize>,
}

/// No two decisions give the same hundredths of a point, so these identify them.
#[derive(Clone, Debug)]
struct Said {
    subject: Subject,
    work: Work,
    had_seen: BTreeSet<usize>,
}

#[derive(Clone, Debug, Default)]
struct Model {
    work: [Work; 2],
    was_played_by_a_command: [bool; 2],
    has_a_command: bool,
    wins: f64,
    decisions: BTreeMap<usize, Said>,
}

impl Model {
    fn decision(&self, subject: Subject) -> Said {
        Said {
            subject,
            work: self.work[subject.0],
            had_seen: self.decisions.keys().copied().collect(),
        }
    }

    /// The points that were decided, or an error if the item is asked again.
    fn decided(&self, subject: Subject) -> Result<Option<f64>, ()> {
        let own: Vec<_> =
            self.decisions.iter().filter(|(_, said)| said.subject == subject).collect();
        let latest: Vec<_> = own
            .iter()
            .filter(|(id, _)| own.iter().all(|(_, other)| !other.had_seen.contains(id)))
            .collect();
        let now = self.work[subject.0];
        let holds = |then: Work| match ITEMS[subject.1] {
            "wins" => then.program == now.program && (then.program.is_some() || then == now),
            "design" => then.design == now.design && (then.design.is_some() || then == now),
            _ => {
                (then.program.is_none() || then.program == now.program)
                    && (then.design.is_none() || then.design == now.design)
            }
        };
        match latest.iter().filter(|(_, said)| holds(said.work)).collect::<Vec<_>>()[..] {
            [] if latest.is_empty() => Ok(None),
            [(id, _)] => Ok(Some(points(**id))),
            _ => Err(()),
        }
    }

    /// None while it is open.
    fn grade(&self, student: usize) -> Option<f64> {
        let week = self.work[student].program?;
        let wins =
            self.decided((student, 0)).ok()?.unwrap_or(if loses(week) { 0.0 } else { self.wins });
        let tie = if self.was_played_by_a_command[student] { 0.0 } else { 4.0 };
        let (design, adjust) =
            (self.decided((student, 1)).ok()??, self.decided((student, 2)).ok()?);
        Some(rounded(6.0 + wins + tie + design + adjust.unwrap_or(0.0)))
    }
}

fn points(id: usize) -> f64 {
    id as f64 / 100.0
}

fn loses(week: usize) -> bool {
    week % 2 == 1
}

struct Term {
    course: Course,
    /// Whether each week has each student's program, and their design.
    downloads: [[(bool, bool); 2]; WEEKS],
    model: Model,
    published: [Option<f64>; 2],
    /// The text in an editor, and the model as it was when that was opened.
    editor: Option<(String, Model)>,
    theirs: Option<(Record, Model)>,
    next_id: usize,
}

impl Term {
    fn new(mut downloads: [[(bool, bool); 2]; WEEKS], first_week: usize) -> Self {
        let course = Course(tempdir().unwrap());
        downloads[first_week].iter_mut().for_each(|(program, design)| *design |= !*program);
        for (week, students) in downloads.iter_mut().enumerate() {
            students[0].0 |= !students[0].1;
            for (index, &(has_a_program, has_a_design)) in students.iter().enumerate() {
                let start =
                    format!("week{week}/{}_{}_{}{index}", STUDENTS[index], 101 + index, 50 + week);
                if has_a_program {
                    course.put(
                        &format!("{start}1_game.py"),
                        format!("game {week} {index} {}", if loses(week) { "loses" } else { "" }),
                    );
                }
                if has_a_design {
                    course.put(&format!("{start}2_design.pdf"), format!("design {week} {index}"));
                }
            }
        }
        let mut term = Self {
            course,
            downloads,
            model: Model::default(),
            published: [None; 2],
            editor: None,
            theirs: None,
            next_id: 100,
        };
        term.grade(first_week, Some(20), None, None);
        // Most grades are final early, so that there is something to change.
        term.happen(Event::DecideOnThePage((0, 1)));
        term.happen(Event::DecideOnThePage((1, 1)));
        term
    }

    fn happen(&mut self, event: Event) {
        self.next_id += 1;
        let (id, course) = (self.next_id, &self.course);
        let decide = |record: &Record, (student, item): Subject| {
            save(record, STUDENTS[student], ITEMS[item], &points(id).to_string(), "").unwrap();
        };
        match event {
            Event::Grade { week, wins, has_a_command, killed_after } => {
                return self.grade(week, wins, has_a_command, killed_after);
            }
            Event::DecideOnThePage(subject) => {
                let record = course.open();
                decide(&record, subject);
                self.model.decisions.insert(id, self.model.decision(subject));
                self.check_grades(&record.report().unwrap());
                // Every other time, the server is killed before it writes the outputs.
                if id % 2 == 0 {
                    self.publish(&record);
                }
                return;
            }
            Event::OpenAnEditor => {
                self.publish(&course.open());
                self.editor = Some((self.course.sheet(), self.model.clone()));
            }
            Event::EditAndSave(subject) => {
                let Some((text, then)) = &mut self.editor else { return };
                *text = with_decision(text, subject, points(id));
                course.save_sheet(text);
                self.model.decisions.insert(id, then.decision(subject));
            }
            Event::SaveAgain => self.editor.iter().for_each(|(text, _)| course.save_sheet(text)),
            Event::CopyForASecondMarker => {
                self.theirs = Some((course.copy_for_a_second_marker(), self.model.clone()))
            }
            Event::TheyDecide(subject) => {
                let Some((record, model)) = &mut self.theirs else { return };
                decide(record, subject);
                model.decisions.insert(id, model.decision(subject));
            }
            Event::Merge { only_the_sheet } => {
                let Some((theirs, model)) = &self.theirs else { return };
                theirs.publish().unwrap();
                let record = course.open();
                record
                    .merge(
                        &course.path(if only_the_sheet {
                            "theirs/decisions.csv"
                        } else {
                            "theirs"
                        }),
                        "second",
                    )
                    .unwrap();
                self.model.decisions.extend(model.decisions.clone());
                return self.publish(&record);
            }
            Event::CutTheSheet(end) => cut(&course.path("out/decisions.csv"), end),
            Event::CutAFileOfTheStore(index) => {
                let mut store = files::walk(&course.path("out/record")).unwrap();
                store.retain(|file| !file.starts_with(course.path("out/record/spare")));
                cut(index.get::<PathBuf>(&store), index);
            }
        }
        self.check_grades(&self.course.open().report().unwrap());
    }

    fn grade(
        &mut self,
        week: usize,
        wins: Option<u8>,
        has_a_command: Option<bool>,
        killed_after: Option<usize>,
    ) {
        let mut settings = Settings::remembered(Assignment9);
        if let Some(wins) = wins {
            settings = with_rubric(&RUBRIC.replace("20", &wins.to_string()));
            self.model.wins = wins.into();
        }
        if let Some(has_a_command) = has_a_command {
            settings.command =
                if has_a_command { Setting::Named("run".into()) } else { Setting::Default };
            self.model.has_a_command = has_a_command;
        }
        let (record, finished) = self
            .course
            .start(&format!("week{week}"), &settings, killed_after.unwrap_or(usize::MAX))
            .unwrap();
        for student in (0..STUDENTS.len())
            .filter(|&student| finished.iter().any(|key| key == STUDENTS[student]))
        {
            let ((has_a_program, has_a_design), work) =
                (self.downloads[week][student], &mut self.model.work[student]);
            work.program = work.program.max(has_a_program.then_some(week));
            work.design = work.design.max(has_a_design.then_some(week));
            self.model.was_played_by_a_command[student] = self.model.has_a_command;
        }
        if killed_after.is_none() {
            self.publish(&record);
        }
    }

    fn check_grades(&self, report: &Report) {
        let actual: Vec<_> = report
            .submissions
            .iter()
            .map(|student| student.is_final.then_some(student.score))
            .collect();
        assert_eq!(actual, [self.model.grade(0), self.model.grade(1)], "{:#?}", self.model);
        assert!(
            !report.warnings.iter().any(|warning| warning.contains("is mended")),
            "{:?}",
            report.warnings
        );
    }

    fn publish(&mut self, record: &Record) {
        let report = record.publish().unwrap();
        self.check_grades(&report);
        let mut expected = Vec::new();
        for (index, name) in STUDENTS.into_iter().enumerate() {
            let (before, now) = (self.published[index], self.model.grade(index));
            if let Some(from) = before
                && before != now
            {
                expected.push((name, from, now));
            }
            self.published[index] = now;
        }
        let listed: Vec<_> = report
            .changes
            .iter()
            .map(|change| (change.name.as_str(), change.from, change.to))
            .collect();
        assert_eq!(listed, expected);
        let unasked = [crate::Cause::Grader, crate::Cause::PlayedAgain];
        assert!(
            report
                .changes
                .iter()
                .flat_map(|change| &change.why)
                .all(|cause| !unasked.contains(cause))
        );
    }
}

/// Types a decision into its row, or into a new one.
fn with_decision(sheet: &str, (student, item): Subject, points: f64) -> String {
    let start = format!("{},{},", 101 + student, ITEMS[item]);
    let mut lines: Vec<String> = sheet.lines().map(String::from).collect();
    match lines.iter_mut().find(|line| line.starts_with(&start)) {
        Some(line) => *line = format!("{start}{points},{}", line.splitn(4, ',').last().unwrap()),
        None => lines.push(format!("{start}{points},")),
    }
    lines.join("\n") + "\n"
}

fn cut(path: &Path, end: Index) {
    let bytes = fs::read(path).unwrap();
    fs::write(path, &bytes[..end.index(bytes.len() + 1)]).unwrap();
}

fn event() -> impl Strategy<Value = Event> {
    use proptest::option::weighted;
    let subject = || (0..STUDENTS.len(), 0..ITEMS.len());
    let grade =
        (0..WEEKS, weighted(0.2, 10..20u8), weighted(0.2, any::<bool>()), weighted(0.3, 0..3usize));
    prop_oneof![
        4 => grade.prop_map(|(week, wins, has_a_command, killed_after)| Event::Grade { week, wins, has_a_command, killed_after }),
        4 => subject().prop_map(Event::DecideOnThePage),
        2 => Just(Event::OpenAnEditor),
        3 => subject().prop_map(Event::EditAndSave),
        1 => Just(Event::SaveAgain),
        1 => Just(Event::CopyForASecondMarker),
        3 => subject().prop_map(Event::TheyDecide),
        2 => any::<bool>().prop_map(|only_the_sheet| Event::Merge { only_the_sheet }),
        1 => any::<Index>().prop_map(Event::CutTheSheet),
        1 => any::<Index>().prop_map(Event::CutAFileOfTheStore),
    ]
}

/// `PROPTEST_CASES` asks for more terms.
fn config() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(10, |cases| cases.parse().unwrap());
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig {
        cases,
        rng_seed,
        max_shrink_iters: 64,
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_final_grade_changes_only_when_asked_and_the_run_says_so(
        downloads in any::<[[(bool, bool); 2]; WEEKS]>(),
        first_week in 0..WEEKS,
        events in prop::collection::vec(event(), 15..30),
    ) {
        let mut term = Term::new(downloads, first_week);
        for event in events {
            term.happen(event);
        }
        term.publish(&term.course.open());
    }
}
