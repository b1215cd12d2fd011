//! The source of one program.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::file::SourceFile;
use super::java::JavaClass;
use super::uses;
use tictactoe_assignment::Language;

/// A longer string is not looked for as a file.
const LONGEST_FILE_NAME: usize = 100;

/// The files of one program, and how it starts.
#[derive(Clone, Debug)]
pub struct Project {
    /// The file that starts it, and then those that it uses.
    pub files: Vec<SourceFile>,
    /// In Java, the full name of the class to start, if one has a `main` method.
    pub main_class: Option<String>,
    /// The folder that an IDE would run it in.
    pub root: PathBuf,
}

impl Project {
    /// `top` is the folder that holds the whole submission.
    pub(super) fn new(mut files: Vec<SourceFile>, main_class: Option<String>, top: &Path) -> Self {
        let included: Vec<String> = files.iter().flat_map(uses::c::included_names).collect();
        for file in &mut files[1..] {
            file.is_included = included.iter().any(|name| file.path.ends_with(name));
        }
        Self { root: root(&files, top), files, main_class }
    }

    /// The file that starts it.
    pub fn entry(&self) -> &SourceFile {
        &self.files[0]
    }
}

/// IDEs differ, so the folder from which the program's own file names lead somewhere comes first.
fn root(files: &[SourceFile], top: &Path) -> PathBuf {
    let entry = &files[0];
    let folders: Vec<&Path> =
        entry.path.ancestors().skip(1).take_while(|folder| folder.starts_with(top)).collect();
    let usual = match entry.language {
        Language::Python => match uses::python::import_root(entry, &folders) {
            Some(folder) => return folder.into(),
            None => 0,
        },
        Language::Java => match folders.iter().position(|folder| folder.ends_with("src")) {
            Some(sources) => sources + 1,
            None => {
                let package = JavaClass::of(entry).path.with_file_name("");
                if folders[0].ends_with(&package) { package.iter().count() } else { 0 }
            }
        },
        Language::C | Language::Cpp => usize::from(folders[0].ends_with("src")),
    };
    let may_be_a_file = |text: &&str| {
        text.len() <= LONGEST_FILE_NAME && text.contains(['.', '/']) && !text.starts_with('/')
    };
    let named: HashSet<&str> =
        files.iter().flat_map(SourceFile::strings).filter(may_be_a_file).collect();
    let found = |folder: &Path| named.iter().filter(|name| folder.join(name).is_file()).count();
    let best = folders
        .iter()
        .enumerate()
        .min_by_key(|&(at, folder)| (Reverse(found(folder)), at.abs_diff(usual)));
    best.map_or(top, |(_, folder)| folder).into()
}
