//! `<user id>-<id> - First Last - Oct 10, 2025 1022 AM`, as a folder or with ` - <file>` after it.

use super::label::{Label, file_name, is_number};
use crate::class::entry::Entry;

const SEPARATOR: &str = " - ";
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub(super) fn read(entry: &Entry) -> Option<Label> {
    let parts: Vec<&str> = entry.name.split(SEPARATOR).collect();
    let (id, _) =
        parts[0].split_once('-').filter(|(id, other)| is_number(id) && is_number(other))?;
    let has_a_year = |text: &str| words(text).iter().any(|it| is_a_year(it));
    let date = (2..parts.len()).find(|&at| has_a_year(parts[at]))?;
    Some(Label {
        student: parts[1..date].join(SEPARATOR).trim().into(),
        id: Some(id.into()),
        attempt: stamp(parts[date]),
        file: file_name(entry, &parts[date + 1..].join(SEPARATOR)),
        ..Label::default()
    })
}

/// The runs of digits and the runs of letters.
fn words(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.to_lowercase().chars().collect();
    let kind = |c: &char| (c.is_ascii_digit(), c.is_alphabetic());
    let runs = characters.chunk_by(|a, b| kind(a) == kind(b));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

fn is_a_year(word: &str) -> bool {
    word.len() == 4 && is_number(word) && word.starts_with("20")
}

/// Reads a date whose month is in English, with the day before or after it, and either clock.
fn stamp(date: &str) -> Option<String> {
    // A second attempt within a minute may have "(1)" after it.
    let words = words(date.split('(').next()?);
    let month = words.iter().find_map(|word| MONTHS.iter().position(|it| word.starts_with(it)))?;
    let numbers: Vec<&str> = words.iter().map(String::as_str).filter(|it| is_number(it)).collect();
    let [day, year, time @ ..] = &numbers[..] else { return None };
    let time: u32 = time.concat().parse().ok().filter(|time| *time < 2400 && is_a_year(year))?;
    let half = words.iter().find_map(|word| ["am", "pm"].iter().position(|it| it == word));
    let hour = half.map_or(time / 100, |half| time / 100 % 12 + 12 * half as u32);
    Some(format!("{year}-{:02}-{day:0>2} {hour:02}:{:02}", month + 1, time % 100))
}
