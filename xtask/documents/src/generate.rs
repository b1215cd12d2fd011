//! The parts of the documents that come from the source and the transcripts, as Markdown.

mod cases;
mod dialogue;
mod functions;
mod requirements;

use std::path::Path;

use anyhow::{Result, bail};

use crate::characters::Characters;
use cases::Case;
use functions::Functions;
use requirements::Requirement;

/// What is true of the project now.
pub struct Facts {
    functions: Functions,
    cases: Vec<Case>,
    requirements: Vec<Requirement>,
    /// Those of the comments, transcripts and requirements that the parts are made from.
    pub characters: Characters,
}

impl Facts {
    pub fn gather(root: &Path) -> Result<Self> {
        let mut characters = Characters::default();
        let functions = Functions::read(root, &mut characters)?;
        let cases = cases::run_all(root, &mut characters)?;
        let requirements = requirements::read(root, &cases, &mut characters)?;
        Ok(Self { functions, cases, requirements, characters })
    }

    /// What `<!-- generate: name -->` stands for.
    pub fn part(&self, name: &str) -> Result<String> {
        Ok(match name.split_once(' ').unwrap_or((name, "")) {
            ("functions", words) => self.functions.of(words)?,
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
