use rstest::rstest;

use super::*;
use crate::Assignment::{self, Assignment9, Project3};
use crate::check::Check;
use crate::referee::ask::{Ask, Syntax};
use crate::referee::findings::Kind;
use crate::referee::read::{Next, Screen};

/// Judges the answer to the last of `moves`. A `/` in the answer ends a line.
fn faults(assignment: Assignment, moves: &[usize], answer: &str) -> Vec<(Check, Kind)> {
    let format = Syntax::likeliest_first(&["0-8".to_owned()])[0].formats()[0];
    let mut judge = Judge::new(Legend::new(assignment), format, assignment == Project3);
    let (&last, earlier) = moves.split_last().unwrap();
    earlier.iter().for_each(|&cell| judge.game.play(Cell::ALL[cell]).unwrap());
    let screen = Screen::read(&answer.replace('/', "\n"));
    let ask = Ask::of(screen.question());
    let view =
        View::new([&screen].into_iter(), screen.question(), Next::Asks(ask), ask == Ask::Move);
    judge.after_move(Cell::ALL[last], &view).faults.iter().map(Fault::key).collect()
}

#[rstest]
#[case("XXX/OO-/---/X wins/Play again?", None)]
#[case("XXX/OO-/---/O wins/Play again?", Some((Check::Wins, Kind::Plain)))]
#[case("XXX/OO-/---/Which cell?", Some((Check::Wins, Kind::Plain)))]
#[case("XXX/OO-/---/Play again?", Some((Check::Wins, Kind::Plain)))]
#[case("XXX/OO-/---/X gewinnt/Play again?", Some((Check::Wins, Kind::Doubt)))]
#[case("X wins/Play again?", Some((Check::Board, Kind::Plain)))]
#[case("XXX/-OO/---/X wins/Play again?", Some((Check::Board, Kind::Misdrawn)))]
#[case("Invalid. Which cell?", Some((Check::OffBoard, Kind::Plain)))]
fn a_winning_move(#[case] answer: &str, #[case] expected: Option<(Check, Kind)>) {
    assert_eq!(faults(Assignment9, &[0, 3, 1, 4, 2], answer), Vec::from_iter(expected));
}

#[rstest]
#[case("I take 4./O--/-X-/---/Which cell?", None)]
#[case("O--/-X-/---/Which cell?", None)]
#[case("I take 5./O--/-X-/---/Which cell?", Some(Check::ComputerMove))]
#[case("X--/---/---/Which cell?", Some(Check::ComputerMove))]
#[case("O--/-XX/---/Which cell?", Some(Check::ComputerMove))]
#[case("O--/---/---/Which cell?", Some(Check::ComputerMove))]
#[case("O--/---/---/I take 4. Which cell?", Some(Check::Board))]
#[case("O--/---/---/A tie. Play again?", Some(Check::Tie))]
fn the_computers_reply(#[case] answer: &str, #[case] expected: Option<Check>) {
    let checks: Vec<Check> =
        faults(Project3, &[0], answer).into_iter().map(|(check, _)| check).collect();
    assert_eq!(checks, Vec::from_iter(expected));
}
