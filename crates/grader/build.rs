//! Takes a digest of the code that verdicts depend on. Stored verdicts are used again only by a
//! grader with the same digest.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The modules that only store, score or show verdicts.
const DOWNSTREAM: [&str; 6] = ["cli", "record", "report", "review", "score", "sheet"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    add(Path::new("src"), &mut hasher)?;
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=GRADER_CODE_DIGEST={:016x}", hasher.finish());
    Ok(())
}

fn add(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if DOWNSTREAM.iter().any(|module| path.with_extension("") == Path::new("src").join(module)) {
        return Ok(());
    }
    if path.is_file() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<PathBuf>>>()?;
    // An editor's hidden files and dangling links are no code.
    paths.retain(|it| {
        it.exists() && !it.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".")
    });
    paths.sort();
    paths.iter().try_for_each(|path| add(path, hasher))
}
