//! Reads expected transcripts, and plays them against a game.
//!
//! A [`Transcript`] is a text file: a [`Header`], and then a dialogue as a terminal shows it, with
//! what is typed written `<<text>>`. [`Transcript::replay`] types those lines into a game and compares
//! what it prints. [`Transcript::bless`] rewrites the file from what the game prints.
//!
//! ```
//! use tictactoe_transcript::Transcript;
//!
//! let handouts = Transcript::in_use(None, None)?;
//! assert_eq!(handouts[0].name(), "project3/sample-run-1.txt");
//! assert_eq!(handouts[0].inputs()[0], "yes");
//! # anyhow::Ok(())
//! ```

mod format;
mod handouts;
mod replay;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

pub use format::{Step, Typed};
pub use replay::{Failure, Replay};

use tictactoe_assignment::Assignment;
use tictactoe_common::files;

/// One case: what is typed, and what the game should print.
#[derive(Debug)]
pub struct Transcript {
    /// The file that it was read from.
    pub path: PathBuf,
    /// The game that it is for.
    pub assignment: Assignment,
    /// The settings above the dialogue.
    pub header: Header,
    /// The header as written, with its fences, for `--bless` to keep.
    header_text: String,
    /// The dialogue, cut at each typed line.
    pub steps: Vec<Step>,
}

/// The TOML between the `+++` lines.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Header {
    /// What the case shows.
    pub title: String,
    /// The game's command-line arguments.
    pub args: Vec<String>,
    /// The game's exit code.
    pub exit: i32,
    /// Whether the input is all valid.
    pub kind: Kind,
    /// The ids of the requirements that the case shows.
    pub covers: Vec<String>,
    /// The expected result in a sentence.
    pub expect: Option<String>,
    /// Whether the wording is all the handout's, so that students can be held to it.
    pub handout: bool,
    /// Whether the test plan prints the whole run.
    pub appendix: bool,
}

/// The test plan's two kinds of case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// All input is valid.
    #[default]
    Good,
    /// Some input is not.
    Bad,
}

impl Transcript {
    /// Reads `folder/project3/*.txt` and `folder/assignment9/*.txt`. Finding none is an error.
    pub fn read_all(folder: &Path) -> Result<Vec<Self>> {
        let mut found = Vec::new();
        for entry in files::entries(folder)? {
            collect(&entry, files::name(&entry).parse().ok(), &mut found)?;
        }
        ensure!(
            !found.is_empty(),
            "no transcripts in {}; put .txt files in its project3 or assignment9 folder",
            folder.display()
        );
        found.sort_by_key(|transcript| transcript.assignment);
        Ok(found)
    }

    /// Reads the text of one transcript. `path` names it, also in an error.
    pub fn parse(path: &Path, assignment: Assignment, text: &str) -> Result<Self> {
        format::parse(path, assignment, text)
    }

    /// Those in the folder that the user chose, or else the checkout's, or else the handouts' runs.
    pub fn in_use(chosen: Option<&Path>, checkout: Option<&Path>) -> Result<Vec<Self>> {
        match (chosen, checkout) {
            (Some(folder), _) => Self::read_all(folder),
            (None, Some(checkout)) => Self::read_all(&checkout.join("tests/transcripts")),
            (None, None) => Ok(handouts::all()),
        }
    }

    /// A short name, such as `project3/sample-run-1.txt`.
    pub fn name(&self) -> String {
        format!("{}/{}", self.assignment.id(), files::name(&self.path))
    }

    /// The lines that are typed, with `^D` for the end of input.
    pub fn inputs(&self) -> Vec<&str> {
        self.steps.iter().filter_map(|step| step.typed.as_ref()).map(Typed::as_str).collect()
    }

    /// The expected dialogue, with what is typed as `<<text>>`.
    pub fn dialogue(&self) -> String {
        format::render(&self.steps)
    }
}

fn collect(path: &Path, assignment: Option<Assignment>, found: &mut Vec<Transcript>) -> Result<()> {
    if path.is_dir() && (assignment.is_some() || !path.is_symlink()) {
        for entry in files::entries(path)? {
            collect(&entry, assignment, found)?;
        }
        return Ok(());
    }
    if files::extension(path) != "txt" {
        return Ok(());
    }
    let text = files::read_text(path)?;
    match assignment {
        Some(assignment) => found.push(format::parse(path, assignment, &text)?),
        // Passing over a misplaced case would look like passing it.
        None if text.starts_with("+++") => bail!(
            "{}:1: this transcript is for no game; move it into a project3 or assignment9 folder",
            path.display()
        ),
        None => {}
    }
    Ok(())
}
