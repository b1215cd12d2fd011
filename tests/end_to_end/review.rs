//! `review`: a small course to mark, and the server that shows it.

mod access;
mod keys;
#[cfg(unix)]
mod manual;
mod term;

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::{TempDir, tempdir};
use tictactoe_tests::put;

use crate::browser::{Answer, Browser, http};
use crate::{grade, python, read, run};

const RUBRIC: &str = r#"title = "Game"
[points]
runs = 10
wins = 20
tie = 10
[manual]
design = 30
testing = 30
"#;

const ROSTER: &str = r#"Student,ID,Section,Game (7)
Points Possible,,,100
"A, Stüdent",1,S,
"B, Student",2,S,
"C, Student",3,S,
"D, Student",4,S,
"#;

const PDF: &str = "%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]>>endobj
trailer<</Root 1 0 R>>";

/// The grader does not play this, and leaves every check for review.
const PYTHON_2: &str = "print \"hello\"\n";

fn without_a_column() -> String {
    python().replace("\"147\", ", "")
}

/// A Canvas download with its roster, and the record `out`.
struct Course(TempDir);

impl Course {
    fn of(files: &[(&str, &str)]) -> Self {
        let course = Self(tempdir().unwrap());
        put(&course.path("rubric.toml"), RUBRIC).unwrap();
        put(&course.path("roster.csv"), ROSTER).unwrap();
        course.hand_in(files);
        course
    }

    /// Adds files to the download, and grades it.
    fn hand_in(&self, files: &[(&str, &str)]) {
        for (name, contents) in files {
            put(&self.path("class").join(name), contents).unwrap();
        }
        let arguments =
            "assignment9 --rubric rubric.toml --roster roster.csv --kind canvas --out out --class";
        let run = run(grade(arguments, "class").current_dir(self.0.path()));
        assert!(run.code < 2, "{}", run.errors);
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn review(&self) -> Server {
        self.review_as("marker-a", "out")
    }

    fn review_as(&self, marker: &str, folder: &str) -> Server {
        let mut command = Command::new(tictactoe_tests::grader());
        command.args(["review", "--no-open", "--marker", marker]);
        Server::start(&mut command, self.path(folder))
    }
}

/// It is killed when it is dropped, with no time to tidy up.
struct Server {
    process: Child,
    folder: PathBuf,
    address: String,
    port: u16,
    secret: String,
}

impl Server {
    fn start(command: &mut Command, folder: PathBuf) -> Self {
        command.arg(&folder).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let address = address.unwrap().unwrap();
        let rest = address.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
        let (port, secret) = rest.split_once('/').unwrap();
        let (port, secret) = (port.parse().unwrap(), secret.to_owned());
        Self { process, folder, address, port, secret }
    }

    /// `page` is relative to the class page.
    fn get(&self, page: &str) -> Answer {
        http(self.port, &format!("GET /{}/{page}", self.secret), &[], "").unwrap()
    }

    fn post(&self, student: &str, form: &str) -> Answer {
        let request = format!("POST /{}/students/{student}.html", self.secret);
        http(self.port, &request, &[], form).unwrap()
    }

    #[track_caller]
    fn save(&self, student: &str, form: &str) {
        let answer = self.post(student, form);
        let reason = answer.body.lines().find(|line| line.contains("\">Not saved: "));
        assert_eq!(answer.status, 303, "{form}: {reason:?}");
    }

    fn show(&self, browser: &Browser, page: &str) {
        // An address that differs only after its # would not load the page again.
        browser.go("about:blank");
        browser.go(&format!("{}{page}", self.address));
    }

    /// A student's entry in `results.json`, which a look at the class page brings up to date.
    fn result(&self, student: &str) -> Value {
        assert_eq!(self.get("").status, 200);
        let results: Value = serde_json::from_str(&read(self.folder.join("results.json"))).unwrap();
        let page = format!("students/{student}.html");
        let students = results["submissions"].as_array().unwrap();
        students.iter().find(|result| result["page"] == page).unwrap().clone()
    }

    /// All that is decided about a student's checks and manual items, such as `design: 8 Good.`
    fn said(&self, student: &str) -> Vec<String> {
        let mut said = Vec::new();
        for check in self.result(student)["checks"].as_array().unwrap() {
            let decision = match &check["instructor"]["decision"] {
                Value::String(word) => word.clone(),
                Value::Number(points) => points.as_f64().unwrap().to_string(),
                _ => "-".to_owned(),
            };
            let comment = check["instructor"]["comment"].as_str().unwrap_or_default();
            if decision != "-" || !comment.is_empty() {
                let id = check["id"].as_str().unwrap();
                said.push(format!("{id}: {decision} {comment}").trim_end().to_owned());
            }
        }
        said
    }

    /// None while the grade is open.
    fn grade(&self, student: &str) -> Option<f64> {
        let result = self.result(student);
        if result["final"] == true { result["score"].as_f64() } else { None }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Presses keys on a marking page, and waits until all that they set off is done.
#[track_caller]
fn type_and_wait(browser: &Browser, keys: &str, status: &str) {
    browser.press(keys);
    browser.expect(&format!("one('.status').innerText.trim() == '{status}'"));
}

const SAVED: &str = "✓ Saved";
