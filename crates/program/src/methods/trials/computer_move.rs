//! `processComputerMove`, with seeded dice.

use anyhow::Result;
use tictactoe_assignment::{Check, Message};

use super::{Trials, cell_list, on_board};
use crate::methods::finding::FaultKind::{OtherStructure, Unconfirmed, Wrong};
use crate::methods::finding::Finding;
use crate::methods::method::Method;
use crate::methods::position::{BLANK, HUMAN, Position, REACHABLE};

const METHOD: Method = Method::ProcessComputerMove;
const CHECKS: &[Check] = &[Check::ComputerMove, Check::Runs, Check::Board];
/// Fair dice miss one of nine cells in this many throws once in 10^12 programs.
const MOVES_ON_AN_EMPTY_BOARD: usize = 255;
const MOVES_BESIDE_ONE_MARK: usize = 30;

impl Trials<'_> {
    pub fn process_computer_move(&mut self) -> Result<Finding> {
        let chosen = match self.moves_on(&[Position::EMPTY; MOVES_ON_AN_EMPTY_BOARD])? {
            Ok(chosen) => chosen,
            Err(finding) => return Ok(finding),
        };
        let missed: Vec<usize> = (0..9).filter(|cell| !chosen.contains(cell)).collect();
        if !missed.is_empty() {
            let first = self.first_cell.unwrap_or(0);
            let missed: Vec<usize> = missed.iter().map(|cell| cell + first).collect();
            let what = match missed.len() {
                8 => format!("chooses cell {} every time", chosen[0] + first),
                _ => format!("never chooses {}", cell_list(&missed)),
            };
            let what = format!("{what}, in {MOVES_ON_AN_EMPTY_BOARD} calls on an empty board");
            return Ok(self.fault(METHOD, CHECKS, Wrong, what));
        }

        let mut crowded = vec![Position::EMPTY.with(4, HUMAN); MOVES_BESIDE_ONE_MARK];
        for cell in 0..9 {
            let is_last_move = |position: &&Position| {
                position.0[cell] == BLANK && position.count(BLANK) == 1 && !position.is_won()
            };
            crowded.extend(REACHABLE.iter().rev().filter(is_last_move).take(3));
        }
        Ok(self.moves_on(&crowded)?.err().unwrap_or(Finding::Works))
    }

    /// The cell that it takes in each position, or what went wrong first.
    fn moves_on(&mut self, positions: &[Position]) -> Result<Result<Vec<usize>, Finding>> {
        let calls = self.caller.call_on_each(METHOD, positions)?;
        let mut chosen = Vec::new();
        for (call, &position) in calls.iter().zip(positions) {
            if call.returned().is_none() {
                return Ok(Err(self.did_not_return(
                    METHOD,
                    CHECKS,
                    call,
                    on_board("on", position),
                )));
            }
            let (kind, what) = match position.changes(&call.board)[..] {
                [(cell, 'X')] if position.0[cell] != BLANK => {
                    (Wrong, format!("puts 'X' over the 'O' in board[{cell}]"))
                }
                [(cell, 'X')] => match self.misnamed(cell, &call.printed) {
                    Some(said) => (Unconfirmed, format!("prints {said} and marks board[{cell}]")),
                    None => {
                        chosen.push(cell);
                        continue;
                    }
                },
                [(_, mark)] => (OtherStructure, format!("puts '{mark}' in place of a capital 'X'")),
                [] if position == Position::EMPTY && chosen.is_empty() => {
                    (Unconfirmed, "puts no 'X'".to_owned())
                }
                [] => (Wrong, "sometimes puts no new 'X'".to_owned()),
                _ => (Wrong, "changes more than one cell".to_owned()),
            };
            let what = Message::from(what).and(" ").and(on_board("on", position));
            return Ok(Err(self.fault(METHOD, CHECKS, kind, what)));
        }
        Ok(Ok(chosen))
    }

    /// The one number that it printed, if that is not the user's number for the cell.
    fn misnamed(&self, cell: usize, printed: &str) -> Option<usize> {
        let digits = printed.split(|letter: char| !letter.is_ascii_digit());
        let numbers: Vec<usize> = digits.filter_map(|number| number.parse().ok()).collect();
        match numbers[..] {
            [said] if said != cell + self.first_cell? => Some(said),
            _ => None,
        }
    }
}
