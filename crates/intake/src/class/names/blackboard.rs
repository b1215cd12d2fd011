//! `<assignment>_<username>_attempt_YYYY-MM-DD-HH-MM-SS_<file>`, and a receipt `...-SS.txt`.

use std::collections::{HashMap, HashSet};

use super::label::{Label, file_name, is_number};
use crate::class::entry::Entry;
use crate::submission::RECEIPT;
use tictactoe_common::files;

const ATTEMPT: &str = "_attempt_";
const STAMP_LENGTH: usize = "2025-10-10-22-05-59".len();

pub(super) fn read(entries: &[Entry]) -> Vec<Option<Label>> {
    let mut labels: Vec<Option<Label>> = entries.iter().map(read_one).collect();
    let receipts: HashMap<String, (String, String)> = entries
        .iter()
        .zip(&labels)
        .filter_map(|(entry, label)| {
            let label = label.as_ref().filter(|label| label.file == RECEIPT)?;
            Some((label.student.clone(), read_receipt(entry, &label.student)?))
        })
        .collect();
    let title = title_length(&labels, &receipts);
    for label in labels.iter_mut().flatten() {
        let (name, username) = receipts.get(&label.student).cloned().unwrap_or_else(|| {
            let username = label.student.splitn(title + 1, '_').last().unwrap_or_default();
            (username.into(), username.into())
        });
        (label.student, label.id) = (name, Some(username));
    }
    labels
}

/// For now the student is `<assignment>_<username>`, since either may hold underscores.
fn read_one(entry: &Entry) -> Option<Label> {
    entry.name.match_indices(ATTEMPT).find_map(|(at, _)| {
        let (stamp, rest) = entry.name[at + ATTEMPT.len()..].split_at_checked(STAMP_LENGTH)?;
        let numbers: Vec<&str> = stamp.split('-').collect();
        let [year, month, day, hour, minute, second] = numbers[..] else { return None };
        let is_a_receipt = rest.eq_ignore_ascii_case(".txt");
        let file = if is_a_receipt { RECEIPT } else { rest.strip_prefix('_').unwrap_or(rest) };
        numbers.iter().all(|it| is_number(it)).then(|| Label {
            student: entry.name[..at].into(),
            attempt: Some(format!("{year}-{month}-{day} {hour}:{minute}:{second}")),
            file: file_name(entry, file),
            ..Label::default()
        })
    })
}

/// Its first line is `Name: <Full Name> (<username>)`.
fn read_receipt(entry: &Entry, title_and_username: &str) -> Option<(String, String)> {
    let text = files::read_text(entry.path.is_file().then_some(&entry.path)?).ok()?;
    let (_, who) = text.lines().next()?.split_once(':')?;
    let (name, username) = who.trim().strip_suffix(')')?.rsplit_once(" (")?;
    title_and_username.ends_with(&format!("_{username}")).then(|| (name.into(), username.into()))
}

/// How many parts between underscores the assignment's title has. A receipt shows that; without
/// one, the title is what all the names share.
fn title_length(labels: &[Option<Label>], receipts: &HashMap<String, (String, String)>) -> usize {
    let parts = |text: &str| text.split('_').count();
    let shown = receipts.iter().map(|(whole, (_, username))| parts(whole) - parts(username)).min();
    shown.unwrap_or_else(|| {
        let all: Vec<&str> = labels.iter().flatten().map(|it| it.student.as_str()).collect();
        let is_shared = |&at: &usize| {
            let words: HashSet<_> = all.iter().map(|it| it.split('_').nth(at)).collect();
            words.len() == 1 && all.iter().all(|it| parts(it) > at + 1)
        };
        (0..).take_while(is_shared).count().max(1)
    })
}
