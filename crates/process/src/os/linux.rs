//! Watching and confining a program on Linux.

mod jail;
mod proc;
mod reaper;
mod watch;

use std::io;

pub use jail::Jail;
pub(super) use reaper::{end_descendants, end_orphans, spawn};
pub(super) use watch::Watch;

/// What a program does to itself between fork and exec.
pub(super) fn confinement(
    jail: Option<&Jail>,
) -> io::Result<impl Fn() -> io::Result<()> + Send + Sync + use<>> {
    let rules = jail.map(Jail::rules).transpose()?.flatten();
    Ok(move || {
        reaper::keep_descendants();
        rules.as_ref().map_or(Ok(()), jail::enter)
    })
}

/// What this kernel cannot contain.
pub(super) fn shortfalls() -> Vec<&'static str> {
    let can_sweep =
        reaper::adopts_orphans() && proc::Stat::of_process(std::process::id()).is_some();
    let strays = "this kernel has no subreaper or no /proc, so a process that detaches can outlive its program";
    Jail::shortfall().into_iter().chain((!can_sweep).then_some(strays)).collect()
}
