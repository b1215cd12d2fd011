//! What the end-to-end tests and the benchmark share.

mod case;

use std::env;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use tictactoe_grader::transcript::Transcript;
use tictactoe_grader::{Assignment, Grader};

pub use case::Case;

/// The root of the workspace.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

/// A file or folder in `tests/submissions`.
pub fn sample(path: &str) -> PathBuf {
    root().join("tests/submissions").join(path)
}

/// A grader with the project's transcripts and rubric.
pub fn grader(assignment: Assignment, timeout: Duration) -> Result<Grader> {
    Grader::new(assignment, &Transcript::read_all(&root().join("tests/transcripts"))?, timeout)
}

/// Where a program is on the `PATH`.
pub fn find(tool: &str) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH")?).collect();
    let file = format!("{tool}{}", env::consts::EXE_SUFFIX);
    folders.iter().map(|folder| folder.join(&file)).find(|path| path.is_file())
}

/// Whether a test has to be skipped for want of a program.
pub fn lacks(tool: &str) -> bool {
    skips(find(tool).is_none(), tool)
}

/// Says that a test is skipped, if `need` is missing. In CI that is a failure instead.
pub fn skips(is_missing: bool, need: &str) -> bool {
    if is_missing {
        assert!(env::var_os("CI").is_none(), "this test needs {need}, and CI must not skip it");
        // Unlike `eprintln!`, this gets past the test runner's capture.
        let _ = io::stderr().write_all(format!("SKIPPED: a test needs {need}\n").as_bytes());
    }
    is_missing
}

/// Writes a file, and the folders that it is in.
pub fn put(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    Ok(fs::write(path, contents)?)
}

/// A zip of these entries, whatever their names.
pub fn zip(entries: &[(&str, &[u8])]) -> Result<Vec<u8>> {
    let mut writer = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, contents) in entries {
        writer.start_file(*name, zip::write::SimpleFileOptions::default())?;
        writer.write_all(contents)?;
    }
    Ok(writer.finish()?.into_inner())
}
