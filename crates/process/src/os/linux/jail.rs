//! Confining a program with Landlock and seccomp, and without root's powers.

#![allow(unsafe_code, reason = "the rules are entered between fork and exec")]

use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::{fs, io, thread};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::seccomp::Filters;
use crate::os::Purpose;

/// The newest Landlock version that the rules use. Older kernels enforce what they can.
const NEWEST: ABI = ABI::V6;
const SYSTEM: [&str; 12] = [
    "/bin", "/etc", "/lib", "/lib32", "/lib64", "/nix", "/opt", "/proc", "/sbin", "/snap", "/sys",
    "/usr",
];
const DEVICES: [&str; 5] = ["/dev/null", "/dev/random", "/dev/tty", "/dev/urandom", "/dev/zero"];

/// What one submission may do. A kernel enforces as much of it as it can.
#[derive(Clone)]
pub struct Jail {
    landlock: Option<Arc<OwnedFd>>,
    filters: Arc<Filters>,
}

impl Jail {
    /// Allows everything in `scratch`, and reading the system and `tools` apart from `private`.
    pub fn new(
        purpose: Purpose,
        scratch: &Path,
        tools: &[PathBuf],
        private: &[PathBuf],
    ) -> anyhow::Result<Self> {
        let landlock = if has_landlock() { rules(scratch, tools, private)? } else { None };
        let filters = Filters::new(purpose, landlock.is_some() && !landlock_guards_truncation())?;
        Ok(Self { landlock: landlock.map(Arc::new), filters: Arc::new(filters) })
    }

    /// Runs in the program, before exec.
    pub(super) fn enter(&self) -> io::Result<()> {
        // With this set, not even root gets its capabilities back at exec.
        rustix::thread::set_no_new_privs(true)?;
        let none = CapabilitySet::empty();
        let capabilities = CapabilitySets { effective: none, permitted: none, inheritable: none };
        rustix::thread::set_capabilities(None, capabilities)?;
        if let Some(rules) = &self.landlock {
            restrict_self(rules)?;
        }
        self.filters.enter()
    }
}

fn rules(
    scratch: &Path,
    tools: &[PathBuf],
    private: &[PathBuf],
) -> anyhow::Result<Option<OwnedFd>> {
    let private: Vec<PathBuf> = private.iter().flat_map(fs::canonicalize).collect();
    let wanted = SYSTEM.iter().map(Path::new).chain(tools.iter().map(PathBuf::as_path));
    let readable = wanted.flat_map(fs::canonicalize).flat_map(|path| around(path, &private));
    let own = AccessFs::from_all(NEWEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    let rules = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules(DEVICES, AccessFs::from_file(NEWEST)))?
        .add_rules(path_beneath_rules([scratch], own))?;
    Ok(rules.into())
}

/// It does from Linux 6.2.
fn landlock_guards_truncation() -> bool {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    strict.handle_access(AccessFs::Truncate).is_ok()
}

/// Tries Landlock on a thread of its own: a sandbox may offer it and then refuse to enforce it.
pub(super) fn has_landlock() -> bool {
    static ANSWER: LazyLock<bool> = LazyLock::new(|| {
        let attempt = || {
            let rules =
                Ruleset::default().handle_access(AccessFs::MakeBlock).ok()?.create().ok()?;
            rustix::thread::set_no_new_privs(true).ok()?;
            restrict_self(&Option::<OwnedFd>::from(rules)?).ok()
        };
        thread::spawn(attempt).join().is_ok_and(|entered| entered.is_some())
    });
    *ANSWER
}

fn restrict_self(rules: &OwnedFd) -> io::Result<()> {
    // SAFETY: the call takes an open descriptor and flags, and touches no memory.
    let result = unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Landlock can only allow, so a folder with something private in it is allowed piece by piece.
fn around(path: PathBuf, private: &[PathBuf]) -> Vec<PathBuf> {
    if private.contains(&path) {
        return Vec::new();
    }
    if !private.iter().any(|secret| secret.starts_with(&path)) {
        return vec![path];
    }
    let entries = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    entries.filter(|entry| !entry.is_symlink()).flat_map(|entry| around(entry, private)).collect()
}

#[test]
fn a_private_folder_is_cut_out_of_a_readable_one() {
    let root = tempfile::tempdir().unwrap();
    let path = |name| root.path().join(name);
    ["bin", "work/class", "work/lib"].map(path).iter().try_for_each(fs::create_dir_all).unwrap();
    std::os::unix::fs::symlink(path("work"), path("link")).unwrap();
    let mut allowed = around(root.path().into(), &[path("work/class")]);
    allowed.sort();
    assert_eq!(allowed, ["bin", "work/lib"].map(path));
}
