//! Systems where a program can be neither watched nor confined.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use super::Snapshot;

pub struct Jail;

impl Jail {
    pub fn new(_scratch: &Path, _tools: &[PathBuf], _private: &[PathBuf]) -> anyhow::Result<Self> {
        Ok(Self)
    }
}

pub(super) fn shortfalls() -> Vec<&'static str> {
    vec!["Landlock needs Linux, so programs can use your files and the network"]
}

pub(super) struct Watch;

impl Watch {
    pub fn new(_program: u32, _terminal: PathBuf) -> Self {
        Self
    }

    pub fn sees_waiting() -> bool {
        false
    }

    pub fn is_reading_again(&self) -> bool {
        false
    }

    pub fn look(&mut self) -> Snapshot {
        Snapshot::default()
    }
}

#[cfg(unix)]
pub(super) fn confinement(_: Option<&Jail>) -> io::Result<fn() -> io::Result<()>> {
    Ok(|| Ok(()))
}

pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

pub(super) fn end_descendants(_program: u32) {}

pub(super) fn end_orphans() {}
