//! A child process on a pseudo-terminal.

#![allow(unsafe_code, reason = "limits must be set between fork and exec")]

use std::collections::VecDeque;
use std::ffi::CString;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{self, Command, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, FdFlags};
use rustix::process::{Pid, Resource, Rlimit, Signal};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, InputModes, LocalModes, OutputModes, SpecialCodeIndex};

use super::system::{self, Watch};
use super::{Activity, Jail, MEMORY_LIMIT, Snapshot};

const FILE_SIZE_LIMIT: u64 = 16 << 20;
/// Hands over what has been typed so far; with nothing typed, that reads as the end of input.
const CONTROL_D: u8 = 4;
/// A terminal drops the end of a long line, so lines are handed over in pieces of this size.
const PIECE: usize = 512;

pub(crate) struct Child {
    process: process::Child,
    /// The grader's end of the terminal.
    master: OwnedFd,
    /// The program's end, kept open to see whether it has unread input.
    slave: OwnedFd,
    untyped: VecDeque<u8>,
    watch: Watch,
}

impl Child {
    pub fn spawn(mut command: Command, jail: Option<&Jail>) -> io::Result<Self> {
        let (master, slave, name) = open_terminal()?;
        command.stdin(slave.try_clone()?).stdout(slave.try_clone()?).stderr(slave.try_clone()?);
        let (terminal, limited) = (slave.try_clone()?, jail.is_some());
        let confine = system::confinement(jail)?;
        let prepare = move || {
            rustix::process::setsid()?;
            rustix::process::ioctl_tiocsctty(&terminal)?;
            if limited {
                set_limits();
            }
            confine()
        };
        // SAFETY: `prepare` only makes system calls; it takes no lock and allocates nothing.
        unsafe { command.pre_exec(prepare) };
        let process = system::spawn(&mut command)?;
        let watch = Watch::new(process.id(), &name.to_string_lossy());
        Ok(Self { process, master, slave, untyped: VecDeque::new(), watch })
    }

    pub fn type_line(&mut self, line: &str) {
        for (index, piece) in line.as_bytes().chunks(PIECE).enumerate() {
            self.untyped.extend((index > 0).then_some(CONTROL_D));
            self.untyped.extend(piece);
        }
        self.untyped.push_back(b'\n');
    }

    pub fn end_input(&mut self) {
        self.untyped.push_back(CONTROL_D);
    }

    /// Waits up to `patience` for output, and tells whether any came.
    pub fn read(&mut self, output: &mut Vec<u8>, patience: Duration) -> io::Result<bool> {
        if !self.untyped.is_empty() {
            let typed = or_zero(rustix::io::write(&self.master, self.untyped.make_contiguous()))?;
            self.untyped.drain(..typed);
        }
        if !patience.is_zero() && !is_readable(&self.master, patience) {
            return Ok(false);
        }
        let mut buffer = [0; 4096];
        let length = or_zero(rustix::io::read(&self.master, &mut buffer))?;
        output.extend_from_slice(&buffer[..length]);
        Ok(length > 0)
    }

    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.process.try_wait()
    }

    /// The cheap test: is the thread that read the last line blocked on the next?
    pub fn is_reading_again(&self) -> bool {
        self.is_drained() && self.watch.is_reading_again()
    }

    pub fn look(&mut self) -> Snapshot {
        let drained = self.is_drained();
        let mut snapshot = self.watch.look();
        if !drained && matches!(snapshot.activity, Activity::Reading | Activity::ProbablyReading) {
            snapshot.activity = Activity::Running;
        }
        snapshot
    }

    /// Ask this before looking at the program: the other way round, it could take the line in
    /// between and seem to want another. Polling also makes the kernel deliver what is in transit.
    fn is_drained(&self) -> bool {
        self.untyped.is_empty() && !is_readable(&self.slave, Duration::ZERO)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // Once the program has been waited for, its id may belong to someone else.
        if let Ok(None) = self.process.try_wait() {
            let _ =
                rustix::process::kill_process_group(Pid::from_child(&self.process), Signal::KILL);
            let _ = self.process.wait();
        }
        system::end_descendants(self.process.id());
    }
}

/// Opens a terminal that delivers whole lines, and neither echoes, edits nor translates them.
fn open_terminal() -> io::Result<(OwnedFd, OwnedFd, CString)> {
    #[cfg(target_os = "linux")]
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    #[cfg(not(target_os = "linux"))]
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY;
    let master = pty::openpt(flags)?;
    rustix::io::fcntl_setfd(&master, FdFlags::CLOEXEC)?;
    pty::grantpt(&master)?;
    pty::unlockpt(&master)?;
    let name = pty::ptsname(&master, Vec::new())?;
    let slave =
        rustix::fs::open(&name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;
    rustix::io::ioctl_fionbio(&master, true)?;

    let mut modes = termios::tcgetattr(&slave)?;
    modes.input_modes = InputModes::empty();
    modes.output_modes = OutputModes::empty();
    modes.local_modes = LocalModes::ICANON;
    modes.special_codes[SpecialCodeIndex::VERASE] = libc::_POSIX_VDISABLE;
    modes.special_codes[SpecialCodeIndex::VKILL] = libc::_POSIX_VDISABLE;
    termios::tcsetattr(&slave, termios::OptionalActions::Now, &modes)?;
    let size = termios::Winsize { ws_row: 50, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 };
    termios::tcsetwinsize(&slave, size)?;
    Ok((master, slave, name))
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

fn is_readable(fd: &OwnedFd, patience: Duration) -> bool {
    let patience = Timespec::try_from(patience).unwrap_or_default();
    poll(&mut [PollFd::new(fd, PollFlags::IN)], Some(&patience)) != Ok(0)
}

fn or_zero(transferred: rustix::io::Result<usize>) -> io::Result<usize> {
    match transferred {
        Err(Errno::AGAIN | Errno::INTR | Errno::IO) => Ok(0),
        other => Ok(other?),
    }
}
