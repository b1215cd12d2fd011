//! What tools leave in a project, and no grader needs. A folder and a zip share these rules.

use std::path::Path;

use tictactoe_common::files;

const TOOL_FOLDERS: [&str; 5] =
    ["site-packages", "dist-packages", "node_modules", "conda-meta", "CMakeFiles"];
/// A Python environment holds one of these, whatever its name.
const ENVIRONMENT_MARKS: [&str; 4] =
    ["pyvenv.cfg", "conda-meta", "bin/activate", "Scripts/activate.bat"];
/// Only these parts of an environment are bulk, since students also save their work in one.
const ENVIRONMENT_PARTS: [&str; 10] =
    ["bin", "scripts", "lib", "lib64", "include", "share", "library", "dlls", "tools", "man"];

/// Looks at the last part of the path only.
pub(super) fn is_bulk(path: &Path, exists: impl Fn(&Path) -> bool) -> bool {
    let (name, folder) = (files::name(path), path.with_file_name(""));
    let is_in_an_environment = || {
        folder.ends_with("venv") || ENVIRONMENT_MARKS.iter().any(|mark| exists(&folder.join(mark)))
    };
    files::is_litter(&name)
        || TOOL_FOLDERS.contains(&name.as_str())
        || ENVIRONMENT_PARTS.contains(&name.to_lowercase().as_str()) && is_in_an_environment()
        || exists(&path.join("CACHEDIR.TAG"))
}
