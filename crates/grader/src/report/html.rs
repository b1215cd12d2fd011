//! The class page, and a page for each student. The templates escape everything.

use anyhow::Result;
use askama::Template;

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

pub(super) fn pages(
    report: &Report,
    mut write: impl FnMut(&str, &str) -> Result<()>,
) -> Result<()> {
    let mut rows = Vec::new();
    for graded in &report.submissions {
        let path = graded.page.clone();
        write(&path, &Student { title: &report.title, graded }.render()?)?;
        rows.push((graded, path));
    }
    rows.sort_by_key(|(graded, _)| !graded.needs_review());
    let to_review = rows.iter().filter(|(graded, _)| graded.needs_review()).count();
    write("index.html", &Index { report, rows, columns: report.columns(), to_review }.render()?)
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
}

impl Graded {
    fn needs_review(&self) -> bool {
        !self.is_final
    }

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
