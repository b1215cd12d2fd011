//! The characters that the players put on the board.

use std::fmt;

use tictactoe_core::Player;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// One visible character, which may be several code points, such as a flag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece(String);

/// Both players' pieces, which always differ.
#[derive(Debug)]
pub struct Pieces([Piece; 2]);

/// Why a character cannot be a piece, in words for the player.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPiece {
    #[error("Please enter one visible character, such as X.")]
    NotOneCharacter,
    #[error("The board is drawn with |. Please choose another character.")]
    GridLine,
    #[error("Player 1 already has {0}. Please choose another character.")]
    Taken(Piece),
}

impl Piece {
    /// Checks that an answer can be a piece.
    ///
    /// - Parameters: `text`, what the player typed.
    /// - Preconditions: none; any text may be tried.
    /// - Postconditions: a piece that is returned can be seen, and told apart from the grid.
    /// - Returns: the piece, or why the answer cannot be one.
    /// - Steps: refuse anything but exactly one character; refuse a space, a control character or
    ///   one that takes no room; refuse the bar that the board is drawn with; store an accented
    ///   letter in one standard way, so that two spellings of it are equal.
    pub fn new(text: &str) -> Result<Self, BadPiece> {
        // U+2800 is the empty Braille pattern, a blank that Unicode does not class as a space.
        let is_hidden = |c: char| c.is_control() || c.is_whitespace() || c == '\u{2800}';
        if text.graphemes(true).count() != 1 || text.width() == 0 || text.contains(is_hidden) {
            return Err(BadPiece::NotOneCharacter);
        }
        if text.contains('|') {
            return Err(BadPiece::GridLine);
        }
        Ok(Self(text.nfc().collect()))
    }
}

impl Pieces {
    /// Pairs two pieces.
    ///
    /// - Parameters: `first`, Player 1's piece; `second`, Player 2's.
    /// - Preconditions: none; equal pieces are refused.
    /// - Postconditions: the pieces of a pair differ, if only in case.
    /// - Returns: the pair, or that the second piece is taken.
    /// - Steps: if the two are the same character, refuse the second; otherwise pair them.
    pub fn new(first: Piece, second: Piece) -> Result<Self, BadPiece> {
        if first == second { Err(BadPiece::Taken(first)) } else { Ok(Self([first, second])) }
    }

    /// Gives the computer a piece that looks unlike Player 1's.
    ///
    /// - Parameters: `first`, Player 1's piece.
    /// - Preconditions: none.
    /// - Postconditions: the pieces differ.
    /// - Returns: the pair.
    /// - Steps: take X if Player 1 has O or o, and otherwise O; pair the two.
    pub fn against_computer(first: Piece) -> Self {
        let second = if first.0.eq_ignore_ascii_case("O") { "X" } else { "O" };
        Self([first, Piece(second.to_owned())])
    }

    /// Looks up a player's piece.
    ///
    /// - Parameters: `player`, whose piece is wanted.
    /// - Preconditions: none.
    /// - Postconditions: the pair is unchanged.
    /// - Returns: the piece.
    pub fn of(&self, player: Player) -> &Piece {
        match player {
            Player::One => &self.0[0],
            Player::Two => &self.0[1],
        }
    }

    /// Measures the wider piece.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the pair is unchanged.
    /// - Returns: its columns: two for CJK and emoji.
    pub fn width(&self) -> usize {
        self.0[0].0.width().max(self.0[1].0.width())
    }

    /// Draws what is in one cell.
    ///
    /// - Parameters: `mark`, whose piece is there, if anyone's.
    /// - Preconditions: none.
    /// - Postconditions: every cell comes out equally wide.
    /// - Returns: the piece or nothing, padded with spaces.
    /// - Steps: take the player's piece, or nothing for an empty cell; pad it to the wider piece.
    pub fn draw(&self, mark: Option<Player>) -> String {
        let text = mark.map_or("", |player| &self.of(player).0);
        format!("{text}{}", " ".repeat(self.width() - text.width()))
    }
}

impl fmt::Display for Piece {
    /// Writes the piece.
    ///
    /// - Parameters: `formatter`, where to write.
    /// - Preconditions: none.
    /// - Postconditions: nothing but the text being written has changed.
    /// - Returns: nothing, or that writing failed.
    /// - Steps: write its character.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn a_piece_is_one_grapheme(
        #[values("X", "-", "é", "猫", "🇳🇿", "👍🏽")] text: &str
    ) {
        assert_eq!(Piece::new(text).unwrap().to_string(), text);
    }

    #[rstest]
    fn a_piece_is_visible(
        #[values("", "XO", "\0", "\x1b", "\u{200b}", "\u{301}", "\u{202e}", "\u{2800}")] text: &str,
    ) {
        assert_eq!(Piece::new(text), Err(BadPiece::NotOneCharacter));
    }

    #[test]
    fn two_spellings_of_one_letter_clash() {
        let pair = Pieces::new(Piece::new("é").unwrap(), Piece::new("e\u{301}").unwrap());
        assert!(matches!(pair, Err(BadPiece::Taken(_))));
    }
}
