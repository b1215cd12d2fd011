//! What the end-to-end tests and the benchmark share.

use std::env;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
pub use xtask::root;
use xtask::{GRADER, Programs};

/// Where the grader is: the same command that is shipped.
pub fn grader() -> &'static Path {
    program(GRADER)
}

/// Where one of the workspace's programs is. Cargo builds no other package's programs for a test,
/// so the first call asks it to bring them up to date.
pub fn program(name: &str) -> &'static Path {
    static PROGRAMS: LazyLock<Programs> = LazyLock::new(|| {
        let names = [GRADER, "project3-cli", "assignment9-cli", "xtask", "tictactoe-documents"];
        Programs::build(root(), &names).expect("the workspace builds")
    });
    PROGRAMS.path(name).expect("it is one of the programs above")
}

/// A file or folder in `tests/submissions`.
pub fn sample(path: &str) -> PathBuf {
    root().join("tests/submissions").join(path)
}

/// Where a program is on the `PATH`.
pub fn find(tool: &str) -> Option<PathBuf> {
    which::which(tool).ok()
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
