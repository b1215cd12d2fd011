//! `board`: the true position is shown before each move that is asked for, and at the end.

use tictactoe_core::Player;

use super::{Checks, Seen, endings};
use crate::experiment::{Experiment, Fault, Puzzle};
use crate::interface::{Interface, Opponent, QuirkKind};
use crate::observations::Observations;
use crate::prose;
use crate::record::{Excerpt, Exchange, Finish, Position, Sight, Trial, Turn};

pub(super) fn check(checks: &Checks) -> Vec<Experiment> {
    let mut experiments = misdrawn_cells(checks.observations.interface());
    for seen in checks.games() {
        experiments.push(first_board(seen.interface, seen.trial, None, 1));
        experiments.push(later_boards(checks, seen));
    }
    experiments.extend(later_games(checks.observations));
    experiments
}

fn misdrawn_cells(interface: &Interface) -> Vec<Experiment> {
    let mut experiments = Vec::new();
    for quirk in &interface.quirks {
        let (typed, cell) = (interface.lines(quirk.cell), quirk.cell);
        let fault = match quirk.kind {
            QuirkKind::Refused => continue,
            QuirkKind::Hidden => Fault::MarkNotShown { typed, cell },
            QuirkKind::Misplaced(board) => {
                let (mover, shown) = (interface.name(Player::One), interface.draw(board));
                Fault::WrongBoard { typed, cell, mover, shown }
            }
        };
        experiments.push(Experiment::diverges(fault, quirk.excerpt.clone()));
    }
    experiments
}

fn later_games(observations: &Observations) -> Vec<Experiment> {
    let mut experiments = Vec::new();
    let Some(replay) = &observations.replay else { return experiments };
    if let Some(attempt) = replay.yes.last().filter(|attempt| attempt.starts_afresh())
        && let Some(game) = attempt.after.clone()
    {
        let second = Trial { run: attempt.before.run.clone(), game };
        experiments.push(first_board(observations.interface(), &second, Some(&attempt.before), 2));
    }
    for series in &replay.series {
        for (pair, number) in series.games.windows(2).zip(2..) {
            let ((_, before), (setup, trial)) = (&pair[0], &pair[1]);
            if trial.is_sound() {
                experiments.push(first_board(
                    &observations.setups[*setup].interface,
                    trial,
                    Some(before),
                    number,
                ));
            }
        }
    }
    experiments
}

/// A numbered key counts as the empty board, wherever since the game before it stands.
fn first_board(
    interface: &Interface,
    trial: &Trial,
    before: Option<&Trial>,
    number: usize,
) -> Experiment {
    let game = &trial.game;
    let Some(first_turn) = game.turns.first() else { return Experiment::AGREES };
    let first_reply = &trial.run.exchanges[first_turn.reply];
    let mut screens = trial.run.exchanges[..=game.opening].to_vec();
    if let Some(before) = before {
        screens.drain(..before.game.turns.last().map_or(0, |turn| turn.reply));
        cut_off_the_last_game(interface, &mut screens[0], Position::of(before.game.end()));
    }
    let shows_the_computers_mark =
        |screen: &Exchange| interface.layout.marks_by_line(&screen.lines) == [[Player::Two]];
    let fault = if game.starts_unseen() && !screens.last().is_some_and(shows_the_computers_mark) {
        Fault::ComputerMoveNotShown
    } else if !screens.iter().any(|screen| {
        may_show_a_board(interface, screen) || is_drawn_like(interface, screen, first_reply)
    }) {
        Fault::NoFirstBoard(number)
    } else {
        return Experiment::AGREES;
    };
    Experiment::diverges(fault, Excerpt::until(&trial.run, game.opening))
}

/// Drops the lines up to the end of that game's last board, and the rest of its frame.
fn cut_off_the_last_game(interface: &Interface, screen: &mut Exchange, end: Position) {
    let boards = interface.boards(screen).into_iter().zip(interface.layout.extents(&screen.lines));
    let mut old = boards.filter(|(board, _)| board.count() + 1 >= end.count());
    if let Some((_, extent)) = old.next_back() {
        let is_frame =
            |line: &&String| !prose::has_words(line) && !line.contains(char::is_alphanumeric);
        let frame = screen.lines[extent.end..].iter().take(2).take_while(is_frame).count();
        screen.lines.drain(..extent.end + frame);
        screen.printed_at.drain(..extent.end + frame);
    }
}

/// A board that is well filled is an example in the instructions.
fn may_show_a_board(interface: &Interface, screen: &Exchange) -> bool {
    let boards = interface.boards(screen);
    if boards.is_empty() {
        prose::has_a_grid(&screen.lines) || interface.draws_a_board(screen)
    } else {
        boards.iter().any(|board| board.count() < 3) || has_another_grid(interface, screen)
    }
}

/// Whether a screen has three lines in a row of another's drawing, without their marks. So an empty
/// board is known whatever its bars are, even if the layout was learned from a debugging line.
fn is_drawn_like(interface: &Interface, screen: &Exchange, other: &Exchange) -> bool {
    let marks = interface.letters();
    let signs = |line: &String| line.replace(marks, "").split_whitespace().collect::<String>();
    let mut drawn: Vec<String> =
        other.lines.iter().filter(|line| !prose::has_words(line)).map(signs).collect();
    drawn.retain(|line| line.chars().count() > 1);
    let lines: Vec<&String> = screen.lines.iter().filter(|line| !line.trim().is_empty()).collect();
    lines
        .windows(3)
        .any(|near| near.iter().all(|line| !line.contains(marks) && drawn.contains(&signs(line))))
}

fn has_another_grid(interface: &Interface, screen: &Exchange) -> bool {
    let rest: Vec<String> = interface.said(screen).into_iter().map(|line| line.text).collect();
    prose::has_a_grid(&rest)
}

fn later_boards(checks: &Checks, seen: Seen) -> Experiment {
    let Seen { interface, trial, .. } = seen;
    let Some(last) = trial.game.turns.last() else { return Experiment::AGREES };
    let diverges =
        |fault, turn: &Turn| Experiment::diverges(fault, Excerpt::until(&trial.run, turn.reply));
    if trial.game.finish == Finish::Unanswered && never_shows_an_answer(checks) {
        return diverges(Fault::ComputerMoveNotShown, last);
    }
    let is_wrong = |turn: &&Turn| matches!(turn.sight, Sight::Absent | Sight::Other(_));
    let Some(turn) = trial.game.turns.iter().find(is_wrong) else {
        return if trial.is_sound() && last.sight == Sight::Unread {
            Experiment::unclear(Puzzle::UnreadBoard, trial.excerpt())
        } else {
            Experiment::AGREES
        };
    };
    if turn.reply == last.reply && is_another_checks(checks, seen, turn) {
        return Experiment::AGREES;
    }
    let typed = interface.lines(turn.cell);
    let fault = match (turn.sight, turn.after.outcome()) {
        (Sight::Other(board), None) => Fault::WrongBoard {
            typed,
            cell: turn.cell,
            mover: interface.name(turn.before.turn()),
            shown: interface.draw(board),
        },
        (_, None) => Fault::NoBoardAfterMove(typed),
        (_, Some(_)) => Fault::NoLastBoard(typed),
    };
    diverges(fault, turn)
}

/// Whether a game's last board is missing because the game itself went wrong.
fn is_another_checks(checks: &Checks, seen: Seen, turn: &Turn) -> bool {
    let Seen { interface, trial, .. } = seen;
    match trial.game.finish {
        Finish::Over | Finish::Restarts => {
            trial.ending().state.is_broken()
                || endings::without_the_ninth_mark(checks, trial).is_some()
                || trial.game.ends_unseen() && !is_always_unseen(checks, trial)
        }
        Finish::GoesOn | Finish::Strayed => interface.opponent == Opponent::Computer,
        Finish::Left => turn.sight != Sight::Absent || !interface.asks_for_a_move(trial.ending()),
        _ => true,
    }
}

pub(super) fn never_shows_an_answer(checks: &Checks) -> bool {
    let mut turns = checks.observations.games().flat_map(|trial| &trial.game.turns);
    turns.all(|turn| turn.answer.is_none())
}

/// A last move that was never shown is only inferred, so one such end proves nothing.
fn is_always_unseen(checks: &Checks, trial: &Trial) -> bool {
    let is_alike = |other: &&Trial| {
        other.game.end().outcome() == trial.game.outcome()
            && other.game.turns.last().is_some_and(|turn| turn.answer.is_some())
    };
    checks.observations.games().filter(is_alike).all(|other| other.game.ends_unseen())
}
