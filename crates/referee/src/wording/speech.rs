//! What a reply says, apart from spacing, case, its drawings and the numbers that vary.

use crate::perceive::prose;
use tictactoe_common::text;

/// Each line of words: as it was printed, and as it is compared.
#[derive(Clone, Debug)]
pub(super) struct Speech(Vec<(String, String)>);

impl Speech {
    pub fn of(lines: &[&String], marks: [char; 2], tells_sides_apart: bool) -> Self {
        let plain = |line: &str| -> String {
            let terms = prose::terms(&line.replace(['‘', '’'], "'"));
            let term = |(at, term): (usize, &String)| {
                let side = marks.iter().position(|mark| mark.to_lowercase().eq(term.chars()));
                let is_in_a_range = [at.wrapping_sub(1), at + 1]
                    .iter()
                    .any(|&near| terms.get(near).is_some_and(|it| it == "-"));
                match (side, tells_sides_apart) {
                    (Some(side), true) => format!("<mark {side}>"),
                    (Some(_), false) => "<mark>".to_owned(),
                    _ if prose::is_number(term) && !is_in_a_range => "<number>".to_owned(),
                    (_, true) => term.clone(),
                    (_, false) => term.replace("player2", "player1"),
                }
            };
            terms.iter().enumerate().map(term).collect()
        };
        Self(
            lines
                .iter()
                .filter(|line| prose::has_words(line))
                .map(|line| (line.trim().to_owned(), plain(line)))
                .collect(),
        )
    }

    pub fn matches(&self, other: &Self) -> bool {
        self.letters().eq(other.letters())
    }

    /// How far the two begin alike.
    pub fn agreement(&self, other: &Self) -> usize {
        self.letters().zip(other.letters()).take_while(|(a, b)| a == b).count()
    }

    /// Names the first line in which `said` departs from this.
    pub fn contrast(&self, said: &Self) -> String {
        let agreed = self.agreement(said);
        format!(
            "the program should print {}, but it prints {}",
            self.line_at(agreed),
            said.line_at(agreed)
        )
    }

    fn line_at(&self, letter: usize) -> String {
        let mut passed = 0;
        let line = self.0.iter().find(|(_, plain)| {
            passed += plain.chars().count();
            passed > letter
        });
        line.map_or("nothing more".to_owned(), |(line, _)| format!("\"{}\"", text::clip(line, 120)))
    }

    fn letters(&self) -> impl Iterator<Item = char> {
        self.0.iter().flat_map(|(_, plain)| plain.chars())
    }
}

#[test]
fn only_the_words_count() {
    let speech = |text: &str, marks| {
        let lines: Vec<String> = text.lines().map(str::to_owned).collect();
        Speech::of(&Vec::from_iter(&lines), marks, true)
    };
    let expected = speech("X| | \n-----\n | | \nPlayer 2: Put your O (0-8)? ", ['X', 'O']);
    assert!(expected.matches(&speech("# - -\n\nPLAYER2 : put\nyour @ (0-8)?", ['K', '@'])));
    assert!(!expected.matches(&speech("Player 2: Put your O (1-9)? ", ['X', 'O'])));
    assert_eq!(
        expected.contrast(&speech("Player 1: Put your O (0-8)? ", ['X', 'O'])),
        "the program should print \"Player 2: Put your O (0-8)?\", but it prints \"Player 1: Put your O (0-8)?\""
    );
}
