//! Watching and confining a program on Linux.

mod jail;
mod proc;
mod reaper;
mod seccomp;
mod watch;

use std::io;

pub use jail::Jail;
pub(super) use reaper::{end_descendants, end_orphans, spawn};
pub(super) use watch::Watch;

/// What a program does to itself between fork and exec.
pub(super) fn confinement(
    jail: Option<&Jail>,
) -> impl Fn() -> io::Result<()> + Send + Sync + use<> {
    let jail = jail.cloned();
    move || {
        reaper::keep_descendants();
        jail.as_ref().map_or(Ok(()), Jail::enter)
    }
}

/// What this kernel cannot contain.
pub(super) fn shortfalls() -> Vec<&'static str> {
    let mut all = Vec::new();
    if !jail::has_landlock() {
        all.push("Landlock is missing here, so programs can use your files");
    }
    if !seccomp::is_enforced() {
        all.push("seccomp is missing here, so programs can use the network");
    }
    if !reaper::adopts_orphans() || proc::Stat::of_process(std::process::id()).is_none() {
        all.push(
            "this kernel has no subreaper or no /proc, so a process that detaches can outlive its program",
        );
    }
    all
}
