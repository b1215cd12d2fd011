//! The games with one program: when to restart it, and what has been seen so far.

mod cause;

use anyhow::Result;
use tictactoe_core::{Cell, Game, Tally};

use super::findings::{Fault, Findings, Kind};
use super::judge;
use super::play::{Case, Plan, Played};
use super::read::Next;
use super::steer::{Computer, Goal, NearMisses};
use super::table::{Opening, Seating, Table};
use super::wording::Wording;
use crate::Assignment;
use crate::check::Check;
use cause::blame;

/// A run is ended after this much output, well short of what counts as a flood.
const OUTPUT_PER_RUN: usize = 1 << 20;
/// A program that replays by recursion runs out of stack in the end. From this game on, that is
/// the referee's doing.
const MORE_GAMES_THAN_PEOPLE_PLAY: usize = 12;

pub(super) struct Session<'a> {
    pub table: Table<'a>,
    pub findings: Findings,
    pub wording: &'a Wording,
    pub computer: Computer,
    /// Endings that the program gets wrong, and free cells that it refuses.
    pub avoid: Vec<Goal>,
    pub refused: Vec<Cell>,
    /// The endings that it got right, and the near misses that it has yet to see.
    pub endings: Vec<Game>,
    pub near_misses: NearMisses,
    /// How the last game of this run ended.
    pub previous: Option<Game>,
    /// The true totals of this run.
    pub tally: Tally,
    /// Whether a second game in a run is known to go wrong.
    pub restarts_every_game: bool,
    pub has_replayed: bool,
}

impl<'a> Session<'a> {
    pub fn new(table: Table<'a>, wording: &'a Wording) -> Self {
        Self {
            table,
            findings: Findings::default(),
            wording,
            computer: Computer::default(),
            avoid: Vec::new(),
            refused: Vec::new(),
            endings: Vec::new(),
            near_misses: NearMisses::all(),
            previous: None,
            tally: Tally::default(),
            restarts_every_game: false,
            has_replayed: false,
        }
    }

    pub fn assignment(&self) -> Assignment {
        self.table.habits.legend.assignment
    }

    pub fn plan(&self, goal: Goal, salt: usize) -> Plan<'static> {
        Plan { seating: Seating::usual(self.assignment()), goal, salt, trial: None }
    }

    /// Records a fault with the run so far as its evidence.
    pub fn report(&mut self, fault: Fault) {
        self.findings.add(fault, self.table.log.evidence());
    }

    /// Plays a game as the handout describes it, and records its faults.
    pub fn play(&mut self, plan: Plan) -> Result<Played> {
        let mut played = self.play_once(plan)?;
        self.has_replayed |= played.is_later && !played.stopped;
        let has_a_result = |case: &Case| {
            matches!(case.fault.check, Check::Wins | Check::Tie) && case.fault.kind != Kind::Doubt
        };
        let is_wrong = played.cases.iter().any(has_a_result);
        if !is_wrong && played.tried.is_empty() {
            self.near_misses.saw(played.game);
            self.endings.extend(played.game.outcome().map(|_| played.game));
        }
        for case in std::mem::take(&mut played.cases) {
            let case = self.trace(case, plan, &played)?;
            self.record(case, &played);
        }
        Ok(played)
    }

    /// Plays a game in which something is unusual, so that any new fault is `check`'s.
    pub fn play_for(&mut self, check: Check, plan: Plan, setting: &str) -> Result<Played> {
        let mut played = self.play_once(plan)?;
        played.cases.retain(|case| {
            !self.findings.knows(&case.fault) && case.fault.key() != (Check::Board, Kind::Plain)
        });
        for Case { fault, .. } in &mut played.cases {
            *fault = blame(check, fault, setting).if_sure(!self.findings.has(Kind::Misdrawn));
        }
        Ok(played)
    }

    fn record(&mut self, Case { fault, evidence, .. }: Case, played: &Played) {
        match fault.check {
            // Other ties may be fine.
            Check::Tie if fault.kind == Kind::WinOnFullBoard => {}
            Check::Wins | Check::Tie
                if played.game.outcome().is_some()
                    && (played.stopped || fault.kind != Kind::Doubt) =>
            {
                self.avoid.push(Goal::blamed_for(played.game));
            }
            Check::Replay if !self.findings.has(Kind::Misdrawn) => {
                self.restarts_every_game |= played.is_later
            }
            // What was learned from its boards until now may be false.
            Check::Board
                if fault.kind == Kind::Misdrawn
                    && !self.findings.knows(&fault)
                    && self.assignment() == Assignment::Project3 =>
            {
                (self.avoid, self.refused, self.computer) = Default::default();
            }
            _ => {}
        }
        self.findings.add(fault, evidence);
    }

    /// Gets to the start of a game, in a new run if this one cannot go on.
    pub fn begin(&mut self, seating: Seating) -> Result<Opening> {
        loop {
            if !self.table.is_open()
                || self.restarts_every_game
                || self.table.log.printed > OUTPUT_PER_RUN
            {
                self.table.open()?;
                (self.previous, self.tally) = Default::default();
            }
            let opening = self.table.begin(seating)?;
            if !opening.may_retry && !self.is_worn_out() {
                return Ok(opening);
            }
        }
    }

    pub fn end(&mut self, plan: Plan, start: usize, played: &mut Played) {
        if plan.seating.pieces.is_none()
            && plan.seating.computer == Seating::usual(self.assignment()).computer
        {
            self.compare_wording(start);
        }
        if self.is_worn_out() {
            played.cases.clear();
        }
        self.previous = Some(played.game);
        played.game.outcome().into_iter().for_each(|outcome| self.tally.record(outcome));
        if played.stopped {
            self.table.close();
        }
    }

    /// Says no to another game, and records what is wrong with the answer.
    pub fn quit(&mut self) -> Result<Opening> {
        let start = self.table.log.len();
        let quit = self.table.quit()?;
        match judge::farewell(&quit) {
            None => self.compare_wording(start),
            Some(_) if quit.may_retry => {}
            Some(fault) => {
                self.report(fault.if_sure(
                    self.table.waited_in_full() || !matches!(quit.view.next, Next::Stuck(_)),
                ))
            }
        }
        Ok(quit)
    }

    fn compare_wording(&mut self, start: usize) {
        for (end, fault) in self.wording.differences(&self.table.log.exchanges, start) {
            if !self.findings.knows(&fault) {
                self.findings.add(fault, self.table.log.evidence_until(end, 1));
            }
        }
    }

    fn is_worn_out(&self) -> bool {
        let is_too_deep =
            |error: &str| error.contains("RecursionError") || error.contains("StackOverflow");
        self.table.log.games.len() >= MORE_GAMES_THAN_PEOPLE_PLAY
            && matches!(&self.table.log.last().next, Next::Crashed(error) if is_too_deep(error))
    }
}
