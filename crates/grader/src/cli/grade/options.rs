//! The command line of `grade`.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use tictactoe_assignment::Assignment;
use tictactoe_common::files;
use tictactoe_gradebook::course::Roster;
use tictactoe_gradebook::{Rubric, Setting, Settings, read_sheet};
use tictactoe_intake::Kind;
use tictactoe_process::parse_timeout;
use tictactoe_referee::Wording;
use tictactoe_transcript::Transcript;

/// The value that puts a remembered setting back to its default.
pub const DEFAULT: &str = "default";

/// Grade what students hand in, or in a checkout both games against their transcripts
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("work").args(["path", "class"]),
    after_help = "\
Examples:
  tictactoe-grader grade project3 TicTacToe.java
  tictactoe-grader grade assignment9 --class submissions.zip --out grades

The --out folder remembers --rubric, --roster, --transcripts, --timeout and --run. The value
`default` makes it forget one.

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
    pub kind: Option<Kind>,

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
    pub roster: Option<PathBuf>,

    /// Whose the one submission is: a name or an id of the class in --out
    #[arg(long, value_name = "NAME", requires = "path")]
    pub student: Option<String>,

    /// Sign the edits in decisions.csv with this name, and not with $TICTACTOE_MARKER or your login name
    #[arg(long, value_name = "NAME", requires = "out")]
    pub marker: Option<String>,

    /// Play again even what has not changed since the last run; decisions stay
    #[arg(long, requires = "out", requires = "assignment")]
    pub afresh: bool,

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

    /// How long a program may compute or sleep before it answers [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = timeout)]
    pub timeout: Option<Setting<Duration>>,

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

    /// Reads and checks the files that the run names.
    pub fn settings(&self, assignment: Assignment) -> Result<Settings> {
        Ok(Settings {
            assignment,
            rubric: setting(&self.rubric, |path| read_rubric(path, assignment))?,
            roster: setting(&self.roster, read_roster)?,
            transcripts: setting(&self.transcripts, |path| read_transcripts(path, assignment))?,
            timeout: self.timeout.clone().unwrap_or_default(),
            command: match self.run.as_deref() {
                None => Setting::Remembered,
                Some(DEFAULT) => Setting::Default,
                Some(command) => Setting::Named(command.to_owned()),
            },
        })
    }
}

fn timeout(text: &str) -> Result<Setting<Duration>, String> {
    if text == DEFAULT {
        return Ok(Setting::Default);
    }
    parse_timeout(text).map(Setting::Named).map_err(|error| error.to_string())
}

fn setting<T>(path: &Option<PathBuf>, read: impl Fn(&Path) -> Result<T>) -> Result<Setting<T>> {
    match path {
        None => Ok(Setting::Remembered),
        Some(path) if path.as_os_str() == DEFAULT => Ok(Setting::Default),
        Some(path) => read(path).map(Setting::Named),
    }
}

fn read_rubric(path: &Path, assignment: Assignment) -> Result<Rubric> {
    let rubric = Rubric::parse(assignment, &files::read_text(path)?);
    rubric.map_err(|error| anyhow!("{}:{error}", path.display()))
}

fn read_roster(path: &Path) -> Result<Vec<u8>> {
    let bytes = read_sheet(path).with_context(|| format!("cannot read {}", path.display()))?;
    Roster::parse(&bytes).map_err(|error| anyhow!("{}:{error}", path.display()))?;
    Ok(bytes)
}

/// The text of the assignment's transcripts, by their paths within the folder.
fn read_transcripts(folder: &Path, assignment: Assignment) -> Result<BTreeMap<String, String>> {
    let transcripts = Transcript::read_all(folder)?;
    // The record must not remember what no run can use.
    Wording::new(assignment, &transcripts)?;
    let mut texts = BTreeMap::new();
    for Transcript { path, .. } in transcripts.iter().filter(|own| own.assignment == assignment) {
        let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
        texts.insert(name.into_owned(), files::read_text(path)?);
    }
    Ok(texts)
}
