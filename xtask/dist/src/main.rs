//! Packs the grader into one archive for students. `cargo xtask dist` runs it.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use tictactoe_common::{exit, files};
use xtask::{GRADER, Programs};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

#[derive(Parser)]
struct Options {
    /// Where the archive goes
    out: PathBuf,
}

fn main() -> ExitCode {
    exit::with(write_archive(&Options::parse().out))
}

fn write_archive(out: &Path) -> Result<ExitCode> {
    let grader = fs::read(Programs::for_release(GRADER)?.path(GRADER)?)?;

    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    archive.start_file(format!("{GRADER}{EXE_SUFFIX}"), options.unix_permissions(0o755))?;
    archive.write_all(&grader)?;
    archive.start_file("README.txt", options)?;
    archive.write_all(include_bytes!("readme.txt"))?;

    let path = out.join(format!("{GRADER}-{OS}-{ARCH}.zip"));
    files::write_atomically(&path, archive.finish()?.get_ref())?;
    println!("Wrote {}", path.display());
    Ok(ExitCode::SUCCESS)
}
