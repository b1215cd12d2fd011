//! From Typst to PDF, with no file, clock or system font involved.

use anyhow::{Result, anyhow};
use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration, IntoValue, dict};
use typst::syntax::{FileId, Source};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World};
use typst_layout::PagedDocument;
use typst_pdf::{PdfOptions, PdfStandard, PdfStandards, Timestamp};

/// Everything that Typst may ask for while it compiles.
struct Inputs {
    library: LazyHash<Library>,
    book: LazyHash<FontBook>,
    fonts: Vec<Font>,
    source: Source,
}

pub fn compile(source: &str, charts: Vec<String>, fonts: Vec<Font>) -> Result<Vec<u8>> {
    let library = Library::builder().with_inputs(dict! { "charts" => charts.into_value() }).build();
    let inputs = Inputs {
        library: LazyHash::new(library),
        book: LazyHash::new(FontBook::from_fonts(&fonts)),
        fonts,
        source: Source::detached(source),
    };
    let pages: PagedDocument = typst::compile(&inputs).output.map_err(describe)?;
    // PDF/A makes a missing glyph an error. It also wants a date, and a fixed one keeps the bytes.
    let options = PdfOptions {
        standards: PdfStandards::new(&[PdfStandard::A_2b])
            .map_err(|error| anyhow!("{}", error.message()))?,
        timestamp: Datetime::from_ymd_hms(2000, 1, 1, 0, 0, 0).map(Timestamp::new_utc),
        tagged: false,
        ..PdfOptions::default()
    };
    typst_pdf::pdf(&pages, &options).map_err(describe)
}

fn describe(errors: impl IntoIterator<Item = SourceDiagnostic>) -> anyhow::Error {
    let messages: Vec<String> = errors.into_iter().map(|error| error.message.into()).collect();
    anyhow!("typesetting failed: {}", messages.join("; "))
}

impl World for Inputs {
    fn library(&self) -> &LazyHash<Library> {
        &self.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.book
    }

    fn main(&self) -> FileId {
        self.source.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        if id == self.main() { Ok(self.source.clone()) } else { Err(FileError::AccessDenied) }
    }

    fn file(&self, _: FileId) -> FileResult<Bytes> {
        Err(FileError::AccessDenied)
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.get(index).cloned()
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}
