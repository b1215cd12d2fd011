//! The parts of the documents that come from the source and the transcripts, as Markdown.

mod cases;
mod functions;
mod requirements;

use std::path::Path;

use anyhow::{Result, bail};

use cases::Case;
use functions::Functions;
use requirements::Requirement;

/// What is true of the project now.
pub struct Facts {
    functions: Functions,
    cases: Vec<Case>,
    requirements: Vec<Requirement>,
}

impl Facts {
    pub fn gather(root: &Path) -> Result<Self> {
        let (functions, cases) = (Functions::read(root)?, cases::run_all(root)?);
        Ok(Self { functions, requirements: requirements::read(root, &cases)?, cases })
    }

    /// What `<!-- generate: name -->` stands for.
    pub fn part(&self, name: &str) -> Result<String> {
        Ok(match name.split_once(' ').unwrap_or((name, "")) {
            ("functions", game_crate) => self.functions.of(game_crate)?,
            ("result", "") => cases::result(&self.cases),
            ("case-table", assignment) => cases::table(&cases::of(&self.cases, assignment)?),
            ("cases", assignment) => cases::details(&cases::of(&self.cases, assignment)?),
            ("runs", assignment) => cases::runs(&cases::of(&self.cases, assignment)?),
            ("coverage", "") => requirements::coverage(&self.requirements, &self.cases),
            _ => bail!(
                "there is no part `{name}`; use functions, result, case-table, cases, runs or coverage"
            ),
        })
    }

    /// The file, line and reason of each case that fails.
    pub fn failures(&self) -> Vec<String> {
        self.cases.iter().filter_map(Case::failure).collect()
    }
}

/// Plain text as Markdown.
fn escape(text: &str) -> String {
    let escaped = |c: char| {
        "\\`*_[]<>#|&~$".contains(c).then_some('\\').into_iter().chain([if c == '\n' {
            ' '
        } else {
            c
        }])
    };
    text.chars().flat_map(escaped).collect()
}

/// More backticks than a text has in a row, and at least `least`.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).max().unwrap_or(0).max(least))
}

fn code(text: &str) -> String {
    let (fence, pad) =
        (fence(text, 1), if text.contains('`') || text.starts_with(' ') { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

fn listing(text: &str) -> String {
    let fence = fence(text, 3);
    format!("{fence}text\n{}\n{fence}\n\n", text.trim_end())
}

/// The cells are Markdown already; a bar in a piece of code still needs its backslash.
fn table<const N: usize>(heading: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let line = |cells: [String; N]| {
        format!(
            "| {} |\n",
            cells.map(|cell| cell.replace("\\|", "|").replace('|', "\\|")).join(" | ")
        )
    };
    [heading.map(str::to_owned), ["---"; N].map(str::to_owned)]
        .into_iter()
        .chain(rows)
        .map(line)
        .collect()
}
