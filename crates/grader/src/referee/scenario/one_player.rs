//! `one-player`: the extra credit for a computer opponent. Any legal one counts.

use anyhow::Result;
use tictactoe_core::Player;

use crate::check::{Check, Status};
use crate::referee::ask::Wish;
use crate::referee::findings::Kind;
use crate::referee::play::Plan;
use crate::referee::read::Words;
use crate::referee::session::Session;
use crate::referee::steer::Goal;
use crate::referee::table::Seating;

/// A computer shows most of its faults on a crowded board, so half of the games aim at a tie.
const GOALS: [Goal; 4] =
    [Goal::Tie(None), Goal::Win(Player::Two), Goal::Tie(None), Goal::Win(Player::One)];
const GAMES: usize = 12;

pub(super) fn play_the_computer(session: &mut Session) -> Result<()> {
    session.table.close();
    let mut has_finished = false;
    for (salt, goal) in GOALS.into_iter().cycle().take(GAMES).enumerate() {
        let goal =
            if session.findings.has_failed(Check::Tie) { Goal::Win(Player::One) } else { goal };
        let plan = session.plan(goal, salt);
        let plan = Plan { seating: Seating { computer: true, ..plan.seating }, ..plan };
        let played =
            session.play_for(Check::OnePlayer, plan, "This is in a game for one player.")?;
        let choice = played.opening.find(|wish| matches!(wish, Wish::Players { .. }));
        if salt == 0 && choice.is_none() {
            let (status, message) = if played.opening.was_understood() {
                (Status::Skip, "Not attempted: the program does not ask how many are playing.")
            } else {
                (
                    Status::Review,
                    "The referee found no question about the number of players, but did not understand every question.",
                )
            };
            session.findings.settle(Check::OnePlayer, status, message);
            return Ok(());
        }
        if session.findings.has(Kind::Misdrawn) {
            let message =
                "The computer's moves cannot be followed on a board that is drawn wrongly.";
            session.findings.settle(Check::OnePlayer, Status::Review, message);
            return Ok(());
        }
        has_finished |= played.game.outcome().is_some();
        if let Some(case) = played.cases.first() {
            let guess = choice.filter(|choice| !has_finished && !choice.offered);
            let is_plain = guess.is_none_or(|guess| {
                guess.text == "1"
                    && guess
                        .question
                        .last()
                        .is_some_and(|line| Words::new(line).has("1|how many|number of"))
            });
            if !is_plain && guess.is_some_and(|guess| session.table.doubt(guess)) {
                session.table.close();
                continue;
            }
            session.findings.add(case.fault.clone().if_sure(is_plain), case.evidence.clone());
            return Ok(());
        }
        if has_finished && salt + 1 >= GOALS.len() && session.table.is_slow() {
            break;
        }
    }
    if has_finished {
        session.findings.confirm(Check::OnePlayer);
    }
    Ok(())
}
