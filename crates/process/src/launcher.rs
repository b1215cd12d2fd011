//! The grader's end of a launcher: a Python interpreter or a JVM that runs a program for it.

use std::collections::HashMap;
use std::io;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::notice::{self, Notice, Order};
use crate::os::{self, Child};
use crate::{Jail, Wiring};
use tictactoe_common::interrupt;
use tictactoe_common::site::{Frame, Site};

/// A launcher that takes longer to drop a run is replaced.
const PATIENCE: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(10);

/// For each source file, what a launcher calls it and what the student calls it.
pub type FileNames = HashMap<String, String>;

/// A child process, and what it has reported about its present run.
pub struct Launcher {
    pub(crate) child: Child,
    pub(crate) status: Status,
    /// Whether every wait of this run is sure to be reported. Never, if the child is no launcher.
    pub(crate) reports_waits: bool,
    /// Where the program waits or has crashed.
    pub(crate) stopped_at: Option<Site>,
    /// Where its latest output came from.
    pub(crate) printing_at: Option<Site>,
    /// Output that may hold notices. `None` if the child is no launcher.
    unsorted: Option<Vec<u8>>,
    file_names: FileNames,
    sites: HashMap<u32, Option<Site>>,
}

/// The last thing that a launcher said about its run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Running,
    Sleeping,
    Waiting,
    Ended(ExitStatus),
}

/// What has come from a program during one answer.
#[derive(Default)]
pub(crate) struct Received {
    pub bytes: Vec<u8>,
    /// The byte at which the output from each site begins.
    pub printed: Vec<(usize, Option<Site>)>,
    /// Where the program was at each look.
    pub samples: Vec<Site>,
}

impl Launcher {
    /// Starts a command. It is expected to send notices only if `file_names` is given.
    pub fn spawn(
        command: Command,
        jail: Option<&Jail>,
        wiring: Wiring,
        file_names: Option<FileNames>,
    ) -> Result<Self> {
        let sends_notices = file_names.is_some();
        Ok(Self {
            child: Child::spawn(command, jail, wiring)?,
            status: Status::Running,
            reports_waits: sends_notices,
            stopped_at: None,
            printing_at: None,
            unsorted: sends_notices.then(Vec::new),
            file_names: file_names.unwrap_or_default(),
            sites: HashMap::new(),
        })
    }

    /// Sends an order to a launcher that is idle, or whose program waits.
    pub fn order(&mut self, order: Order) {
        self.send(&order.line());
    }

    pub(crate) fn send(&mut self, line: &[u8]) {
        self.status = Status::Running;
        self.stopped_at = None;
        self.printing_at = None;
        self.child.wire.type_line(line);
    }

    /// Waits up to `patience` for output or a notice, and tells whether any came.
    pub(crate) fn read(&mut self, received: &mut Received, patience: Duration) -> io::Result<bool> {
        let Some(unsorted) = &mut self.unsorted else {
            return self.child.wire.read(&mut received.bytes, patience);
        };
        let came = self.child.wire.read(unsorted, patience)?;
        for (offset, notice) in notice::separate(unsorted, &mut received.bytes) {
            match notice {
                Notice::Site(number, frames) => self.learn_site(number, frames),
                Notice::Printing(number) => self.print_from(self.site(number), offset, received),
                Notice::Running(number) => received.samples.extend(self.site(number)),
                Notice::Crashed(number) => self.stopped_at = self.site(number),
                Notice::Waiting(number) => {
                    self.status = Status::Waiting;
                    self.stopped_at = self.site(number);
                }
                Notice::Sleeping if self.status == Status::Running => {
                    self.status = Status::Sleeping;
                }
                Notice::Sleeping => {}
                Notice::Untold => {
                    self.reports_waits = false;
                    self.print_from(None, offset, received);
                }
                Notice::Ended(code) => self.status = Status::Ended(os::exit_status(code)),
            }
        }
        Ok(came)
    }

    fn learn_site(&mut self, number: u32, frames: Vec<Frame>) {
        let rename =
            |frame: Frame| Some(Frame { file: self.file_names.get(&frame.file)?.clone(), ..frame });
        let frames: Vec<Frame> = frames.into_iter().filter_map(rename).collect();
        self.sites.insert(number, (!frames.is_empty()).then(|| Site::new(frames)));
    }

    fn site(&self, number: u32) -> Option<Site> {
        self.sites.get(&number).cloned().flatten()
    }

    fn print_from(&mut self, site: Option<Site>, offset: usize, received: &mut Received) {
        if site != self.printing_at {
            received.printed.push((offset, site.clone()));
            self.printing_at = site;
        }
    }

    /// Waits for the last run to end, and tells whether the launcher is fit for another.
    fn settles(&mut self) -> Result<bool> {
        let start = Instant::now();
        while self.child.exit_status()?.is_none() && start.elapsed() < PATIENCE {
            if let Status::Ended(_) = self.status {
                return Ok(self.reports_waits);
            }
            interrupt::check()?;
            self.read(&mut Received::default(), PAUSE)?;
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
        if launcher.reports_waits && matches!(launcher.status, Status::Waiting | Status::Ended(_)) {
            if launcher.status == Status::Waiting {
                launcher.order(Order::Drop);
            }
            self.swap(Some(launcher));
        }
    }

    /// The launcher, if there is one and nothing is left of its last run.
    pub fn take(&self) -> Result<Option<Launcher>> {
        let Some(mut launcher) = self.swap(None) else { return Ok(None) };
        Ok(launcher.settles()?.then_some(launcher))
    }

    fn swap(&self, launcher: Option<Launcher>) -> Option<Launcher> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), launcher)
    }
}
