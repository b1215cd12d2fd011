//! The command line of `grade`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use tictactoe_assignment::Assignment;
use tictactoe_intake::Kind;
use tictactoe_process::parse_timeout;
use tictactoe_transcript::Transcript;

/// Grade what students hand in, or in a checkout both games against their transcripts
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("work").args(["path", "class"]),
    after_help = "\
Examples:
  tictactoe-grader grade project3 TicTacToe.java
  tictactoe-grader grade assignment9 --class submissions.zip --out grades

Exit codes: 0 all passed, 1 something failed or needs review, 2 the grader could not do its job."
)]
pub struct Options {
    /// project3 or assignment9
    #[arg(requires = "work")]
    pub assignment: Option<Assignment>,

    /// One submission: a source file, a folder or a zip
    pub path: Option<PathBuf>,

    /// A folder with an entry for each student, or a download from the course's system
    #[arg(long, value_name = "PATH", requires = "assignment")]
    pub class: Option<PathBuf>,

    /// Whose way of naming files the class follows [default: told from the names]
    #[arg(long, value_enum, requires = "class", ignore_case = true)]
    pub(crate) kind: Option<Kind>,

    /// What goes to standard output
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub format: Format,

    /// Show the whole dialogue of each failure
    #[arg(long, short)]
    pub verbose: bool,

    /// Keep the results, the decisions, the sheets and the pages here; a later run plays only what has changed
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// The Canvas gradebook export or Moodle grading worksheet, to fill in and to see who is missing
    #[arg(long, value_name = "FILE", requires = "class")]
    pub(crate) roster: Option<PathBuf>,

    /// Play again even what has not changed since the last run; decisions stay
    #[arg(long, requires = "out", requires = "assignment")]
    pub(crate) afresh: bool,

    /// How many students to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// Take the points from this TOML file
    #[arg(long, value_name = "FILE", requires = "assignment")]
    pub rubric: Option<PathBuf>,

    /// The folder of expected transcripts [default: the handouts' runs; in a checkout, tests/transcripts]
    #[arg(long, value_name = "DIR")]
    pub transcripts: Option<PathBuf>,

    /// Rewrite each transcript's expected output from its typed lines
    #[arg(long, conflicts_with = "assignment")]
    bless: bool,

    /// How long a program may compute or sleep before it answers
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_timeout)]
    pub timeout: Duration,

    /// Start each program with this shell command, in a copy of its folder
    #[arg(long, value_name = "COMMAND", requires = "assignment")]
    pub run: Option<String>,

    #[arg(skip)]
    pub checkout: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Gradescope,
}

impl Options {
    /// What clap cannot say.
    pub fn check(&self) -> Result<()> {
        ensure!(
            !self.bless,
            "only `cargo xtask grade --bless`, in a checkout, rewrites transcripts"
        );
        let is_for_one = self.format == Format::Gradescope;
        ensure!(
            !is_for_one || self.class.is_none(),
            "--format gradescope is for one submission; for a class use --format json or --out"
        );
        Ok(())
    }

    pub fn transcripts(&self) -> Result<Vec<Transcript>> {
        Transcript::in_use(self.transcripts.as_deref(), self.checkout.as_deref())
    }
}
