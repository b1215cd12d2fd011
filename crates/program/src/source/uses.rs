//! Which source files use which.

pub(super) mod c;
mod java;
pub(super) mod python;

use std::cmp::Reverse;
use std::collections::HashSet;

use super::file::SourceFile;
use tictactoe_assignment::Language;
use tictactoe_common::files;

/// For each file, those that it uses, in the order in which it names them.
pub(super) struct Graph(Vec<Vec<usize>>);

impl Graph {
    /// Where a name could mean two files, one that is marked in `leftovers` loses.
    pub fn of(all: &[SourceFile], leftovers: &[bool]) -> Self {
        let files = Files { all, leftovers };
        let (types, modules) = (java::Types::of(files), python::Modules::of(files));
        let symbols = c::Symbols::of(files);
        let used_by = |file: &SourceFile| {
            let mut used = match file.language {
                Language::Java => types.used_by(file),
                Language::Python => modules.used_by(file),
                Language::C | Language::Cpp => symbols.used_by(file),
            };
            let mut seen = HashSet::new();
            used.retain(|&index| seen.insert(index));
            used
        };
        Self(all.iter().map(used_by).collect())
    }

    /// A file, and then all that it uses, directly or not.
    pub fn reach(&self, entry: usize) -> Vec<usize> {
        let mut reached = vec![entry];
        let mut seen = HashSet::from([entry]);
        let mut next = 0;
        while let Some(&user) = reached.get(next) {
            for &used in &self.0[user] {
                if seen.insert(used) {
                    reached.push(used);
                }
            }
            next += 1;
        }
        reached
    }
}

/// A submission's files, among which several may offer the same name, as old copies do.
#[derive(Clone, Copy)]
struct Files<'a> {
    all: &'a [SourceFile],
    leftovers: &'a [bool],
}

impl<'a> Files<'a> {
    fn in_languages(self, languages: &[Language]) -> Vec<(usize, &'a SourceFile)> {
        self.all.iter().enumerate().filter(|(_, file)| languages.contains(&file.language)).collect()
    }

    /// The one that `user` most likely means by `name`.
    fn nearest(
        self,
        user: &SourceFile,
        name: &str,
        choices: impl IntoIterator<Item = usize>,
    ) -> Option<usize> {
        choices.into_iter().min_by_key(|&at| {
            let path = &self.all[at].path;
            let shared = path.iter().zip(&user.path).take_while(|(a, b)| a == b).count();
            let shared = shared.min(user.path.iter().count() - 1);
            let is_misnamed = (Language::by_name(path).is_none(), files::stem(path) != name);
            (Reverse(shared), self.leftovers[at], is_misnamed, path.as_os_str().len())
        })
    }
}
