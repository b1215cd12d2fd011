//! Runs that are stopped at many moments, or run at once, lose nothing.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use rstest::rstest;

use super::{BROKEN, Course, EMPTY, contents};

const MOMENTS: u32 = 12;
const DECISIONS: &str = "101,whole-program,3,Kept\n104,total,12,Kept too";
const GRADES: &str = "a 3, b 0, c 0, d 12, e open";
const IMPORT: &str =
    "Student,ID,Section,Assignment 9\r\na,101,,3\r\nb,102,,0\r\nc,103,,0\r\nd,104,,12\r\n";

fn course() -> Option<Course> {
    let course = Course::with(&[
        ("a_101_5001_game.py", BROKEN),
        ("b_102_5002_game.py", BROKEN),
        ("c_103_5003_game.py", BROKEN),
        ("d_104_5004_game.py", EMPTY),
        ("e_105_5005_game.py", EMPTY),
    ])?;
    course.decide(DECISIONS);
    Some(course)
}

impl Course {
    fn start(&self, options: &str) -> Child {
        // A killed run cannot clear its scratch folders away.
        fs::create_dir_all(self.path("scratch")).unwrap();
        let mut command = self.command(&format!("assignment9 --class class --out out {options}"));
        command.env("TMPDIR", self.path("scratch")).stdout(Stdio::null()).stderr(Stdio::null());
        command.spawn().unwrap()
    }

    fn time(&self, options: &str) -> Duration {
        let start = Instant::now();
        self.start(options).wait().unwrap();
        start.elapsed()
    }

    fn stop(&self, options: &str, signal: &str, after: Duration) {
        let mut run = self.start(options);
        thread::sleep(after);
        let kill = format!("kill -s {signal} {}", run.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_ne!(run.wait().unwrap().code(), Some(2));
    }

    #[track_caller]
    fn has_lost_nothing(&self) {
        assert_eq!(
            (self.grades().as_str(), self.read("out/canvas.csv").as_str()),
            (GRADES, IMPORT)
        );
        assert!(DECISIONS.lines().all(|row| self.read("out/decisions.csv").contains(row)));
        assert_eq!(self.read("out/gradebook.csv").lines().count(), 6);
        assert!(!self.path("out/kept").exists());
    }
}

#[rstest]
fn a_first_run_goes_on_from_where_it_was_stopped(#[values("INT", "KILL")] signal: &str) {
    let Some(whole) = course().map(|course| course.time("--jobs 1")) else { return };
    for moment in 0..MOMENTS {
        let course = course().unwrap();
        course.stop("--jobs 1", signal, whole * moment / MOMENTS);
        let finished = contents(&course.path("out")).into_iter().filter(|(path, bytes)| {
            path.extension().is_some_and(|extension| extension == "json")
                && path.starts_with(course.path("out/record/students"))
                && String::from_utf8_lossy(bytes).contains("\"verdicts\"")
        });
        let left = 5 - finished.count();
        course.grade("").says(&format!("Played {left} of 5"));
        course.has_lost_nothing();
    }
}

/// Without `--afresh`, a run does little but rewrite the outputs for its rubric.
#[rstest]
fn a_later_run_takes_nothing_away(
    #[values("INT", "KILL")] signal: &str,
    #[values("--afresh", "--rubric rubric.toml")] options: &str,
) {
    let Some(course) = course() else { return };
    course.put("rubric.toml", "[points]\nruns = 40");
    course.grade("");
    let whole = course.time(options);
    for moment in 0..MOMENTS {
        course.stop(options, signal, whole * moment / MOMENTS);
        course.has_lost_nothing();
        course.grade("").says("Played 0 of 5");
        course.has_lost_nothing();
    }
}

#[test]
fn runs_at_the_same_time_share_the_folder() {
    let Some(course) = course() else { return };
    for _ in 0..3 {
        let runs = ["", "--afresh", "--timeout 4", "--jobs 1"].map(|options| course.start(options));
        assert_eq!(runs.map(|mut run| run.wait().unwrap().code()), [Some(1); 4]);
        course.has_lost_nothing();
    }
    assert_eq!(course.read("out/decisions.csv").matches("105,whole-program,").count(), 1);
}
