//! What a build leaves: a command, and the place where it runs.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::workspace::{self, ScratchDirs, Workspace};
use tictactoe_process::{FileNames, Jail, Process, State, os};

pub(super) const COMPILE_TIMEOUT: Duration = Duration::from_secs(60);
/// What the grader's own environment passes on. Windows starts nothing without the last two.
const INHERITED: [&str; 3] = ["PATH", "SYSTEMROOT", "COMSPEC"];
/// The command lines that only dress the screen or pause, on any system. Launchers skip them.
/// Python, Java and POSIX must all read this pattern alike.
const HARMLESS: &str = concat!(
    "^ *((cmd([.]exe)? /c|(/bin/)?(ba)?sh -c) )?",
    "(@?(cls|(/usr/bin/)?clear|reset|pause|(color|title|mode|chcp|tput|read)( [^|&;]*)?",
    "|(sleep|timeout)( /t)? [0-9][0-9]?([.][0-9]+)?( /nobreak)?)",
    "( *2?> *(nul|null|/dev/null))?( *[|&;]+ *| *$))*$",
);

/// Why there is no program to play.
#[derive(Debug)]
pub enum BuildError {
    /// The student's mistake, with the compiler's words.
    Broken(String),
    /// Something for a person to look at, with any words of the compiler.
    Unclear(String, String),
}

impl BuildError {
    pub(super) fn needs(what: &str, output: &str) -> Self {
        Self::Unclear(format!("it needs {what}, which this machine lacks"), output.into())
    }
}

/// What a launcher is asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// Run the program as often as ordered, and say when it waits.
    Warm,
    /// Run it once, and say when it waits.
    Cold,
    /// Run it once, and leave its input alone. So does a program that has no launcher.
    Terminal,
    /// Run it for a person, with its pauses and real chance.
    Attached,
}

pub(super) struct Recipe {
    words: Vec<OsString>,
    pub variables: &'static [(&'static str, &'static str)],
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
    /// The program may read `tools`, besides the system.
    pub fn new(
        words: Vec<OsString>,
        workspace: Workspace,
        tools: &[PathBuf],
        dirs: ScratchDirs,
    ) -> Result<Self> {
        Ok(Self {
            words,
            variables: &[],
            jail: Jail::new(dirs.scratch, tools, dirs.private)?,
            workspace,
            file_names: FileNames::new(),
            mode: Mode::Terminal,
            is_portable: os::is_portable(),
            python: None,
        })
    }

    pub fn command(&self, mode: Mode, seed: u64) -> Command {
        let mut command = clean_command(&self.words, &self.workspace.folder, &self.workspace.home);
        let mode = match mode {
            Mode::Warm => "warm",
            Mode::Cold => "cold",
            Mode::Terminal => "terminal",
            Mode::Attached => "attached",
        };
        command.envs([("TICTACTOE_MODE", mode), ("TICTACTOE_HARMLESS", HARMLESS)]);
        command.envs(self.is_portable.then_some(("TICTACTOE_PORTABLE", "1")));
        command.env("TICTACTOE_SEED", seed.to_string()).envs(self.variables.iter().copied());
        command
    }
}

/// Runs a compiler in `folder`, contained like a program. Returns its errors, if it fails.
pub(super) fn compile(
    words: &[OsString],
    folder: &Path,
    tools: &[PathBuf],
    dirs: ScratchDirs,
) -> Result<Option<String>> {
    let jail = Jail::new(dirs.scratch, tools, dirs.private)?;
    let compiler = Process::start(clean_command(words, folder, folder), Some(&jail))?;
    let answer = compiler.finish(COMPILE_TIMEOUT)?;
    if matches!(answer.state, State::Exited(status) if status.success()) {
        return Ok(None);
    }
    ensure!(!workspace::tells_of_a_full_disk(&answer.output), workspace::CANNOT_WRITE);
    Ok(Some(tictactoe_common::text::without_escapes(&answer.output)))
}

fn clean_command(words: &[OsString], folder: &Path, home: &Path) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).current_dir(folder).env_clear();
    command.envs(INHERITED.into_iter().filter_map(|name| Some((name, env::var_os(name)?))));
    command.envs(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"].map(|name| (name, home)));
    command.envs(["USER", "USERNAME", "LOGNAME"].map(|name| (name, "student")));
    command.envs([("LANG", "C.UTF-8"), ("TERM", "xterm")]);
    // Without `/proc`, a JDK cannot find the libraries beside it.
    if cfg!(target_os = "linux") && !Path::new("/proc/self/exe").exists() {
        let home = Path::new(&words[0]).ancestors().nth(2).filter(|it| it.join("release").exists());
        command.envs(home.map(|home| ("LD_LIBRARY_PATH", home.join("lib"))));
    }
    command
}
