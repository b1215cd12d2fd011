//! A Python file uses the modules that it imports.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::Files;
use crate::source::file::SourceFile;
use crate::source::python::{self, Import};
use tictactoe_assignment::Language;
use tictactoe_common::files;

/// A file with one of these may reach a module anywhere, or by a name that is in a string.
const DYNAMIC_IMPORTS: [&str; 7] =
    ["sys.path", "import_module", "__import__", "runpy", "exec(", "subprocess", "os.system"];

pub(super) struct Modules<'a> {
    files: Files<'a>,
    /// By the path without `.py`; a package, by its folder.
    by_path: HashMap<PathBuf, usize>,
    by_name: HashMap<String, Vec<usize>>,
}

impl<'a> Modules<'a> {
    pub(super) fn of(files: Files<'a>) -> Self {
        let mut modules = Self { files, by_path: HashMap::new(), by_name: HashMap::new() };
        for (at, file) in files.in_languages(&[Language::Python]) {
            if files::extension(&file.path).starts_with("py") {
                let mut path = file.path.with_extension("");
                if path.ends_with("__init__") {
                    path.pop();
                }
                modules.by_name.entry(files::name(&path)).or_default().push(at);
                modules.by_path.insert(path, at);
            }
        }
        modules
    }

    pub fn used_by(&self, user: &SourceFile) -> Vec<usize> {
        let imports_dynamically = DYNAMIC_IMPORTS.iter().any(|call| user.text.contains(call));
        let anywhere =
            |name: &str| self.files.nearest(user, name, self.by_name.get(name)?.iter().copied());
        let (mut used, mut seen) = (Vec::new(), HashSet::new());
        for import in python::imports(user).into_iter().filter(|import| seen.insert(import.clone()))
        {
            let bases = user.path.ancestors().skip(import.dots.max(1));
            let mut found = bases.map(|base| self.under(base, &import));
            match found.find(|modules| !modules.is_empty()) {
                Some(modules) => used.extend(modules),
                None if imports_dynamically => {
                    used.extend(import.names.iter().filter_map(|name| anywhere(name)))
                }
                None => {}
            }
        }
        if imports_dynamically {
            let strings = user.strings().into_iter();
            let names = strings
                .filter_map(|text| text.trim_end_matches(".py").rsplit(['.', '/', ' ']).next());
            let scripts = |name: &&str| {
                user.text.contains("import_") || user.text.contains(&format!("{name}.py"))
            };
            let names: Vec<&str> = names.filter(|name| self.by_name.contains_key(*name)).collect();
            let mut seen = HashSet::new();
            used.extend(
                names
                    .into_iter()
                    .filter(|name| seen.insert(*name))
                    .filter(scripts)
                    .filter_map(anywhere),
            );
        }
        used
    }

    /// Each package on the way and the module itself; for `*`, all of a package's modules too.
    fn under(&self, base: &Path, import: &Import) -> Vec<usize> {
        let (mut path, mut found) = (base.to_owned(), Vec::new());
        for name in &import.names {
            path.push(name);
            found.extend(self.by_path.get(&path));
        }
        if path.ends_with("*") && path.pop() && path.is_dir() {
            let inside = self.files.in_languages(&[Language::Python]).into_iter();
            found.extend(
                inside.filter(|(_, file)| file.path.parent() == Some(&path)).map(|(at, _)| at),
            );
        }
        found
    }
}

/// The folder that the entry's imports start from, if that is above its own. `folders` are those
/// that it is in, the innermost first.
pub(in crate::source) fn import_root<'a>(
    entry: &SourceFile,
    folders: &[&'a Path],
) -> Option<&'a Path> {
    let level = |import: Import| {
        let first = import.names.first()?;
        let leads_on = |package: PathBuf| {
            let next = import.names.get(1).unwrap_or(&"__init__");
            package.join(next).is_dir() || package.join(format!("{next}.py")).is_file()
        };
        let offers_it = |folder: &&Path| {
            let module = folder.join(format!("{first}.py"));
            module != entry.path && module.is_file() || leads_on(folder.join(first))
        };
        if import.dots > 0 { Some(import.dots) } else { folders.iter().position(offers_it) }
    };
    let highest = python::imports(entry).into_iter().filter_map(level).max()?;
    if highest > 0 { folders.get(highest).copied() } else { None }
}
