//! What the names in a class say, and which kind of class they make it.

mod blackboard;
mod brightspace;
pub(super) mod canvas;
mod label;
mod moodle;
mod plain;

use super::entry::Entry;
use super::kind::Kind;
pub(super) use label::Label;

/// Of two kinds that explain as much, the later is taken, since Canvas's names prove the least.
const DOWNLOADS: [Kind; 4] = [Kind::Canvas, Kind::Moodle, Kind::Blackboard, Kind::Brightspace];

/// A label for each entry that is named in that kind's way.
pub(super) fn read(kind: Kind, entries: &[Entry]) -> Vec<Option<Label>> {
    let each = |read: fn(&Entry) -> Option<Label>| entries.iter().map(read).collect();
    match kind {
        Kind::Plain => plain::read(entries),
        Kind::Canvas => canvas::read(entries),
        Kind::Moodle => each(moodle::read),
        Kind::Blackboard => blackboard::read(entries),
        Kind::Brightspace => each(brightspace::read),
    }
}

/// The kind that explains most, if that is no less than the work that it leaves unexplained.
pub(super) fn kind_of(entries: &[Entry]) -> Kind {
    let support = |kind: Kind| {
        let labels = read(kind, entries);
        let fits = match kind {
            Kind::Canvas => canvas::are_convincing(&labels),
            _ => labels.iter().map(Option::is_some).collect(),
        };
        let explained = fits.iter().filter(|&&fits| fits).count();
        let others = entries.iter().zip(fits).filter(|(entry, fits)| !fits && entry.may_be_work);
        (explained >= others.count().max(1)).then_some((explained, kind))
    };
    let best = DOWNLOADS.into_iter().filter_map(support).max_by_key(|(explained, _)| *explained);
    best.map_or(Kind::Plain, |(_, kind)| kind)
}
