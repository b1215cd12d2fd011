//! The `grade` command.

mod for_a_student;
mod options;
mod students;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::cli::note;
pub use for_a_student::use_kit;
use options::Format;
pub use options::Options;
use tictactoe_gradebook::report::Report;

/// What a run came to.
struct Run {
    report: Report,
    /// Why some of it is missing.
    unfinished: Option<anyhow::Error>,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    ctrlc::set_handler(tictactoe_common::interrupt::interrupt)?;
    let Run { report, unfinished } = grade(options).inspect_err(|error| {
        if options.format == Format::Gradescope {
            let _ = print(&Report::gradescope_error(error));
        }
    })?;
    print(&match options.format {
        Format::Text if options.class.is_some() => report.summary(),
        Format::Text => report.text(&for_a_student::text_options(options)),
        Format::Json => report.json()?,
        Format::Gradescope => report.gradescope(),
    })?;
    report.warnings.iter().for_each(|warning| note(&format!("warning: {warning}")));
    if let Some(folder) = &options.out {
        let index = folder.join("index.html");
        note(&format!("Wrote the gradebook and the pages; open {}", index.display()));
        if unfinished.is_none() && report.submissions.iter().any(|graded| !graded.is_final) {
            note(&format!(
                "Decide what is open with `review {}`, or fill in {} and run this again",
                folder.display(),
                folder.join("decisions.csv").display()
            ));
        }
    }
    unfinished.map_or(Ok(tictactoe_common::exit::of_result(report.passed())), Err)
}

fn grade(options: &Options) -> Result<Run> {
    options.check()?;
    match (options.assignment, &options.path, &options.class) {
        (Some(assignment), Some(path), _) => students::grade_one(assignment, path, options),
        (Some(assignment), _, Some(path)) => students::grade_class(assignment, path, options),
        _ => bail!(
            "say what to grade, as in `tictactoe-grader grade project3 TicTacToe.java`; \
             the two model games are graded with `cargo xtask grade` in their checkout"
        ),
    }
}

/// A reader that has seen enough, such as `head`, is no error.
fn print(text: &str) -> io::Result<()> {
    let written = anstream::stdout().write_all(text.as_bytes());
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}
