//! A way of typing a move.

use crate::record::Mistake;

const LETTERS: &str = "abc";

/// A move has one part with nine values, or two with three each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Syntax {
    parts: Vec<Vec<String>>,
    /// What stands before, between and after the parts. A newline makes two lines of them.
    joints: [String; 3],
}

impl Syntax {
    pub fn single(keys: Vec<String>) -> Self {
        Self { parts: vec![keys], joints: Default::default() }
    }

    pub fn pair(parts: [&[String]; 2], joints: [&str; 3]) -> Self {
        Self { parts: parts.map(<[String]>::to_vec).into(), joints: joints.map(str::to_owned) }
    }

    /// The lines to type for one of the nine keys.
    pub fn lines(&self, key: usize) -> Vec<String> {
        self.join(&self.values(key))
    }

    pub fn line_count(&self) -> usize {
        self.lines(0).len()
    }

    /// The same, but counting from 1 in place of 0, or the reverse.
    pub fn recounted(&self) -> Option<Self> {
        let recount = |values: &Vec<String>| match values[0].as_str() {
            "0" => numbers(1, values.len()),
            "1" => numbers(0, values.len()),
            _ => values.clone(),
        };
        Some(Self { parts: self.parts.iter().map(recount).collect(), ..self.clone() })
            .filter(|other| other != self)
    }

    /// The two words of a move on a line each, as a program that reads by word also takes them.
    pub fn split(&self) -> Option<Self> {
        let joints = ["", "\n", ""].map(str::to_owned);
        (self.joints == ["", " ", ""]).then(|| Self { joints, ..self.clone() })
    }

    /// Values just past each edge, far past, and negative.
    pub fn off_board(&self) -> Vec<Mistake> {
        // "1-1" would read as a move with a dash in it.
        let takes_a_minus =
            |part: usize| self.joints[1] != "-" && (part == 0 || !self.joints[1].is_empty());
        let beyond = |part: usize, values: &[String]| -> Vec<String> {
            let numbers: Option<Vec<i32>> = values.iter().map(|value| value.parse().ok()).collect();
            let Some(numbers) = numbers else { return vec![past(values)] };
            let (least, most) =
                (numbers.iter().min().unwrap_or(&0), numbers.iter().max().unwrap_or(&0));
            let mut beyond =
                vec![least - 1, -1, most + 1, if numbers.len() == 9 { most + 12 } else { 7 }];
            beyond.dedup();
            beyond
                .iter()
                .filter(|&&number| number >= 0 || takes_a_minus(part))
                .map(i32::to_string)
                .collect()
        };
        let each = self.parts.iter().enumerate();
        each.flat_map(|(part, values)| {
            beyond(part, values).into_iter().map(move |text| Mistake::OffBoard { part, text })
        })
        .collect()
    }

    /// The moves that a larger board would take beside these nine, where a move has a row and a column.
    pub fn on_a_larger_board(&self) -> Vec<Vec<String>> {
        let [first, second] = &self.parts[..] else { return Vec::new() };
        let mut moves = vec![self.join(&[&past(first), &second[1]])];
        if first[0] == "1" {
            moves.push(self.join(&["0", &second[1]]));
        }
        moves
    }

    /// Letters, nothing, and half a position.
    pub fn garbled(&self) -> Vec<Mistake> {
        let garbled = |part, text: &str| Mistake::Garbled { part, text: text.to_owned() };
        let strays = [LETTERS, ""].map(|text| Mistake::Stray(text.to_owned()));
        let mut mistakes = match (self.parts.len(), self.line_count()) {
            (1, _) => [&strays[..], &[garbled(0, "p")]].concat(),
            (_, 1) => [&strays[..], &[garbled(0, "z"), garbled(1, "z"), Mistake::Half]].concat(),
            _ => vec![garbled(0, LETTERS), garbled(1, "p"), garbled(0, ""), garbled(1, "")],
        };
        // Where the rows are A, B and C, a Z is a row off the board.
        let is_a_letter = |text: &String| text.parse().is_ok_and(char::is_alphabetic);
        mistakes.retain(|mistake| match mistake {
            Mistake::Garbled { part, text } => {
                !is_a_letter(text) || !self.parts[*part].iter().all(is_a_letter)
            }
            _ => true,
        });
        mistakes
    }

    /// The lines of a mistake that is made from `key`.
    pub fn spoil(&self, key: usize, mistake: &Mistake) -> Vec<String> {
        let mut values = self.values(key);
        match mistake {
            Mistake::Taken { .. } => {}
            Mistake::OffBoard { part, text } | Mistake::Garbled { part, text } => {
                values[*part] = text
            }
            Mistake::Stray(text) => return vec![text.clone()],
            Mistake::Half => return vec![values[0].to_owned()],
        }
        self.join(&values)
    }

    fn values(&self, key: usize) -> Vec<&str> {
        match &self.parts[..] {
            [first, second] => vec![&first[key / 3], &second[key % 3]],
            parts => vec![&parts[0][key]],
        }
    }

    fn join(&self, values: &[&str]) -> Vec<String> {
        let [before, between, after] = &self.joints;
        format!("{before}{}{after}", values.join(between)).split('\n').map(str::to_owned).collect()
    }
}

/// The keys from `first` on, as text.
pub(crate) fn numbers(first: usize, count: usize) -> Vec<String> {
    (first..first + count).map(|number| number.to_string()).collect()
}

/// The letter or digit after the last; for names, one that is none of them.
fn past(values: &[String]) -> String {
    let next = values
        .iter()
        .max()
        .and_then(|last| last.parse::<char>().ok())
        .and_then(|last| (last..).nth(1));
    next.filter(char::is_ascii_alphanumeric).map_or("nowhere".to_owned(), String::from)
}
