//! Calling one method at a time in a contained JVM. `launchers/java/Methods.java` is the other end.

use std::time::Duration;

use anyhow::Result;
use tictactoe_process::{State, Stuck};

use super::method::Method;
use super::outline::Outline;
use super::position::Position;
use crate::{Program, Run};

/// No single method has a reason to compute for longer. Playing, which is more patient, decides
/// whether one that does is a fault.
const PATIENCE: Duration = Duration::from_secs(1);
/// For starting the JVM and loading the class.
const PATIENCE_TO_LOAD: Duration = Duration::from_secs(5);
const SEED: u64 = 1;
/// Each hang or exit costs a JVM. A class that needs more is not worth calling any further.
const MOST_JVMS: usize = 5;
/// An order of this many boards still fits in a terminal's line.
const BOARDS_PER_ORDER: usize = 350;
/// The launcher skips only so many pauses between two typed lines, and a computer may "think".
const COMPUTER_MOVES_PER_ORDER: usize = 15;

/// What a call did, up to its end or its next question.
#[derive(Clone, Debug)]
pub(super) struct Call {
    pub event: Event,
    /// The variable `board` at that moment.
    pub board: String,
    pub printed: String,
    /// In a call of `main`, the methods that were running when something was printed.
    pub printers: Vec<Method>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// With the value as Java prints it.
    Returned(String),
    /// It waits for a line, in these methods.
    Asks(Vec<Method>),
    Threw {
        error: String,
        /// The innermost line of the class in the stack trace, or 0.
        line: usize,
    },
    Hung,
    /// It ended the program or took too long, so nothing is known.
    Unknown,
}

pub(super) struct Caller<'a> {
    program: &'a Program,
    outline: &'a Outline<'a>,
    /// None before the first call, and after one that the JVM did not come back from.
    run: Option<Run<'a>>,
    jvms_started: usize,
    /// Whether the class has to be loaded afresh before the next call.
    needs_loading: bool,
    /// Whether a fresh class first gets a call of `initializeGameBoard`, as in a game.
    pub initializes: bool,
    /// What `board` was set to for the latest call.
    position: Position,
}

impl<'a> Caller<'a> {
    pub fn new(program: &'a Program, outline: &'a Outline<'a>) -> Self {
        Self {
            program,
            outline,
            run: None,
            jvms_started: 0,
            needs_loading: true,
            initializes: false,
            position: Position::EMPTY,
        }
    }

    /// Makes the next call start from fresh static variables.
    pub fn restart(&mut self) {
        self.needs_loading = true;
    }

    /// Sets `board` and calls the method.
    pub fn call(&mut self, method: Method, position: Position) -> Result<Call> {
        Ok(self.call_on_each(method, &[position])?.remove(0))
    }

    /// One call for each position, in order. It stops after the first that does not return.
    pub fn call_on_each(&mut self, method: Method, positions: &[Position]) -> Result<Vec<Call>> {
        if self.needs_loading && !self.load()? {
            return Ok(vec![Call::without_a_report(Event::Unknown)]);
        }
        let per_order = match method {
            Method::ProcessComputerMove => COMPUTER_MOVES_PER_ORDER,
            _ => BOARDS_PER_ORDER,
        };
        let mut calls = Vec::new();
        for chunk in positions.chunks(per_order) {
            calls.extend(self.exchange(&self.order(method, chunk), chunk, PATIENCE)?);
            self.position = positions[calls.len() - 1];
            if self.needs_loading {
                break;
            }
        }
        Ok(calls)
    }

    /// Answers a call that asks.
    pub fn type_line(&mut self, line: &str) -> Result<Call> {
        Ok(self.exchange(line, &[self.position], PATIENCE)?.remove(0))
    }

    /// Returns whether the class is ready for calls.
    fn load(&mut self) -> Result<bool> {
        const EMPTY: &[Position] = &[Position::EMPTY];
        let order = format!("!{}", self.outline.class_name());
        if self.run.is_some() {
            self.exchange(&order, EMPTY, PATIENCE)?;
        }
        // A method that catches everything cannot be abandoned, and needs a new JVM.
        if self.needs_loading && self.jvms_started < MOST_JVMS {
            self.jvms_started += 1;
            self.run = None;
            let mut run = self.program.start_entry("Methods", SEED)?;
            run.answer(PATIENCE_TO_LOAD)?;
            self.run = Some(run);
            self.exchange(&order, EMPTY, PATIENCE_TO_LOAD)?;
        }
        if self.initializes && !self.needs_loading {
            self.exchange(&self.order(Method::InitializeGameBoard, EMPTY), EMPTY, PATIENCE)?;
        }
        Ok(!self.needs_loading)
    }

    fn order(&self, method: Method, positions: &[Position]) -> String {
        let boards: Vec<&str> = positions.iter().map(Position::as_str).collect();
        format!("{},{}", self.outline.name(method), boards.join(","))
    }

    /// Types a line, and reads at least one report and at most one for each position.
    fn exchange(
        &mut self,
        line: &str,
        positions: &[Position],
        patience: Duration,
    ) -> Result<Vec<Call>> {
        self.needs_loading = true;
        let Some(mut run) = self.run.take() else {
            return Ok(vec![Call::without_a_report(Event::Unknown)]);
        };
        run.type_line(line);
        let answer = run.answer(patience)?;
        let mut calls = Vec::new();
        for report in answer.output.lines() {
            if let Some(&position) = positions.get(calls.len()) {
                calls.extend(Call::parse(report, position));
            }
        }
        if let Some(last) = calls.iter().position(|call| call.returned().is_none()) {
            calls.truncate(last + 1);
        } else if calls.len() < positions.len() {
            // One more report would show that the calls are slow, and none of them endless.
            let is_hung = matches!(answer.state, State::Stuck(Stuck::Spinning))
                && (calls.is_empty() || run.answer(patience)?.output.is_empty());
            calls.push(Call::without_a_report(if is_hung { Event::Hung } else { Event::Unknown }));
        } else {
            self.needs_loading = false;
        }
        if answer.state == State::Waiting {
            self.run = Some(run);
        }
        Ok(calls)
    }
}

impl Call {
    fn without_a_report(event: Event) -> Self {
        Self { event, board: String::new(), printed: String::new(), printers: Vec::new() }
    }

    fn parse(report: &str, position: Position) -> Option<Self> {
        if matches!(report, "true" | "false") {
            let (event, board) = (Event::Returned(report.to_owned()), position.as_str().to_owned());
            return Some(Self { event, board, printed: String::new(), printers: Vec::new() });
        }
        let fields: Vec<&str> = report.split('\t').collect();
        let [event, detail, board, printed, line, printers] = fields[..] else {
            return None;
        };
        let event = match event {
            "returned" => Event::Returned(detail.to_owned()),
            "asks" => Event::Asks(methods_in(detail)),
            "threw" => Event::Threw { error: detail.to_owned(), line: line.parse().ok()? },
            _ => return None,
        };
        let (board, printed) = (board.to_owned(), printed.to_owned());
        Some(Self { event, board, printed, printers: methods_in(printers) })
    }

    pub fn asks(&self) -> bool {
        matches!(self.event, Event::Asks(_))
    }

    /// The value, if the call returned.
    pub fn returned(&self) -> Option<&str> {
        match &self.event {
            Event::Returned(value) => Some(value),
            _ => None,
        }
    }
}

fn methods_in(list: &str) -> Vec<Method> {
    if list.is_empty() {
        return Vec::new();
    }
    list.split(',').filter_map(Method::named).collect()
}
