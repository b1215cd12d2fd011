//! `processHumanMove`, with typed lines.

use anyhow::Result;
use tictactoe_assignment::{Check, Message};

use super::{Trials, on_board};
use crate::methods::caller::Call;
use crate::methods::finding::FaultKind::{OtherStructure, Unconfirmed, Wrong};
use crate::methods::finding::Finding;
use crate::methods::method::Method;
use crate::methods::position::{COMPUTER, HUMAN, Position};

const METHOD: Method = Method::ProcessHumanMove;
const ANY_MOVE: &[Check] = &[Check::Board, Check::Runs, Check::Wins];
const OFF_BOARD: &[Check] = &[Check::OffBoard];
const OCCUPIED: &[Check] = &[Check::Occupied];
/// No trial takes this cell, so it can follow any wrong answers.
const FREE_CELL: usize = 2;

impl Trials<'_> {
    pub fn process_human_move(&mut self) -> Result<Finding> {
        let first_cell = match self.find_first_cell()? {
            Ok(first_cell) => first_cell,
            Err(finding) => return Ok(finding),
        };
        self.first_cell = Some(first_cell);
        let accepts = self.accepts_every_cell(first_cell)?;
        if !accepts.works() {
            return Ok(accepts);
        }

        let number = |cell: i32| (cell + first_cell as i32).to_string();
        let [past, before, far, x_cell, o_cell] = [9, -1, 100, 4, 0].map(number);
        let only_x = Position::EMPTY.with(4, COMPUTER);
        let both = only_x.with(0, HUMAN);
        let off_board = self.refuses(
            OFF_BOARD,
            &[
                (Position::EMPTY, &[&past]),
                (Position::EMPTY, &[&before]),
                (Position::EMPTY, &[&far]),
                (Position::EMPTY, &[&past, &before, &far, &past]),
            ],
        )?;
        let mut occupied = self.refuses(
            OCCUPIED,
            &[(only_x, &[&x_cell]), (both, &[&o_cell]), (both, &[&x_cell, &o_cell, &x_cell])],
        )?;
        // One loop after the other refuses each kind of mistake alone, but not both in turn.
        let mut mixed = Finding::Works;
        if off_board.works() && occupied.works() {
            mixed = self.refuses(OFF_BOARD, &[(only_x, &[&x_cell, &past])])?;
            occupied = self.refuses(OCCUPIED, &[(only_x, &[&past, &x_cell])])?;
        }
        Ok(off_board.and(mixed).and(occupied).and(self.shows_the_board()?))
    }

    /// Types 4 and sees where the mark lands. The error says why that showed nothing.
    fn find_first_cell(&mut self) -> Result<Result<usize, Finding>> {
        let question = self.caller.call(METHOD, Position::EMPTY)?;
        if question.returned().is_some() {
            let what = "does not ask for a position";
            return Ok(Err(self.fault(METHOD, ANY_MOVE, OtherStructure, what)));
        }
        if !question.asks() {
            return Ok(Err(self.did_not_return(METHOD, ANY_MOVE, &question, "before it asks")));
        }
        let call = self.caller.type_line("4")?;
        if call.asks() {
            let what = "asks again when \"4\" is typed on an empty board";
            return Ok(Err(self.fault(METHOD, ANY_MOVE, Unconfirmed, what)));
        }
        if call.returned().is_none() {
            // It may want its positions in another form.
            return Ok(Err(Finding::Unknown));
        }
        Ok(match Position::EMPTY.changes(&call.board)[..] {
            [(cell @ (3 | 4), 'O')] => Ok(4 - cell),
            [(_, 'O')] => Err(Finding::Unknown),
            [(_, mark)] => {
                let what = format!("puts '{mark}' on the board, and not the capital letter 'O'");
                Err(self.fault(METHOD, ANY_MOVE, OtherStructure, what))
            }
            [] => {
                let what = "leaves board as it was when \"4\" is typed";
                Err(self.fault(METHOD, ANY_MOVE, OtherStructure, what))
            }
            _ => {
                let what = "changes more than one cell when \"4\" is typed";
                Err(self.fault(METHOD, ANY_MOVE, Unconfirmed, what))
            }
        })
    }

    fn accepts_every_cell(&mut self, first_cell: usize) -> Result<Finding> {
        for cell in 0..9 {
            let typed = (cell + first_cell).to_string();
            let when = when_typed(&[&typed], Position::EMPTY);
            if !self.caller.call(METHOD, Position::EMPTY)?.asks() {
                return Ok(Finding::Unknown);
            }
            let call = self.caller.type_line(&typed)?;
            if call.asks() {
                let what = Message::from("asks again ").and(when);
                return Ok(self.fault(METHOD, OFF_BOARD, Wrong, what));
            }
            if call.returned().is_none() {
                return Ok(self.did_not_return(
                    METHOD,
                    &[Check::OffBoard, Check::Runs],
                    &call,
                    when,
                ));
            }
            if !has_placed(&call, Position::EMPTY, cell) {
                let what = Message::from(format!("does not put 'O' in board[{cell}] ")).and(when);
                return Ok(self.fault(METHOD, ANY_MOVE, Unconfirmed, what));
            }
        }
        Ok(Finding::Works)
    }

    /// Each case is a position and wrong answers. It must ask again after each, and then take a move.
    fn refuses(
        &mut self,
        checks: &'static [Check],
        cases: &[(Position, &[&str])],
    ) -> Result<Finding> {
        let free = (FREE_CELL + self.first_cell.unwrap_or(0)).to_string();
        for &(position, answers) in cases {
            if !self.caller.call(METHOD, position)?.asks() {
                return Ok(Finding::Unknown);
            }
            for count in 1..=answers.len() {
                let call = self.caller.type_line(answers[count - 1])?;
                let when = when_typed(&answers[..count], position);
                if !call.asks() && call.returned().is_none() {
                    return Ok(self.did_not_return(METHOD, checks, &call, when));
                }
                let what = match position.changes(&call.board).first() {
                    Some((cell, mark)) => format!("puts '{mark}' in board[{cell}] "),
                    None if call.asks() => continue,
                    None => "does not ask again ".to_owned(),
                };
                return Ok(self.fault(METHOD, checks, Wrong, Message::from(what).and(when)));
            }
            let call = self.caller.type_line(&free)?;
            if !has_placed(&call, position, FREE_CELL) {
                let when = when_typed(&[answers, &[&free]].concat(), position);
                let what = Message::from(format!("does not put 'O' in board[{FREE_CELL}] "));
                return Ok(self.fault(METHOD, checks, Unconfirmed, what.and(when)));
            }
        }
        Ok(Finding::Works)
    }

    /// The starter's `playGame` leaves it to this method to show the board before a move.
    fn shows_the_board(&mut self) -> Result<Finding> {
        if !self.outline.has_starters_play_game() {
            return Ok(Finding::Works);
        }
        let before = self.caller.call(METHOD, Position::EMPTY)?.printed;
        let after = self.caller.call(METHOD, Position([COMPUTER; 9]).with(0, b' '))?.printed;
        Ok(if before == after && self.outline.is_written(Method::DisplayGameBoard) {
            self.fault(
                METHOD,
                &[Check::Board],
                Unconfirmed,
                "does not show the board before it asks",
            )
        } else {
            Finding::Works
        })
    }
}

fn has_placed(call: &Call, before: Position, cell: usize) -> bool {
    call.returned().is_some() && call.board == before.with(cell, HUMAN).as_str()
}

fn when_typed(lines: &[&str], position: Position) -> Message {
    let quoted: Vec<String> = lines.iter().map(|line| format!("\"{line}\"")).collect();
    Message::from(format!("when {} is typed ", quoted.join(" and then ")))
        .and(on_board("on", position))
}
