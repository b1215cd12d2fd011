//! A child process that is confined, watched, and ended with all that it started.

use std::io;
use std::path::PathBuf;
use std::process::{self, Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

#[cfg(unix)]
use super::descriptors::Descriptors;
use super::system::{self, Watch};
#[cfg(unix)]
use super::unix::{self, Group};
#[cfg(windows)]
use super::windows::Group;
use super::wire::{Threads, Wire, Wiring};
use super::{Activity, Jail, Snapshot};
use tictactoe_common::interrupt;

/// Output that is still open this long after a program's end is held by another process.
const LAST_OUTPUT: Duration = Duration::from_millis(500);
const BETWEEN_LOOKS_IF_ATTACHED: Duration = Duration::from_millis(20);

pub(crate) struct Child {
    /// This is dropped before `tree` waits for the program. On macOS a killed program does not
    /// finish exiting while its terminal is open and holds unread output.
    pub wire: Box<dyn Wire>,
    tree: Tree,
    watch: Option<Watch>,
}

/// A program and the processes that it starts. Dropping it ends them, and waits for that.
struct Tree {
    process: process::Child,
    group: Group,
    ended: Option<Instant>,
}

impl Child {
    pub fn spawn(mut command: Command, jail: Option<&Jail>, wiring: Wiring) -> Result<Self> {
        interrupt::check()?;
        let (wire, input) = connect(&mut command, wiring).context("cannot open a pipe")?;
        let tree = Tree::spawn(command, jail, true)?;
        let watch = input.map(|input| Watch::new(tree.process.id(), input));
        Ok(Self { wire, tree, watch })
    }

    /// `None` until the program has ended and its output has arrived.
    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        let Some(status) = self.tree.process.try_wait()? else { return Ok(None) };
        let since = self.tree.ended.get_or_insert_with(Instant::now).elapsed();
        Ok((!self.wire.is_behind() || since > LAST_OUTPUT).then_some(status))
    }

    /// The cheap test: is the thread that read the last line blocked on the next?
    pub fn is_reading_again(&self) -> bool {
        self.wire.is_drained() && self.watch.as_ref().is_some_and(Watch::is_reading_again)
    }

    pub fn look(&mut self) -> Snapshot {
        // This is asked first. Otherwise the program could take its line in between, and seem to
        // want another.
        let drained = self.wire.is_drained();
        let mut snapshot = self.watch.as_mut().map(Watch::look).unwrap_or_default();
        if !drained && matches!(snapshot.activity, Activity::Reading | Activity::ProbablyReading) {
            snapshot.activity = Activity::Running;
        }
        snapshot
    }
}

impl Drop for Child {
    /// The program must not live to see its input close.
    fn drop(&mut self) {
        self.tree.kill();
    }
}

impl Tree {
    /// A program that is `detached` leaves the user's terminal.
    fn spawn(mut command: Command, jail: Option<&Jail>, detached: bool) -> Result<Self> {
        let (process, group) = Group::spawn(&mut command, jail, detached)
            .with_context(|| format!("cannot start {}", command.get_program().display()))?;
        Ok(Self { process, group, ended: None })
    }

    fn kill(&mut self) {
        // Long after a program has been waited for, its id may belong to another process.
        if cfg!(windows) || self.ended.is_none_or(|ended| ended.elapsed() < LAST_OUTPUT * 2) {
            self.group.kill();
        }
        let _ = self.process.kill();
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.kill();
        let _ = self.process.wait();
        system::end_descendants(self.process.id());
    }
}

/// Runs a command on the user's own terminal, until it ends or the user presses Ctrl-C.
pub fn attach(command: Command, jail: &Jail) -> Result<ExitStatus> {
    #[cfg(unix)]
    let restore_terminal = unix::save_terminal();
    let status = wait(Tree::spawn(command, Some(jail), false)?);
    system::end_orphans();
    #[cfg(unix)]
    restore_terminal();
    status
}

fn wait(mut tree: Tree) -> Result<ExitStatus> {
    loop {
        let status = tree.process.try_wait()?;
        interrupt::check()?;
        match status {
            Some(status) => return Ok(status),
            None => std::thread::sleep(BETWEEN_LOOKS_IF_ATTACHED),
        }
    }
}

/// Also gives the name by which the program's input can be watched.
#[cfg_attr(not(unix), allow(unused_variables, reason = "only Unix has a choice"))]
fn connect(command: &mut Command, wiring: Wiring) -> io::Result<(Box<dyn Wire>, Option<PathBuf>)> {
    #[cfg(unix)]
    if wiring != Wiring::Portable {
        let wire = match wiring {
            Wiring::Terminal => {
                Descriptors::terminal(command).or_else(|_| Descriptors::pipes(command))?
            }
            _ => Descriptors::pipes(command)?,
        };
        let name = wire.name.clone();
        return Ok((Box::new(wire), Some(name)));
    }
    Ok((Box::new(Threads::new(command)?), None))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::sync::mpsc::{self, Sender};

    use super::*;

    /// Says, as it is closed, whether its program has yet to be waited for.
    struct Witness(u32, Sender<bool>);

    impl Wire for Witness {
        fn type_line(&mut self, _: &[u8]) {}

        fn end_input(&mut self) {}

        fn read(&mut self, _: &mut Vec<u8>, _: Duration) -> io::Result<bool> {
            Ok(false)
        }
    }

    impl Drop for Witness {
        fn drop(&mut self) {
            self.1.send(std::fs::exists(format!("/proc/{}", self.0)).unwrap()).unwrap();
        }
    }

    #[test]
    fn the_terminal_is_closed_before_the_program_is_waited_for() {
        let mut command = Command::new("sleep");
        command.arg("100");
        let tree = Tree::spawn(command, None, true).unwrap();
        let (sender, was_still_there) = mpsc::channel();
        drop(Child { wire: Box::new(Witness(tree.process.id(), sender)), tree, watch: None });
        assert!(was_still_there.recv().unwrap());
    }
}
