//! A Java file uses those that declare the types that it names and can see.

use std::collections::{HashMap, HashSet};

use super::Files;
use crate::source::file::SourceFile;
use crate::source::java;
use crate::source::tree::children;
use tictactoe_assignment::Language;

pub(super) struct Types<'a> {
    files: Files<'a>,
    /// For each name, the package and the file of every type that has it.
    declared: HashMap<&'a str, Vec<(String, usize)>>,
}

impl<'a> Types<'a> {
    pub(super) fn of(files: Files<'a>) -> Self {
        let mut declared: HashMap<_, Vec<_>> = HashMap::new();
        for (at, file) in files.in_languages(&[Language::Java]) {
            let package = java::package(file);
            for name in java::type_names(file) {
                declared.entry(name).or_default().push((package.clone(), at));
            }
        }
        Self { files, declared }
    }

    pub fn used_by(&self, user: &SourceFile) -> Vec<usize> {
        let own_package = java::package(user);
        let (imports, code): (Vec<_>, Vec<_>) = children(user.root())
            .into_iter()
            .partition(|child| child.kind() == "import_declaration");
        let mut seen: HashSet<&str> = java::type_names(user).into_iter().collect();
        let names = code.into_iter().chain(imports).flat_map(|node| user.names(node));
        let resolve = |name: &str| {
            let types = self.declared.get(name)?;
            let is_named = |package: &str, name: &str| {
                !package.is_empty() && user.text.contains(&format!("{package}{name}"))
            };
            let ways: [&dyn Fn(&str) -> bool; 3] = [
                &|package| is_named(package, name),
                &|package| package == own_package,
                &|package| is_named(package, "*"),
            ];
            ways.iter().find_map(|sees| {
                let visible = types.iter().filter(|(package, _)| sees(package));
                self.files.nearest(user, name, visible.map(|(_, at)| *at))
            })
        };
        names.filter(|name| seen.insert(name)).filter_map(resolve).collect()
    }
}
