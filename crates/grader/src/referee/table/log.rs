//! The record of one run of a program.

use crate::check::Evidence;
use crate::referee::ask::Ask;
use crate::referee::read::{Next, Screen, View};
use crate::referee::wording::Moment;
use crate::run::process::State;
use crate::text;

/// A typed line and the program's answer.
pub(in crate::referee) struct Exchange {
    /// Nothing, for what the program prints when it starts.
    pub typed: Option<String>,
    pub output: String,
    pub screen: Screen,
    pub next: Next,
    /// Whether the prompt is one that has taken a move before.
    pub asks_as_for_a_move: bool,
    /// What it is in the dialogue; nothing if its wording is not to be judged.
    pub moment: Option<Moment>,
}

impl Exchange {
    pub fn new(typed: Option<&str>, output: String, state: State) -> Self {
        let screen = Screen::read(&output);
        let next = match state {
            State::Waiting => Next::Asks(Ask::of(screen.question())),
            State::Exited(status) => Next::after_exit(status, &output),
            State::Stuck(how) => Next::Stuck(how),
        };
        let typed = typed.map(str::to_owned);
        Self { typed, output, screen, next, asks_as_for_a_move: false, moment: None }
    }
}

#[derive(Default)]
pub(in crate::referee) struct Log {
    pub exchanges: Vec<Exchange>,
    /// The index of each game's first exchange.
    pub games: Vec<usize>,
    pub printed: usize,
    /// The latest answers to the questions about pieces.
    pub pieces: Vec<char>,
}

impl Log {
    pub fn len(&self) -> usize {
        self.exchanges.len()
    }

    pub fn last(&self) -> &Exchange {
        self.exchanges.last().expect("a run begins with what the program prints first")
    }

    pub fn push(&mut self, exchange: Exchange) {
        self.printed += exchange.output.len();
        self.exchanges.push(exchange);
    }

    /// Says what the exchanges from `start` on are in the dialogue.
    pub fn tag(&mut self, start: usize, moment: Option<Moment>) {
        self.exchanges[start..].iter_mut().for_each(|exchange| exchange.moment = moment);
    }

    /// The exchanges from `start` on, as one screen.
    pub fn view(&self, start: usize) -> View {
        let screens = self.exchanges[start..].iter().map(|exchange| &exchange.screen);
        let last = self.last();
        View::new(screens, last.screen.question(), last.next.clone(), last.asks_as_for_a_move)
    }

    pub fn evidence(&self) -> Evidence {
        self.evidence_until(self.len(), 2)
    }

    /// The first `end` exchanges. The dialogue shows the last few games of them.
    pub fn evidence_until(&self, end: usize, games_shown: usize) -> Evidence {
        let exchanges = &self.exchanges[..end];
        let begun = self.games.iter().filter(|&&start| start < end).count();
        let left_out = begun.saturating_sub(games_shown);
        let (mut dialogue, mut start) = (String::new(), 0);
        if left_out > 0 {
            start = self.games[left_out];
            let prompt = exchanges[start - 1].output.trim_end_matches('\n').rsplit('\n').next();
            let games = text::count(left_out, "earlier game");
            dialogue = format!("[... {games} left out ...]\n{}", prompt.unwrap_or_default());
        }
        for exchange in &exchanges[start..] {
            dialogue.extend(exchange.typed.iter().map(|typed| format!("<<{typed}>>\n")));
            dialogue += &text::abridge(&exchange.output, 25, 15);
        }
        let inputs = exchanges.iter().filter_map(|exchange| exchange.typed.clone()).collect();
        Evidence { inputs, dialogue: text::abridge(&dialogue, 100, 900) }
    }
}
