//! The plain games: every ending, each from a start of its own.

use anyhow::Result;
use tictactoe_core::Player::{One, Two};

use super::driver::Driver;
use super::pilot::Pilot;
use super::play;
use crate::dialect::{Dialect, Opponent};
use crate::record::{Finish, Trial};
use crate::strategy::{Computer, FRUITLESS_GAMES, Goal, NearMisses};
use crate::survey::{self, Entrance};

/// The share of a program's remaining time after which the endings give way to the other experiments.
const SHARE: f64 = 0.3;
/// If this many games go wrong before their end, and none goes right, more would add nothing.
const HOPELESS_GAMES: usize = 6;
/// A computer that always plays alike is often a slow and unbeatable one.
const FRUITLESS_GAMES_WITHOUT_DICE: usize = 10;
const MOST_NEAR_MISS_GAMES: usize = 16;
const KINDS: [Goal; 3] = [Goal::Win(One), Goal::Win(Two), Goal::Tie(None)];
const SAMPLE_GAMES: usize = 9;
const MOST_DICE_GAMES: usize = 120;

pub(super) fn explore(driver: &Driver, entrances: &mut [Entrance]) -> Result<()> {
    match entrances[0].dialect.opponent {
        Opponent::Human => between_people(driver, &mut entrances[0]),
        Opponent::Computer => against_the_computer(driver, entrances),
    }
}

/// The endings that the program has got wrong.
pub(super) fn troubled<'a>(games: impl IntoIterator<Item = &'a Trial>) -> Vec<Goal> {
    let wrong = games.into_iter().filter(|it| it.game.end().outcome().is_some() && !it.is_sound());
    let mut goals: Vec<Goal> = Vec::new();
    for goal in wrong.map(|trial| Goal::blamed_for(trial.game.end())) {
        goals.extend((!goals.contains(&goal)).then_some(goal));
    }
    goals
}

pub(super) fn one_win_each(driver: &Driver, dialect: &Dialect) -> Result<Vec<Trial>> {
    [One, Two]
        .map(|side| play::from_the_start(driver, dialect, 0, Pilot::to(&[Goal::Win(side)])))
        .into_iter()
        .collect()
}

/// The same seed throughout, so that a program that draws lots for the first move always draws alike.
fn between_people(driver: &Driver, Entrance { dialect, games }: &mut Entrance) -> Result<()> {
    let limit = driver.allowance(SHARE);
    let is_met = |games: &[Trial], goal: Goal| games.iter().any(|it| reaches(it, goal));
    let play = |goal: Goal, avoid: &[Goal], salt| {
        let pilot = Pilot { goals: &[goal], avoid, salt, ..Pilot::default() };
        play::from_the_start(driver, dialect, 0, pilot)
    };
    let mut goals = [Goal::traps(), Goal::endings(false)].concat();
    // A line on the ninth move would pass for that line, so the long games come last.
    goals.sort_by_key(|goal| matches!(goal, Goal::LastFree(..)));
    for (goal, salt) in goals.into_iter().flat_map(|goal| [(goal, 0), (goal, 1)]) {
        if is_hopeless(games.iter()) || driver.share_spent() > limit {
            return Ok(());
        }
        if !is_met(games, goal) {
            games.push(play(goal, &[], salt)?);
        }
    }
    let mut unseen = NearMisses::all();
    games.iter().for_each(|trial| unseen.saw(trial.game.end()));
    for salt in 0..MOST_NEAR_MISS_GAMES {
        if unseen.count() == 0 || driver.share_spent() > limit {
            break;
        }
        let trial = play(Goal::NearMisses(unseen), &troubled(&*games), salt)?;
        unseen.saw(trial.game.end());
        games.push(trial);
    }
    Ok(())
}

fn against_the_computer(driver: &Driver, entrances: &mut [Entrance]) -> Result<()> {
    let mut computer = survey::computer(all(entrances));
    // The later experiments repeat games of the first entrance, so it needs one of each kind.
    for goal in KINDS {
        steer(driver, &mut entrances[..1], &mut computer, &[goal])?;
    }
    let mut goals = [Goal::endings(true), Goal::traps()].concat();
    let (mut fruitless, limit) = (0, driver.allowance(SHARE));
    loop {
        let wanted = goals.len();
        goals.retain(|goal| !all(entrances).any(|it| reaches(it, *goal)));
        fruitless = if goals.len() < wanted { 0 } else { fruitless + 1 };
        let patience = if computer.varies() == Some(false) {
            FRUITLESS_GAMES_WITHOUT_DICE
        } else {
            FRUITLESS_GAMES
        };
        let is_done =
            fruitless > patience || is_hopeless(all(entrances)) || driver.share_spent() > limit;
        if is_done || !steer(driver, entrances, &mut computer, &goals)? {
            break;
        }
    }
    // A full board is where most goes wrong, so it gets more tries than a line does.
    let limit = driver.allowance(SHARE);
    for (goal, wanted) in [(Goal::Tie(None), 1), (Goal::NinthMoveWin(None), 3)] {
        for _ in 0..FRUITLESS_GAMES {
            let is_done = all(entrances).filter(|it| reaches(it, goal)).count() >= wanted
                || is_hopeless(all(entrances))
                || goal != Goal::Tie(None) && computer.varies() == Some(false)
                || driver.share_spent() > limit;
            if is_done || !steer(driver, entrances, &mut computer, &[goal])? {
                break;
            }
        }
    }
    Ok(())
}

/// A quick look at whether other seeds give another first game.
pub(super) fn rolls_dice(driver: &Driver, dialect: &Dialect) -> Result<bool> {
    let first = &dialect.first_game.game;
    for seed in 1..=3 {
        let pilot = Pilot { script: &first.turns, ..Pilot::to(&[Goal::Finish]) };
        if play::from_the_start(driver, dialect, seed, pilot)?.game.end() != first.end() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Plays on until it is clear whether the computer's moves vary, and whether they reach every cell.
pub(super) fn test_the_dice(driver: &Driver, entrances: &mut [Entrance]) -> Result<()> {
    let mut computer = survey::computer(all(entrances));
    let is_playable =
        entrances[0].dialect.opponent == Opponent::Computer && !is_hopeless(all(entrances));
    for round in (0..MOST_DICE_GAMES).take_while(|_| is_playable) {
        match (computer.varies(), computer.untested_cell()) {
            (None, _) => {
                let seed = all(entrances).count() as u64;
                let Entrance { dialect, games } = &mut entrances[round % entrances.len()];
                let pilot = Pilot {
                    script: &games[round % games.len()].game.turns,
                    goals: &[Goal::Finish],
                    ..Pilot::default()
                };
                let trial = play::from_the_start(driver, dialect, seed, pilot)?;
                survey::watch(&mut computer, &trial);
                games.push(trial);
            }
            (Some(true), Some(cell)) => {
                _ = steer(driver, entrances, &mut computer, &[Goal::LeaveFree(cell)])?
            }
            (Some(_), _) => break,
        }
    }
    // A computer that never takes some cell is apt to hang when no other is left.
    if let Some(cell) = computer.shunned_cell().filter(|_| !computer.has_hung) {
        for _ in 0..HOPELESS_GAMES {
            if computer.has_hung
                || !steer(driver, entrances, &mut computer, &[Goal::LastFree(Some(Two), cell)])?
            {
                break;
            }
        }
    }
    Ok(())
}

/// A few games of each kind.
pub(super) fn sample(driver: &Driver, entrance: &mut Entrance) -> Result<()> {
    let mut computer = survey::computer(&entrance.games);
    for goal in KINDS.into_iter().cycle().take(SAMPLE_GAMES) {
        steer(driver, std::slice::from_mut(entrance), &mut computer, &[goal])?;
    }
    Ok(())
}

/// Plays one game through the entrance that gives the best chance, unless there is none at all.
fn steer(
    driver: &Driver,
    entrances: &mut [Entrance],
    computer: &mut Computer,
    goals: &[Goal],
) -> Result<bool> {
    let (avoid, salt) = (troubled(all(entrances)), all(entrances).count());
    let pilot = Pilot { goals, avoid: &avoid, computer: Some(computer), salt, ..Pilot::default() };
    let chance = |entrance: &Entrance| {
        let starters = [One, Two]
            .into_iter()
            .filter(|&side| entrance.games.iter().any(|it| it.game.first == side));
        starters.map(|side| pilot.chance(&entrance.dialect, side)).fold(0.0, f64::max)
    };
    let chances = entrances.iter_mut().map(|entrance| (chance(entrance), entrance));
    let Some((_, entrance)) = chances.filter(|it| it.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))
    else {
        return Ok(false);
    };
    let trial = play::from_the_start(driver, &entrance.dialect, salt as u64, pilot)?;
    survey::watch(computer, &trial);
    entrance.games.push(trial);
    Ok(true)
}

fn reaches(trial: &Trial, goal: Goal) -> bool {
    let before_the_last_mark = trial.game.turns.last().map(|turn| {
        let mut game = turn.before;
        if turn.answer.is_some() {
            _ = game.play(turn.cell);
        }
        game
    });
    before_the_last_mark.into_iter().chain([trial.game.end()]).any(|game| goal.is_met(game))
}

fn all(entrances: &[Entrance]) -> impl Iterator<Item = &Trial> {
    entrances.iter().flat_map(|entrance| &entrance.games)
}

fn is_hopeless<'a>(games: impl Iterator<Item = &'a Trial>) -> bool {
    let ends: Vec<bool> = games
        .map(|it| it.game.end().outcome().is_some() || it.game.finish == Finish::Left)
        .collect();
    ends.len() >= HOPELESS_GAMES && !ends.contains(&true)
}
