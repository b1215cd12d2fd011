//! `tally`: the totals of wins and ties are printed, and right.

use std::collections::BTreeSet;

use super::{Checks, endings};
use crate::experiment::{Experiment, Fault};
use crate::observations::{Observations, Parting, Replay, Series, Totals};
use crate::prose;
use crate::record::{Excerpt, Printed, SIDES, State, Trial};

pub(super) fn check(checks: &Checks) -> Vec<Experiment> {
    let observations = checks.observations;
    if let Some(trial) = observations.endless_game() {
        return vec![Experiment::diverges(Fault::NoGameEnds, trial.excerpt())];
    }
    let Some(replay) = &observations.replay else { return vec![Experiment::OUT_OF_TIME] };
    let Some((totals, [first, second])) = totals(checks) else {
        // Without long series the totals cannot be seen to be right, but they can be seen to be absent.
        let mut experiments = without_sites(short_runs(checks, replay, &[0, 1, 2]));
        experiments.push(Experiment::HIDDEN);
        return experiments;
    };
    let (missing, trial) = (totals.missing(), replay.series[0].last_game());
    let excerpt = Excerpt::whole(&trial.run);
    if missing.is_empty() && totals.are_swapped() {
        let (sides, said) = (sides(observations), with_numbers(&first));
        let site = said.first().and_then(|line| line.site.clone());
        let fault = Fault::SwappedTotals { sides, counts: first.counts, said: texts(said) };
        return vec![Experiment::diverges_at(fault, excerpt, site)];
    }
    if missing.is_empty() {
        return vec![Experiment::AGREES];
    }
    if !is_complete(replay, trial) {
        return vec![Experiment::HIDDEN];
    }
    let mut changing = texts(first.lines.clone());
    changing.retain(|text| second.lines.iter().all(|line| line.text != *text));
    if missing.len() == 3 && first.numbers() == second.numbers() && !changing.is_empty() {
        let fault =
            Fault::NoNumberIsATotal { sides: sides(observations), counts: first.counts, changing };
        return vec![Experiment::diverges(fault, excerpt)];
    }

    let mut experiments = short_runs(checks, replay, &missing);
    // The numbers of the first series may be right by chance, or only those of the second wrong.
    let (parting, series) = if first.unprinted(&missing).is_empty() {
        (&second, &replay.series[1])
    } else {
        (&first, &replay.series[0])
    };
    let are_two_right = missing.len() == 1;
    if series.games.iter().any(|(_, trial)| is_misjudged(checks, trial)) {
        experiments.push(Experiment::HIDDEN);
    } else {
        experiments.push(wrong_totals(observations, parting, series.last_game(), missing));
    }
    if are_two_right { experiments } else { without_sites(experiments) }
}

/// A program may rightly count a result that it has wrongly found. That costs `wins` or `tie` alone.
fn is_misjudged(checks: &Checks, trial: &Trial) -> bool {
    endings::is_called_another_result(&checks.results[0], trial)
}

/// Unless the long series have shown two right totals, no line is known to print them: any number
/// can match one count by chance.
fn without_sites(mut experiments: Vec<Experiment>) -> Vec<Experiment> {
    for experiment in &mut experiments {
        if let Experiment::Diverges(divergence) = experiment {
            divergence.site = None;
        }
    }
    experiments
}

/// Whether ties are counted, even if they are not announced.
pub(super) fn counts_ties(checks: &Checks) -> bool {
    totals(checks)
        .is_some_and(|(totals, [first, _])| first.counts[2] > 0 && !totals.missing().contains(&2))
}

fn totals(checks: &Checks) -> Option<(Totals, [Parting; 2])> {
    let series = &checks.observations.replay.as_ref()?.series;
    Totals::of(checks.observations.interface(), &checks.results[0].names, series)
}

/// Whether a run has printed all that it ever would. Totals that are printed on leaving cannot be
/// seen in a program that will not leave.
fn is_complete(replay: &Replay, last_game: &Trial) -> bool {
    match last_game.run.last().state {
        State::Ended => true,
        State::Waiting => {
            let ever_ends = replay
                .series
                .iter()
                .any(|series| series.last_game().run.last().state == State::Ended);
            !ever_ends && !replay.hides_its_farewell && !replay.was_cut_short
        }
        _ => false,
    }
}

/// The runs of a game or two at whose end the count of a `suspect` kind of result is not printed.
fn short_runs(checks: &Checks, replay: &Replay, suspects: &[usize]) -> Vec<Experiment> {
    let observations = checks.observations;
    let ended =
        observations.main().games.iter().filter(|trial| trial.ending().state == State::Ended);
    let mut runs: Vec<Vec<&Trial>> = ended.map(|trial| vec![trial]).collect();
    let is_over =
        |series: &&Series| series.is_whole || series.last_game().ending().state == State::Ended;
    for series in replay.series.iter().filter(is_over).filter(|series| series.games.len() <= 3) {
        runs.push(series.games.iter().map(|(_, trial)| trial).collect());
    }
    runs.retain(|games| games.iter().all(|trial| trial.is_sound() && !is_misjudged(checks, trial)));
    let mut partings: Vec<Parting> =
        runs.iter().map(|games| Parting::of(observations.interface(), games)).collect();
    Parting::drop_constant_lines(&mut partings);
    let mut experiments = Vec::new();
    for (games, parting) in runs.iter().zip(&partings) {
        let last = games[games.len() - 1];
        let mut missing = parting.unprinted(suspects);
        missing.retain(|kind| suspects.contains(kind));
        if !missing.is_empty() && is_complete(replay, last) {
            experiments.push(wrong_totals(observations, parting, last, missing));
        }
    }
    experiments
}

fn wrong_totals(
    observations: &Observations,
    parting: &Parting,
    last_game: &Trial,
    missing: Vec<usize>,
) -> Experiment {
    let mut said = with_numbers(parting);
    said.retain(|line| {
        !parting.is_a_prompt(&line.text) && !repeats_the_last_move(observations, last_game, line)
    });
    // Both players' lines may read "Wins: 0".
    let is_said = |line: &&Printed| said.iter().any(|said| said.text == line.text);
    let lines = parting.lines.iter().filter(is_said);
    let numbers: Vec<usize> = lines.flat_map(|line| prose::numbers(&line.text)).collect();
    let (sides, counts) = (sides(observations), parting.counts);
    let excerpt = Excerpt::whole(&last_game.run);
    // Even wrong totals have a 0 or a right count among them. Other numbers may be anything.
    let are_totals =
        numbers.len() > 1 && numbers.iter().any(|number| *number == 0 || counts.contains(number));
    if !are_totals && !parting.numbers().is_empty() {
        return Experiment::diverges(
            Fault::NoNumberIsATotal { sides, counts, changing: Vec::new() },
            excerpt,
        );
    }
    // Only if one line of source prints all the numbers is it certain which line printed the wrong one.
    let origins: BTreeSet<_> = said.iter().map(Printed::origin).collect();
    let site = if origins.len() == 1 { said[0].site.clone() } else { None };
    let fault = Fault::WrongTotals { sides, counts, missing, said: texts(said) };
    Experiment::diverges_at(fault, excerpt, site)
}

fn repeats_the_last_move(observations: &Observations, game: &Trial, line: &Printed) -> bool {
    let Some(turn) = game.game.turns.last() else { return false };
    let typed = observations.interface().lines(turn.cell).join(" ");
    prose::numbers(&line.text) == prose::numbers(&typed)
}

fn sides(observations: &Observations) -> [String; 2] {
    SIDES.map(|side| observations.interface().name(side))
}

fn with_numbers(parting: &Parting) -> Vec<Printed> {
    let mut lines: Vec<Printed> = Vec::new();
    for line in &parting.lines {
        if !prose::numbers(&line.text).is_empty()
            && lines.iter().all(|known| known.text != line.text)
        {
            lines.push(line.clone());
        }
    }
    lines
}

fn texts(lines: Vec<Printed>) -> Vec<String> {
    lines.into_iter().map(|line| line.text).collect()
}
