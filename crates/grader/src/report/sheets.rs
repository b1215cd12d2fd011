//! The gradebook, and the file that Canvas imports.

use anyhow::Result;

use super::{Graded, Report};
use crate::Status;

/// Without this, Excel does not read a CSV file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) fn gradebook(report: &Report) -> Result<Vec<u8>> {
    let columns = report.columns();
    let heading = ["Student", "ID", "Late", "Score", "Out of", "Undecided"].into_iter();
    let heading = heading.chain(columns.iter().map(|mark| mark.id.as_str())).chain(["To review"]);
    let row = |graded: &Graded| {
        let mut row = vec![
            as_text(&graded.name),
            id(graded),
            if graded.late { "late" } else { "" }.to_owned(),
        ];
        row.extend(
            [graded.score, graded.max_score, graded.undecided].map(|points| points.to_string()),
        );
        row.extend(columns.iter().map(|column| match graded.check(&column.id) {
            Some(mark) if mark.status == Status::Review => "review".to_owned(),
            mark => mark.map(|mark| mark.score.to_string()).unwrap_or_default(),
        }));
        row.push(as_text(&graded.review_reason()));
        row
    };
    sheet(BYTE_ORDER_MARK, heading.map(as_text).collect(), report.submissions.iter().map(row))
}

pub(super) fn canvas(report: &Report) -> Result<Vec<u8>> {
    let row = |graded: &Graded| {
        let score = if graded.undecided > 0.0 { String::new() } else { graded.score.to_string() };
        vec![as_text(&graded.name), id(graded), String::new(), score]
    };
    let heading = ["Student", "ID", "Section", &report.title].map(as_text).into();
    sheet("", heading, report.submissions.iter().map(row))
}

fn id(graded: &Graded) -> String {
    as_text(graded.id.as_deref().unwrap_or_default())
}

fn sheet(
    start: &str,
    heading: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(start.as_bytes().to_vec());
    [heading].into_iter().chain(rows).try_for_each(|row| writer.write_record(row))?;
    Ok(writer.into_inner()?)
}

/// Keeps a spreadsheet from reading text as a formula, also where it splits cells at semicolons.
fn as_text(text: &str) -> String {
    let guard = |cell: &str| {
        let is_a_formula = cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{cell}", if is_a_formula { "'" } else { "" })
    };
    text.split(';').map(guard).collect::<Vec<_>>().join(";")
}

#[test]
fn no_text_is_a_formula() {
    assert_eq!(
        ["=1+1", " @a", "a;-1", "O'Neil-Day"].map(as_text),
        ["'=1+1", "' @a", "a;'-1", "O'Neil-Day"]
    );
}
