//! Getting through the questions before a game and after the last one.

use anyhow::Result;
use tictactoe_core::Player;

use super::Table;
use crate::Assignment;
use crate::referee::ask::{Ask, Wish, complains, names_a_place, prompt_key};
use crate::referee::read::{Next, View, Words};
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
    /// Whether the program now seems to ask for a move.
    pub has_begun: bool,
}

pub(in crate::referee) struct Answered {
    ask: Ask,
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

    /// A second "do you want to play" was most likely some other question.
    pub fn was_understood(&self) -> bool {
        let count = |asks: &[Ask]| self.answered.iter().filter(|it| asks.contains(&it.ask)).count();
        count(&[Ask::Unknown]) == 0 && count(&[Ask::Play]) < 2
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
            && let Some(ask) = self.ask(start, &answered)
            && let Some(wish) = self.wish(ask, seating, start, &answered)
        {
            answered.push(self.answer(ask, wish)?);
        }
        let last = answered.last().filter(|_| !self.is_open());
        let has_begun = self.ask(start, &answered) == Some(Ask::Move);
        let may_retry = last.is_some_and(|last| self.doubt(last))
            || !has_begun && self.suspect_a_move(&answered);
        let opening = Opening { view: self.log.view(start), answered, may_retry, has_begun };
        let pieces = opening.pieces();
        if !pieces.is_empty() {
            self.log.pieces = pieces;
        }
        Ok(opening)
    }

    /// Whether the program, just started, asks if a game is wanted at all.
    pub fn asks_whether_to_start(&self) -> bool {
        self.ask(0, &[]) == Some(Ask::Play)
    }

    /// Says no until the program ends, or does something else.
    pub fn quit(&mut self) -> Result<Opening> {
        let (start, mut answered) = (self.log.len(), Vec::new());
        while answered.len() < MOST_QUESTIONS / 3
            && self.is_open()
            && (answered.is_empty() || self.offers_to_quit())
        {
            answered.push(self.answer(Ask::Play, Wish::Quit)?);
        }
        let may_retry = self.is_open() && answered.last().is_some_and(|last| self.doubt(last));
        self.close();
        Ok(Opening { view: self.log.view(start), answered, may_retry, has_begun: false })
    }

    fn offers_to_quit(&self) -> bool {
        let last = self.log.last();
        let is_a_menu = last.next != Next::Asks(Ask::Move)
            && Words::new(&last.screen.question().join(" ")).has("quit|exit");
        is_a_menu || matches!(last.next, Next::Asks(Ask::Play | Ask::Unknown))
    }

    /// What to say to the question on the screen; nothing once the questions are over.
    fn wish(
        &self,
        ask: Ask,
        seating: Seating,
        start: usize,
        answered: &[Answered],
    ) -> Option<Wish> {
        let (last, legend) = (self.log.last(), &self.habits.legend);
        let count = |ask| answered.iter().filter(|it| it.ask == ask).count();
        let shows_marks = last.screen.grids().any(|grid| legend.marks(grid).count() > 2);
        Some(match ask {
            Ask::Move => return None,
            Ask::Play if start == 0 => Wish::Start,
            // The new game is over already, on the old board.
            Ask::Play if shows_marks && !answered.is_empty() => return None,
            Ask::Play => Wish::Again,
            Ask::First => Wish::First(seating.first),
            Ask::Players => Wish::Players { computer: seating.computer },
            Ask::Piece => Wish::Piece(seating.piece(count(Ask::Piece), legend.assignment)),
            Ask::Name => Wish::Name(count(Ask::Name)),
            Ask::Level => Wish::Level,
            Ask::Size => Wish::Size,
            Ask::Pause | Ask::Unknown => Wish::Onward,
        })
    }

    /// What is asked, going by its place among the questions where the words leave that open.
    fn ask(&self, start: usize, answered: &[Answered]) -> Option<Ask> {
        let (last, assignment) = (self.log.last(), self.habits.legend.assignment);
        let (Next::Asks(ask), question) = (&last.next, last.screen.question()) else { return None };
        let is_open_to_doubt = matches!(ask, Ask::Move | Ask::Unknown);
        let shows_a_board = !last.screen.boards.is_empty();
        let pieces_named = answered.iter().filter(|it| it.ask == Ask::Piece).count();
        let have_clashed =
            matches!(answered, [.., a, b] if b.ask == Ask::Piece && a.wish == b.wish);
        // "Try again:" asks the same once more, and so does any odd question after a clash.
        let is_a_retry = !names_a_place(question)
            && (question.iter().any(|line| complains(line))
                || *ask == Ask::Unknown && have_clashed);
        Some(match (*ask, answered.last()) {
            (_, None) if start > 0 && is_open_to_doubt => Ask::Play,
            (_, None) if start > 0 => *ask,
            _ if last.asks_as_for_a_move
                || is_open_to_doubt && (shows_a_board || self.habits.asks_without_a_board) =>
            {
                Ask::Move
            }
            // "Enter the position for your piece" may read as either.
            (Ask::Piece, _) if shows_a_board && pieces_named >= 2 => Ask::Move,
            (_, Some(previous)) if is_open_to_doubt && is_a_retry => previous.ask,
            (Ask::Move | Ask::Unknown | Ask::Play, _) => {
                Ask::before_the_board(question, assignment).unwrap_or(*ask)
            }
            _ => *ask,
        })
    }

    fn answer(&mut self, ask: Ask, wish: Wish) -> Result<Answered> {
        let question = self.log.last().screen.question().to_vec();
        let (key, answers) = (prompt_key(&question), wish.answers(&question));
        let failed = self.habits.failed_answers.get(&(wish, key.clone())).copied().unwrap_or(0);
        let text = answers.texts[failed.min(answers.texts.len() - 1)].clone();
        let (offered, has_more) =
            (answers.offered && failed == 0, failed + 1 < answers.texts.len());
        let answered = Answered { ask, wish, text, offered, question, has_more };

        let start = self.log.len();
        let view = self.say(&answered.text)?;
        self.log.tag(start, Moment::after(wish));
        let has_complained = view.lines.iter().any(|line| complains(line));
        let asks_again =
            self.is_open() && view.grids.is_empty() && prompt_key(&view.question) == key;
        let is_refused = has_complained && view.next == Next::Asks(Ask::of(&answered.question));
        if has_more && (is_refused || asks_again) {
            self.habits.failed_answers.insert((wish, key), failed + 1);
        }
        Ok(answered)
    }

    /// Where unclear questions led to no game, they may have asked for a move without a board.
    fn suspect_a_move(&mut self, answered: &[Answered]) -> bool {
        let is_unclear = |it: &Answered| matches!(Ask::of(&it.question), Ask::Move | Ask::Unknown);
        let is_news = self.habits.format.is_none()
            && !self.habits.asks_without_a_board
            && answered.iter().any(is_unclear);
        if is_news {
            self.habits.asks_without_a_board = true;
            self.close();
        }
        is_news
    }

    /// Gives up a guess that led nowhere, if there is another.
    pub fn doubt(&mut self, answered: &Answered) -> bool {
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
