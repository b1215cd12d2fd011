//! Reading the expected wording out of transcripts.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use tictactoe_core::{Cell, Line, Outcome, Player};

use super::{Moment, Speech, Wording, moments};
use crate::Assignment;
use crate::referee::ask::Ask;
use crate::referee::read::{Legend, Marks, Next};
use crate::referee::table::Exchange;
use crate::run::process::State;
use crate::transcript::Transcript;

impl Wording {
    /// Reads the assignment's transcripts that are marked `handout`, or all if none is.
    pub fn new(assignment: Assignment, transcripts: &[Transcript]) -> Result<Self> {
        let mut own: Vec<&Transcript> =
            transcripts.iter().filter(|it| it.assignment == assignment).collect();
        ensure!(
            !own.is_empty(),
            "no transcripts for {assignment}; add some in a folder named {}",
            assignment.id()
        );
        if own.iter().any(|transcript| transcript.header.handout) {
            own.retain(|transcript| transcript.header.handout);
        }
        let mut wording =
            Self { legend: Legend::new(assignment), expected: HashMap::new(), moves: Vec::new() };
        own.into_iter().for_each(|transcript| wording.add(transcript));
        Ok(wording)
    }

    fn add(&mut self, transcript: &Transcript) {
        let mut reader = Reader {
            legend: self.legend.clone(),
            pieces: Vec::new(),
            marks: Marks::default(),
            typed: Vec::new(),
            moves: Vec::new(),
        };
        let mut exchanges: Vec<Exchange> = Vec::new();
        let mut typed = None;
        for step in &transcript.steps {
            let mut exchange = Exchange::new(typed, step.output.clone(), State::Waiting);
            exchange.moment = reader.moment(exchanges.last(), &exchange, step.typed.is_none());
            typed = step.typed.as_ref().map(|typed| typed.as_str());
            exchanges.push(exchange);
        }
        for (at, moment) in moments(&exchanges, 0) {
            let (moment, swapped) = moment.unswapped();
            let speech = Speech::of(&exchanges[at].screen, moment, &reader.legend)
                .recast(self.legend.pieces, swapped);
            let known = self.expected.entry(moment).or_default();
            if !known.iter().any(|known| known.matches(&speech)) {
                known.push(speech);
            }
        }
        if self.moves.is_empty() {
            self.moves = reader.moves;
        }
    }
}

/// Follows a transcript by its boards.
struct Reader {
    legend: Legend,
    pieces: Vec<char>,
    marks: Marks,
    typed: Vec<String>,
    moves: Vec<(Vec<String>, Cell)>,
}

impl Reader {
    fn moment(
        &mut self,
        previous: Option<&Exchange>,
        exchange: &Exchange,
        is_last: bool,
    ) -> Option<Moment> {
        let before = self.marks;
        if let Some(grid) = exchange.screen.grids().next_back() {
            self.marks = self.legend.marks(grid);
        }
        let (Some(previous), Some(typed)) = (previous, &exchange.typed) else {
            return Some(Moment::Start);
        };
        match previous.next {
            _ if typed == "^D" => None,
            Next::Asks(Ask::Play) => Some(if is_last { Moment::No } else { Moment::Yes }),
            Next::Asks(Ask::First) => Some(Moment::First),
            Next::Asks(Ask::Players) => Some(Moment::Players),
            Next::Asks(Ask::Piece) => {
                self.pieces.extend(typed.trim().chars().next());
                self.legend = self.legend.with_pieces(&self.pieces);
                Some(Moment::Piece)
            }
            Next::Asks(Ask::Move) => {
                self.typed.push(typed.trim().to_owned());
                Some(self.moved(before))
            }
            _ => None,
        }
    }

    fn moved(&mut self, before: Marks) -> Moment {
        let marks = self.marks;
        let mut new = marks.differences(before);
        new.sort_by_key(|&cell| marks.get(cell));
        let Some(&cell) = new.first() else { return Moment::Unmoved };
        self.moves.push((std::mem::take(&mut self.typed), cell));
        let holds = |side: &Player| {
            Line::ALL.iter().any(|line| line.cells().iter().all(|&it| marks.get(it) == Some(*side)))
        };
        let win = [Player::One, Player::Two].into_iter().find(holds).map(Outcome::Win);
        let outcome = win.or((marks.count() == 9).then_some(Outcome::Tie));
        Moment::moved(outcome, new.len() > 1, marks.get(cell) == Some(Player::Two))
    }
}
