//! The ways in which programs take a move.

use std::fmt;

use tictactoe_core::Cell;

use super::Axis;
use crate::referee::read::{Words, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::referee) enum Shape {
    /// One number for the cell.
    Number,
    /// Two parts on one line, with this between them.
    Pair(&'static str),
    /// Two parts, each at its own prompt.
    TwoLines,
}

/// What an entry looks like. A wrong one is refused, so each takes a try of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::referee) struct Syntax {
    pub shape: Shape,
    /// Which part is a letter, if any, and the letter that it starts from.
    letter: Option<(usize, u8)>,
}

/// A syntax and what its entries mean. The meaning shows in where a move lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::referee) struct Format {
    pub syntax: Syntax,
    base: i64,
    column_first: bool,
    /// Rows count upwards, as on a keypad or a graph.
    bottom_up: bool,
}

/// What is typed for one move: one line, or two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::referee) struct Entry {
    pub lines: Vec<String>,
    /// Which of two parts is wrong, if one is.
    pub bad_part: Option<usize>,
}

impl Syntax {
    /// Every syntax, those that the prompt hints at first.
    pub fn likeliest_first(question: &[String]) -> Vec<Self> {
        let text = question[question.len().saturating_sub(2)..].join(" ");
        let words = Words::new(&text);
        let has_comma = |(word, rest): (&str, &str)| {
            rest.starts_with(',')
                && Words::new(word).has("row|column|col|r|x|0|1|2")
                && tokens(rest)
                    .next()
                    .is_some_and(|next| Words::new(next.0).has("row|column|col|c|y|0|1|2|3"))
        };
        let hinted = if words.has("0 8|1 9|0 to 8|1 to 9|0 and 8|1 and 9") {
            Shape::Number
        } else if Axis::of(question).is_some() {
            Shape::TwoLines
        } else if words.has("comma|commas") || tokens(&text).any(has_comma) {
            Shape::Pair(",")
        } else if words.has("where|row|column|col|coordinates|x y|0 2|1 3") {
            Shape::Pair(" ")
        } else {
            Shape::Number
        };
        let two_parts = [Shape::Pair(" "), Shape::TwoLines, Shape::Pair(","), Shape::Pair("")];
        let plain = [hinted, Shape::Number].into_iter().chain(two_parts).chain([Shape::Pair(", ")]);
        let plain = plain.map(|shape| Self { shape, letter: None });
        let letters = [(0, b'A'), (0, b'a'), (1, b'A')].into_iter().flat_map(|letter| {
            [Shape::Pair(""), Shape::TwoLines, Shape::Pair(" ")]
                .map(|shape| Self { shape, letter: Some(letter) })
        });
        let all: Vec<Self> = if words.has("a 1|a 2|b 2|a c|a b c|a b or c|letter") {
            letters.chain(plain).collect()
        } else {
            plain.chain(letters.take(2)).collect()
        };
        let is_first = |&(index, syntax): &(usize, &Self)| !all[..index].contains(syntax);
        all.iter().enumerate().filter(is_first).map(|(_, &syntax)| syntax).collect()
    }

    /// Every meaning that entries of this syntax may have, the commonest first.
    pub fn formats(self) -> Vec<Format> {
        let turns = [(false, false), (true, false), (false, true), (true, true)];
        let bases = |(column_first, bottom_up)| {
            [0, 1].map(|base| Format { syntax: self, base, column_first, bottom_up })
        };
        turns.into_iter().flat_map(bases).collect()
    }
}

impl Format {
    pub fn entry(self, cell: Cell) -> Entry {
        let [first, second] = self.coordinates(cell);
        match self.syntax.shape {
            Shape::Number => Entry::line(first * 3 + second + self.base),
            _ => self.join([self.part(0, first), self.part(1, second)], None),
        }
    }

    /// Whether single numbers run down the columns, which no keyboard or handout does.
    pub fn is_transposed(self) -> bool {
        self.syntax.shape == Shape::Number && self.column_first
    }

    pub fn cell(self, entry: &Entry) -> Option<Cell> {
        Cell::ALL.into_iter().find(|&cell| self.entry(cell) == *entry)
    }

    /// The cells that the numbers of an announcement may mean; a sentence may name the row first
    /// though the column is typed first.
    pub fn announced(self, numbers: &[i64]) -> Option<Vec<Cell>> {
        let means = |cell: &Cell| {
            let [first, second] = self.coordinates(*cell).map(|it| it + self.base);
            match (self.syntax.shape, numbers) {
                (Shape::Number, &[number]) => Some(number == first * 3 + second - 3 * self.base),
                (Shape::Number, _) => None,
                (_, &[a, b]) => Some(
                    [a, b] == [first, second] || (self.column_first && [b, a] == [first, second]),
                ),
                _ => None,
            }
        };
        means(&Cell::ALL[0])?;
        Some(Cell::ALL.into_iter().filter(|cell| means(cell) == Some(true)).collect())
    }

    /// Entries just past each edge, far past, and negative. The other part is that of `near`.
    pub fn off_board(self, near: Cell) -> Vec<Entry> {
        if self.syntax.shape == Shape::Number {
            return [9 + self.base, self.base - 1, 12, 100, -3].map(Entry::line).into();
        }
        let far = if self.syntax.shape == Shape::Pair("") { 8 } else { 25 };
        let wrong = [(0, 3), (1, 3), (0, -1), (1, -1), (0, 5), (1, far), (0, -2), (1, -2)];
        let possible = |&(part, value): &(usize, i64)| value >= 0 || !self.is_letter(part);
        let entry = |(part, value)| self.spoiled(near, part, self.part(part, value));
        wrong.into_iter().filter(possible).map(entry).collect()
    }

    /// Letters, an empty line and half a position.
    pub fn garbled(self, near: Cell) -> Vec<Entry> {
        let word = |part, letter: &str| if self.is_letter(part) { "zz" } else { letter }.to_owned();
        let second_is_a_letter = self.spoiled(near, 1, word(1, "b"));
        match self.syntax.shape {
            Shape::Number => ["a", "", "a b"].map(Entry::line).into(),
            Shape::Pair(_) => {
                let half = Entry::line(self.part(0, self.coordinates(near)[0]));
                let letters = self.join([word(0, "a"), word(1, "b")], Some(0));
                vec![letters, Entry::line(""), half, second_is_a_letter]
            }
            Shape::TwoLines => {
                let empty = |part| self.spoiled(near, part, String::new());
                vec![self.spoiled(near, 0, word(0, "a")), empty(0), empty(1), second_is_a_letter]
            }
        }
    }

    /// The two parts in the order typed, counted from 0.
    fn coordinates(self, cell: Cell) -> [i64; 2] {
        let (row, column) = (cell.row() as i64, cell.column() as i64);
        let row = if self.bottom_up { 2 - row } else { row };
        if self.column_first { [column, row] } else { [row, column] }
    }

    fn is_letter(self, part: usize) -> bool {
        self.syntax.letter.is_some_and(|(at, _)| at == part)
    }

    fn part(self, part: usize, value: i64) -> String {
        match self.syntax.letter {
            Some((at, first)) if at == part => char::from(first + value as u8).to_string(),
            _ => (value + self.base).to_string(),
        }
    }

    fn spoiled(self, near: Cell, part: usize, text: String) -> Entry {
        let mut parts = [0, 1].map(|it| self.part(it, self.coordinates(near)[it]));
        parts[part] = text;
        self.join(parts, Some(part))
    }

    fn join(self, parts: [String; 2], bad_part: Option<usize>) -> Entry {
        match self.syntax.shape {
            Shape::Pair(between) => Entry { lines: vec![parts.join(between)], bad_part },
            _ => Entry { lines: parts.into(), bad_part },
        }
    }
}

impl Entry {
    pub fn is_half_a_position(&self) -> bool {
        matches!(&self.lines[..], [line] if line.len() == 1 && line != "a")
    }

    fn line(text: impl ToString) -> Self {
        Self { lines: vec![text.to_string()], bad_part: None }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |line: &String| {
            if line.is_empty() { "an empty line".into() } else { format!("\"{line}\"") }
        };
        formatter.write_str(&self.lines.iter().map(quoted).collect::<Vec<_>>().join(" then "))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("Enter an empty position number (0-8): ", &["5"])]
    #[case("Player 1, where would you like to put your X? ", &["1 2"])]
    #[case("Your move (row,col): ", &["1,2"])]
    #[case("Row (0-2): ", &["1", "2"])]
    #[case("Square, such as A1: ", &["B2"])]
    fn the_prompt_suggests_a_syntax(#[case] prompt: &str, #[case] expected: &[&str]) {
        let format = Syntax::likeliest_first(&[prompt.to_owned()])[0].formats()[0];
        assert_eq!(format.entry(Cell::ALL[5]).lines, expected);
    }

    #[test]
    fn in_every_format_bad_entries_name_no_cell_and_good_ones_their_own() {
        let syntaxes = Syntax::likeliest_first(&["A1".to_owned()]);
        for format in syntaxes.into_iter().flat_map(Syntax::formats) {
            for cell in Cell::ALL {
                assert_eq!(format.cell(&format.entry(cell)), Some(cell));
                for bad in [format.off_board(cell), format.garbled(cell)].concat() {
                    assert_eq!(format.cell(&Entry { bad_part: None, ..bad }), None);
                }
            }
        }
    }
}
