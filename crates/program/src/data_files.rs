//! Lets a program find and read its data files as it does on Windows and macOS, where the case of
//! a name does not matter. Windows also takes `\` in a path, and has its own default encodings.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::source::Project;
use tictactoe_common::{files, text};

/// A longer string is not looked for as a file.
const LONGEST_PATH: usize = 200;
const TEXT_EXTENSIONS: [&str; 7] = ["txt", "csv", "tsv", "md", "json", "ini", "dat"];
/// With one of these in a string, a program may decode its files itself.
const ENCODINGS: [&str; 9] =
    ["cp125", "windows-125", "latin", "8859", "jis", "cp9", "gbk", "big5", "euc"];

/// What stands between quotes in a program's source, any of which may be a path.
pub(crate) struct Quoted(BTreeSet<String>);

impl Quoted {
    pub fn of(project: &Project) -> Self {
        let pieces = project.files.iter().flat_map(|file| file.text.split(['"', '\'']));
        let short = pieces.filter(|piece| piece.len() <= LONGEST_PATH && !piece.contains('\n'));
        Self(short.map(|piece| piece.replace(r"\\", r"\")).collect())
    }

    /// IDEs differ, so the folder from which the source names most files wins over the usual one.
    pub fn starting_folder<'a>(
        &self,
        project: &'a Project,
        handed_in: &[PathBuf],
        top: &Path,
    ) -> &'a Path {
        let named: BTreeSet<PathBuf> =
            self.0.iter().map(|text| normalised(text.as_ref())).collect();
        let count_named = |folder: &&Path| {
            let names = handed_in.iter().filter_map(|path| path.strip_prefix(folder).ok());
            let with_extensions = names.filter(|name| name.extension().is_some());
            with_extensions.filter(|name| named.contains(&normalised(name))).count()
        };
        let above = project.entry().path.ancestors().skip(1);
        let folders = above.take_while(|folder| folder.starts_with(top));
        // Of equals, the last wins.
        folders.chain([project.root.as_path()]).max_by_key(count_named).unwrap_or(&project.root)
    }

    /// Each other spelling that the source has for one of `paths`, with the path that it means.
    /// A relative path starts in one of `folders`.
    pub fn other_spellings(
        &self,
        paths: &[PathBuf],
        folders: [&Path; 2],
    ) -> BTreeMap<PathBuf, PathBuf> {
        let mut spellings = BTreeMap::new();
        // A path may be joined from several strings, so each name in it gets its own spelling.
        let mut names: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for name in self.0.iter().flat_map(|text| text.split('/')) {
            names.entry(name.to_lowercase()).or_default().push(name);
        }
        for path in paths {
            for name in names.get(&files::name(path).to_lowercase()).into_iter().flatten() {
                spellings.insert(path.with_file_name(name), path.clone());
            }
        }
        // On Unix, a path with backslashes is one long name.
        let known: BTreeMap<PathBuf, &PathBuf> =
            paths.iter().map(|path| (normalised(path), path)).collect();
        for text in self.0.iter().filter(|text| text.contains('\\') && !text.contains('/')) {
            for folder in folders {
                let spelled = match text.strip_prefix('\\') {
                    Some(_) => folder.with_file_name(files::name(folder) + text),
                    None => folder.join(text),
                };
                if let Some(&path) = known.get(&normalised(&spelled))
                    && path.extension().is_some()
                {
                    spellings.insert(spelled, path.clone());
                }
            }
        }
        spellings
    }

    /// The text of a data file that is saved in an older encoding, unless the program names one.
    pub fn as_utf8(&self, path: &Path) -> Option<String> {
        if !TEXT_EXTENSIONS.contains(&files::extension(path).as_str())
            || path.metadata().ok()?.len() > files::LARGEST_TEXT
        {
            return None;
        }
        let bytes = fs::read(path).ok()?;
        let is_binary = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        if str::from_utf8(&bytes).is_ok() || bytes.iter().any(is_binary) {
            return None;
        }
        let names_an_encoding = self.0.iter().any(|text| {
            !text.contains(' ') && ENCODINGS.iter().any(|name| text.to_lowercase().contains(name))
        });
        (!names_an_encoding).then(|| text::decode(&bytes))
    }
}

/// Equal for paths that Windows takes for the same.
fn normalised(path: &Path) -> PathBuf {
    let text = path.to_string_lossy().to_lowercase().replace('\\', "/");
    PathBuf::from(text.trim_start_matches("./"))
}
