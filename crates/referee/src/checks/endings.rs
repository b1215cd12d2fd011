//! `wins` and `tie`: a game ends when it is over and no sooner, and its result is announced.

use tictactoe_assignment::Check;
use tictactoe_core::{Line, Outcome, Player};

use super::{Checks, Seen, tally};
use crate::experiment::{Ending, Experiment, Fault, Fit, Flaw, Remark, Winner};
use crate::interface::Opponent;
use crate::observations::{self, Results};
use crate::prose;
use crate::record::{
    Exchange, Finish, Likeness, Position, Printed, Prompt, SIDES, Sight, State, Trial,
};

pub(super) fn wins(checks: &Checks) -> Vec<Experiment> {
    let mut experiments = Vec::new();
    let mut lines: Vec<(Player, Line)> = Vec::new();
    for seen in checks.games() {
        experiments.extend(early_end(checks, seen, Check::Wins));
        let Some(side) = seen.trial.game.winner() else { continue };
        experiments.push(won_game(checks, seen, side));
        for line in Position::of(seen.trial.game.end()).lines_of(side) {
            if !lines.contains(&(side, line)) {
                lines.push((side, line));
            }
        }
    }
    // A side that never won may have been kept from it by a fault, and not by good play.
    let is_broken_off =
        |seen: Seen| matches!(seen.trial.game.finish, Finish::Unanswered | Finish::Strayed);
    let both_have_won = SIDES.iter().all(|side| lines.iter().any(|(winner, _)| winner == side));
    experiments.push(match lines.len() {
        16 => Experiment::AGREES,
        _ if checks.observations.endings_were_cut_short => Experiment::OUT_OF_TIME,
        0 => Experiment::HIDDEN,
        _ if !both_have_won && checks.games().any(is_broken_off) => Experiment::HIDDEN,
        count => Experiment::remark(Remark::LinesReached(count)),
    });
    experiments
}

pub(super) fn tie(checks: &Checks) -> Vec<Experiment> {
    let is_tied = |seen: &Seen| seen.trial.game.end().outcome() == Some(Outcome::Tie);
    let mut ties: Vec<Seen> = checks.games().filter(is_tied).collect();
    // Three cells that wrongly win do so on the ninth move too, and have cost `wins` already.
    let has_false_wins = checks.games().any(|seen| stops_early(seen) && is_called_a_win(seen));
    if has_false_wins && !ties.iter().all(|&seen| is_called_a_win(seen)) {
        ties.retain(|&seen| !is_called_a_win(seen));
    }
    let mut experiments: Vec<Experiment> =
        ties.iter().map(|&seen| tied_game(checks, seen)).collect();
    experiments.extend(checks.games().filter_map(|seen| early_end(checks, seen, Check::Tie)));
    for Seen { interface, trial, .. } in &ties {
        if let Some(board) = without_the_ninth_mark(checks, trial) {
            experiments.push(Experiment::diverges(
                Fault::EndsWithAFreeCell(interface.draw(board)),
                trial.excerpt(),
            ));
        }
    }
    if ties.is_empty() {
        experiments.push(no_tie(checks));
    }
    experiments
}

fn no_tie(checks: &Checks) -> Experiment {
    let observations = checks.observations;
    let computer = observations::computer(observations.games());
    if observations.endings_were_cut_short {
        Experiment::OUT_OF_TIME
    } else if computer.varies() == Some(false) && observations.games().all(|trial| trial.is_sound())
    {
        Experiment::remark(Remark::NoTieIsPossible)
    } else {
        Experiment::HIDDEN
    }
}

pub(super) fn won_game(checks: &Checks, seen: Seen, side: Player) -> Experiment {
    if let Some(experiment) = does_not_end(checks, seen) {
        return experiment;
    }
    let Seen { results, trial, .. } = seen;
    let (own, others) = (Outcome::Win(side), Outcome::Win(side.other()));
    let has_own_words = results.is_announced_as(trial, own);
    let is_named = results.names(trial, side);
    let names_only_the_loser = !is_named
        && !results.names.0[side as usize].is_empty()
        && results.names(trial, side.other());
    let is_like_the_others = results.adds_nothing_to(trial, others) == Some(true);
    let (flaw, wrong_outcome) = if results.is_announced_as(trial, Outcome::Tie) {
        (Flaw::CalledATie { has_own_words }, Outcome::Tie)
    } else if results.is_announced_as(trial, others)
        || results.adds_only_numbers_to(trial, others)
            && (names_only_the_loser
                || seen.interface.opponent == Opponent::Human && results.names_one_person(trial))
    {
        (Flaw::CalledTheOthersWin, others)
    } else if names_only_the_loser {
        (Flaw::NamesOnlyTheLoser, own)
    } else if is_named {
        return Experiment::AGREES;
    } else if is_like_the_others || results.news(trial).is_empty() {
        (Flaw::NoWinnerNamed, own)
    } else if results.adds_nothing_to(trial, Outcome::Tie) == Some(true) {
        (Flaw::OnlyWordsOfATie { has_own_words }, Outcome::Tie)
    } else {
        return Experiment::AGREES;
    };
    wrongly_announced(seen, flaw, wrong_outcome)
}

pub(super) fn tied_game(checks: &Checks, seen: Seen) -> Experiment {
    if let Some(experiment) = does_not_end(checks, seen) {
        return experiment;
    }
    let Seen { results, trial, .. } = seen;
    if let Some(win) = announced_win(seen.results, seen.trial) {
        return wrongly_announced(seen, Flaw::CalledAWin, win);
    }
    if !results.news(trial).is_empty() && !results.has_only_the_words_of_wins(trial) {
        Experiment::AGREES
    } else if !tally::counts_ties(checks) {
        wrongly_announced(seen, Flaw::NoTieAnnounced, Outcome::Tie)
    } else if is_worded_as_a_win(checks, seen) {
        wrongly_announced(seen, Flaw::WordedAsAWin, Outcome::Tie)
    } else {
        Experiment::remark(Remark::TieOnlyCounted)
    }
}

/// Whether a tie has the sentence of a win with something else filled in, as in "Player 3 wins".
fn is_worded_as_a_win(checks: &Checks, Seen { results, trial, .. }: Seen) -> bool {
    let shapes: Vec<String> =
        results.news(trial).iter().map(|line| prose::shape(&line.text)).collect();
    checks.games().any(|won| {
        let line = won
            .trial
            .game
            .outcome()
            .filter(|&outcome| outcome != Outcome::Tie)
            .and_then(|win| won.results.line_announcing(won.trial, win));
        line.is_some_and(|line| {
            prose::has_words(&line.text) && shapes.contains(&prose::shape(&line.text))
        })
    })
}

fn does_not_end(checks: &Checks, seen: Seen) -> Option<Experiment> {
    let (trial, reply) = (seen.trial, seen.trial.ending());
    let (flaw, site) = match trial.game.finish {
        // The line that asks is not where the result was missed, so it would mislead.
        Finish::GoesOn => (Flaw::AsksForAMove, None),
        Finish::MovesAfterTheEnd(_) => (Flaw::ComputerMovesAgain, None),
        _ if reply.state.is_broken() && !breaks_after_the_result(checks, seen) => {
            (Flaw::Breaks, reply.site.clone())
        }
        _ => return None,
    };
    Some(Experiment::diverges_at(Fault::WrongEnding(ending(seen), flaw), trial.excerpt(), site))
}

/// The place is the line that announces `outcome`, or the only line that there is.
fn wrongly_announced(seen: Seen, flaw: Flaw, outcome: Outcome) -> Experiment {
    let line = match flaw {
        Flaw::NoWinnerNamed | Flaw::NoTieAnnounced => None,
        _ => line_announcing(seen, outcome),
    };
    let fault = Fault::WrongEnding(ending(seen), flaw);
    Experiment::diverges_at(fault, seen.trial.excerpt(), line.and_then(|line| line.site))
}

fn line_announcing(Seen { results, trial, .. }: Seen, outcome: Outcome) -> Option<Printed> {
    let only_line = <[Printed; 1]>::try_from(results.announcement(trial)).ok();
    results.line_announcing(trial, outcome).or(only_line.map(|[line]| line))
}

/// Whether a program that broke at the end of a game had said something about it by then.
pub(super) fn breaks_after_the_result(checks: &Checks, seen: Seen) -> bool {
    let has_spoken = seen.results.news(seen.trial).iter().any(|line| prose::has_words(&line.text));
    // A message that is printed for ever does not end a game, unless every game ends like that.
    let is_hung = matches!(seen.trial.ending().state, State::Hung(_));
    let some_game_ends_well = checks.observations.games().any(|trial| trial.is_sound());
    has_spoken && !(is_hung && some_game_ends_well)
}

/// A game that the program leaves before it is over. Where its words do not show whether it was
/// taken for a win or a tie, both checks report it, and say how well it fits them.
pub(super) fn early_end(checks: &Checks, seen: Seen, check: Check) -> Option<Experiment> {
    let Seen { results, trial, .. } = seen;
    if !stops_early(seen) || trial.ending().state.is_broken() && !is_announced_early(seen) {
        return None;
    }
    let is_like_wins_alone = results.has_seen(Outcome::Win(Player::One))
        && results.adds_nothing_to(trial, Outcome::Tie) != Some(true);
    let (outcome, is_certain) = match announced_win(seen.results, seen.trial) {
        _ if results.is_announced_as(trial, Outcome::Tie) => (Outcome::Tie, true),
        Some(win) => (win, true),
        None if results.is_unlike_a_win(trial)
            || trial.game.marks() == 8 && !is_like_wins_alone =>
        {
            (Outcome::Tie, false)
        }
        None => (Outcome::Win(Player::One), false),
    };
    let is_for_this_check =
        check == Check::OnePlayer || (outcome == Outcome::Tie) == (check == Check::Tie);
    let fit = match (is_for_this_check, is_certain) {
        (true, true) => Fit::Certain,
        (true, false) => Fit::Likely,
        (false, false) => Fit::Unlikely,
        (false, true) => return None,
    };
    let line = if is_certain { line_announcing(seen, outcome) } else { None };
    let has_left = is_certain || has_left_the_game(checks, seen);
    let fault = Fault::EndsEarly { ending: ending(seen), fit, has_left };
    Some(Experiment::diverges_at(fault, trial.excerpt(), line.and_then(|line| line.site)))
}

/// Whether the program has ended, begun again, or asks what it asks after other games.
fn has_left_the_game(checks: &Checks, Seen { interface, trial, .. }: Seen) -> bool {
    let prompt = Prompt::of(trial.ending());
    let is_it = |asked: &Exchange| Prompt::of(asked).likeness(&prompt) > Likeness::Unlike;
    !trial.ending().waits()
        || interface.asks_for_a_move(trial.ending())
        || interface.way_in.iter().any(|step| is_it(&step.asked))
        || checks.observations.games().any(|other| other.is_sound() && is_it(other.ending()))
}

/// Whether a game that is not over gets the words of a result.
pub(super) fn is_announced_early(seen: Seen) -> bool {
    stops_early(seen)
        && (is_called_a_win(seen) || seen.results.is_announced_as(seen.trial, Outcome::Tie))
}

/// Whether a game that is over gets the words of another result than its own.
pub(super) fn is_called_another_result(results: &Results, trial: &Trial) -> bool {
    let is_called = |outcome| results.is_announced_as(trial, outcome);
    match trial.game.outcome() {
        Some(Outcome::Tie) => announced_win(results, trial).is_some(),
        Some(Outcome::Win(side)) => is_called(Outcome::Tie) && !is_called(Outcome::Win(side)),
        None => false,
    }
}

fn stops_early(Seen { trial, .. }: Seen) -> bool {
    trial.game.finish == Finish::StopsEarly && !trial.game.turns.is_empty()
}

fn is_called_a_win(seen: Seen) -> bool {
    announced_win(seen.results, seen.trial).is_some()
}

fn announced_win(results: &Results, trial: &Trial) -> Option<Outcome> {
    SIDES.map(Outcome::Win).into_iter().find(|&win| results.is_announced_as(trial, win))
}

/// The board on which a tie ends, if it lacks the computer's ninth mark although the program shows
/// the computer's last mark in other games. Then the computer did not get to move.
pub(super) fn without_the_ninth_mark(checks: &Checks, trial: &Trial) -> Option<Position> {
    let turn = trial.game.turns.last()?;
    let Sight::Other(board) = turn.sight else { return None };
    let shows_the_last_answer = |other: &Trial| {
        other.is_sound()
            && other
                .game
                .turns
                .last()
                .is_some_and(|turn| turn.answer.is_some() && turn.sight == Sight::Shown)
    };
    let is_cut_short = trial.game.outcome() == Some(Outcome::Tie)
        && board == Position::of(turn.after).with(turn.answer?, None)
        && checks.observations.games().any(shows_the_last_answer);
    is_cut_short.then_some(board)
}

fn ending(Seen { interface, results, trial }: Seen) -> Ending {
    let turn = trial.game.turns.last().expect("a game that has ended has a move");
    let position = Position::of(turn.after);
    let texts = |lines: Vec<Printed>| lines.into_iter().map(|line| line.text).collect();
    let winner =
        |side| Winner { side, name: interface.name(side), line: position.lines_of(side)[0] };
    let is_on_screen = turn.sight == Sight::Shown && interface.quirks.is_empty();
    let differs_from_ties = results.adds_nothing_to(trial, Outcome::Tie) == Some(false);
    Ending {
        typed: interface.lines(turn.cell),
        board: is_on_screen.then(|| interface.draw(position)),
        marks: position.count(),
        winner: trial.game.winner().map(winner),
        announcement: texts(results.announcement(trial)),
        news: texts(results.news(trial)),
        names: results.names.clone(),
        opponent: interface.opponent,
        is_inferred: interface.opponent == Opponent::Computer && trial.game.ends_unseen(),
        tie_words: differs_from_ties.then(|| results.typical_words(Outcome::Tie)),
    }
}
