//! Playing a program to make a [`Survey`]. Nothing here gives a verdict.

mod answers;
mod branches;
mod driver;
mod endings;
mod follow;
mod learn;
mod names;
mod obstacle;
mod pieces;
mod pilot;
mod play;
mod refusals;
mod replay;
mod search;

use anyhow::Result;

use super::dialect::{Dialect, Opponent};
use super::record::Trial;
use super::survey::{Entrance, Obstacle, Survey};
use super::wording::Wording;
use answers::Hints;
use branches::Quest;
pub(super) use driver::{Driver, in_time};
use tictactoe_assignment::Assignment;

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
    AsAssigned,
}

pub(super) fn plays(driver: &Driver, assignment: Assignment) -> Result<Play> {
    let hints = Hints { wording: None, known: None, wanted: wanted(assignment) };
    let Ok(dialect) = search::way_in(driver, hints, &[], GLANCE_STARTS)? else {
        return Ok(Play::None);
    };
    let ends = |trial: &Trial| trial.game.outcome().is_some();
    if !ends(&dialect.first_game) && !endings::one_win_each(driver, &dialect)?.iter().any(ends) {
        return Ok(Play::None);
    }
    let has_the_mode =
        dialect.opponent == hints.wanted || in_mode(driver, hints, &dialect)?.is_some();
    Ok(if has_the_mode { Play::AsAssigned } else { Play::OtherMode })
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
    in_time(fill(driver, assignment, hints, &mut survey))?;
    Ok(Ok(survey))
}

fn wanted(assignment: Assignment) -> Opponent {
    if assignment == Assignment::Project3 { Opponent::Computer } else { Opponent::Human }
}

/// The way into the wanted kind of game, if the one that was found leads to the other kind.
fn in_mode(driver: &Driver, hints: Hints, found: &Dialect) -> Result<Option<Dialect>> {
    if found.opponent == hints.wanted {
        return Ok(None);
    }
    Ok(branches::explore(driver, hints, found, Quest::Opponent)?.1)
}

fn fill(driver: &Driver, assignment: Assignment, hints: Hints, survey: &mut Survey) -> Result<()> {
    if assignment == Assignment::Project3 && survey.dialect().opponent == Opponent::Computer {
        level_and_starter(driver, hints, survey)?;
    }
    let main = survey.dialect().clone();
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

/// Of several levels, the one that plays at random is the one that was assigned.
fn level_and_starter(driver: &Driver, hints: Hints, survey: &mut Survey) -> Result<()> {
    let main = survey.dialect();
    if !main.way_in.is_empty()
        && !endings::rolls_dice(driver, main)?
        && let (_, Some(level)) = branches::explore(driver, hints, main, Quest::Dice)?
    {
        survey.entrances = vec![Entrance::new(level)];
    }
    let (branches, other) = branches::explore(driver, hints, survey.dialect(), Quest::Starter)?;
    survey.entrances.extend(other.map(Entrance::new));
    survey.branches = Some(branches);
    Ok(())
}

fn one_player(driver: &Driver, hints: Hints, survey: &mut Survey) -> Result<()> {
    if survey.one_player.is_none() && survey.dialect().opponent == Opponent::Human {
        let hints = Hints { wanted: Opponent::Computer, ..hints };
        let (branches, found) =
            branches::explore(driver, hints, survey.dialect(), Quest::Opponent)?;
        survey.one_player = found.map(Entrance::new);
        survey.branches = Some(branches);
    }
    if let Some(entrance) = &mut survey.one_player {
        endings::sample(driver, entrance)?;
    }
    Ok(())
}
