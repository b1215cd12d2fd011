//! A bad entry: it must change nothing.

use super::{Judge, Ruling};
use crate::check::Check;
use crate::referee::ask::{Ask, Entry, prompt_key};
use crate::referee::findings::{Fault, Kind};
use crate::referee::read::{Marks, Next, View};

/// An entry that is no legal move, with the check that it tries.
#[derive(Clone, Debug)]
pub(in crate::referee) struct BadEntry {
    pub check: Check,
    pub entry: Entry,
}

impl Judge {
    /// `earlier` is how many bad entries came right before this one.
    pub fn after_bad_entry(&mut self, bad: &BadEntry, earlier: usize, view: &View) -> Ruling {
        let mut ruling = Ruling::default();
        let fault = |instead: String| {
            let why = match bad.check {
                Check::Occupied => "a taken cell",
                Check::OffBoard => "off the board",
                _ => "no position",
            };
            let place = if earlier > 0 {
                format!(" (bad entry {} in a row)", earlier + 1)
            } else {
                String::new()
            };
            let (entry, side) = (&bad.entry, self.name(self.game.turn()));
            Fault::new(
                bad.check,
                format!(
                    "Typing {entry}{place}, which is {why}, should make the program ask {side} again, but {instead}."
                ),
            )
        };
        let shown = view.marks(&self.legend);
        let changed = shown.filter(|&marks| marks != Marks::of(self.game) && shown != self.shown);
        let mover = self.game.turn();
        let asks_the_other_side = !self.computer
            && self.side_asked(&self.question) == Some(mover)
            && self.side_asked(&view.question) == Some(mover.other())
            && prompt_key(&self.question) == prompt_key(&view.question)
            && self.question.last() != view.question.last();
        if !matches!(view.next, Next::Asks(_)) {
            ruling.stop(fault(format!("it {}", view.next)));
        } else if let Some(marks) = changed {
            let instead = format!(
                "the board changed from {} to {}",
                self.sketch(),
                self.legend.sketch(marks)
            );
            // A board that is drawn wrongly is still drawn the same way each time.
            ruling.stop(fault(instead).of_kind(if self.shown.is_some() {
                Kind::Plain
            } else {
                Kind::ReadFromBoard
            }));
        } else if asks_the_other_side {
            ruling.stop(fault(format!("the turn passed to {}", self.name(mover.other()))));
        } else if view.next == Next::Asks(Ask::Play)
            && prompt_key(&view.question) != prompt_key(&self.question)
        {
            ruling.stop(fault("the game ended".into()).if_sure(self.claim(view).is_any()));
        }
        self.hedge(ruling)
    }
}
