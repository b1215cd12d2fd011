//! The `merge` command.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use tictactoe_common::{exit, text};
use tictactoe_gradebook::{Record, Reopened, default_marker};

use super::grade::print;
use super::note;

/// Take in a second marker's decisions, and reopen what the two of you decided differently
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictactoe-grader merge grades their-grades
  tictactoe-grader merge grades their-decisions.csv --marker 'Second marker'

Exit codes: 0 merged, 1 merged with decisions that differ, 2 nothing was merged.")]
pub struct Options {
    /// The folder that `grade --out` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The other marker's copy of that folder, or their decisions.csv; it is only read
    other: PathBuf,

    /// Sign the edits in their sheet with this name [default: OTHER]
    #[arg(long, value_name = "NAME")]
    marker: Option<String>,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let Options { folder, other, marker } = options;
    let record = Record::open(folder, &default_marker())?;
    let new =
        record.merge(other, &marker.clone().unwrap_or_else(|| other.display().to_string()))?;
    let report = record.publish()?;

    let mut conflicts = Vec::new();
    for student in &report.submissions {
        for (item, decided) in student.decisions() {
            if let Some(conflict @ Reopened::Conflict(_)) = &decided.reopened {
                conflicts.push(format!("  {}, {item}: {conflict}\n", student.display_name));
            }
        }
    }
    let source = text::one_line(&other.display().to_string());
    let mut summary = format!("Took in {} from {source}\n", text::count(new, "new decision"));
    if !conflicts.is_empty() {
        summary += &format!("\nOpen again ({})\n{}", conflicts.len(), conflicts.concat());
    }
    if let Some(changes) = report.changed_grades() {
        summary += &format!("\n{changes}");
    }
    print(&summary)?;
    for warning in &report.warnings {
        note(&format!("warning: {warning}"));
    }
    if !conflicts.is_empty() {
        note(&format!("Settle them with `review {}`, or in its decisions.csv", folder.display()));
    }
    Ok(exit::of_result(conflicts.is_empty()))
}
