//! What a build leaves: a command, and the place where it runs.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::tools::Needs;
use crate::workspace::{self, ScratchDirs, Workspace};
use tictactoe_common::text;
use tictactoe_process::{FileNames, Jail, Process, Purpose, State, os};

pub(crate) const COMPILE_TIMEOUT: Duration = Duration::from_secs(60);
/// What the grader's own environment passes on. Only Windows has the last three.
const INHERITED: [&str; 4] = ["PATH", "SYSTEMROOT", "COMSPEC", "PATHEXT"];
/// The command lines that only dress the screen or pause, on any system. Launchers skip them.
/// Python, Java and POSIX must all read this pattern alike.
const HARMLESS: &str = concat!(
    "^ *((cmd([.]exe)? /c|(/bin/)?(ba)?sh -c) )?",
    "(@?(cls|(/usr/bin/)?clear|reset|pause|(color|title|mode|chcp|tput|read)( [^|&;]*)?",
    "|(sleep|timeout)( /t)? [0-9][0-9]?([.][0-9]+)?( /nobreak)?)",
    "( *2?> *(nul|null|/dev/null))?( *[|&;]+ *| *$))*$",
);

/// What a launcher is asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Run the program as often as ordered, and say when it waits.
    Warm,
    /// Run it once, and say when it waits.
    Cold,
    /// Run it once, and leave its input alone. So does a program that has no launcher.
    Terminal,
    /// Run it for a person, with its pauses and real chance.
    Attached,
}

/// What starts a program.
pub(crate) enum Start {
    /// An executable and its arguments.
    Words(Vec<OsString>),
    /// A line for the shell, which may build the program first.
    Line(String),
}

pub(crate) struct Recipe {
    start: Start,
    variables: Vec<(&'static str, OsString)>,
    pub workspace: Workspace,
    pub jail: Jail,
    pub file_names: FileNames,
    /// The best that the program allows.
    pub mode: Mode,
    pub is_portable: bool,
    /// The minor version of the Python 3 that runs it.
    pub python: Option<u32>,
}

impl Recipe {
    pub fn new(
        start: Start,
        workspace: Workspace,
        needs: Needs,
        dirs: ScratchDirs,
    ) -> Result<Self> {
        let purpose = match start {
            Start::Words(_) => Purpose::Running,
            Start::Line(_) => Purpose::Building,
        };
        Ok(Self {
            start,
            variables: needs.variables,
            workspace,
            jail: Jail::new(purpose, dirs.scratch, &needs.readable, dirs.private)?,
            file_names: FileNames::new(),
            mode: Mode::Terminal,
            is_portable: os::is_portable(),
            python: None,
        })
    }

    pub fn command(&self, mode: Mode, seed: u64) -> Command {
        let mut command = match &self.start {
            Start::Words(words) => from_words(words),
            Start::Line(line) => os::shell(line),
        };
        isolate(&mut command, &self.workspace.folder, &self.workspace.home);
        let mode = match mode {
            Mode::Warm => "warm",
            Mode::Cold => "cold",
            Mode::Terminal => "terminal",
            Mode::Attached => "attached",
        };
        command.envs([("TICTACTOE_MODE", mode), ("TICTACTOE_HARMLESS", HARMLESS)]);
        if self.is_portable {
            command.env("TICTACTOE_PORTABLE", "1");
        }
        command.env("TICTACTOE_SEED", seed.to_string()).envs(self.variables.iter().cloned());
        command
    }
}

/// Runs a compiler in `folder`, contained like a program. Returns its errors, if it fails.
pub(crate) fn compile(
    words: &[OsString],
    folder: &Path,
    needs: &Needs,
    dirs: ScratchDirs,
) -> Result<Option<String>> {
    let jail = Jail::new(Purpose::Building, dirs.scratch, &needs.readable, dirs.private)?;
    let mut command = from_words(words);
    isolate(&mut command, folder, folder);
    let answer = Process::start(command, Some(&jail))?.finish(COMPILE_TIMEOUT)?;
    if matches!(answer.state, State::Exited(status) if status.success()) {
        return Ok(None);
    }
    ensure!(!workspace::tells_of_a_full_disk(&answer.output), workspace::CANNOT_WRITE);
    Ok(Some(text::without_escapes(&answer.output)))
}

fn from_words(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

/// Gives a command its own folders and user, and nothing of the grader's environment but the paths.
fn isolate(command: &mut Command, folder: &Path, home: &Path) {
    command.current_dir(folder).env_clear();
    command.envs(INHERITED.into_iter().filter_map(|name| Some((name, env::var_os(name)?))));
    command.envs(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"].map(|name| (name, home)));
    command.envs(["USER", "USERNAME", "LOGNAME"].map(|name| (name, "student")));
    command.envs([("LANG", "C.UTF-8"), ("TERM", "xterm")]);
    // Without `/proc`, a JDK cannot find the libraries beside it.
    if cfg!(target_os = "linux")
        && !Path::new("/proc/self/exe").exists()
        && let Some(jdk) = Path::new(command.get_program()).ancestors().nth(2)
        && jdk.join("release").exists()
    {
        command.env("LD_LIBRARY_PATH", jdk.join("lib"));
    }
}
