//! Limiting and ending a program on any Unix.

#![allow(unsafe_code, reason = "limits must be set between fork and exec")]

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{Pid, Resource, Rlimit, Signal};
use rustix::termios::{self, OptionalActions};

use super::{Jail, MEMORY_LIMIT, system};

const FILE_SIZE_LIMIT: u64 = 16 << 20;

/// Has a command confine itself. If it is `detached`, it also leaves the user's terminal.
pub(super) fn confine(
    command: &mut Command,
    jail: Option<&Jail>,
    detached: bool,
) -> io::Result<()> {
    let (confine, limited) = (system::confinement(jail)?, jail.is_some());
    let prepare = move || {
        if detached {
            rustix::process::setsid()?;
            // This fails on a pipe.
            let _ = rustix::process::ioctl_tiocsctty(rustix::stdio::stdin());
        }
        if limited {
            set_limits();
        }
        confine()
    };
    // SAFETY: `prepare` only makes system calls; it takes no lock and allocates nothing.
    unsafe { command.pre_exec(prepare) };
    Ok(())
}

/// Ends a detached program's process group.
pub(super) fn kill_group(program: &Child) {
    let _ = rustix::process::kill_process_group(Pid::from_child(program), Signal::KILL);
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
