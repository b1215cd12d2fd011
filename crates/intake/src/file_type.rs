//! What a file is, going by its name.

use std::path::Path;

use tictactoe_assignment::Language;
use tictactoe_common::files;

/// The variants are in order of importance: when not all files fit, the last ones are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FileType {
    Source,
    Archive,
    Notebook,
    /// A program that is built already, or in a language that needs `--run`.
    OtherProgram,
    /// Text that a program may read, or that a person wrote for another.
    Text,
    Unknown,
    /// A write-up, a diagram or a picture.
    Document,
    /// Sound or video.
    Recording,
}

const EXTENSIONS: [(FileType, &str); 8] = [
    (FileType::Archive, "zip zipx 117 tar tgz tbz2 txz gz bz2 xz zst rar 7z"),
    (FileType::Notebook, "ipynb"),
    (FileType::OtherProgram, "jar class exe pyc js ts cs rs go rb kt swift php m lua sh"),
    (FileType::Text, "txt md csv tsv html htm json toml log ini xml yml yaml"),
    (FileType::Document, "pdf doc docx odt pages rtf tex xps xls xlsx ods numbers ppt pptx odp"),
    (FileType::Document, "drawio vsd vsdx odg svg"),
    (FileType::Document, "png jpg jpeg gif heic bmp tif tiff webp"),
    (FileType::Recording, "mov mp4 m4v mkv avi webm wmv mp3 m4a wav ogg"),
];

impl FileType {
    pub fn of(path: &Path) -> Self {
        if Language::by_name(path).is_some() {
            return Self::Source;
        }
        let extension = files::extension(path);
        for (file_type, extensions) in EXTENSIONS {
            if extensions.split(' ').any(|known| known == extension) {
                return file_type;
            }
        }
        Self::Unknown
    }

    pub fn is_media(self) -> bool {
        matches!(self, Self::Document | Self::Recording)
    }
}

const TOOL_FOLDERS: [&str; 5] =
    ["site-packages", "dist-packages", "node_modules", "conda-meta", "CMakeFiles"];
/// A Python environment holds one of these, whatever its name.
const ENVIRONMENT_MARKERS: [&str; 4] =
    ["pyvenv.cfg", "conda-meta", "bin/activate", "Scripts/activate.bat"];
/// Only these folders of an environment are skipped, since students also save their work in one.
const ENVIRONMENT_FOLDERS: [&str; 10] =
    ["bin", "scripts", "lib", "lib64", "include", "share", "library", "dlls", "tools", "man"];

/// Whether the last part of the path is something that a tool left there: a hidden file, a cache or
/// installed packages. `exists` looks on disk or in an archive, so that both follow the same rules.
pub(crate) fn is_clutter(path: &Path, exists: impl Fn(&Path) -> bool) -> bool {
    let (name, folder) = (files::name(path), path.with_file_name(""));
    let is_in_an_environment = || {
        folder.ends_with("venv")
            || ENVIRONMENT_MARKERS.iter().any(|marker| exists(&folder.join(marker)))
    };
    files::is_litter(&name)
        || TOOL_FOLDERS.contains(&name.as_str())
        || (ENVIRONMENT_FOLDERS.contains(&name.to_lowercase().as_str()) && is_in_an_environment())
        || exists(&path.join("CACHEDIR.TAG"))
}
