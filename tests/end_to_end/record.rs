//! The `--out` folder as a class's record.

mod decisions;
mod own_files;
mod released;
mod runs;
#[cfg(unix)]
mod stops;
mod term;
mod views;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::{TempDir, tempdir};
use tictactoe_tests::{lacks, put};

use crate::{Run, read, run};

/// It gets a final 0 at once.
const BROKEN: &str = "def main()\n    input('Row? ')\n";
/// All is open for it at once.
const EMPTY: &str = "";

/// A folder that holds `class`, and `out` once that is graded.
struct Course(TempDir);

impl Course {
    /// None if the test has to be skipped.
    fn with(files: &[(&str, &str)]) -> Option<Self> {
        let course = Self(tempdir().unwrap());
        files.iter().for_each(|(name, text)| course.put(&format!("class/{name}"), text));
        if lacks("python3") { None } else { Some(course) }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, contents: impl AsRef<[u8]>) {
        put(&self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        read(self.path(name))
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(tictactoe_tests::grader());
        command.current_dir(self.0.path()).arg("grade").args(arguments.split_whitespace());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        run(&mut self.command(arguments).into())
    }

    fn grade(&self, options: &str) -> Run {
        self.run(&format!("assignment9 --class class --out out {options}"))
    }

    fn merge(&self, arguments: &str) -> Run {
        let mut command = Command::new(tictactoe_tests::grader());
        command.current_dir(self.0.path()).arg("merge").args(arguments.split_whitespace());
        run(&mut command.into())
    }

    /// Adds rows as a person with a text editor would.
    fn decide(&self, rows: &str) {
        let heading = "student,check,decision,comment\n".to_owned();
        let before = fs::read_to_string(self.path("out/decisions.csv")).unwrap_or(heading);
        self.put("out/decisions.csv", format!("{before}{rows}\n"));
    }

    fn students(&self) -> Vec<Value> {
        let report: Value = serde_json::from_str(&self.read("out/results.json")).unwrap();
        report["submissions"].as_array().unwrap().clone()
    }

    fn student(&self, name: &str) -> Value {
        self.students().into_iter().find(|student| student["name"] == name).expect(name)
    }

    /// Such as `a 12, b open`.
    fn grades(&self) -> String {
        let grade = |student: &Value| {
            let name = student["name"].as_str().unwrap();
            match student["final"].as_bool().unwrap() {
                true => format!("{name} {}", student["score"].as_f64().unwrap()),
                false => format!("{name} open"),
            }
        };
        self.students().iter().map(grade).collect::<Vec<_>>().join(", ")
    }
}

impl Run {
    #[track_caller]
    fn says(&self, words: &str) -> &Self {
        assert!(
            self.errors.contains(words) || self.out.contains(words),
            "{}{}",
            self.out,
            self.errors
        );
        self
    }

    #[track_caller]
    fn is_refused_with(&self, words: &str) {
        assert_eq!(self.says(words).code, 2);
    }
}

/// Every file in and under a folder, with its bytes.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let below = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => [(path, bytes)].into(),
        Err(_) => contents(&path),
    };
    paths.flat_map(below).collect()
}

fn check<'a>(student: &'a Value, id: &str) -> &'a Value {
    student["checks"].as_array().unwrap().iter().find(|mark| mark["id"] == id).expect(id)
}
