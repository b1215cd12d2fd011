//! Limiting and ending a program on any Unix.

#![allow(unsafe_code, reason = "limits must be set between fork and exec")]

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{Pid, Resource, Rlimit, Signal};
use rustix::termios::{self, OptionalActions};

use super::{Jail, MEMORY_LIMIT, system};

const FILE_SIZE_LIMIT: u64 = 16 << 20;

/// A detached program's process group. One on the user's terminal shares the grader's.
pub(super) struct Group(Option<Pid>);

impl Group {
    /// Starts a command that confines itself. If it is `detached`, it leaves the user's terminal.
    pub fn spawn(
        command: &mut Command,
        jail: Option<&Jail>,
        detached: bool,
    ) -> io::Result<(Child, Self)> {
        let confine = system::confinement(jail);
        let is_limited = jail.is_some();
        let prepare = move || {
            if detached {
                rustix::process::setsid()?;
                // This fails on a pipe.
                let _ = rustix::process::ioctl_tiocsctty(rustix::stdio::stdin());
            }
            if is_limited {
                set_limits();
            }
            confine()
        };
        // SAFETY: `prepare` only makes system calls; it takes no lock and allocates nothing.
        unsafe { command.pre_exec(prepare) };
        let child = system::spawn(command)?;
        let group = Self(detached.then(|| Pid::from_child(&child)));
        Ok((child, group))
    }

    pub fn kill(&mut self) {
        if let Some(group) = self.0.take() {
            let _ = rustix::process::kill_process_group(group, Signal::KILL);
        }
    }
}

/// Returns what puts the user's terminal back as it is now.
pub(super) fn save_terminal() -> impl FnOnce() {
    let saved = termios::tcgetattr(io::stdin());
    move || {
        let _ =
            saved.and_then(|modes| termios::tcsetattr(io::stdin(), OptionalActions::Now, &modes));
    }
}

fn set_limits() {
    let limits =
        [(Resource::Data, MEMORY_LIMIT), (Resource::Fsize, FILE_SIZE_LIMIT), (Resource::Core, 0)];
    for (resource, limit) in limits {
        // This fails where the machine's own limit is lower already.
        let _ = rustix::process::setrlimit(
            resource,
            Rlimit { current: Some(limit), maximum: Some(limit) },
        );
    }
}
