//! The Java launcher. It is compiled along with the first program, which takes half as long again,
//! so its classes are then kept in the user's cache folder, with an archive that starts `javac`
//! sooner. Without the cache, grading is only slower.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::tools::{self, Tool};
use crate::workspace::{self, Workspace};
use tictactoe_common::files;

pub(super) const PACKAGE: &str = "tictactoe_launcher";
/// The classes of `javac` itself, in the form that a JVM loads fastest. It lies among the launcher's.
pub(super) const JAVAC_ARCHIVE: &str = "javac.jsa";
const SOURCES: &[(&str, &str)] = &[
    ("Calls.java", include_str!("../../launchers/java/Calls.java")),
    ("Clock.java", include_str!("../../launchers/java/Clock.java")),
    ("Console.java", include_str!("../../launchers/java/Console.java")),
    ("Dice.java", include_str!("../../launchers/java/Dice.java")),
    ("IO.java", include_str!("../../launchers/java/IO.java")),
    ("Keyboard.java", include_str!("../../launchers/java/Keyboard.java")),
    ("Launcher.java", include_str!("../../launchers/java/Launcher.java")),
    ("Loader.java", include_str!("../../launchers/java/Loader.java")),
    ("Methods.java", include_str!("../../launchers/java/Methods.java")),
    ("Run.java", include_str!("../../launchers/java/Run.java")),
    ("Screen.java", include_str!("../../launchers/java/Screen.java")),
    ("Sites.java", include_str!("../../launchers/java/Sites.java")),
    ("Wire.java", include_str!("../../launchers/java/Wire.java")),
];

/// Puts the launcher in `classes`, or returns the files that `javac` has to compile for that.
pub(super) fn add(workspace: &Workspace, classes: &Path, javac: &Tool) -> Result<Vec<PathBuf>> {
    let folder = classes.join(PACKAGE);
    fs::create_dir_all(&folder).context(workspace::CANNOT_WRITE)?;
    let unpack = || ZipArchive::new(File::open(cache(javac)?).ok()?).ok()?.extract(&folder).ok();
    if unpack().is_some() {
        return Ok(Vec::new());
    }
    fs::remove_dir_all(&folder).context(workspace::CANNOT_WRITE)?;
    SOURCES.iter().map(|(name, text)| workspace.add(Path::new(PACKAGE).join(name), text)).collect()
}

/// Keeps what `javac` has just made.
pub(super) fn keep(classes: &Path, javac: &Tool) -> Result<()> {
    let cache = cache(javac).context("there is no cache folder")?;
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for path in files::entries(&classes.join(PACKAGE))? {
        zip.start_file(files::name(&path), options)?;
        zip.write_all(&fs::read(path)?)?;
    }
    files::write_atomically(&cache, &zip.finish()?.into_inner())
}

/// Each installed JDK has a file of its own, since an archive fits only the JVM that made it.
fn cache(javac: &Tool) -> Option<PathBuf> {
    let folder = etcetera::choose_base_strategy().ok()?.cache_dir();
    let mut hasher = DefaultHasher::new();
    let installed = javac.path.metadata().ok()?.modified().ok()?;
    (SOURCES, &javac.path, installed, tools::java_version(javac).ok()?).hash(&mut hasher);
    Some(folder.join("tictactoe-grader").join(format!("launcher-{:016x}.zip", hasher.finish())))
}
