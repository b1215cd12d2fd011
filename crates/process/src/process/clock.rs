//! The time that one answer costs a program.

use std::time::{Duration, Instant};

use crate::os::{Activity, Snapshot};

/// Ends a program that the machine never gets round to, as a multiple of its timeout.
const WALL_CLOCK_FACTOR: u32 = 30;
/// A longer gap between looks means that the grader itself was held up, and saw nothing.
const LONGEST_GAP: Duration = Duration::from_millis(40);

/// Counts the time that a program computes or sleeps, but not the time that it queues for a
/// processor, so that a busy machine cannot run it out.
pub(super) struct Clock {
    start: Instant,
    last_look: Instant,
    last_cpu: Option<Duration>,
    computing: Duration,
    asleep: Duration,
}

impl Clock {
    pub fn new() -> Self {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        Self { start: now, last_look: now, last_cpu: None, computing: zero, asleep: zero }
    }

    pub fn since_look(&self) -> Duration {
        self.last_look.elapsed()
    }

    pub fn charge(&mut self, snapshot: &Snapshot) {
        if snapshot.activity == Activity::Asleep {
            self.asleep += self.gap();
        }
        let before = self.last_cpu.replace(snapshot.cpu).unwrap_or(snapshot.cpu);
        self.computing += snapshot.cpu.saturating_sub(before);
        self.last_look = Instant::now();
    }

    /// For a program that would have said so if it were waiting. Where its processor time cannot
    /// be seen, time by the clock has to do.
    pub fn charge_launcher(&mut self, snapshot: &Snapshot, has_slept: bool) {
        match snapshot.activity {
            Activity::Unseen if !has_slept => self.computing += self.gap(),
            Activity::Unseen | Activity::Blocked | Activity::ProbablyReading => {
                self.asleep += self.gap()
            }
            Activity::Reading | Activity::Running | Activity::Asleep => {}
        }
        self.charge(snapshot);
    }

    pub fn spent(&self) -> Duration {
        self.computing + self.asleep
    }

    /// The time by the clock that [`spent`](Self::spent) leaves out.
    pub fn uncharged(&self) -> Duration {
        self.start.elapsed().saturating_sub(self.spent())
    }

    pub fn has_run_out(&self, timeout: Duration) -> bool {
        self.spent() >= timeout || self.start.elapsed() >= timeout.saturating_mul(WALL_CLOCK_FACTOR)
    }

    pub fn was_mostly_asleep(&self) -> bool {
        self.asleep > self.computing
    }

    fn gap(&self) -> Duration {
        self.since_look().min(LONGEST_GAP)
    }
}

#[test]
fn queueing_for_a_processor_costs_nothing() {
    let mut clock = Clock::new();
    clock.last_look -= Duration::from_secs(10);
    clock.charge_launcher(&Snapshot { activity: Activity::Running, ..Snapshot::default() }, false);
    assert_eq!(clock.spent(), Duration::ZERO);
}
