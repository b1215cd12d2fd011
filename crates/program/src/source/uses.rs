//! Which source files use which.

pub(super) mod c;
mod java;
mod nearest;
pub(super) mod python;

use std::collections::HashSet;

use super::file::SourceFile;
use nearest::Files;
use tictactoe_assignment::Language;

/// For each file, those that it uses, in the order in which it names them.
pub(super) struct Graph(Vec<Vec<usize>>);

impl Graph {
    /// Of two files that could be meant, one that is no leftover is.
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
            used.retain(|&it| seen.insert(it));
            used
        };
        Self(all.iter().map(used_by).collect())
    }

    /// A file, and then all that it uses, directly or not.
    pub fn reach(&self, entry: usize) -> Vec<usize> {
        let (mut reached, mut seen, mut next) = (vec![entry], vec![false; self.0.len()], 0);
        seen[entry] = true;
        while let Some(&user) = reached.get(next) {
            reached
                .extend(self.0[user].iter().filter(|&&it| !std::mem::replace(&mut seen[it], true)));
            next += 1;
        }
        reached
    }
}
