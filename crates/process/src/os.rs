//! Everything that differs between operating systems.
//!
//! | System     | Input and output         | Without a launcher, waiting is | Containment                 |
//! |------------|--------------------------|--------------------------------|-----------------------------|
//! | Linux      | pseudo-terminal or pipes | seen in `/proc`                | limits, Landlock, seccomp   |
//! | other Unix | pseudo-terminal or pipes | guessed from silence           | limits, the process group   |
//! | Windows    | pipes, with threads      | guessed from silence           | limits, a job object        |

mod child;
#[cfg(unix)]
mod descriptors;
#[cfg(not(target_os = "linux"))]
pub(crate) mod elsewhere;
#[cfg(target_os = "linux")]
pub(crate) mod linux;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
pub(crate) mod wire;

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus};
use std::sync::LazyLock;
use std::time::Duration;

pub(crate) use child::Child;
pub use child::attach;
#[cfg(not(target_os = "linux"))]
pub(crate) use elsewhere as system;
#[cfg(target_os = "linux")]
pub(crate) use linux as system;
use system::Jail;
pub use wire::is_portable;

pub(crate) const MEMORY_LIMIT: u64 = 1 << 30;
pub(crate) const PROCESS_LIMIT: usize = 32;

/// What a [`Jail`](crate::Jail) is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A student's program, which can change no file's mode.
    Running,
    /// A compiler, or a command that may call one. It can make a file executable.
    Building,
}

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
    /// The system shows nothing about it.
    #[default]
    Unseen,
}

/// What this machine cannot contain or see, if anything.
pub fn shortfall() -> Option<&'static str> {
    static ALL: LazyLock<String> = LazyLock::new(|| {
        let mut all = system::shortfalls();
        if is_portable() || !system::Watch::sees_waiting() {
            all.push(
                "this system does not show when a program waits for input, so outside Python and \
                Java that is guessed from silence, which is slower and can leave checks for review",
            );
        }
        #[cfg(unix)]
        if !descriptors::Descriptors::has_terminals() {
            all.push(
                "this system has no pseudo-terminals, so a program run with --run must flush its prompts",
            );
        }
        all.join("; ")
    });
    if ALL.is_empty() { None } else { Some(&ALL) }
}

/// The command that has the system's shell run a line, just as if it were typed there.
pub fn shell(line: &str) -> Command {
    #[cfg(unix)]
    {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", line]);
        command
    }
    #[cfg(windows)]
    {
        use std::os::windows::process::CommandExt;
        // `cmd` does not undo the usual quoting of arguments. With /S it removes the outer quotes.
        let mut command = Command::new("cmd");
        command.args(["/D", "/S", "/C"]).raw_arg(format!("\"{line}\""));
        command
    }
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

/// Makes a symbolic link, on Unix.
#[cfg_attr(not(unix), allow(unused_variables, reason = "Windows lets few users make one"))]
pub fn link(target: &Path, link: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, link);
    #[cfg(not(unix))]
    return Err(io::ErrorKind::Unsupported.into());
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
