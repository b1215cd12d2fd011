//! Compiling a Java program, with its launcher.

mod class_file;
mod errors;
mod launcher;
mod redirect;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::recipe::{self, BuildError, Recipe};
use crate::source::{JavaClass, Project};
use crate::tools::{self, Tool};
use crate::workspace::{self, ScratchDirs, Workspace};
use class_file::ClassFile;
use launcher::PACKAGE;
pub(crate) use launcher::PACKAGE as LAUNCHER_PACKAGE;
use tictactoe_common::{files, text};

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
    ["-Xmn4m", "-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2", "-Duser.name=student"];
/// Joining strings in the old way spares each run's class loader a slow first `+`.
const JAVAC: &str = "-d ../classes -sourcepath . -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 10 -XDstringConcat=inline";

pub(super) fn build(project: &Project, dirs: ScratchDirs) -> Result<Result<Recipe, BuildError>> {
    let (javac, workspace) = (tools::javac()?, Workspace::copied(project, Vec::new(), dirs)?);
    let mut jars = workspace::everything_in(dirs.copy)?;
    jars.retain(|path| files::extension(path) == "jar");
    jars.sort();
    if let Some(errors) = compile(project, &javac, &jars, &workspace, dirs)? {
        return Ok(Err(errors::explain(project, &errors, tools::java_version(&javac)?)));
    }
    let folder = workspace.build.join("classes");
    let classes = own_classes(&folder)?;
    let main = match errors::main_class(project, &classes) {
        Ok(main) => main,
        Err(error) => return Ok(Err(error)),
    };
    for (name, bytes) in redirect::all(&classes)? {
        workspace.add(format!("classes/{name}.class"), bytes)?;
    }
    let depth = JavaClass::of(project.entry()).path.components().count();
    let sources =
        project.entry().path.ancestors().nth(depth).filter(|it| it.starts_with(dirs.copy));
    let resources =
        sources.into_iter().flat_map(|it| [it.to_owned(), it.with_file_name("resources")]);
    let resources =
        resources.filter(|it| it.starts_with(dirs.copy)).map(|it| workspace.moved(&it, dirs));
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
    let mut recipe = Recipe::new(words, workspace, &javac.homes, dirs)?;
    recipe.mode = redirect::best_mode(&classes);
    // Backwards, so that of two files for one class the entry point's is named.
    for file in project.files.iter().rev() {
        let compiled = JavaClass::of(file).path.to_string_lossy().into_owned();
        recipe.file_names.insert(compiled, file.name.clone());
    }
    Ok(Ok(recipe))
}

/// Returns the errors, if there are any.
fn compile(
    project: &Project,
    javac: &Tool,
    jars: &[PathBuf],
    workspace: &Workspace,
    dirs: ScratchDirs,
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
    let classes = workspace.build.join("classes");
    let uncompiled = launcher::add(workspace, &classes, javac)?;
    words.extend(uncompiled.iter().map(OsString::from));
    let attempt = |named: &[PathBuf]| {
        let named = named.iter().map(OsString::from);
        recipe::compile(
            &words.iter().cloned().chain(named).collect::<Vec<_>>(),
            &folder,
            &javac.homes,
            dirs,
        )
    };
    let mut errors = attempt(&paths)?;
    // A broken file that the program never uses is no reason to fail it.
    if errors.is_some() && paths.len() > 1 {
        errors = attempt(&paths[..1])?;
    }
    let works = match &errors {
        Some(errors) if errors.contains(".java:") => !errors.contains(PACKAGE),
        Some(_) => recipe::compile(
            &[&words[..=JVM.len()], &["-version".into()]].concat(),
            &folder,
            &javac.homes,
            dirs,
        )?
        .is_none(),
        None => classes.join(PACKAGE).join("Launcher.class").is_file(),
    };
    ensure!(
        works,
        "javac does not work; install a Java Development Kit, 8 or newer\n{}",
        errors.unwrap_or_default()
    );
    if errors.is_none() && !uncompiled.is_empty() {
        launcher::keep(&classes, javac);
    }
    Ok(errors.map(|errors| text::abridge(&workspace.tidy(&errors), 60, 5)))
}

fn own_classes(folder: &Path) -> Result<Vec<ClassFile>> {
    let mut paths = workspace::everything_in(folder)?;
    paths.retain(|path| path.is_file() && !path.starts_with(folder.join(PACKAGE)));
    let read = |path| {
        ClassFile::parse(&fs::read(path)?).context("javac wrote a class file that cannot be read")
    };
    paths.iter().map(read).collect()
}
