//! One plain sentence for a program in which no game can be played.

use super::finding::Finding;
use super::phrases::{quoted, typed};
use crate::record::State;
use crate::survey::Obstacle;
use tictactoe_assignment::Assignment;
use tictactoe_assignment::Check;

pub(super) fn check(assignment: Assignment, obstacle: &Obstacle) -> (Check, Finding) {
    let (check, message) = match (assignment, obstacle) {
        (Assignment::Project3, Obstacle::SameMark(_)) => (Check::ComputerMove, "The computer puts down no mark: the user's first two moves are all that the board shows. First make the computer take its turn.".to_owned()),
        _ => describe(obstacle),
    };
    (check, Finding::obstacle(obstacle, message))
}

pub(super) fn describe(obstacle: &Obstacle) -> (Check, String) {
    let excerpt = obstacle.excerpt();
    let (end, entry) = (excerpt.end(), typed(&[excerpt.end().typed().to_owned()]));
    let asked = excerpt.exchanges().iter().rev().nth(1).map_or("", |it| it.prompt());
    match obstacle {
        Obstacle::NeverAsks(_) if end.state != State::Ended => {
            (Check::Runs, format!("The program {} before it asked for anything. Fix that first.", end.state))
        }
        Obstacle::NeverAsks(_) if end.prompt().is_empty() => (
            Check::Runs,
            "The program ends at once, without printing or asking anything. First write main so that it starts a game, and make sure that main is called.".to_owned(),
        ),
        Obstacle::NeverAsks(_) => (
            Check::Runs,
            format!("The program prints {} and ends without reading anything. First make it ask for a move and wait for the answer.", quoted(end.prompt())),
        ),
        Obstacle::DeadEnd(_) if end.state == State::Ended => (
            Check::Runs,
            format!("After {entry} at {} the program ends, so no game can be played. First make it go on from there: look at the loop's condition, and at how the answer is compared (in Java, with equals and not ==).", quoted(asked)),
        ),
        Obstacle::DeadEnd(_) => (
            Check::Runs,
            format!("After {entry} at {} the program {}, so no game can be played. Fix that first.", quoted(asked), end.state),
        ),
        Obstacle::MoveNotShown(_) => (
            Check::Board,
            "A move is taken but never shown: the screen is the same whichever cell is chosen. First make sure that the mark is stored (with =, not ==) in the board that is printed.".to_owned(),
        ),
        Obstacle::TripleMark(_, position, mark) => (
            Check::Board,
            format!("One move puts down three marks: {}. The three rows are one and the same list, as [[\" \"] * 3] * 3 makes them; first give each row its own.", position.drawn_with([*mark; 2])),
        ),
        Obstacle::SameMark(_) => (
            Check::Board,
            "The first two moves get the same mark, and nobody moves in between. First make the turn pass to the other side.".to_owned(),
        ),
        Obstacle::MarkLost(_) => (
            Check::Board,
            "After the second move the first mark is gone from the board. First keep one board for the whole game.".to_owned(),
        ),
        Obstacle::Unknown(_) => (
            Check::Runs,
            format!("The referee found no way to play a game: nothing that it typed at {} led to moves that it could follow on a board. Play it by hand.", quoted(if end.waits() { end.prompt() } else { asked })),
        ),
    }
}
