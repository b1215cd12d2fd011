//! Finding Python, the JDK and other tools, and what each must be allowed to read.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use anyhow::Result;

use tictactoe_common::{files, interrupt};
use tictactoe_process::{Answer, Process, State};

const PYTHONS: &[&str] = if cfg!(windows) { &["py", "python3", "python"] } else { &["python3"] };
/// Has Python print where it is, and where `pip install --user` puts modules.
const WHERE_IS_PYTHON: &str = "import os, site, sys; os.write(1, '\\n'.join(['at ' + sys.executable, \
    'base ' + site.getuserbase(), 'modules ' + site.getusersitepackages()]).encode())";
/// What a tool may read in a prefix that it shares with the user's own files.
const INSTALLED: [&str; 5] = ["include", "lib", "lib64", "libexec", "pyvenv.cfg"];
/// How long a tool may take to say where it is.
const PATIENCE: Duration = Duration::from_secs(20);

/// The grader's own problem, never the student's.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{name} was not found or does not start; install {package}, and put it on the PATH")]
pub(crate) struct MissingTool {
    pub name: String,
    pub package: &'static str,
}

/// An interpreter, a compiler, or anything else that `--run` names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tool {
    pub path: PathBuf,
    pub needs: Needs,
}

/// What a tool needs in order to work while it is contained, and has another home folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Needs {
    pub readable: Vec<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
}

impl Tool {
    pub fn at(path: PathBuf) -> Self {
        let mut needs = Needs { readable: installation(&path), variables: Vec::new() };
        if let Ok(resolved) = path.canonicalize() {
            needs.readable.extend(installation(&resolved));
        }
        // `rustc` and `cargo` are then stand-ins, which look for a toolchain in the home folder.
        if path.with_file_name(executable("rustup")).is_file()
            && let Some(toolchains) = rustup_home()
        {
            needs.readable.extend([path.with_file_name(""), toolchains.clone()]);
            needs.variables.push(("RUSTUP_HOME", toolchains.into()));
            if let Some(toolchain) = env::var_os("RUSTUP_TOOLCHAIN") {
                needs.variables.push(("RUSTUP_TOOLCHAIN", toolchain));
            }
        }
        Self { path, needs }
    }

    /// Asks a Python where its interpreter is. That one starts sooner than a version manager's
    /// script, and the stub that leads to the Microsoft Store cannot say.
    pub fn python_behind(command: &Path) -> Option<Self> {
        let version = (files::stem(command) == "py").then_some("-3");
        let answer = ask(command, version.into_iter().chain(["-I", "-c", WHERE_IS_PYTHON]))?;
        let field = |name: &str| answer.lines().find_map(|line| line.strip_prefix(name));
        let mut python = Self::at(field("at ")?.into());
        if let (Some(base), Some(modules)) = (field("base "), field("modules ")) {
            python.needs.variables.push(("PYTHONUSERBASE", base.into()));
            python.needs.readable.push(modules.into());
        }
        Some(python)
    }
}

impl Needs {
    pub fn add(&mut self, other: Self) {
        self.readable.extend(other.readable);
        self.variables.extend(other.variables);
    }
}

pub(crate) fn python() -> Result<Tool> {
    static FOUND: LazyLock<Option<Tool>> =
        LazyLock::new(|| PYTHONS.iter().find_map(|name| Tool::python_behind(&on_path(name)?)));
    or_missing(FOUND.clone(), "python3", "Python 3")
}

/// `javac`. The `java` that goes with it is in the same folder.
pub(crate) fn javac() -> Result<Tool> {
    static FOUND: LazyLock<Option<Tool>> = LazyLock::new(|| {
        let found = on_path("javac")?;
        let resolved = found.canonicalize().ok()?;
        if !may_be_a_stand_in(&resolved) {
            return Some(Tool::at(resolved));
        }
        let settings = ask(&found, ["-J-XshowSettings:properties", "-version"])?;
        let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?;
        // In Java 8 the home is a folder inside the JDK.
        let bins = Path::new(home).ancestors().take(2).map(|folder| folder.join("bin"));
        bins.map(|bin| bin.join(executable("javac"))).find(|path| path.is_file()).map(Tool::at)
    });
    or_missing(FOUND.clone(), "javac", "a Java Development Kit")
}

/// The version of the JDK, from its `release` file or else from `javac` itself.
pub(crate) fn java_version(javac: &Tool) -> Result<u16> {
    let number = |text: &str| {
        let text = text.strip_prefix("1.").unwrap_or(text);
        text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    };
    let noted = || {
        let release = fs::read_to_string(javac.path.ancestors().nth(2)?.join("release")).ok()?;
        number(release.split_once("JAVA_VERSION=\"")?.1)
    };
    let asked = || number(ask(&javac.path, ["-version"])?.rsplit_once("javac ")?.1);
    or_missing(noted().or_else(asked), "javac", "a Java Development Kit")
}

pub(crate) fn on_path(name: &str) -> Option<PathBuf> {
    path::absolute(which::which_global(name).ok()?).ok()
}

pub(crate) fn executable(name: &str) -> String {
    format!("{name}{}", env::consts::EXE_SUFFIX)
}

fn or_missing<T>(found: Option<T>, name: &str, package: &'static str) -> Result<T> {
    // A search that Ctrl-C cut short proves nothing.
    interrupt::check()?;
    Ok(found.ok_or(MissingTool { name: name.into(), package })?)
}

/// The files that belong to a tool. One in `PREFIX/bin` has all of `PREFIX`, unless the user keeps
/// other things there, as in the home folder, `~/.local` or `~/.cargo`.
fn installation(tool: &Path) -> Vec<PathBuf> {
    let folder = tool.parent().unwrap_or(tool);
    let Some(prefix) = folder.parent().filter(|prefix| prefix.parent().is_some()) else {
        return vec![tool.into()];
    };
    let holds_home = env::home_dir().is_some_and(|home| home.starts_with(prefix));
    if folder.ends_with("bin") && (holds_home || files::name(prefix).starts_with('.')) {
        INSTALLED.iter().map(|part| prefix.join(part)).chain([tool.into()]).collect()
    } else if folder.ends_with("bin") || folder.ends_with("shims") && !holds_home {
        vec![prefix.into()]
    } else {
        vec![tool.into()]
    }
}

fn rustup_home() -> Option<PathBuf> {
    match env::var_os("RUSTUP_HOME") {
        Some(folder) => Some(folder.into()),
        None => Some(env::home_dir()?.join(".rustup")),
    }
}

/// Whether it may only lead to the tool: a version manager's script, or what macOS and Windows
/// put on the `PATH`.
fn may_be_a_stand_in(path: &Path) -> bool {
    !cfg!(target_os = "linux")
        || files::starts_with(path, b"#!")
        || path.parent().is_some_and(|folder| folder.ends_with("shims"))
}

/// What a tool prints, if it succeeds.
fn ask<'a>(tool: &Path, arguments: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut command = Command::new(tool);
    command.args(arguments);
    let Answer { output, state, .. } = Process::start(command, None).ok()?.finish(PATIENCE).ok()?;
    matches!(state, State::Exited(status) if status.success()).then_some(output)
}

#[cfg(unix)]
#[test]
fn the_stores_stub_is_passed_over_and_py_is_asked_for_python_3() {
    let folder = tempfile::tempdir().unwrap();
    // A shell writes them, since a file that this process has open for writing cannot be run.
    let script = r#"
        printf '#!/bin/sh\necho Python was not found; exit 49' > python3
        printf '#!/bin/sh\n[ "$1" = -3 ] && echo at /real/python' > py
        chmod +x python3 py"#;
    Command::new("sh").args(["-c", script]).current_dir(&folder).status().unwrap();
    let [stub, py] = ["python3", "py"].map(|name| Tool::python_behind(&folder.path().join(name)));
    assert_eq!(stub, None);
    assert_eq!(py.unwrap().path, Path::new("/real/python"));
}
