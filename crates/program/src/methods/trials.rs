//! Trying each method by calling it.

mod computer_move;
mod game_over;
mod human_move;
mod set_up;

use std::collections::BTreeMap;

use anyhow::Result;
use tictactoe_assignment::{Board, Check, Message};
use tictactoe_common::text;

use super::caller::{Call, Caller, Event};
use super::finding::{Fault, FaultKind, Finding};
use super::method::Method;
use super::outline::Outline;
use super::position::Position;
use crate::Program;

/// What the calls found for each method. `playGame` is given to students, and is not tried.
pub(super) struct Findings {
    pub methods: BTreeMap<Method, Finding>,
    /// Whether `main` was seen to reach `playGame`, and that to ask for a move in
    /// `processHumanMove`.
    pub saw_a_game: bool,
}

/// Calls every method. The outline must be one that can be called.
pub(super) fn try_all(program: &Program, outline: &Outline) -> Result<Findings> {
    let mut trials = Trials { caller: Caller::new(program, outline), outline, first_cell: None };
    let mut methods = BTreeMap::new();

    let initialize = trials.initialize_game_board()?;
    trials.caller.initializes = initialize.works();
    let has_other_blanks =
        initialize.faults().iter().any(|fault| fault.kind == FaultKind::OtherStructure);
    methods.insert(Method::InitializeGameBoard, initialize);
    let (first_player, human_first) = trials.determine_first_player()?;
    methods.insert(Method::DetermineFirstPlayer, first_player);
    // To such a program, no board that could be set here means what it should.
    if !has_other_blanks {
        methods.insert(Method::DisplayGameBoard, trials.display_game_board()?);
        methods.insert(Method::ProcessHumanMove, trials.process_human_move()?);
        methods.insert(Method::ProcessComputerMove, trials.process_computer_move()?);
        methods.extend(trials.game_over_tests()?);
    }
    let (main, saw_a_game) = trials.main(human_first)?;
    methods.insert(Method::Main, main);
    Ok(Findings { methods, saw_a_game })
}

struct Trials<'a> {
    caller: Caller<'a>,
    outline: &'a Outline<'a>,
    /// The number that the user types for the top left cell. A course may count from 1.
    first_cell: Option<usize>,
}

impl Trials<'_> {
    /// A fault at the method's own line. `what` goes on from the method's name.
    fn fault(
        &self,
        method: Method,
        checks: &'static [Check],
        kind: FaultKind,
        what: impl Into<Message>,
    ) -> Finding {
        let message = Message::from(self.outline.name(method)).and(" ").and(what).and(".");
        let place = self.outline.place_of(method);
        Finding::Faulty(vec![Fault { checks, kind, message, place }])
    }

    /// What it means that a call did not return. `when` ends the sentence.
    fn did_not_return(
        &self,
        method: Method,
        checks: &'static [Check],
        call: &Call,
        when: impl Into<Message>,
    ) -> Finding {
        match &call.event {
            Event::Hung => {
                let what = Message::from("does not finish ").and(when);
                self.fault(method, checks, FaultKind::Unconfirmed, what)
            }
            Event::Threw { error, line } => {
                // A variable that only main sets is null when a method is called by itself.
                let is_null = error.starts_with("java.lang.NullPointerException");
                let kind = if is_null { FaultKind::Unconfirmed } else { FaultKind::Wrong };
                let error = error.trim_start_matches("java.lang.").trim_start_matches("java.util.");
                let message = Message::from(self.outline.name(method))
                    .and(" crashes ")
                    .and(when)
                    .and(format!(" ({}).", text::clip(error, 100)));
                let place = self.outline.place_at(*line);
                Finding::Faulty(vec![Fault { checks, kind, message, place }])
            }
            Event::Returned(_) | Event::Asks(_) | Event::Unknown => Finding::Unknown,
        }
    }
}

/// Such as "for an empty board". Any other board is drawn.
fn on_board(preposition: &str, position: Position) -> Message {
    if position == Position::EMPTY {
        format!("{preposition} an empty board").into()
    } else {
        Message::from(format!("{preposition} ")).and(Board::from(position))
    }
}

/// Such as "cell 8" or "cells 2, 4 and 6".
fn cell_list(cells: &[usize]) -> String {
    let numbers: Vec<String> = cells.iter().map(usize::to_string).collect();
    match numbers.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("cells {} and {last}", others.join(", "))
        }
        _ => format!("cell {}", numbers.concat()),
    }
}
