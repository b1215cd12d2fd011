//! Finding Python and the JDK, once.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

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

pub(super) fn python() -> Result<Tool, MissingTool> {
    static FOUND: LazyLock<Option<Tool>> = LazyLock::new(|| {
        let found = on_path("python3").or_else(|| on_path("python").filter(|_| cfg!(windows)))?;
        let asked = || ask(&found, &["-I", "-S", "-c", "import sys; print(sys.executable)"]);
        let path = if is_a_shim(&found) { asked()?.lines().next()?.into() } else { found };
        Some(Tool::at(path))
    });
    FOUND.clone().ok_or(MissingTool("python3".into(), "Python 3"))
}

/// `javac`. The `java` that goes with it is in the same folder.
pub(super) fn javac() -> Result<Tool, MissingTool> {
    static FOUND: LazyLock<Option<Tool>> = LazyLock::new(|| {
        let found = on_path("javac")?.canonicalize().ok()?;
        if !is_a_shim(&found) {
            return Some(Tool::at(found));
        }
        let settings = ask(&found, &["-J-XshowSettings:properties", "-version"])?;
        let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?;
        Some(Tool::at(Path::new(home).join("bin/javac")))
    });
    FOUND.clone().ok_or(MissingTool("javac".into(), "a Java Development Kit"))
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
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    let folders = env::split_paths(&env::var_os("PATH")?).collect::<Vec<_>>();
    std::path::absolute(
        folders.iter().map(|folder| folder.join(&file)).find(|path| path.is_file())?,
    )
    .ok()
}

/// A version manager's script, which costs more to start than the tool behind it.
fn is_a_shim(path: &Path) -> bool {
    crate::files::starts_with(path, b"#!")
        || path.parent().is_some_and(|folder| folder.ends_with("shims"))
}

fn ask(tool: &Path, arguments: &[&str]) -> Option<String> {
    let output = Command::new(tool).args(arguments).stdin(Stdio::null()).output().ok()?;
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}
