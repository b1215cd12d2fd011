//! Random choices that a seed repeats on every platform and in every release.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use crate::Cell;

/// Uses only ChaCha8's raw output, because `rand` may change how it seeds and samples.
#[derive(Debug)]
pub(super) struct Dice(ChaCha8Rng);

impl Dice {
    /// Makes dice whose rolls follow from a seed.
    ///
    /// - Parameters: `seed`, any number.
    /// - Preconditions: none.
    /// - Postconditions: equal seeds give equal rolls.
    /// - Returns: the dice.
    /// - Steps: write the seed into a key of zeros, low byte first; start ChaCha8 with that key.
    pub(super) fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Picks one of some cells, each with the same chance.
    ///
    /// - Parameters: `cells`, the candidates.
    /// - Preconditions: there are at most nine.
    /// - Postconditions: the dice have moved on.
    /// - Returns: the cell, or `None` if there are no candidates.
    /// - Steps: stop if there are none; roll 0-15 until that is a candidate's place in the list.
    pub(super) fn pick(&mut self, cells: &[Cell]) -> Option<Cell> {
        if cells.is_empty() {
            return None;
        }
        // Rolling again is exactly fair, which a remainder by `cells.len()` would not be.
        std::iter::repeat_with(|| self.0.next_u32() % 16)
            .find_map(|roll| cells.get(roll as usize).copied())
    }
}
