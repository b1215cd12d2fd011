//! The two sides.

/// One of the two sides. What a side is called and how its mark looks is up to each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Player 1 in Assignment 9, the human in Project 3.
    One,
    /// Player 2 in Assignment 9, and the computer in both.
    Two,
}

impl Player {
    /// Names the opposing side.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the player is unchanged.
    /// - Returns: the other player.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}
