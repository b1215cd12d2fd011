//! Watching and confining a program on Linux.

mod jail;
mod proc;
mod reaper;
mod watch;

use std::io;

pub(crate) use jail::Jail;
pub(super) use reaper::{end_descendants, spawn};
pub(super) use watch::Watch;

/// What a program does to itself between fork and exec.
pub(super) fn confinement(
    jail: Option<&Jail>,
) -> io::Result<impl Fn() -> io::Result<()> + Send + Sync + use<>> {
    let rules = jail.map(Jail::rules).transpose()?.flatten();
    Ok(move || {
        reaper::keep_descendants()?;
        rules.as_ref().map_or(Ok(()), jail::enter)
    })
}
