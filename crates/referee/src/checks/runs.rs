//! `runs`: it neither crashes nor hangs, other than through what another check tries.

use super::{Checks, Seen, endings};
use crate::experiment::{Experiment, Fault, Remark};
use crate::interface::Opponent;
use crate::observations::Replay;
use crate::record::{Excerpt, Finish, Position};

pub(super) fn check(checks: &Checks) -> Vec<Experiment> {
    let observations = checks.observations;
    let mut experiments: Vec<Experiment> = checks.games().map(|seen| game(checks, seen)).collect();
    match observations.replay.as_ref().filter(|replay| replay.way_out().is_some()) {
        Some(replay) => experiments.extend(leaving(replay)),
        None => experiments.push(Experiment::remark(Remark::NeverToldToStop)),
    }
    if let Some(excerpt) = &observations.crash_after_nonsense {
        experiments.push(Experiment::remark(Remark::CrashesAfterNonsense(excerpt.clone())));
    }
    if observations.asks_past_the_end_of_input {
        experiments.push(Experiment::remark(Remark::AsksPastTheEndOfInput));
    }
    experiments
}

/// A crash in place of a result, or of the computer's move, is left to those checks.
fn game(checks: &Checks, seen: Seen) -> Experiment {
    let Seen { interface, trial, .. } = seen;
    let Some(turn) = trial.game.turns.last() else { return Experiment::AGREES };
    let is_the_computers_turn = interface.opponent == Opponent::Computer && turn.answer.is_none();
    let fault = if !trial.ending().state.is_broken() || endings::is_announced_early(seen) {
        return Experiment::AGREES;
    } else if trial.game.finish == Finish::StopsEarly && !is_the_computers_turn {
        Fault::BreaksInGame(interface.lines(turn.cell), interface.draw(Position::of(turn.before)))
    } else if trial.game.outcome().is_some() && endings::breaks_after_the_result(checks, seen) {
        Fault::BreaksAfterResult
    } else {
        return Experiment::AGREES;
    };
    Experiment::diverges(fault, trial.excerpt())
}

fn leaving(replay: &Replay) -> Vec<Experiment> {
    let after_one_game = replay.way_out().map(|attempt| &attempt.before);
    let stopped = replay.series.iter().filter(|series| series.was_told_to_stop);
    let mut experiments = Vec::new();
    for trial in after_one_game.into_iter().chain(stopped.map(|series| series.last_game())) {
        experiments.push(if trial.run.last().state.is_broken() {
            Experiment::diverges(Fault::BreaksOnLeaving, Excerpt::whole(&trial.run))
        } else {
            Experiment::AGREES
        });
    }
    experiments
}
