//! Finding the cells by contrast: after each of the nine first moves, one mark is somewhere else.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tictactoe_core::{Cell, Player};

use super::layout::{Layout, Offset, Stamp};
use super::ruler::{Measured, Place, Ruler};
use crate::prose::{has_words, tokens};
use crate::record::Position;

/// A faulty program may refuse or hide a cell, and a computer that starts has taken one.
const FEWEST_KEYS: usize = 6;
/// This many parts left of the first cell count as frame.
const MARGIN: usize = 3;

/// A layout that explains the screens, so far with one mark.
pub(crate) struct Fit {
    pub layout: Layout,
    /// For each key, the cell in which its mark turned up.
    pub seen_at: [Option<Cell>; 9],
    /// Whether a cell was found in a part of a longer name. Such a name is wider than a mark, so
    /// the cells will not stay in their places.
    splits_a_name: bool,
}

/// What only the screen after one key shows.
type Peculiar<'a> = BTreeSet<(Place, &'a str)>;

/// The ways to explain the screens after the nine keys, the fullest and plainest first.
pub(crate) fn locate(screens: [&[String]; 9]) -> Vec<Fit> {
    // The words above a board may take more lines on one screen than on another, or those below.
    let shortest =
        screens.iter().map(|lines| lines.len()).filter(|&count| count > 2).min().unwrap_or(0);
    let by_their_ends = screens.map(|lines| &lines[lines.len().saturating_sub(shortest)..]);
    let alignments = [Some(screens), (by_their_ends != screens).then_some(by_their_ends)];
    let mut fits = Vec::new();
    for ruler in Ruler::candidates(&screens) {
        let measured =
            alignments.iter().flatten().map(|screens| screens.map(|lines| ruler.measure(lines)));
        let found = measured.filter_map(|screens| fit(ruler, &screens));
        fits.extend(found.min_by_key(Fit::flaws));
    }
    // A debugging line may show the cells too, but seldom as plainly as the board does.
    let has_a_long_mark =
        |fit: &Fit| fit.layout.mark(Player::One).is_some_and(|mark| mark.chars().count() > 1);
    fits.sort_by_key(|fit| (fit.flaws(), has_a_long_mark(fit), fit.splits_a_name));
    fits
}

/// If the keys of each column all fill that column, the mark, and what the first key shows.
pub(crate) fn triple_mark(screens: [&[String]; 9]) -> Option<(char, Position)> {
    let is_drawn =
        |line: usize, keys: &[usize]| keys.iter().all(|&key| !has_words(&screens[key][line]));
    let screens = screens.map(|lines| Ruler::Characters.measure(lines));
    let mut columns: BTreeMap<&str, BTreeMap<usize, Vec<Vec<usize>>>> = BTreeMap::new();
    for (((_, part), token), keys) in holders(&screens)
        .into_iter()
        .filter(|(((line, _), _), keys)| keys.len() == 3 && is_drawn(*line, keys))
    {
        columns.entry(token).or_default().entry(part).or_default().push(keys);
    }
    columns.into_iter().find_map(|(token, mut parts)| {
        parts.retain(|_, lines| lines.len() >= 3);
        if parts.len() != 3 {
            return None;
        }
        let column = parts.values().position(|lines| lines[0].contains(&0))?;
        let shown =
            Position(Cell::ALL.map(|cell| (cell.column() == column).then_some(Player::One)));
        Some((token.chars().next().filter(|c| c.is_alphanumeric())?, shown))
    })
}

impl Fit {
    /// How many keys put no mark on the board.
    fn missing(&self) -> usize {
        self.seen_at.iter().filter(|cell| cell.is_none()).count()
    }

    /// How many cells are missing or in doubt. Rows are mostly evenly spaced, and where they are
    /// not, a stray line may have shifted one.
    pub fn flaws(&self) -> usize {
        self.missing() + if self.is_evenly_spaced() { 0 } else { 3 }
    }

    fn is_evenly_spaced(&self) -> bool {
        let [top, middle, bottom] = [0, 3, 6].map(|cell| self.layout.places[cell].0);
        middle - top == bottom - middle
    }

    /// Whether the rows are of two drawings, with what the program said between them.
    fn spans_two_drawings(&self) -> bool {
        let mut lines: BTreeMap<usize, String> = BTreeMap::new();
        for ((line, _), part) in &self.layout.frame {
            lines.entry(*line).or_default().push_str(part);
        }
        !self.is_evenly_spaced() && lines.values().any(|line| has_words(line))
    }
}

/// For each token at each place, the screens that have it.
fn holders<'a>(screens: &[Measured<'a>; 9]) -> HashMap<(Place, &'a str), Vec<usize>> {
    let mut holders: HashMap<_, Vec<usize>> = HashMap::new();
    for (key, screen) in screens.iter().enumerate() {
        for (line, parts) in screen.0.iter().enumerate() {
            if screens.iter().all(|other| other.0.get(line) == Some(parts)) {
                continue;
            }
            for (at, part) in parts.iter().enumerate() {
                for token in tokens(part) {
                    let keys = holders.entry(((line, at), token)).or_default();
                    if keys.last() != Some(&key) {
                        keys.push(key);
                    }
                }
            }
        }
    }
    holders
}

fn fit(ruler: Ruler, screens: &[Measured; 9]) -> Option<Fit> {
    let mut peculiar: [Peculiar; 9] = Default::default();
    for (feature, keys) in holders(screens) {
        if let [key] = keys[..] {
            peculiar[key].insert(feature);
        }
    }
    for (key, features) in peculiar.iter_mut().enumerate() {
        let mut lines: BTreeSet<usize> = features.iter().map(|((line, _), _)| *line).collect();
        lines.retain(|&line| has_a_twin(screens, key, line));
        features.retain(|((line, _), _)| lines.contains(line));
    }
    let candidates: BTreeSet<&str> = peculiar.iter().flatten().map(|&(_, token)| token).collect();
    let fits = candidates.into_iter().filter_map(|token| {
        // The mark may be drawn twice, and the upper drawing may not give all nine places.
        let (anchors, places) = [Order::Down, Order::Up].into_iter().find_map(|order| {
            let anchors = anchors(&peculiar, token, order);
            Some((anchors, grid(&anchors)?))
        })?;
        let seen_at = anchors
            .map(|anchor| Cell::new(places.iter().position(|&place| Some(place) == anchor)?));
        let samples: Vec<_> =
            (0..9).filter_map(|key| Some((&screens[key], &peculiar[key], anchors[key]?))).collect();
        let splits_a_name = ruler == Ruler::Characters
            && places.iter().all(|&(line, part)| {
                let is_a_name = |screen: &Measured| {
                    [part, part + 1]
                        .iter()
                        .all(|&at| screen.at((line, at)).contains(char::is_alphanumeric))
                };
                screens.iter().any(is_a_name)
            });
        Some((Fit { layout: layout(ruler, places, &samples), seen_at, splits_a_name }, token))
    });
    let is_odd = |token: &str| !token.starts_with(char::is_alphabetic);
    let fits = fits.filter(|(fit, _)| !fit.spans_two_drawings());
    fits.min_by_key(|(fit, token)| (fit.missing(), is_odd(token))).map(|(fit, _)| fit)
}

/// A row of a board is much like the same line of another screen; a refusal in its place is not.
fn has_a_twin(screens: &[Measured; 9], key: usize, line: usize) -> bool {
    let own = &screens[key].0[line];
    let mut others =
        (0..9).filter(|&other| other != key).filter_map(|other| screens[other].0.get(line));
    others.any(|other| {
        let same =
            (0..own.len()).filter(|&at| own[at] == other.get(at).copied().unwrap_or_default());
        same.count() * 3 >= own.len()
    })
}

/// The order in which the lines of a screen are searched.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Down,
    Up,
}

/// Where each key first puts a token, in lines that several keys share.
fn anchors(peculiar: &[Peculiar; 9], token: &str, order: Order) -> [Option<Place>; 9] {
    let mut lines: BTreeMap<usize, BTreeMap<usize, usize>> = BTreeMap::new();
    for (key, features) in peculiar.iter().enumerate() {
        for &((line, part), _) in features.iter().filter(|(_, found)| *found == token) {
            lines.entry(line).or_default().entry(key).or_insert(part);
        }
    }
    let mut anchors = [None; 9];
    let mut in_order = Vec::from_iter(&lines);
    if order == Order::Up {
        in_order.reverse();
    }
    for (&line, keys) in in_order {
        if keys.len() > 1 && keys.keys().all(|&key| anchors[key].is_none()) {
            keys.iter().for_each(|(&key, &part)| anchors[key] = Some((line, part)));
        }
    }
    // A computer can keep two cells of a row from the keys, and the other two rows say where it is.
    let found: BTreeSet<usize> = anchors.iter().flatten().map(|place| place.0).collect();
    if let [upper, lower] = Vec::from_iter(found)[..] {
        let third =
            [(2 * upper).checked_sub(lower), Some((upper + lower) / 2), Some(2 * lower - upper)];
        for (&line, keys) in lines.iter().filter(|(line, _)| third.contains(&Some(**line))) {
            keys.iter().for_each(|(&key, &part)| _ = anchors[key].get_or_insert((line, part)));
        }
    }
    anchors
}

/// The nine places in reading order: three lines of three, or one line of nine.
fn grid(anchors: &[Option<Place>; 9]) -> Option<[Place; 9]> {
    let found: BTreeSet<Place> = anchors.iter().flatten().copied().collect();
    let lines: BTreeSet<usize> = found.iter().map(|place| place.0).collect();
    let parts: BTreeSet<usize> = found.iter().map(|place| place.1).collect();
    let is_even = lines
        .iter()
        .all(|&line| found.iter().filter(|place| place.0 == line).count() * lines.len() == 9);
    let places: Vec<Place> = if is_even {
        found.into_iter().collect()
    } else if found.len() >= FEWEST_KEYS && lines.len() == 3 {
        lines.iter().flat_map(|&line| parts.iter().map(move |&part| (line, part))).collect()
    } else {
        return None;
    };
    places.try_into().ok()
}

fn layout(ruler: Ruler, places: [Place; 9], samples: &[(&Measured, &Peculiar, Place)]) -> Layout {
    let top = places[0].0;
    let stamp = stamp(ruler, places, samples);
    let left = places.iter().map(|place| place.1).min().unwrap_or(0);
    let right = places.iter().map(|place| place.1).max().unwrap_or(0);
    let area = (top..=places[8].0)
        .flat_map(|line| (left.saturating_sub(MARGIN)..=right).map(move |part| (line, part)));
    let is_large = stamp.0.iter().any(|((line, _), _)| *line != 0);
    let is_constant = |place, part| samples.iter().all(|(screen, ..)| screen.at(place) == part);
    let frame = area.filter(|place| !places.contains(place)).filter_map(|place| {
        let part = samples[0].0.at(place);
        let may_change =
            place.1 < left && part.contains(char::is_alphanumeric) || is_large && part.is_empty();
        (is_constant(place, part) && !may_change)
            .then(|| ((place.0 - top, place.1), part.to_owned()))
    });
    let mut labels = Vec::new();
    for place in (top..=places[8].0).flat_map(|line| (0..left).map(move |part| (line, part))) {
        let part = samples[0].0.at(place);
        if is_constant(place, part) && part.contains(char::is_alphanumeric) {
            labels.push(((place.0 - top, place.1), part.to_owned()));
        }
    }
    let fillings: BTreeSet<&str> =
        samples.iter().flat_map(|(screen, ..)| places.map(|place| screen.at(place))).collect();
    Layout {
        ruler,
        places: places.map(|(line, part)| (line - top, part)),
        frame: frame.collect(),
        labels,
        fillings: fillings.into_iter().map(str::to_owned).collect(),
        extent: extent(&stamp, is_large),
        marks: [stamp, Stamp::default()],
    }
}

/// What every key puts round its place.
fn stamp(ruler: Ruler, places: [Place; 9], samples: &[(&Measured, &Peculiar, Place)]) -> Stamp {
    let lines_apart = (places[3].0 - places[0].0).max(1);
    let parts_apart = if ruler == Ruler::Characters { places[1].1 - places[0].1 } else { 1 };
    let round = samples.iter().map(|&(_, peculiar, anchor)| {
        let near = peculiar.iter().filter(|(place, _)| {
            place.0.abs_diff(anchor.0) < lines_apart && place.1.abs_diff(anchor.1) < parts_apart
        });
        let from = |to: usize, from: usize| to.cast_signed() - from.cast_signed();
        near.map(|&(place, token)| ((from(place.0, anchor.0), from(place.1, anchor.1)), token))
            .collect()
    });
    let common: BTreeSet<(Offset, &str)> =
        round.reduce(|a: BTreeSet<_>, b| &a & &b).unwrap_or_default();
    Stamp(common.into_iter().map(|(offset, token)| (offset, token.to_owned())).collect())
}

/// Where to look for the other mark: in the box round this one.
fn extent(Stamp(parts): &Stamp, is_large: bool) -> Vec<Offset> {
    let span = |of: fn(Offset) -> isize| {
        let all = parts.iter().map(|(offset, _)| of(*offset));
        all.clone().min().unwrap_or(0)..=all.max().unwrap_or(0)
    };
    let (lines, parts) = (span(|offset| offset.0), span(|offset| offset.1));
    let slack = isize::from(is_large);
    lines
        .flat_map(|line| {
            (parts.start() - slack..=parts.end() + slack).map(move |part| (line, part))
        })
        .collect()
}
