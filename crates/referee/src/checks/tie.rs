//! `tie`: a full board without a line ends as a tie, and nothing earlier does.

use std::collections::BTreeSet;

use tictactoe_core::{Outcome, Player};

use super::case::{Case, Seen};
use super::finding::Finding;
use super::{early_end, phrases, tally};
use crate::record::{Finish, Sight};
use tictactoe_assignment::Check;

const WINS: [Outcome; 2] = [Outcome::Win(Player::One), Outcome::Win(Player::Two)];

pub(super) fn check(case: &Case) -> Finding {
    let ties: Vec<Seen> =
        case.games().filter(|it| it.trial.game.end().outcome() == Some(Outcome::Tie)).collect();
    let mut faults: Vec<(Seen, String)> =
        ties.iter().filter_map(|&seen| Some((seen, fault(case, seen)?))).collect();
    // Three cells that wrongly win do so on the ninth move too, and have cost `wins` already.
    if faults.len() < ties.len() && !early_end::faults(case, Check::Wins).is_empty() {
        faults.retain(|(seen, _)| {
            !WINS.iter().any(|&win| seen.said.is_announced_as(seen.trial, win))
        });
    }
    if let Some((Seen { dialect, trial, .. }, what)) = faults.first() {
        let position = trial
            .game
            .turns
            .last()
            .map(|turn| phrases::position(dialect, turn))
            .unwrap_or_default();
        let message = format!(
            "The board is full and there is no line{position}, but {what}. This happened in {}.",
            phrases::share(faults.len(), ties.len(), "tied game")
        );
        return Finding::read(dialect, trial.excerpt(), message);
    }
    let early = early_end::faults(case, Check::Tie);
    if let Some((seen, what)) = early.first() {
        let message = format!(
            "{what} This happened in {}.",
            phrases::share(early.len(), case.games().count(), "game")
        );
        return Finding::read(seen.dialect, seen.trial.excerpt(), message);
    }
    cut_short(&ties).unwrap_or(if ties.is_empty() { Finding::Hidden } else { Finding::HOLDS })
}

/// A tie without the computer's ninth mark, in a program that shows that mark in its other ties.
fn cut_short(ties: &[Seen]) -> Option<Finding> {
    let by_the_computer = |it: &&Seen| {
        it.trial.is_sound() && it.trial.game.turns.last().is_some_and(|it| it.answer.is_some())
    };
    let (short, whole): (Vec<&Seen>, Vec<&Seen>) =
        ties.iter().filter(by_the_computer).partition(|it| it.trial.game.ends_unseen());
    let Seen { dialect, trial, .. } = short.first().filter(|_| !whole.is_empty())?;
    let Sight::Other(board) = trial.game.turns.last()?.sight else { return None };
    let message = format!(
        "The game ends at {}, with a cell still free. This happened in {}.",
        dialect.draw(board),
        phrases::share(short.len(), ties.len(), "tied game")
    );
    Some(Finding::read(dialect, trial.excerpt(), message))
}

/// The words of a win and no others, as in "Player 3 wins" or "Player  wins".
fn is_worded_as_a_win(case: &Case, seen: Seen) -> bool {
    let letters = |it: Seen| -> BTreeSet<String> {
        let news = it.said.news(it.trial).join(" ").to_lowercase();
        news.split(|c: char| !c.is_alphabetic()).map(str::to_owned).collect()
    };
    let is_a_win = |it: &Seen| matches!(it.trial.game.outcome(), Some(Outcome::Win(_)));
    case.games().filter(is_a_win).any(|win| letters(seen).is_subset(&letters(win)))
}

/// What is wrong with the end of a tied game.
pub(super) fn fault(case: &Case, seen: Seen) -> Option<String> {
    let Seen { said, trial, .. } = seen;
    if trial.game.finish == Finish::GoesOn {
        return Some("the program asks for another move".to_owned());
    }
    if trial.ending().state.is_broken() && !early_end::breaks_afterwards(case, seen) {
        return Some(format!("the program {}", trial.ending().state));
    }
    let (claim, news) = (said.claim(trial), said.news(trial));
    let has_one_winner =
        !claim.winners.is_empty() && claim.winners.iter().all(|&it| it == claim.winners[0]);
    if has_one_winner
        || claim.is_a_win && !claim.is_a_tie && is_worded_as_a_win(case, seen)
        || WINS.iter().any(|&win| said.is_announced_as(trial, win)) && !claim.is_a_tie
    {
        return Some(format!("the program names a winner: {}", phrases::said(&news)));
    }
    let is_silent =
        news.is_empty() || WINS.iter().any(|&win| said.adds_nothing_to(trial, win) == Some(true));
    let is_a_fault = is_silent && !claim.is_a_tie && !tally::counts_ties(case);
    is_a_fault.then(|| {
        format!("the program does not say that it is a tie: it says {}", phrases::said(&news))
    })
}
