//! Driving a program one line at a time.

use std::fmt;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::interrupt;
use crate::run::os::{Activity, Child, Jail, MEMORY_LIMIT, Snapshot};

const OUTPUT_PER_ANSWER: usize = 256 << 10;
const OUTPUT_PER_RUN: usize = 4 << 20;
const PROCESS_LIMIT: usize = 32;

/// Between looks at the program, the pause doubles from the first of these to the second.
const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(4);
/// How long a program must be silent to count as waiting, where that cannot be seen for sure.
const QUIET_IF_PROBABLY_WAITING: Duration = Duration::from_millis(20);
const QUIET_IF_UNSEEN: Duration = Duration::from_millis(100);
/// Ends a program that the machine never gets round to, as a multiple of its timeout.
const WALL_CLOCK_FACTOR: u32 = 30;

/// A running program. Dropping it ends the program and everything that it started.
pub(crate) struct Process {
    child: Child,
    printed: usize,
    spent: Duration,
    guessed: bool,
}

/// What a program is doing once it has answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Waiting,
    Exited(ExitStatus),
    Stuck(Stuck),
}

/// The ways of neither waiting nor ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stuck {
    Spinning,
    Sleeping,
    Flooding,
    Hoarding,
    Forking,
}

impl Process {
    pub fn start(command: Command, jail: Option<&Jail>) -> Result<Self> {
        interrupt::check()?;
        let program = command.get_program().to_owned();
        let child = Child::spawn(command, jail)
            .with_context(|| format!("cannot start {}", program.display()))?;
        Ok(Self { child, printed: 0, spent: Duration::ZERO, guessed: false })
    }

    pub fn type_line(&mut self, line: &str) {
        self.child.type_line(line);
    }

    pub fn end_input(&mut self) {
        self.child.end_input();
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
        let state = self.watch(&mut output, &mut clock, timeout)?;
        while output.len() <= OUTPUT_PER_ANSWER && self.child.read(&mut output, Duration::ZERO)? {}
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

    fn watch(
        &mut self,
        output: &mut Vec<u8>,
        clock: &mut Clock,
        timeout: Duration,
    ) -> Result<State> {
        let (mut pause, mut last_output) = (SHORTEST_PAUSE, Instant::now());
        loop {
            interrupt::check()?;
            if self.child.read(output, pause)? {
                (pause, last_output) = (SHORTEST_PAUSE, Instant::now());
            } else {
                pause = LONGEST_PAUSE.min(pause * 2);
            }
            if output.len() > OUTPUT_PER_ANSWER || self.printed > OUTPUT_PER_RUN {
                return Ok(State::Stuck(Stuck::Flooding));
            }
            if self.child.is_reading_again() {
                return Ok(State::Waiting);
            }
            if let Some(status) = self.child.exit_status()? {
                return Ok(State::Exited(status));
            }
            // A full look costs a read for each thread, so a quick answer never gets one.
            if clock.last_look.elapsed() < LONGEST_PAUSE / 4 {
                continue;
            }
            let snapshot = self.child.look();
            clock.charge(&snapshot);
            let has_spoken = self.printed + output.len() > 0;
            if is_waiting(snapshot.activity, last_output.elapsed(), has_spoken, timeout) {
                self.guessed |= snapshot.activity != Activity::Reading;
                return Ok(State::Waiting);
            }
            if let Some(stuck) = passed_limit(&snapshot).or(clock.ran_out(timeout)) {
                return Ok(State::Stuck(stuck));
            }
        }
    }
}

fn is_waiting(activity: Activity, quiet: Duration, has_spoken: bool, timeout: Duration) -> bool {
    match activity {
        Activity::Reading => true,
        Activity::ProbablyReading => quiet >= QUIET_IF_PROBABLY_WAITING,
        // Silence before the first output is most likely a slow start.
        Activity::Unseen => quiet >= if has_spoken { QUIET_IF_UNSEEN } else { timeout },
        Activity::Running | Activity::Asleep => false,
    }
}

fn passed_limit(snapshot: &Snapshot) -> Option<Stuck> {
    let hoarding = (snapshot.memory > MEMORY_LIMIT).then_some(Stuck::Hoarding);
    hoarding.or((snapshot.processes > PROCESS_LIMIT).then_some(Stuck::Forking))
}

/// Counts the time that a program computes or sleeps, but not the time that it queues for a
/// processor, so that a busy machine cannot run it out.
struct Clock {
    start: Instant,
    last_look: Instant,
    last_cpu: Option<Duration>,
    computing: Duration,
    asleep: Duration,
}

impl Clock {
    fn new() -> Self {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        Self { start: now, last_look: now, last_cpu: None, computing: zero, asleep: zero }
    }

    fn charge(&mut self, snapshot: &Snapshot) {
        if snapshot.activity == Activity::Asleep {
            // A longer gap means that the grader itself was held up, and saw nothing.
            self.asleep += self.last_look.elapsed().min(LONGEST_PAUSE * 5);
        }
        let before = self.last_cpu.replace(snapshot.cpu).unwrap_or(snapshot.cpu);
        self.computing += snapshot.cpu.saturating_sub(before);
        self.last_look = Instant::now();
    }

    fn spent(&self) -> Duration {
        self.computing + self.asleep
    }

    fn ran_out(&self, timeout: Duration) -> Option<Stuck> {
        let over = self.spent() >= timeout || self.start.elapsed() >= timeout * WALL_CLOCK_FACTOR;
        over.then_some(if self.asleep > self.computing { Stuck::Sleeping } else { Stuck::Spinning })
    }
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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rstest::rstest;

    use super::*;

    const PATIENT: Duration = Duration::from_secs(20);

    fn shell(script: &str) -> Process {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        Process::start(command, None).unwrap()
    }

    #[test]
    fn a_pause_is_not_a_prompt() {
        let mut process = shell("printf a; sleep 0.3; printf 'b? '; read x; echo \"got $x\"");
        assert_eq!(process.answer(PATIENT).unwrap(), ("ab? ".into(), State::Waiting));
        process.type_line("é");
        let ended = State::Exited(ExitStatus::default());
        assert_eq!(process.answer(PATIENT).unwrap(), ("got é\n".into(), ended));
    }

    #[test]
    fn no_answer_is_cut_short_or_mixed_with_the_next() {
        let mut process = shell("while read x; do echo $x; echo ${#x}; done");
        process.answer(PATIENT).unwrap();
        for line in (0..500).chain([4095, 4096, 20_000]).map(|length| "x".repeat(length)) {
            process.type_line(&line);
            assert_eq!(process.answer(PATIENT).unwrap().0, format!("{line}\n{}\n", line.len()));
        }
        process.end_input();
        assert!(matches!(process.answer(PATIENT).unwrap().1, State::Exited(_)));
    }

    #[rstest]
    #[case("while :; do :; done", 0.3, Stuck::Spinning)]
    #[case("sleep 100", 0.3, Stuck::Sleeping)]
    #[case("yes", 20.0, Stuck::Flooding)]
    #[case("for i in $(seq 40); do sleep 100 & done; wait", 20.0, Stuck::Forking)]
    fn it_says_how_a_program_is_stuck(#[case] script: &str, #[case] time: f64, #[case] how: Stuck) {
        let (_, state) = shell(script).answer(Duration::from_secs_f64(time)).unwrap();
        assert_eq!(state, State::Stuck(how));
    }

    #[rstest]
    fn a_detached_child_ends_with_its_program(#[values("read x", "exit")] then: &str) {
        let mut process = shell(&format!("echo $(setsid sh -c 'sleep 100 >&- & echo $!'); {then}"));
        let pid: u32 = process.answer(PATIENT).unwrap().0.trim().parse().unwrap();
        drop(process);
        assert!(!std::fs::exists(format!("/proc/{pid}")).unwrap());
    }

    #[test]
    fn queueing_for_a_processor_costs_nothing() {
        let mut clock = Clock::new();
        clock.last_look -= Duration::from_secs(10);
        clock.charge(&Snapshot { activity: Activity::Running, ..Snapshot::default() });
        assert_eq!(clock.spent(), Duration::ZERO);
    }

    #[test]
    fn without_a_view_of_the_program_silence_means_waiting() {
        assert!(is_waiting(Activity::Unseen, QUIET_IF_UNSEEN, true, PATIENT));
        assert!(!is_waiting(Activity::Unseen, QUIET_IF_UNSEEN, false, PATIENT));
    }
}
