//! Finding the boards in a block of lines that hold no words.

use super::row::{normalise, symbol};

/// What a board shows in each cell, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::referee) struct Grid(pub [char; 9]);

impl Grid {
    /// Symbols that programs draw in an empty cell.
    pub const FILLERS: &str = " -_.*#?~+=·•□▢☐⬜⬛";

    /// Whether it may be a key to the cells' numbers, and no picture of the game.
    pub fn is_numbered(self) -> bool {
        self.0.iter().all(char::is_ascii_digit)
    }
}

/// A line's fields, if it is a row and not a divider or a blank line.
type Row<'a> = Option<Vec<&'a str>>;

pub(super) fn find(block: &[&str]) -> Vec<Grid> {
    let ink = ['*', '#'].into_iter().find(|&ink| is_drawn_in(block, ink));
    let redrawn = |line: &&str| match ink {
        Some(ink) => normalise(&line.replace(ink, "|")),
        None => normalise(line),
    };
    let lines: Vec<String> = block.iter().flat_map(redrawn).collect();
    if let Some(grids) = after_labels(&lines).and_then(|rows| by_column(&rows)) {
        return grids;
    }
    let barred = lines.iter().filter(|line| line.matches('|').count() >= 2).count() >= 3;
    let styles: &[fn(&str) -> Row] = if barred { &[bars] } else { &[spaced, packed] };
    // `---|---|---` is most likely a divider and `-|-|-` a row, but either may be the other.
    let attempts = styles.iter().flat_map(|style| [2, usize::MAX, 1].map(|rule| (style, rule)));
    let mut found = attempts.map(|(style, rule)| {
        assemble(lines.iter().map(|line| style(line).filter(|row| !is_rule(row, rule))).collect())
    });
    found.find(|grids| !grids.is_empty()).or_else(|| by_column(&lines)).unwrap_or_default()
}

/// Whether bars and dividers alike are made of a symbol that might otherwise be an empty cell.
fn is_drawn_in(block: &[&str], ink: char) -> bool {
    let strokes = |line: &&&str| line.matches(ink).count();
    let rows = block.iter().filter(|line| matches!(strokes(line), 2 | 4) && !line.contains('|'));
    rows.count() >= 3 && block.iter().filter(|line| strokes(line) > 4).count() >= 2
}

fn bars(line: &str) -> Row<'_> {
    let fields: Vec<&str> = line.split('|').collect();
    let is_a_divider = line.contains("-+") || line.contains("----");
    ((3..=5).contains(&fields.len()) && !is_a_divider).then_some(fields)
}

/// `X - O`, perhaps after a label.
fn spaced(line: &str) -> Row<'_> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let short = fields.iter().all(|field| field.chars().count() <= 3);
    ((3..=4).contains(&fields.len()) && short).then_some(fields)
}

/// `X-O`.
fn packed(line: &str) -> Row<'_> {
    let fields: Vec<&str> = line.trim().split_inclusive(|_| true).collect();
    (fields.len() == 3 && !fields.contains(&" ")).then_some(fields)
}

/// Whether every field is a stroke of at least `width`.
fn is_rule(row: &[&str], width: usize) -> bool {
    let mut fields = row.iter().map(|field| field.trim()).filter(|field| !field.is_empty());
    let is_stroke = |field: &str| field.len() >= width && field.chars().all(|c| "-_=~".contains(c));
    fields.clone().count() >= 3 && fields.all(is_stroke)
}

fn assemble(mut lines: Vec<Row>) -> Vec<Grid> {
    // Where empty cells show their numbers, the top row reads like column labels.
    let is_a_cell_number = |field: &&str| ('4'..='9').contains(&symbol(field));
    let has_numbered_cells = lines.iter().flatten().flatten().any(is_a_cell_number);
    let has_padding_on_top =
        lines.iter().flatten().next().is_some_and(|row| row.iter().all(|it| it.trim().is_empty()));
    if !lines.iter().flatten().count().is_multiple_of(3) && !has_numbered_cells {
        let from = if has_padding_on_top {
            lines.iter().rposition(Option::is_some).unwrap_or(0)
        } else {
            0
        };
        lines[from..]
            .iter_mut()
            .filter(|line| line.as_deref().is_some_and(is_heading))
            .for_each(|line| *line = None);
    }
    let bands: Vec<Vec<&[&str]>> = lines
        .split(Option::is_none)
        .filter(|band| !band.is_empty())
        .map(|band| band.iter().flatten().map(Vec::as_slice).collect())
        .collect();
    let rows = padded_rows(&bands).unwrap_or_else(|| bands.concat());
    if !rows.len().is_multiple_of(3) {
        return Vec::new();
    }
    rows.chunks(3).map(grid).collect::<Option<_>>().unwrap_or_default()
}

/// Where each row is drawn several lines high, the one line of each that has content.
fn padded_rows<'a>(bands: &[Vec<&'a [&'a str]>]) -> Option<Vec<&'a [&'a str]>> {
    let has_content = |row: &&&[&str]| row.iter().any(|field| symbol(field) != ' ');
    let content = |band: &Vec<&'a [&'a str]>| match band.iter().filter(has_content).count() {
        0 | 1 => Some(*band.iter().find(has_content).unwrap_or(&band[0])),
        _ => None,
    };
    bands.len().is_multiple_of(3).then(|| bands.iter().map(content).collect()).flatten()
}

/// Column labels: `0 1 2`, `1 2 3` or `A B C`.
fn is_heading(row: &[&str]) -> bool {
    are_labels(row.iter().map(|field| symbol(field)).filter(|&c| c.is_alphanumeric()))
}

fn are_labels(symbols: impl Iterator<Item = char>) -> bool {
    let labels = symbols.collect::<String>().to_lowercase();
    ["012", "123", "abc", "210", "321"].contains(&labels.as_str())
}

fn grid(rows: &[&[&str]]) -> Option<Grid> {
    let first_symbol = |row: &&[&str]| row[0].trim().chars().next().unwrap_or(' ');
    let labelled = are_labels(rows.iter().map(first_symbol));
    let has_closing_bars = rows.iter().all(|row| ends_in_a_bar(row, labelled));
    let mut cells = Vec::new();
    for row in rows {
        let start = usize::from(row.len() > 4 || row.len() == 4 && !has_closing_bars);
        let mut fields = [row[start], row[start + 1], row[start + 2]];
        if labelled && start == 0 {
            // Labels are ASCII, so one byte is the whole label.
            fields[0] = fields[0].trim_start()[1..].trim_start_matches([':', ')']);
        }
        cells.extend(fields.map(symbol));
    }
    cells.try_into().ok().filter(|cells: &[char; 9]| !cells.contains(&'|')).map(Grid)
}

/// With four fields, the extra one follows a closing bar, or else is a label or frame in front.
fn ends_in_a_bar(row: &[&str], labelled: bool) -> bool {
    match *row {
        [_, _, _, ""] => true,
        [first, _, _, last] if labelled => last == " " && first.trim_start().len() > 2,
        [first, _, _, last] => !first.is_empty() && symbol(last) == ' ',
        _ => true,
    }
}

/// The rest of each line that starts with a row label and a space, if there are three such.
fn after_labels(lines: &[String]) -> Option<Vec<String>> {
    let split = lines.iter().filter_map(|line| line.split_once(' '));
    let (labels, rows): (Vec<&str>, Vec<String>) =
        split.filter(|(label, _)| !label.is_empty()).map(|(it, row)| (it, row.into())).unzip();
    are_labels(labels.into_iter().map(symbol).filter(|&c| c.is_alphanumeric())).then_some(rows)
}

/// No bars, and spaces for empty cells: three equally long lines, read by where each mark stands.
fn by_column(lines: &[String]) -> Option<Vec<Grid>> {
    let is_row = |line: &&String| {
        line.len() >= 3 && line.chars().all(|c| c == ' ' || c.is_ascii_alphabetic())
    };
    let rows: Vec<&String> = lines.iter().filter(is_row).collect();
    if rows.len() != 3 || rows.iter().any(|row| row.len() != rows[0].len() || row.len() > 14) {
        return None;
    }
    let mut cells = [' '; 9];
    for (index, row) in rows.iter().enumerate() {
        for (at, mark) in row.char_indices().filter(|&(_, c)| c != ' ') {
            cells[index * 3 + at * 3 / row.len()] = mark;
        }
    }
    Some(vec![Grid(cells)])
}

#[cfg(test)]
mod tests;
