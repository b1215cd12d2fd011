//! Everything that differs between operating systems.
//!
//! | System     | Input and output         | Without a launcher, waiting is | Containment                  |
//! |------------|--------------------------|--------------------------------|------------------------------|
//! | Linux      | pseudo-terminal or pipes | seen in `/proc`                | limits, Landlock, the reaper |
//! | other Unix | pseudo-terminal or pipes | guessed from silence           | limits, the process group    |
//! | Windows    | pipes, with threads      | guessed from silence           | none                         |

mod child;
#[cfg(unix)]
mod descriptors;
#[cfg(not(target_os = "linux"))]
pub(crate) mod elsewhere;
#[cfg(target_os = "linux")]
pub(crate) mod linux;
mod shortfall;
mod threads;
#[cfg(unix)]
mod unix;
pub(crate) mod wire;

use std::fs::{File, Metadata};
use std::io;
use std::process::{Command, ExitCode, ExitStatus};
use std::time::Duration;

pub(crate) use child::Child;
pub use child::attach;
#[cfg(not(target_os = "linux"))]
pub(crate) use elsewhere as system;
#[cfg(target_os = "linux")]
pub(crate) use linux as system;
pub use shortfall::shortfall;
use system::Jail;
pub use wire::is_portable;

pub(crate) const MEMORY_LIMIT: u64 = 1 << 30;

/// The program and option that run a command line.
pub const SHELL: [&str; 2] = if cfg!(windows) { ["cmd", "/C"] } else { ["/bin/sh", "-c"] };

/// One look at a program and all that it started.
#[derive(Debug, Default)]
pub(crate) struct Snapshot {
    pub activity: Activity,
    pub cpu: Duration,
    pub memory: u64,
    pub processes: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux can see these"))]
pub(crate) enum Activity {
    /// Blocked on its terminal, with nothing left to read.
    Reading,
    /// Blocked on something that may be its terminal.
    ProbablyReading,
    /// Blocked on something that the kernel does not show.
    Blocked,
    Running,
    Asleep,
    #[default]
    Unseen,
}

/// The status for an exit code, or for a negated signal.
pub(crate) fn exit_status(code: i32) -> ExitStatus {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::from_raw(if code < 0 {
        -code
    } else {
        code << 8
    });
    #[cfg(windows)]
    return std::os::windows::process::ExitStatusExt::from_raw(code.cast_unsigned());
}

/// Lets a copy be run if `mode`, the Unix permissions of its original, does.
#[cfg_attr(not(unix), allow(unused_variables, reason = "only Unix has the permission"))]
pub fn keep_executable(file: &File, mode: u32) -> io::Result<()> {
    #[cfg(unix)]
    if mode & 0o100 != 0 {
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    }
    Ok(())
}

/// A file's Unix permissions; elsewhere, none.
#[cfg_attr(not(unix), allow(unused_variables, reason = "only Unix has them"))]
pub fn mode(metadata: &Metadata) -> u32 {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::mode(metadata);
    #[cfg(not(unix))]
    return 0;
}

/// Lets another program take this process's place, with its terminal, signals and exit code.
pub fn hand_over(mut command: Command) -> io::Result<ExitCode> {
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut command));
    #[cfg(not(unix))]
    return Ok(ExitCode::from(command.status()?.code().unwrap_or(2) as u8));
}
