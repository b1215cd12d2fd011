//! `tally`: the totals of wins and ties are printed, and right.

use tictactoe_core::{Outcome, Player};

use super::case::Case;
use super::finding::Finding;
use super::phrases;
use crate::dialect::{Dialect, Parting, Totals};
use crate::perceive::prose;
use crate::record::{Excerpt, OUTCOMES, State, Trial};
use crate::survey::{Series, Survey};

pub(super) fn check(case: &Case) -> Finding {
    let (survey, dialect) = (case.survey, case.survey.dialect());
    if let Some(trial) = survey.endless_game() {
        let message = "No game ever ends, even on a full board, so no totals are ever printed.";
        return Finding::read(dialect, trial.excerpt(), message.to_owned());
    }
    let Some((series, [first, second], totals)) = totals(case) else {
        return after_one_game(survey);
    };
    let run = &series.games[0].1.run;
    let fail = |message| Finding::read(dialect, Excerpt::whole(run), message);
    let [one, two] = [Player::One, Player::Two].map(|side| phrases::side(dialect, side));
    let [a, b, ties] = first.counts;
    let played = format!("After {a} wins for {one}, {b} for {two} and {ties} ties");
    let names = [format!("{one}'s wins"), format!("{two}'s wins"), "the ties".to_owned()];
    let missing: Vec<&str> =
        (0..3).filter(|&kind| totals.0[kind].is_none()).map(|kind| names[kind].as_str()).collect();
    let has_quit = !run.last().waits();
    match missing.len() {
        0 if totals.are_swapped() => {
            fail(format!("{played}, each side's wins stand beside the other's name."))
        }
        0 => Finding::HOLDS,
        // Totals that are printed on leaving cannot be seen in a program that will not leave.
        _ if run.last().state.is_broken()
            || !has_quit
                && survey
                    .replay
                    .iter()
                    .any(|it| it.offers_a_way_out() && it.farewell().is_none())
                && !can_quit(survey) =>
        {
            Finding::Hidden
        }
        3 if first.lines == second.lines => fail(format!(
            "{played} no totals are printed: the program ends with the same words as after other results."
        )),
        3 if first.numbers() == second.numbers()
            && !differ_only_in_order(&first, &second)
            && has_quit =>
        {
            Finding::Doubt(
                format!(
                    "{played} the last words differ from those after other results, but no number does."
                ),
                Some(Excerpt::whole(run)),
            )
        }

        _ => fail(format!(
            "{played}, no number that is printed at the end is the count of {}.",
            missing.join(", or of ")
        )),
    }
}

/// Whether ties are counted, even if they are not announced.
pub(super) fn counts_ties(case: &Case) -> bool {
    totals(case).is_some_and(|(_, [first, _], totals)| first.counts[2] > 0 && totals.0[2].is_some())
}

fn can_quit(survey: &Survey) -> bool {
    survey.replay.iter().flat_map(|it| it.no.last()).any(|it| !it.before.run.last().waits())
}

/// A program that swaps sides or starters names other players in its last game, and no more.
fn differ_only_in_order(first: &Parting, second: &Parting) -> bool {
    let shapes =
        |parting: &Parting| parting.lines.iter().map(|line| prose::shape(line)).collect::<Vec<_>>();
    shapes(first) == shapes(second)
}

fn totals<'a>(case: &'a Case) -> Option<(&'a Series, [Parting; 2], Totals)> {
    let dialect = case.survey.dialect();
    let [first, second] = &case.survey.replay.as_ref()?.series[..] else { return None };
    if !first.is_whole || !second.is_whole || first.games.is_empty() {
        return None;
    }
    // The totals may follow the marks, or the players, where those swap marks from game to game.
    let kinds: [fn(&Trial, usize) -> Option<Outcome>; 3] = [
        |trial, _| trial.game.outcome(),
        |trial, _| trial.game.outcome().map(|it| swapped(it, trial.game.first == Player::Two)),
        |trial, nth| trial.game.outcome().map(|it| swapped(it, nth % 2 == 1)),
    ];
    let readings = kinds.map(|kind| {
        let partings = [first, second].map(|series| {
            let count = |outcome| {
                series
                    .games
                    .iter()
                    .enumerate()
                    .filter(|(nth, (_, it))| kind(it, *nth) == Some(outcome))
                    .count()
            };
            Parting {
                lines: last_words(dialect, &series.games[series.games.len() - 1].1),
                counts: OUTCOMES.map(count),
            }
        });
        let totals = Totals::find(partings.each_ref(), &case.announcements[0].names);
        (first, partings, totals)
    });
    let whole = readings.iter().position(|(_, _, totals)| totals.0.iter().all(Option::is_some));
    readings.into_iter().nth(whole.unwrap_or(0))
}

fn swapped(outcome: Outcome, is_swapped: bool) -> Outcome {
    match outcome {
        Outcome::Win(side) if is_swapped => Outcome::Win(side.other()),
        _ => outcome,
    }
}

/// All but the boards, from a game's last move to the end of its run.
fn last_words(dialect: &Dialect, trial: &Trial) -> Vec<String> {
    let start = trial.game.turns.last().map_or(trial.game.opening, |turn| turn.reply);
    trial.run.exchanges[start..]
        .iter()
        .flat_map(|it| dialect.layout.outside(&it.lines))
        .cloned()
        .collect()
}

/// Where no series can be played, totals can still be seen to be absent: after one game two are 0.
fn after_one_game(survey: &Survey) -> Finding {
    let left = survey
        .replay
        .iter()
        .flat_map(|it| it.no.last().into_iter().chain(&it.partings))
        .map(|it| &it.before);
    let ended =
        survey.main().games.iter().filter(|it| it.is_sound() && it.ending().state == State::Ended);
    let ends: Vec<&Trial> =
        ended.chain(left.filter(|it| it.run.last().state == State::Ended)).collect();
    let numbers = |trial: &&Trial| {
        let (mut lines, earlier) =
            (last_words(survey.dialect(), trial), &trial.run.exchanges[..trial.game.last]);
        // Such as the headings of the board.
        lines.retain(|line| {
            prose::has_words(line) || earlier.iter().all(|it| !it.lines.contains(line))
        });
        Parting { lines, counts: [0; 3] }.numbers()
    };
    let of_kind =
        |outcome| ends.iter().filter(move |it| it.game.outcome() == Some(outcome)).map(numbers);
    let zeros = |numbers: &[usize]| numbers.iter().map(|&it| it == 0).collect::<Vec<_>>();
    let follows_the_winner = match [OUTCOMES[0], OUTCOMES[1]].map(|it| of_kind(it).next()) {
        [Some(one), Some(other)] => zeros(&one) != zeros(&other),
        _ => true,
    };
    let has_totals = follows_the_winner && ends.iter().map(numbers).all(|it| it.contains(&0));
    match ends.iter().min_by_key(|it| it.game.turns.len()).filter(|_| !has_totals) {
        Some(trial) => Finding::read(
            survey.dialect(),
            Excerpt::whole(&trial.run),
            "The program ends without printing any totals of wins and ties.".to_owned(),
        ),
        None => Finding::Hidden,
    }
}
