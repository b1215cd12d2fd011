//! Starting a program and typing at it, within a budget.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, ensure};
use tictactoe_common::site::Site;
use tictactoe_common::text;

use super::words::{Pause, Question};
use crate::prose;
use crate::record::{Excerpt, Exchange, Likeness, Prompt, Run, State};
use crate::screen::Display;
use crate::terminal::{Machine, Reply, Terminal};

/// A program's own time for one grade, in timeouts.
const TIMEOUTS: u32 = 24;
const MOST_STARTS: usize = 2500;
const MOST_PAUSES: usize = 6;
/// Once one hang is known, a reply gets this many times the slowest so far, or the least patience.
const HURRIED_FACTOR: u32 = 4;
const LEAST_PATIENCE: Duration = Duration::from_millis(150);
/// A prompt is only a pause if all these get the same reply as a bare Enter.
const PAUSE_PROBES: [&str; 4] = ["1", "1 1", "1,1", "X"];

#[derive(Debug, thiserror::Error)]
#[error("the program used up its time")]
struct OutOfTime;

/// Nothing, in place of the error that the program has used up its time.
pub(crate) fn in_time<T>(result: Result<T>) -> Result<Option<T>> {
    result.map(Some).or_else(|error| if error.is::<OutOfTime>() { Ok(None) } else { Err(error) })
}

/// The file and function in which a program hangs, where its language tells.
type Hang = Option<(String, String)>;

pub(crate) struct Driver<'a> {
    machine: &'a dyn Machine,
    timeout: Duration,
    warm: bool,
    spent: Cell<Duration>,
    starts: Cell<usize>,
    slowest: Cell<Duration>,
    /// The hangs that have been waited out.
    hangs: RefCell<Vec<Hang>>,
    /// For the site and shape of each prompt that might be a pause, whether it is one.
    pauses: RefCell<BTreeMap<(Option<Site>, String), bool>>,
    lacking: RefCell<Option<String>>,
    /// The runs of [`Driver::run`], by their typed lines.
    known: RefCell<BTreeMap<Vec<String>, Rc<Run>>>,
    /// The excerpts that a cold start has shown again.
    repeated: RefCell<Vec<Excerpt>>,
}

/// A run that is still going on.
pub(super) struct Live<'a> {
    driver: &'a Driver<'a>,
    terminal: Box<dyn Terminal + 'a>,
    display: Display,
    run: Run,
    /// Whether a hang is taken for one without waiting for the full timeout.
    is_hurried: bool,
    /// Whether the lines that are being typed take the last free cell from a computer.
    fills_the_board: bool,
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
            hangs: RefCell::default(),
            pauses: RefCell::default(),
            lacking: RefCell::default(),
            known: RefCell::default(),
            repeated: RefCell::default(),
        }
    }

    pub fn is_warm(&self) -> bool {
        self.warm && self.machine.restarts_warm()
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

    /// Whether a hang has been waited out.
    pub(super) fn has_hung(&self) -> bool {
        !self.hangs.borrow().is_empty()
    }

    /// What this machine lacks, if some run ended for want of it.
    pub fn lacking(&self) -> Option<String> {
        self.lacking.borrow().clone()
    }

    /// Starts the program, and types some lines for as long as it waits for them.
    pub(super) fn start(&self, seed: u64, lines: &[String]) -> Result<Live<'_>> {
        ensure!(self.share_spent() < 1.0 && self.starts() < MOST_STARTS, OutOfTime);
        self.starts.update(|starts| starts + 1);
        let mut live = self.launch(seed, self.warm)?;
        live.is_hurried = self.has_hung();
        live.send_all(lines)?;
        Ok(live)
    }

    fn launch(&self, seed: u64, warm: bool) -> Result<Live<'_>> {
        let mut live = Live {
            driver: self,
            terminal: self.machine.start(seed, warm)?,
            display: Display::default(),
            run: Run { seed, ..Run::default() },
            is_hurried: false,
            fills_the_board: false,
        };
        live.listen(None)?;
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
        let mut runs = Vec::new();
        for (typed, run) in self.known.borrow().iter() {
            if typed.starts_with(lines) && (1..=2).contains(&(typed.len() - lines.len())) {
                runs.push(Rc::clone(run));
            }
        }
        runs
    }

    /// Whether a cold start shows the same screens for the same lines. A hang is waited out only if
    /// none in its function has been yet.
    pub fn happens_again(&self, excerpt: &Excerpt) -> Result<bool> {
        let end = excerpt.end();
        let is_hung = matches!(end.state, State::Hung(_));
        let is_a_known_hang = is_hung && self.hangs.borrow().contains(&hang_of(end.site.as_ref()));
        let is_shown_already = |known: &Excerpt| {
            known.run.seed == excerpt.run.seed && known.typed().starts_with(&excerpt.typed())
        };
        let needs_more_time = is_hung && excerpt.run.was_hurried && !is_a_known_hang;
        if !self.is_warm() && !needs_more_time
            || self.repeated.borrow().iter().any(is_shown_already)
        {
            return Ok(true);
        }
        let mut live = self.launch(excerpt.run.seed, false)?;
        for (index, line) in (1..).zip(excerpt.typed()) {
            live.is_hurried = is_a_known_hang && index == excerpt.last;
            live.send(&line)?;
        }
        let again = &live.run.exchanges;
        let is_the_same = again.len() == excerpt.last + 1
            && again.iter().zip(excerpt.exchanges()).all(|(one, other)| one.looks_like(other));
        if is_the_same {
            self.repeated.borrow_mut().push(excerpt.clone());
        }
        Ok(is_the_same)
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

    /// Whether a prompt that is reached by typing `lines` wants nothing but the Enter key.
    fn is_a_pause(
        &self,
        asked: &Exchange,
        seed: u64,
        lines: impl FnOnce() -> Vec<String>,
    ) -> Result<bool> {
        match Question::pause(&asked.lines) {
            Pause::No => return Ok(false),
            Pause::Yes => return Ok(true),
            Pause::Perhaps => {}
        }
        let prompt = (asked.site.clone(), prose::shape(asked.prompt()));
        if let Some(&is_a_pause) = self.pauses.borrow().get(&prompt) {
            return Ok(is_a_pause);
        }
        // The probes have to stop at this prompt.
        self.pauses.borrow_mut().insert(prompt.clone(), false);
        let lines = lines();
        let reply_to = |probe: &str| -> Result<Exchange> {
            let mut live = self.start(seed, &lines)?;
            live.send(probe)?;
            Ok(live.last().clone())
        };
        let usual = reply_to("")?;
        let mut is_a_pause = !usual.state.is_broken()
            && Prompt::of(&usual).likeness(&Prompt::of(asked)) < Likeness::SameLastTwoLines;
        for probe in PAUSE_PROBES {
            is_a_pause = is_a_pause && reply_to(probe)?.lines == usual.lines;
        }
        self.pauses.borrow_mut().insert(prompt, is_a_pause);
        Ok(is_a_pause)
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

    pub fn exchange(&self, index: usize) -> &Exchange {
        &self.run.exchanges[index]
    }

    /// Types a line, unless the program has stopped.
    pub fn send(&mut self, line: &str) -> Result<()> {
        if self.last().waits() { self.listen(Some(line)) } else { Ok(()) }
    }

    pub fn send_all(&mut self, lines: &[String]) -> Result<()> {
        lines.iter().try_for_each(|line| self.send(line))
    }

    /// Types the move that takes the last free cell from a computer.
    pub fn fill_the_board(&mut self, lines: &[String]) -> Result<()> {
        self.fills_the_board = true;
        self.send_all(lines)?;
        self.fills_the_board = false;
        Ok(())
    }

    pub fn end(self) -> Rc<Run> {
        Rc::new(self.run)
    }

    /// Takes one reply, and gets it past any pauses.
    fn listen(&mut self, typed: Option<&str>) -> Result<()> {
        let mut exchange = self.reply(typed)?;
        let history = |run: &Run| {
            let earlier = run.exchanges.iter().filter_map(|exchange| exchange.typed.clone());
            earlier.chain(typed.map(str::to_owned)).collect()
        };
        let mut key = "";
        while exchange.waits()
            && exchange.pauses.len() < MOST_PAUSES
            && self.driver.is_a_pause(&exchange, self.run.seed, || history(&self.run))?
        {
            let more = self.reply(Some(key))?;
            let is_silent = more.prompt().is_empty();
            let has_not_moved = is_silent && more.site.is_some() && more.site == exchange.site;
            exchange.pauses.push((exchange.lines.len() - 1, key.to_owned()));
            exchange.lines.extend(more.lines);
            exchange.printed_at.extend(more.printed_at);
            (exchange.state, exchange.site) = (more.state, more.site);
            // Java's `next()` reads past an empty line, so "any key" has to be a real one.
            key = match (is_silent, has_not_moved && key.is_empty()) {
                (_, true) => "1",
                (true, false) => break,
                (false, false) => "",
            };
        }
        self.run.exchanges.push(exchange);
        Ok(())
    }

    fn reply(&mut self, typed: Option<&str>) -> Result<Exchange> {
        let driver = self.driver;
        if let Some(line) = typed {
            self.terminal.type_line(line);
            self.display.echo(line);
        }
        let reply = if self.is_hurried {
            self.terminal.reply(driver.hurried_patience())?
        } else if self.fills_the_board && driver.slowest.get() * HURRIED_FACTOR < driver.timeout / 2
        {
            self.terminal.reply_on_a_full_board(driver.timeout)?
        } else {
            self.terminal.reply(driver.timeout)?
        };
        driver.spent.update(|spent| spent + reply.spent);
        self.run.was_guessed |= reply.was_guessed;
        match &reply.state {
            State::Hung(_) if self.is_hurried => self.run.was_hurried = true,
            // A flood is cut off at once, and teaches nothing about waiting.
            State::Hung(_) if reply.spent >= driver.timeout / 2 => {
                driver.hangs.borrow_mut().push(hang_of(reply.site.as_ref()));
            }
            State::Hung(_) => {}
            State::Lacking(what) => {
                _ = driver.lacking.borrow_mut().get_or_insert_with(|| what.clone())
            }
            _ if typed.is_some() => driver.slowest.update(|slowest| slowest.max(reply.spent)),
            _ => {}
        }
        let lines = self.display.show(&reply.output);
        Ok(Exchange {
            typed: typed.map(str::to_owned),
            printed_at: sites_of(&lines, &reply),
            lines,
            pauses: Vec::new(),
            state: reply.state,
            site: reply.site,
        })
    }
}

fn hang_of(site: Option<&Site>) -> Hang {
    site.map(Site::innermost).map(|frame| (frame.file.clone(), frame.function.clone()))
}

/// For each line on the screen, the site that printed its first character that is not a space.
fn sites_of(lines: &[String], reply: &Reply) -> Vec<Option<Site>> {
    if reply.printed.is_empty() {
        return vec![None; lines.len()];
    }
    let mut printed: Vec<(&str, Option<Site>)> = Vec::new();
    let mut start = 0;
    for line in reply.output.split('\n') {
        let first = start + line.len() - line.trim_start().len();
        let prints_before = reply.printed.partition_point(|(offset, _)| *offset <= first);
        let site = prints_before.checked_sub(1).and_then(|index| reply.printed[index].1.clone());
        printed.push((line, site));
        start += line.len() + 1;
    }
    if printed.len() == lines.len() {
        return printed.into_iter().map(|(_, site)| site).collect();
    }
    // The screen was cleared or drawn over, so its lines are found by their text.
    let plain = |(line, site): (&str, _)| (text::without_escapes(line).trim().to_owned(), site);
    let by_text: HashMap<String, Option<Site>> = printed.into_iter().map(plain).collect();
    lines.iter().map(|line| by_text.get(line.trim()).cloned().flatten()).collect()
}
