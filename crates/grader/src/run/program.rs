//! A student's program, ready to start in its scratch folder.

mod command;
mod java;
mod python;
mod tools;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::run::os::Jail;
use crate::run::process::Process;
use crate::source::{Language, Project};
pub(crate) use python::start_up_failure;

/// What the grader's own environment passes on. Windows starts nothing without the last.
const INHERITED: [&str; 2] = ["PATH", "SYSTEMROOT"];

pub(crate) struct Program {
    words: Vec<OsString>,
    folder: PathBuf,
    variables: Vec<(&'static str, OsString)>,
    scratch: PathBuf,
    jail: Jail,
}

/// Where a program is built and run.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    /// The only folder that it may write in.
    pub scratch: &'a Path,
    /// The copy of the submission, inside `scratch`.
    pub copy: &'a Path,
    /// What it must not read.
    pub private: &'a [PathBuf],
}

/// How to start a run. With the same seed and typed lines a program does the same, warm or cold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Launch {
    /// Whether an interpreter or JVM that is already running may be used.
    pub warm: bool,
    pub seed: u64,
}

/// Why there is no program to play.
#[derive(Debug)]
pub(crate) enum Unbuilt {
    /// The student's mistake, with the compiler's words.
    Broken(String),
    /// Something for a person to look at, with any words of the compiler.
    Unclear(String, String),
}

impl Program {
    /// The outer error is the grader's, such as a missing compiler.
    pub fn build(project: &Project, site: Site) -> Result<Result<Self, Unbuilt>> {
        match project.entry().language {
            Language::Java => java::build(project, site),
            Language::Python => python::build(project, site),
            Language::C | Language::Cpp => {
                Ok(Err(Unbuilt::Unclear("for C and C++, use --run".into(), String::new())))
            }
        }
    }

    fn new(words: Vec<OsString>, folder: &Path, tools: &[PathBuf], site: Site) -> Result<Self> {
        let jail = Jail::new(site.scratch, tools, site.private)?;
        Ok(Self {
            words,
            folder: folder.into(),
            variables: Vec::new(),
            scratch: site.scratch.into(),
            jail,
        })
    }

    pub fn start(&self, launch: Launch) -> Result<Process> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(&self.folder).env_clear();
        command.envs(INHERITED.into_iter().filter_map(|name| Some((name, env::var_os(name)?))));
        command.envs(["HOME", "TMPDIR"].map(|name| (name, &self.scratch)));
        command.envs([("LANG", "C.UTF-8"), ("TERM", "xterm")]).envs(self.variables.iter().cloned());
        command.env("TICTACTOE_SEED", launch.seed.to_string());
        Process::start(command, Some(&self.jail))
    }

    /// What this machine lacks, if that is why a run ended with this output.
    pub fn lacking(&self, output: &str) -> Option<String> {
        let module =
            output.lines().last()?.strip_prefix("ModuleNotFoundError: No module named ")?;
        Some(format!("the Python module {}", module.trim_matches('\'')))
    }

    /// Output without this machine's paths.
    pub fn tidy(&self, output: &str) -> String {
        let mut shown = output.to_owned();
        for folder in [&self.folder, &self.scratch] {
            shown =
                shown.replace(&format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR), "");
        }
        shown
    }
}
