//! Everything that exploring a program found. The checks see nothing else.

use std::rc::Rc;

use tictactoe_core::{Cell, Game, Player};

use super::dialect::{Dialect, Opponent};
use super::perceive::{Question, prose};
use super::record::{
    Excerpt, Exchange, Finish, Mistake, Played, Position, Run, Sight, State, Trial,
};
use super::strategy::Computer;

/// A part is empty if the program used up its time first, or another fault was in the way.
#[derive(Debug)]
pub(super) struct Survey {
    /// The usual way in. Where the user chooses who starts, a second follows for the other choice.
    pub entrances: Vec<Entrance>,
    /// Other answers to the opening questions, once they have been tried.
    pub branches: Option<Vec<Branch>>,
    pub refusals: Vec<Refusal>,
    pub replay: Option<Replay>,
    pub pieces: Option<Pieces>,
    /// Assignment 9's game against the computer.
    pub one_player: Option<Entrance>,
    pub asks_past_the_end_of_input: bool,
}

/// One way into the program, and the plain games that were played through it, each from a start.
#[derive(Debug)]
pub(super) struct Entrance {
    pub dialect: Dialect,
    pub games: Vec<Trial>,
}

/// Why no game could be played. All but the last were confirmed by experiment.
#[derive(Clone, Debug)]
pub(super) enum Obstacle {
    /// It stops before it reads anything.
    NeverAsks(Excerpt),
    /// It stops at a question, whatever is answered, or at the first or second move.
    DeadEnd(Excerpt),
    MoveNotShown(Excerpt),
    /// One move shows this position, in this mark.
    TripleMark(Excerpt, Position, char),
    /// Two moves in a row get the same mark, and nobody moves in between.
    SameMark(Excerpt),
    /// The second move wipes out the first.
    MarkLost(Excerpt),
    Unknown(Excerpt),
}

/// Where another answer to one opening question leads.
#[derive(Debug)]
pub(super) struct Branch {
    pub step: usize,
    pub answer: String,
    pub found: Result<Dialect, Obstacle>,
}

/// A game with a mistake typed into it, and a plain game with the same moves.
#[derive(Debug)]
pub(super) struct Refusal {
    pub mistake: Mistake,
    pub trial: Trial,
    pub control: Trial,
}

#[derive(Debug, Default)]
pub(super) struct Replay {
    /// The tries at another game; if one worked, it is the last.
    pub yes: Vec<Attempt>,
    /// The same for leaving.
    pub no: Vec<Attempt>,
    /// Leaving after each other kind of game.
    pub partings: Vec<Attempt>,
    pub series: Vec<Series>,
}

/// An answer to what the program asks after a game.
#[derive(Debug)]
pub(super) struct Attempt {
    pub before: Trial,
    /// None if it asks nothing, and starts again by itself.
    pub answer: Option<String>,
    /// The first move of the next game, if the program got that far.
    pub after: Option<Played>,
}

/// Games in one run.
#[derive(Debug)]
pub(super) struct Series {
    /// Each with the number of its entrance.
    pub games: Vec<(usize, Trial)>,
    /// Whether all that were planned were played. Only then was the program told to stop.
    pub is_whole: bool,
}

#[derive(Debug, Default)]
pub(super) struct Pieces {
    /// Other pieces than the usual way in chooses. There are none if nothing asks for a piece.
    pub choices: Vec<Choice>,
    /// Player 2 asks for Player 1's piece once, twice and three times.
    pub clashes: Vec<Clash>,
}

#[derive(Debug)]
pub(super) struct Choice {
    pub typed: Vec<String>,
    /// Whether they are characters that the program did not offer.
    pub is_free: bool,
    pub way_in: Rc<Run>,
    /// None if they were refused.
    pub found: Option<Result<Entrance, Obstacle>>,
}

/// The clash, and then two moves.
#[derive(Debug)]
pub(super) struct Clash {
    pub run: Rc<Run>,
    /// The reply to the last clashing answer.
    pub reply: usize,
}

impl Survey {
    pub fn main(&self) -> &Entrance {
        &self.entrances[0]
    }

    pub fn dialect(&self) -> &Dialect {
        &self.main().dialect
    }

    pub fn games(&self) -> impl Iterator<Item = &Trial> {
        self.entrances.iter().flat_map(|entrance| &entrance.games)
    }

    /// A game that goes on past its end, if wins and ties alike do and no game ever ends.
    pub fn endless_game(&self) -> Option<&Trial> {
        let is_full = |trial: &&Trial| Position::of(trial.game.end()).count() == 9;
        let leaves = |trial: &Trial| {
            trial.ending().state == State::Ended
                || trial.game.finish == Finish::StopsEarly && trial.ending().waits()
        };
        let ends = |trial: &Trial| {
            trial.game.outcome().is_some() && !trial.ending().state.is_broken() || leaves(trial)
        };
        let has_a_win = self.games().any(|it| it.game.finish == Finish::GoesOn && !is_full(&it));
        self.games().filter(is_full).find(|_| has_a_win && !self.games().any(ends))
    }

    /// Whether plain games go wrong in the same way, so that nothing else is to blame for it.
    pub fn explains(&self, game: &Played) -> bool {
        let is_sure =
            self.dialect().opponent == Opponent::Human && game.first == self.dialect().starter();
        self.games().any(|plain| {
            plain.game.finish == game.finish
                && !plain.is_sound()
                && (!is_sure || plain.game.end() == game.end())
        })
    }
}

impl Entrance {
    pub fn new(dialect: Dialect) -> Self {
        Self { games: vec![dialect.first_game.clone()], dialect }
    }
}

/// What some games show of the computer.
pub(super) fn computer<'a>(games: impl IntoIterator<Item = &'a Trial>) -> Computer {
    let mut computer = Computer::default();
    games.into_iter().for_each(|trial| watch(&mut computer, trial));
    computer
}

pub(super) fn watch(computer: &mut Computer, trial: &Trial) {
    let played = &trial.game;
    let opening = Position::of(played.start).cells_of(Player::Two);
    opening.iter().for_each(|&cell| computer.saw(Game::new(Player::Two), cell));
    for turn in played.turns.iter().filter(|turn| turn.sight == Sight::Shown) {
        let mut game = turn.before;
        if let (Ok(()), Some(answer)) = (game.play(turn.cell), turn.answer) {
            computer.saw(game, answer);
        }
    }
    computer.has_hung |= played.finish == Finish::StopsEarly && trial.ending().state.is_broken();
}

impl Obstacle {
    pub fn excerpt(&self) -> &Excerpt {
        match self {
            Self::NeverAsks(excerpt)
            | Self::DeadEnd(excerpt)
            | Self::MoveNotShown(excerpt)
            | Self::TripleMark(excerpt, ..)
            | Self::SameMark(excerpt)
            | Self::MarkLost(excerpt)
            | Self::Unknown(excerpt) => excerpt,
        }
    }
}

impl Refusal {
    /// The first exchange at which the game departs from its control.
    pub fn departure(&self) -> Option<usize> {
        let (game, control) = (&self.trial.game, &self.control.game);
        if let Finish::Upset(_) = game.finish {
            return Some(game.last);
        }
        for (turn, twin) in game.turns.iter().zip(&control.turns) {
            if turn.sight != twin.sight
                && turn.before == twin.before
                && turn.sight != Sight::Shown
                && twin.sight == Sight::Shown
            {
                return Some(turn.reply);
            }
            if turn.after != twin.after {
                // A computer whose dice cannot be fixed has gone its own way.
                let has_strayed = matches!(
                    game.finish,
                    Finish::Strayed | Finish::Unanswered | Finish::StopsEarly
                );
                return has_strayed.then_some(game.last);
            }
        }
        let is_cut_short = game.turns.len() < control.turns.len();
        let state = |trial: &Trial| std::mem::discriminant(&trial.ending().state);
        let is_alike = if is_cut_short {
            game.finish == Finish::Left
        } else {
            game.finish == control.finish && state(&self.trial) == state(&self.control)
        };
        (!is_alike).then_some(game.last)
    }
}

impl Replay {
    pub fn offers_a_way_out(&self) -> bool {
        let question = self.no.first().map(|it| Question::read(&it.before.ending().lines));
        question.is_some_and(|it| it.is_about_going_on() || !it.is_a_menu())
    }
    /// The first answer for leaving, if the program says something to it that it does not say to a yes.
    pub fn farewell(&self) -> Option<&str> {
        let (yes, no) = (self.yes.last()?, self.no.first()?);
        let (reply, usual) = (no.reply()?, yes.reply()?);
        let is_new = |line: &String| prose::has_words(line) && !usual.lines.contains(line);
        let is_heeded =
            reply.prompt() != no.before.ending().prompt() && reply.lines.iter().any(is_new);
        no.answer.as_deref().filter(|_| is_heeded)
    }
}

impl Attempt {
    fn reply(&self) -> Option<&Exchange> {
        self.before.run.exchanges.get(self.before.game.last + 1)
    }
    /// Whether a move was taken on an empty board.
    pub fn starts_afresh(&self) -> bool {
        let first = self.after.as_ref().and_then(|game| game.turns.first());
        first.is_some_and(|turn| matches!(turn.sight, Sight::Shown | Sight::Swapped))
    }

    pub fn excerpt(&self) -> Excerpt {
        Excerpt::whole(&self.before.run)
    }
}

impl Choice {
    /// Whether the chosen characters are the marks on the board.
    pub fn is_shown(&self) -> bool {
        let Some(Ok(Entrance { dialect, .. })) = &self.found else { return false };
        let marks =
            [Player::One, Player::Two].map(|side| dialect.layout.mark(side).unwrap_or_default());
        self.typed.iter().all(|piece| marks.iter().any(|mark| mark.eq_ignore_ascii_case(piece)))
    }
}

impl Clash {
    pub const MOVES: [Cell; 2] = [Cell::ALL[4], Cell::ALL[0]];
}
