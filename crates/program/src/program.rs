//! A student's program, ready to start in its scratch folder.

use std::hash::{BuildHasher, RandomState};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::hang::{self, Loop};
use crate::recipe::{self, Mode, Recipe};
use crate::source::Project;
use crate::{BuildError, Run, ScratchDirs, command, java, lacking, native, python, workspace};
use tictactoe_assignment::Language;
use tictactoe_process::{Answer, Launcher, Order, Process, Standby, State, Wiring, os};

/// A program that has been built. It lasts only as long as its scratch folder.
pub struct Program {
    pub(crate) standby: Standby,
    pub(crate) recipe: Recipe,
    pub(crate) loops: Vec<Loop>,
}

/// How to start a run. With the same seed and typed lines a program does the same, warm or cold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    /// Whether an interpreter or JVM that is already running may be used.
    pub warm: bool,
    /// Decides the program's random numbers and its clock.
    pub seed: u64,
}

impl Program {
    /// Compiles a project. The outer error is the grader's, such as a missing compiler.
    pub fn build(project: &Project, dirs: ScratchDirs) -> Result<Result<Self, BuildError>> {
        let built = match project.entry().language {
            Language::Python => Self::python(project, dirs)?,
            Language::Java => java::build(project, dirs)?.map(Self::new),
            Language::C | Language::Cpp => native::build(project, dirs)?.map(Self::new),
        };
        Ok(built.map(|program| Self { loops: hang::loops(&project.files), ..program }))
    }

    /// Runs a command line in the copy of the submission.
    pub fn by_command(line: &str, dirs: ScratchDirs) -> Result<Self> {
        command::by_command(line, dirs).map(Self::new)
    }

    /// The submission itself, if it is one built program and nothing else.
    pub fn already_built(dirs: ScratchDirs) -> Result<Option<Self>> {
        Ok(command::already_built(dirs)?.map(Self::new))
    }

    fn new(recipe: Recipe) -> Self {
        Self { standby: Standby::default(), recipe, loops: Vec::new() }
    }

    /// The launcher that compiles a Python program stays for its first run.
    fn python(project: &Project, dirs: ScratchDirs) -> Result<Result<Self, BuildError>> {
        if let Some(error) = python::written_for_python_2(project) {
            return Ok(Err(error));
        }
        let mut program = Self::new(python::prepare(project, dirs)?);
        let checked = program.order(None, Order::Check)?.finish(recipe::COMPILE_TIMEOUT)?;
        let version = python::version(&checked.output)?;
        program.recipe.python = Some(version);
        if checked.state == State::Exited(ExitStatus::default()) {
            return Ok(Ok(program));
        }
        // A file that does not compile matters only if the program loads it.
        let first = program.start(Launch { warm: true, seed: 0 })?.answer(python::START_TIMEOUT)?;
        if let State::Exited(_) = first.state
            && let Some(error) = python::syntax_error(project, version, &first.output)
        {
            return Ok(Err(error));
        }
        Ok(Ok(program))
    }

    /// Puts the program's files back as they were handed in, and starts it.
    pub fn start(&self, launch: Launch) -> Result<Run<'_>> {
        let idle = self.reset()?;
        let seed = scatter(launch.seed);
        if launch.warm && self.recipe.mode == Mode::Warm {
            return self.order(idle, Order::Start(seed));
        }
        let mode = if self.recipe.mode == Mode::Terminal { Mode::Terminal } else { Mode::Cold };
        self.start_cold(idle, self.recipe.command(mode, seed), mode)
    }

    /// Starts the main method of one of the Java launcher's own classes in place of the program's.
    /// It can load the program's classes, which are seeded and contained as in any run.
    pub fn start_entry(&self, class: &'static str, seed: u64) -> Result<Run<'_>> {
        let idle = self.reset()?;
        let seed = scatter(seed);
        if self.recipe.mode == Mode::Warm {
            return self.order(idle, Order::StartEntry(seed, class));
        }
        let mut command = self.recipe.command(Mode::Cold, seed);
        command.env("TICTACTOE_ENTRY", class);
        self.start_cold(idle, command, Mode::Cold)
    }

    /// Whether a warm start is anything other than a cold one.
    pub fn restarts_warm(&self) -> bool {
        self.recipe.mode == Mode::Warm
    }

    /// Runs the program on the user's own terminal: contained, but with no limit on its time.
    pub fn attach(&self) -> Result<ExitStatus> {
        drop(self.reset()?);
        let seed = scatter(RandomState::new().hash_one(()));
        os::attach(self.recipe.command(Mode::Attached, seed), &self.recipe.jail)
    }

    /// Plays a graded game again on the user's screen, and then hands over the keyboard. Returns
    /// the program's last answer, which may be a wait if the user ended the input.
    pub fn replay(&self, seed: u64, lines: &[String], timeout: Duration) -> Result<Answer> {
        self.start(Launch { warm: false, seed })?.show(lines, timeout)
    }

    /// What this machine lacks, if that is why a run ended with this output.
    pub fn lacking(&self, output: &str) -> Option<String> {
        lacking::in_output(output, self.recipe.python)
    }

    /// Puts the files back, and returns the launcher that can serve the next run, if there is one.
    fn reset(&self) -> Result<Option<Launcher>> {
        let idle = self.standby.take()?;
        if self.recipe.workspace.restore().is_ok_and(|has_its_folders| has_its_folders) {
            return Ok(idle);
        }
        // The launcher may hold a file open, or be in a folder that is gone.
        drop(idle);
        self.recipe.workspace.restore().context(workspace::CANNOT_WRITE)?;
        Ok(None)
    }

    fn start_cold(&self, idle: Option<Launcher>, command: Command, mode: Mode) -> Result<Run<'_>> {
        if let Some(launcher) = idle {
            self.standby.keep(launcher);
        }
        Ok(Run { program: self, process: Process::new(self.spawn(command, mode)?, None) })
    }

    fn order(&self, idle: Option<Launcher>, order: Order) -> Result<Run<'_>> {
        let mut launcher = match idle {
            Some(launcher) => launcher,
            None => self.spawn(self.recipe.command(Mode::Warm, 0), Mode::Warm)?,
        };
        launcher.order(order);
        Ok(Run { program: self, process: Process::new(launcher, Some(self.standby.clone())) })
    }

    fn spawn(&self, command: Command, mode: Mode) -> Result<Launcher> {
        let wiring = match mode {
            _ if self.recipe.is_portable => Wiring::Portable,
            Mode::Warm | Mode::Cold => Wiring::Pipes,
            Mode::Terminal | Mode::Attached => Wiring::Terminal,
        };
        let file_names = (mode != Mode::Terminal).then(|| self.recipe.file_names.clone());
        Launcher::spawn(command, Some(&self.recipe.jail), wiring, file_names)
    }
}

/// Makes neighbouring seeds unrelated, by SplitMix64. The result fits in Java's `long`.
fn scatter(seed: u64) -> u64 {
    let mixed = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    (mixed ^ mixed >> 31) >> 1
}
