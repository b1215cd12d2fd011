//! `wins`: a line ends the game at once with the right side named, and nothing else does.

use tictactoe_core::{Line, Outcome, Player};

use super::case::{Case, Seen};
use super::finding::Finding;
use super::{early_end, phrases};
use crate::dialect::Opponent;
use crate::perceive::lexicon::NAMES;
use crate::perceive::prose;
use crate::record::{Finish, Position};
use tictactoe_assignment::Check;

pub(super) fn check(case: &Case) -> Finding {
    let wins: Vec<(Seen, Player)> =
        case.games().filter_map(|seen| Some((seen, winner(seen)?))).collect();
    let faults: Vec<(Seen, Player, String)> = wins
        .iter()
        .filter_map(|&(seen, side)| Some((seen, side, fault(case, seen, side)?)))
        .collect();
    // The shortest game shows it best.
    if let Some((seen, side, what)) =
        faults.iter().min_by_key(|(seen, ..)| seen.trial.game.turns.len())
    {
        let wrong: Vec<(Seen, Player)> =
            faults.iter().map(|&(seen, side, _)| (seen, side)).collect();
        let message =
            format!("{}, but {what}. {}", three_in_a_row(*seen, *side), extent(&wrong, &wins));
        return Finding::read(seen.dialect, seen.trial.excerpt(), message);
    }
    let early = early_end::faults(case, Check::Wins);
    if let Some((seen, what)) = early.first() {
        let message = format!(
            "{what} This happened in {}.",
            phrases::share(early.len(), case.games().count(), "game")
        );
        return Finding::read(seen.dialect, seen.trial.excerpt(), message);
    }
    if let Some(&(seen, _)) = wins.iter().find(|&&(seen, side)| is_unclear(seen, side)) {
        let message = format!(
            "Whoever wins, the program says {}. The referee cannot tell whether that names the winner.",
            phrases::said(&seen.said.news(seen.trial))
        );
        return Finding::Doubt(message, Some(seen.trial.excerpt()));
    }
    match lines(&wins).len() {
        0 => Finding::Hidden,
        16 => Finding::HOLDS,
        count => Finding::Holds(Some(format!("Play could reach {count} of the 16 lines."))),
    }
}

fn winner(seen: Seen) -> Option<Player> {
    match seen.trial.game.end().outcome() {
        Some(Outcome::Win(side)) => Some(side),
        _ => None,
    }
}

/// What is wrong with the end of a game that `side` has won.
pub(super) fn fault(case: &Case, seen: Seen, side: Player) -> Option<String> {
    let Seen { dialect, said, trial } = seen;
    if trial.game.finish == Finish::GoesOn {
        return Some("the game goes on".to_owned());
    }
    if trial.ending().state.is_broken() && !early_end::breaks_afterwards(case, seen) {
        return Some(format!("the program {}", trial.ending().state));
    }
    let (claim, says) = (said.claim(trial), phrases::said(&said.news(trial)));
    let is_named = claim.winners.contains(&side);
    let is_like_the_others = said.adds_nothing_to(trial, Outcome::Win(side.other())) == Some(true);
    let is_addressed = claim.is_addressed && dialect.opponent == Opponent::Human;
    let is_like_a_tie = said.adds_nothing_to(trial, Outcome::Tie) == Some(true)
        && !claim.is_a_win
        && !is_its_own(seen, side);
    let what = if trial.game.ends_unseen() && !claim.is_a_win && claim.winners.is_empty() {
        return None;
    } else if claim.is_a_tie || said.is_announced_as(trial, Outcome::Tie) {
        "calls it a tie:"
    } else if !is_named && !claim.winners.is_empty() || is_its_own(seen, side.other()) {
        "names the other side:"
    } else if is_named {
        return None;
    } else if names(seen, side.other()) && !names(seen, side) && is_like_the_others {
        "says what it says when the other side wins:"
    } else if is_like_the_others && names_one_person(seen) {
        "names the same player whoever wins:"
    } else if is_addressed || names(seen, side) || is_unclear(seen, side) {
        return None;
    } else if is_like_the_others || said.news(trial).is_empty() {
        "does not say who won: it says"
    } else if is_like_a_tie {
        "says only what it says after a tie:"
    } else {
        return None;
    };
    Some(format!("the program {what} {says}"))
}

fn is_its_own(Seen { said, trial, .. }: Seen, side: Player) -> bool {
    said.is_announced_as(trial, Outcome::Win(side))
}

fn names(Seen { said, trial, dialect }: Seen, side: Player) -> bool {
    let is_its_name = |word: &String| said.names.side(word) == Some(side);
    dialect.opponent == Opponent::Human
        && said.news(trial).iter().any(|line| prose::words(line).iter().any(is_its_name))
}

fn names_one_person(Seen { said, trial, dialect }: Seen) -> bool {
    let words: Vec<String> = said.news(trial).iter().flat_map(|line| prose::words(line)).collect();
    let named = NAMES.iter().filter(|name| words.contains(&name.to_lowercase()));
    dialect.opponent == Opponent::Human && named.count() == 1
}

/// Both sides get the same unknown words, which a tie does not. They may mean "you win".
fn is_unclear(seen: Seen, side: Player) -> bool {
    let Seen { dialect, said, trial } = seen;
    dialect.opponent == Opponent::Human
        && said.adds_nothing_to(trial, Outcome::Win(side.other())) == Some(true)
        && said.adds_nothing_to(trial, Outcome::Tie) == Some(false)
        && said.claim(trial) == Default::default()
        && !said.is_understood()
        && !names(seen, side)
        && !names(seen, side.other())
}

fn three_in_a_row(Seen { dialect, trial, .. }: Seen, side: Player) -> String {
    let turn = trial.game.turns.last().expect("a game that is won has turns");
    let line = phrases::line(Position::of(turn.after).lines_of(side)[0]);
    let ninth = if Position::of(turn.after).count() == 9 { " with the ninth move" } else { "" };
    format!(
        "After {}, {} has completed {line}{ninth}{}",
        phrases::typed(&dialect.lines(turn.cell)),
        phrases::side(dialect, side),
        phrases::position(dialect, turn)
    )
}

fn lines(games: &[(Seen, Player)]) -> Vec<(Player, Line)> {
    let held = |&(seen, side): &(Seen, Player)| {
        Position::of(seen.trial.game.end()).lines_of(side).into_iter().map(move |line| (side, line))
    };
    let mut lines = Vec::new();
    games
        .iter()
        .flat_map(held)
        .for_each(|line| lines.extend((!lines.contains(&line)).then_some(line)));
    lines
}

fn extent(wrong: &[(Seen, Player)], all: &[(Seen, Player)]) -> String {
    let early: Vec<(Seen, Player)> = wrong
        .iter()
        .copied()
        .filter(|(seen, _)| Position::of(seen.trial.game.end()).count() < 9)
        .collect();
    match (lines(&early).len(), lines(all).len()) {
        _ if wrong.len() == all.len() => "No line at all is dealt with rightly.".to_owned(),
        (0, _) => "It goes wrong only for a line on the ninth move.".to_owned(),
        (wrong, 16) => format!("It goes wrong for {wrong} of the 16 lines (eight for each side)."),
        (wrong, all) => format!("It goes wrong for {wrong} of the {all} lines that play reached."),
    }
}
