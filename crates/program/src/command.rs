//! Programs in other languages: the command of `--run`, or a file that is already built.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use crate::recipe::Recipe;
use crate::tools::{self, MissingTool, Tool};
use crate::workspace::{ScratchDirs, Workspace};
use tictactoe_common::files;
use tictactoe_process::os;

/// What a command line can begin with that is no file on the `PATH`.
const SHELL_WORDS: [&str; 12] = [
    "cd", "exec", "if", "for", "while", "set", "export", "ulimit", "test", "echo", "command",
    "eval",
];

pub(super) fn by_command(line: &str, dirs: ScratchDirs) -> Result<Recipe> {
    let folder = files::innermost(dirs.copy)?;
    let words = shlex::split(line).filter(|words| !words.is_empty());
    let words = words.context("the command of --run is empty or has an unclosed quote")?;
    let (first, mut line) = (Path::new(&words[0]), line.trim_start().to_owned());
    let is_a_name =
        words[0].chars().all(|c| c.is_alphanumeric() || "-_.+".contains(c)) && words[0] != ".";
    let mut needed: Vec<PathBuf> = words.iter().filter_map(|word| named_file(word)).collect();
    if first.is_absolute() && !first.exists()
        || is_a_name
            && tools::on_path(&words[0]).is_none()
            && !SHELL_WORDS.contains(&words[0].as_str())
    {
        return Err(MissingTool(words[0].clone(), "what --run names").into());
    }
    // A relative path that is not in the submission is meant from where the grader was started.
    if !is_a_name && first.is_relative() && first.is_file() && !folder.join(first).exists() {
        let absolute = path::absolute(first)?;
        line = line.replacen(&words[0], &shlex::try_quote(&absolute.to_string_lossy())?, 1);
        needed.push(absolute);
    }
    let homes: Vec<PathBuf> = needed.into_iter().flat_map(|path| Tool::at(path).homes).collect();
    Recipe::new(
        vec![os::SHELL[0].into(), os::SHELL[1].into(), line.into()],
        Workspace::in_place(folder, dirs),
        &homes,
        dirs,
    )
}

pub(super) fn already_built(dirs: ScratchDirs) -> Result<Option<Recipe>> {
    let [file] = &files::walk(dirs.copy)?[..] else { return Ok(None) };
    let magics: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"#!/"];
    let is_built = os::mode(&file.metadata()?) & 0o100 != 0
        && magics.iter().any(|magic| files::starts_with(file, magic));
    let is_built = is_built || cfg!(windows) && files::extension(file) == "exe";
    // Through the shell, a program for another system is a start that fails, not a grader's error.
    let words = os::SHELL.iter().map(Into::into).chain([format!(
        "exec {}",
        shlex::try_quote(&file.to_string_lossy())?
    )
    .into()]);
    let words = if cfg!(windows) { vec![file.into()] } else { words.collect() };
    is_built
        .then(|| Recipe::new(words, Workspace::in_place(dirs.copy.into(), dirs), &[], dirs))
        .transpose()
}

/// The tool or file outside the submission that a word of the command names.
fn named_file(word: &str) -> Option<PathBuf> {
    let path = Path::new(word);
    if path.is_absolute() { path.exists().then(|| path.to_owned()) } else { tools::on_path(word) }
}
