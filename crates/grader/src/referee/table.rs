//! The referee's seat at a program: starting it, typing, and keeping the record.

mod budget;
mod habits;
mod log;
mod set_up;

use std::time::Duration;

use anyhow::{Context, Result};

use super::ask::{Ask, Entry};
use super::read::{Next, View};
use crate::Assignment;
use crate::run::process::{Process, State};
use crate::run::program::{Launch, Program};
use budget::Budget;
pub(super) use budget::OutOfTime;
pub(super) use habits::{Habits, Half};
pub(super) use log::{Exchange, Log};
pub(super) use set_up::{Answered, Opening, Seating};

/// How many "press Enter" prompts in a row are answered.
const MOST_PAUSES: usize = 10;
/// How often a program is told that its input has ended before it counts as never stopping.
const ENDS_OF_INPUT: usize = 30;

pub(super) struct Table<'a> {
    program: &'a Program,
    starts: u64,
    process: Option<Process>,
    budget: Budget,
    pub habits: Habits,
    /// Everything since the program was last started.
    pub log: Log,
    /// Which of a move's two prompts the program is at.
    part: usize,
    /// Whether the referee has had to guess that, in this game.
    pub has_guessed: bool,
}

impl<'a> Table<'a> {
    pub fn new(program: &'a Program, assignment: Assignment, timeout: Duration) -> Self {
        let (budget, habits) = (Budget::new(timeout), Habits::new(assignment));
        Self {
            program,
            starts: 0,
            process: None,
            budget,
            habits,
            log: Log::default(),
            part: 0,
            has_guessed: false,
        }
    }

    pub fn is_open(&self) -> bool {
        self.process.is_some()
    }

    /// Starts the program afresh.
    pub fn open(&mut self) -> Result<()> {
        self.close();
        self.budget.allow_a_start()?;
        self.starts += 1;
        (self.process, self.log) =
            (Some(self.program.start(Launch { warm: true, seed: self.starts })?), Log::default());
        self.listen(None)?;
        self.skip_pauses()
    }

    pub fn close(&mut self) {
        self.process = None;
    }

    /// Whether the last hang was given the whole timeout, and so is evidence.
    pub fn waited_in_full(&self) -> bool {
        self.budget.waited_in_full()
    }

    pub fn is_slow(&self) -> bool {
        self.budget.is_slow()
    }

    /// Types a line, and returns all that comes back before the next real question.
    pub fn say(&mut self, line: &str) -> Result<View> {
        let start = self.log.len();
        self.type_line(line)?;
        self.skip_pauses()?;
        Ok(self.log.view(start))
    }

    /// Whether an entry can be typed now. A program that asks again for only the second half of a
    /// position has kept the first.
    pub fn can_enter(&self, entry: &Entry) -> bool {
        self.part == 0 || entry.bad_part == Some(1)
    }

    /// Types a move or a bad entry, giving each prompt the part that it asks for.
    pub fn enter(&mut self, entry: &Entry) -> Result<View> {
        if let [line] = &entry.lines[..] {
            return self.say(line);
        }
        loop {
            let typed = self.part;
            let view = self.say(&entry.lines[typed])?;
            let known = self.habits.part_asked(&view, typed, entry.bad_part == Some(typed));
            self.has_guessed |= known.is_none();
            self.part = known.unwrap_or(typed);
            if typed == 1 || self.part == 0 || !self.is_open() {
                return Ok(view);
            }
        }
    }

    /// Ends the input, and returns what the program does about that.
    pub fn end_input(&mut self) -> Result<Next> {
        for _ in 0..ENDS_OF_INPUT {
            let Some(process) = &mut self.process else { break };
            process.end_input();
            self.listen(Some("^D"))?;
        }
        Ok(self.log.last().next.clone())
    }

    fn skip_pauses(&mut self) -> Result<()> {
        for _ in 0..MOST_PAUSES {
            if self.log.last().next != Next::Asks(Ask::Pause) {
                break;
            }
            self.type_line("")?;
        }
        Ok(())
    }

    fn type_line(&mut self, line: &str) -> Result<()> {
        self.process
            .as_mut()
            .context("the referee typed to a program that had ended")?
            .type_line(line);
        self.listen(Some(line))
    }

    fn listen(&mut self, typed: Option<&str>) -> Result<()> {
        let process = self.process.as_mut().context("no program is running")?;
        let before = process.spent();
        let (output, state) = process.answer(self.budget.patience()?)?;
        self.budget.charge(process.spent() - before, state);
        if state != State::Waiting {
            self.close();
        }
        let mut exchange =
            Exchange::new(typed, crate::text::without_escapes(&self.program.tidy(&output)), state);
        self.habits.recognise(&mut exchange);
        self.log.push(exchange);
        Ok(())
    }
}
