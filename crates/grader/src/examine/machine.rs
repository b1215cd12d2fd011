//! A real program behind the referee's [`Machine`].

use std::process::ExitStatus;
use std::time::Duration;

use anyhow::Result;

use tictactoe_common::text;
use tictactoe_process as process;
use tictactoe_program::{Launch, Program, Run};
use tictactoe_referee::{Crash, Machine, Reply, State, Terminal};

/// How the runtimes begin the report of an error that nothing caught.
const PYTHON_TRACE: &str = "Traceback (most recent call last)";
const OTHER_TRACES: [&str; 3] = ["Exception in thread \"", "terminate called", "thread 'main' "];
/// Errors that reading a line of an unexpected form can raise.
const INPUT_ERRORS: [&str; 9] = [
    "ValueError",
    "IndexError",
    "KeyError",
    "InputMismatch",
    "NumberFormat",
    "IndexOutOfBounds",
    "IllegalArgument",
    "invalid_argument",
    "out_of_range",
];
/// A shell reports a signal as 128 plus its number: SIGILL, SIGABRT, SIGBUS, SIGFPE and SIGSEGV.
const SIGNALLED: [i32; 5] = [132, 134, 135, 136, 139];

struct Running<'a> {
    program: &'a Program,
    run: Run<'a>,
}

/// A program that is built and ready to start.
pub(super) struct Playable<'a>(pub &'a Program);

impl Machine for Playable<'_> {
    fn start(&self, seed: u64, warm: bool) -> Result<Box<dyn Terminal + '_>> {
        let run = self.0.start(Launch { warm, seed })?;
        Ok(Box::new(Running { program: self.0, run }))
    }

    fn restarts_warm(&self) -> bool {
        self.0.restarts_warm()
    }
}

impl Terminal for Running<'_> {
    fn type_line(&mut self, line: &str) {
        self.run.type_line(line);
    }

    fn end_input(&mut self) {
        self.run.end_input();
    }

    fn reply(&mut self, patience: Duration) -> Result<Reply> {
        self.reply_by(|run| run.answer(patience))
    }

    fn reply_on_a_full_board(&mut self, patience: Duration) -> Result<Reply> {
        self.reply_by(|run| run.answer_unless_rolling_dice(patience))
    }
}

impl Running<'_> {
    fn reply_by(
        &mut self,
        wait: impl FnOnce(&mut Run) -> Result<process::Answer>,
    ) -> Result<Reply> {
        let before = self.run.spent();
        let process::Answer { mut output, mut printed, state, site, .. } = wait(&mut self.run)?;
        let state = match state {
            process::State::Waiting => State::Waiting,
            process::State::Stuck(how) => State::Hung(how.to_string()),
            process::State::Exited(status) if status.success() => State::Ended,
            process::State::Exited(status) => match self.program.lacking(&output) {
                Some(what) => State::Lacking(what),
                None => take_crash(&mut output, status).map_or(State::Ended, State::Crashed),
            },
        };
        let spent = self.run.spent() - before;
        printed.retain(|(start, _)| *start < output.len());
        Ok(Reply { output, printed, state, site, spent, was_guessed: self.run.guessed() })
    }
}

/// Cuts the trace off the output. A program that chose to end with `exit(1)` has none.
fn take_crash(output: &mut String, status: ExitStatus) -> Option<Crash> {
    let python = output.find(PYTHON_TRACE);
    let Some(start) = python.or_else(|| OTHER_TRACES.iter().find_map(|start| output.find(start)))
    else {
        let is_signalled = status.code().is_none_or(|code| SIGNALLED.contains(&code));
        let summary = status.to_string();
        return is_signalled.then(|| Crash {
            summary,
            trace: String::new(),
            may_be_from_input: true,
        });
    };
    let trace = text::without_escapes(&output.split_off(start));
    let mut lines = trace.lines().filter(|line| !line.trim().is_empty());
    let line = if python.is_some() { lines.next_back() } else { lines.next() }.unwrap_or_default();
    let summary = line.trim().trim_start_matches("Exception in thread \"main\" ");
    Some(Crash {
        may_be_from_input: INPUT_ERRORS.iter().any(|error| summary.contains(error)),
        summary: text::clip(summary, 120),
        trace: text::abridge(trace.trim_end(), 8, 8),
    })
}
