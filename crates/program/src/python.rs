//! Getting a Python program ready.

mod dialect;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::BuildError;
use crate::recipe::{Mode, Recipe, Start};
use crate::source::{Project, SourceFile, children};
use crate::tools;
use crate::workspace::{ScratchDirs, Workspace};
use tictactoe_common::text;

pub(crate) const START_TIMEOUT: Duration = Duration::from_secs(5);
const LAUNCHER: &[(&str, &str)] = &[
    ("__init__.py", ""),
    ("chance.py", include_str!("../launchers/python/chance.py")),
    ("clock.py", include_str!("../launchers/python/clock.py")),
    ("commands.py", include_str!("../launchers/python/commands.py")),
    ("console.py", include_str!("../launchers/python/console.py")),
    ("program.py", include_str!("../launchers/python/program.py")),
    ("reruns.py", include_str!("../launchers/python/reruns.py")),
    ("runs.py", include_str!("../launchers/python/runs.py")),
    ("sites.py", include_str!("../launchers/python/sites.py")),
    ("wire.py", include_str!("../launchers/python/wire.py")),
];
/// The launcher is a package, so that Python compiles it only once.
const START: &str = "from _launcher import runs\nruns.main()\n";
const VARIABLES: [(&str, &str); 5] = [
    ("PYTHONUTF8", "1"),
    ("PYTHONHASHSEED", "0"),
    // Newer versions warn of what older ones let pass, such as a backslash in a picture.
    ("PYTHONWARNINGS", "ignore"),
    ("PYTHON_COLORS", "0"),
    ("OPENBLAS_NUM_THREADS", "1"),
];
/// Modules that read keys from a terminal, behind the back of `sys.stdin`.
const TERMINAL_MODULES: [&str; 8] =
    ["termios", "tty", "curses", "select", "selectors", "readchar", "click", "prompt_toolkit"];
const TERMINAL_READS: [&str; 5] = ["open(0", "os.read(", "/dev/stdin", "/dev/tty", "stdin.fileno("];
const SYNTAX_ERRORS: [&str; 3] = ["SyntaxError", "IndentationError", "TabError"];

pub(crate) fn prepare(project: &Project, dirs: ScratchDirs) -> Result<Recipe> {
    let python = tools::python()?;
    let texts = project.files.iter().map(|file| (file.path.as_path(), as_utf8(&file.text)));
    let workspace = Workspace::copied(project, texts.collect(), dirs)?;
    for (name, text) in LAUNCHER {
        workspace.add(Path::new("_launcher").join(name), text)?;
    }
    let start = workspace.add("start.py", START)?;
    let paths = [&project.root].into_iter().chain(project.files.iter().map(|file| &file.path));
    let paths = paths.map(|path| workspace.moved(path, dirs));
    let imports: BTreeSet<&str> = project.files.iter().flat_map(imports).collect();
    let listed = Vec::from_iter(imports.iter().copied()).join(" ");
    let words = [python.path, start, listed.into()].into_iter().chain(paths).map(OsString::from);
    let mut needs = python.needs;
    needs.variables.extend(VARIABLES.map(|(name, value)| (name, value.into())));
    let mut recipe = Recipe::new(Start::Words(words.collect()), workspace, needs, dirs)?;
    for (number, file) in project.files.iter().enumerate() {
        recipe.file_names.insert(number.to_string(), file.name.clone());
    }
    let reads_keys = |file: &SourceFile| TERMINAL_READS.iter().any(|read| file.text.contains(read));
    if !TERMINAL_MODULES.iter().any(|module| imports.contains(module))
        && !project.files.iter().any(reads_keys)
    {
        recipe.mode = Mode::Warm;
    }
    Ok(recipe)
}

/// Reads the launcher's answer to `Order::Check`.
pub(crate) fn version(output: &str) -> Result<u32> {
    let version = output.lines().find_map(|line| line.strip_prefix("python ")?.parse().ok());
    version.with_context(|| {
        let said = text::one_line(&text::clip(output.trim(), 300));
        format!("python3 does not work (it printed \"{said}\"); install Python 3.6 or newer, and put it on the PATH")
    })
}

pub(crate) fn written_for_python_2(project: &Project) -> Option<BuildError> {
    project.files.iter().find_map(|file| {
        Some(python_2(&format!("{}:{}", file.name, dialect::line_for_python_2(file)?), ""))
    })
}

/// Reads the output of a start that failed under Python 3.`version`.
pub(crate) fn syntax_error(project: &Project, version: u32, output: &str) -> Option<BuildError> {
    let error = output
        .lines()
        .last()
        .filter(|line| SYNTAX_ERRORS.iter().any(|name| line.starts_with(name)))?;
    let place = output.lines().rfind(|line| line.starts_with("  File ")).unwrap_or_default();
    let is_named = |file: &&SourceFile| place.contains(&tictactoe_common::files::name(&file.path));
    let file = project.files.iter().find(is_named).unwrap_or(project.entry());
    Some(if error.contains("Missing parentheses in call") || dialect::prints_as_python_2(file) {
        python_2(&file.name, output)
    } else if let Some((needed, syntax)) =
        dialect::newest_syntax(file).filter(|&(needed, _)| needed > version)
    {
        BuildError::needs(&format!("Python 3.{needed} or newer (for {syntax})"), output)
    } else {
        BuildError::Broken(output.into())
    })
}

/// The first name of each module that a file imports, unless by a relative import.
fn imports(file: &SourceFile) -> impl Iterator<Item = &str> {
    let plain = file.find(&["import_statement"]).into_iter().flat_map(children);
    let from = file.find(&["import_from_statement"]).into_iter();
    let modules = plain
        .map(|node| file.text_of(node))
        .chain(from.map(|node| file.field(node, "module_name")));
    let future = file.text.contains("__future__").then_some("__future__");
    modules
        .filter_map(|name| name.split(['.', ' ']).next())
        .filter(|name| !name.is_empty())
        .chain(future)
}

fn python_2(place: &str, output: &str) -> BuildError {
    BuildError::Unclear(
        format!("it is written in Python 2 ({place}); grade it with --run and a Python 2"),
        output.into(),
    )
}

/// The text is UTF-8 now, so a line that declares another encoding must stop doing so.
fn as_utf8(text: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate();
    lines
        .map(|(at, line)| {
            if at < 2 && line.trim_start().starts_with('#') && line.contains("coding") {
                "#\n"
            } else {
                line
            }
        })
        .collect()
}
