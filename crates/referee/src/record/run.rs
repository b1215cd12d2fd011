//! One start of a program, line by line.

use std::fmt;
use std::rc::Rc;

/// All that happened between one start of a program and its end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    pub seed: u64,
    /// Whether some wait for input was guessed from silence.
    pub was_guessed: bool,
    /// Whether it was taken for hung before the full timeout.
    pub was_hurried: bool,
    /// The first is the program's start.
    pub exchanges: Vec<Exchange>,
}

/// A typed line, and the program's reply.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Exchange {
    pub typed: Option<String>,
    /// The reply, as a terminal shows it.
    pub lines: Vec<String>,
    /// The lines at which the program paused, and Enter was pressed.
    pub pauses: Vec<usize>,
    pub state: State,
}

/// What a program is doing once it has replied.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Waiting,
    Ended,
    Crashed(Crash),
    /// Such as "flooded the screen with output".
    Hung(String),
    /// It needs this, and the grader's machine lacks it.
    Lacking(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// The error in a line.
    pub summary: String,
    pub trace: String,
    /// Whether it is of a kind that a wrongly typed line can cause, such as a `ValueError`.
    pub may_be_from_input: bool,
}

/// A run up to and including one exchange.
#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    pub run: Rc<Run>,
    pub last: usize,
}

impl Run {
    pub fn last(&self) -> &Exchange {
        self.exchanges.last().expect("a run holds at least its start")
    }
}

impl Exchange {
    pub fn waits(&self) -> bool {
        self.state == State::Waiting
    }

    pub fn typed(&self) -> &str {
        self.typed.as_deref().unwrap_or_default()
    }

    /// Whether this puts an earlier question again. Two menus may share a prompt, but a refusal
    /// adds no more than a line of complaint.
    pub fn asks_again(&self, asked: &Self) -> bool {
        let new =
            self.lines.iter().filter(|line| !line.trim().is_empty() && !asked.lines.contains(line));
        self.prompt() == asked.prompt() && new.count() < 2
    }

    /// The last line that is not blank.
    pub fn prompt(&self) -> &str {
        self.lines.iter().map(|line| line.trim()).rfind(|line| !line.is_empty()).unwrap_or_default()
    }
}

impl State {
    /// Whether the program stopped in a way that nobody meant it to.
    pub fn is_broken(&self) -> bool {
        !matches!(self, Self::Waiting | Self::Ended)
    }
}

/// Completes "the program ...".
impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Waiting => write!(formatter, "waited for input"),
            Self::Ended => write!(formatter, "ended"),
            Self::Crashed(crash) => write!(formatter, "crashed ({})", crash.summary),
            Self::Hung(how) => write!(formatter, "{how}"),
            Self::Lacking(what) => write!(formatter, "needs {what}"),
        }
    }
}

impl Excerpt {
    pub fn whole(run: &Rc<Run>) -> Self {
        Self::until(run, run.exchanges.len() - 1)
    }

    pub fn until(run: &Rc<Run>, last: usize) -> Self {
        Self { run: Rc::clone(run), last }
    }

    pub fn exchanges(&self) -> &[Exchange] {
        &self.run.exchanges[..=self.last]
    }

    pub fn end(&self) -> &Exchange {
        &self.run.exchanges[self.last]
    }

    pub fn typed(&self) -> Vec<String> {
        self.exchanges().iter().filter_map(|exchange| exchange.typed.clone()).collect()
    }
}
