//! Confining a program with Landlock.

#![allow(unsafe_code, reason = "the rules are entered between fork and exec")]

use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io, thread};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, Scope, path_beneath_rules,
};

/// The newest Landlock version that the rules use. Older kernels enforce what they can.
const NEWEST: ABI = ABI::V6;
const SYSTEM: [&str; 12] = [
    "/bin", "/etc", "/lib", "/lib32", "/lib64", "/nix", "/opt", "/proc", "/sbin", "/snap", "/sys",
    "/usr",
];
const DEVICES: [&str; 5] = ["/dev/null", "/dev/random", "/dev/tty", "/dev/urandom", "/dev/zero"];

/// The rules for one submission; none where the kernel has no Landlock.
pub struct Jail(Option<OwnedFd>);

impl Jail {
    /// Allows everything in `scratch`, and reading the system and `tools` apart from `private`.
    pub fn new(scratch: &Path, tools: &[PathBuf], private: &[PathBuf]) -> anyhow::Result<Self> {
        if !is_enforced() {
            return Ok(Self(None));
        }
        let private: Vec<PathBuf> = private.iter().flat_map(fs::canonicalize).collect();
        let wanted = SYSTEM.iter().map(Path::new).chain(tools.iter().map(PathBuf::as_path));
        let readable = wanted.flat_map(fs::canonicalize).flat_map(|path| around(path, &private));
        let own = AccessFs::from_all(NEWEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
        let rules = Ruleset::default()
            .handle_access(AccessFs::from_all(NEWEST))?
            .handle_access(AccessNet::from_all(NEWEST))?
            .scope(Scope::from_all(NEWEST))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
            .add_rules(path_beneath_rules(DEVICES, AccessFs::from_file(NEWEST)))?
            .add_rules(path_beneath_rules([scratch], own))?;
        Ok(Self(rules.into()))
    }

    /// What this kernel cannot contain, if anything.
    pub(super) fn shortfall() -> Option<&'static str> {
        let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        if !is_enforced() {
            Some("Landlock is missing here, so programs can use your files and the network")
        } else if strict().handle_access(AccessNet::from_all(ABI::V4)).is_err() {
            Some("Landlock is older than Linux 6.7 here, so programs can open TCP connections")
        } else {
            None
        }
    }

    pub(super) fn rules(&self) -> io::Result<Option<OwnedFd>> {
        self.0.as_ref().map(OwnedFd::try_clone).transpose()
    }
}

/// Tries Landlock on a thread of its own: a sandbox may offer it and then refuse to enforce it.
fn is_enforced() -> bool {
    static ANSWER: LazyLock<bool> = LazyLock::new(|| {
        let attempt = || {
            let rules =
                Ruleset::default().handle_access(AccessFs::MakeBlock).ok()?.create().ok()?;
            enter(&Option::<OwnedFd>::from(rules)?).ok()
        };
        thread::spawn(attempt).join().is_ok_and(|entered| entered.is_some())
    });
    *ANSWER
}

/// Runs in the program, before exec.
pub(super) fn enter(rules: &OwnedFd) -> io::Result<()> {
    rustix::thread::set_no_new_privs(true)?;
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
