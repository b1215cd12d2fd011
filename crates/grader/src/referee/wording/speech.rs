//! What one answer says, apart from spacing, case and how its boards are drawn.

use super::Moment;
use crate::referee::read::{Legend, Screen, announced_move, tokens};
use crate::text;

/// Stands for a number that changes from game to game.
const ANY_NUMBER: &str = "N";

#[derive(Clone, Debug)]
pub(super) struct Speech {
    /// Each line of words, or nothing for a board.
    parts: Vec<Option<String>>,
    pieces: [char; 2],
}

impl Speech {
    pub fn of(screen: &Screen, moment: Moment, legend: &Legend) -> Self {
        let lines: Vec<&str> = screen.prose.iter().map(|line| line.trim()).collect();
        let may_announce = matches!(moment, Moment::First | Moment::Move { replied: true, .. });
        let announcement =
            may_announce.then(|| announced_move(&lines, legend)).flatten().map(|(line, _)| line);
        let masked = lines.iter().enumerate().map(|(index, line)| {
            rewrite(line, |previous, token, rest| {
                let is_free = previous != "player" && !rest.starts_with(['-', ')']);
                let varies = is_free && (announcement == Some(index) || moment == Moment::No);
                (varies && token.parse::<u64>().is_ok()).then(|| ANY_NUMBER.to_owned())
            })
        });
        let mut parts: Vec<Option<String>> = masked.map(Some).collect();
        screen.boards.iter().rev().for_each(|&(before, _)| parts.insert(before, None));
        Self { parts, pieces: legend.pieces }
    }

    /// The same words for other pieces, and with the two players `swapped` or not.
    pub fn recast(&self, pieces: [char; 2], swapped: bool) -> Self {
        if pieces == self.pieces && !swapped {
            return self.clone();
        }
        let recast = |previous: &str, token: &str, _: &str| {
            let side = self.pieces.iter().position(|&piece| token.parse() == Ok(piece));
            let number =
                ["1", "2"].iter().position(|&number| previous == "player" && token == number);
            let swap = |side: usize| side ^ usize::from(swapped);
            number
                .map(|side| (swap(side) + 1).to_string())
                .or(side.map(|side| pieces[swap(side)].to_string()))
        };
        let parts = self.parts.iter().map(|part| part.as_ref().map(|line| rewrite(line, recast)));
        Self { parts: parts.collect(), pieces }
    }

    pub fn matches(&self, other: &Self) -> bool {
        self.letters().eq(other.letters())
    }

    pub fn has_the_words_of(&self, other: &Self) -> bool {
        self.letters().flatten().eq(other.letters().flatten())
    }

    /// How far the two begin alike.
    pub fn agreement(&self, other: &Self) -> usize {
        self.letters().zip(other.letters()).take_while(|(a, b)| a == b).count()
    }

    /// Names the first part in which `said` departs from this.
    pub fn contrast(&self, said: &Self) -> String {
        let agreed = self.agreement(said);
        format!(
            "the program should print {}, but it prints {}",
            self.part_at(agreed),
            said.part_at(agreed)
        )
    }

    fn part_at(&self, letter: usize) -> String {
        let mut passed = 0;
        let part = self.parts.iter().find(|part| {
            passed += letters(part).count();
            passed > letter
        });
        match part {
            Some(Some(line)) => format!("\"{}\"", text::clip(line, 120)),
            Some(None) => "the board".to_owned(),
            None => "nothing more".to_owned(),
        }
    }

    fn letters(&self) -> impl Iterator<Item = Option<char>> {
        self.parts.iter().flat_map(letters)
    }
}

/// A line's characters without spacing and case, or one nothing for a board.
fn letters(part: &Option<String>) -> impl Iterator<Item = Option<char>> {
    let plain = |c: char| match c {
        '‘' | '’' => '\'',
        c => c.to_ascii_lowercase(),
    };
    let words = part.iter().flat_map(|line| line.chars()).filter(|c| !c.is_whitespace());
    words.map(plain).map(Some).chain(part.is_none().then_some(None))
}

/// Replaces tokens. `change` gets the token before in lower case, the token, and what follows it.
fn rewrite(line: &str, change: impl Fn(&str, &str, &str) -> Option<String>) -> String {
    let (mut rewritten, mut copied, mut previous) = (String::new(), 0, String::new());
    for (token, rest) in tokens(line) {
        if let Some(new) = change(&previous, token, rest) {
            let end = line.len() - rest.len();
            rewritten.extend([&line[copied..end - token.len()], &new]);
            copied = end;
        }
        previous = token.to_lowercase();
    }
    rewritten + &line[copied..]
}

#[test]
fn only_words_and_the_place_of_the_board_count() {
    let legend = Legend::new(crate::Assignment::Assignment9);
    let speech = |text| Speech::of(&Screen::read(text), Moment::Piece, &legend);
    let expected = speech("X| | \n-----\n | | \n-----\n | | \nPlayer 2: Put your O? ")
        .recast(['X', 'O'], true);
    assert!(expected.matches(&speech("X O -\n- - -\n- - -\n\nPLAYER1 : put\nyour x?")));
    let contrast = expected.contrast(&speech("Player 1: Put your X? "));
    assert_eq!(
        contrast,
        "the program should print the board, but it prints \"Player 1: Put your X?\""
    );
}
