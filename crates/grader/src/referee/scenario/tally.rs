//! `tally`: the totals after several wins for each side and several ties.

use anyhow::Result;
use tictactoe_core::Player::{One, Two};

use crate::check::{Check, Status};
use crate::referee::findings::Fault;
use crate::referee::read::{Legend, Next, Totals, View};
use crate::referee::session::Session;
use crate::referee::steer::Goal;

/// Three different totals, so that none can pass for another.
const GAMES: [Goal; 9] = [
    Goal::Win(One),
    Goal::Win(Two),
    Goal::Tie(None),
    Goal::NinthMoveWin(Some(One)),
    Goal::Win(Two),
    Goal::Win(One),
    Goal::Tie(None),
    Goal::Win(Two),
    Goal::Win(One),
];
const NAMES: [&str; 3] = ["Player 1's wins", "Player 2's wins", "the ties"];
const MOST_RUNS: usize = 4;

/// Settles the check from a run that was played for other reasons and has just been quit, if its
/// totals are telling and right. That saves a start and nine games.
pub(super) fn check_in_passing(session: &mut Session, last_game: &View, farewell: &View) {
    let totals @ [first, second, ties] = true_totals(session);
    let is_telling =
        first != second && second != ties && first != ties && totals.iter().all(|&it| it > 1);
    let has_every_ending = session.table.log.games.len() >= session.endings.len();
    if is_telling
        && has_every_ending
        && judge_totals(totals, last_game, farewell, &session.table.habits.legend).is_none()
    {
        session.findings.confirm(Check::Tally);
    }
}

fn true_totals(session: &Session) -> [u64; 3] {
    [session.tally.wins(One), session.tally.wins(Two), session.tally.ties()]
}

pub(super) fn count_games(session: &mut Session) -> Result<()> {
    if session.findings.is_settled(Check::Tally) {
        return Ok(());
    }
    if session.restarts_every_game || !try_series(session, &GAMES)? {
        let message = "The totals cannot be tried, because several games in a row do not work; see the other checks.";
        session.findings.settle(Check::Tally, Status::Review, message);
        return Ok(());
    }
    session.findings.confirm(Check::Tally);
    // Fewer games are shorter evidence.
    for games in [&GAMES[..1], &GAMES[1..2], &GAMES[2..3], &GAMES[4..]] {
        if session.findings.has_failed(Check::Tally) {
            try_series(session, games)?;
        }
    }
    Ok(())
}

/// Plays these games, quits and judges the totals. Tells whether it got that far.
fn try_series(session: &mut Session, games: &[Goal]) -> Result<bool> {
    for run in 0..MOST_RUNS {
        if !play_a_series(session, games, run)? {
            continue;
        }
        let last_game = session.table.log.view(session.table.log.len() - 1);
        let quit = session.quit()?;
        let expected = true_totals(session);
        if let Some(fault) =
            judge_totals(expected, &last_game, &quit.view, &session.table.habits.legend)
        {
            // Totals that follow from a result that was called wrongly are no second fault.
            let results_were_right =
                ![Check::Wins, Check::Tie].iter().any(|&it| session.findings.has_failed(it));
            let log = &session.table.log;
            let fault = fault.if_sure(results_were_right && quit.view.next == Next::Ended);
            session.findings.add(fault, log.evidence_until(log.len(), 1));
        }
        return Ok(true);
    }
    Ok(false)
}

/// Tells whether all the games were played in one run.
fn play_a_series(session: &mut Session, games: &[Goal], run: usize) -> Result<bool> {
    session.table.close();
    let mut count = 0;
    for (index, &goal) in games.iter().enumerate() {
        let fills_the_board = !matches!(goal, Goal::Win(_));
        let is_unsafe = session.findings.has_failed(Check::Tie)
            || session.avoid.contains(&Goal::NinthMoveWin(None)) && goal != Goal::Tie(None);
        let goal = match goal {
            Goal::Tie(_) if is_unsafe => continue,
            _ if fills_the_board && is_unsafe => Goal::Win(One),
            _ => goal,
        };
        let played = session.play(session.plan(goal, index + run * GAMES.len()))?;
        count += 1;
        if played.stopped || !session.table.is_open() || session.table.log.games.len() != count {
            return Ok(false);
        }
    }
    Ok(session.table.is_open())
}

/// Totals may come at the end of the run, or after each game.
fn judge_totals(
    expected: [u64; 3],
    last_game: &View,
    farewell: &View,
    legend: &Legend,
) -> Option<Fault> {
    let lines = [last_game.lines(), farewell.lines()].concat();
    let at_the_end = Totals::read(&farewell.lines(), legend);
    let totals = if at_the_end.is_complete() { at_the_end } else { Totals::read(&lines, legend) };
    let [first, second, ties] = expected;
    let fault = |instead: String| {
        let message = format!(
            "The totals should be {first} for Player 1, {second} for Player 2 and {ties} for ties, but {instead}."
        );
        Fault::new(Check::Tally, message)
    };
    let shown = totals.0.each_ref().map(|numbers| numbers.last().copied());
    if let Some(at) = (0..3).find(|&at| shown[at].is_some_and(|number| number != expected[at])) {
        let fault = fault(format!("they give {} as {}", NAMES[at], shown[at]?));
        return Some(fault.if_sure(!totals.0[at].contains(&expected[at])));
    }
    let missing = (0..3).find(|&at| shown[at].is_none())?;
    let is_somewhere = lines.iter().any(|line| legend.numbers(line).contains(&expected[missing]));
    // A total of nothing may be left out.
    let is_somewhere = is_somewhere || expected[missing] == 0;
    let instead = if is_somewhere { "the referee could not find" } else { "nothing gives" };
    Some(fault(format!("{instead} {}", NAMES[missing])).if_sure(!is_somewhere))
}
