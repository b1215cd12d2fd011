//! `kit`: what an instructor gives out.

mod contents;
mod folder;
mod starter;
mod words;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};

pub use folder::KitFolder;
use tictactoe_assignment::Assignment;
use tictactoe_common::files;
use tictactoe_gradebook::Rubric;
use tictactoe_referee::Wording;
use tictactoe_transcript::Transcript;

/// Write what students are given: a starter, the sample runs, the rubric and a guide
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictactoe-grader kit project3 --out kit
  tictactoe-grader kit assignment9 --out kit --rubric points.toml

No file is ever overwritten. Exit codes: 0 the kit is there, 2 it could not be written.")]
pub struct Options {
    /// project3 or assignment9
    assignment: Assignment,

    /// The folder to write the kit in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Give out this rubric, without its comments, instead of the built-in one
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,

    /// Give out the sample runs in this folder instead of the handout's
    #[arg(long, value_name = "DIR")]
    transcripts: Option<PathBuf>,
}

pub fn run(options: &Options, checkout: Option<&Path>) -> Result<ExitCode> {
    let transcripts = Transcript::in_use(options.transcripts.as_deref(), checkout)?;
    // What the grader would refuse must not reach a class.
    Wording::new(options.assignment, &transcripts)?;
    let rubric = match &options.rubric {
        Some(path) => Rubric::parse(options.assignment, &files::read_text(path)?)
            .map_err(|error| anyhow!("{}:{error}", path.display()))?,
        None => Rubric::built_in(options.assignment),
    };
    write_new(&options.out, &contents::files(&rubric, &transcripts)?)?;
    super::note(&format!(
        "Wrote the kit for {}; students start with {}",
        options.assignment,
        options.out.join(contents::GUIDE).display()
    ));
    Ok(ExitCode::SUCCESS)
}

/// Writes the files that are missing, or none if anything else is in the place of one.
fn write_new(folder: &Path, files: &[(PathBuf, String)]) -> Result<()> {
    let placed = files.iter().map(|(name, text)| (folder.join(name), text));
    let missing: Vec<_> = placed
        .filter(|(path, text)| !files::read_text(path).is_ok_and(|found| found == **text))
        .collect();
    for (path, _) in &missing {
        let is_no_folder = |place: &&Path| place.symlink_metadata().is_ok() && !place.is_dir();
        let taken = path.symlink_metadata().is_ok().then_some(path.as_path());
        if let Some(obstacle) = taken.or_else(|| path.ancestors().find(is_no_folder)) {
            bail!(
                "{} is in the way, so nothing was written; move it, or give another --out",
                obstacle.display()
            );
        }
    }
    missing.iter().try_for_each(|(path, text)| {
        fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| File::create_new(path)?.write_all(text.as_bytes()))
            .with_context(|| {
                format!("cannot write {}; give another folder with --out", path.display())
            })
    })
}
