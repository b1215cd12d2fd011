//! Taking a program through one game.

use anyhow::{Context, Result};
use tictactoe_core::{Cell, Game, Player};

use super::ask::{Axis, Format, complains};
use super::findings::{Fault, Kind};
use super::judge::{BadEntry, Judge, Ruling};
use super::read::{Grid, Marks, Next, View};
use super::session::Session;
use super::steer::{Aim, Goal, Route};
use super::table::{Opening, Seating};
use super::wording::Moment;
use crate::check::{Check, Evidence};
use crate::run::process::Stuck;

/// Given the format, the position and the move that will follow, the entries to be refused first.
pub(super) type BadEntries<'a> = &'a dyn Fn(Format, Game, Cell) -> Vec<BadEntry>;

#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub seating: Seating,
    pub goal: Goal,
    /// Picks among equally good moves.
    pub salt: usize,
    /// Bad entries to type once this many marks are on the board.
    pub trial: Option<(usize, BadEntries<'a>)>,
}

/// Where in a game a fault showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Opening,
    Move,
    BadEntry,
    /// A move after bad entries for this check.
    AfterTrial(Check),
}

pub(super) struct Case {
    pub fault: Fault,
    pub stage: Stage,
    pub evidence: Evidence,
}

pub(super) struct Played {
    pub opening: Opening,
    /// The last position that the referee is sure of.
    pub game: Game,
    pub starter: Player,
    pub last_grid: Option<Grid>,
    pub cases: Vec<Case>,
    /// The bad entries that were typed.
    pub tried: Vec<BadEntry>,
    /// Whether the game was given up before the program offered another.
    pub stopped: bool,
    /// Whether another game came before it in the same run.
    pub is_later: bool,
}

impl Session<'_> {
    /// Plays a game in the current run, or in a new one, and records no fault yet.
    pub fn play_once(&mut self, plan: Plan) -> Result<Played> {
        let opening = self.begin(plan.seating)?;
        let format = self.table.habits.format.context("the referee played before it knew how")?;
        let unusual = plan.seating.pieces.map_or(&[][..], |_| &self.table.log.pieces);
        let legend = self.table.habits.legend.with_pieces(unusual);
        let mut judge = Judge::new(legend, format, plan.seating.computer);
        judge.misdraws = self.findings.has(Kind::Misdrawn);
        let ruling = judge.opening(&opening, self.previous);
        let mut played = Played {
            game: judge.game,
            starter: starter(judge.game),
            last_grid: None,
            cases: Vec::new(),
            tried: Vec::new(),
            stopped: false,
            is_later: self.previous.is_some(),
            opening,
        };
        let start = self.table.log.games.last().copied().unwrap_or_default();
        self.apply(ruling, Stage::Opening, start, &mut played);
        self.play_moves(plan, &mut judge, format, &mut played)?;
        self.end(plan, start, &mut played);
        Ok(played)
    }

    fn play_moves(
        &mut self,
        plan: Plan,
        judge: &mut Judge,
        format: Format,
        played: &mut Played,
    ) -> Result<()> {
        let (mut trial, mut prompt) = (plan.trial, played.opening.view.clone());
        let mut route = self.route(plan, played.starter);
        while !played.stopped && judge.game.outcome().is_none() {
            let Some(cell) = route.choose(judge.game, plan.salt) else { break };
            let is_due = |&mut (at, _): &mut (usize, _)| {
                Marks::of(judge.game).count() >= at && judge.knows_the_starter
            };
            if let Some((_, entries)) = trial.take_if(is_due) {
                self.try_bad_entries(entries(format, judge.game, cell), judge, played)?;
                continue;
            }
            let start = self.table.log.len();
            let view = self.table.enter(&format.entry(cell))?;
            let ruling = judge.after_move(cell, &view);
            self.table.log.tag(start, Some(Moment::Unmoved));
            let moment = Moment::of_move(judge.game, ruling.reply.is_some(), plan.seating.computer);
            self.table.log.tag(self.table.log.len() - 1, Some(moment));
            if !ruling.stops {
                self.table.habits.took_a_move(&prompt);
            }
            let stage = played.tried.last().map_or(Stage::Move, |bad| Stage::AfterTrial(bad.check));
            self.apply(ruling, stage, start, played);
            if starter(judge.game) != played.starter {
                played.starter = starter(judge.game);
                route = self.route(plan, played.starter);
            }
            (played.game, played.last_grid) =
                (judge.game, view.grids.last().copied().or(played.last_grid));
            prompt = view;
            // With other pieces than usual, the first wrong board is the whole story.
            let is_misdrawn = played.cases.iter().any(|case| case.fault.kind == Kind::Misdrawn);
            played.stopped |= plan.seating.pieces.is_some() && is_misdrawn && !judge.misdraws;
        }
        played.stopped |= judge.game.outcome().is_none();
        Ok(())
    }

    fn try_bad_entries(
        &mut self,
        entries: Vec<BadEntry>,
        judge: &mut Judge,
        played: &mut Played,
    ) -> Result<()> {
        for bad in entries {
            if played.stopped || !self.table.can_enter(&bad.entry) {
                continue;
            }
            let start = self.table.log.len();
            let mut view = self.table.enter(&bad.entry)?;
            if bad.check == Check::BadInput
                && bad.entry.is_half_a_position()
                && awaits_the_other_half(&view)
            {
                view = self.table.say("99")?;
            }
            let ruling = judge.after_bad_entry(&bad, played.tried.len(), &view);
            self.table.log.tag(start, (bad.check != Check::BadInput).then_some(Moment::Unmoved));
            played.tried.push(bad);
            self.apply(ruling, Stage::BadEntry, start, played);
        }
        Ok(())
    }

    /// Takes a ruling on the exchanges from `start` on.
    fn apply(&mut self, ruling: Ruling, stage: Stage, start: usize, played: &mut Played) {
        if let Some((position, cell)) = ruling.reply {
            self.computer.saw(position, cell);
        }
        self.refused.extend(ruling.refused.filter(|_| stage == Stage::Move && !played.is_later));
        played.stopped |= ruling.stops;
        let has_hung =
            matches!(self.table.log.last().next, Next::Stuck(Stuck::Spinning | Stuck::Sleeping));
        self.computer.has_hung |=
            has_hung && ruling.faults.iter().any(|it| it.check == Check::ComputerMove);
        let is_sure = !self.table.has_guessed && (!has_hung || self.table.waited_in_full());
        for fault in ruling.faults {
            // What a fault makes a program say is not held against its wording too.
            if fault.kind != Kind::Doubt && fault.check != Check::Board {
                self.table.log.tag(start, None);
            }
            let fault = fault.if_sure(is_sure);
            if !played
                .cases
                .iter()
                .any(|case| case.fault.key() == fault.key() && case.stage == stage)
            {
                played.cases.push(Case { fault, stage, evidence: self.table.log.evidence() });
            }
        }
    }

    pub fn aim(&self, seating: Seating, goal: Goal) -> Aim<'_> {
        let computer = seating.computer.then_some(&self.computer);
        Aim { goal, avoid: &self.avoid, refused: &self.refused, computer }
    }

    fn route(&self, plan: Plan, starter: Player) -> Route {
        Route::new(starter, self.aim(plan.seating, plan.goal))
    }
}

fn starter(game: Game) -> Player {
    if Marks::of(game).count().is_multiple_of(2) { game.turn() } else { game.turn().other() }
}

/// A program that reads number by number takes half a position in silence.
fn awaits_the_other_half(view: &View) -> bool {
    matches!(view.next, Next::Asks(_))
        && view.grids.is_empty()
        && (view.lines.is_empty()
            || view.lines.len() == 1
                && Axis::of(&view.question).is_some()
                && !complains(&view.lines[0]))
}
