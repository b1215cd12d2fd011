//! One pure function for each check, from the [`Observations`] to a list of [`Experiment`]s.
//!
//! A check compares: a board with the true position, one end of a game with the others, a game that
//! has a mistake in it with the same game without. It cannot know what a word means, because the
//! lexicon is private to [`crate::explore`].

mod board;
mod computer_move;
mod dialogue;
mod endings;
mod first_player;
mod one_player;
mod pieces;
mod refusals;
mod replay;
mod runs;
mod tally;

use tictactoe_assignment::{Assignment, Check};

use crate::experiment::{Experiment, Fault, Remark};
use crate::explore::Wording;
use crate::interface::Interface;
use crate::observations::{Observations, Obstacle, ObstacleKind, Results};
use crate::record::Trial;

/// The observations, with what each setup's games show of how results are announced.
pub(crate) struct Checks<'a> {
    observations: &'a Observations,
    results: Vec<Results<'a>>,
    wording: &'a Wording,
}

/// A plain game, with all that is needed to read it.
#[derive(Clone, Copy)]
struct Seen<'a> {
    interface: &'a Interface,
    results: &'a Results<'a>,
    trial: &'a Trial,
}

impl<'a> Checks<'a> {
    pub fn new(observations: &'a Observations, wording: &'a Wording) -> Self {
        let results = observations.all_setups().map(Results::learn).collect();
        Self { observations, results, wording }
    }

    /// `failed` are the checks that have failed so far, whose faults must not cost this one too.
    pub fn experiments(&self, check: Check, failed: &[Check]) -> Vec<Experiment> {
        match check {
            Check::Runs => runs::check(self),
            Check::Board => board::check(self),
            Check::Wins => endings::wins(self),
            Check::Tie => endings::tie(self),
            Check::Occupied | Check::OffBoard | Check::BadInput => {
                refusals::check(self.observations, check)
            }
            Check::Replay => replay::check(self),
            Check::FirstPlayer => first_player::check(self.observations, self.wording),
            Check::ComputerMove => computer_move::check(self),
            Check::Pieces => pieces::check(self),
            Check::Tally => tally::check(self),
            Check::OnePlayer => one_player::check(self, failed),
            Check::Dialogue => dialogue::check(self.observations, self.wording, failed),
            _ => unreachable!("{check:?} reads the source"),
        }
    }

    fn games(&self) -> impl Iterator<Item = Seen<'_>> {
        self.observations.all_setups().zip(&self.results).flat_map(|(setup, results)| {
            setup.games.iter().map(move |trial| Seen {
                interface: &setup.interface,
                results,
                trial,
            })
        })
    }
}

/// If no game can be played, one check says why, and the obstacle hides the others.
pub(crate) fn of_obstacle(assignment: Assignment, obstacle: &Obstacle, check: Check) -> Experiment {
    let blamed = match obstacle.kind {
        ObstacleKind::Breaks | ObstacleKind::Unfinished(_) | ObstacleKind::Unknown => Check::Runs,
        ObstacleKind::EarlyResult { is_a_tie: true, .. } => Check::Tie,
        ObstacleKind::EarlyResult { is_a_tie: false, .. } => Check::Wins,
        ObstacleKind::SameMark if assignment == Assignment::Project3 => Check::ComputerMove,
        ObstacleKind::SameMark
        | ObstacleKind::MoveNotShown
        | ObstacleKind::TripleMark(..)
        | ObstacleKind::MarkLost => Check::Board,
    };
    let has_only_ended_early = matches!(obstacle.kind, ObstacleKind::EarlyResult { .. })
        && !obstacle.excerpt.end().state.is_broken();
    if check == Check::Runs && has_only_ended_early {
        Experiment::remark(Remark::OnlyStarts)
    } else if check != blamed {
        Experiment::HIDDEN
    } else if check == Check::ComputerMove {
        Experiment::diverges(Fault::ComputerNeverMoves, obstacle.excerpt.clone())
    } else {
        Experiment::of_obstacle(obstacle)
    }
}
