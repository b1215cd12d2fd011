//! `cargo xtask grade`.

mod games;
mod options;
mod students;

use std::io::{self, Write};
use std::process::ExitCode;

use crate::Report;
use anyhow::{Context, Result};

use options::Format;
pub use options::Options;

pub fn run(options: &Options) -> Result<ExitCode> {
    ctrlc::set_handler(crate::interrupt)?;
    let (report, unfinished) = grade(options).inspect_err(|error| {
        if options.format == Format::Gradescope {
            let _ = print(&Report::gradescope_error(error));
        }
    })?;
    print(&match options.format {
        Format::Text if options.assignment.is_none() => games::text(&report, options.bless),
        Format::Text if options.class.is_some() => report.summary(),
        Format::Text => report.text(),
        Format::Json => report.json()?,
        Format::Gradescope => report.gradescope(),
    })?;
    if let Some(folder) = &options.out {
        report.write(folder)?;
        crate::cli::note(&format!(
            "Wrote the gradebook and the pages; open {}",
            folder.join("index.html").display()
        ));
    }
    unfinished.map_or(Ok(ExitCode::from(u8::from(!report.passed()))), Err)
}

/// The report, and for a class why some of it is missing.
fn grade(options: &Options) -> Result<(Report, Option<anyhow::Error>)> {
    options.check()?;
    // Better to learn now than after a minute of grading.
    if let Some(folder) = &options.out {
        std::fs::create_dir_all(folder).with_context(|| {
            format!("cannot make the folder {}; give another with --out", folder.display())
        })?;
    }
    match (options.assignment, &options.path, &options.class) {
        (Some(assignment), Some(path), _) => {
            Ok((students::grade_one(assignment, path, options)?, None))
        }
        (Some(assignment), _, Some(path)) => students::grade_class(assignment, path, options),
        _ => Ok((games::grade(options)?, None)),
    }
}

/// A reader that has seen enough, such as `head`, is no error.
fn print(text: &str) -> io::Result<()> {
    let written = anstream::stdout().write_all(text.as_bytes());
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}
