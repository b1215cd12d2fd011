//! `cargo xtask grade`.

mod games;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

/// Grade both games against expected transcripts
#[derive(clap::Args)]
pub struct Options {
    /// The folder of expected transcripts [default: tests/transcripts]
    #[arg(long, value_name = "DIR")]
    transcripts: Option<PathBuf>,

    /// Rewrite each transcript's expected output from its typed lines
    #[arg(long)]
    bless: bool,

    /// How long a program may compute or sleep before it answers
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_timeout)]
    timeout: Duration,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    ctrlc::set_handler(tictactoe_grader::interrupt)?;
    Ok(ExitCode::from(u8::from(!games::grade(options)?)))
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.1..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("use a number of seconds from 0.1 to 3600")
}
