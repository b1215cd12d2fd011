//! Everything that playing a program showed. The checks see nothing else.
//!
//! A part is `None` or empty if the program's time ran out first, or another fault was in the way.

mod results;
mod totals;

use std::mem::discriminant;
use std::rc::Rc;

use tictactoe_core::{Cell, Game, Player};

use crate::interface::{Interface, Opponent};
use crate::record::{
    BadEntry, Excerpt, Exchange, Finish, Mistake, Played, Position, Run, SIDES, Sight, State, Trial,
};
use crate::strategy::Computer;
pub(crate) use results::{Names, Results};
pub(crate) use totals::{Parting, Totals};

#[derive(Debug)]
pub(crate) struct Observations {
    /// The first is the usual way in. A second is the same with the other side starting.
    pub setups: Vec<Setup>,
    /// A few games with the other piece, or after another toss of a coin.
    pub variants: Vec<Setup>,
    /// Whether time ran out before each line, and a tie, had been played for.
    pub endings_were_cut_short: bool,
    /// Other answers to the opening questions: for who starts in Project 3, and for a game against
    /// the computer in Assignment 9.
    pub branches: Option<Branches>,
    pub refusals: Option<Vec<Refusal>>,
    pub replay: Option<Replay>,
    pub pieces: Option<Pieces>,
    /// Assignment 9's game against the computer.
    pub one_player: Option<Setup>,
    /// A crash after an answer that an opening question did not offer.
    pub crash_after_nonsense: Option<Excerpt>,
    pub asks_past_the_end_of_input: bool,
}

/// One way into the program, and the plain games that were played through it, each from a start.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub interface: Interface,
    /// The first is the one that bore the interface out.
    pub games: Vec<Trial>,
}

/// Why no game could be played, and the run that shows it.
#[derive(Clone, Debug)]
pub(crate) struct Obstacle {
    pub kind: ObstacleKind,
    pub excerpt: Excerpt,
}

/// All but the last were confirmed by experiment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ObstacleKind {
    /// It crashes or hangs on the way to the third move.
    Breaks,
    /// It ends at this stage, whatever is typed.
    Unfinished(Stage),
    /// It gives a result after this many moves, which is none or one, in this line of its reply.
    EarlyResult {
        moves: usize,
        line: usize,
        is_a_tie: bool,
    },
    MoveNotShown,
    /// One move shows this position, in this mark.
    TripleMark(Position, char),
    /// Two moves in a row get the same mark, and nobody moves in between.
    SameMark,
    /// The second move wipes out the first.
    MarkLost,
    Unknown,
}

/// How far a program gets before it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Start,
    /// It was told to begin.
    Yes,
    Questions,
    Board,
    MoveAskedFor,
    MoveShown,
}

#[derive(Debug, Default)]
pub(crate) struct Branches {
    pub tried: Vec<Branch>,
    /// The step whose answer brought the wanted change, or else the one that seemed to promise it.
    pub step: Option<usize>,
    /// Whether that step is the call of a coin or the choice of a level.
    pub is_incidental: bool,
}

/// Another answer to one opening question.
#[derive(Debug)]
pub(crate) struct Branch {
    pub step: usize,
    pub answer: String,
    /// Whether the question offers this answer for the change that was wanted.
    pub is_promised: bool,
    /// The game that it leads to. Answers that the program refused are left out.
    pub found: Result<Setup, Obstacle>,
}

/// A game with a mistake typed into it, and a plain game with the same moves.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub mistake: Mistake,
    /// Whether a mistake of another kind was typed just before it.
    pub follows_another_kind: bool,
    pub trial: Trial,
    pub control: Trial,
}

#[derive(Debug, Default)]
pub(crate) struct Replay {
    /// The tries at another game; if one worked, it is the last.
    pub yes: Vec<Attempt>,
    /// The same for leaving.
    pub no: Vec<Attempt>,
    /// Whether time ran out before every way of leaving had been tried.
    pub was_cut_short: bool,
    /// Whether the question after a game offers a way out that never took effect.
    pub hides_its_farewell: bool,
    /// The long ones first.
    pub series: Vec<Series>,
}

/// An answer to what the program asks after a game.
#[derive(Debug)]
pub(crate) struct Attempt {
    pub before: Trial,
    /// None if it asks nothing, and starts again by itself.
    pub answer: Option<String>,
    pub offered: Offered,
    /// The first move of the next game, if the program got that far.
    pub after: Option<Played>,
}

/// Whether a question lists an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Offered {
    No,
    Yes,
    /// Plainly, and for what it was typed for.
    ForThis,
}

/// Games in one run.
#[derive(Debug)]
pub(crate) struct Series {
    /// Each with the number of its setup.
    pub games: Vec<(usize, Trial)>,
    /// Whether all that were planned were played.
    pub is_whole: bool,
    /// Whether it was then given the answer that stops the program after one game.
    pub was_told_to_stop: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Pieces {
    /// Other pieces than the usual way in chooses. There are none if nothing asks for a piece.
    pub choices: Vec<Choice>,
    /// Player 2 asks for Player 1's piece once, twice and three times.
    pub clashes: Vec<Clash>,
}

#[derive(Debug)]
pub(crate) struct Choice {
    /// The first question whose answer was changed.
    pub step: usize,
    pub typed: Vec<String>,
    /// Whether they are characters that the program did not offer.
    pub is_free: bool,
    pub way_in: Rc<Run>,
    /// None if they were refused.
    pub found: Option<Result<Setup, Obstacle>>,
}

/// The clash, and then two moves.
#[derive(Debug)]
pub(crate) struct Clash {
    pub run: Rc<Run>,
    /// How often the piece was asked for.
    pub times: usize,
    /// The reply to the last clashing answer.
    pub reply: usize,
}

impl Observations {
    /// Nothing has been tried yet but the way in.
    pub fn new(main: Setup) -> Self {
        Self {
            setups: vec![main],
            variants: Vec::new(),
            endings_were_cut_short: true,
            branches: None,
            refusals: None,
            replay: None,
            pieces: None,
            one_player: None,
            crash_after_nonsense: None,
            asks_past_the_end_of_input: false,
        }
    }

    pub fn all_setups(&self) -> impl Iterator<Item = &Setup> {
        self.setups.iter().chain(&self.variants)
    }

    pub fn main(&self) -> &Setup {
        &self.setups[0]
    }

    pub fn interface(&self) -> &Interface {
        &self.main().interface
    }

    /// Every plain game but those of the variants.
    pub fn games(&self) -> impl Iterator<Item = &Trial> {
        self.setups.iter().flat_map(|setup| &setup.games)
    }

    /// A game that goes on past a full board, if wins go on too and no game ever ends.
    pub fn endless_game(&self) -> Option<&Trial> {
        let ends = |trial: &Trial| {
            trial.is_sound()
                || trial.ending().state == State::Ended
                || trial.game.finish == Finish::StopsEarly && trial.ending().waits()
        };
        let passes_a_win = |trial: &Trial| trial.game.goes_on() && trial.game.marks() < 9;
        if self.games().any(ends) || !self.games().any(passes_a_win) {
            return None;
        }
        self.games().find(|trial| trial.game.marks() == 9)
    }

    /// Whether plain games go wrong in the same way or at the same end, so that nothing else is to
    /// blame for it.
    pub fn explains(&self, game: &Played) -> bool {
        let is_repeatable =
            self.interface().opponent == Opponent::Human && game.first == self.main().starter();
        let outcome = game.end().outcome();
        self.games().any(|plain| {
            // After a tie that the program misses, a person is asked for a move but a computer crashes.
            let is_alike = discriminant(&plain.game.finish) == discriminant(&game.finish)
                || outcome.is_some() && plain.game.end().outcome() == outcome;
            is_alike && !plain.is_sound() && (!is_repeatable || plain.game.end() == game.end())
        })
    }
}

impl Setup {
    /// Believes an interface if the first mark of each side turned up where it foretold. A faulty
    /// program may go wrong after that.
    pub fn confirm(mut interface: Interface, game: Trial) -> Option<Self> {
        let turns = &game.game.turns;
        let needed = if interface.opponent == Opponent::Human { 2 } else { 1 };
        if turns.get(..needed)?.iter().any(|turn| turn.sight != Sight::Shown) {
            return None;
        }
        for pair in turns.windows(2).filter(|pair| pair[1].sight == Sight::Shown) {
            interface.learn_move_prompt(&game.run.exchanges[pair[0].reply]);
        }
        interface.learn_drawing(&game);
        Some(Self { interface, games: vec![game] })
    }

    pub fn first_game(&self) -> &Trial {
        &self.games[0]
    }

    /// Who moved first in that game.
    pub fn starter(&self) -> Player {
        self.first_game().game.first
    }
}

/// What some games show of the computer.
pub(crate) fn computer<'a>(games: impl IntoIterator<Item = &'a Trial>) -> Computer {
    let mut computer = Computer::default();
    for trial in games {
        watch(&mut computer, trial);
    }
    computer
}

pub(crate) fn watch(computer: &mut Computer, trial: &Trial) {
    let played = &trial.game;
    let start = played.turns.first().map_or(played.start, |turn| turn.before);
    for cell in Position::of(start).cells_of(Player::Two) {
        computer.saw(Game::new(Player::Two), cell);
    }
    for turn in played.turns.iter().filter(|turn| turn.sight == Sight::Shown) {
        let mut game = turn.before;
        if let (Ok(()), Some(answer)) = (game.play(turn.cell), turn.answer) {
            computer.saw(game, answer);
        }
    }
    // An illegal move of a computer with dice may not come again, but an early end will.
    let is_a_dead_end = match played.finish {
        Finish::StopsEarly => true,
        Finish::Strayed | Finish::Unanswered => computer.is_predictable(),
        _ => false,
    };
    if is_a_dead_end && let Some(turn) = played.turns.last() {
        let mut game = turn.before;
        _ = game.play(turn.cell);
        computer.dead_ends.insert(game);
    }
    computer.has_hung |= played.finish == Finish::StopsEarly && trial.ending().state.is_broken();
}

impl Refusal {
    /// The first exchange at which the game departs from its control.
    pub fn departure(&self) -> Option<usize> {
        let (game, control) = (&self.trial.game, &self.control.game);
        if let Finish::Upset(_) = game.finish {
            return Some(game.last);
        }
        for (turn, twin) in game.turns.iter().zip(&control.turns) {
            if turn.before == twin.before
                && turn.sight != Sight::Shown
                && twin.sight == Sight::Shown
            {
                return Some(turn.reply);
            }
            if turn.after != twin.after {
                // The computer has rolled other dice, so only a game that goes wrong counts.
                let has_strayed = matches!(
                    game.finish,
                    Finish::Strayed | Finish::Unanswered | Finish::StopsEarly
                );
                return has_strayed.then_some(game.last);
            }
        }
        let state = |trial: &Trial| discriminant(&trial.ending().state);
        let is_alike = if game.turns.len() < control.turns.len() {
            game.finish == Finish::Left
        } else {
            game.finish == control.finish && state(&self.trial) == state(&self.control)
        };
        (!is_alike).then_some(game.last)
    }

    /// The last bad entry before an exchange.
    pub fn culprit(&self, exchange: usize) -> Option<&BadEntry> {
        self.trial.game.bad_entries.iter().rfind(|entry| entry.reply <= exchange)
    }
}

impl Replay {
    /// The attempt that ended the program.
    pub fn way_out(&self) -> Option<&Attempt> {
        self.no.last().filter(|attempt| !attempt.before.run.last().waits())
    }
}

impl Attempt {
    /// Whether a move was taken on an empty board.
    pub fn starts_afresh(&self) -> bool {
        let first = self.after.as_ref().and_then(|game| game.turns.first());
        first.is_some_and(|turn| matches!(turn.sight, Sight::Shown | Sight::Swapped))
    }

    /// What the program says to the answer.
    pub fn reply(&self) -> Option<&Exchange> {
        self.before.run.exchanges.get(self.before.game.last + 1)
    }

    pub fn excerpt(&self) -> Excerpt {
        Excerpt::whole(&self.before.run)
    }
}

impl Series {
    pub fn last_game(&self) -> &Trial {
        &self.games.last().expect("a series has a game").1
    }
}

impl Choice {
    /// Whether the chosen characters are the marks on the board.
    pub fn is_shown(&self) -> bool {
        let Some(Ok(setup)) = &self.found else { return false };
        let marks = SIDES.map(|side| setup.interface.layout.mark(side).unwrap_or_default());
        self.typed.iter().all(|piece| marks.iter().any(|mark| mark.eq_ignore_ascii_case(piece)))
    }
}

impl Clash {
    pub const MOVES: [Cell; 2] = [Cell::ALL[4], Cell::ALL[0]];
}
