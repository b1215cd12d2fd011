//! `occupied`, `off-board` and `bad-input`: every kind of bad entry, several times running.

use anyhow::Result;
use tictactoe_core::{Cell, Game, Player};

use crate::Assignment;
use crate::check::Check;
use crate::referee::ask::{Format, Shape};
use crate::referee::judge::BadEntry;
use crate::referee::play::{BadEntries, Plan};
use crate::referee::session::Session;
use crate::referee::steer::Goal;

/// Which bad entries to type.
#[derive(Clone, Copy)]
enum Kind {
    /// A cell of the side to move, or of the other.
    Taken {
        own: bool,
    },
    /// At two prompts, only those with this half wrong: a program may keep the good half.
    OffBoard(usize),
    Garbled(usize),
}

pub(super) fn type_bad_entries(session: &mut Session) -> Result<()> {
    let two_lines =
        session.table.habits.format.is_some_and(|it| it.syntax.shape == Shape::TwoLines);
    let halves = 0..=usize::from(two_lines);
    let mut kinds = vec![Kind::Taken { own: false }, Kind::Taken { own: true }];
    kinds.extend(halves.clone().map(Kind::OffBoard));
    // Project 3 asks nothing about letters.
    kinds.extend(
        halves.map(Kind::Garbled).filter(|_| session.assignment() == Assignment::Assignment9),
    );

    let mut tried = Vec::new();
    for &kind in &kinds {
        // Both sides get a turn at each; a wrapped index shows best on an empty board.
        let moments: &[usize] = if kind.check() == Check::Occupied { &[2, 3] } else { &[0, 1, 2] };
        for &marks in moments {
            // A bad entry that counts as a move shows as an early tie.
            let goal = if marks == 2 && !session.findings.has_failed(Check::Tie) {
                Goal::Tie(None)
            } else {
                Goal::Win(Player::One)
            };
            if !session.findings.has_failed(kind.check()) {
                tried.extend(trial(session, goal, marks, &|format, game, next| {
                    odd(kind.entries(format, game, next))
                })?);
            }
        }
    }
    // A program with a loop for each kind of mistake forgets the first loop while in the second.
    let last_of_each = kinds.chunk_by(|a, b| a.check() == b.check()).filter_map(<[Kind]>::last);
    for (first, second) in
        last_of_each.clone().flat_map(|a| last_of_each.clone().map(move |b| (*a, *b)))
    {
        if first.check() != second.check()
            && [first, second].iter().all(|kind| !session.findings.has_failed(kind.check()))
        {
            let pair = |format, game, next| {
                [first, second]
                    .iter()
                    .filter_map(|kind| kind.entries(format, game, next).into_iter().next())
                    .collect()
            };
            trial(session, Goal::Win(Player::One), 2, &pair)?;
        }
    }
    tried.into_iter().for_each(|check| session.findings.confirm(check));
    Ok(())
}

/// Plays a game with bad entries in it, and returns the check that they tried.
fn trial(
    session: &mut Session,
    goal: Goal,
    marks: usize,
    entries: BadEntries,
) -> Result<Option<Check>> {
    let plan = Plan { trial: Some((marks, entries)), ..session.plan(goal, marks * 2) };
    let Some((last, earlier)) =
        session.play(plan)?.tried.split_last().map(|(last, earlier)| (last.clone(), earlier.len()))
    else {
        return Ok(None);
    };
    // The entry that went wrong may do so by itself, which is shorter evidence.
    if earlier > 0 && session.findings.has_failed(last.check) {
        let alone = |format, game, next| {
            entries(format, game, next).into_iter().skip(earlier).take(1).collect()
        };
        session.table.close();
        session.play(Plan { trial: Some((marks, &alone)), ..plan })?;
    }
    Ok(Some(last.check))
}

/// An odd number of entries, so that turns lost to them cannot cancel out.
fn odd(mut entries: Vec<BadEntry>) -> Vec<BadEntry> {
    while !entries.is_empty() && (entries.len() < 3 || entries.len().is_multiple_of(2)) {
        entries.push(entries[0].clone());
    }
    entries
}

impl Kind {
    fn check(self) -> Check {
        match self {
            Self::Taken { .. } => Check::Occupied,
            Self::OffBoard(_) => Check::OffBoard,
            Self::Garbled(_) => Check::BadInput,
        }
    }

    fn entries(self, format: Format, game: Game, next: Cell) -> Vec<BadEntry> {
        let (mut entries, half) = match self {
            Self::Taken { own } => {
                let owner = Some(if own { game.turn() } else { game.turn().other() });
                let cells = Cell::ALL.into_iter().filter(|&cell| game.board().get(cell) == owner);
                (cells.map(|cell| format.entry(cell)).collect(), None)
            }
            Self::OffBoard(half) => (format.off_board(next), Some(half)),
            Self::Garbled(half) => (format.garbled(next), Some(half)),
        };
        entries.retain(|entry| entry.lines.len() == 1 || entry.bad_part == half);
        entries.into_iter().map(|entry| BadEntry { check: self.check(), entry }).collect()
    }
}
