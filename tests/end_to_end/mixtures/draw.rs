//! Draws the mixtures: correct ones until every pair of habits has met, and then faulty ones.

use std::cmp::Reverse;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::catalogue::{Catalogue, Feature};
use super::mixture::Mixture;

/// How many correct programs there are at least, however few would cover the pairs.
const CORRECT: usize = 250;
const PROGRAMS_FOR_EACH_FAULT: usize = 7;

/// A habit's place in [`Catalogue::habits`].
type Habit = usize;

/// Every mixture of this seed, in random order.
pub fn mixtures(catalogue: &Catalogue, seed: u64) -> Vec<Mixture<'_>> {
    let mut draw = Draw::new(catalogue, seed);
    let mut pairs = Vec::new();
    for a in 0..catalogue.habits.len() {
        pairs.extend((0..a).filter(|&b| draw.fits[a][b]).map(|b| (a, b)));
    }
    pairs.shuffle(&mut draw.dice);

    let mut mixtures = Vec::new();
    for (a, b) in pairs {
        if !draw.have_met[a][b] {
            mixtures.extend(draw.mixture(&[a, b], None));
        }
    }
    while mixtures.len() < CORRECT {
        mixtures.extend(draw.mixture(&[], None));
    }
    for fault in &catalogue.faults {
        for _ in 0..PROGRAMS_FOR_EACH_FAULT {
            mixtures.push(draw.mixture(&[], Some(fault)).expect("some program can have the fault"));
        }
    }
    mixtures.shuffle(&mut draw.dice);
    mixtures
}

struct Draw<'a> {
    habits: &'a [Feature],
    groups: Vec<Vec<Habit>>,
    /// Whether two habits are of different groups, and go together.
    fits: Vec<Vec<bool>>,
    /// Whether a mixture so far has both.
    have_met: Vec<Vec<bool>>,
    dice: ChaCha8Rng,
}

impl<'a> Draw<'a> {
    fn new(catalogue: &'a Catalogue, seed: u64) -> Self {
        let habits = &catalogue.habits;
        let numbers: Vec<Habit> = (0..habits.len()).collect();
        let groups = numbers.chunk_by(|&a, &b| habits[a].group == habits[b].group);
        let row = |a: &Feature| habits.iter().map(|b| a.group != b.group && a.fits(b)).collect();
        Self {
            habits,
            groups: groups.map(Vec::from).collect(),
            fits: habits.iter().map(row).collect(),
            have_met: vec![vec![false; habits.len()]; habits.len()],
            dice: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    /// A mixture with the `wanted` habits and this fault, if there is one.
    fn mixture(&mut self, wanted: &[Habit], fault: Option<&'a Feature>) -> Option<Mixture<'a>> {
        let mut open = self.groups.clone();
        for group in &mut open {
            if let Some(&habit) = wanted.iter().find(|habit| group.contains(habit)) {
                *group = vec![habit];
            }
            group.retain(|&habit| fault.is_none_or(|fault| fault.fits(&self.habits[habit])));
        }
        let mut chosen = self.complete(Vec::new(), open)?;
        chosen.sort_unstable();
        for &a in &chosen {
            for &b in &chosen {
                self.have_met[a][b] = true;
            }
        }
        Some(Mixture { habits: chosen.iter().map(|&habit| &self.habits[habit]).collect(), fault })
    }

    /// Adds one habit of each `open` group, going back on a choice that leaves a group with none.
    fn complete(&mut self, chosen: Vec<Habit>, mut open: Vec<Vec<Habit>>) -> Option<Vec<Habit>> {
        // The group with the fewest habits left shows a dead end soonest.
        open.sort_by_key(|group| Reverse(group.len()));
        let Some(group) = open.pop() else {
            return Some(chosen);
        };
        for habit in self.best_first(group, &chosen) {
            let mut rest = open.clone();
            for group in &mut rest {
                group.retain(|&other| self.fits[habit][other]);
            }
            if let Some(all) = self.complete([&chosen[..], &[habit]].concat(), rest) {
                return Some(all);
            }
        }
        None
    }

    /// Habits that make the most new pairs come first. Among equals, chance and weight decide.
    fn best_first(&mut self, mut group: Vec<Habit>, chosen: &[Habit]) -> Vec<Habit> {
        group.sort_by_cached_key(|&habit| {
            let new_pairs = chosen.iter().filter(|&&other| !self.have_met[habit][other]).count();
            let tickets = self.habits[habit].weight.unwrap_or(1);
            let best_ticket = (0..tickets).map(|_| self.dice.random::<u32>()).max();
            Reverse((new_pairs, best_ticket))
        });
        group
    }
}
