//! Finding the line that announces the computer's move, and holding it to the board.

use std::collections::{BTreeMap, BTreeSet};

use tictactoe_core::Cell;

use crate::checks::finding::Finding;
use crate::checks::phrases;
use crate::dialect::Dialect;
use crate::perceive::prose;
use crate::record::{Excerpt, Sight, Trial};

/// A line is taken to announce the move if its numbers follow this many different cells.
const CELLS_ANNOUNCED: usize = 5;

/// The lines of one shape that came with one move of the computer's.
struct Said<'a> {
    cell: Cell,
    lines: Vec<&'a String>,
    is_right: bool,
    excerpt: Excerpt,
}

pub(super) fn wrong(dialect: &Dialect, games: &[Trial]) -> Option<Finding> {
    let by_shape = by_shape(dialect, games);
    let mut announcing =
        by_shape.values().filter(|all| is_mostly_right(all) || follows_the_cell(all));
    let said = announcing.find_map(|all| all.iter().find(|said| !said.is_right))?;
    let message = format!(
        "The computer says {}, but its mark is in {}, which is typed as {}.",
        phrases::quoted(said.lines.last()?),
        phrases::cell(said.cell),
        phrases::typed(&dialect.lines(said.cell))
    );
    Some(Finding::read(dialect, said.excerpt.clone(), message))
}

/// The lines that have as many numbers as a move has.
fn by_shape<'a>(dialect: &Dialect, games: &'a [Trial]) -> BTreeMap<String, Vec<Said<'a>>> {
    let mut by_shape: BTreeMap<String, Vec<Said>> = BTreeMap::new();
    for (trial, turn) in
        games.iter().flat_map(|trial| trial.game.turns.iter().map(move |turn| (trial, turn)))
    {
        let Some(cell) = turn.answer.filter(|_| turn.sight == Sight::Shown) else { continue };
        let key = numbers(&dialect.lines(cell).join(" "));
        let mut found: BTreeMap<String, Vec<&String>> = BTreeMap::new();
        for line in dialect.layout.outside(&trial.run.exchanges[turn.reply].lines) {
            if prose::has_words(line) && !key.is_empty() && numbers(line).len() == key.len() {
                found.entry(prose::shape(line)).or_default().push(line);
            }
        }
        for (shape, lines) in found {
            let is_right = lines.iter().any(|line| numbers(line) == key);
            let excerpt = Excerpt::until(&trial.run, turn.reply);
            by_shape.entry(shape).or_default().push(Said { cell, lines, is_right, excerpt });
        }
    }
    by_shape
}

fn is_mostly_right(all: &[Said]) -> bool {
    let right: Vec<Cell> = all.iter().filter(|it| it.is_right).map(|it| it.cell).collect();
    right.len() * 2 > all.len() && BTreeSet::from_iter(right).len() >= CELLS_ANNOUNCED
}

/// Each cell has a line of its own, as when it is counted from 0 and typed from 1.
fn follows_the_cell(all: &[Said]) -> bool {
    let by_cell: BTreeMap<Cell, _> = all.iter().map(|it| (it.cell, it.lines.last())).collect();
    all.iter().all(|it| by_cell[&it.cell] == it.lines.last())
        && BTreeSet::from_iter(by_cell.values()).len() == by_cell.len()
        && by_cell.len() >= CELLS_ANNOUNCED
        && all.len() > by_cell.len() + CELLS_ANNOUNCED
}

fn numbers(text: &str) -> Vec<usize> {
    let mut numbers: Vec<usize> =
        prose::terms(text).iter().filter_map(|it| it.parse().ok()).collect();
    numbers.sort_unstable();
    numbers
}
