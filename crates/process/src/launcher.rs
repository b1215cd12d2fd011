//! The grader's end of a launcher: a Python interpreter or a JVM that runs a program for it.

use std::io;
use std::process::ExitStatus;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::notice::{self, Notice, Order};
use super::os::{self, Child};
use tictactoe_common::interrupt;

/// A launcher that takes longer to drop a run is replaced.
const PATIENCE: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(10);

/// A child, and what it has told of its present run.
pub struct Launcher {
    pub child: Child,
    pub run: Told,
    /// Whether every wait of this run is sure to be told. Never, if the child is no launcher.
    pub tells_all: bool,
    /// Output that has not been sorted yet, if the child sends notices.
    unsorted: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Told {
    Nothing,
    Sleeping,
    Waiting,
    Ended(ExitStatus),
}

impl Launcher {
    pub fn new(child: Child, tells: bool) -> Self {
        Self { child, run: Told::Nothing, tells_all: tells, unsorted: tells.then(Vec::new) }
    }

    pub fn order(&mut self, order: Order) {
        self.run = Told::Nothing;
        self.child.wire.type_line(&order.line());
    }

    /// Waits up to `patience` for output or a notice, and tells whether any came.
    pub fn read(&mut self, output: &mut Vec<u8>, patience: Duration) -> io::Result<bool> {
        let Some(unsorted) = &mut self.unsorted else {
            return self.child.wire.read(output, patience);
        };
        let came = self.child.wire.read(unsorted, patience)?;
        for notice in notice::sort(unsorted, output) {
            match notice {
                Notice::Waiting => self.run = Told::Waiting,
                Notice::Sleeping if self.run == Told::Nothing => self.run = Told::Sleeping,
                Notice::Sleeping => {}
                Notice::Untold => self.tells_all = false,
                Notice::Ended(code) => self.run = Told::Ended(os::exit_status(code)),
            }
        }
        Ok(came)
    }

    /// Waits for the last run to end, and tells whether the launcher is fit for another.
    fn settles(&mut self) -> anyhow::Result<bool> {
        let start = Instant::now();
        while self.child.exit_status()?.is_none() && start.elapsed() < PATIENCE {
            if let Told::Ended(_) = self.run {
                return Ok(self.tells_all);
            }
            interrupt::check()?;
            self.read(&mut Vec::new(), PAUSE)?;
        }
        Ok(false)
    }
}

/// Where a program's warm launcher waits between runs.
#[derive(Clone, Default)]
pub struct Standby(Arc<Mutex<Option<Launcher>>>);

impl Standby {
    /// Keeps a launcher whose run has ended or waits. One in any other state is ended with all
    /// that it started, so that a hang or a flood cannot reach the next run.
    pub fn keep(&self, mut launcher: Launcher) {
        if launcher.tells_all && matches!(launcher.run, Told::Waiting | Told::Ended(_)) {
            if launcher.run == Told::Waiting {
                launcher.order(Order::Drop);
            }
            self.swap(Some(launcher));
        }
    }

    /// The launcher, if there is one and nothing is left of its last run.
    pub fn take(&self) -> anyhow::Result<Option<Launcher>> {
        let Some(mut launcher) = self.swap(None) else { return Ok(None) };
        Ok(launcher.settles()?.then_some(launcher))
    }

    fn swap(&self, launcher: Option<Launcher>) -> Option<Launcher> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), launcher)
    }
}
