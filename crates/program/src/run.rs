//! One run of a student's program.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::{Program, hang};
use tictactoe_common::interrupt;
use tictactoe_process::{Answer, Process, State, Stuck};

/// How soon Ctrl-C is noticed while a person thinks.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// A [`Process`] whose answers hold none of this machine's paths, and give the site of a hang.
pub struct Run<'a> {
    pub(crate) program: &'a Program,
    pub(crate) process: Process,
}

impl Run<'_> {
    /// Types to a program that waits.
    pub fn type_line(&mut self, line: &str) {
        self.process.type_line(line);
    }

    /// Ends the input, as Ctrl-D does.
    pub fn end_input(&mut self) {
        self.process.end_input();
    }

    /// Collects output until the program waits for a line, ends, or passes a limit.
    pub fn answer(&mut self, timeout: Duration) -> Result<Answer> {
        Ok(complete(self.program, self.process.answer(timeout)?))
    }

    /// Like [`answer`](Self::answer), but a program that has spent half of `timeout` in a loop
    /// that rolls dice is stuck.
    pub fn answer_unless_rolling_dice(&mut self, timeout: Duration) -> Result<Answer> {
        let half = timeout / 2;
        let mut answer = self.process.answer(half)?;
        let is_undecided = match answer.state {
            State::Stuck(Stuck::Spinning) => {
                !hang::rolls_dice(&answer.samples, &self.program.loops)
            }
            State::Stuck(Stuck::Sleeping) => true,
            _ => false,
        };
        if is_undecided {
            answer = answer.followed_by(self.process.answer(half)?);
        }
        Ok(complete(self.program, answer))
    }

    /// Collects all output of a program that reads nothing.
    pub fn finish(self, timeout: Duration) -> Result<Answer> {
        Ok(complete(self.program, self.process.finish(timeout)?))
    }

    /// The time that the program has computed or slept so far.
    pub fn spent(&self) -> Duration {
        self.process.spent()
    }

    /// Whether some wait of this run was guessed from silence.
    pub fn guessed(&self) -> bool {
        self.process.guessed()
    }

    /// Shows the run on the screen, typing `lines` and then whatever the user types.
    pub(crate) fn show(mut self, lines: &[String], timeout: Duration) -> Result<Answer> {
        let mut screen = io::stdout();
        let mut lines = lines.iter();
        let keyboard = read_keyboard();
        let mut has_input_ended = false;
        loop {
            let answer = self.answer(timeout)?;
            if answer.state == State::Stuck(Stuck::Flooding) {
                writeln!(screen, "{}", tictactoe_common::text::abridge(&answer.output, 30, 5))?;
            } else {
                write!(screen, "{}", answer.output)?;
            }
            screen.flush()?;
            if answer.state != State::Waiting || has_input_ended {
                return Ok(answer);
            }
            if let Some(line) = lines.next() {
                writeln!(screen, "{line}")?;
                self.type_line(line);
            } else if let Some(line) = next_line(&keyboard)? {
                self.type_line(&line);
            } else {
                has_input_ended = true;
                self.end_input();
            }
        }
    }
}

fn complete(program: &Program, mut answer: Answer) -> Answer {
    if program.recipe.workspace.is_named_in(&answer.output) {
        answer.map_output(|text| program.recipe.workspace.tidy(text));
    }
    if let State::Stuck(how) = answer.state {
        let mut samples = answer.samples.clone();
        if how == Stuck::Flooding {
            // A flood is over before there are many samples, but each print is one.
            samples = answer.printed.iter().filter_map(|(_, site)| site.clone()).collect();
        }
        answer.site = hang::locate(&samples, &program.loops);
    }
    answer
}

/// Reads on a thread of its own, because Ctrl-C does not end a read.
fn read_keyboard() -> Receiver<String> {
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::spawn(move || {
        for line in io::stdin().lines().map_while(Result::ok) {
            if sender.send(line).is_err() {
                break;
            }
        }
    });
    receiver
}

/// `None` at the end of input.
fn next_line(keyboard: &Receiver<String>) -> Result<Option<String>> {
    loop {
        interrupt::check()?;
        match keyboard.recv_timeout(BETWEEN_LOOKS) {
            Ok(line) => return Ok(Some(line)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}
