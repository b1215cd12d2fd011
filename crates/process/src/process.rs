//! Driving a program one line at a time.

mod clock;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::fmt;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::launcher::{Launcher, Standby, Told};
use super::notice::Order;
use super::os::{Activity, Child, Jail, MEMORY_LIMIT, Snapshot, Wiring};
use clock::Clock;
use tictactoe_common::interrupt;

const OUTPUT_PER_ANSWER: usize = 256 << 10;
const OUTPUT_PER_RUN: usize = 4 << 20;
const PROCESS_LIMIT: usize = 32;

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
    printed: usize,
    spent: Duration,
    guessed: bool,
}

/// What a program is doing once it has answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Waiting,
    Exited(ExitStatus),
    Stuck(Stuck),
}

/// The ways of neither waiting nor ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuck {
    Spinning,
    Sleeping,
    Flooding,
    Hoarding,
    Forking,
}

impl Process {
    /// Starts a command on a terminal.
    pub fn start(command: Command, jail: Option<&Jail>) -> Result<Self> {
        Ok(Self::of(Launcher::new(Child::spawn(command, jail, Wiring::Terminal)?, false), None))
    }

    pub fn of(launcher: Launcher, standby: Option<Standby>) -> Self {
        Self {
            launcher: Some(launcher),
            standby,
            printed: 0,
            spent: Duration::ZERO,
            guessed: false,
        }
    }

    /// Types to a program that waits.
    pub fn type_line(&mut self, line: &str) {
        let launcher = self.launcher();
        if !matches!(launcher.run, Told::Ended(_)) {
            launcher.run = Told::Nothing;
            launcher.child.wire.type_line(format!("{line}\n").as_bytes());
        }
    }

    pub fn end_input(&mut self) {
        let launcher = self.launcher();
        match launcher.run {
            Told::Waiting => launcher.order(Order::EndInput),
            Told::Nothing | Told::Sleeping => launcher.child.wire.end_input(),
            Told::Ended(_) => {}
        }
    }

    /// The program's own time so far, as [`Clock`] counts it.
    pub fn spent(&self) -> Duration {
        self.spent
    }

    /// Whether some wait of this run was guessed from silence.
    pub fn guessed(&self) -> bool {
        self.guessed
    }

    /// Collects output until the program waits for a line, ends, or passes a limit.
    pub fn answer(&mut self, timeout: Duration) -> Result<(String, State)> {
        let (mut output, mut clock) = (Vec::new(), Clock::new());
        let mut state = self.watch(&mut output, &mut clock, timeout)?;
        if self.told().is_none() {
            while output.len() <= OUTPUT_PER_ANSWER
                && self.launcher().read(&mut output, Duration::ZERO)?
            {}
            if state == State::Waiting {
                // A launcher that was seen reading has just said why.
                state = self.told().unwrap_or(state);
            }
        }
        self.printed += output.len();
        self.spent += clock.spent();
        Ok((String::from_utf8_lossy(&output).into_owned(), state))
    }

    /// Collects all output of a program that reads nothing, and so never waits.
    pub fn finish(mut self, timeout: Duration) -> Result<(String, State)> {
        let (mut all, start) = (String::new(), Instant::now());
        loop {
            let (output, state) = self.answer(timeout)?;
            all += &output;
            if state != State::Waiting || start.elapsed() > timeout {
                return Ok((all, state));
            }
        }
    }

    fn launcher(&mut self) -> &mut Launcher {
        self.launcher.as_mut().expect("only the drop takes the launcher")
    }

    fn told(&mut self) -> Option<State> {
        match self.launcher().run {
            Told::Waiting => Some(State::Waiting),
            Told::Ended(status) => Some(State::Exited(status)),
            Told::Nothing | Told::Sleeping => None,
        }
    }

    fn watch(
        &mut self,
        output: &mut Vec<u8>,
        clock: &mut Clock,
        timeout: Duration,
    ) -> Result<State> {
        let start = Instant::now();
        let (mut pause, mut last_output) = (SHORTEST_PAUSE, start);
        loop {
            interrupt::check()?;
            if let Some(state) = self.told() {
                return Ok(state);
            }
            let tells = self.launcher().tells_all;
            let came = self.launcher().read(output, if tells { LONGEST_PAUSE } else { pause })?;
            if came {
                (pause, last_output) = (SHORTEST_PAUSE, Instant::now());
            } else {
                pause = LONGEST_PAUSE.min(pause * 2);
            }
            if output.len() > OUTPUT_PER_ANSWER || self.printed + output.len() > OUTPUT_PER_RUN {
                return Ok(State::Stuck(Stuck::Flooding));
            }
            let between_looks = if tells {
                LONGEST_BETWEEN_LOOKS
            } else {
                (start.elapsed() / 8).clamp(SHORTEST_BETWEEN_LOOKS, LONGEST_BETWEEN_LOOKS)
            };
            let is_due = clock.since_look() >= between_looks;
            if self.told().is_some() || tells && came && !is_due {
                continue;
            }
            if !tells && self.launcher().child.is_reading_again() {
                return Ok(State::Waiting);
            }
            if let Some(status) = self.launcher().child.exit_status()? {
                return Ok(State::Exited(status));
            }
            let has_spoken = self.printed + output.len() > 0;
            if is_due
                && let Some(state) = self.look(clock, last_output.elapsed(), has_spoken, timeout)
            {
                return Ok(state);
            }
        }
    }

    fn look(
        &mut self,
        clock: &mut Clock,
        quiet: Duration,
        has_spoken: bool,
        timeout: Duration,
    ) -> Option<State> {
        let launcher = self.launcher();
        let snapshot = launcher.child.look();
        if launcher.tells_all {
            clock.charge_told(&snapshot, launcher.run == Told::Sleeping);
        } else {
            clock.charge(&snapshot);
        }
        let enough_quiet = match snapshot.activity {
            Activity::Reading => return Some(State::Waiting),
            _ if launcher.tells_all => Duration::MAX,
            Activity::Running | Activity::Asleep => Duration::MAX,
            Activity::ProbablyReading => QUIET_IF_PROBABLY_WAITING,
            // Silence before the first output is most likely a slow start.
            Activity::Unseen if !has_spoken => timeout,
            Activity::Blocked | Activity::Unseen => QUIET_IF_UNSEEN,
        };
        if quiet >= enough_quiet {
            self.guessed = true;
            return Some(State::Waiting);
        }
        let how = if clock.was_mostly_asleep() { Stuck::Sleeping } else { Stuck::Spinning };
        passed_limit(&snapshot).or(clock.has_run_out(timeout).then_some(how)).map(State::Stuck)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some((standby, launcher)) = self.standby.take().zip(self.launcher.take()) {
            standby.keep(launcher);
        }
    }
}

fn passed_limit(snapshot: &Snapshot) -> Option<Stuck> {
    let hoarding = (snapshot.memory > MEMORY_LIMIT).then_some(Stuck::Hoarding);
    hoarding.or((snapshot.processes > PROCESS_LIMIT).then_some(Stuck::Forking))
}

impl fmt::Display for Stuck {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Spinning => "kept spinning (computing without end) until its time ran out",
            Self::Sleeping => "kept sleeping until its time ran out",
            Self::Flooding => "flooded the screen with output",
            Self::Hoarding => "used more than 1 GiB of memory",
            Self::Forking => "started more than 32 processes",
        })
    }
}
