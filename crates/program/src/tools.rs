//! Finding Python and the JDK, once.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use anyhow::Result;

use tictactoe_common::{files, interrupt};
use tictactoe_process::{Answer, Process, State};

const WINDOWS_PYTHONS: [&str; 3] = ["py", "python3", "python"];
/// How long a tool may take to say where it is.
const PATIENCE: Duration = Duration::from_secs(20);

/// The grader's own problem, never the student's.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0} was not found or does not start; install {1}, and put it on the PATH")]
pub(super) struct MissingTool(pub String, pub &'static str);

#[derive(Clone)]
pub(super) struct Tool {
    pub path: PathBuf,
    /// The folders that it must be able to read.
    pub homes: Vec<PathBuf>,
}

pub(super) fn python() -> Result<Tool> {
    static FOUND: LazyLock<Option<Tool>> = LazyLock::new(|| {
        if cfg!(windows) {
            return first_real_python(WINDOWS_PYTHONS.into_iter().filter_map(on_path))
                .map(Tool::at);
        }
        let found = on_path("python3")?;
        if may_be_a_stand_in(&found) { first_real_python([found]) } else { Some(found) }
            .map(Tool::at)
    });
    found(&FOUND, MissingTool("python3".into(), "Python 3"))
}

/// Asks each where its interpreter is. The stub that leads to the Microsoft Store cannot say.
fn first_real_python(candidates: impl IntoIterator<Item = PathBuf>) -> Option<PathBuf> {
    const QUESTION: &str = "import sys; sys.stdout.buffer.write(b'at ' + sys.executable.encode())";
    candidates.into_iter().find_map(|candidate| {
        let version = (files::stem(&candidate) == "py").then_some("-3");
        let answer = ask(&candidate, version.into_iter().chain(["-I", "-c", QUESTION]))?;
        answer.lines().find_map(|line| line.strip_prefix("at ")).map(PathBuf::from)
    })
}

/// `javac`. The `java` that goes with it is in the same folder.
pub(super) fn javac() -> Result<Tool> {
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
        bins.map(|bin| bin.join(executable("javac"))).find(|it| it.is_file()).map(Tool::at)
    });
    found(&FOUND, MissingTool("javac".into(), "a Java Development Kit"))
}

/// The version of the JDK, from its `release` file or else from `javac` itself.
pub(super) fn java_version(javac: &Tool) -> Result<u16> {
    let number = |text: &str| {
        let text = text.strip_prefix("1.").unwrap_or(text);
        text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    };
    let noted = || {
        let release = fs::read_to_string(javac.path.ancestors().nth(2)?.join("release")).ok()?;
        number(release.split_once("JAVA_VERSION=\"")?.1)
    };
    let asked = || number(ask(&javac.path, ["-version"])?.rsplit_once("javac ")?.1);
    found(&noted().or_else(asked), MissingTool("javac".into(), "a Java Development Kit"))
}

/// A search that Ctrl-C cut short proves nothing.
fn found<T: Clone>(result: &Option<T>, missing: MissingTool) -> Result<T> {
    interrupt::check()?;
    Ok(result.clone().ok_or(missing)?)
}

impl Tool {
    /// A tool in `PREFIX/bin` needs all of `PREFIX`, unless that is the user's whole home.
    pub fn at(path: PathBuf) -> Self {
        let home = |path: PathBuf| {
            let folder = path.parent().filter(|it| it.ends_with("bin") || it.ends_with("shims"));
            let is_too_much = |prefix: &Path| {
                prefix.parent().is_none()
                    || env::home_dir().is_some_and(|it| it.starts_with(prefix))
            };
            folder
                .and_then(Path::parent)
                .filter(|prefix| !is_too_much(prefix))
                .map_or(path.clone(), Path::to_owned)
        };
        Self {
            homes: [path.clone()].into_iter().chain(path.canonicalize()).map(home).collect(),
            path,
        }
    }
}

pub(super) fn on_path(name: &str) -> Option<PathBuf> {
    let file = executable(name);
    let folders = env::split_paths(&env::var_os("PATH")?).collect::<Vec<_>>();
    std::path::absolute(
        folders.iter().map(|folder| folder.join(&file)).find(|path| path.is_file())?,
    )
    .ok()
}

pub(super) fn executable(name: &str) -> String {
    format!("{name}{}", env::consts::EXE_SUFFIX)
}

/// Whether it may only lead to the tool: a version manager's script, or what macOS and Windows
/// put on the `PATH`. The tool behind it starts sooner, and shows which folders it needs.
fn may_be_a_stand_in(path: &Path) -> bool {
    !cfg!(target_os = "linux")
        || files::starts_with(path, b"#!")
        || path.parent().is_some_and(|folder| folder.ends_with("shims"))
}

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
    let [stub, py] = ["python3", "py"].map(|name| folder.path().join(name));
    assert_eq!(first_real_python([stub.clone()]), None);
    assert_eq!(first_real_python([stub, py]), Some("/real/python".into()));
}
