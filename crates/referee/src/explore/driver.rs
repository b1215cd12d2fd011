//! Starting a program and typing at it, within a budget.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::perceive::{Display, Question};
use crate::record::{Excerpt, Exchange, Run, State};
use crate::terminal::{Machine, Terminal};

/// A program's own time for one grade, in timeouts.
const TIMEOUTS: u32 = 24;
const MOST_STARTS: usize = 2000;
const MOST_PAUSES: usize = 4;
/// Once one hang is known, a reply gets this many times the slowest so far, or the least patience.
const HURRIED_FACTOR: u32 = 4;
const LEAST_PATIENCE: Duration = Duration::from_millis(150);

#[derive(Debug, thiserror::Error)]
#[error("the program used up its time")]
struct OutOfTime;

/// Nothing, in place of the error that the program has used up its time.
pub(crate) fn in_time<T>(result: Result<T>) -> Result<Option<T>> {
    result.map(Some).or_else(|error| if error.is::<OutOfTime>() { Ok(None) } else { Err(error) })
}

pub(crate) struct Driver<'a> {
    machine: &'a dyn Machine,
    timeout: Duration,
    warm: bool,
    spent: Cell<Duration>,
    starts: Cell<usize>,
    slowest: Cell<Duration>,
    has_hung: Cell<bool>,
    lacking: RefCell<Option<String>>,
    /// The runs of [`Driver::run`], by their typed lines.
    known: RefCell<BTreeMap<Vec<String>, Rc<Run>>>,
}

/// A run that is still going on.
pub(super) struct Live<'a> {
    driver: &'a Driver<'a>,
    terminal: Box<dyn Terminal + 'a>,
    display: Display,
    run: Run,
}

impl<'a> Driver<'a> {
    pub fn new(machine: &'a dyn Machine, timeout: Duration, warm: bool) -> Self {
        Self {
            machine,
            timeout,
            warm,
            spent: Cell::default(),
            starts: Cell::default(),
            slowest: Cell::default(),
            has_hung: Cell::default(),
            lacking: RefCell::default(),
            known: RefCell::default(),
        }
    }

    pub(super) fn starts(&self) -> usize {
        self.starts.get()
    }

    /// How much of the program's time is gone, from 0 to 1.
    pub fn share_spent(&self) -> f64 {
        self.spent.get().div_duration_f64(self.timeout * TIMEOUTS)
    }

    /// What [`Driver::share_spent`] will be when a share of the remaining time is gone too.
    pub(super) fn allowance(&self, share: f64) -> f64 {
        self.share_spent() + (1.0 - self.share_spent()) * share
    }

    /// What this machine lacks, if some run ended for want of it.
    pub fn lacking(&self) -> Option<String> {
        self.lacking.borrow().clone()
    }

    /// Starts the program, and types some lines for as long as it waits for them.
    pub(super) fn start(&self, seed: u64, lines: &[String]) -> Result<Live<'_>> {
        ensure!(self.share_spent() < 1.0 && self.starts() < MOST_STARTS, OutOfTime);
        self.starts.update(|starts| starts + 1);
        let terminal = self.machine.start(seed, self.warm)?;
        let mut live = Live {
            driver: self,
            terminal,
            display: Display::default(),
            run: Run { seed, ..Run::default() },
        };
        live.listen(None)?;
        live.send_all(lines)?;
        Ok(live)
    }

    /// A whole run with the first seed, so that runs differ only by what is typed.
    pub(super) fn run(&self, lines: &[String]) -> Result<Rc<Run>> {
        if let Some(run) = self.known.borrow().get(lines) {
            return Ok(Rc::clone(run));
        }
        let run = self.start(0, lines)?.end();
        self.known.borrow_mut().insert(lines.to_vec(), Rc::clone(&run));
        Ok(run)
    }

    /// The runs so far that typed one or two lines more than these.
    pub(super) fn runs_after(&self, lines: &[String]) -> Vec<Rc<Run>> {
        let known = self.known.borrow();
        let later = known
            .iter()
            .filter(|(it, _)| it.starts_with(lines) && (1..=2).contains(&(it.len() - lines.len())));
        later.map(|(_, run)| Rc::clone(run)).collect()
    }

    /// Types an excerpt's lines again.
    pub fn repeat(&self, excerpt: &Excerpt) -> Result<Rc<Run>> {
        Ok(self.start(excerpt.run.seed, &excerpt.typed())?.end())
    }

    /// Whether the program keeps on when its input ends after these lines.
    pub(super) fn asks_past_the_end(&self, lines: &[String]) -> Result<bool> {
        let mut live = self.start(0, lines)?;
        for _ in 0..3 {
            live.terminal.end_input();
            match live.terminal.reply(self.hurried_patience())?.state {
                State::Waiting => {}
                state => return Ok(matches!(state, State::Hung(_))),
            }
        }
        Ok(true)
    }

    fn hurried_patience(&self) -> Duration {
        (self.slowest.get() * HURRIED_FACTOR).max(LEAST_PATIENCE).min(self.timeout)
    }
}

impl Live<'_> {
    /// The number of the latest exchange.
    pub fn at(&self) -> usize {
        self.run.exchanges.len() - 1
    }

    pub fn last(&self) -> &Exchange {
        self.run.last()
    }

    pub fn exchange(&self, at: usize) -> &Exchange {
        &self.run.exchanges[at]
    }

    /// Whether a line was typed since an exchange.
    pub fn has_typed(&self, line: &str, since: usize) -> bool {
        self.run.exchanges[since + 1..].iter().any(|exchange| exchange.typed() == line)
    }

    /// Types a line, unless the program has stopped.
    pub fn send(&mut self, line: &str) -> Result<()> {
        if self.last().waits() { self.listen(Some(line)) } else { Ok(()) }
    }

    pub fn send_all(&mut self, lines: &[String]) -> Result<()> {
        lines.iter().try_for_each(|line| self.send(line))
    }

    pub fn end(self) -> Rc<Run> {
        Rc::new(self.run)
    }

    fn listen(&mut self, typed: Option<&str>) -> Result<()> {
        let mut exchange = Exchange { typed: typed.map(str::to_owned), ..Exchange::default() };
        (exchange.lines, exchange.state) = self.reply(typed)?;
        let mut has_spoken = true;
        while exchange.waits()
            && has_spoken
            && exchange.pauses.len() < MOST_PAUSES
            && Question::is_a_pause(exchange.prompt())
        {
            exchange.pauses.push(exchange.lines.len() - 1);
            let (lines, state) = self.reply(Some(""))?;
            has_spoken = lines.iter().any(|line| !line.is_empty());
            exchange.lines.extend(lines);
            exchange.state = state;
        }
        self.run.exchanges.push(exchange);
        Ok(())
    }

    fn reply(&mut self, typed: Option<&str>) -> Result<(Vec<String>, State)> {
        let driver = self.driver;
        let is_hurried = driver.has_hung.get() && typed.is_some();
        if let Some(line) = typed {
            self.terminal.type_line(line);
            self.display.echo(line);
        }
        let reply = self.terminal.reply(if is_hurried {
            driver.hurried_patience()
        } else {
            driver.timeout
        })?;
        driver.spent.update(|spent| spent + reply.spent);
        self.run.was_guessed |= reply.was_guessed;
        match &reply.state {
            State::Hung(_) => {
                self.run.was_hurried |= is_hurried;
                driver.has_hung.update(|known| known || reply.spent * 2 > driver.timeout);
            }
            State::Lacking(what) => {
                _ = driver.lacking.borrow_mut().get_or_insert_with(|| what.clone())
            }
            _ if typed.is_some() => driver.slowest.update(|slowest| slowest.max(reply.spent)),
            _ => {}
        }
        Ok((self.display.show(&reply.output), reply.state))
    }
}
