//! Playing a program to make a [`Survey`]. Nothing here gives a verdict.

mod answers;
mod branches;
mod driver;
mod endings;
mod follow;
mod learn;
mod obstacle;
mod pieces;
mod pilot;
mod play;
mod refusals;
mod replay;
mod search;

use anyhow::Result;

use super::dialect::{Dialect, Opponent};
use super::survey::{Entrance, Obstacle, Survey};
use super::wording::Wording;
use crate::Assignment;
use answers::Hints;
pub(super) use driver::{Driver, OutOfTime};

/// The starts that finding a way in may take: for a grade, and to tell a game from other programs.
const SEARCH_STARTS: usize = 500;
const GLANCE_STARTS: usize = 200;

/// Whether the program is a game that can be played to an end.
pub(super) fn plays(driver: &Driver, assignment: Assignment) -> Result<bool> {
    let hints = Hints { wording: None, known: None, wanted: wanted(assignment) };
    let Ok(dialect) = search::way_in(driver, hints, &[], GLANCE_STARTS)? else { return Ok(false) };
    let ends = |trial: &super::record::Trial| trial.game.outcome().is_some();
    Ok(ends(&dialect.first_game) || endings::one_win_each(driver, &dialect)?.iter().any(ends))
}

/// Running out of time is an error only if it happens before the way in is found.
pub(super) fn explore(
    driver: &Driver,
    assignment: Assignment,
    wording: &Wording,
) -> Result<Result<Survey, Obstacle>> {
    let hints = Hints { wording: Some(wording), known: None, wanted: wanted(assignment) };
    let found = match search::way_in(driver, hints, &[], SEARCH_STARTS)? {
        Ok(dialect) => dialect,
        Err(obstacle) => return Ok(Err(obstacle)),
    };
    let (main, other) = match in_mode(driver, hints, &found)? {
        Some(main) => (main, Some(found)),
        None => (found, None),
    };
    let mut survey = Survey {
        entrances: vec![Entrance::new(main)],
        branches: None,
        refusals: Vec::new(),
        replay: None,
        pieces: None,
        one_player: other.filter(|it| it.opponent == Opponent::Computer).map(Entrance::new),
        asks_past_the_end_of_input: false,
    };
    match fill(driver, assignment, hints, &mut survey) {
        Err(error) if !error.is::<OutOfTime>() => Err(error),
        _ => Ok(Ok(survey)),
    }
}

fn wanted(assignment: Assignment) -> Opponent {
    if assignment == Assignment::Project3 { Opponent::Computer } else { Opponent::Human }
}

/// The way into the wanted kind of game, if the one that was found leads to the other kind.
fn in_mode(driver: &Driver, hints: Hints, found: &Dialect) -> Result<Option<Dialect>> {
    if found.opponent == hints.wanted {
        return Ok(None);
    }
    let branches = branches::explore(driver, hints, found, |it| it.opponent == hints.wanted)?;
    Ok(branches
        .into_iter()
        .filter_map(|branch| branch.found.ok())
        .find(|it| it.opponent == hints.wanted))
}

fn fill(driver: &Driver, assignment: Assignment, hints: Hints, survey: &mut Survey) -> Result<()> {
    let main = survey.dialect().clone();
    if assignment == Assignment::Project3 && main.opponent == Opponent::Computer {
        let is_other =
            |it: &Dialect| it.opponent == Opponent::Computer && it.starter() != main.starter();
        let branches = branches::explore(driver, hints, &main, is_other)?;
        let other =
            branches.iter().filter_map(|branch| branch.found.as_ref().ok()).find(|it| is_other(it));
        survey.entrances.extend(other.cloned().map(Entrance::new));
        survey.branches = Some(branches);
    }
    endings::explore(driver, &mut survey.entrances)?;
    refusals::explore(driver, assignment, survey)?;
    survey.replay = Some(replay::explore(driver, assignment, hints, survey)?);
    if assignment == Assignment::Assignment9 {
        survey.pieces = Some(pieces::explore(driver, &main)?);
        one_player(driver, hints, survey)?;
    } else {
        endings::test_the_dice(driver, &mut survey.entrances)?;
    }
    survey.asks_past_the_end_of_input = driver.asks_past_the_end(&main.answers())?;
    Ok(())
}

fn one_player(driver: &Driver, hints: Hints, survey: &mut Survey) -> Result<()> {
    let is_alone = |it: &Dialect| it.opponent == Opponent::Computer;
    if survey.one_player.is_none() && !is_alone(survey.dialect()) {
        let hints = Hints { wanted: Opponent::Computer, ..hints };
        let branches = branches::explore(driver, hints, survey.dialect(), is_alone)?;
        let found =
            branches.iter().filter_map(|branch| branch.found.as_ref().ok()).find(|it| is_alone(it));
        survey.one_player = found.cloned().map(Entrance::new);
        survey.branches = Some(branches);
    }
    if let Some(entrance) = &mut survey.one_player {
        endings::sample(driver, entrance)?;
    }
    Ok(())
}
