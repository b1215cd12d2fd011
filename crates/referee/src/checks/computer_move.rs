//! `computer-move`: one legal move a turn, the one announced, and any cell by chance.

use std::collections::{BTreeMap, BTreeSet};

use tictactoe_core::{Cell, Player};

use super::{Checks, Seen, board, endings};
use crate::experiment::{Experiment, Fault};
use crate::interface::{Interface, Opponent};
use crate::observations::{self, Observations, Setup};
use crate::prose;
use crate::record::{Excerpt, Finish, Origin, Position, Printed, Sight};

/// A line is taken to announce the move if its numbers follow this many different cells.
const CELLS_ANNOUNCED: usize = 5;

/// A line with numbers in it that came with a move of the computer's.
struct Said {
    cell: Cell,
    line: Printed,
    is_right: bool,
    excerpt: Excerpt,
}

pub(super) fn check(checks: &Checks) -> Vec<Experiment> {
    let main = checks.observations.main();
    if main.interface.opponent == Opponent::Human {
        return vec![Experiment::diverges_overall(Fault::NoComputer, main.first_game().excerpt())];
    }
    let is_unanswered = |seen: Seen| seen.trial.game.finish == Finish::Unanswered;
    if board::never_shows_an_answer(checks) && checks.games().all(is_unanswered) {
        return vec![Experiment::HIDDEN];
    }
    let mut experiments: Vec<Experiment> = checks.games().map(last_answer).collect();
    experiments.extend(wrong_announcements(main));
    // Whether its moves vary is of no interest until they are legal.
    if !experiments.iter().any(|experiment| matches!(experiment, Experiment::Diverges(_))) {
        experiments.push(dice(checks.observations));
    }
    experiments
}

/// A game stops at the computer's first illegal move, so only its last answer can be one.
pub(super) fn last_answer(seen: Seen) -> Experiment {
    let Seen { interface, trial, .. } = seen;
    let Some(turn) = trial.game.turns.last() else { return Experiment::AGREES };
    let (typed, position) = (interface.lines(turn.cell), Position::of(turn.after));
    let fault = match (trial.game.finish, turn.sight) {
        (Finish::Unanswered, _) => {
            let asks_elsewhere = !interface.asks_for_a_move(trial.ending());
            let site = if asks_elsewhere { trial.ending().site.clone() } else { None };
            return Experiment::diverges_at(Fault::ComputerPasses(typed), trial.excerpt(), site);
        }
        (Finish::Strayed, Sight::Other(board)) => {
            let is_taken = |cell: &Cell| board.get(*cell) == Some(Player::Two);
            if position.cells_of(Player::One).iter().any(is_taken) {
                Fault::ComputerOverwrites(typed, interface.draw(board))
            } else {
                Fault::ComputerMisplays(typed, interface.draw(board))
            }
        }
        (Finish::StopsEarly, _)
            if turn.answer.is_none()
                && trial.ending().state.is_broken()
                && !endings::is_announced_early(seen) =>
        {
            Fault::ComputerBreaks(
                typed,
                interface.quirks.is_empty().then(|| interface.draw(position)),
            )
        }
        _ => return Experiment::AGREES,
    };
    Experiment::diverges(fault, trial.excerpt())
}

fn dice(observations: &Observations) -> Experiment {
    let computer = observations::computer(observations.games());
    let excerpt = observations.main().first_game().excerpt();
    match (computer.varies(), computer.shunned_cell(), computer.untested_cell()) {
        (Some(false), ..) => Experiment::diverges_overall(Fault::ComputerNeverVaries, excerpt),
        (Some(true), Some(cell), _) => {
            Experiment::diverges_overall(Fault::ComputerShuns(cell), excerpt)
        }
        (Some(true), None, None) => Experiment::AGREES,
        _ => Experiment::HIDDEN,
    }
}

/// Finds the line that announces the computer's moves, and holds it to the board.
fn wrong_announcements(setup: &Setup) -> Vec<Experiment> {
    let mut experiments = Vec::new();
    for all in lines_with_numbers(setup).into_values() {
        if !is_mostly_right(&all) && !follows_the_cell(&all) {
            continue;
        }
        for Said { cell, line, excerpt, .. } in all.into_iter().filter(|said| !said.is_right) {
            let typed = setup.interface.lines(cell);
            let fault = Fault::ComputerAnnouncesAnotherCell { said: line.text, cell, typed };
            experiments.push(Experiment::diverges_at(fault, excerpt, line.site));
        }
    }
    experiments
}

/// The lines that have as many numbers as a move has, by what printed them and by their shape.
fn lines_with_numbers(Setup { interface, games }: &Setup) -> BTreeMap<(Origin, String), Vec<Said>> {
    let mut all: BTreeMap<(Origin, String), Vec<Said>> = BTreeMap::new();
    for trial in games {
        for turn in trial.game.turns.iter().filter(|turn| turn.sight == Sight::Shown) {
            let Some(cell) = turn.answer else { continue };
            let key = numbers(&with_names_numbered(interface, &interface.lines(cell).join(" ")));
            let mut found: BTreeMap<(Origin, String), Said> = BTreeMap::new();
            for line in interface.said(&trial.run.exchanges[turn.reply]) {
                let text = with_names_numbered(interface, &line.text);
                let own = numbers(&text);
                if !prose::has_words(&text) || own.is_empty() || own.len() != key.len() {
                    continue;
                }
                // Of several such lines one may repeat the human's move, so any that is right will do.
                let kind = (line.origin(), prose::shape(&text));
                if !found.get(&kind).is_some_and(|known| known.is_right) {
                    let excerpt = Excerpt::until(&trial.run, turn.reply);
                    found.insert(kind, Said { cell, line, is_right: own == key, excerpt });
                }
            }
            for (kind, said) in found {
                all.entry(kind).or_default().push(said);
            }
        }
    }
    all
}

fn is_mostly_right(all: &[Said]) -> bool {
    let right: Vec<Cell> = all.iter().filter(|said| said.is_right).map(|said| said.cell).collect();
    right.len() * 2 > all.len() && BTreeSet::from_iter(right).len() >= CELLS_ANNOUNCED
}

/// Each cell has a line of its own, as when it is counted from 0 and typed from 1.
fn follows_the_cell(all: &[Said]) -> bool {
    let by_cell: BTreeMap<Cell, &String> =
        all.iter().map(|said| (said.cell, &said.line.text)).collect();
    all.iter().all(|said| *by_cell[&said.cell] == said.line.text)
        && BTreeSet::from_iter(by_cell.values()).len() == by_cell.len()
        && by_cell.len() >= CELLS_ANNOUNCED
        && all.len() > by_cell.len() + CELLS_ANNOUNCED
}

/// The text with a number in place of each name of a cell, such as "B2" or "mm". A name of one
/// letter may be a mark or a word, and is left.
fn with_names_numbered(interface: &Interface, text: &str) -> String {
    let numbered = |token: &str| {
        let is_named = |cell: &Cell| interface.lines(*cell).join(" ").eq_ignore_ascii_case(token);
        match Cell::ALL.into_iter().find(is_named) {
            Some(cell) if token.len() > 1 && !prose::is_number(token) => cell.index().to_string(),
            _ => token.to_owned(),
        }
    };
    prose::tokens(text).into_iter().map(numbered).collect::<Vec<_>>().join(" ")
}

fn numbers(text: &str) -> Vec<usize> {
    let mut numbers = prose::numbers(text);
    numbers.sort_unstable();
    numbers
}
