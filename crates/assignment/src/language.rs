//! Telling the language of a file.

use std::path::Path;

use crate::Assignment;
use tictactoe_common::files;

/// A language that the grader can build.
#[expect(missing_docs, reason = "the names say it")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Java,
    Python,
    C,
    Cpp,
}

impl Language {
    /// The language that the handout asks for.
    pub fn of(assignment: Assignment) -> Self {
        if assignment == Assignment::Project3 { Self::Java } else { Self::Python }
    }

    /// A file's extension in lower case, looking past the `.txt` that Notepad adds.
    pub fn extension(path: &Path) -> String {
        let extension = files::extension(path);
        if extension == "txt" { files::extension(&path.with_extension("")) } else { extension }
    }

    /// The language that a file's extension names.
    pub fn by_name(path: &Path) -> Option<Self> {
        match Self::extension(path).as_str() {
            "java" => Some(Self::Java),
            "py" | "pyw" | "py3" => Some(Self::Python),
            "c" | "h" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" | "hpp" | "hh" | "hxx" => Some(Self::Cpp),
            _ => None,
        }
    }

    /// For a file that was saved without its extension.
    pub fn by_contents(path: &Path) -> Option<Self> {
        if !matches!(files::extension(path).as_str(), "" | "txt") || !path.is_file() {
            return None;
        }
        let text = files::read_text(path).ok().filter(|text| !text.contains('\0'))?;
        Self::of_text(&text)
    }

    /// The language that a text seems to be a program in.
    pub fn of_text(text: &str) -> Option<Self> {
        let has = |parts: &[&str]| parts.iter().all(|part| text.contains(part));
        let signs: [(&[&str], Self); 5] = [
            (&["static void main"], Self::Java),
            (&["#include", "main(", "std::"], Self::Cpp),
            (&["#include", "main(", "namespace"], Self::Cpp),
            (&["#include", "main("], Self::C),
            (&["def ", "input("], Self::Python),
        ];
        signs.into_iter().find(|(parts, _)| has(parts)).map(|(_, language)| language)
    }
}
