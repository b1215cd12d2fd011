//! Compiling a Java program, with its launcher.

mod class_file;
mod errors;
mod redirect;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs};

use anyhow::{Context, Result, bail};

use super::recipe::{self, Recipe, Unbuilt};
use super::tools::{self, Tool};
use super::workspace::{self, Site, Workspace};
use crate::source::{JavaClass, Project};
use crate::{files, text};
use class_file::ClassFile;
use redirect::PACKAGE;

/// For a short run: a quick start, few threads, and no files outside the scratch folder.
const JVM: [&str; 9] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xmx512m",
    "-Dfile.encoding=UTF-8",
    "-Dsun.stdout.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Duser.language=en",
    "-Djava.awt.headless=true",
];
/// Equal identity hashes give a set of enums, or a printed array, the same look in every run.
const RUN: [&str; 4] =
    ["-Xmn16m", "-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2", "-Duser.name=student"];
/// Joining strings in the old way spares each run's class loader a slow first `+`.
const JAVAC: &str = "-d ../classes -sourcepath . -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 10 -XDstringConcat=inline";
const LAUNCHER: [(&str, &str); 11] = [
    ("Calls.java", include_str!("../launchers/java/Calls.java")),
    ("Clock.java", include_str!("../launchers/java/Clock.java")),
    ("Console.java", include_str!("../launchers/java/Console.java")),
    ("Dice.java", include_str!("../launchers/java/Dice.java")),
    ("IO.java", include_str!("../launchers/java/IO.java")),
    ("Keyboard.java", include_str!("../launchers/java/Keyboard.java")),
    ("Launcher.java", include_str!("../launchers/java/Launcher.java")),
    ("Loader.java", include_str!("../launchers/java/Loader.java")),
    ("Run.java", include_str!("../launchers/java/Run.java")),
    ("Screen.java", include_str!("../launchers/java/Screen.java")),
    ("Wire.java", include_str!("../launchers/java/Wire.java")),
];
/// The launcher's class files, kept from the first program that compiled.
static COMPILED_LAUNCHER: OnceLock<Vec<(String, Vec<u8>)>> = OnceLock::new();

pub(super) fn build(project: &Project, site: Site) -> Result<Result<Recipe, Unbuilt>> {
    let (javac, workspace) = (tools::javac()?, Workspace::copied(project, Vec::new(), site)?);
    let mut jars = workspace::everything_in(site.copy)?;
    jars.retain(|path| files::extension(path) == "jar");
    jars.sort();
    if let Some(errors) = compile(project, &javac, &jars, &workspace, site)? {
        return Ok(Err(errors::explain(project, &errors, tools::java_version(&javac)?)));
    }
    let folder = workspace.build.join("classes");
    let classes = read_classes(&folder)?;
    let main = match errors::main_class(project, &classes) {
        Ok(main) => main,
        Err(unbuilt) => return Ok(Err(unbuilt)),
    };
    for (name, bytes) in redirect::all(&classes)? {
        workspace.add(format!("classes/{name}.class"), bytes)?;
    }
    let depth = JavaClass::of(project.entry()).path.components().count();
    let sources =
        project.entry().path.ancestors().nth(depth).filter(|it| it.starts_with(site.copy));
    let resources =
        sources.into_iter().flat_map(|it| [it.to_owned(), it.with_file_name("resources")]);
    let resources =
        resources.filter(|it| it.starts_with(site.copy)).map(|it| workspace.moved(&it, site));
    let class_path = env::join_paths([folder.clone()].into_iter().chain(jars).chain(resources))?;

    let mut words: Vec<OsString> =
        vec![javac.path.with_file_name(tools::executable("java")).into()];
    words.extend(JVM.into_iter().chain(RUN).map(OsString::from));
    words.extend(
        ["user.home", "java.io.tmpdir"]
            .map(|it| format!("-D{it}={}", workspace.home.display()).into()),
    );
    words.extend([
        "-cp".into(),
        class_path,
        format!("{PACKAGE}.Launcher").into(),
        folder.into(),
        main.into(),
    ]);
    let mut recipe = Recipe::new(words, workspace, &javac.homes, site)?;
    recipe.mode = redirect::best_mode(&classes);
    Ok(Ok(recipe))
}

/// Returns the errors, if there are any.
fn compile(
    project: &Project,
    javac: &Tool,
    jars: &[PathBuf],
    workspace: &Workspace,
    site: Site,
) -> Result<Option<String>> {
    let folder = workspace.build.join("source");
    let paths: Vec<PathBuf> = project.files.iter().map(|file| JavaClass::of(file).path).collect();
    // Backwards, so that of two files for one class the entry point's is kept.
    for (path, file) in paths.iter().zip(&project.files).rev() {
        workspace.add(folder.join(path), &file.text)?;
    }
    let mut words: Vec<OsString> = vec![javac.path.clone().into()];
    words.extend(JVM.map(|option| format!("-J{option}").into()));
    words.extend(JAVAC.split(' ').map(OsString::from));
    words.extend(["-cp".into(), env::join_paths(jars.iter().chain([&folder]))?]);
    words.extend(add_launcher(workspace)?);
    let attempt = |named: &[PathBuf]| {
        let named = named.iter().map(OsString::from);
        recipe::compile(
            &words.iter().cloned().chain(named).collect::<Vec<_>>(),
            &folder,
            &javac.homes,
            site,
        )
    };
    let Some(errors) = attempt(&paths)? else { return Ok(None) };
    if errors.contains("initialization of VM") || errors.contains(PACKAGE) {
        bail!(
            "javac does not work; install a Java Development Kit, 8 or newer. It printed: {errors}"
        );
    }
    // A broken file that the program never uses is no reason to fail it.
    let is_needed = paths.len() == 1 || attempt(&paths[..1])?.is_some();
    Ok(is_needed.then(|| text::abridge(&workspace.tidy(&errors), 60, 5)))
}

/// Returns the files that `javac` has yet to compile.
fn add_launcher(workspace: &Workspace) -> Result<Vec<OsString>> {
    let folder = workspace.build.join("classes").join(PACKAGE);
    fs::create_dir_all(&folder).context(workspace::CANNOT_WRITE)?;
    if let Some(compiled) = COMPILED_LAUNCHER.get() {
        compiled
            .iter()
            .try_for_each(|(name, bytes)| workspace.add(folder.join(name), bytes).map(drop))?;
        return Ok(Vec::new());
    }
    LAUNCHER
        .iter()
        .map(|(name, text)| Ok(workspace.add(Path::new(PACKAGE).join(name), text)?.into()))
        .collect()
}

/// The program's own classes. The launcher's are kept for the next program.
fn read_classes(folder: &Path) -> Result<Vec<ClassFile>> {
    let (mut own, mut launcher) = (Vec::new(), Vec::new());
    for path in workspace::everything_in(folder)?.iter().filter(|path| path.is_file()) {
        let bytes = fs::read(path)?;
        if path.starts_with(folder.join(PACKAGE)) {
            launcher.push((files::name(path), bytes));
        } else {
            own.push(
                ClassFile::parse(&bytes).context("javac wrote a class file that cannot be read")?,
            );
        }
    }
    if launcher.is_empty() {
        bail!("javac compiled nothing; install a Java Development Kit, and put it on the PATH");
    }
    COMPILED_LAUNCHER.get_or_init(|| launcher);
    Ok(own)
}
