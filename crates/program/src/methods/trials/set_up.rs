//! `main`, `determineFirstPlayer`, `initializeGameBoard` and `displayGameBoard`.

use anyhow::Result;
use tictactoe_assignment::{Board, Check, Message};

use super::{Trials, cell_list, on_board};
use crate::methods::caller::Event;
use crate::methods::finding::FaultKind::{OtherStructure, Unconfirmed, Wrong};
use crate::methods::finding::Finding;
use crate::methods::method::Method;
use crate::methods::position::{COMPUTER, HUMAN, Position};

/// Ways to say who starts: the handout's first, and in each the computer's answer first.
const FIRST_PLAYER_ANSWERS: [[&str; 2]; 6] =
    [["c", "h"], ["C", "H"], ["computer", "human"], ["no", "yes"], ["n", "y"], ["2", "1"]];
const WAYS_TO_SAY_YES: [&str; 4] = ["yes", "y", "Y", "1"];
const MOST_QUESTIONS_BEFORE_A_MOVE: usize = 8;

impl Trials<'_> {
    pub fn initialize_game_board(&mut self) -> Result<Finding> {
        // A board that was never cleared looks full, so even a first game may end at once.
        const CHECKS: &[Check] = &[Check::Replay, Check::Board, Check::Runs, Check::Tie];
        let method = Method::InitializeGameBoard;
        let full = Position(*b"XOXXOOOXX");
        let call = self.caller.call(method, full)?;
        if call.returned().is_none() {
            return Ok(self.did_not_return(method, &[Check::Runs], &call, "when it is called"));
        }
        let length = call.board.chars().count();
        let left = Position::EMPTY.changes(&call.board);
        let cells: Vec<usize> = left.iter().map(|&(cell, _)| cell).collect();
        Ok(if length != 9 {
            let what = format!("leaves board with {length} cells, and not 9");
            self.fault(method, &[Check::Runs, Check::Board], OtherStructure, what)
        } else if let Some((cell, mark)) = left.iter().find(|(_, mark)| !"XO".contains(*mark)) {
            // The launcher reports Java's character zero as a question mark.
            let mark = if *mark == '?' { "another character".into() } else { format!("'{mark}'") };
            let what = format!("leaves {mark} in board[{cell}], and not a space");
            self.fault(method, &[Check::Runs, Check::Board], OtherStructure, what)
        } else if cells.len() == 9 {
            self.fault(method, CHECKS, Wrong, "leaves every old mark on the board")
        } else if !cells.is_empty() {
            let after = left
                .iter()
                .fold(Position::EMPTY, |board, &(cell, mark)| board.with(cell, mark as u8));
            let what = Message::from(format!("does not clear {}: it turns ", cell_list(&cells)))
                .and(Board::from(full))
                .and(" into ")
                .and(Board::from(after));
            self.fault(method, CHECKS, Wrong, what)
        } else {
            Finding::Works
        })
    }

    /// Also returns the answer that lets the human start.
    pub fn determine_first_player(&mut self) -> Result<(Finding, &'static str)> {
        const CHECKS: &[Check] = &[Check::FirstPlayer];
        let method = Method::DetermineFirstPlayer;
        let mut for_the_handouts = None;
        for answers in FIRST_PLAYER_ANSWERS {
            let mut values = Vec::new();
            for answer in answers {
                let question = self.caller.call(method, Position::EMPTY)?;
                if question.returned().is_some() {
                    let what = "does not wait for an answer";
                    return Ok((self.fault(method, CHECKS, Unconfirmed, what), "h"));
                }
                if !question.asks() {
                    return Ok((
                        self.did_not_return(method, CHECKS, &question, "before it asks"),
                        "h",
                    ));
                }
                values.extend(self.caller.type_line(answer)?.returned().map(str::to_owned));
            }
            if values == ["c", "h"] {
                return Ok((Finding::Works, answers[1]));
            }
            for_the_handouts.get_or_insert(values);
        }
        let finding = match for_the_handouts.as_deref() {
            Some([for_c, for_h]) => {
                let what = format!(
                    "returns '{for_c}' when \"c\" is typed, and '{for_h}' when \"h\" is typed"
                );
                self.fault(method, CHECKS, Unconfirmed, what)
            }
            _ => Finding::Unknown,
        };
        Ok((finding, "h"))
    }

    /// However the board is drawn, each mark in each cell must change what is printed.
    pub fn display_game_board(&mut self) -> Result<Finding> {
        const CHECKS: &[Check] = &[Check::Board, Check::Runs];
        let method = Method::DisplayGameBoard;
        let mut positions = vec![Position::EMPTY];
        for mark in [COMPUTER, HUMAN] {
            positions.extend((0..9).map(|cell| Position::EMPTY.with(cell, mark)));
        }
        let calls = self.caller.call_on_each(method, &positions)?;
        let empty = &calls[0].printed;
        let mut offsets = Vec::new();
        for (call, &position) in calls.iter().zip(&positions) {
            if call.returned().is_none() {
                return Ok(self.did_not_return(method, CHECKS, call, on_board("for", position)));
            }
            if call.printed.is_empty() {
                return Ok(self.fault(method, CHECKS, Unconfirmed, "prints nothing"));
            }
            if let Some((cell, _)) = position.changes(&call.board).first() {
                let what = format!("changes board[{cell}], which it should only print");
                return Ok(self.fault(method, CHECKS, Unconfirmed, what));
            }
            if let [(cell, _)] = Position::EMPTY.changes(position.as_str())[..] {
                if call.printed == *empty {
                    let what = Message::from(format!("does not show cell {cell}: it prints "))
                        .and(on_board("the same for", position))
                        .and(" as for an empty board");
                    return Ok(self.fault(method, CHECKS, Wrong, what));
                }
                let same = call.printed.bytes().zip(empty.bytes()).take_while(|(a, b)| a == b);
                offsets.push(same.count());
            }
        }
        Ok(match (1..9).find(|&cell| offsets[cell] < offsets[cell - 1]) {
            Some(cell) => {
                let what = format!("prints cell {cell} before cell {}", cell - 1);
                self.fault(method, CHECKS, Unconfirmed, what)
            }
            None => Finding::Works,
        })
    }

    /// Says yes until a game begins. Also returns whether that game asked for a move.
    pub fn main(&mut self, human_first: &str) -> Result<(Finding, bool)> {
        let mut first_ending = None;
        self.caller.initializes = false;
        for yes in WAYS_TO_SAY_YES {
            self.caller.restart();
            let mut call = self.caller.call(Method::Main, Position([b'?'; 9]))?;
            let mut has_begun = false;
            for _ in 0..MOST_QUESTIONS_BEFORE_A_MOVE {
                has_begun |= call.printers.contains(&Method::PlayGame);
                let Event::Asks(running) = &call.event else { break };
                let is_in_a_game = running.contains(&Method::PlayGame);
                if is_in_a_game && running.contains(&Method::ProcessHumanMove) {
                    return Ok((Finding::Works, true));
                }
                if has_begun && !is_in_a_game {
                    return Ok((Finding::Works, false));
                }
                has_begun |= is_in_a_game;
                let asks_who_starts = running.contains(&Method::DetermineFirstPlayer);
                call = self.caller.type_line(if asks_who_starts { human_first } else { yes })?;
            }
            if has_begun {
                let what = "ends after one game, without asking whether to play again";
                let finding = match call.event {
                    Event::Returned(_) => {
                        self.fault(Method::Main, &[Check::Replay], Unconfirmed, what)
                    }
                    // What goes wrong in a game is another method's fault.
                    _ => Finding::Works,
                };
                return Ok((finding, false));
            }
            first_ending.get_or_insert(call);
        }
        const CHECKS: &[Check] = &[Check::Runs];
        let finding = match first_ending {
            Some(call) if call.returned().is_some() => {
                let what = "ends without a game, even when \"yes\" is typed at every question";
                self.fault(Method::Main, CHECKS, Unconfirmed, what)
            }
            _ => Finding::Unknown,
        };
        Ok((finding, false))
    }
}
