//! `dialogue`: the words, and the way of typing a move, are those of the sample runs.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use tictactoe_assignment::Check;
use tictactoe_core::Outcome;

use crate::experiment::{Difference, Experiment, Fault};
use crate::explore::{Moment, Wording};
use crate::interface::{Interface, Opponent};
use crate::observations::{Observations, Setup};
use crate::record::{Excerpt, Printed, Sight, Trial};

/// Some exchanges of a run, and what they are a reply to.
struct Passage<'a> {
    interface: &'a Interface,
    trial: &'a Trial,
    exchanges: RangeInclusive<usize>,
    moment: Moment,
}

/// All differences make one fault, whose excerpt shows the first.
pub(super) fn check(
    observations: &Observations,
    wording: &Wording,
    failed: &[Check],
) -> Vec<Experiment> {
    let main = observations.main();
    let mut differences = moves_and_marks(main, wording);
    let mut first = (!differences.is_empty()).then(|| (main.first_game().beginning(), None));
    let mut known = BTreeSet::new();
    for Passage { interface, trial, exchanges, moment } in passages(observations, wording, failed) {
        let excerpt = Excerpt::until(&trial.run, *exchanges.end());
        if excerpt.end().state.is_broken() {
            continue;
        }
        let lines: Vec<Printed> =
            trial.run.exchanges[exchanges].iter().flat_map(|reply| interface.said(reply)).collect();
        for mismatch in wording.compare(moment, &lines, interface.letters()) {
            // One wrong line of source shows in many passages, with other marks and numbers in it.
            if !known.insert(mismatch.shapes()) {
                continue;
            }
            let site = mismatch.seen.as_ref().and_then(|line| line.site.clone());
            first.get_or_insert((excerpt.clone(), site));
            let seen = mismatch.seen.map(|line| line.text);
            differences.push(Difference::Words { expected: mismatch.expected, seen });
        }
    }
    vec![match first {
        Some((excerpt, site)) => {
            Experiment::diverges_at(Fault::OtherDialogue(differences), excerpt, site)
        }
        None if observations.replay.is_none() => Experiment::OUT_OF_TIME,
        None => Experiment::AGREES,
    }]
}

fn moves_and_marks(Setup { interface, .. }: &Setup, wording: &Wording) -> Vec<Difference> {
    let mut differences = Vec::new();
    let mut moves = wording.moves().iter();
    if let Some((typed, cell)) = moves.find(|(typed, cell)| *typed != interface.lines(*cell)) {
        let (expected, needed) = (typed.clone(), interface.lines(*cell));
        differences.push(Difference::Move { cell: *cell, expected, needed });
    }
    let seen = interface.letters().map(|letter| letter.to_ascii_uppercase());
    if let Some(expected) = wording.fixed_marks()
        && interface.opponent == Opponent::Computer
        && seen != expected
    {
        differences.push(Difference::Marks { expected, seen });
    }
    differences
}

/// In the order of a run. What a failed check has spoiled is left out.
fn passages<'a>(
    observations: &'a Observations,
    wording: &Wording,
    failed: &[Check],
) -> Vec<Passage<'a>> {
    let is_sound = |checks: &[Check]| !checks.iter().any(|check| failed.contains(check));
    let mut passages = Vec::new();
    for setup in &observations.setups {
        let (interface, trial) = (&setup.interface, setup.first_game());
        for (index, moment) in wording.opening(&trial.run.exchanges[..=trial.game.opening]) {
            passages.push(Passage { interface, trial, exchanges: index..=index, moment });
        }
        for trial in setup.games.iter().filter(|trial| trial.is_sound()) {
            passages.extend(moves(interface, trial, failed));
        }
    }
    let interface = observations.interface();
    for refusal in observations.refusals.iter().flatten() {
        let (trial, check) = (&refusal.trial, refusal.mistake.check());
        if let Some(entry) = trial.game.bad_entries.first()
            && !refusal.follows_another_kind
            && interface.syntax.line_count() == 1
            && is_sound(&[check])
            && !trial.run.exchanges[entry.reply].prompt().is_empty()
        {
            let (exchanges, moment) = (entry.reply..=entry.reply, Moment::Refusal(check));
            passages.push(Passage { interface, trial, exchanges, moment });
        }
    }
    if let Some(replay) = &observations.replay
        && is_sound(&[Check::Replay, Check::FirstPlayer, Check::Runs])
    {
        if let Some(attempt) =
            replay.yes.last().filter(|attempt| attempt.answer.is_some() && attempt.starts_afresh())
        {
            let (trial, reply) = (&attempt.before, attempt.before.game.last + 1);
            passages.push(Passage {
                interface,
                trial,
                exchanges: reply..=reply,
                moment: Moment::Again,
            });
        }
        if let Some(attempt) = replay.way_out()
            && is_sound(&[Check::Tally])
        {
            let trial = &attempt.before;
            let exchanges = trial.game.last + 1..=trial.run.exchanges.len() - 1;
            passages.push(Passage { interface, trial, exchanges, moment: Moment::Quit });
        }
    }
    passages
}

fn moves<'a>(interface: &'a Interface, trial: &'a Trial, failed: &[Check]) -> Vec<Passage<'a>> {
    let mut passages = Vec::new();
    for turn in &trial.game.turns {
        let checks = match turn.after.outcome() {
            Some(Outcome::Tie) => &[Check::Tie, Check::Replay][..],
            Some(_) => &[Check::Wins, Check::Replay],
            None => &[],
        };
        let is_inferred = turn.answer.is_some() && turn.sight != Sight::Shown;
        if is_inferred || checks.iter().any(|check| failed.contains(check)) {
            continue;
        }
        let moment = Moment::of_move(
            turn.after.outcome(),
            turn.before.turn(),
            turn.answer.is_some(),
            interface.opponent == Opponent::Computer,
        );
        let exchanges = turn.reply + 1 - interface.syntax.line_count()..=turn.reply;
        passages.push(Passage { interface, trial, exchanges, moment });
    }
    passages
}
