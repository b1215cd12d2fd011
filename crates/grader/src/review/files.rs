//! The files that a student handed in, and a harmless way to show each.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use askama::Template;
use askama::filters::HtmlSafe;
use hyper::StatusCode;
use tictactoe_assignment::Place;
use tictactoe_common::{files, text};
use walkdir::WalkDir;

use super::pdf;
use super::reply::{self, Reply};

/// Any further files get a link each.
const MOST_TABS: usize = 8;

/// What a file is, by its first bytes. HTML and SVG are text like any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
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
        if File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start)).is_err() {
            return Self::Other;
        }
        let kind = Self::of(&start);
        if kind == Self::Pdf && fs::read(path).is_ok_and(|bytes| pdf::may_hold_a_script(&bytes)) {
            return Self::ScriptedPdf;
        }
        kind
    }
}

/// A file by itself. What a browser might run goes as plain text or as a download.
pub fn send(path: &Path) -> Result<Reply> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let name = files::name(path);
    let (media_type, bytes) = match Kind::of_file(path) {
        Kind::Pdf => (reply::PDF, bytes),
        Kind::Picture(media_type) => (media_type, bytes),
        Kind::Text => ("text/plain; charset=utf-8", text::decode(&bytes).into()),
        Kind::ScriptedPdf | Kind::Other => return Ok(reply::download(&name, bytes)),
    };
    let disposition = format!("inline; filename*=UTF-8''{}", reply::encoded(&name));
    Ok(reply::inert(StatusCode::OK, media_type, &disposition, bytes))
}

/// The side of the marking page that shows a student's files.
#[derive(Template)]
#[template(path = "files.html")]
pub struct Files {
    folder: String,
    files: Vec<HandedIn>,
    tabs: Vec<Tab>,
}

impl HtmlSafe for Files {}

struct HandedIn {
    /// Its path within the submission, with `/` between folders.
    name: String,
    path: PathBuf,
    address: String,
    kind: Kind,
}

struct Tab {
    name: String,
    address: String,
    is_graded: bool,
    view: View,
}

enum View {
    Source(String),
    Pdf,
    ScriptedPdf,
    Picture,
}

impl Files {
    /// Lists `folder`, with the file that was `graded` first and then the PDFs.
    pub fn read(
        folder: &Path,
        graded: Option<&str>,
        address_of: impl FnMut(&Path) -> Result<String>,
    ) -> Result<Self> {
        let mut files = if folder.is_dir() { list(folder, address_of)? } else { Vec::new() };
        let graded = graded.map(Path::new);
        let graded_name = files
            .iter()
            .filter(|file| graded.is_some_and(|graded| Path::new(&file.name).ends_with(graded)))
            .map(|file| file.name.clone())
            .min_by_key(String::len);
        let is_graded = |file: &HandedIn| Some(&file.name) == graded_name.as_ref();
        files.sort_by_cached_key(|file| {
            let is_source =
                graded.is_some_and(|graded| graded.extension() == file.path.extension());
            let is_pdf = matches!(file.kind, Kind::Pdf | Kind::ScriptedPdf);
            (!is_graded(file), !is_pdf, !is_source, file.kind, file.name.clone())
        });
        let tabs = files.iter().filter_map(|file| Tab::of(file, is_graded(file)));
        let tabs = tabs.take(MOST_TABS).collect();
        Ok(Self { folder: text::one_line(&folder.to_string_lossy()), files, tabs })
    }

    /// What the marker gives to `play`, if there are files.
    pub fn path_to_play(&self) -> Option<&str> {
        (!self.files.is_empty()).then_some(&self.folder)
    }

    /// The id of the element that shows the line, if its file has a tab.
    pub fn line_id(&self, place: &Place) -> Option<String> {
        let index = self.tabs.iter().position(|tab| Path::new(&tab.name).ends_with(&place.file))?;
        Some(format!("file.{}.{}", index + 1, place.line))
    }
}

/// The plain files in and under a folder. A link could lead out of it, so none is followed.
fn list(
    folder: &Path,
    mut address_of: impl FnMut(&Path) -> Result<String>,
) -> Result<Vec<HandedIn>> {
    let mut found = Vec::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if !entry.file_type().is_file() {
            continue;
        }
        let path = entry.into_path();
        let parts: Vec<_> =
            path.strip_prefix(folder)?.iter().map(|part| part.to_string_lossy()).collect();
        let name = text::one_line(&parts.join("/"));
        found.push(HandedIn {
            name,
            address: address_of(&path)?,
            kind: Kind::of_file(&path),
            path,
        });
    }
    Ok(found)
}

impl Tab {
    fn of(file: &HandedIn, is_graded: bool) -> Option<Self> {
        let view = match file.kind {
            Kind::Text => View::Source(text::printable(&files::read_text(&file.path).ok()?)),
            Kind::Pdf => View::Pdf,
            Kind::ScriptedPdf => View::ScriptedPdf,
            Kind::Picture(_) => View::Picture,
            Kind::Other => return None,
        };
        Some(Self { name: file.name.clone(), address: file.address.clone(), is_graded, view })
    }

    fn label(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    fn kind(&self) -> &'static str {
        if matches!(self.view, View::Source(_)) { "source" } else { "document" }
    }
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
