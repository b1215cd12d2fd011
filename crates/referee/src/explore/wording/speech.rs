//! What a reply says, apart from spacing, case, its drawings and the numbers that vary.

use crate::prose;
use crate::record::Printed;

/// Each line of words: as it was printed, and as it is compared.
#[derive(Clone, Debug)]
pub(super) struct Speech(Vec<(Printed, String)>);

/// A line of the sample runs, and what a program prints in its place. One of them may be missing.
#[derive(Debug)]
pub(crate) struct Mismatch {
    pub expected: Option<String>,
    pub seen: Option<Printed>,
}

impl Mismatch {
    /// What stays the same when this comes up again with other marks and numbers.
    pub fn shapes(&self) -> [Option<String>; 2] {
        [self.expected.as_deref(), self.seen.as_ref().map(|line| line.text.as_str())]
            .map(|line| line.map(prose::shape))
    }
}

impl Speech {
    pub fn of(lines: &[Printed], marks: [char; 2], tells_sides_apart: bool) -> Self {
        let worded = lines.iter().filter(|line| prose::has_words(&line.text));
        Self(
            worded
                .map(|line| (line.clone(), plain(&line.text, marks, tells_sides_apart)))
                .collect(),
        )
    }

    /// Where the lines break does not count.
    pub fn matches(&self, other: &Self) -> bool {
        self.letters().eq(other.letters())
    }

    /// How far the two begin alike.
    pub fn agreement(&self, other: &Self) -> usize {
        self.letters().zip(other.letters()).take_while(|(one, other)| one == other).count()
    }

    pub fn shares_a_line_with(&self, other: &Self) -> bool {
        self.lines_not_in(other).len() < self.0.len()
    }

    /// Every line in which `said` departs from this.
    pub fn mismatches(&self, said: &Self) -> Vec<Mismatch> {
        if self.matches(said) {
            return Vec::new();
        }
        let (mut missing, mut extra) = (self.lines_not_in(said), said.lines_not_in(self));
        if missing.is_empty() && extra.is_empty() {
            // The right lines, in another order or too often.
            let same =
                self.0.iter().zip(&said.0).take_while(|(one, other)| one.1 == other.1).count();
            missing.extend(self.0.get(same).map(|(line, _)| line));
            extra.extend(said.0.get(same).map(|(line, _)| line));
        }
        // Replies end in their prompts, so the lines are paired from the end.
        let mut mismatches = Vec::new();
        while !missing.is_empty() || !extra.is_empty() {
            let expected = missing.pop().map(|line| line.text.clone());
            mismatches.push(Mismatch { expected, seen: extra.pop().cloned() });
        }
        mismatches.reverse();
        mismatches
    }

    /// A line that the other has in two parts, or as part of a longer one, counts as being there.
    fn lines_not_in(&self, other: &Self) -> Vec<&Printed> {
        let runs_of_lines = |from: usize| {
            other.0[from..].iter().scan(String::new(), |joined, (_, line)| {
                *joined += line;
                Some(joined.clone())
            })
        };
        let theirs: Vec<String> = (0..other.0.len()).flat_map(runs_of_lines).collect();
        let mut is_there = vec![false; self.0.len()];
        for from in 0..self.0.len() {
            let mut joined = String::new();
            for to in from..self.0.len() {
                joined += &self.0[to].1;
                if theirs.contains(&joined) {
                    is_there[from..=to].fill(true);
                }
            }
        }
        self.0
            .iter()
            .zip(is_there)
            .filter(|(_, is_there)| !is_there)
            .map(|((line, _), _)| line)
            .collect()
    }

    fn letters(&self) -> impl Iterator<Item = char> {
        self.0.iter().flat_map(|(_, plain)| plain.chars())
    }
}

fn plain(line: &str, marks: [char; 2], tells_sides_apart: bool) -> String {
    let terms = prose::terms(&line.replace(['‘', '’'], "'"));
    let mut plain = String::new();
    for (index, term) in terms.iter().enumerate() {
        let side = marks.iter().position(|mark| mark.to_lowercase().eq(term.chars()));
        let is_a_dash = |near: usize| terms.get(near).is_some_and(|term| term == "-");
        let is_in_a_range = is_a_dash(index.wrapping_sub(1)) || is_a_dash(index + 1);
        plain += &match (side, tells_sides_apart) {
            (Some(side), true) => format!("<mark {side}>"),
            (Some(_), false) => "<mark>".to_owned(),
            _ if prose::is_number(term) && !is_in_a_range => "<number>".to_owned(),
            (_, true) => term.clone(),
            (_, false) => term.replace("player2", "player1"),
        };
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    fn speech(text: &str, marks: [char; 2]) -> Speech {
        let line = |line: &str| Printed { text: line.trim().to_owned(), site: None };
        Speech::of(&text.lines().map(line).collect::<Vec<_>>(), marks, true)
    }

    #[test]
    fn only_the_words_count() {
        let expected = speech("X| | \n-----\n | | \nPlayer 2: Put your O (0-8)? ", ['X', 'O']);
        assert!(expected.matches(&speech("# - -\n\nPLAYER2 : put\nyour @ (0-8)?", ['K', '@'])));
        assert!(!expected.matches(&speech("Player 2: Put your O (1-9)? ", ['X', 'O'])));
    }

    #[test]
    fn every_differing_line_is_named() {
        let expected = speech("Total Wins:\nGame over!\nTies: 0", ['X', 'O']);
        let said = speech("Hello\nTotal wins\nGame\nover!\nTie: 0", ['X', 'O']);
        let pair = |mismatch: Mismatch| {
            (mismatch.expected.unwrap_or_default(), mismatch.seen.unwrap().text)
        };
        let pairs: Vec<(String, String)> =
            expected.mismatches(&said).into_iter().map(pair).collect();
        let right = [("", "Hello"), ("Total Wins:", "Total wins"), ("Ties: 0", "Tie: 0")];
        assert_eq!(pairs, right.map(|(expected, seen)| (expected.to_owned(), seen.to_owned())));
    }
}
