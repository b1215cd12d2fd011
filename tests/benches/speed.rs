//! How long grading takes, as ratios to baselines that are measured in the same run.
//!
//! `cargo bench --workspace --profile dev --bench speed` measures the same build that `cargo xtask` runs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tictactoe_tests::{put, sample};

const PYTHON: &str = "assignment9/handout.py";
const JAVA: &str = "project3/handout/TicTacToe.java";

/// A figure, and the bound that it must keep.
struct Figure {
    what: &'static str,
    value: f64,
    bound: Bound,
    detail: String,
}

type Measure = fn(&Path) -> Result<Vec<Figure>>;

enum Bound {
    AtMost(f64),
    AtLeast(f64),
}

fn main() -> Result<ExitCode> {
    let scratch = tempfile::tempdir()?;
    let mut all_kept = true;
    let only = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let measures: [(&str, Measure); 9] = [
        ("python", python),
        ("java", java),
        ("one-game", one_game),
        ("jobs", jobs),
        ("scale", scale),
        ("save", save),
        ("hang", hang),
        ("spin", spin),
        ("busy", busy),
    ];
    ensure!(
        only.as_ref().is_none_or(|only| measures.iter().any(|(name, _)| name == only)),
        "no such part; use one of {:?}",
        measures.map(|(name, _)| name)
    );
    for (_, measure) in
        measures.into_iter().filter(|(name, _)| only.as_ref().is_none_or(|only| name == only))
    {
        for Figure { what, value, bound, detail } in measure(scratch.path())? {
            let (is_kept, target) = match bound {
                Bound::AtMost(most) => (value <= most, format!("at most {most}")),
                Bound::AtLeast(least) => (value >= least, format!("at least {least}")),
            };
            let verdict = if is_kept { "ok" } else { "MISSED" };
            println!("{verdict:6} {what}: {value:.2} ({target}; {detail})");
            all_kept &= is_kept;
        }
    }
    Ok(ExitCode::from(u8::from(!all_kept)))
}

fn python(_: &Path) -> Result<Vec<Figure>> {
    // The interpreter itself, not a version manager's shim, which would flatter the ratio.
    let asked = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let interpreter = String::from_utf8(asked.context("this needs python3")?.stdout)?;
    let mut bare = Command::new(interpreter.trim());
    let [bare, graded] =
        medians(21, [bare.args(["-c", "pass"]), grade("assignment9").arg(sample(PYTHON))])?;
    let detail = format!("{graded:.3} s against {bare:.4} s");
    Ok(vec![Figure {
        what: "Python grade, in bare starts",
        value: graded / bare,
        bound: Bound::AtMost(15.0),
        detail,
    }])
}

fn java(scratch: &Path) -> Result<Vec<Figure>> {
    let empty = scratch.join("Empty.java");
    put(&empty, "class Empty { public static void main(String[] args) {} }")?;
    seconds(Command::new("javac").arg(empty)).context("this needs javac")?;
    let [bare, javac, graded] = medians(
        11,
        [
            Command::new("java").arg("-cp").arg(scratch).arg("Empty"),
            Command::new("javac").arg("-d").arg(scratch).arg(sample(JAVA)),
            grade("project3").arg(sample(JAVA)),
        ],
    )?;
    let detail = format!("{graded:.3} s against {javac:.3} s and {bare:.4} s");
    Ok(vec![Figure {
        what: "Java grade, in bare starts beyond javac",
        value: (graded - javac) / bare,
        bound: Bound::AtMost(15.0),
        detail,
    }])
}

/// Most real programs play one game and end, and so also fail some checks.
fn one_game(scratch: &Path) -> Result<Vec<Figure>> {
    let python = (
        "assignment9",
        PYTHON,
        r#"input("Do you want to play again (y-yes, n-no): ") != "y""#,
        "True",
    );
    let java = (
        "project3",
        JAVA,
        r#"System.out.print("Would you like to play again? (enter 'yes' or 'no'): ");"#,
        "break;",
    );
    let cases = [
        ("A one-game Python program against one that replays", python),
        ("A one-game Java program against one that replays", java),
    ];
    let figure =
        |(what, (assignment, replaying, old, new)): (&'static str, (&str, &str, &str, &str))| {
            let (path, source) =
                (scratch.join("once").join(replaying), fs::read_to_string(sample(replaying))?);
            ensure!(
                source.contains(old),
                "{replaying} no longer asks for another game in these words"
            );
            put(&path, source.replace(old, new))?;
            let [once, again] = medians(
                11,
                [grade(assignment).arg(path), grade(assignment).arg(sample(replaying))],
            )?;
            Ok(Figure {
                what,
                value: once / again,
                bound: Bound::AtMost(2.0),
                detail: format!("{once:.3} s against {again:.3} s"),
            })
        };
    cases.into_iter().map(figure).collect()
}

fn jobs(scratch: &Path) -> Result<Vec<Figure>> {
    let class = class(scratch, 40)?;
    let [one, two] =
        medians(3, [grade_class(&class).arg("--jobs=1"), grade_class(&class).arg("--jobs=2")])?;
    let detail = format!("40 students in {one:.2} s and {two:.2} s");
    Ok(vec![Figure {
        what: "Speed of two jobs against one",
        value: one / two,
        bound: Bound::AtLeast(1.6),
        detail,
    }])
}

fn scale(scratch: &Path) -> Result<Vec<Figure>> {
    let (few, many) = (class(scratch, 20)?, class(scratch, 200)?);
    let [small, large] = medians(3, [&mut grade_class(&few), &mut grade_class(&many)])?;
    let detail = format!("{large:.1} s against {small:.2} s");
    let mut figures = vec![Figure {
        what: "200 students against 20",
        value: large / small,
        bound: Bound::AtMost(11.0),
        detail,
    }];
    if let Some(value) = peak_megabytes(&mut grade_class(&many))? {
        figures.push(Figure {
            what: "The grader's memory in MB",
            value,
            bound: Bound::AtMost(100.0),
            detail: "200 students".into(),
        });
    }
    Ok(figures)
}

fn save(scratch: &Path) -> Result<Vec<Figure>> {
    let (few, many) = (seconds_to_save(scratch, 100)?, seconds_to_save(scratch, 1000)?);
    Ok(vec![Figure {
        what: "One save with 1,000 students against 100",
        value: many / few,
        bound: Bound::AtMost(10.0),
        detail: format!("{:.1} ms against {:.1} ms", many * 1e3, few * 1e3),
    }])
}

/// The median time to save a mark on the marking page and get the page back, in a class where
/// everyone has a mark already. Its programs are empty, so that grading it plays nothing.
fn seconds_to_save(scratch: &Path, size: usize) -> Result<f64> {
    const SAVES: usize = 21;
    let folder = scratch.join(format!("marking-{size}"));
    let (class, rubric, out) =
        (folder.join("class"), folder.join("rubric.toml"), folder.join("out"));
    let mut sheet = "student,check,decision,comment\n".to_owned();
    for student in 1..=size {
        put(&class.join(format!("student-{student}_{student}_{student}_game.py")), "")?;
        sheet += &format!("{student},analysis,7,A comment for student {student}.\n");
    }
    put(&rubric, "[points]\nruns = 5\nwins = 5\n[manual]\nanalysis = 10\ndesign = 30")?;
    put(&out.join("decisions.csv"), sheet)?;
    seconds(
        grade("assignment9")
            .arg("--class")
            .arg(class)
            .arg("--rubric")
            .arg(rubric)
            .arg("--out")
            .arg(&out),
    )?;

    let mut review = Command::new(tictactoe_tests::grader());
    review.args(["review", "--no-open"]).arg(out).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = review.spawn()?;
    let mut address = String::new();
    BufReader::new(server.stdout.take().context("it has no output")?).read_line(&mut address)?;
    let save = |student| {
        let (page, start) =
            (format!("{}students/student-{student}.html", address.trim()), Instant::now());
        let origin = page.split('/').take(3).collect::<Vec<_>>().join("/");
        let request = ureq::post(&page).config().proxy(None).build().header("Origin", origin);
        let page = request
            .send_form([("item", "design"), ("points", "27.5")])?
            .body_mut()
            .read_to_string()?;
        ensure!(page.contains("27.5"), "the page does not show the mark");
        Ok(start.elapsed().as_secs_f64())
    };
    let times: Result<Vec<f64>> = (1..=SAVES).map(save).collect();
    server.kill()?;
    server.wait()?;
    let mut times = times?;
    times.sort_by(f64::total_cmp);
    Ok(times[SAVES / 2])
}

fn hang(scratch: &Path) -> Result<Vec<Figure>> {
    let (path, source) = (scratch.join("hang.py"), fs::read_to_string(sample(PYTHON))?);
    let hanging = source.replace(
        "        turn = 1 - turn",
        "        turn = 1 - turn\n        while len(free_cells(board)) < 6: pass",
    );
    put(&path, hanging)?;
    let start = Instant::now();
    let status = grade("assignment9").arg(path).stdout(Stdio::null()).status()?;
    ensure!(status.code() == Some(1), "a program that hangs must fail");
    let (value, detail) = (start.elapsed().as_secs_f64(), "with the default timeout".into());
    Ok(vec![Figure {
        what: "Seconds for a hang in every game",
        value,
        bound: Bound::AtMost(20.0),
        detail,
    }])
}

/// The commonest hang: no test for a tie, so the computer looks for a free cell for ever.
fn spin(scratch: &Path) -> Result<Vec<Figure>> {
    let (path, source) = (scratch.join("spin/TicTacToe.java"), fs::read_to_string(sample(JAVA))?);
    ensure!(source.contains(" || isTie();"), "{JAVA} does not test for a tie in these words");
    put(&path, source.replace(" || isTie();", ";"))?;
    let [spinning, correct] =
        medians(5, [grade("project3").arg(path), grade("project3").arg(sample(JAVA))])?;
    Ok(vec![Figure {
        what: "A Java computer that spins on a full board against a correct one",
        value: spinning / correct,
        bound: Bound::AtMost(4.0),
        detail: format!("{spinning:.2} s against {correct:.2} s"),
    }])
}

fn busy(_: &Path) -> Result<Vec<Figure>> {
    const RUNS: usize = 5;
    let (spinners, is_over) = (8 * thread::available_parallelism()?.get(), AtomicBool::new(false));
    let failures = thread::scope(|scope| {
        for _ in 0..spinners {
            scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let runs = [("assignment9", PYTHON), ("project3", JAVA)].repeat(RUNS).into_iter();
        let failures = runs
            .filter(|(id, path)| {
                !grade(id)
                    .arg(sample(path))
                    .arg("--timeout=0.5")
                    .output()
                    .is_ok_and(|output| output.status.success())
            })
            .count();
        is_over.store(true, Ordering::Relaxed);
        failures
    });
    let detail =
        format!("{} runs with a 0.5 s timeout beside {spinners} spinning threads", 2 * RUNS);
    Ok(vec![Figure {
        what: "Correct programs failed under load",
        value: failures as f64,
        bound: Bound::AtMost(0.0),
        detail,
    }])
}

fn grade(assignment: &str) -> Command {
    let mut command = Command::new(tictactoe_tests::grader());
    command.args(["grade", assignment]);
    command
}

fn grade_class(class: &Path) -> Command {
    let mut command = grade("assignment9");
    command.arg("--class").arg(class).arg("--out").arg(class.with_extension("out")).arg("--afresh");
    command
}

fn class(scratch: &Path, size: usize) -> Result<PathBuf> {
    let (folder, source) = (scratch.join(format!("class-{size}")), fs::read(sample(PYTHON))?);
    (0..size)
        .try_for_each(|student| put(&folder.join(format!("student-{student}.py")), &source))?;
    Ok(folder)
}

/// The commands take turns, so that a slow spell of the machine hits them alike.
fn medians<const N: usize>(rounds: usize, mut commands: [&mut Command; N]) -> Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            times.push(seconds(command)?);
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    }))
}

fn seconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    ensure!(matches!(status.code(), Some(0 | 1)), "{command:?} ended with {status}");
    Ok(start.elapsed().as_secs_f64())
}

/// The most memory that a process itself held, where `/proc` tells.
fn peak_megabytes(command: &mut Command) -> Result<Option<f64>> {
    let (mut child, mut peak) =
        (command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?, None);
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kibibytes = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak = kibibytes.map(|kibibytes: f64| kibibytes * 1024.0 / 1e6).or(peak);
        thread::sleep(Duration::from_millis(5));
    }
    Ok(peak)
}
