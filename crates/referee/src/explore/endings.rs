//! The plain games: every ending, each from a start of its own.

use anyhow::Result;
use tictactoe_core::Player::{One, Two};
use tictactoe_core::{Cell, Game, Line};

use super::driver::Driver;
use super::pilot::Pilot;
use super::play;
use crate::interface::{Interface, Opponent};
use crate::observations::{self, Observations, Setup};
use crate::record::{Finish, Position, SIDES, Trial};
use crate::strategy::{Computer, FRUITLESS_GAMES, Goal, NearMisses};

/// The shares of a program's remaining time for the lines and a tie, and then for rarer slips.
const SHARE_FOR_LINES: f64 = 0.5;
const SHARE_FOR_SLIPS: f64 = 0.2;
/// If this many games go wrong before their end, and none goes right, more would add nothing.
const HOPELESS_GAMES: usize = 12;
/// A computer that plays by rules may have only a few gaps in them.
const MOST_GAMES_FOR_A_WIN: usize = 80;
/// A computer that makes illegal moves spoils most long games.
const MOST_GAMES_FOR_A_TIE: usize = 150;
const MOST_NEAR_MISS_GAMES: usize = 16;
const KINDS: [Goal; 3] = [Goal::Win(One), Goal::Win(Two), Goal::Tie(None)];
const MOST_DICE_GAMES: usize = 120;
/// A level has no dice, at a glance, if its first game comes again this often. A coin may give many
/// of the seeds to the other starter.
const REPEATS: usize = 4;
const MOST_SEEDS_FOR_REPEATS: u64 = 24;
const MOST_LAST_CELL_GAMES: usize = 30;
/// A fair coin falls the same way this many times more in one run of 64.
const TOSSES: u64 = 6;

pub(super) fn explore(driver: &Driver, observations: &mut Observations) -> Result<()> {
    let Observations { setups, endings_were_cut_short, .. } = observations;
    if setups[0].interface.opponent == Opponent::Human {
        *endings_were_cut_short = !every_line(driver, &mut setups[0])?;
        slips(driver, &mut setups[0])?;
        shorten_early_end(driver, &mut setups[0])
    } else {
        *endings_were_cut_short = !against_the_computer(driver, setups)?;
        full_boards(driver, setups)
    }
}

/// The endings that the program has got wrong.
pub(super) fn troubled<'a>(games: impl IntoIterator<Item = &'a Trial>) -> Vec<Goal> {
    let mut goals: Vec<Goal> = Vec::new();
    for trial in games {
        let goal = Goal::blamed_for(trial.game.end());
        if trial.game.end().outcome().is_some() && !trial.is_sound() && !goals.contains(&goal) {
            goals.push(goal);
        }
    }
    goals
}

pub(super) fn one_win_each(driver: &Driver, interface: &Interface) -> Result<Vec<Trial>> {
    let win = |side| play::from_the_start(driver, interface, 0, Pilot::to(&[Goal::Win(side)]));
    SIDES.into_iter().map(win).collect()
}

/// Plays for a goal between two people, unless a game has reached it. The seed stays the same, so
/// that a program that tosses for the first move always tosses alike.
fn reach(driver: &Driver, setup: &mut Setup, goal: Goal) -> Result<()> {
    for salt in 0..2 {
        if !is_hopeless(&setup.games) && !setup.games.iter().any(|trial| reaches(trial, goal)) {
            let pilot = Pilot { goals: &[goal], salt, ..Pilot::default() };
            let seed = setup.first_game().run.seed;
            setup.games.push(play::from_the_start(driver, &setup.interface, seed, pilot)?);
        }
    }
    Ok(())
}

/// Whether there was time for all.
fn every_line(driver: &Driver, setup: &mut Setup) -> Result<bool> {
    let limit = driver.allowance(SHARE_FOR_LINES);
    for goal in Goal::endings(false) {
        if driver.share_spent() > limit {
            return Ok(false);
        }
        reach(driver, setup, goal)?;
    }
    Ok(true)
}

fn slips(driver: &Driver, setup: &mut Setup) -> Result<()> {
    let limit = driver.allowance(SHARE_FOR_SLIPS);
    for goal in Goal::traps().into_iter().chain(Line::ALL.map(Goal::LateLine)) {
        if driver.share_spent() <= limit {
            reach(driver, setup, goal)?;
        }
    }
    let mut unseen = NearMisses::all();
    for trial in &setup.games {
        unseen.saw(trial.game.end());
    }
    for salt in 0..MOST_NEAR_MISS_GAMES {
        if unseen.count() == 0 || driver.share_spent() > limit || is_hopeless(&setup.games) {
            break;
        }
        let (goals, avoid) = (&[Goal::NearMisses(unseen)], &troubled(&setup.games));
        let pilot = Pilot { goals, avoid, salt, ..Pilot::default() };
        let trial = play::from_the_start(driver, &setup.interface, 0, pilot)?;
        unseen.saw(trial.game.end());
        setup.games.push(trial);
    }
    Ok(())
}

/// If a game ended too early, looks for a game of five moves that does: the starter takes the last
/// cell and two of the others that its mover held.
fn shorten_early_end(driver: &Driver, setup: &mut Setup) -> Result<()> {
    let early = setup.games.iter().filter(|trial| trial.game.finish == Finish::StopsEarly);
    let Some(trial) = early.min_by_key(|trial| trial.game.turns.len()).cloned() else {
        return Ok(());
    };
    let Some(last) = trial.game.turns.get(5..).and_then(<[_]>::last) else { return Ok(()) };
    let before = Position::of(last.before);
    let (own, others) =
        (before.cells_of(last.before.turn()), before.cells_of(last.before.turn().other()));
    for (index, &first) in own.iter().enumerate() {
        for &second in &own[index + 1..] {
            let mut game = Game::new(trial.game.first);
            let mut script = Vec::new();
            for cell in [first, others[0], second, others[1], last.cell] {
                script.push((game, cell));
                game.play(cell)?;
            }
            let pilot = Pilot { script, ..Pilot::to(&[Goal::Finish]) };
            let shorter = play::from_the_start(driver, &setup.interface, trial.run.seed, pilot)?;
            if shorter.game.finish == Finish::StopsEarly && shorter.game.turns.len() <= 5 {
                setup.games.push(shorter);
                return Ok(());
            }
        }
    }
    Ok(())
}

/// The same game between two people with another seed, if the program tosses for who starts.
pub(super) fn other_toss(driver: &Driver, setup: &Setup) -> Result<Option<Setup>> {
    let (interface, usual) = (&setup.interface, setup.first_game());
    if interface.opponent == Opponent::Computer {
        return Ok(None);
    }
    let beginning = usual.beginning();
    for seed in 1..=TOSSES {
        let run = driver.start(seed, &beginning.typed())?.end();
        if run
            .exchanges
            .iter()
            .zip(beginning.exchanges())
            .any(|(one, other)| !one.looks_like(other))
        {
            let game =
                play::from_the_start(driver, interface, seed, Pilot::to(&[Goal::Tie(None)]))?;
            return Ok(Setup::confirm(interface.clone(), game));
        }
    }
    Ok(None)
}

/// Whether there was time to play for every ending that the computer allows.
fn against_the_computer(driver: &Driver, setups: &mut [Setup]) -> Result<bool> {
    let mut computer = observations::computer(all(setups));
    // The later experiments repeat games of the first setup, so it needs one of each kind.
    for goal in KINDS {
        steer(driver, &mut setups[..1], &mut computer, &[goal])?;
    }
    let mut goals = [Goal::endings(true), Goal::traps()].concat();
    let (mut fruitless, limit) = (0, driver.allowance(SHARE_FOR_LINES));
    loop {
        let wanted = goals.len();
        goals.retain(|goal| !all(setups).any(|trial| reaches(trial, *goal)));
        if driver.has_hung() {
            // Each hang costs a new start of the program, and most come on a full board.
            goals.retain(|goal| matches!(goal, Goal::Line(..) | Goal::LineBesideEmpty(..)));
        }
        fruitless = if goals.len() < wanted { 0 } else { fruitless + 1 };
        let has_lost = all(setups).any(|trial| trial.game.winner() == Some(One));
        let patience = if has_lost { FRUITLESS_GAMES } else { MOST_GAMES_FOR_A_WIN };
        if driver.share_spent() > limit {
            // A computer that has never lost is slow because it thinks ahead, and allows few endings.
            return Ok(!has_lost && all(setups).count() > HOPELESS_GAMES
                || goals.iter().all(|goal| !matches!(goal, Goal::Line(..))));
        }
        if fruitless > patience || is_hopeless(all(setups)) || goals.is_empty() {
            return Ok(true);
        }
        // Rules may forbid the goal that looks likeliest, so each of the others gets its turn.
        let one = [goals[all(setups).count() % goals.len()]];
        if fruitless > 2 && computer.has_rules() && steer(driver, setups, &mut computer, &one)? {
            continue;
        }
        if !steer(driver, setups, &mut computer, &goals)? {
            return Ok(true);
        }
    }
}

/// A full board is where most goes wrong, so it gets more tries than a line does.
fn full_boards(driver: &Driver, setups: &mut [Setup]) -> Result<()> {
    let mut computer = observations::computer(all(setups));
    let limit = driver.allowance(SHARE_FOR_SLIPS);
    let ninth_move_wins = if driver.has_hung() { 0 } else { 3 };
    for (goal, wanted, most_games) in [
        (Goal::Tie(None), 1, MOST_GAMES_FOR_A_TIE),
        (Goal::NinthMoveWin(None), ninth_move_wins, FRUITLESS_GAMES),
    ] {
        for _ in 0..most_games {
            let is_done = all(setups).filter(|trial| reaches(trial, goal)).count() >= wanted
                || is_hopeless(all(setups))
                || driver.share_spent() > limit;
            if is_done || !steer(driver, setups, &mut computer, &[goal])? {
                break;
            }
        }
    }
    Ok(())
}

/// A quick look at whether other seeds give another first game.
pub(super) fn rolls_dice(driver: &Driver, setup: &Setup) -> Result<bool> {
    let first = setup.first_game();
    let mut repeats = 0;
    for seed in 1..=MOST_SEEDS_FOR_REPEATS {
        let again = play::from_the_start(driver, &setup.interface, seed, Pilot::repeating(first))?;
        // Dice that only decide who starts say nothing of the moves.
        if again.game.first != first.game.first {
            continue;
        }
        if again.game.end() != first.game.end() {
            return Ok(true);
        }
        repeats += 1;
        if repeats == REPEATS {
            break;
        }
    }
    Ok(false)
}

/// Plays on until it is clear whether the computer's moves vary, and whether they reach every cell.
pub(super) fn test_the_dice(driver: &Driver, setups: &mut [Setup]) -> Result<()> {
    if setups[0].interface.opponent == Opponent::Human || is_hopeless(all(setups)) {
        return Ok(());
    }
    let mut computer = observations::computer(all(setups));
    for round in 0..MOST_DICE_GAMES {
        match (computer.varies(), computer.untested_cell()) {
            (None, _) => {
                let seed = all(setups).count() as u64;
                let setup = &mut setups[round % setups.len()];
                let pilot = Pilot::repeating(&setup.games[round % setup.games.len()]);
                let trial = play::from_the_start(driver, &setup.interface, seed, pilot)?;
                observations::watch(&mut computer, &trial);
                setup.games.push(trial);
            }
            (Some(true), Some(cell)) => {
                _ = steer(driver, setups, &mut computer, &[Goal::LeaveFree(cell)])?
            }
            (Some(_), _) => break,
        }
    }
    // A computer whose dice never give some cell is apt to hang when no other is left.
    for _ in 0..MOST_LAST_CELL_GAMES {
        let cells = Cell::ALL.into_iter().filter(|&cell| !computer.has_freely_picked(cell));
        let goals: Vec<Goal> = cells.map(Goal::QuietLastCell).collect();
        if computer.has_hung
            || computer.varies() != Some(true)
            || !steer(driver, setups, &mut computer, &goals)?
        {
            break;
        }
    }
    Ok(())
}

/// A few games of each kind.
pub(super) fn sample(driver: &Driver, setup: &mut Setup) -> Result<()> {
    if setup.interface.opponent == Opponent::Human {
        return KINDS.into_iter().try_for_each(|goal| reach(driver, setup, goal));
    }
    let mut computer = observations::computer(&setup.games);
    for goal in KINDS.repeat(3) {
        if !driver.has_hung() || goal != Goal::Tie(None) {
            steer(driver, std::slice::from_mut(setup), &mut computer, &[goal])?;
        }
    }
    Ok(())
}

/// Plays one game through the setup that gives the best chance, unless there is none at all.
fn steer(
    driver: &Driver,
    setups: &mut [Setup],
    computer: &mut Computer,
    goals: &[Goal],
) -> Result<bool> {
    let (avoid, salt) = (troubled(all(setups)), all(setups).count());
    let pilot = Pilot { goals, avoid: &avoid, computer: Some(computer), salt, ..Pilot::default() };
    let mut best: Option<(f64, &mut Setup)> = None;
    for setup in setups {
        let has_started = |side: &_| setup.games.iter().any(|trial| trial.game.first == *side);
        let chances =
            SIDES.into_iter().filter(has_started).map(|side| pilot.chance(&setup.interface, side));
        let chance = chances.fold(0.0, f64::max);
        if chance > 0.0 && best.as_ref().is_none_or(|(known, _)| chance >= *known) {
            best = Some((chance, setup));
        }
    }
    let Some((_, setup)) = best else { return Ok(false) };
    let trial = play::from_the_start(driver, &setup.interface, salt as u64, pilot)?;
    observations::watch(computer, &trial);
    setup.games.push(trial);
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

fn all(setups: &[Setup]) -> impl Iterator<Item = &Trial> {
    setups.iter().flat_map(|setup| &setup.games)
}

fn is_hopeless<'a>(games: impl IntoIterator<Item = &'a Trial>) -> bool {
    let mut count = 0;
    for trial in games {
        if trial.game.end().outcome().is_some() || trial.game.finish == Finish::Left {
            return false;
        }
        count += 1;
    }
    count >= HOPELESS_GAMES
}
