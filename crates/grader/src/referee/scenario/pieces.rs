//! `pieces`: the chosen characters are used, and no two are the same.

use anyhow::Result;
use tictactoe_core::Player;

use crate::check::Check;
use crate::referee::ask::{Ask, Wish, complains};
use crate::referee::findings::{Fault, Kind};
use crate::referee::play::{Case, Plan, Played};
use crate::referee::read::{Marks, Next, Words};
use crate::referee::session::Session;
use crate::referee::steer::Goal;
use crate::referee::table::Seating;

/// The same piece six times and then two different ones, which ends well whether only Player 2 or
/// both are asked again after a clash.
const ANY_CHARACTER: &str = "KKKKKKZK";
/// For a program that offers only X and O, or that gives Player 2 an O of its own accord.
const X_AND_O: &str = "OOOOOOXO";

pub(super) fn choose_pieces(session: &mut Session) -> Result<()> {
    let played = play(session, ANY_CHARACTER)?;
    let answers = played.opening.pieces().len();
    let is_piece = |wish| matches!(wish, Wish::Piece(_));
    let Some(first) = played.opening.answered.iter().find(|it| is_piece(it.wish)) else {
        let message = "The program should ask which character each player wants, but it never did.";
        session.report(Fault::new(Check::Pieces, message).if_sure(played.opening.was_understood()));
        return Ok(());
    };
    let offers_two = Words::new(&first.question.join(" ")).has("x or o|o or x|x o|o x|for x|for o");
    let refuses_others = answers > ANY_CHARACTER.len()
        || played.opening.view.next == Next::Asks(Ask::Piece)
        || answers == 1 && played.opening.view.lines.iter().any(|line| complains(line));
    let is_limited = offers_two || refuses_others;
    if !is_limited {
        judge(session, played, ANY_CHARACTER)?;
    }
    if is_limited || answers < ANY_CHARACTER.len() - 1 {
        let played = play(session, X_AND_O)?;
        judge(session, played, X_AND_O)?;
    }
    session.findings.confirm(Check::Pieces);
    Ok(())
}

fn play(session: &mut Session, answers: &'static str) -> Result<Played> {
    session.table.close();
    play_on(session, answers, Player::One)
}

fn play_on(session: &mut Session, answers: &'static str, winner: Player) -> Result<Played> {
    let plan = session.plan(Goal::Win(winner), 0);
    let plan = Plan { seating: Seating { pieces: Some(answers), ..plan.seating }, ..plan };
    session.play_for(
        Check::Pieces,
        plan,
        "This goes wrong only with other characters than X and O in that order.",
    )
}

fn judge(session: &mut Session, mut played: Played, answers: &'static str) -> Result<()> {
    if let Some(fault) = wrong_pieces(session, &played) {
        session.report(fault);
        return Ok(());
    }
    // A test for a win may know Player 1's piece and still have O written into it.
    if played.cases.is_empty() && session.table.is_open() && !session.restarts_every_game {
        played = play_on(session, answers, Player::Two)?;
    }
    for Case { fault, evidence, .. } in played.cases {
        session.findings.add(fault, evidence);
    }
    Ok(())
}

/// Compares the symbols on the last board with those that were chosen.
fn wrong_pieces(session: &Session, played: &Played) -> Option<Fault> {
    let (answers, grid) = (played.opening.pieces(), played.last_grid?);
    let legend = session.table.habits.legend.with_pieces(&answers);
    let marks: Vec<char> = grid.0.into_iter().filter(|&symbol| legend.is_mark(symbol)).collect();
    let is_used = |side| marks.iter().any(|&mark| legend.owner(mark) == Some(side));
    let [first, second] = legend.pieces;
    let both_chose = answers.contains(&second);
    let message =
        if marks.len() > 1 && marks.iter().all(|&mark| legend.owner(mark) == Some(Player::One)) {
            let how = if answers.len() > 1 {
                format!("it was accepted at try {}", answers.len() - 1)
            } else {
                "both were given it".to_owned()
            };
            format!("Player 1 chose {first}, so Player 2 should not get {first} too, but {how}.")
        } else {
            let has_moved = |side| Marks::of(played.game).0.contains(&Some(side));
            let unused = [(Player::One, first), (Player::Two, second)]
                .into_iter()
                .filter(|&(side, _)| side == Player::One || both_chose);
            let (_, piece) = unused.clone().find(|&(side, _)| {
                !is_used(side)
                    && (has_moved(side) || marks.iter().any(|&it| legend.owner(it).is_none()))
            })?;
            format!(
                "A player chose {piece}, so the board should show it, but it shows {}.",
                String::from_iter(marks)
            )
        };
    Some(Fault::new(Check::Pieces, message).of_kind(Kind::ReadFromBoard))
}
