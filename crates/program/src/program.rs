//! A student's program, ready to start in its scratch folder.

mod command;
mod java;
mod lacking;
mod native;
mod python;
mod recipe;
#[cfg(all(test, unix))]
mod tests;
mod tools;
mod workspace;

use std::hash::{BuildHasher, RandomState};
use std::process::ExitStatus;

use anyhow::{Context, Result};

use crate::source::Project;
pub use recipe::Unbuilt;
use recipe::{Mode, Recipe};
use tictactoe_assignment::Language;
use tictactoe_process::launcher::{Launcher, Standby};
use tictactoe_process::notice::Order;
use tictactoe_process::os::{self, Child, Wiring};
use tictactoe_process::{Process, State};
pub use workspace::Site;

pub struct Program {
    standby: Standby,
    recipe: Recipe,
}

/// How to start a run. With the same seed and typed lines a program does the same, warm or cold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    /// Whether an interpreter or JVM that is already running may be used.
    pub warm: bool,
    pub seed: u64,
}

impl Program {
    /// The outer error is the grader's, such as a missing compiler or a full disk.
    pub fn build(project: &Project, site: Site) -> Result<Result<Self, Unbuilt>> {
        let recipe = match project.entry().language {
            Language::Python => return Self::python(project, site),
            Language::Java => java::build(project, site)?,
            Language::C | Language::Cpp => native::build(project, site)?,
        };
        Ok(recipe.map(Self::from))
    }

    /// Runs a command line in the copy of the submission.
    pub fn by_command(line: &str, site: Site) -> Result<Self> {
        command::by_command(line, site).map(Self::from)
    }

    /// The submission itself, if it is one built program and nothing else.
    pub fn already_built(site: Site) -> Result<Option<Self>> {
        Ok(command::already_built(site)?.map(Self::from))
    }

    /// The launcher that compiles a Python program stays for its first run.
    fn python(project: &Project, site: Site) -> Result<Result<Self, Unbuilt>> {
        if let Some(unbuilt) = python::written_for_python_2(project) {
            return Ok(Err(unbuilt));
        }
        let mut program = Self::from(python::prepare(project, site)?);
        let (output, state) = program.order(None, Order::Check)?.finish(recipe::COMPILE_TIMEOUT)?;
        let version = python::version(&output)?;
        program.recipe.python = Some(version);
        if state == State::Exited(ExitStatus::default()) {
            return Ok(Ok(program));
        }
        // A file that does not compile matters only if the program loads it.
        let (output, state) =
            program.start(Launch { warm: true, seed: 0 })?.answer(python::START_TIMEOUT)?;
        let unbuilt = python::syntax_error(project, version, &program.tidy(&output));
        Ok(unbuilt.filter(|_| matches!(state, State::Exited(_))).map_or(Ok(program), Err))
    }

    /// Puts the program's files back as they were handed in, and starts it.
    pub fn start(&self, launch: Launch) -> Result<Process> {
        let mut standing_by = self.standby.take()?;
        // A launcher may hold a file open, or be in a folder that is gone.
        if !self.recipe.workspace.restore().is_ok_and(|has_its_folders| has_its_folders) {
            standing_by = None;
            self.recipe.workspace.restore().context(workspace::CANNOT_WRITE)?;
        }
        let seed = scatter(launch.seed);
        if launch.warm && self.recipe.mode == Mode::Warm {
            return self.order(standing_by, Order::Start(seed));
        }
        standing_by.into_iter().for_each(|launcher| self.standby.keep(launcher));
        let mode = if self.recipe.mode == Mode::Terminal { Mode::Terminal } else { Mode::Cold };
        Ok(Process::of(self.spawn(mode, seed)?, None))
    }

    /// Whether a warm start is anything other than a cold one.
    pub fn restarts_warm(&self) -> bool {
        self.recipe.mode == Mode::Warm
    }

    /// Runs the program on the user's own terminal: contained, but with no limit on its time.
    pub fn attach(&self) -> Result<ExitStatus> {
        drop(self.standby.take()?);
        self.recipe.workspace.restore().context(workspace::CANNOT_WRITE)?;
        let seed = scatter(RandomState::new().hash_one(()));
        os::attach(self.recipe.command(Mode::Attached, seed), &self.recipe.jail)
    }

    /// What this machine lacks, if that is why a run ended with this output.
    pub fn lacking(&self, output: &str) -> Option<String> {
        lacking::in_output(output, self.recipe.python)
    }

    /// Output without this machine's paths.
    pub fn tidy(&self, output: &str) -> String {
        self.recipe.workspace.tidy(output)
    }

    fn order(&self, standing_by: Option<Launcher>, order: Order) -> Result<Process> {
        let mut launcher = standing_by.map_or_else(|| self.spawn(Mode::Warm, 0), Ok)?;
        launcher.order(order);
        Ok(Process::of(launcher, Some(self.standby.clone())))
    }

    fn spawn(&self, mode: Mode, seed: u64) -> Result<Launcher> {
        let wiring = match mode {
            _ if self.recipe.is_portable => Wiring::Portable,
            Mode::Warm | Mode::Cold => Wiring::Pipes,
            Mode::Terminal | Mode::Attached => Wiring::Terminal,
        };
        let child = Child::spawn(self.recipe.command(mode, seed), Some(&self.recipe.jail), wiring)?;
        Ok(Launcher::new(child, mode != Mode::Terminal))
    }
}

impl From<Recipe> for Program {
    fn from(recipe: Recipe) -> Self {
        Self { standby: Standby::default(), recipe }
    }
}

/// Makes neighbouring seeds unrelated, by SplitMix64. The result fits in Java's `long`.
fn scatter(seed: u64) -> u64 {
    let mixed = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    (mixed ^ mixed >> 31) >> 1
}
