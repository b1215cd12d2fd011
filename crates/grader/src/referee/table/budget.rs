//! How long the referee waits for one program, over all its runs.

use std::time::Duration;

use crate::run::process::{State, Stuck};

/// This many hangs get the whole timeout. Later ones get a twentieth, and prove nothing new.
const FULL_WAITS: u32 = 2;
/// All hangs together may take this many timeouts, and all answers this many.
const FOR_HANGS: u32 = 3;
const FOR_ANSWERS: u32 = 24;
const MOST_STARTS: u32 = 1000;

/// The error that ends refereeing when a program has had all its time.
#[derive(Debug, thiserror::Error)]
#[error("out of time")]
pub(in crate::referee) struct OutOfTime;

#[derive(Default)]
pub(super) struct Budget {
    timeout: Duration,
    starts: u32,
    hangs: u32,
    hanging: Duration,
    answering: Duration,
    slowest_answer: Duration,
}

impl Budget {
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, ..Self::default() }
    }

    pub fn allow_a_start(&mut self) -> Result<(), OutOfTime> {
        self.starts += 1;
        if self.starts > MOST_STARTS { Err(OutOfTime) } else { Ok(()) }
    }

    /// How long the next answer may take.
    pub fn patience(&self) -> Result<Duration, OutOfTime> {
        if self.hanging >= self.timeout * FOR_HANGS || self.answering >= self.timeout * FOR_ANSWERS
        {
            return Err(OutOfTime);
        }
        let shortened = (self.slowest_answer * 3).clamp(self.timeout / 20, self.timeout / 2);
        Ok(if self.hangs < FULL_WAITS { self.timeout } else { shortened })
    }

    pub fn charge(&mut self, spent: Duration, state: State) {
        if let State::Stuck(how) = state {
            self.hangs += u32::from(matches!(how, Stuck::Spinning | Stuck::Sleeping));
            self.hanging += spent;
        } else {
            self.answering += spent;
            self.slowest_answer = self.slowest_answer.max(spent);
        }
    }

    pub fn waited_in_full(&self) -> bool {
        self.hangs <= FULL_WAITS
    }

    /// Whether games beyond the necessary ones would keep the instructor waiting.
    pub fn is_slow(&self) -> bool {
        self.answering >= self.timeout
    }
}

#[test]
fn a_program_that_always_hangs_gets_under_20_seconds() {
    let (mut budget, mut total) = (Budget::new(Duration::from_secs(5)), Duration::ZERO);
    budget.charge(Duration::from_secs(2), State::Waiting);
    while let Ok(patience) = budget.patience() {
        budget.charge(patience, State::Stuck(Stuck::Spinning));
        total += patience;
    }
    assert!(total < Duration::from_secs(18), "{total:?}");
}
