//! Real programs, built and talked to.

mod chance;
mod environment;
mod restarts;
mod sites;

use std::io::Write;
use std::time::Duration;
use std::{env, fs, io};

use tempfile::TempDir;

use super::*;
use crate::recipe::Mode;
use crate::source::{Project, main_classes, sample};
use tictactoe_process::{Answer, Standby, State, Stuck};

const PATIENT: Duration = Duration::from_secs(20);
/// Typing this ends the input.
const CONTROL_D: &str = "^D";

struct Built {
    program: Result<Program, BuildError>,
    _scratch: TempDir,
}

/// Builds the first file, with the others beside it. `None` skips a test for want of a tool.
fn build(files: &[(&str, &str)]) -> Option<Built> {
    let tool = match files[0].0.rsplit('.').next() {
        Some("py") => "python3",
        Some("java") => "javac",
        _ => "c++",
    };
    if tools::on_path(tool).is_none() {
        assert!(env::var_os("CI").is_none(), "this test needs {tool}, and CI must not skip it");
        _ = writeln!(io::stderr(), "SKIPPED: a test needs {tool}");
        return None;
    }
    let scratch = tempfile::tempdir().unwrap();
    let copy = scratch.path().join("submission");
    let mut sources = Vec::new();
    for (name, text) in files {
        let path = copy.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        if !name.ends_with(".txt") {
            sources.push(sample(name, text));
            sources.last_mut().unwrap().path = path;
        }
    }
    let main_class = main_classes(&sources[0]).into_iter().next();
    let project = Project { files: sources, main_class, root: copy.clone() };
    let dirs = ScratchDirs { scratch: scratch.path(), copy: &copy, private: &[] };
    Some(Built { program: Program::build(&project, dirs).unwrap(), _scratch: scratch })
}

fn python(text: &str) -> Option<Built> {
    build(&[("game.py", text)])
}

/// `main` holds the statements of the main method, and `members` the rest of the class.
fn java(main: &str, members: &str) -> Option<Built> {
    let text = format!(
        "import java.io.*; import java.util.*; import java.util.concurrent.*; \
         import static java.lang.Thread.sleep; \
         public class Game {{ static void say(Object it) {{ System.out.println(it); }} \
         public static void main(String[] words) throws Exception {{ {main} }} {members} }}"
    );
    build(&[("Game.java", &text)])
}

impl Built {
    fn program(&self) -> &Program {
        self.program.as_ref().unwrap()
    }

    /// The dialogue of one run: typed lines in angle brackets, and then how it stands.
    fn talk(&self, launch: Launch, lines: &[&str]) -> String {
        let (mut process, mut dialogue) = (self.program().start(launch).unwrap(), String::new());
        let mut lines = lines.iter();
        loop {
            let Answer { output, state, .. } = process.answer(PATIENT).unwrap();
            assert!(!process.guessed() || self.program().recipe.mode == Mode::Terminal);
            dialogue += &output;
            match (state, lines.next()) {
                (State::Waiting, Some(&line)) => {
                    dialogue += &format!("<{line}>");
                    if line == CONTROL_D { process.end_input() } else { process.type_line(line) }
                }
                (State::Waiting, None) => return dialogue + "[waits]",
                (State::Exited(status), _) => {
                    return format!("{dialogue}[{}]", status.code().unwrap_or(-1));
                }
                (State::Stuck(how), _) => return format!("[{how:?}]"),
            }
        }
    }

    /// The dialogue, which must be the same warm, warm again, cold, and with none of Linux's help.
    #[track_caller]
    fn always(&mut self, seed: u64, lines: &[&str]) -> String {
        let first = self.talk(Launch { warm: true, seed }, lines);
        for warm in [true, false, true] {
            assert_eq!(self.talk(Launch { warm, seed }, lines), first, "warm: {warm}");
        }
        self.set_portable(true);
        for _ in 0..2 {
            assert_eq!(self.talk(Launch { warm: true, seed }, lines), first, "portable");
        }
        self.set_portable(false);
        first
    }

    fn set_portable(&mut self, is_portable: bool) {
        let program = self.program.as_mut().unwrap();
        (program.standby, program.recipe.is_portable) = (Standby::default(), is_portable);
    }
}
