//! Choosing between files that offer the same name, as old copies do.

use std::cmp::Reverse;

use crate::source::file::SourceFile;
use tictactoe_assignment::Language;
use tictactoe_common::files;

#[derive(Clone, Copy)]
pub(super) struct Files<'a> {
    pub all: &'a [SourceFile],
    pub leftovers: &'a [bool],
}

impl<'a> Files<'a> {
    pub fn in_languages(self, languages: &[Language]) -> Vec<(usize, &'a SourceFile)> {
        self.all.iter().enumerate().filter(|(_, file)| languages.contains(&file.language)).collect()
    }

    /// The one that `user` most likely means by `name`.
    pub fn nearest(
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
