//! The gradebook.

use anyhow::Result;

use super::{CheckResult, Report, StudentResult};
use crate::sheet::{Row, Sheet, as_text};
use tictactoe_common::text;

const BEFORE_THE_CHECKS: [&str; 6] = ["Student", "ID", "Late", "Score", "Out of", "Undecided"];
const AFTER_THE_CHECKS: [&str; 7] =
    ["To review", "Final", "Lowest", "Highest", "Adjustment", "Instructor", "Same as"];

impl Report {
    /// The bytes of `gradebook.csv`.
    pub(crate) fn gradebook(&self) -> Result<Vec<u8>> {
        let columns = self.columns();
        let checks = columns.iter().map(|check| check.id.as_str());
        let heading = BEFORE_THE_CHECKS.into_iter().chain(checks).chain(AFTER_THE_CHECKS);
        let rows = self.submissions.iter().map(|student| row(student, &columns)).collect();
        let sheet = Sheet::new(Row::of(heading.map(as_text)), rows);
        Sheet { has_byte_order_mark: true, ..sheet }.to_bytes()
    }
}

fn row(student: &StudentResult, columns: &[&CheckResult]) -> Row {
    let mut cells = vec![
        as_text(&student.name),
        as_text(student.id.as_deref().unwrap_or_default()),
        if student.late { "late" } else { "" }.to_owned(),
    ];
    cells.extend(
        [student.score, student.max_score, student.undecided].map(|points| points.to_string()),
    );
    cells.extend(columns.iter().map(|column| match student.check(&column.id) {
        Some(check) if check.status() == tictactoe_assignment::Status::Review => {
            "review".to_owned()
        }
        check => check.map(|check| check.score().to_string()).unwrap_or_default(),
    }));
    cells.push(as_text(&student.review_reason()));
    cells.push(if student.is_final { "yes" } else { "no" }.to_owned());
    cells.extend(
        [student.lowest, student.highest, student.parts.adjustment]
            .map(|points| points.to_string()),
    );
    cells.push(as_text(&text::one_line(&student.notes().join(" | "))));
    cells.push(as_text(&student.same_as.join(", ")));
    Row::of(cells)
}
