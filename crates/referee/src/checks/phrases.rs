//! The parts that messages are made of.

use tictactoe_core::{Cell, Line, Player};

use crate::dialect::{Opponent, Reading};
use crate::record::{Position, Sight, Turn};
use tictactoe_common::text;

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text::clip(text.trim(), 80))
}

/// Such as `"1" then "2"`.
pub(super) fn typed(lines: &[String]) -> String {
    let line =
        |line: &String| if line.is_empty() { "an empty line".to_owned() } else { quoted(line) };
    lines.iter().map(line).collect::<Vec<_>>().join(" then ")
}

/// What some lines say, in quotes, or "nothing".
pub(super) fn said(lines: &[String]) -> String {
    if lines.is_empty() {
        "nothing".to_owned()
    } else {
        format!("\"{}\"", text::clip(&lines.join(" / "), 140))
    }
}

pub(super) fn side(reading: &Reading, side: Player) -> String {
    match (reading.opponent, side) {
        (Opponent::Computer, Player::One) => "the human".to_owned(),
        (Opponent::Computer, Player::Two) => "the computer".to_owned(),
        (Opponent::Human, _) => reading.letter(side).to_string(),
    }
}

pub(super) fn cell(cell: Cell) -> String {
    let (row, column) =
        (["top", "middle", "bottom"][cell.row()], ["left", "middle", "right"][cell.column()]);
    if row == column { "the centre cell".to_owned() } else { format!("the {row} {column} cell") }
}

pub(super) fn line(line: Line) -> String {
    let [first, second, _] = line.cells();
    if first.row() == second.row() {
        format!("the {} row", ["top", "middle", "bottom"][first.row()])
    } else if first.column() == second.column() {
        format!("the {} column", ["left", "middle", "right"][first.column()])
    } else {
        format!("the diagonal from the top {}", if first.column() == 0 { "left" } else { "right" })
    }
}

/// The position after a turn, with a space before it; nothing, unless the screen shows it.
pub(super) fn position(reading: &Reading, turn: &Turn) -> String {
    let is_on_screen = turn.sight == Sight::Shown && reading.quirks.is_empty();
    if is_on_screen {
        format!(" in {}", reading.draw(Position::of(turn.after)))
    } else {
        String::new()
    }
}

/// Such as "2 of the 16 games" or "all 16 games".
pub(super) fn share(part: usize, whole: usize, noun: &str) -> String {
    match (part, whole) {
        (1, 1) => format!("the one {noun}"),
        (2, 2) => format!("both {noun}s"),
        _ if part == whole => format!("all {whole} {noun}s"),
        _ => format!("{part} of the {whole} {noun}s"),
    }
}
