//! One generated program, its right verdicts, and where the grader departs from them.

use std::fmt;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tictactoe_tests::put;

use super::catalogue::{Catalogue, Feature};
use super::source::{Language, source};

/// The checks of behaviour. A mixture keeps neither to the handouts' words nor to their source rules.
const PROJECT_3: &str = "runs board wins tie occupied off-board replay first-player computer-move";
const ASSIGNMENT_9: &str =
    "runs board wins tie occupied off-board replay bad-input pieces tally one-player";

/// One habit of each group, and at most one fault.
#[derive(Clone)]
pub struct Mixture<'a> {
    pub habits: Vec<&'a Feature>,
    pub fault: Option<&'a Feature>,
}

/// A check whose verdict is not a right one.
pub struct Error {
    pub check: &'static str,
    pub kind: ErrorKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ErrorKind {
    FalseBlame,
    MissedFault,
    Undecided,
}

impl<'a> Mixture<'a> {
    /// The mixture that is displayed as `names`: it has those features, and plain habits otherwise.
    pub fn named(catalogue: &'a Catalogue, names: &str) -> Self {
        let mut features: Vec<&Feature> = Vec::new();
        for name in names.split_whitespace() {
            let mut known = catalogue.habits.iter().chain(&catalogue.faults);
            let is_it = |feature: &&Feature| name == format!("{}.{}", feature.group, feature.name);
            features.push(known.find(is_it).unwrap_or_else(|| panic!("{name} is no feature")));
        }
        for group in catalogue.groups() {
            if features.iter().all(|feature| feature.group != group[0].group) {
                let fits = |habit: &&Feature| {
                    habit.plain && features.iter().all(|other| habit.fits(other))
                };
                let habit = group.iter().find(fits);
                features.push(habit.unwrap_or_else(|| panic!("name a {}", group[0].group)));
            }
        }
        let fault = features.iter().copied().find(|feature| feature.group == "fault");
        features.retain(|feature| feature.group != "fault");
        Self { habits: features, fault }
    }

    pub fn habit(&self, group: &str) -> &'a str {
        &self.habits.iter().find(|habit| habit.group == group).expect("it is a group").name
    }

    pub fn language(&self) -> Language {
        if self.habit("language") == "java" { Language::Java } else { Language::Python }
    }

    pub fn source(&self, catalogue: &Catalogue) -> String {
        source(self.language(), [&catalogue.base].into_iter().chain(self.features()))
    }

    fn features(&self) -> impl Iterator<Item = &'a Feature> {
        self.habits.iter().copied().chain(self.fault)
    }

    /// Writes the program into `folder`, and grades it.
    pub fn errors(&self, catalogue: &Catalogue, grader: &Path, folder: &Path) -> Vec<Error> {
        let file = folder.join(self.language().file_name());
        put(&file, self.source(catalogue)).unwrap();
        let assignment = self.habit("assignment");
        let mut command = Command::new(grader);
        // The timeout is short, so that planted hangs are cheap. It counts only a program's own time.
        command.args(["grade", assignment, "--format", "json", "--timeout", "1.5"]).arg(&file);
        let output = command.output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{self}: {}", String::from_utf8_lossy(&output.stderr)));

        let results = report["submissions"][0]["checks"].as_array().unwrap();
        let checks = if assignment == "project3" { PROJECT_3 } else { ASSIGNMENT_9 };
        let mut errors = Vec::new();
        for check in checks.split(' ') {
            let result = results.iter().find(|result| result["id"] == check).unwrap();
            if let Some(kind) = self.error(check, result["status"].as_str().unwrap()) {
                let message = format!("{} {}", result["message"], result["inputs"]);
                errors.push(Error { check, kind, message });
            }
        }
        errors
    }

    fn error(&self, check: &str, status: &str) -> Option<ErrorKind> {
        let is_in = |list: fn(&Feature) -> &[String]| {
            self.features().flat_map(list).any(|listed| listed == check)
        };
        let should_fail = is_in(|feature| &feature.fails);
        match status {
            _ if is_in(|feature| &feature.touches) => None,
            "pass" => should_fail.then_some(ErrorKind::MissedFault),
            "review" => (!is_in(|feature| &feature.hides)).then_some(ErrorKind::Undecided),
            _ => (!should_fail).then_some(ErrorKind::FalseBlame),
        }
    }

    /// Makes every habit plain that is not needed for `still_fails`, many at a time at first.
    pub fn reduced(&self, catalogue: &'a Catalogue, still_fails: impl Fn(&Self) -> bool) -> Self {
        let mut smallest = self.clone();
        for at_a_time in [8, 3, 1, 1] {
            let mut places: Vec<usize> = (0..smallest.habits.len()).collect();
            places.retain(|&place| !smallest.habits[place].plain);
            for places in places.chunks(at_a_time) {
                if let Some(plainer) = smallest.made_plain(catalogue, places)
                    && still_fails(&plainer)
                {
                    smallest = plainer;
                }
            }
        }
        smallest
    }

    /// The mixture with plain habits in these places, unless none fits there.
    fn made_plain(&self, catalogue: &'a Catalogue, places: &[usize]) -> Option<Self> {
        let mut plainer = None;
        for &place in places {
            let current: &Self = plainer.as_ref().unwrap_or(self);
            let fits = |habit: &&Feature| {
                habit.plain
                    && habit.group == current.habits[place].group
                    && current.features().all(|other| habit.fits(other))
            };
            if let Some(habit) = catalogue.habits.iter().find(fits) {
                plainer.get_or_insert_with(|| self.clone()).habits[place] = habit;
            }
        }
        plainer
    }
}

/// Names what is not plain.
impl fmt::Display for Mixture<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unusual = self.features().filter(|feature| !feature.plain);
        let names: Vec<_> =
            unusual.map(|habit| format!("{}.{}", habit.group, habit.name)).collect();
        formatter.write_str(&names.join(" "))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} in {}: {}", self.kind, self.check, self.message)
    }
}
