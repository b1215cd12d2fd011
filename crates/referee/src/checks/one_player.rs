//! `one-player`: extra credit for a game against a computer that plays legally.

use tictactoe_assignment::Check;
use tictactoe_core::Outcome;

use super::{Checks, Seen, computer_move, endings};
use crate::experiment::{Experiment, Fault, Reason};
use crate::interface::Opponent;
use crate::observations::{Observations, Results};
use crate::record::Finish;

pub(super) fn check(checks: &Checks, failed: &[Check]) -> Vec<Experiment> {
    let observations = checks.observations;
    let is_the_only_mode = observations.interface().opponent == Opponent::Computer;
    let setup = match &observations.one_player {
        Some(setup) => setup,
        None if is_the_only_mode => observations.main(),
        None => return vec![not_found(observations)],
    };
    let is_followed = setup.games.iter().any(|trial| trial.game.finish != Finish::Left);
    if !observations.interface().quirks.is_empty() || !is_followed {
        return vec![Experiment::HIDDEN];
    }
    // What also goes wrong between two people has been paid for already.
    let judges_endings = !is_the_only_mode
        && ![Check::Runs, Check::Wins, Check::Tie].iter().any(|check| failed.contains(check));
    let results = Results::learn(setup);
    let mut experiments = Vec::new();
    for trial in &setup.games {
        let seen = Seen { interface: &setup.interface, results: &results, trial };
        experiments.push(computer_move::last_answer(seen));
        if judges_endings {
            experiments.extend(match trial.game.end().outcome() {
                Some(Outcome::Win(side)) => Some(endings::won_game(checks, seen, side)),
                Some(Outcome::Tie) => Some(endings::tied_game(checks, seen)),
                None => endings::early_end(checks, seen, Check::OnePlayer),
            });
        }
    }
    experiments
}

fn not_found(observations: &Observations) -> Experiment {
    let Some(branches) = &observations.branches else { return Experiment::OUT_OF_TIME };
    let promised = branches.tried.iter().filter(|branch| branch.is_promised);
    let Some(branch) = promised.min_by_key(|branch| branch.found.is_ok()) else {
        return Experiment::NotTried(Reason::NotAttempted);
    };
    let experiment = match &branch.found {
        Ok(setup) => Experiment::diverges_overall(Fault::NoComputer, setup.first_game().excerpt()),
        Err(_) if !observations.interface().quirks.is_empty() => Experiment::HIDDEN,
        Err(obstacle) => Experiment::of_obstacle(obstacle),
    };
    experiment.after_choosing(std::slice::from_ref(&branch.answer))
}
