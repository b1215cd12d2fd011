//! The files that a student handed in, and the harmless way to show each.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hyper::StatusCode;

use super::pdf;
use super::reply::{self, Reply};
use tictactoe_common::{files, text};

/// What a file is, by its first bytes. HTML and SVG are text like any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Pdf,
    ScriptedPdf,
    Text,
    Picture(&'static str),
    Other,
}

impl Kind {
    fn of(start: &[u8]) -> Self {
        match start {
            _ if start.trim_ascii_start().starts_with(b"%PDF-") => Self::Pdf,
            [0xef, 0xbb, 0xbf, b'%', b'P', b'D', b'F', b'-', ..] => Self::Pdf,
            [0x89, b'P', b'N', b'G', ..] => Self::Picture("image/png"),
            [0xff, 0xd8, 0xff, ..] => Self::Picture("image/jpeg"),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Self::Picture("image/gif"),
            _ if text::decode(start).contains('\0') => Self::Other,
            _ => Self::Text,
        }
    }

    fn of_file(path: &Path) -> Self {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
        match read.map_or(Self::Other, |_| Self::of(&start)) {
            Self::Pdf if fs::read(path).is_ok_and(|it| pdf::may_hold_a_script(&it)) => {
                Self::ScriptedPdf
            }
            kind => kind,
        }
    }
}

pub struct HandedIn {
    /// Its path within the submission, with `/` between folders.
    pub name: String,
    pub path: PathBuf,
    pub kind: Kind,
}

/// The plain files in and under a folder. A link could lead out of it, so none is followed.
pub fn list(folder: &Path) -> Result<Vec<HandedIn>> {
    let (mut found, mut waiting) = (Vec::new(), vec![(String::new(), folder.to_owned())]);
    while let Some((prefix, folder)) = waiting.pop() {
        for path in files::entries(&folder)? {
            let name = prefix.clone() + &text::one_line(&files::name(&path));
            let file_type = fs::symlink_metadata(&path)?.file_type();
            if file_type.is_dir() {
                waiting.push((name + "/", path));
            } else if file_type.is_file() {
                found.push(HandedIn { name, kind: Kind::of_file(&path), path });
            }
        }
    }
    Ok(found)
}

/// A file by itself. What a browser might run goes as plain text or as a download.
pub fn send(path: &Path) -> Result<Reply> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (media_type, place, bytes) = match Kind::of_file(path) {
        Kind::Pdf => (reply::PDF, "inline", bytes),
        Kind::Picture(media_type) => (media_type, "inline", bytes),
        Kind::Text => ("text/plain; charset=utf-8", "inline", text::decode(&bytes).into()),
        Kind::ScriptedPdf | Kind::Other => ("application/octet-stream", "attachment", bytes),
    };
    let disposition = format!("{place}; filename*=UTF-8''{}", reply::encoded(&files::name(path)));
    Ok(reply::inert(StatusCode::OK, media_type, &disposition, bytes))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(b"\r\n%PDF-1.7", Kind::Pdf)]
    #[case(b"<svg onload='run()'>", Kind::Text)]
    #[case(b"<html>%PDF-1.7", Kind::Text)]
    #[case(b"\xff\xfex\0=\x001\0", Kind::Text)]
    #[case(b"\xff\xd8\xff\xe0", Kind::Picture("image/jpeg"))]
    #[case(b"PK\x03\x04\x14\0\0\0word/document.xml", Kind::Other)]
    fn a_file_is_what_it_holds(#[case] start: &[u8], #[case] expected: Kind) {
        assert_eq!(Kind::of(start), expected);
    }
}
