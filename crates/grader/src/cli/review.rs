//! The command `review`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use tictactoe_common::text;
use tictactoe_gradebook::{Record, default_marker};

use super::note;
use crate::review::{self, Site};

/// Settle reviews, overrule verdicts and mark write-ups, on a page in your browser
#[derive(clap::Args)]
#[command(after_help = "\
Each decision is saved in DIR at once, and the sheets and pages there follow.
The page is served to this machine only, under a secret address, until you press Ctrl-C.

Example:
  tictactoe-grader grade assignment9 --class submissions.zip --out results
  tictactoe-grader review results")]
pub struct Options {
    /// The folder that `grade --out` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Sign decisions with this name, and not with $TICTACTOE_MARKER or your login name
    #[arg(long, value_name = "NAME")]
    marker: Option<String>,

    /// Listen on this port of 127.0.0.1, and not on any that is free
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let marker = options.marker.clone().unwrap_or_else(default_marker);
    let record = Record::open(&options.folder, &marker)?;
    let listener = review::listen(options.port.unwrap_or(0))?;
    ctrlc::set_handler(tictactoe_common::interrupt::interrupt)?;
    let mut site = Site::new(record, marker)?;
    let report = site.publish()?;
    let address = format!("http://{}{}", listener.local_addr()?, site.home());

    for warning in &report.warnings {
        note(&format!("warning: {warning}"));
    }
    let changes_at_start = report.changed_grades();
    if let Some(changes) = &changes_at_start {
        anstream::eprintln!("{changes}");
    }
    let open = report.submissions.iter().filter(|student| !student.is_final).count();
    let (title, all) = (&report.title, text::count(report.submissions.len(), "grade"));
    note(&format!("{title}: {open} of {all} open. Mark at this address, and keep it secret:"));
    anstream::println!("{address}");
    note("Each decision is saved at once. Press Ctrl-C to stop.");
    drop(report);

    // The browser is sent to a temporary file, which has to last until it has been read.
    let redirect = (!options.no_open).then(|| review::open_in_browser(&address));
    if let Some(Err(error)) = &redirect {
        note(&format!("Open the address in a browser yourself: {error:#}."));
    }
    let changes = site.serve(listener)?.changed_grades();
    if changes != changes_at_start {
        anstream::eprint!("{}", changes.unwrap_or_default());
    }
    Ok(ExitCode::SUCCESS)
}
