//! `<name>[_LATE]_<user id>_<attachment id>_<file>`, or `[LATE_]anon_<id>_<attachment id>_<file>`.

use std::collections::{HashMap, HashSet};

use super::label::{Label, file_name, is_number};
use crate::class::entry::Entry;

/// Smaller numbers are more often an exercise or a day than one of Canvas's.
const SMALLEST_LIKELY_ID: u64 = 100;

pub(super) fn read(entries: &[Entry]) -> Vec<Option<Label>> {
    let readings: Vec<Vec<Label>> = entries.iter().map(readings).collect();
    let mut certain: Vec<u64> =
        readings.iter().filter(|it| it.len() == 1).filter_map(|it| it[0].upload).collect();
    certain.sort_unstable();
    // The uploads of one assignment have numbers that lie close together.
    let distance = |label: &Label| match (certain.get(certain.len() / 2), label.upload) {
        (Some(usual), Some(upload)) => usual.abs_diff(upload),
        _ => 0,
    };
    readings.into_iter().map(|readings| readings.into_iter().min_by_key(distance)).collect()
}

/// A name may end in a short number of its own, as in `student_7`, and a file may begin with one,
/// so there can be two readings. The likelier comes first.
fn readings(entry: &Entry) -> Vec<Label> {
    let parts: Vec<&str> = entry.name.split('_').collect();
    let is_late = |at: usize| parts[at].eq_ignore_ascii_case("late");
    let reading = |id: usize, is_anonymous: bool| {
        let upload = parts.get(id + 1).filter(|it| is_number(it) && id + 2 < parts.len());
        // What is typed into the page, or given as a link, has no attachment id.
        let is_typed = matches!(parts.get(id + 1..), Some(["text.html" | "link.html"]));
        let is_an_id = (upload.is_some() || is_typed) && (is_anonymous || is_number(parts[id]));
        is_an_id.then(|| {
            let late = if is_anonymous { id == 2 } else { id > 1 && is_late(id - 1) };
            let name = if is_anonymous { id - 1..id + 1 } else { 0..id - usize::from(late) };
            Label {
                student: parts[name].join("_"),
                id: Some(parts[id].into()),
                is_anonymous,
                late,
                upload: upload.and_then(|it| it.parse().ok()),
                file: file_name(entry, &parts[id + 1 + upload.iter().len()..].join("_")),
                ..Label::default()
            }
        })
    };
    let start = usize::from(is_late(0));
    if let Some(label) = reading(start + 1, true).filter(|_| parts[start] == "anon") {
        return vec![label];
    }
    let first = (1..parts.len()).find_map(|id| Some((id, reading(id, false)?)));
    let Some((id, first)) = first else { return Vec::new() };
    match reading(id + 1, false).filter(|_| parts[id].len() <= 2 && !first.late) {
        None => vec![first],
        Some(second) if second.upload.is_none() => vec![second],
        Some(second)
            if second.upload > first.upload && parts[id + 2].len() <= parts[id + 1].len() + 2 =>
        {
            vec![second, first]
        }
        Some(second) => vec![first, second],
    }
}

/// Which labels speak for Canvas. Other names fit its pattern too, such as `a_9_1_game.py` and
/// `a_2024_10_15.py`, but then the numbers do not behave as its ids do.
pub(super) fn are_convincing(labels: &[Option<Label>]) -> Vec<bool> {
    let mut names: HashMap<&Option<String>, HashSet<&str>> = HashMap::new();
    let mut uses: HashMap<Option<u64>, usize> = HashMap::new();
    for label in labels.iter().flatten() {
        names.entry(&label.id).or_default().insert(&label.student);
        *uses.entry(label.upload).or_default() += 1;
    }
    let is_convincing = |label: &Label| {
        let id = label.id.as_ref().and_then(|id| id.parse().ok());
        let is_a_date = matches!((id, label.upload), (Some(2000..=2099), Some(1..=12)));
        let is_small = label.upload.is_some_and(|upload| upload < SMALLEST_LIKELY_ID);
        let is_reused = label.upload.is_some() && uses[&label.upload] > 1;
        let is_odd = if names.len() == 1 { is_small || is_reused } else { is_small && is_reused };
        names[&label.id].len() == 1 && !is_a_date && !is_odd
    };
    labels.iter().map(|label| label.as_ref().is_some_and(is_convincing)).collect()
}

/// Takes off what Canvas adds to a name that the student has used before: `-1` to `-7`, and then
/// `-<uuid>`.
pub(in crate::class) fn first_name(file: &str) -> String {
    const UUID: &str = "-00000000-0000-0000-0000-000000000000";
    let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    let is_added = |suffix: &str| {
        matches!(suffix.as_bytes(), [b'-', b'1'..=b'7'])
            || suffix.replace(|c: char| c.is_ascii_hexdigit(), "0") == UUID
    };
    let without = |length: usize| {
        let (start, suffix) = stem.split_at_checked(stem.len().checked_sub(length)?)?;
        (is_added(suffix) && !start.is_empty()).then_some(start)
    };
    format!("{}{extension}", without(UUID.len()).or(without(2)).unwrap_or(stem))
}
