//! Driving a program one line at a time.

mod clock;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::fmt;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::launcher::{Launcher, Received, Standby, Status};
use crate::os::{Activity, MEMORY_LIMIT, PROCESS_LIMIT, Snapshot};
use crate::{Jail, Order, Wiring};
use clock::Clock;
use tictactoe_common::interrupt;
use tictactoe_common::site::Site;

const OUTPUT_PER_ANSWER: usize = 256 << 10;
const OUTPUT_PER_RUN: usize = 4 << 20;

/// Between looks at a program, the pause doubles from the first of these to the second.
const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(4);
/// A look costs a read for each thread, so a long answer gets them ever more seldom. A program that
/// says when it waits is looked at only for its limits, and so at the longest interval.
const SHORTEST_BETWEEN_LOOKS: Duration = Duration::from_millis(1);
const LONGEST_BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// How long a program must be silent to count as waiting, where that cannot be seen for sure.
const QUIET_IF_PROBABLY_WAITING: Duration = Duration::from_millis(20);
const QUIET_IF_UNSEEN: Duration = Duration::from_millis(100);

/// A running program. Dropping it ends the program and everything that it started.
pub struct Process {
    /// Present until the drop.
    launcher: Option<Launcher>,
    /// Where the launcher goes then, if it is a warm one.
    standby: Option<Standby>,
    bytes_printed: usize,
    spent: Duration,
    guessed: bool,
}

/// What a program did, up to the next line that it wants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// Its output and its errors, in the order in which a terminal would show them.
    pub output: String,
    /// The byte of `output` at which the text from each site begins. Only a launcher reports sites.
    pub printed: Vec<(usize, Option<Site>)>,
    /// What it is doing now.
    pub state: State,
    /// Where it waits or has crashed.
    pub site: Option<Site>,
    /// Where it was from time to time, if the answer took long.
    pub samples: Vec<Site>,
}

/// What a program is doing once it has answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// It wants a line.
    Waiting,
    /// It has ended.
    Exited(ExitStatus),
    /// It has passed a limit.
    Stuck(Stuck),
}

/// The ways of neither waiting nor ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuck {
    /// It computed until its time ran out.
    Spinning,
    /// It slept until its time ran out.
    Sleeping,
    /// It printed too much.
    Flooding,
    /// It used too much memory.
    OutOfMemory,
    /// It started too many processes.
    TooManyProcesses,
}

impl Process {
    /// Starts a command on a terminal.
    pub fn start(command: Command, jail: Option<&Jail>) -> Result<Self> {
        Ok(Self::new(Launcher::spawn(command, jail, Wiring::Terminal, None)?, None))
    }

    /// The run that a launcher has begun. The launcher goes to `standby` afterwards, if it can.
    pub fn new(launcher: Launcher, standby: Option<Standby>) -> Self {
        Self {
            launcher: Some(launcher),
            standby,
            bytes_printed: 0,
            spent: Duration::ZERO,
            guessed: false,
        }
    }

    /// Types to a program that waits.
    pub fn type_line(&mut self, line: &str) {
        let launcher = self.launcher();
        if !matches!(launcher.status, Status::Ended(_)) {
            launcher.send(format!("{line}\n").as_bytes());
        }
    }

    /// Ends the input, as Ctrl-D does.
    pub fn end_input(&mut self) {
        let launcher = self.launcher();
        match launcher.status {
            Status::Waiting => launcher.order(Order::EndInput),
            Status::Running | Status::Sleeping => launcher.child.wire.end_input(),
            Status::Ended(_) => {}
        }
    }

    /// The time that the program has computed or slept so far. Queueing for a processor is free.
    pub fn spent(&self) -> Duration {
        self.spent
    }

    /// Whether some wait of this run was guessed from silence.
    pub fn guessed(&self) -> bool {
        self.guessed
    }

    /// Collects output until the program waits for a line, ends, or passes a limit.
    pub fn answer(&mut self, timeout: Duration) -> Result<Answer> {
        let printed = vec![(0, self.launcher().printing_at.clone())];
        let mut received = Received { printed, ..Received::default() };
        let mut clock = Clock::new();
        let mut state = self.watch(&mut received, &mut clock, timeout)?;
        if self.reported_state().is_none() {
            while received.bytes.len() <= OUTPUT_PER_ANSWER
                && self.launcher().read(&mut received, Duration::ZERO)?
            {}
            if state == State::Waiting {
                // A launcher that was seen reading has just said why.
                state = self.reported_state().unwrap_or(state);
            }
        }
        self.bytes_printed += received.bytes.len();
        self.spent += clock.spent();
        if self.guessed && state == State::Waiting && received.bytes.is_empty() {
            // Silence that is taken for a prompt may be a hang, which must not go on for free.
            self.spent += clock.uncharged();
        }
        let site = self.launcher().stopped_at.clone();
        Ok(Answer::decode(received, state, site))
    }

    /// Collects all output of a program that reads nothing, and so never waits.
    pub fn finish(mut self, timeout: Duration) -> Result<Answer> {
        let start = Instant::now();
        let mut all = self.answer(timeout)?;
        while all.state == State::Waiting && start.elapsed() <= timeout {
            all = all.followed_by(self.answer(timeout)?);
        }
        Ok(all)
    }

    fn launcher(&mut self) -> &mut Launcher {
        self.launcher.as_mut().expect("only the drop takes the launcher")
    }

    fn reported_state(&mut self) -> Option<State> {
        match self.launcher().status {
            Status::Waiting => Some(State::Waiting),
            Status::Ended(status) => Some(State::Exited(status)),
            Status::Running | Status::Sleeping => None,
        }
    }

    fn watch(
        &mut self,
        received: &mut Received,
        clock: &mut Clock,
        timeout: Duration,
    ) -> Result<State> {
        let start = Instant::now();
        let mut pause = SHORTEST_PAUSE;
        let mut last_output = start;
        loop {
            interrupt::check()?;
            if let Some(state) = self.reported_state() {
                return Ok(state);
            }
            let reports = self.launcher().reports_waits;
            let patience = if reports { LONGEST_PAUSE } else { pause };
            let came = self.launcher().read(received, patience)?;
            if came {
                pause = SHORTEST_PAUSE;
                last_output = Instant::now();
            } else {
                pause = LONGEST_PAUSE.min(pause * 2);
            }
            let in_this_run = self.bytes_printed + received.bytes.len();
            if received.bytes.len() > OUTPUT_PER_ANSWER || in_this_run > OUTPUT_PER_RUN {
                return Ok(State::Stuck(Stuck::Flooding));
            }
            let between_looks = if reports {
                LONGEST_BETWEEN_LOOKS
            } else {
                (start.elapsed() / 8).clamp(SHORTEST_BETWEEN_LOOKS, LONGEST_BETWEEN_LOOKS)
            };
            let is_due = clock.since_look() >= between_looks;
            if self.reported_state().is_some() || reports && came && !is_due {
                continue;
            }
            if !reports && self.launcher().child.is_reading_again() {
                return Ok(State::Waiting);
            }
            if let Some(status) = self.launcher().child.exit_status()? {
                return Ok(State::Exited(status));
            }
            if is_due
                && let Some(state) =
                    self.look(clock, last_output.elapsed(), in_this_run > 0, timeout)
            {
                return Ok(state);
            }
        }
    }

    /// Asks the system what the program is doing, and returns its state if the answer is over.
    fn look(
        &mut self,
        clock: &mut Clock,
        quiet: Duration,
        has_printed: bool,
        timeout: Duration,
    ) -> Option<State> {
        let launcher = self.launcher();
        let snapshot = launcher.child.look();
        if launcher.reports_waits {
            clock.charge_launcher(&snapshot, launcher.status == Status::Sleeping);
        } else {
            clock.charge(&snapshot);
        }
        let enough_quiet = match snapshot.activity {
            Activity::Reading => return Some(State::Waiting),
            _ if launcher.reports_waits => Duration::MAX,
            Activity::Running | Activity::Asleep => Duration::MAX,
            Activity::ProbablyReading => QUIET_IF_PROBABLY_WAITING,
            // Silence before the first output is most likely a slow start.
            Activity::Unseen if !has_printed => timeout,
            Activity::Blocked | Activity::Unseen => QUIET_IF_UNSEEN,
        };
        if quiet >= enough_quiet {
            self.guessed = true;
            return Some(State::Waiting);
        }
        passed_limit(&snapshot, clock, timeout).map(State::Stuck)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some((standby, launcher)) = self.standby.take().zip(self.launcher.take()) {
            standby.keep(launcher);
        }
    }
}

impl Answer {
    /// The output of both, and the state of the later.
    pub fn followed_by(mut self, next: Self) -> Self {
        let before = self.output.len();
        self.printed.extend(next.printed.into_iter().map(|(at, site)| (before + at, site)));
        Self { output: self.output + &next.output, printed: self.printed, ..next }
    }

    /// Rewrites the text from each site, and keeps `printed` true.
    pub fn map_output(&mut self, rewrite: impl Fn(&str) -> String) {
        let output = std::mem::take(&mut self.output);
        let printed = std::mem::take(&mut self.printed);
        for (range, site) in ranges(&printed, output.len()) {
            self.append(&rewrite(&output[range]), site);
        }
    }

    fn decode(received: Received, state: State, site: Option<Site>) -> Self {
        let Received { bytes, printed, samples } = received;
        let mut answer = Self { output: String::new(), printed: Vec::new(), state, site, samples };
        for (range, site) in ranges(&printed, bytes.len()) {
            answer.append(&String::from_utf8_lossy(&bytes[range]), site);
        }
        answer
    }

    fn append(&mut self, text: &str, site: &Option<Site>) {
        if !text.is_empty() {
            self.printed.push((self.output.len(), site.clone()));
            self.output += text;
        }
    }
}

/// From where each piece of output begins, to the bytes that it covers.
fn ranges(
    starts: &[(usize, Option<Site>)],
    length: usize,
) -> impl Iterator<Item = (std::ops::Range<usize>, &Option<Site>)> {
    let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([length]);
    starts.iter().zip(ends).map(|((start, site), end)| (*start..end, site))
}

fn passed_limit(snapshot: &Snapshot, clock: &Clock, timeout: Duration) -> Option<Stuck> {
    if snapshot.memory > MEMORY_LIMIT {
        Some(Stuck::OutOfMemory)
    } else if snapshot.processes > PROCESS_LIMIT {
        Some(Stuck::TooManyProcesses)
    } else if !clock.has_run_out(timeout) {
        None
    } else if clock.was_mostly_asleep() {
        Some(Stuck::Sleeping)
    } else {
        Some(Stuck::Spinning)
    }
}

impl fmt::Display for Stuck {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Spinning => "kept spinning (computing without end) until its time ran out",
            Self::Sleeping => "kept sleeping until its time ran out",
            Self::Flooding => "flooded the screen with output",
            Self::OutOfMemory => "used more than 1 GiB of memory",
            Self::TooManyProcesses => "started more than 32 processes",
        })
    }
}
