//! Seeing whether a program waits for input, from the system call that each thread is blocked in.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use libc::c_long;
use rustix::param;

use super::proc::{self, Stat};
use crate::os::{Activity, Snapshot};

const READS: &[c_long] = &[libc::SYS_read, libc::SYS_readv];
#[cfg(target_arch = "x86_64")]
const POLLS: &[c_long] = &[libc::SYS_ppoll, libc::SYS_pselect6, libc::SYS_poll, libc::SYS_select];
#[cfg(not(target_arch = "x86_64"))]
const POLLS: &[c_long] = &[libc::SYS_ppoll, libc::SYS_pselect6];
#[cfg(target_arch = "x86_64")]
const EPOLLS: &[c_long] = &[libc::SYS_epoll_pwait, libc::SYS_epoll_wait];
#[cfg(not(target_arch = "x86_64"))]
const EPOLLS: &[c_long] = &[libc::SYS_epoll_pwait];

/// More processes than this are not looked at; the program is past its limit by then.
const MOST_PROCESSES: usize = 100;

pub(in crate::os) struct Watch {
    program: u32,
    terminal: PathBuf,
    /// The thread that was last seen reading, if the program was a single process then.
    reader: Option<Thread>,
}

struct Thread {
    process: u32,
    syscall: Option<File>,
    stat: Option<File>,
}

impl Watch {
    pub fn new(program: u32, terminal: PathBuf) -> Self {
        Self { program, terminal, reader: None }
    }

    /// Whether the kernel shows the system calls of a child. Yama and gVisor may not.
    pub fn sees_waiting() -> bool {
        let mut command = Command::new("/bin/sh");
        let Ok(mut child) = command.stdin(Stdio::piped()).spawn() else { return false };
        let sees = fs::read(format!("/proc/{0}/task/{0}/syscall", child.id()));
        // Waiting closes its input, which ends it.
        child.wait().is_ok() && sees.is_ok_and(|call| !call.is_empty())
    }

    pub fn is_reading_again(&self) -> bool {
        self.reader.as_ref().is_some_and(|reader| self.activity(reader) == Activity::Reading)
    }

    pub fn look(&mut self) -> Snapshot {
        let processes = self.processes();
        let threads = processes.iter().flat_map(|&process| {
            proc::threads(process).into_iter().map(move |id| Thread::open(process, id))
        });
        let (mut reader, mut seen) = (None, Vec::new());
        for thread in threads {
            let activity = self.activity(&thread);
            seen.push((thread.process, activity));
            if activity == Activity::Reading {
                reader = Some(thread);
            }
        }
        let activity = overall(&seen, reader.as_ref().map(|reader| reader.process));
        if reader.is_some() {
            self.reader = if processes.len() == 1 { reader } else { None };
        }
        let stats: Vec<Stat> = processes.iter().copied().filter_map(Stat::of_process).collect();
        let ticks: u64 = stats.iter().map(|stat| stat.ticks).sum();
        let pages: u64 = stats.iter().map(|stat| stat.resident_pages).sum();
        Snapshot {
            activity,
            cpu: Duration::from_millis(ticks * 1000 / param::clock_ticks_per_second()),
            memory: pages * param::page_size() as u64,
            processes: stats.iter().filter(|stat| stat.state != 'Z').count(),
        }
    }

    fn processes(&self) -> Vec<u32> {
        let (mut found, mut next) = (vec![self.program], 0);
        while next < found.len() && found.len() < MOST_PROCESSES {
            found.extend(proc::children(found[next]));
            next += 1;
        }
        found
    }

    fn activity(&self, thread: &Thread) -> Activity {
        let mut buffer = [0; 256];
        let length = thread.syscall.as_ref().and_then(|file| file.read_at(&mut buffer, 0).ok());
        let blocked_in = match length.and_then(|length| str::from_utf8(&buffer[..length]).ok()) {
            Some(call) if call.starts_with("running") => return Activity::Running,
            Some(call) => self.blocked_in(thread.process, call).unwrap_or(Activity::Asleep),
            None => Activity::Blocked,
        };
        match thread.stat.as_ref().and_then(Stat::read).map(|stat| stat.state) {
            Some('S') => blocked_in,
            Some('T' | 't' | 'Z') => Activity::Asleep,
            // Waiting for the disk is the machine's delay, not the program's.
            _ => Activity::Running,
        }
    }

    /// Reads a `syscall` line: the number of the call, then its arguments in hexadecimal.
    fn blocked_in(&self, process: u32, call: &str) -> Option<Activity> {
        let mut words = call.split_whitespace();
        let number: c_long = words.next()?.parse().ok()?;
        let mut arguments = words.map(|word| u64::from_str_radix(word.get(2..)?, 16).ok());
        let first = arguments.next()??;
        if READS.contains(&number) {
            return self.is_terminal(process, first).then_some(Activity::Reading);
        }
        if EPOLLS.contains(&number) {
            let has_timeout = arguments.nth(2)?? as i32 != -1;
            let activity = if has_timeout { Activity::ProbablyReading } else { Activity::Reading };
            return self.epoll_has_terminal(process, first).then_some(activity);
        }
        // Polling no descriptors at all is an old way to sleep.
        (POLLS.contains(&number) && first != 0).then_some(Activity::ProbablyReading)
    }

    fn is_terminal(&self, process: u32, descriptor: u64) -> bool {
        fs::read_link(format!("/proc/{process}/fd/{descriptor}"))
            .is_ok_and(|target| target == self.terminal || target.as_os_str() == "/dev/tty")
    }

    fn epoll_has_terminal(&self, process: u32, epoll: u64) -> bool {
        let info =
            fs::read_to_string(format!("/proc/{process}/fdinfo/{epoll}")).unwrap_or_default();
        info.lines()
            .filter_map(|line| line.strip_prefix("tfd:")?.split_whitespace().next()?.parse().ok())
            .any(|descriptor| self.is_terminal(process, descriptor))
    }
}

impl Thread {
    fn open(process: u32, id: u32) -> Self {
        let open = |name| File::open(format!("/proc/{process}/task/{id}/{name}")).ok();
        Self { process, syscall: open("syscall"), stat: open("stat") }
    }
}

fn overall(threads: &[(u32, Activity)], reader: Option<u32>) -> Activity {
    if let Some(reader) = reader {
        // The reader's own other threads are a runtime's, but another process may yet print.
        let busy = threads
            .iter()
            .any(|&(process, activity)| process != reader && activity == Activity::Running);
        return if busy { Activity::ProbablyReading } else { Activity::Reading };
    }
    let ranking = [Activity::Running, Activity::ProbablyReading, Activity::Blocked];
    let found =
        ranking.into_iter().find(|&rank| threads.iter().any(|&(_, activity)| activity == rank));
    found.unwrap_or(if threads.is_empty() { Activity::Unseen } else { Activity::Asleep })
}
