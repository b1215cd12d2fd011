//! In a plain folder, `jo`, `jo.py`, `jo.pdf` and `jo (1).py` are all Jo's.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::label::{Label, is_number};
use crate::class::entry::Entry;
use crate::role::Role;
use tictactoe_common::files;

/// More entries than this that differ only in a number are many students' work, saved in one place.
const MOST_COPIES: usize = 2;

pub(super) fn read(entries: &[Entry]) -> Vec<Option<Label>> {
    let owners: HashSet<String> = entries.iter().map(stem).collect();
    let students: Vec<String> = entries.iter().map(|entry| student(entry, &owners)).collect();
    let distinct: HashSet<&str> = students.iter().map(String::as_str).collect();
    let mut copies: HashMap<&str, usize> = HashMap::new();
    for original in distinct.iter().filter_map(|student| without_number(student)) {
        *copies.entry(original).or_default() += 1;
    }
    let label = |(entry, student): (&Entry, &String)| {
        let original = without_number(student)
            .filter(|original| distinct.contains(original) && copies[original] <= MOST_COPIES);
        Some(Label {
            student: original.unwrap_or(student).into(),
            is_a_numbered_copy: original.is_some(),
            file: entry.name.clone(),
            ..Label::default()
        })
    };
    entries.iter().zip(&students).map(label).collect()
}

/// An unknown extension may be part of a name, as in `j.doe`, so it goes only if the rest is
/// somebody's already.
fn student(entry: &Entry, owners: &HashSet<String>) -> String {
    let shorter = without_extensions(&files::stem(entry.name.as_ref()));
    if !entry.is_a_folder && owners.contains(&shorter) { shorter } else { stem(entry) }
}

fn stem(entry: &Entry) -> String {
    if entry.is_a_folder || Role::of(entry.name.as_ref()) == Role::Unknown {
        return entry.name.clone();
    }
    without_extensions(&files::stem(entry.name.as_ref()))
}

/// For the inner extension of `jo.py.txt`, `jo.tar.gz` and `jo.117.zip`.
fn without_extensions(stem: &str) -> String {
    let is_inner = ["py", "java", "cpp", "zip", "tar", "117"];
    let path = Path::new(stem);
    if is_inner.contains(&files::extension(path).as_str()) {
        files::stem(path)
    } else {
        stem.into()
    }
}

/// Takes off the `(1)` that a browser adds to a second download.
fn without_number(student: &str) -> Option<&str> {
    let (original, number) = student.strip_suffix(')')?.rsplit_once('(')?;
    (is_number(number) && number.len() <= 2).then(|| original.trim_end())
}
