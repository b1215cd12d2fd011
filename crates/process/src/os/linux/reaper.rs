//! Leaving no process behind.
//!
//! A subreaper adopts its orphaned descendants, whether or not they detached. Each program is one
//! and so is the grader: a program keeps all its descendants while it lives, and the grader gets
//! them when it ends. They are told from the grader's other children by being in another session.

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, PoisonError, RwLock};

use rustix::process::{self, Pid, Signal, WaitOptions};

use super::proc::{self, Stat};

static LIVE_PROGRAMS: Mutex<Vec<u32>> = Mutex::new(Vec::new());
/// Keeps a sweep from taking a program that has started, but is not listed yet, for a stray.
static SWEEPING: RwLock<()> = RwLock::new(());

pub(in crate::os) fn spawn(command: &mut Command) -> io::Result<Child> {
    adopts_orphans();
    let _no_sweep = SWEEPING.read().unwrap_or_else(PoisonError::into_inner);
    let child = command.spawn()?;
    LIVE_PROGRAMS.lock().unwrap_or_else(PoisonError::into_inner).push(child.id());
    Ok(child)
}

/// Makes this process a subreaper, and tells whether the kernel let it.
pub(super) fn adopts_orphans() -> bool {
    process::set_child_subreaper(Some(process::getpid())).is_ok()
}

/// Runs in the program, before exec. It starts even if the kernel refuses.
pub(super) fn keep_descendants() {
    adopts_orphans();
    let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
}

/// Ends what a program on the user's terminal left in the grader's own session.
pub(in crate::os) fn end_orphans() {
    let live = LIVE_PROGRAMS.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let end = |id: &u32| {
        let orphan = Pid::from_raw(id.cast_signed())?;
        process::kill_process(orphan, Signal::KILL).ok()?;
        process::waitpid(Some(orphan), WaitOptions::empty()).ok()
    };
    let orphans = || proc::children(std::process::id()).into_iter().filter(|id| !live.contains(id));
    while orphans().filter_map(|id| end(&id)).count() > 0 {}
}

/// Ends what a finished program left. Each round orphans the next generation.
pub(in crate::os) fn end_descendants(program: u32) {
    LIVE_PROGRAMS.lock().unwrap_or_else(PoisonError::into_inner).retain(|&id| id != program);
    while !strays().is_empty() {
        let _no_spawn = SWEEPING.write().unwrap_or_else(PoisonError::into_inner);
        let mut ended = Vec::new();
        for (stray, group) in strays() {
            // Ending the whole group at once outruns a process that keeps forking.
            let _ = process::kill_process_group(group, Signal::KILL);
            ended.extend(process::kill_process(stray, Signal::KILL).ok().map(|()| stray));
        }
        if ended.is_empty() {
            return;
        }
        for stray in ended {
            let _ = process::waitpid(Some(stray), WaitOptions::empty());
        }
    }
}

/// Each stray, with its process group.
fn strays() -> Vec<(Pid, Pid)> {
    let grader = std::process::id();
    let mut children = proc::children(grader);
    let live = LIVE_PROGRAMS.lock().unwrap_or_else(PoisonError::into_inner).clone();
    children.retain(|child| !live.contains(child));
    let pid = |id: u32| Pid::from_raw(id.cast_signed());
    let stray = |child| {
        let (stat, own) = (Stat::of_process(child)?, Stat::of_process(grader)?);
        (stat.session != own.session).then_some((pid(child)?, pid(stat.group)?))
    };
    children.into_iter().filter_map(stray).collect()
}
