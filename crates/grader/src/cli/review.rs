//! The command `review`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::note;
use crate::record::Record;
use crate::review::{Site, browser, server};
use tictactoe_common::text;

/// Settle reviews, overrule verdicts and mark write-ups, on a page in your browser
#[derive(clap::Args)]
#[command(after_help = "\
Each decision is saved at once to DIR/decisions.csv, and reaches the sheets and pages there.
The page is served to this machine only, under a secret address, until you press Ctrl-C.

Example:
  tictactoe-grader grade assignment9 --class submissions.zip --out results
  tictactoe-grader review results")]
pub struct Options {
    /// The folder that `grade --out` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Listen on this port of 127.0.0.1, and not on any that is free
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let record = Record::open(&options.folder)?;
    let listener = server::listen(options.port.unwrap_or(0))?;
    ctrlc::set_handler(tictactoe_common::interrupt::interrupt)?;
    let report = record.publish()?;
    let mut site = Site::new(record, &report)?;
    let address = format!("http://{}{}", listener.local_addr()?, site.home());

    report.warnings.iter().for_each(|warning| note(&format!("warning: {warning}")));
    let open = report.submissions.iter().filter(|graded| !graded.is_final).count();
    let all = text::count(report.submissions.len(), "grade");
    note(&format!(
        "{}: {open} of {all} open. CheckResult at this address, and keep it secret:",
        report.title
    ));
    anstream::println!("{address}");
    note("Each decision is saved at once. Press Ctrl-C to stop.");
    let _signpost = (!options.no_open).then(|| {
        browser::open(&address).inspect_err(|error| {
            note(&format!("Open the address in a browser yourself: {error:#}."))
        })
    });
    server::serve(listener, move |request| site.answer(request))?;
    Ok(ExitCode::SUCCESS)
}
