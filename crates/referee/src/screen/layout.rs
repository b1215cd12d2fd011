//! Reading boards, once it is known where a program draws its cells.

use std::ops::Range;

use tictactoe_core::{Cell, Player};

use super::ruler::{Measured, Place, Ruler};
use crate::prose::{self, tokens};
use crate::record::{Position, SIDES};

/// Lines and parts from a cell's place.
pub(super) type Offset = (isize, isize);

/// A mark: mostly one letter, but it may be drawn over several lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Stamp(pub Vec<(Offset, String)>);

/// How a program draws its board. Lines count from the board's first row.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(super) ruler: Ruler,
    pub(super) places: [Place; 9],
    /// What stands between and beside the cells, whatever they hold.
    pub(super) frame: Vec<(Place, String)>,
    /// The letters or numbers that stood in front of the rows. They may change, so they only decide
    /// between two readings of the same lines.
    pub(super) labels: Vec<(Place, String)>,
    /// What has stood in cells. Without bars, only this tells a board from other lines.
    pub(super) fillings: Vec<String>,
    /// How far from its place a cell reaches.
    pub(super) extent: Vec<Offset>,
    pub(super) marks: [Stamp; 2],
}

/// What a second move did to the board.
pub(crate) struct Change {
    /// Whether the move put down the first mark again.
    pub is_the_same_mark: bool,
    /// The layout with the other mark, if one turned up.
    pub layout: Option<Layout>,
}

impl Layout {
    /// Every board on a screen, from the top. They may overlap; the caller knows what to expect.
    pub fn boards(&self, lines: &[String]) -> Vec<Position> {
        let screen = self.ruler.measure(lines);
        self.tops(&screen, true).map(|top| self.read(&screen, top)).collect()
    }

    /// The lines that each of those boards takes up.
    pub fn extents(&self, lines: &[String]) -> Vec<Range<usize>> {
        let screen = self.ruler.measure(lines);
        self.tops(&screen, true).map(|top| top..top + self.height()).collect()
    }

    /// Whether the last board has something in a cell that is neither a mark nor an empty cell.
    pub fn has_a_strange_mark(&self, lines: &[String]) -> bool {
        let screen = self.ruler.measure(lines);
        let Some(top) = self.tops(&screen, false).last() else { return false };
        let is_strange = |&cell: &Cell| {
            !self.is_known(&screen, top, cell)
                && self.part(&screen, top, cell, (0, 0)).chars().count() == 1
        };
        Cell::ALL.into_iter().filter(is_strange).count() == 1
    }

    /// What has stood in cells, such as their names.
    pub fn fillings(&self) -> &[String] {
        &self.fillings
    }

    /// Whether a line has other words than the names of cells.
    pub fn has_words(&self, line: &str) -> bool {
        tokens(line).into_iter().any(|token| prose::has_words(token) && !self.is_a_name(token))
    }

    fn is_a_name(&self, token: &str) -> bool {
        prose::has_words(token)
            && self.fillings.iter().any(|filling| filling == token)
            && SIDES.iter().all(|&side| self.mark(side) != Some(token))
    }

    /// A side's mark, where it is one letter or sign.
    pub fn mark(&self, side: Player) -> Option<&str> {
        let Stamp(parts) = &self.marks[side as usize];
        let mut letters =
            parts.iter().filter(|(_, token)| token.starts_with(char::is_alphanumeric));
        if parts.iter().any(|((line, _), _)| *line != 0) {
            return None;
        }
        letters.next().or(parts.first()).map(|(_, token)| token.as_str())
    }

    /// The marks in each line of the drawings, for a rough reading that needs no frame.
    pub fn marks_by_line(&self, lines: &[String]) -> Vec<Vec<Player>> {
        let side = |c: char| {
            let is_it = |&side: &Player| {
                self.mark(side).is_some_and(|mark| mark.starts_with([c, c.to_ascii_uppercase()]))
            };
            [Player::One, Player::Two].into_iter().find(is_it)
        };
        // Such as the prompt "X>" or the score "X: 1". A row with that sign for a bar has two of it.
        let is_a_caption = |line: &String| match tokens(line)[..] {
            [name, sign @ (":" | ">" | "?" | "="), ..] => {
                name.starts_with(|c| side(c).is_some()) && line.matches(sign).count() == 1
            }
            _ => false,
        };
        let marks = |line: &String| -> Vec<Player> {
            let cells = tokens(line)
                .into_iter()
                .filter(|token| !prose::is_an_empty_cell(token) && !self.is_a_name(token));
            cells.flat_map(str::chars).filter_map(side).collect()
        };
        lines
            .iter()
            .filter(|line| !self.has_words(line) && !is_a_caption(line))
            .map(marks)
            .filter(|marks| !marks.is_empty())
            .collect()
    }

    /// The same drawing, for a program that shows each cell at the place of `drawn_at[cell]`.
    pub fn rearranged(&self, drawn_at: [Cell; 9]) -> Self {
        Self { places: drawn_at.map(|cell| self.places[cell.index()]), ..self.clone() }
    }

    /// The same, knowing all nine names if the cells show theirs. A computer may have covered some on
    /// every screen so far.
    pub fn with_names(mut self, names: [String; 9]) -> Self {
        let (shown, covered): (Vec<String>, Vec<String>) =
            names.into_iter().partition(|name| self.fillings.contains(name));
        if shown.len() > covered.len() {
            self.fillings.extend(covered);
        }
        self
    }

    pub fn with_marks_swapped(&self) -> Self {
        let [one, other] = self.marks.clone();
        Self { marks: [other, one], ..self.clone() }
    }

    /// Compares the screens after a move at `first` and after another at `second`.
    pub fn change(&self, screens: [&[String]; 2], first: Cell, second: Cell) -> Option<Change> {
        let [before, after] = screens.map(|lines| self.ruler.measure(lines));
        let top_of = |screen: &Measured| {
            self.tops(screen, false)
                .filter(|&top| self.holds(screen, top, first, &self.marks[0]))
                .last()
        };
        let (old_top, top) = (top_of(&before)?, top_of(&after)?);
        // Under a wrong ruler the parts of a line shift, and old things turn up in new places.
        let count = |lines: &[String], top: usize, token: &str| -> usize {
            let rows = lines
                .iter()
                .skip(top.saturating_sub(self.reach()))
                .take(self.height() + 2 * self.reach());
            rows.map(|line| line.matches(token).count()).sum()
        };
        let is_a_new_mark = |stamp: &Stamp| {
            let has_grown = |(_, token): &(Offset, String)| {
                count(screens[1], top, token) > count(screens[0], old_top, token)
            };
            *stamp != self.marks[0] && stamp.0.iter().any(has_grown)
        };
        let added = |cell: Cell| {
            let new = self.extent.iter().flat_map(|&offset| {
                let old = tokens(self.part(&before, old_top, cell, offset));
                let new = tokens(self.part(&after, top, cell, offset));
                new.into_iter()
                    .filter(move |token| !old.contains(token))
                    .map(move |token| (offset, token.to_owned()))
            });
            Some(Stamp(new.collect())).filter(is_a_new_mark)
        };
        let is_the_same_mark = self.holds(&after, top, second, &self.marks[0]);
        let mut others = Cell::ALL.into_iter().filter(|&cell| cell != first && cell != second);
        let other = if is_the_same_mark { others.find_map(added) } else { Some(added(second)?) };
        let layout =
            other.map(|other| Self { marks: [self.marks[0].clone(), other], ..self.clone() });
        Some(Change { is_the_same_mark, layout })
    }

    /// How many lines a mark reaches above or below its place.
    fn reach(&self) -> usize {
        self.extent.iter().map(|(line, _)| line.unsigned_abs()).max().unwrap_or(0)
    }

    fn height(&self) -> usize {
        self.places.iter().map(|place| place.0 + 1).max().unwrap_or(1)
    }

    /// Each line at which a board begins. Two rows and the line below them may look like a board too,
    /// so a reading gives way to one of the same lines that has the rows' labels, or no strange cell.
    fn tops(&self, screen: &Measured, knows_both_marks: bool) -> impl Iterator<Item = usize> {
        let mut tops: Vec<usize> = self.possible_tops(screen, knows_both_marks).collect();
        if tops.len() < 2 {
            return tops.into_iter();
        }
        let has_the_labels = |top: &usize| {
            self.labels.iter().all(|((line, part), label)| screen.at((top + line, *part)) == label)
        };
        self.prefer(&mut tops, has_the_labels);
        if knows_both_marks {
            self.prefer(&mut tops, |&top| self.has_only_known_cells(screen, top));
        }
        let mut boards = Vec::new();
        for overlapping in tops.chunk_by(|upper, lower| lower - upper < self.height()) {
            boards.extend(self.stack(screen, overlapping).unwrap_or_else(|| overlapping.to_vec()));
        }
        boards.into_iter()
    }

    /// Drops each reading that shares lines with a better one.
    fn prefer(&self, tops: &mut Vec<usize>, is_better: impl Fn(&usize) -> bool) {
        let better: Vec<usize> = tops.iter().copied().filter(is_better).collect();
        tops.retain(|top| {
            better.contains(top) || better.iter().all(|other| other.abs_diff(*top) >= self.height())
        });
    }

    /// Boards that are printed with nothing between them can also be read across their seams. If
    /// whole boards fill the lines of those readings exactly, these are their tops.
    fn stack(&self, screen: &Measured, overlapping: &[usize]) -> Option<Vec<usize>> {
        let lines = *overlapping.first()?..overlapping.last()? + self.height();
        let tops: Vec<usize> = lines.clone().step_by(self.height()).collect();
        let is_a_board =
            |top: &usize| overlapping.contains(top) && self.has_only_known_cells(screen, *top);
        let has_a_blank_line = screen.0[lines].iter().any(|parts| parts.concat().is_empty());
        (tops.iter().all(is_a_board) && !has_a_blank_line).then_some(tops)
    }

    /// Each line at which the frame and the cells fit.
    fn possible_tops(
        &self,
        screen: &Measured,
        knows_both_marks: bool,
    ) -> impl Iterator<Item = usize> {
        let has_ink = self.frame.iter().any(|(_, part)| !part.is_empty());
        let has_bars = has_ink || matches!(self.ruler, Ruler::Fields(_));
        (0..(screen.0.len() + 1).saturating_sub(self.height())).filter(move |&top| {
            let is_in_place = |((line, part), ink): &(Place, String)| {
                has_ink && ink.is_empty() || screen.at((top + line, *part)) == ink
            };
            let has_room = |&(line, part): &Place| {
                self.ruler == Ruler::Characters || part < screen.0[top + line].len()
            };
            self.frame.iter().all(is_in_place)
                && self.places.iter().all(has_room)
                && (has_bars || !knows_both_marks || self.has_only_known_cells(screen, top))
        })
    }

    fn has_only_known_cells(&self, screen: &Measured, top: usize) -> bool {
        Cell::ALL.iter().all(|&cell| self.is_known(screen, top, cell))
    }

    fn is_known(&self, screen: &Measured, top: usize, cell: Cell) -> bool {
        let part = self.part(screen, top, cell, (0, 0));
        let is_like =
            |seen: &String| seen == part || prose::is_number(seen) && prose::is_number(part);
        self.fillings.iter().any(is_like) || self.side_at(screen, top, cell).is_some()
    }

    fn read(&self, screen: &Measured, top: usize) -> Position {
        Position(Cell::ALL.map(|cell| self.side_at(screen, top, cell)))
    }

    /// One large mark may contain the other, and then the larger is meant.
    fn side_at(&self, screen: &Measured, top: usize, cell: Cell) -> Option<Player> {
        let stamp = |side: Player| &self.marks[side as usize];
        let sides = [Player::One, Player::Two].into_iter();
        sides
            .filter(|&side| self.holds(screen, top, cell, stamp(side)))
            .max_by_key(|&side| stamp(side).0.len())
    }

    fn holds(&self, screen: &Measured, top: usize, cell: Cell, Stamp(parts): &Stamp) -> bool {
        let is_there = |(offset, token): &(Offset, String)| {
            let part = self.part(screen, top, cell, *offset);
            part == token || part.len() > token.len() && tokens(part).contains(&token.as_str())
        };
        !parts.is_empty() && parts.iter().all(is_there)
    }

    fn part<'a>(&self, screen: &Measured<'a>, top: usize, cell: Cell, offset: Offset) -> &'a str {
        let (line, part) = self.places[cell.index()];
        let place =
            (top + line).checked_add_signed(offset.0).zip(part.checked_add_signed(offset.1));
        place.map_or("", |place| screen.at(place))
    }
}
