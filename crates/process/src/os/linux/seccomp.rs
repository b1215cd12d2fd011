//! Closing with seccomp what Landlock leaves open: sockets, and the modes and times of files.
//!
//! A filter sees the numbers that a call is given, but not the path that one of them points to. So
//! a change to a file's mode, owner or times is skipped everywhere, and reported as done: a program
//! that copies or touches a file of its own goes on as it would at home.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::{env, io, thread};

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use crate::os::Purpose;

// These are newer than `libc`, and have one number on every architecture.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;

/// The calls that change a mode, each with the place of the mode among its arguments.
const CHMODS: &[(c_long, u8)] = &[
    (libc::SYS_fchmod, 1),
    (libc::SYS_fchmodat, 2),
    (FCHMODAT2, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, 1),
];
/// The modes that a linker or `chmod +x` gives, under the usual umasks.
const EXECUTABLE_MODES: [u64; 5] = [0o700, 0o711, 0o750, 0o755, 0o775];
/// The calls that change an owner, a time or an extended attribute.
const OTHER_METADATA: &[c_long] = &[
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    SETXATTRAT,
    REMOVEXATTRAT,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];
/// The calls that open a file, each with the place of its flags.
const OPENS: &[(c_long, u8)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

/// For each call, the cases that a filter catches. No case at all means every one.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// The filters for one program; none where the kernel has no seccomp.
pub(super) struct Filters(Vec<BpfProgram>);

impl Filters {
    /// `guards_truncation` is for a kernel whose Landlock does not.
    pub fn new(purpose: Purpose, guards_truncation: bool) -> Result<Self, BackendError> {
        if !is_enforced() {
            return Ok(Self(Vec::new()));
        }
        let refusing = compile(refused(guards_truncation)?, libc::EACCES)?;
        Ok(Self(vec![refusing, compile(skipped(purpose)?, 0)?]))
    }

    /// Runs in the program, before exec.
    pub fn enter(&self) -> io::Result<()> {
        for filter in &self.0 {
            seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }
}

/// Tries a filter on a thread of its own.
pub(super) fn is_enforced() -> bool {
    static ANSWER: LazyLock<bool> = LazyLock::new(|| {
        let attempt = || {
            let filter = compile(Rules::from([(libc::SYS_socket, Vec::new())]), libc::EACCES);
            filter.is_ok_and(|filter| seccompiler::apply_filter(&filter).is_ok())
        };
        thread::spawn(attempt).join().unwrap_or(false)
    });
    *ANSWER
}

fn refused(guards_truncation: bool) -> Result<Rules, BackendError> {
    // io_uring can open a socket without the call for it.
    let mut rules =
        Rules::from([(libc::SYS_socket, Vec::new()), (libc::SYS_io_uring_setup, Vec::new())]);
    // Runtimes use a pair of sockets as a pipe. Only one for datagrams can also send to a name.
    let mut datagrams = Vec::new();
    for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
        datagrams.push(SeccompRule::new(vec![masked(1, 0xf, kind)?])?);
    }
    rules.insert(libc::SYS_socketpair, datagrams);
    if guards_truncation {
        rules.insert(libc::SYS_truncate, Vec::new());
        for &(call, flags) in OPENS {
            // Landlock guards a file that is opened for writing.
            let only_truncates = masked(flags, libc::O_ACCMODE | libc::O_TRUNC, libc::O_TRUNC)?;
            rules.insert(call, vec![SeccompRule::new(vec![only_truncates])?]);
        }
    }
    Ok(rules)
}

fn skipped(purpose: Purpose) -> Result<Rules, BackendError> {
    let mut rules: Rules = OTHER_METADATA.iter().map(|&call| (call, Vec::new())).collect();
    for &(call, mode) in CHMODS {
        let differs = |executable| {
            SeccompCondition::new(mode, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, executable)
        };
        let cases = match purpose {
            Purpose::Running => Vec::new(),
            Purpose::Building => {
                let other_modes: Result<_, _> = EXECUTABLE_MODES.map(differs).into_iter().collect();
                vec![SeccompRule::new(other_modes?)?]
            }
        };
        rules.insert(call, cases);
    }
    Ok(rules)
}

/// Holds if the bits of an argument that are in `mask` equal `value`.
fn masked(argument: u8, mask: i32, value: i32) -> Result<SeccompCondition, BackendError> {
    let comparison = SeccompCmpOp::MaskedEq(mask.cast_unsigned().into());
    SeccompCondition::new(
        argument,
        SeccompCmpArgLen::Dword,
        comparison,
        value.cast_unsigned().into(),
    )
}

/// A call that the rules catch is not made, and gives `errno`. Zero is success.
fn compile(rules: Rules, errno: i32) -> Result<BpfProgram, BackendError> {
    let caught = SeccompAction::Errno(errno.cast_unsigned());
    let rules = rules.into_iter().map(|(call, cases)| (call as _, cases)).collect();
    SeccompFilter::new(rules, SeccompAction::Allow, caught, env::consts::ARCH.try_into()?)?
        .try_into()
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use rustix::fs::{Mode, OFlags};

    use super::*;

    /// A filter holds for the thread that enters it.
    fn filtered(purpose: Purpose, guards_truncation: bool, test: impl FnOnce() + Send) {
        let filters = Filters::new(purpose, guards_truncation).unwrap();
        thread::scope(|scope| {
            scope.spawn(|| {
                filters.enter().unwrap();
                test();
            });
        });
    }

    #[test]
    fn an_old_kernel_lets_no_file_be_truncated_unless_it_is_open_for_writing() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "kept").unwrap();
        filtered(Purpose::Running, true, || {
            let opened = rustix::fs::open(file.path(), OFlags::TRUNC, Mode::empty());
            assert_eq!(opened.unwrap_err(), rustix::io::Errno::ACCESS);
            assert_eq!(fs::read_to_string(&file).unwrap(), "kept");
            fs::write(&file, "new").unwrap();
        });
    }

    #[test]
    fn only_a_build_can_change_a_mode_and_only_to_make_a_program() {
        for (purpose, expected) in [(Purpose::Running, 0o600), (Purpose::Building, 0o755)] {
            let file = tempfile::NamedTempFile::new().unwrap();
            filtered(purpose, false, || {
                for mode in [0o755, 0o777, 0] {
                    fs::set_permissions(&file, fs::Permissions::from_mode(mode)).unwrap();
                }
            });
            assert_eq!(file.path().metadata().unwrap().permissions().mode() & 0o777, expected);
        }
    }
}
