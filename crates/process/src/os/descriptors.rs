//! Talking to a program through a pseudo-terminal or pipes that can be polled.

use std::collections::VecDeque;
use std::ffi::CString;
use std::io;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, FdFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, InputModes, LocalModes, OutputModes, SpecialCodeIndex};

use super::wire::{AFTER_THE_END, Wire};

/// Hands over what has been typed so far; with nothing typed, that reads as the end of input.
const CONTROL_D: u8 = 4;
/// A terminal drops the end of a long line, so lines are handed over in pieces of this size.
const PIECE: usize = 512;

pub(super) struct Descriptors {
    /// Gone once the input of a pipe has been ended.
    keyboard: Option<OwnedFd>,
    screen: OwnedFd,
    /// The program's end, kept open to see whether it has unread input.
    its_input: OwnedFd,
    is_a_terminal: bool,
    untyped: VecDeque<u8>,
    /// What `/proc` calls the program's end.
    pub name: PathBuf,
}

impl Descriptors {
    pub fn terminal(command: &mut Command) -> io::Result<Self> {
        let (master, slave, name) = open_terminal()?;
        command.stdin(slave.try_clone()?).stdout(slave.try_clone()?).stderr(slave.try_clone()?);
        Ok(Self {
            keyboard: Some(master.try_clone()?),
            screen: master,
            its_input: slave,
            is_a_terminal: true,
            untyped: VecDeque::new(),
            name: name.to_string_lossy().into_owned().into(),
        })
    }

    pub fn pipes(command: &mut Command) -> io::Result<Self> {
        let ((its_input, keyboard), (screen, its_output)) = (io::pipe()?, io::pipe()?);
        command.stdin(its_input.try_clone()?).stdout(its_output.try_clone()?).stderr(its_output);
        rustix::io::ioctl_fionbio(&keyboard, true)?;
        rustix::io::ioctl_fionbio(&screen, true)?;
        Ok(Self {
            name: format!("pipe:[{}]", rustix::fs::fstat(&its_input)?.st_ino).into(),
            keyboard: Some(keyboard.into()),
            screen: screen.into(),
            its_input: its_input.into(),
            is_a_terminal: false,
            untyped: VecDeque::new(),
        })
    }

    pub fn has_terminals() -> bool {
        open_terminal().is_ok()
    }

    fn type_what_fits(&mut self) -> io::Result<()> {
        if let Some(keyboard) = &self.keyboard
            && !self.untyped.is_empty()
        {
            let typed = or_zero(rustix::io::write(keyboard, self.untyped.make_contiguous()))?;
            self.untyped.drain(..typed);
        }
        Ok(())
    }
}

impl Wire for Descriptors {
    fn type_line(&mut self, line: &[u8]) {
        for (index, piece) in line.chunks(PIECE).enumerate() {
            if self.is_a_terminal && index > 0 {
                self.untyped.push_back(CONTROL_D);
            }
            self.untyped.extend(piece);
        }
        // The next read tries again, and reports an error.
        let _ = self.type_what_fits();
    }

    fn end_input(&mut self) {
        if self.is_a_terminal {
            self.untyped.push_back(CONTROL_D);
        } else {
            self.keyboard = None;
        }
    }

    fn read(&mut self, output: &mut Vec<u8>, patience: Duration) -> io::Result<bool> {
        self.type_what_fits()?;
        if !patience.is_zero() && !is_readable(&self.screen, patience) {
            return Ok(false);
        }
        let mut buffer = [0; 4096];
        let length = or_zero(rustix::io::read(&self.screen, &mut buffer))?;
        output.extend_from_slice(&buffer[..length]);
        if length == 0 {
            std::thread::sleep(patience.min(AFTER_THE_END));
        }
        Ok(length > 0)
    }

    /// Polling also makes the kernel deliver what is in transit.
    fn is_drained(&self) -> bool {
        self.untyped.is_empty() && !is_readable(&self.its_input, Duration::ZERO)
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
