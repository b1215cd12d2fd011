//! The class page, and a page for each student. The templates escape everything.

use std::collections::HashSet;

use anyhow::Result;
use askama::Template;
use unicode_normalization::UnicodeNormalization;

use super::{Graded, Mark, Report};
use crate::Status;

#[derive(Template)]
#[template(path = "index.html")]
struct Index<'a> {
    report: &'a Report,
    /// Each student with the path of their page, those who need a review first.
    rows: Vec<(&'a Graded, String)>,
    columns: Vec<&'a Mark>,
    to_review: usize,
}

#[derive(Template)]
#[template(path = "student.html")]
struct Student<'a> {
    title: &'a str,
    graded: &'a Graded,
}

pub(super) fn pages(report: &Report, write: impl Fn(&str, &str) -> Result<()>) -> Result<()> {
    let (mut rows, mut taken) = (Vec::new(), HashSet::new());
    for graded in &report.submissions {
        let path = format!("students/{}.html", file_name(&graded.name, &mut taken));
        write(&path, &Student { title: &report.title, graded }.render()?)?;
        rows.push((graded, path));
    }
    rows.sort_by_key(|(graded, _)| !graded.needs_review());
    let to_review = rows.iter().filter(|(graded, _)| graded.needs_review()).count();
    write("index.html", &Index { report, rows, columns: report.columns(), to_review }.render()?)
}

/// A name in plain letters that is safe on every file system, and that no other student has.
fn file_name(name: &str, taken: &mut HashSet<String>) -> String {
    let letters: String = name.nfkd().filter(|c| c.is_ascii()).collect();
    let words: Vec<&str> =
        letters.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let mut stem =
        if words.is_empty() { "student".to_owned() } else { words.join("-").to_lowercase() };
    stem.truncate(80);
    let mut candidates =
        (1..).map(|count| if count == 1 { stem.clone() } else { format!("{stem}-{count}") });
    candidates.find(|candidate| taken.insert(candidate.clone())).unwrap_or_default()
}

impl Mark {
    fn symbol(&self) -> &'static str {
        match self.status {
            Status::Pass => "✓",
            Status::Fail => "✗",
            Status::Review => "?",
            Status::Skip => "–",
        }
    }

    fn needs_explaining(&self) -> bool {
        matches!(self.status, Status::Fail | Status::Review)
    }

    /// Each line of the dialogue, as what the program printed and what was typed after it.
    fn dialogue_lines(&self) -> Vec<(&str, Option<&str>)> {
        let split = |line| str::strip_suffix(line, ">>").and_then(|line| line.rsplit_once("<<"));
        self.dialogue
            .lines()
            .map(|line| split(line).map_or((line, None), |(printed, typed)| (printed, Some(typed))))
            .collect()
    }
}

impl Graded {
    /// The checks to explain. Where several have one reason, the first stands for all.
    fn explained(&self) -> Vec<&Mark> {
        self.checks
            .iter()
            .filter(|mark| mark.needs_explaining() && self.explanation(mark) == mark.id)
            .collect()
    }

    /// The id of the check under which a mark is explained.
    fn explanation<'a>(&'a self, mark: &'a Mark) -> &'a str {
        &self.checks.iter().find(|it| it.message == mark.message).unwrap_or(mark).id
    }
}

#[test]
fn file_names_are_plain_and_never_shared() {
    let mut taken = HashSet::new();
    let names = ["Zoë  O'Day", "zoe o day", "../..", "猫"].map(|name| file_name(name, &mut taken));
    assert_eq!(names, ["zoe-o-day", "zoe-o-day-2", "student", "student-2"]);
}
