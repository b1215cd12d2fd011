//! Writing a zip of feedback.

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::write::{SimpleFileOptions, ZipWriter};

/// Zips files that are given by name and contents. Equal files give equal bytes.
pub(super) fn zip(files: &[(String, impl AsRef<[u8]>)]) -> Result<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        writer.start_file(name, SimpleFileOptions::default())?;
        writer.write_all(contents.as_ref())?;
    }
    Ok(writer.finish()?.into_inner())
}
