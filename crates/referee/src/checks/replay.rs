//! `replay`: yes starts a game with nothing left over, and no ends the run.

use tictactoe_common::site::Site;
use tictactoe_core::{Outcome, Player};

use super::{Checks, Seen, endings};
use crate::experiment::{Effect, Experiment, Fault, Puzzle};
use crate::interface::{Interface, Opponent};
use crate::observations::{Attempt, Observations, Offered, Replay, Series};
use crate::record::{Excerpt, Finish, Likeness, Position, Prompt, Sight, State, Trial};

/// A question may stand this many lines above the end of the output.
const LAST_LINES: usize = 8;

pub(super) fn check(checks: &Checks) -> Vec<Experiment> {
    let observations = checks.observations;
    if let Some(trial) = observations.endless_game() {
        return vec![Experiment::diverges(Fault::NoGameEnds, trial.excerpt())];
    }
    let ends_the_run = |trial: &&Trial| trial.is_sound() && trial.ending().state == State::Ended;
    let mut experiments: Vec<Experiment> =
        observations.games().filter(ends_the_run).flat_map(no_other_game).collect();
    if !observations.games().any(Trial::is_sound) {
        let breaks = |seen: &Seen| {
            seen.trial.game.outcome().is_some() && endings::breaks_after_the_result(checks, *seen)
        };
        let diverges =
            |seen: Seen| Experiment::diverges(Fault::BreaksBeforeAnotherGame, seen.trial.excerpt());
        experiments.extend(
            checks
                .games()
                .filter(breaks)
                .filter(|seen| seen.trial.ending().state.is_broken())
                .map(diverges),
        );
    }
    match &observations.replay {
        None => experiments.push(Experiment::OUT_OF_TIME),
        Some(replay) if replay.yes.is_empty() => experiments.push(Experiment::HIDDEN),
        Some(replay) => {
            experiments.push(yes(observations.interface(), &replay.yes));
            experiments.push(no(replay));
            experiments.extend(
                replay.series.iter().map(|series| later_games(observations, replay, series)),
            );
        }
    }
    experiments
}

/// A question among the last lines may be the offer of another game, which then shows the fault best.
fn no_other_game(trial: &Trial) -> Vec<Experiment> {
    let after_a_tie = trial.game.outcome() == Some(Outcome::Tie);
    let printed: Vec<_> = trial.ending().printed().collect();
    let mut experiments = Vec::new();
    if let Some(line) = printed.iter().rev().take(LAST_LINES).find(|line| line.text.contains('?')) {
        let fault = Fault::NoOtherGame { after_a_tie, question: Some(line.text.clone()) };
        experiments.push(Experiment::diverges_at(fault, trial.excerpt(), line.site.clone()));
    }
    let fault = Fault::NoOtherGame { after_a_tie, question: None };
    experiments.push(Experiment::diverges(fault, trial.excerpt()));
    experiments
}

fn answer(attempt: &Attempt) -> String {
    attempt.answer.clone().unwrap_or_default()
}

/// An answer that the question offers and that failed, if the one that worked is not offered.
fn broken_promise(attempts: &[Attempt]) -> Option<&Attempt> {
    let (works, failed) = attempts.split_last()?;
    if works.offered != Offered::No {
        return None;
    }
    // If both get the same reply, it was the referee that lost its way afterwards.
    failed
        .iter()
        .find(|attempt| attempt.offered == Offered::ForThis && !has_the_reply_of(attempt, works))
}

fn has_the_reply_of(attempt: &Attempt, other: &Attempt) -> bool {
    attempt
        .reply()
        .zip(other.reply())
        .is_some_and(|(own, others)| own.looks_like(others) && own.site == others.site)
}

fn yes(interface: &Interface, attempts: &[Attempt]) -> Experiment {
    let (first, last) = (&attempts[0], &attempts[attempts.len() - 1]);
    if last.starts_afresh() {
        let Some(promised) = broken_promise(attempts) else { return Experiment::AGREES };
        let fault = Fault::OfferedYesFails { offered: answer(promised), works: answer(last) };
        return Experiment::diverges(fault, promised.excerpt());
    }
    for attempt in attempts {
        if let Some((board, exchange)) = old_marks(interface, attempt) {
            let excerpt = Excerpt::until(&attempt.before.run, exchange);
            return Experiment::diverges(Fault::OldMarksStay(interface.draw(board)), excerpt);
        }
    }
    let (asked, end) = (first.before.ending(), first.before.run.last());
    let leads_nowhere = |attempt: &Attempt| {
        let end = attempt.before.run.last();
        !end.waits() || end.prompt() == asked.prompt()
    };
    let first_move = first.after.as_ref().and_then(|game| game.turns.first());
    if let Some(Sight::Other(board)) = first_move.map(|turn| turn.sight) {
        let effect = Effect::WrongBoardLater(interface.draw(board));
        Experiment::diverges(Fault::LaterGameGoesWrong { game: 2, effect }, first.excerpt())
    } else if !end.waits() || attempts.iter().all(leads_nowhere) {
        let fault = Fault::YesFails { typed: answer(first), asked: asked.lines.clone() };
        Experiment::diverges_at(fault, first.excerpt(), end.site.clone())
    } else {
        Experiment::unclear(Puzzle::NoWayToAnotherGame(asked.prompt().to_owned()), first.excerpt())
    }
}

/// A board after the answer that still has the last game's marks, and the exchange that shows it.
fn old_marks(interface: &Interface, attempt: &Attempt) -> Option<(Position, usize)> {
    let Trial { run, game } = &attempt.before;
    let opening = attempt.after.as_ref().map(|after| after.opening);
    let mut exchanges = opening.into_iter().chain([run.exchanges.len() - 1]);
    exchanges.find_map(|exchange| {
        let board = interface.boards(&run.exchanges[exchange]).pop()?;
        let is_old = board.count() > 3
            || interface.opponent == Opponent::Computer && board.cells_of(Player::One).len() > 1;
        (exchange > game.last && is_old).then_some((board, exchange))
    })
}

fn no(replay: &Replay) -> Experiment {
    if let Some(works) = replay.way_out() {
        let Some(promised) = broken_promise(&replay.no) else { return Experiment::AGREES };
        let fault = Fault::OfferedNoFails { offered: answer(promised), works: answer(works) };
        return Experiment::diverges(fault, promised.excerpt());
    }
    let model = &replay.yes[0];
    if model.answer.is_none() {
        return Experiment::diverges(Fault::RestartsUnasked, model.excerpt());
    }
    match replay.no.first() {
        _ if replay.was_cut_short => Experiment::OUT_OF_TIME,
        None => Experiment::HIDDEN,
        Some(first) => {
            let fault =
                Fault::NoFails { typed: answer(first), asked: first.before.ending().lines.clone() };
            Experiment::diverges_at(fault, first.excerpt(), where_it_asks_again(&first.before))
        }
    }
}

/// The site at which a run ends up, if that puts the question after its last game once more.
fn where_it_asks_again(trial: &Trial) -> Option<Site> {
    let end = trial.run.last();
    if end.prompt() == trial.ending().prompt() { end.site.clone() } else { None }
}

/// A series that stopped after a sound game, though the same answer has started another before.
fn no_game_follows(replay: &Replay, series: &Series) -> Experiment {
    let (trial, games) = (series.last_game(), series.games.len());
    let (asked, end, whole) = (trial.ending(), trial.run.last(), Excerpt::whole(&trial.run));
    if !asked.waits() && games == 1 {
        // The plain games show that too.
        return Experiment::AGREES;
    }
    let Some(works) = replay.yes.last() else { return Experiment::HIDDEN };
    let is_the_usual_question =
        Prompt::of(works.before.ending()).has_the_shape_of(&Prompt::of(asked));
    // After further answers, it may be the referee that has lost its way.
    let replies_to_the_yes = whole.last == trial.game.last + 1 && end.typed == works.answer;
    let is_asked_again = Prompt::of(end).likeness(&Prompt::of(asked)) == Likeness::SameSiteAndText;
    let yes_fails = end.state.is_broken() || replies_to_the_yes && (!end.waits() || is_asked_again);
    if !asked.waits() || is_the_usual_question && yes_fails {
        Experiment::diverges(Fault::YesFailsLater { games }, whole)
    } else {
        Experiment::unclear(Puzzle::NoWayToAnotherGame(asked.prompt().to_owned()), whole)
    }
}

fn later_games(observations: &Observations, replay: &Replay, series: &Series) -> Experiment {
    let (trial, games) = (series.last_game(), series.games.len());
    let (whole, end) = (Excerpt::whole(&trial.run), trial.run.last());
    if series.was_told_to_stop && end.waits() {
        let typed = replay.way_out().map(answer);
        let fault = Fault::NoFailsLater { games, typed: typed.unwrap_or_default() };
        return Experiment::diverges_at(fault, whole, where_it_asks_again(trial));
    }
    if series.is_whole {
        return Experiment::AGREES;
    }
    if trial.is_sound() {
        return no_game_follows(replay, series);
    }
    if games == 1 || trial.game.finish == Finish::Left || observations.explains(&trial.game) {
        return Experiment::AGREES;
    }
    let interface = &observations.setups[series.games[games - 1].0].interface;
    let effect = match (trial.game.finish, trial.game.turns.last().map(|turn| turn.sight)) {
        _ if trial.ending().state.is_broken() => Effect::Stops,
        (Finish::Strayed, Some(Sight::Other(board))) => {
            Effect::WrongBoardLater(interface.draw(board))
        }
        (Finish::Unanswered, _) => Effect::ComputerPasses,
        _ if trial.game.goes_on() => Effect::DoesNotEnd,
        _ => Effect::EndsEarly,
    };
    Experiment::diverges(Fault::LaterGameGoesWrong { game: games, effect }, trial.excerpt())
}
