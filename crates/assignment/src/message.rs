//! Words for a student, with the boards that they speak of.

use std::fmt;

use serde::{Deserialize, Serialize};
use tictactoe_common::text;

/// Text and boards, in order. A page or a terminal can draw the boards; as plain text, each is
/// written row by row, as in `[X-O/---/--X]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message(Vec<Part>);

/// A piece of a [`Message`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// Ordinary words.
    Text(String),
    /// A position.
    Board(Board),
}

/// The mark in each cell, row by row from the top.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board(pub [Option<String>; 9]);

impl Message {
    /// Adds words, a board or another message at the end.
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        for part in more.into().0 {
            match (self.0.last_mut(), part) {
                (_, Part::Text(text)) if text.is_empty() => {}
                (Some(Part::Text(last)), Part::Text(text)) => last.push_str(&text),
                (_, part) => self.0.push(part),
            }
        }
        self
    }

    /// Its text and boards.
    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    pub(crate) fn printable(mut self) -> Self {
        for part in &mut self.0 {
            match part {
                Part::Text(words) => *words = text::printable(words),
                Part::Board(board) => {
                    for mark in board.0.iter_mut().flatten() {
                        *mark = text::one_line(mark);
                    }
                }
            }
        }
        self
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Self(vec![Part::Text(text.to_owned())])
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl From<Board> for Message {
    fn from(board: Board) -> Self {
        Self(vec![Part::Board(board)])
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for part in &self.0 {
            match part {
                Part::Text(text) => formatter.write_str(text)?,
                Part::Board(board) => write!(formatter, "[{board}]")?,
            }
        }
        Ok(())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, cell) in self.0.iter().enumerate() {
            if index == 3 || index == 6 {
                formatter.write_str("/")?;
            }
            formatter.write_str(cell.as_deref().unwrap_or("-"))?;
        }
        Ok(())
    }
}

#[test]
fn words_are_joined_and_boards_stay_boards() {
    let mut board = Board::default();
    board.0[4] = Some("X".into());
    let message = Message::from("Not [---/---/---], ").and("but ").and(board);
    assert_eq!(message.to_string(), "Not [---/---/---], but [---/-X-/---]");
    assert!(matches!(message.parts(), [Part::Text(_), Part::Board(_)]));
}
