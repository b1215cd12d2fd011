//! A game that needs no process: correct, but for one flaw.

use std::time::Duration;

use anyhow::Result;
use tictactoe_core::{Cell, Outcome, Player};

use crate::record::{Position, State};
use crate::terminal::{Machine, Reply, Terminal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    None,
    HangsInMidGame,
    NoLastBoard,
    MissesAColumn,
    SilentTie,
    Overwrites,
    TakesTen,
    AnEmptyLineCostsTheTurn,
    KeepsTheBoard,
    AllowsOnePieceTwice,
    ForgetsTies,
    HumanAlwaysStarts,
    ComputerTakesTheFirstFreeCell,
    /// Only in one game in four, by its dice.
    ComputerSometimesPasses,
    OverwritesAfterAWarmStart,
    NeedsALibraryToWin,
    /// Each reply takes half a second.
    IsSlow,
    IsSlowAndMissesAColumn,
    SpinsOnAFullBoard,
}

#[derive(Clone, Copy)]
pub(super) struct Model {
    pub flaw: Flaw,
    pub has_a_computer: bool,
    pub is_guessed: bool,
}

thread_local! {
    /// The time that this test's models have said they took.
    pub(super) static SPENT: std::cell::Cell<Duration> = const { std::cell::Cell::new(Duration::ZERO) };
}

/// Each reply plays the whole run again, so the game can be written straight through.
struct Session {
    model: Model,
    seed: u64,
    typed: Vec<String>,
    shown: usize,
}

struct Program<'a> {
    model: Model,
    dice: u64,
    typed: std::slice::Iter<'a, String>,
    output: String,
}

impl Machine for Model {
    fn start(&self, seed: u64, warm: bool) -> Result<Box<dyn Terminal + '_>> {
        let flaw = match self.flaw {
            Flaw::OverwritesAfterAWarmStart if warm => Flaw::Overwrites,
            flaw => flaw,
        };
        Ok(Box::new(Session { model: Model { flaw, ..*self }, seed, typed: Vec::new(), shown: 0 }))
    }

    fn restarts_warm(&self) -> bool {
        true
    }
}

impl Terminal for Session {
    fn type_line(&mut self, line: &str) {
        self.typed.push(line.to_owned());
    }

    fn end_input(&mut self) {}

    fn reply(&mut self, patience: Duration) -> Result<Reply> {
        let mut program = Program {
            model: self.model,
            dice: self.seed,
            typed: self.typed.iter(),
            output: String::new(),
        };
        let state = program.main().err().unwrap_or(State::Ended);
        let output = program.output.split_off(self.shown);
        self.shown += output.len();
        let spent = match (&state, self.model.flaw) {
            (State::Hung(_), _) => patience,
            (_, Flaw::IsSlow | Flaw::IsSlowAndMissesAColumn) => Duration::from_millis(500),
            _ => Duration::ZERO,
        };
        SPENT.set(SPENT.get() + spent);
        Ok(Reply {
            output,
            printed: Vec::new(),
            site: None,
            state,
            spent,
            was_guessed: self.model.is_guessed,
        })
    }
}

impl Program<'_> {
    fn has(&self, flaw: Flaw) -> bool {
        self.model.flaw == flaw
    }

    fn ask(&mut self, prompt: &str) -> Result<String, State> {
        self.output += prompt;
        self.typed.next().cloned().ok_or(State::Waiting)
    }

    fn roll(&mut self, sides: usize) -> usize {
        self.dice = self.dice.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23);
        (self.dice >> 8) as usize % sides
    }

    fn main(&mut self) -> Result<(), State> {
        let mut marks = ["O".to_owned(), "X".to_owned()];
        if !self.model.has_a_computer {
            marks = [self.ask("First symbol? ")?, self.ask("Second symbol? ")?];
            while marks[0] == marks[1] && !self.has(Flaw::AllowsOnePieceTwice) {
                marks[1] = self.ask("Another symbol? ")?;
            }
        }
        let (mut board, mut totals) = (Position::default(), [0; 3]);
        loop {
            match self.game(&mut board, &marks)? {
                Outcome::Win(side) => totals[side as usize] += 1,
                Outcome::Tie => totals[2] += usize::from(!self.has(Flaw::ForgetsTies)),
            }
            if self.ask("Again (y/n)? ")? != "y" {
                self.output += &if self.has(Flaw::SilentTie) {
                    format!("{:?}\n", &totals[..2])
                } else {
                    format!("{totals:?}\n")
                };
                return Ok(());
            }
            board = if self.has(Flaw::KeepsTheBoard) { board } else { Position::default() };
        }
    }

    fn game(&mut self, board: &mut Position, marks: &[String; 2]) -> Result<Outcome, State> {
        let gives_way =
            self.model.has_a_computer && self.ask("Who is first (c=computer h=human)? ")? == "c";
        let mut side =
            if gives_way && !self.has(Flaw::HumanAlwaysStarts) { Player::Two } else { Player::One };
        let passes = self.has(Flaw::ComputerSometimesPasses) && self.roll(4) == 0;
        loop {
            let cell = if self.model.has_a_computer && side == Player::Two {
                if passes && board.count() == 3 { None } else { self.computer(*board) }
            } else {
                self.draw(*board, marks);
                self.human(*board, &marks[side as usize])?
            };
            *board = cell.map_or(*board, |cell| board.with(cell, Some(side)));
            if self.has(Flaw::HangsInMidGame) && board.count() == 4 {
                return Err(State::Hung("kept spinning".into()));
            }
            if self.has(Flaw::SpinsOnAFullBoard) && board.count() == 9 && side == Player::One {
                return Err(State::Hung("kept spinning".into()));
            }
            let is_missed = (self.has(Flaw::MissesAColumn)
                || self.has(Flaw::IsSlowAndMissesAColumn))
                && board.count() < 9
                && board
                    .lines_of(side)
                    .iter()
                    .all(|line| line.cells().map(Cell::index) == [1, 4, 7]);
            if !is_missed && let Some(outcome) = board.outcome() {
                return self.announce(*board, outcome, marks);
            }
            side = side.other();
        }
    }

    fn announce(
        &mut self,
        board: Position,
        outcome: Outcome,
        marks: &[String; 2],
    ) -> Result<Outcome, State> {
        if !self.has(Flaw::NoLastBoard) {
            self.draw(board, marks);
        }
        match outcome {
            Outcome::Win(_) if self.has(Flaw::NeedsALibraryToWin) => {
                return Err(State::Lacking("a fanfare".into()));
            }
            Outcome::Win(side) => self.output += &format!("Hooray for {}\n", marks[side as usize]),
            Outcome::Tie if self.has(Flaw::SilentTie) => {}
            Outcome::Tie => self.output += "Honours even\n",
        }
        Ok(outcome)
    }

    fn human(&mut self, board: Position, mark: &str) -> Result<Option<Cell>, State> {
        loop {
            let cell = match self.ask(&format!("Cell for {mark}: "))?.parse::<usize>() {
                Ok(10) if self.has(Flaw::TakesTen) => Cell::new(0),
                Ok(number) => number.checked_sub(1).and_then(Cell::new),
                Err(error)
                    if self.has(Flaw::AnEmptyLineCostsTheTurn)
                        && *error.kind() == std::num::IntErrorKind::Empty =>
                {
                    return Ok(None);
                }
                Err(_) => None,
            };
            if cell.is_some_and(|cell| board.get(cell).is_none() || self.has(Flaw::Overwrites)) {
                return Ok(cell);
            }
        }
    }

    fn computer(&mut self, board: Position) -> Option<Cell> {
        let free: Vec<Cell> =
            Cell::ALL.into_iter().filter(|&cell| board.get(cell).is_none()).collect();
        let pick = if self.has(Flaw::ComputerTakesTheFirstFreeCell) {
            0
        } else {
            self.roll(free.len().max(1))
        };
        free.get(pick).copied()
    }

    /// As messages name a position, but with each row on a line.
    fn draw(&mut self, board: Position, marks: &[String; 2]) {
        for row in board.0.chunks(3) {
            self.output.extend(
                row.iter().map(|cell| cell.map_or("-", |side| &marks[side as usize])).chain(["\n"]),
            );
        }
    }
}
