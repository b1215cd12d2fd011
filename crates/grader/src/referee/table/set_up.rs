//! Getting through the questions before a game and after the last one.

use anyhow::Result;
use tictactoe_core::Player;

use super::Table;
use crate::Assignment;
use crate::referee::ask::{Ask, Wish, complains, prompt_key};
use crate::referee::read::{Next, View};
use crate::referee::wording::Moment;

const MOST_QUESTIONS: usize = 24;
/// After this many answers to the question of pieces, they are tried in lower case.
const UPPER_CASE_PIECES: usize = 10;

/// Who is to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::referee) struct Seating {
    pub computer: bool,
    pub first: Player,
    /// The answers to the questions about pieces, if not each side's usual one. They go round.
    pub pieces: Option<&'static str>,
}

/// How the questions went.
pub(in crate::referee) struct Opening {
    /// Everything printed since the last game.
    pub view: View,
    pub answered: Vec<Answered>,
    /// Whether another way of answering is left to try, after one that did not work.
    pub may_retry: bool,
}

pub(in crate::referee) struct Answered {
    pub wish: Wish,
    pub text: String,
    /// Whether the prompt said to answer so. If not, it was a guess.
    pub offered: bool,
    pub question: Vec<String>,
    has_more: bool,
}

impl Opening {
    pub fn find(&self, is_it: impl Fn(Wish) -> bool) -> Option<&Answered> {
        self.answered.iter().rfind(|answered| is_it(answered.wish))
    }

    pub fn pieces(&self) -> Vec<char> {
        let piece =
            |it: &Answered| if let Wish::Piece(piece) = it.wish { Some(piece) } else { None };
        self.answered.iter().filter_map(piece).collect()
    }

    pub fn was_understood(&self) -> bool {
        self.find(|wish| wish == Wish::Onward).is_none()
    }
}

impl Table<'_> {
    /// Answers questions until a game has begun, or the program will not go on.
    pub fn begin(&mut self, seating: Seating) -> Result<Opening> {
        let is_first_game = self.log.games.is_empty();
        let start = if is_first_game { 0 } else { self.log.len() };
        self.log.games.push(start);
        (self.part, self.has_guessed) = (0, false);
        if is_first_game {
            self.log.tag(0, Some(Moment::Start));
        }
        let mut answered: Vec<Answered> = Vec::new();
        while answered.len() < MOST_QUESTIONS
            && let Some(wish) = self.wish(seating, start, &answered)
        {
            answered.push(self.answer(wish)?);
        }
        let last = answered.last().filter(|_| !self.is_open());
        let may_retry = last.is_some_and(|last| self.doubt(last));
        let opening = Opening { view: self.log.view(start), answered, may_retry };
        if !opening.pieces().is_empty() {
            self.log.pieces = opening.pieces();
        }
        Ok(opening)
    }

    /// Says no until the program ends, or does something else.
    pub fn quit(&mut self) -> Result<Opening> {
        let (start, mut answered) = (self.log.len(), Vec::new());
        while answered.len() < MOST_QUESTIONS / 3
            && self.is_open()
            && (answered.is_empty()
                || matches!(self.log.last().next, Next::Asks(Ask::Play | Ask::Unknown)))
        {
            answered.push(self.answer(Wish::Quit)?);
        }
        let may_retry = self.is_open() && answered.last().is_some_and(|last| self.doubt(last));
        self.close();
        Ok(Opening { view: self.log.view(start), answered, may_retry })
    }

    /// What to say to the question on the screen; nothing once the questions are over.
    fn wish(&self, seating: Seating, start: usize, answered: &[Answered]) -> Option<Wish> {
        let (last, legend) = (self.log.last(), &self.habits.legend);
        let Next::Asks(ask) = last.next else { return None };
        let count = |is_it: fn(&Wish) -> bool| answered.iter().filter(|it| is_it(&it.wish)).count();
        let pieces_named = count(|wish| matches!(wish, Wish::Piece(_)));
        let shows_a_board = !last.screen.boards.is_empty();
        let is_after_a_game = start == self.log.len();
        Some(match ask {
            Ask::Move | Ask::Unknown if is_after_a_game => Wish::Again,
            Ask::Move => return None,
            Ask::Unknown if shows_a_board => return None,
            // "Enter the position for your piece" may read as either.
            Ask::Piece if shows_a_board && pieces_named >= 2 => return None,
            Ask::Play if start == 0 => Wish::Start,
            Ask::Play
                if !is_after_a_game
                    && last.screen.grids().any(|grid| legend.marks(grid).count() > 2) =>
            {
                return None;
            }
            Ask::Play => Wish::Again,
            Ask::First => Wish::First(seating.first),
            Ask::Players => Wish::Players { computer: seating.computer },
            Ask::Piece => Wish::Piece(seating.piece(pieces_named, legend.assignment)),
            Ask::Name => Wish::Name(count(|wish| matches!(wish, Wish::Name(_)))),
            Ask::Level => Wish::Level,
            Ask::Size => Wish::Size,
            Ask::Pause | Ask::Unknown => Wish::Onward,
        })
    }

    fn answer(&mut self, wish: Wish) -> Result<Answered> {
        let question = self.log.last().screen.question().to_vec();
        let (key, answers) = (prompt_key(&question), wish.answers(&question));
        let failed = self.habits.failed_answers.get(&(wish, key.clone())).copied().unwrap_or(0);
        let text = answers.texts[failed.min(answers.texts.len() - 1)].clone();
        let (offered, has_more) =
            (answers.offered && failed == 0, failed + 1 < answers.texts.len());
        let answered = Answered { wish, text, offered, question, has_more };

        let start = self.log.len();
        let view = self.say(&answered.text)?;
        self.log.tag(start, Moment::after(wish));
        let has_complained = view.lines.iter().any(|line| complains(line));
        let asks_again =
            self.is_open() && view.grids.is_empty() && prompt_key(&view.question) == key;
        let is_refused = has_complained && view.next == Next::Asks(Ask::of(&answered.question));
        if has_more && (is_refused || asks_again && !offered) {
            self.habits.failed_answers.insert((wish, key), failed + 1);
        }
        Ok(answered)
    }

    /// Gives up a guess that led nowhere, if there is another.
    fn doubt(&mut self, answered: &Answered) -> bool {
        let may_retry = !answered.offered && answered.has_more;
        let key = (answered.wish, prompt_key(&answered.question));
        *self.habits.failed_answers.entry(key).or_default() += usize::from(may_retry);
        may_retry
    }
}

impl Seating {
    /// What the handout asks for: the computer in Project 3, two people in Assignment 9.
    pub fn usual(assignment: Assignment) -> Self {
        Self { computer: assignment == Assignment::Project3, first: Player::One, pieces: None }
    }

    fn piece(self, asked_before: usize, assignment: Assignment) -> char {
        let usual = if assignment == Assignment::Project3 { "OX" } else { "XO" };
        let pieces = self.pieces.unwrap_or(usual).as_bytes();
        let piece = char::from(pieces[asked_before % pieces.len()]);
        if asked_before < UPPER_CASE_PIECES { piece } else { piece.to_ascii_lowercase() }
    }
}
