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
const JAVAC_ARCHIVE: &str = "javac.jsa";
/// The first release of Java that can make one.
const FIRST_WITH_ARCHIVES: u16 = 13;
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

/// The options that start `javac` from its archive, if the cache held one.
pub(super) fn options_for_a_quick_start(classes: &Path) -> Vec<String> {
    if !classes.join(PACKAGE).join(JAVAC_ARCHIVE).is_file() {
        return Vec::new();
    }
    // A JVM that cannot use the archive would say so among the student's errors.
    vec![archive_option("SharedArchiveFile"), "-J-Xlog:disable".to_owned()]
}

/// Keeps the launcher that `javac` has just made. `compile_again` compiles it with other options,
/// and returns the errors.
pub(super) fn keep(
    classes: &Path,
    javac: &Tool,
    compile_again: impl Fn(&[String]) -> Result<Option<String>>,
) -> Result<()> {
    // The archive takes a run of its own, which is worth it only if the cache can be written.
    write_cache(classes, javac)?;
    if tools::java_version(javac)? < FIRST_WITH_ARCHIVES {
        return Ok(());
    }
    // That run may fail, as on a full disk, so it leaves the program's classes alone.
    let options = ["-d".to_owned(), "..".to_owned(), archive_option("ArchiveClassesAtExit")];
    let written = match compile_again(&options) {
        Ok(None) => write_cache(classes, javac),
        _ => Ok(()),
    };
    fs::remove_file(classes.join(PACKAGE).join(JAVAC_ARCHIVE))?;
    written
}

/// `javac` runs in a folder beside that of the classes.
fn archive_option(name: &str) -> String {
    format!("-J-XX:{name}=../classes/{PACKAGE}/{JAVAC_ARCHIVE}")
}

fn write_cache(classes: &Path, javac: &Tool) -> Result<()> {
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
