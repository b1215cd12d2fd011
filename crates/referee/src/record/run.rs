//! One start of a program, line by line.

use std::fmt;
use std::mem::discriminant;
use std::rc::Rc;

use tictactoe_common::site::Site;

use super::prompt::Prompt;
use crate::prose;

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
    /// For each line, the site that began to print it.
    pub printed_at: Vec<Option<Site>>,
    /// The lines at which the program paused, and what was typed to go on: mostly nothing.
    pub pauses: Vec<(usize, String)>,
    pub state: State,
    /// Where the program waits, crashed or hangs.
    pub site: Option<Site>,
}

/// One line of a reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Printed {
    /// Without the spaces round it.
    pub text: String,
    pub site: Option<Site>,
}

/// What printed a line: a line of source, or, where that is not known, whatever prints lines of
/// this shape.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    Code { file: String, line: usize },
    Shape(String),
}

/// What a program is doing once it has replied.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum State {
    /// It waits for a line.
    #[default]
    Waiting,
    /// It ended of its own accord.
    Ended,
    /// An error that nothing caught ended it.
    Crashed(Crash),
    /// It neither waits nor ends. The text completes "the program ...".
    Hung(String),
    /// It needs this, and the grader's machine lacks it.
    Lacking(String),
}

/// The error that ended a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// The error in a line.
    pub summary: String,
    /// All that the language's runtime printed about it.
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

    /// Whether this puts an earlier question again. A second `input` line may do that, so another
    /// site counts too if it adds no more than a line of complaint.
    pub fn asks_again(&self, asked: &Self) -> bool {
        if !self.waits() || self.prompt() != asked.prompt() {
            return false;
        }
        let is_new = |line: &&String| !line.trim().is_empty() && !asked.lines.contains(line);
        Prompt::of(self).has_the_site_of(&Prompt::of(asked)) == Some(true)
            || self.lines.iter().filter(is_new).count() < 2
    }

    /// Whether two replies are the same, apart from times and addresses in memory. How much a
    /// program prints before it is stopped is chance too.
    pub fn looks_like(&self, other: &Self) -> bool {
        let is_steady =
            |token: &&str| token.len() < 3 || !token.contains(|c: char| c.is_ascii_digit());
        let are_alike = |(one, other): (&String, &String)| {
            let is_timed = prose::tokens(one)
                .iter()
                .any(|token| token.ends_with("ms") || token.contains("second"));
            one == other
                || is_timed && prose::shape(one) == prose::shape(other)
                || prose::tokens(one)
                    .into_iter()
                    .filter(is_steady)
                    .eq(prose::tokens(other).into_iter().filter(is_steady))
        };
        discriminant(&self.state) == discriminant(&other.state)
            && (matches!(self.state, State::Hung(_))
                || self.lines.len() == other.lines.len()
                    && self.lines.iter().zip(&other.lines).all(are_alike))
    }

    pub fn printed(&self) -> impl Iterator<Item = Printed> {
        self.lines.iter().enumerate().map(|(index, line)| Printed {
            text: line.trim().to_owned(),
            site: self.printed_at.get(index).cloned().flatten(),
        })
    }

    /// The last line that is not blank.
    pub fn prompt(&self) -> &str {
        self.lines.iter().map(|line| line.trim()).rfind(|line| !line.is_empty()).unwrap_or_default()
    }
}

impl Printed {
    pub fn origin(&self) -> Origin {
        match self.site.as_ref().map(Site::innermost) {
            Some(frame) => Origin::Code { file: frame.file.clone(), line: frame.line },
            None => Origin::Shape(prose::shape(&self.text)),
        }
    }
}

impl State {
    /// Whether the program stopped in a way that nobody meant it to.
    pub(crate) fn is_broken(&self) -> bool {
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
