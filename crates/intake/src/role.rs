//! What a file is, going by its name.

use std::path::Path;

use tictactoe_common::files;

/// In the order in which a submission's files are copied, while there is room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Source,
    Archive,
    Notebook,
    /// A program that is built already, or in a language that needs `--run`.
    OtherProgram,
    /// Text that a program may read, or that an instructor keeps beside a class.
    Text,
    Unknown,
    /// A write-up or a picture.
    Document,
    /// Sound or video.
    Recording,
}

const EXTENSIONS: [(Role, &str); 6] = [
    (Role::Archive, "zip zipx 117 tar tgz tbz2 txz gz bz2 xz zst rar 7z"),
    (Role::Notebook, "ipynb"),
    (Role::OtherProgram, "jar class exe pyc js ts cs rs go rb kt swift php m lua sh"),
    (Role::Text, "txt md csv tsv html htm json toml log ini xml yml yaml"),
    (Role::Document, "pdf doc docx odt pages rtf xls xlsx ods ppt pptx png jpg jpeg gif heic bmp"),
    (Role::Recording, "mov mp4 m4v mkv avi webm wmv mp3 m4a wav ogg"),
];

impl Role {
    pub fn of(path: &Path) -> Self {
        if tictactoe_assignment::Language::by_name(path).is_some() {
            return Self::Source;
        }
        let extension = files::extension(path);
        let known = EXTENSIONS.iter().find(|(_, all)| all.split(' ').any(|it| it == extension));
        known.map_or(Self::Unknown, |(role, _)| *role)
    }

    pub fn is_media(self) -> bool {
        self >= Self::Document
    }
}
