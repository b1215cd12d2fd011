//! The gradebook.

use anyhow::Result;

use super::{CheckResult, Report, StudentResult};
use crate::sheet::{Row, Sheet, as_text};
use tictactoe_common::text;

const BEFORE_THE_CHECKS: [&str; 6] = ["Student", "ID", "Late", "Score", "Out of", "Undecided"];
const AFTER_THE_CHECKS: [&str; 7] =
    ["To review", "Final", "Lowest", "Highest", "Adjustment", "Instructor", "Same as"];

pub(super) fn gradebook(report: &Report) -> Result<Vec<u8>> {
    let columns = report.columns();
    let checks = columns.iter().map(|mark| mark.id.as_str());
    let heading = BEFORE_THE_CHECKS.into_iter().chain(checks).chain(AFTER_THE_CHECKS);
    let rows = report.submissions.iter().map(|graded| row(graded, &columns)).collect();
    let sheet = Sheet::new(Row::of(heading.map(as_text)), rows);
    Sheet { has_byte_order_mark: true, ..sheet }.to_bytes()
}

fn row(graded: &StudentResult, columns: &[&CheckResult]) -> Row {
    let mut cells = vec![
        as_text(&graded.name),
        as_text(graded.id.as_deref().unwrap_or_default()),
        if graded.late { "late" } else { "" }.to_owned(),
    ];
    cells.extend([graded.score, graded.max_score, graded.undecided].map(|it| it.to_string()));
    cells.extend(columns.iter().map(|column| match graded.check(&column.id) {
        Some(mark) if mark.status() == tictactoe_assignment::Status::Review => "review".to_owned(),
        mark => mark.map(|mark| mark.score().to_string()).unwrap_or_default(),
    }));
    cells.push(as_text(&graded.review_reason()));
    cells.push(if graded.is_final { "yes" } else { "no" }.to_owned());
    cells.extend([graded.lowest, graded.highest, graded.parts.adjustment].map(|it| it.to_string()));
    cells.push(as_text(&text::one_line(&graded.notes().join(" | "))));
    cells.push(as_text(&graded.same_as.join(", ")));
    Row::of(cells)
}
