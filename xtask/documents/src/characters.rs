//! Where each character comes from, so that one that no font has can be traced to its line.

use std::collections::BTreeMap;

use crate::Placed;

/// The first `file:line` that has each character.
#[derive(Clone, Default)]
pub struct Characters(BTreeMap<char, String>);

impl Characters {
    /// Adds the characters of a text that starts at `first_line` of `file`.
    pub fn add(&mut self, file: &str, first_line: usize, text: &str) {
        for (number, line) in (first_line..).zip(text.lines()) {
            for character in line.chars().filter(|&character| character != '\t') {
                self.0.entry(character).or_insert_with(|| format!("{file}:{number}"));
            }
        }
    }

    pub fn into_placed(self) -> Vec<Placed<char>> {
        self.0.into_iter().map(|(value, place)| Placed { place, value }).collect()
    }
}
