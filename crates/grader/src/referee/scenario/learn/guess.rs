//! Which format explains where the trial moves landed.

use tictactoe_core::Cell;

use crate::Assignment;
use crate::referee::ask::{Entry, Format, Syntax};
use crate::referee::read::{Legend, View};

/// A computer's marks can follow a wrong format by luck, but hardly for this many moves.
const BEYOND_LUCK: usize = 6;

/// One entry, and the cells in which a new mark appeared after it.
pub(super) struct Probe {
    pub entry: Entry,
    pub landed: Vec<(Cell, char)>,
    pub prompt: View,
    pub opens_a_run: bool,
}

/// A format, and against a computer the mark that would be the human's in it.
pub(super) type Guess = (Format, Option<char>);

/// The guesses that explain the most probes, the commonest format first.
pub(super) struct Ranking {
    best: Vec<Guess>,
    explained: usize,
    probes: usize,
}

impl Probe {
    /// The mark that appeared where `format` says that it should.
    pub fn mark(&self, format: Format) -> Option<char> {
        let cell = format.cell(&self.entry)?;
        self.landed.iter().find(|(it, _)| *it == cell).map(|&(_, mark)| mark)
    }
}

impl Ranking {
    pub fn of(legend: &Legend, syntax: Syntax, probes: &[Probe]) -> Self {
        let mut scores: Vec<(Guess, usize)> = Vec::new();
        // If no first move ever lands, the entries went to some other question.
        let takes_a_first_move =
            |format: &Format| probes.iter().any(|it| it.opens_a_run && it.mark(*format).is_some());
        for format in syntax.formats().into_iter().filter(takes_a_first_move) {
            for mark in probes.iter().filter_map(|probe| probe.mark(format)) {
                let guess = (format, (legend.assignment == Assignment::Project3).then_some(mark));
                match scores.iter_mut().find(|(known, _)| *known == guess) {
                    Some((_, score)) => *score += 1,
                    None => scores.push((guess, 1)),
                }
            }
        }
        let explained = scores.iter().map(|&(_, score)| score).max().unwrap_or(0);
        let best = scores.into_iter().filter(|&(_, score)| score == explained);
        Self { best: best.map(|(guess, _)| guess).collect(), explained, probes: probes.len() }
    }

    pub fn leaders(&self) -> Option<Vec<Format>> {
        (self.explained > 1).then(|| self.best.iter().map(|guess| guess.0).collect())
    }

    /// The only guess that explains every probe.
    pub fn certain(&self) -> Option<Guess> {
        let [guess @ (_, mark)] = self.best[..] else { return None };
        let needed = if matches!(mark, None | Some('O')) { 2 } else { BEYOND_LUCK };
        (self.explained == self.probes && self.explained >= needed).then_some(guess)
    }

    /// A guess that explains most probes. The others may be cells that are drawn wrongly.
    pub fn likely(&self) -> Option<Guess> {
        self.best.first().copied().filter(|_| self.explained >= BEYOND_LUCK.max(self.probes / 2))
    }
}
