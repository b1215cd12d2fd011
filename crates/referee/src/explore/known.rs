//! Playing through a new way in with the moves and the board that were learned through another.
//! That is surer than learning them anew, which is harder where the computer has taken a cell.

use anyhow::Result;

use super::driver::Driver;
use super::pilot::Pilot;
use super::play::{self, AtTheEnd};
use crate::interface::{Interface, Opponent, Step};
use crate::observations::Setup;
use crate::record::{Sight, Trial};
use crate::strategy::Goal;

/// The setup for these answers, if a whole game can be followed with either mark.
pub(super) fn setup(
    driver: &Driver,
    known: &Interface,
    answers: &[String],
    opponent: Opponent,
) -> Result<Option<Setup>> {
    let run = driver.run(answers)?;
    if run.exchanges.len() <= answers.len() || !known.asks_for_a_move(run.last()) {
        return Ok(None);
    }
    let mut interface =
        Interface { way_in: Step::all_of(&run, answers), opponent, ..known.clone() };
    interface.learn_move_prompt(run.last());
    let swapped = Interface { layout: interface.layout.with_marks_swapped(), ..interface.clone() };
    for interface in [interface, swapped] {
        let mut live = driver.start(0, answers)?;
        let pilot = Pilot::to(&[Goal::Tie(None)]);
        let game = play::game(&mut live, &interface, &pilot, AtTheEnd::MoveAgain)?;
        let trial = Trial { run: live.end(), game };
        let is_followed = trial.is_sound()
            && !trial.game.starts_unseen()
            && trial.game.turns.iter().rev().skip(1).all(|turn| turn.sight == Sight::Shown);
        if is_followed {
            return Ok(Setup::confirm(interface, trial));
        }
    }
    Ok(None)
}
