//! Reads the four game crates as the handouts see them: functions, their comments, and globals.
//! The tests hold the crates to the handouts' code rules with it, and the design prints from it.

mod contract;
mod scan;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

pub use contract::Contract;

/// The folders under `crates/` that the handouts' code rules apply to.
pub const GAME_CRATES: [&str; 4] = ["core", "console", "project3-cli", "assignment9-cli"];

/// What a crate holds, apart from its tests.
#[derive(Debug, Default)]
pub struct Source {
    /// Every function, in the order of the files, the crate's root first.
    pub functions: Vec<Function>,
    /// The file and line of everything at module level that holds a value.
    pub globals: Vec<String>,
}

/// A function or method.
#[derive(Debug)]
pub struct Function {
    /// Its name, after its type or trait if it has one: `Game::play`.
    pub name: String,
    /// The file, from the root of the workspace.
    pub file: String,
    /// The line of its name.
    pub line: usize,
    /// Its source between the braces, without blank lines and comments.
    pub body: Vec<String>,
    /// Its comment. A one-line implementation of a trait may have none: the trait's holds.
    pub contract: Option<Contract>,
}

impl Source {
    /// Reads a game crate. A function without its contract is an error that names file and line.
    pub fn read(root: &Path, game_crate: &str) -> Result<Self> {
        let mut files = rust_files(&root.join("crates").join(game_crate).join("src"))?;
        files.sort_by_key(|file| {
            (!file.ends_with("main.rs") && !file.ends_with("lib.rs"), file.with_extension(""))
        });
        let mut source = Self::default();
        for file in files {
            let name = file.strip_prefix(root)?.to_string_lossy().replace('\\', "/");
            let text = fs::read_to_string(&file).with_context(|| format!("cannot read {name}"))?;
            scan::scan(&name, &text, &mut source)?;
        }
        Ok(source)
    }
}

fn rust_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    Ok(files)
}
