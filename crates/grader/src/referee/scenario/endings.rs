//! `wins` and `tie`: every line for each side, ties, ninth-move wins and near misses.

use anyhow::Result;
use tictactoe_core::Player;

use super::computer::starting;
use crate::check::{Check, Status};
use crate::referee::findings::Kind;
use crate::referee::session::Session;
use crate::referee::steer::{Goal, Route};
use crate::referee::table::Seating;

/// Against a computer. `docs/checks.md` has the arithmetic.
pub(in crate::referee) const GAMES_PER_GOAL: usize = 200;
/// Once a fault shows that the odds are not as reckoned.
const GAMES_AGAINST_THE_ODDS: usize = 50;
/// Once a goal has been missed, or with both sides in hand.
const FEW_GAMES: usize = 16;
const GAMES_FOR_NEAR_MISSES: usize = 200;
/// Faults that can put an ending out of reach.
const OBSTACLES: [Check; 8] = [
    Check::ComputerMove,
    Check::FirstPlayer,
    Check::Wins,
    Check::Tie,
    Check::OffBoard,
    Check::Occupied,
    Check::Board,
    Check::Runs,
];

pub(super) fn reach_every_ending(session: &mut Session) -> Result<()> {
    let goals = Goal::endings(Seating::usual(session.assignment()).computer);
    let mut missed = Vec::new();
    for &goal in &goals {
        if !reach(session, goal, missed.is_empty())? {
            missed.push(goal);
        }
    }
    show_near_misses(session)?;
    for (check, is_tie) in [(Check::Wins, false), (Check::Tie, true)] {
        let count = |goals: &[Goal]| {
            goals.iter().filter(|goal| matches!(goal, Goal::Tie(_)) == is_tie).count()
        };
        let (wanted, seen) = (count(&goals), count(&goals) - count(&missed));
        if seen == wanted {
            session.findings.confirm(check);
        } else if seen > 0 && is_obstructed(session) {
            let message = format!(
                "{seen} of the {wanted} endings were right. Another fault puts the rest out of reach."
            );
            session.findings.settle(check, Status::Pass, &message);
        } else {
            let message = format!(
                "The referee could reach only {seen} of the {wanted} endings that it tries for this check."
            );
            session.findings.settle(check, Status::Review, &message);
        }
    }
    Ok(())
}

fn is_obstructed(session: &Session) -> bool {
    OBSTACLES.iter().any(|&check| session.findings.has_failed(check))
}

fn reach(session: &mut Session, goal: Goal, odds_hold: bool) -> Result<bool> {
    let seating = Seating::usual(session.assignment());
    let is_seen = |session: &Session| session.endings.iter().any(|&game| goal.is_met(game));
    if is_seen(session) {
        return Ok(true);
    }
    let chance = |first| {
        if seating.computer { Route::chance(first, session.aim(seating, goal)) } else { 1.0 }
    };
    let chances = [Player::One, Player::Two].map(chance);
    let best = if chances[1] > chances[0] { Player::Two } else { Player::One };
    for salt in 0.. {
        let limit = match seating.computer {
            true if odds_hold && !is_obstructed(session) => GAMES_PER_GOAL,
            true if odds_hold || matches!(goal, Goal::Tie(_)) => GAMES_AGAINST_THE_ODDS,
            _ => FEW_GAMES,
        };
        if is_seen(session) || salt >= limit || session.avoid.contains(&goal) || chances == [0.0; 2]
        {
            break;
        }
        // A program that disobeys may do the opposite, or keep the choice of its first game.
        let disobeys = session.findings.has_failed(Check::FirstPlayer);
        if disobeys && salt % 4 == 0 {
            session.table.close();
        }
        let first = if disobeys && salt / 4 % 2 == 1 { best.other() } else { best };
        session.play(starting(first, session.plan(goal, salt)))?;
    }
    Ok(is_seen(session))
}

/// Lets each side hold every set of three cells that is no line.
fn show_near_misses(session: &mut Session) -> Result<()> {
    let mut idle = 0;
    let is_dear = is_obstructed(session) || session.restarts_every_game || session.table.is_slow();
    for salt in 0..if is_dear { 2 * FEW_GAMES } else { GAMES_FOR_NEAR_MISSES } {
        let left = session.near_misses;
        let patience = if is_dear { 4 } else { 40 };
        if left.count() == 0 || idle >= patience || session.findings.has(Kind::FalseWin) {
            break;
        }
        let first = if salt % 2 == 0 { Player::One } else { Player::Two };
        let plan = session.plan(Goal::NearMisses(left), salt);
        session.play(if plan.seating.computer { starting(first, plan) } else { plan })?;
        idle = if session.near_misses == left { idle + 1 } else { 0 };
    }
    Ok(())
}
