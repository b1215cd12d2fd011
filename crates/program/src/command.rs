//! Programs in other languages: the command of `--run`, or a file that is already built.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use crate::recipe::{Recipe, Start};
use crate::tools::{self, MissingTool, Needs, Tool};
use crate::workspace::{ScratchDirs, Workspace};
use tictactoe_common::files;
use tictactoe_process::os;

/// What a line for `sh` or `cmd` can begin with that is no file on the `PATH`.
const SHELL_WORDS: [&str; 13] = [
    "cd", "exec", "if", "for", "while", "set", "export", "ulimit", "test", "echo", "command",
    "eval", "call",
];
/// How an executable begins: on Linux, on macOS, and as a script.
const MAGIC_NUMBERS: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"#!/"];

pub(crate) fn by_command(line: &str, dirs: ScratchDirs) -> Result<Recipe> {
    let folder = files::innermost(dirs.copy)?;
    let mut line = line.trim_start().to_owned();
    let words = if cfg!(windows) { split_for_cmd(&line) } else { shlex::split(&line) };
    let words = words
        .filter(|words| !words.is_empty())
        .context("the command of --run is empty or has an unclosed quote")?;
    let mut named: Vec<PathBuf> = words.iter().filter_map(|word| named_file(word)).collect();

    let word = &words[0];
    let first = Path::new(word);
    let is_a_name = word != "." && word.chars().all(|c| c.is_alphanumeric() || "-_.+".contains(c));
    // `cmd` also looks for a plain name in the current folder, and adds an extension to any name.
    let is_looked_up = is_a_name && !cfg!(windows);
    let is_in = |folder: &Path| {
        folder.join(first).exists() || which::which_in(first, Some(folder), folder).is_ok()
    };
    let is_submitted = !is_looked_up && is_in(&folder);
    if named_file(word).is_none() && !is_submitted && !SHELL_WORDS.contains(&word.as_str()) {
        if !is_looked_up && first.is_file() {
            // It is meant from where the grader was started.
            let absolute = path::absolute(first)?;
            line = replace_first_word(&line, word, &absolute)?;
            named.push(absolute);
        } else if is_a_name || first.is_absolute() {
            return Err(MissingTool { name: word.clone(), package: "what --run names" }.into());
        }
    }

    let mut needs = Needs::default();
    for path in named {
        if files::name(&path).starts_with("python")
            && let Some(python) = Tool::python_behind(&path)
        {
            needs.add(python.needs);
        }
        needs.add(Tool::at(path).needs);
    }
    if cfg!(windows) {
        // Through a pipe, Python would print in the ANSI code page.
        needs.variables.push(("PYTHONUTF8", "1".into()));
    }
    Recipe::new(Start::Line(line), Workspace::in_place(folder, dirs), needs, dirs)
}

pub(crate) fn already_built(dirs: ScratchDirs) -> Result<Option<Recipe>> {
    let [file] = &files::walk(dirs.copy)?[..] else { return Ok(None) };
    let start = if cfg!(windows) && files::extension(file) == "exe" {
        Start::Words(vec![file.into()])
    } else if os::mode(&file.metadata()?) & 0o100 != 0
        && MAGIC_NUMBERS.iter().any(|magic| files::starts_with(file, magic))
    {
        // Through the shell, a program for another system is a run that fails, not a grader's error.
        Start::Words(vec!["/bin/sh".into(), "-c".into(), "exec \"$0\"".into(), file.into()])
    } else {
        return Ok(None);
    };
    let workspace = Workspace::in_place(dirs.copy.into(), dirs);
    Recipe::new(start, workspace, Needs::default(), dirs).map(Some)
}

/// The tool or file outside the submission that a word of the command names.
fn named_file(word: &str) -> Option<PathBuf> {
    let path = Path::new(word);
    if path.is_absolute() && path.exists() { Some(path.into()) } else { tools::on_path(word) }
}

/// To `cmd`, only a double quote is a quote, and a backslash is an ordinary character.
fn split_for_cmd(line: &str) -> Option<Vec<String>> {
    if line.matches('"').count() % 2 == 1 {
        return None;
    }
    let mut is_quoted = false;
    let words = line.split(|c: char| {
        is_quoted ^= c == '"';
        c.is_whitespace() && !is_quoted
    });
    Some(words.filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect())
}

fn replace_first_word(line: &str, word: &str, path: &Path) -> Result<String> {
    let path = path.to_string_lossy();
    let quoted =
        if cfg!(windows) { format!("\"{path}\"") } else { shlex::try_quote(&path)?.into() };
    let spellings =
        [format!("\"{word}\""), format!("'{word}'"), word.replace(' ', r"\ "), word.into()];
    let rest = spellings.iter().find_map(|spelling| line.strip_prefix(spelling.as_str()));
    Ok(quoted + rest.context("put quotes round the whole first word of --run")?)
}

#[test]
fn a_line_for_cmd_keeps_its_backslashes_and_apostrophes() {
    let words = split_for_cmd(r#""C:\It's mine\python.exe"  src\game.py"#).unwrap();
    assert_eq!(words, [r"C:\It's mine\python.exe", r"src\game.py"]);
    assert_eq!(split_for_cmd("\"open"), None);
}
