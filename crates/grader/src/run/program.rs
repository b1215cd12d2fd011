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
use crate::text;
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

    pub fn start(&self) -> Result<Process> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(&self.folder).env_clear();
        command.envs(INHERITED.into_iter().filter_map(|name| Some((name, env::var_os(name)?))));
        command.envs(["HOME", "TMPDIR"].map(|name| (name, &self.scratch)));
        command.envs([("LANG", "C.UTF-8"), ("TERM", "xterm")]).envs(self.variables.iter().cloned());
        Process::start(command, Some(&self.jail))
    }

    /// Output as words on a screen, without this machine's paths.
    pub fn tidy(&self, output: &str) -> String {
        let mut shown = text::without_escapes(output);
        for folder in [&self.folder, &self.scratch] {
            shown =
                shown.replace(&format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR), "");
        }
        shown
    }
}
