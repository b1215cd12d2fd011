//! `isComputerWin`, `isHumanWin`, `isTie` and `isDone`, on every position that a game can reach.

use anyhow::Result;
use tictactoe_assignment::{Check, Message};

use super::{Trials, cell_list, on_board};
use crate::methods::finding::FaultKind::Wrong;
use crate::methods::finding::Finding;
use crate::methods::method::Method;
use crate::methods::position::{COMPUTER, HUMAN, Position, REACHABLE};

/// Each may call those before it.
const TESTS: [Method; 4] =
    [Method::IsComputerWin, Method::IsHumanWin, Method::IsTie, Method::IsDone];

impl Trials<'_> {
    pub fn game_over_tests(&mut self) -> Result<Vec<(Method, Finding)>> {
        self.caller.restart();
        // Where one test is wrong, those that may rely on it are not blamed too.
        let mut positions = REACHABLE.clone();
        let mut findings = Vec::new();
        for method in TESTS {
            let asked = if method == Method::IsHumanWin { &*REACHABLE } else { &positions };
            let (finding, wrong) = self.game_over_test(method, asked)?;
            positions.retain(|position| wrong.binary_search(position).is_err());
            findings.push((method, finding));
        }
        Ok(findings)
    }

    /// Also returns the positions that it does not get right, sorted.
    fn game_over_test(
        &mut self,
        method: Method,
        positions: &[Position],
    ) -> Result<(Finding, Vec<Position>)> {
        let calls = self.caller.call_on_each(method, positions)?;
        let mut wrong = Vec::new();
        for (call, &position) in calls.iter().zip(positions) {
            let is_right = call.returned() == Some(right_answer(method, position))
                && call.board == position.as_str();
            if !is_right {
                wrong.push(position);
            }
        }
        let finding = match wrong.first() {
            Some(&smallest) => self.confirm(method, smallest)?,
            None if positions.is_empty() => Finding::Unknown,
            None => Finding::Works,
        };
        wrong.extend(positions.iter().skip(calls.len()));
        wrong.sort();
        Ok((finding, wrong))
    }

    /// Calls it once more in a fresh run, as it may have remembered an earlier board.
    fn confirm(&mut self, method: Method, position: Position) -> Result<Finding> {
        self.caller.restart();
        let call = self.caller.call(method, position)?;
        let is_about_a_tie = method == Method::IsTie
            || method == Method::IsDone && position.is_full() && !position.is_won();
        // A game that breaks or gets a wrong result may show it under any of three checks.
        let (own, any): (&'static [Check], &'static [Check]) = if is_about_a_tie {
            (&[Check::Tie], &[Check::Tie, Check::Wins, Check::Runs])
        } else {
            (&[Check::Wins], &[Check::Wins, Check::Tie, Check::Runs])
        };
        let Some(value) = call.returned() else {
            return Ok(self.did_not_return(method, any, &call, on_board("for", position)));
        };
        if let Some((cell, _)) = position.changes(&call.board).first() {
            let what = Message::from(format!("changes board[{cell}] "))
                .and(on_board("in", position))
                .and(", which it should only look at");
            return Ok(self.fault(method, any, Wrong, what));
        }
        if value == right_answer(method, position) {
            return Ok(Finding::Unknown);
        }
        let what = Message::from(format!("returns {value} "))
            .and(on_board("for", position))
            .and(format!(", although {}", truth(method, position)));
        Ok(self.fault(method, if value == "true" { any } else { own }, Wrong, what))
    }
}

fn right_answer(method: Method, position: Position) -> &'static str {
    let answer = match method {
        Method::IsComputerWin => position.line_of(COMPUTER).is_some(),
        Method::IsHumanWin => position.line_of(HUMAN).is_some(),
        Method::IsTie => position.is_full() && !position.is_won(),
        _ => position.is_full() || position.is_won(),
    };
    if answer { "true" } else { "false" }
}

/// The fact about a position that decides a test's answer.
fn truth(method: Method, position: Position) -> String {
    let marks: &[u8] = match method {
        Method::IsComputerWin => &[COMPUTER],
        Method::IsHumanWin => &[HUMAN],
        _ => &[COMPUTER, HUMAN],
    };
    for &mark in marks {
        if let Some(line) = position.line_of(mark) {
            return format!("{} has won with {}", char::from(mark), cell_list(&line));
        }
    }
    match *marks {
        [mark] if position == Position::EMPTY => {
            format!("three blanks in a row are no win for {}", char::from(mark))
        }
        [mark] => format!("{} does not have three in a row", char::from(mark)),
        _ if position.is_full() => "it is full and nobody has won".to_owned(),
        _ => "the game is not over".to_owned(),
    }
}
