//! `cargo xtask grade` without an assignment: both games against their transcripts.

mod report;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::Value;
use tictactoe_common::{exit, files, interrupt, text};
use tictactoe_process::parse_timeout;
use tictactoe_transcript::Transcript;
use xtask::{Programs, root};

use report::Case;

/// The options of the grader's `grade` that make sense for the games. Its help describes them.
#[derive(clap::Args)]
pub struct Options {
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,

    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[arg(long, value_name = "DIR")]
    transcripts: Option<PathBuf>,

    #[arg(long)]
    bless: bool,

    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_timeout)]
    timeout: Duration,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Gradescope,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    ctrlc::set_handler(interrupt::interrupt)?;
    let cases = replay_all(options)?;
    let json = format!("{:#}\n", report::json(&cases));
    if let Some(folder) = &options.out {
        write_results(folder, &json)?;
    }
    let output = match options.format {
        Format::Text => report::text(&cases, options.bless),
        Format::Json => json,
        Format::Gradescope => format!("{:#}\n", report::gradescope(&cases)),
    };
    anstream::print!("{output}");
    Ok(exit::of_result(cases.iter().all(Case::passed)))
}

fn replay_all(options: &Options) -> Result<Vec<Case>> {
    let transcripts = Transcript::in_use(options.transcripts.as_deref(), Some(root()))?;
    let games = Programs::games()?;
    let play = if options.bless { Transcript::bless } else { Transcript::replay };
    let mut cases = Vec::new();
    for transcript in transcripts {
        let game = games.path(&transcript.assignment.game())?;
        let replay = play(&transcript, game, options.timeout)?;
        if options.bless && replay.failure.is_none() && replay.dialogue != transcript.dialogue() {
            eprintln!("Rewrote {}", text::one_line(&transcript.path.display().to_string()));
        }
        cases.push(Case { transcript, failure: replay.failure });
    }
    Ok(cases)
}

/// Replaces an earlier report of the games, and never a class's results.
fn write_results(folder: &Path, json: &str) -> Result<()> {
    let path = folder.join("results.json");
    if let Ok(bytes) = fs::read(&path) {
        let earlier: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        ensure!(
            earlier["title"] == report::TITLE,
            "{} holds other results; give another folder with --out",
            folder.display()
        );
    }
    files::write_atomically(&path, json.as_bytes())
}
