//! Systems where a program can be neither watched nor confined.

use std::path::{Path, PathBuf};
#[cfg(unix)]
use std::{
    io,
    process::{Child, Command},
};

use super::{Purpose, Snapshot};

/// What one submission may do. On this system, it has only limits.
#[derive(Clone)]
pub struct Jail;

impl Jail {
    /// On Linux, this takes the folders that a program may write, may read, and may not read.
    pub fn new(_: Purpose, _: &Path, _: &[PathBuf], _: &[PathBuf]) -> anyhow::Result<Self> {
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
pub(super) fn confinement(_: Option<&Jail>) -> fn() -> io::Result<()> {
    || Ok(())
}

#[cfg(unix)]
pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

pub(super) fn end_descendants(_program: u32) {}

pub(super) fn end_orphans() {}
