//! A child process that is confined, watched, and ended with all that it started.

use std::io;
use std::path::PathBuf;
use std::process::{self, Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::system::{self, Watch};
use super::threads::Threads;
use super::wire::{Wire, Wiring};
use super::{Activity, Jail, Snapshot};
#[cfg(unix)]
use super::{descriptors::Descriptors, unix};
use tictactoe_common::interrupt;

/// Output that is still open this long after a program's end is held by another process.
const LAST_OUTPUT: Duration = Duration::from_millis(500);
const BETWEEN_LOOKS_IF_ATTACHED: Duration = Duration::from_millis(20);

pub struct Child {
    process: process::Child,
    pub wire: Box<dyn Wire>,
    watch: Option<Watch>,
    ended: Option<Instant>,
}

impl Child {
    pub fn spawn(mut command: Command, jail: Option<&Jail>, wiring: Wiring) -> Result<Self> {
        interrupt::check()?;
        let (wire, input) = connect(&mut command, wiring).context("cannot open a pipe")?;
        let process = start(command, jail, true)?;
        let watch = input.map(|input| Watch::new(process.id(), input));
        Ok(Self { process, wire, watch, ended: None })
    }

    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        let Some(status) = self.process.try_wait()? else { return Ok(None) };
        let since = self.ended.get_or_insert_with(Instant::now).elapsed();
        Ok((!self.wire.is_behind() || since > LAST_OUTPUT).then_some(status))
    }

    /// The cheap test: is the thread that read the last line blocked on the next?
    pub fn is_reading_again(&self) -> bool {
        self.wire.is_drained() && self.watch.as_ref().is_some_and(Watch::is_reading_again)
    }

    pub fn look(&mut self) -> Snapshot {
        // The other way round, it could take the line in between and seem to want another.
        let drained = self.wire.is_drained();
        let mut snapshot = self.watch.as_mut().map(Watch::look).unwrap_or_default();
        if !drained && matches!(snapshot.activity, Activity::Reading | Activity::ProbablyReading) {
            snapshot.activity = Activity::Running;
        }
        snapshot
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // Long after a program has been waited for, its id may belong to someone else.
        #[cfg(unix)]
        if self.ended.is_none_or(|ended| ended.elapsed() < LAST_OUTPUT * 2) {
            unix::kill_group(&self.process);
        }
        end(&mut self.process);
    }
}

/// Runs a command on the user's own terminal, until it ends or the user presses Ctrl-C.
pub fn attach(command: Command, jail: &Jail) -> Result<ExitStatus> {
    #[cfg(unix)]
    let restore_terminal = unix::save_terminal();
    let mut process = start(command, Some(jail), false)?;
    let mut wait = || loop {
        let status = process.try_wait()?;
        interrupt::check()?;
        match status {
            Some(status) => return Ok(status),
            None => std::thread::sleep(BETWEEN_LOOKS_IF_ATTACHED),
        }
    };
    let status = wait();
    end(&mut process);
    system::end_orphans();
    #[cfg(unix)]
    restore_terminal();
    status
}

#[cfg_attr(not(unix), allow(unused_variables, reason = "only Unix confines a program"))]
fn start(mut command: Command, jail: Option<&Jail>, detached: bool) -> Result<process::Child> {
    #[cfg(unix)]
    unix::confine(&mut command, jail, detached)?;
    system::spawn(&mut command)
        .with_context(|| format!("cannot start {}", command.get_program().display()))
}

fn end(process: &mut process::Child) {
    let _ = process.kill();
    let _ = process.wait();
    system::end_descendants(process.id());
}

/// Also gives the name by which the program's input can be watched.
#[cfg_attr(not(unix), allow(unused_variables, reason = "only Unix has a choice"))]
fn connect(command: &mut Command, wiring: Wiring) -> io::Result<(Box<dyn Wire>, Option<PathBuf>)> {
    #[cfg(unix)]
    if wiring != Wiring::Portable {
        let terminal = (wiring == Wiring::Terminal).then(|| Descriptors::terminal(command).ok());
        let wire = terminal.flatten().map_or_else(|| Descriptors::pipes(command), Ok)?;
        let name = wire.name.clone();
        return Ok((Box::new(wire), Some(name)));
    }
    Ok((Box::new(Threads::new(command)?), None))
}
