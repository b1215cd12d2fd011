//! Playing a program, to make the [`Observations`]. Nothing here gives a verdict.
//!
//! [`search`] and [`learn`] find one way into a game. Each of [`branches`], [`endings`],
//! [`refusals`], [`replay`] and [`pieces`] then runs one kind of experiment through it. They use
//! [`words`] to guess what is worth typing; the rest of the crate cannot.

mod answers;
mod branches;
mod driver;
mod endings;
mod follow;
mod known;
mod learn;
mod obstacle;
mod pieces;
mod pilot;
mod play;
mod refusals;
mod replay;
mod search;
mod tidy;
mod wording;
mod words;

use anyhow::Result;
use tictactoe_assignment::Assignment;

use crate::interface::Opponent;
use crate::observations::{Observations, Obstacle, Setup};
use crate::record::{Finish, Trial};
use answers::Hints;
use branches::Change;
pub(crate) use driver::{Driver, in_time};
pub(crate) use wording::Moment;
pub use wording::Wording;
pub(crate) use words::{Opinion, opinion, suspicion};

/// The starts that finding a way in may take: for a grade, and to tell a game from other programs.
const SEARCH_STARTS: usize = 500;
const GLANCE_STARTS: usize = 300;

/// How well a program fits an assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Play {
    /// No game could be played to an end.
    None,
    /// Only against the computer where two people should play, or the reverse.
    OtherMode,
    /// It plays the kind of game that the handout asks for.
    AsAssigned,
}

pub(crate) fn plays(driver: &Driver, assignment: Assignment) -> Result<Play> {
    let hints = Hints { wording: None, known: None, wanted: wanted(assignment) };
    let Ok(setup) = search::way_in(driver, hints, &[], GLANCE_STARTS)? else {
        return Ok(Play::None);
    };
    let ends = |trial: &Trial| trial.game.outcome().is_some();
    if !ends(setup.first_game())
        && !endings::one_win_each(driver, &setup.interface)?.iter().any(ends)
    {
        return Ok(Play::None);
    }
    let has_the_mode = setup.interface.opponent == hints.wanted
        || in_wanted_mode(driver, hints, &setup)?.is_some();
    Ok(if has_the_mode { Play::AsAssigned } else { Play::OtherMode })
}

/// Running out of time is an error only if it happens before the way in is found.
pub(crate) fn explore(
    driver: &Driver,
    assignment: Assignment,
    wording: &Wording,
) -> Result<Result<Observations, Obstacle>> {
    let hints = Hints { wording: Some(wording), known: None, wanted: wanted(assignment) };
    let found = match search::way_in(driver, hints, &[], SEARCH_STARTS)? {
        Ok(setup) => setup,
        Err(obstacle) => return Ok(Err(obstacle)),
    };
    let mut observations = match in_wanted_mode(driver, hints, &found)? {
        Some(main) if found.interface.opponent == Opponent::Computer => {
            Observations { one_player: Some(found), ..Observations::new(main) }
        }
        Some(main) => Observations::new(main),
        None => Observations::new(found),
    };
    in_time(experiment(driver, assignment, hints, &mut observations))?;
    Ok(Ok(observations))
}

fn wanted(assignment: Assignment) -> Opponent {
    if assignment == Assignment::Project3 { Opponent::Computer } else { Opponent::Human }
}

/// The way into the wanted kind of game, if the one that was found leads to the other kind.
fn in_wanted_mode(driver: &Driver, hints: Hints, found: &Setup) -> Result<Option<Setup>> {
    if found.interface.opponent == hints.wanted {
        return Ok(None);
    }
    Ok(branches::explore(driver, hints, found, Change::Opponent)?.1)
}

/// Each step fills in its own part, so that what is done stays if time runs out.
fn experiment(
    driver: &Driver,
    assignment: Assignment,
    hints: Hints,
    observations: &mut Observations,
) -> Result<()> {
    // A match of several games may have been chosen, where single games are offered too.
    if observations.main().first_game().game.finish == Finish::Restarts
        && let (_, Some(single)) =
            branches::explore(driver, hints, observations.main(), Change::Asking)?
    {
        observations.setups = vec![single];
    }
    if assignment == Assignment::Project3 && observations.interface().opponent == Opponent::Computer
    {
        level(driver, hints, observations)?;
        let (branches, setups) = branches::starters(driver, hints, observations.main())?;
        observations.setups = setups;
        observations.branches = Some(branches);
    }
    endings::explore(driver, observations)?;
    observations.refusals = Some(refusals::explore(driver, assignment, observations)?);
    observations.replay = Some(replay::explore(driver, assignment, hints, observations)?);
    if assignment == Assignment::Assignment9 {
        observations.pieces = Some(pieces::explore(driver, observations.main())?);
        one_player(driver, hints, observations)?;
    } else {
        endings::test_the_dice(driver, &mut observations.setups)?;
    }
    variants(driver, hints, observations)?;
    observations.crash_after_nonsense =
        tidy::crash_after_nonsense(driver, observations.interface())?;
    observations.asks_past_the_end_of_input =
        driver.asks_past_the_end(&observations.interface().answers())?;
    Ok(())
}

/// Of several levels, the one that plays at random is the one that was assigned.
fn level(driver: &Driver, hints: Hints, observations: &mut Observations) -> Result<()> {
    let main = observations.main();
    if !main.interface.way_in.is_empty()
        && !endings::rolls_dice(driver, main)?
        && let (_, Some(level)) = branches::explore(driver, hints, main, Change::Dice)?
    {
        observations.setups = vec![level];
    }
    Ok(())
}

fn one_player(driver: &Driver, hints: Hints, observations: &mut Observations) -> Result<()> {
    if observations.one_player.is_none() && observations.interface().opponent == Opponent::Human {
        let hints = Hints { wanted: Opponent::Computer, ..hints };
        let (branches, found) =
            branches::explore(driver, hints, observations.main(), Change::Opponent)?;
        observations.one_player = found;
        observations.branches = Some(branches);
    }
    if let Some(setup) = &mut observations.one_player {
        endings::sample(driver, setup)?;
    }
    Ok(())
}

/// Beginners write the game out once for each choice of piece or starter, and one copy may be wrong.
fn variants(driver: &Driver, hints: Hints, observations: &mut Observations) -> Result<()> {
    let mut variants = Vec::from_iter(endings::other_toss(driver, observations.main())?);
    for setup in &observations.setups {
        variants.extend(branches::explore(driver, hints, setup, Change::Sides)?.1);
    }
    for mut variant in variants {
        let answers = variant.interface.answers();
        let is_new = variant.first_game().run.seed != observations.main().first_game().run.seed
            && variant.interface.opponent == Opponent::Human
            || observations.all_setups().all(|known| known.interface.answers() != answers);
        if is_new {
            endings::sample(driver, &mut variant)?;
            observations.variants.push(variant);
        }
    }
    Ok(())
}
