//! Telling the language of a file.

use std::path::Path;

use crate::{Assignment, files};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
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

    /// By its extension, also under the `.txt` that Notepad adds.
    pub(super) fn by_name(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "java" => Some(Self::Java),
            "py" | "pyw" | "py3" => Some(Self::Python),
            "c" | "h" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" | "hpp" | "hh" | "hxx" => Some(Self::Cpp),
            _ => None,
        }
    }

    /// For a file that was saved without its extension.
    pub(super) fn by_contents(path: &Path) -> Option<Self> {
        if !matches!(files::extension(path).as_str(), "" | "txt") || !path.is_file() {
            return None;
        }
        let text = files::read_text(path).ok().filter(|text| !text.contains('\0'))?;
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

    pub(super) fn grammar(self) -> tree_sitter::Language {
        match self {
            Self::Java => tree_sitter_java::LANGUAGE.into(),
            Self::Python => tree_sitter_python::LANGUAGE.into(),
            Self::C | Self::Cpp => tree_sitter_cpp::LANGUAGE.into(),
        }
    }
}

pub(super) fn extension(path: &Path) -> String {
    let extension = files::extension(path);
    if extension == "txt" { files::extension(&path.with_extension("")) } else { extension }
}

/// Whether a file is named as source.
pub(crate) fn is_source(path: &Path) -> bool {
    Language::by_name(path).is_some()
}

/// Whether a file holds source, though its name does not say so.
pub(crate) fn is_source_in_disguise(path: &Path) -> bool {
    Language::by_contents(path).is_some()
}
