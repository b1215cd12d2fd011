//! Compiling a Java program, with its launcher.

mod class_file;
mod errors;
mod launcher;
mod redirect;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::BuildError;
use crate::recipe::{self, Recipe, Start};
use crate::source::{JavaClass, Project};
use crate::tools::{self, Tool};
use crate::workspace::{self, ScratchDirs, Workspace};
use class_file::ClassFile;
use launcher::PACKAGE as LAUNCHER_PACKAGE;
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
/// Equal identity hashes give a set of enums, or a printed array, the same look in every run. The
/// last option keeps the stack trace of an error that has been thrown in many runs before.
const RUN: [&str; 5] = [
    "-Xmn4m",
    "-XX:+UnlockExperimentalVMOptions",
    "-XX:hashCode=2",
    "-Duser.name=student",
    "-XX:-OmitStackTraceInFastThrow",
];
/// `javac` runs only the JDK's own classes, which need no checking, and it makes much garbage.
const JAVAC_JVM: [&str; 3] =
    ["-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote", "-Xms192m"];
/// Joining strings in the old way spares each run's class loader a slow first `+`.
const JAVAC: &str =
    "-sourcepath . -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 10 -XDstringConcat=inline";

pub(crate) fn build(project: &Project, dirs: ScratchDirs) -> Result<Result<Recipe, BuildError>> {
    let javac = tools::javac()?;
    let workspace = Workspace::copied(project, Vec::new(), dirs)?;
    let mut jars = Vec::new();
    for path in workspace::everything_in(dirs.copy)? {
        if files::extension(&path) == "jar" {
            jars.push(workspace.moved(&path, dirs));
        }
    }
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
    let mut class_path = vec![folder.clone()];
    class_path.extend(jars);
    class_path
        .extend(resource_folders(project, dirs).iter().map(|path| workspace.moved(path, dirs)));

    let mut words = vec![OsString::from(javac.path.with_file_name(tools::executable("java")))];
    words.extend(JVM.into_iter().chain(RUN).map(OsString::from));
    let home = relative(&workspace.home, &workspace.folder);
    for property in ["user.home", "java.io.tmpdir"] {
        words.push(format!("-D{property}={}", home.display()).into());
    }
    words.extend(["-cp".into(), join_relative(&class_path, &workspace.folder)?]);
    words.push(format!("{LAUNCHER_PACKAGE}.Launcher").into());
    words.extend([relative(&folder, &workspace.folder).into(), main.into()]);

    let mut recipe = Recipe::new(Start::Words(words), workspace, javac.needs, dirs)?;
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
    let run = |arguments: Vec<OsString>| {
        let mut words = vec![OsString::from(&javac.path)];
        words.extend(JVM.iter().chain(&JAVAC_JVM).map(|option| format!("-J{option}").into()));
        words.extend(arguments);
        recipe::compile(&words, &folder, &javac.needs, dirs)
    };
    let classes = workspace.build.join("classes");
    let launcher_sources = launcher::add(workspace, &classes, javac)?;
    let class_path = join_relative(&[jars, std::slice::from_ref(&folder)].concat(), &folder)?;
    let mut options = vec!["-d".to_owned(), "../classes".to_owned()];
    options.extend(launcher::options_for_a_quick_start(&classes));
    let attempt = |options: &[String], named: &[PathBuf]| {
        let mut arguments: Vec<OsString> = options.iter().map(OsString::from).collect();
        arguments.extend(JAVAC.split(' ').map(OsString::from));
        arguments.extend(["-cp".into(), class_path.clone()]);
        arguments.extend(launcher_sources.iter().map(|path| relative(path, &folder).into()));
        arguments.extend(named.iter().map(OsString::from));
        run(arguments)
    };
    let mut errors = attempt(&options, &paths)?;
    // A broken file that the program never uses is no reason to fail it.
    if errors.is_some() && paths.len() > 1 {
        errors = attempt(&options, &paths[..1])?;
    }
    let errors = errors.as_deref().map(without_notes);
    let works = match &errors {
        Some(errors) if errors.contains(".java:") => !errors
            .lines()
            .any(|line| line.contains(LAUNCHER_PACKAGE) && line.contains(": error: ")),
        Some(_) => run(vec!["-version".into()])?.is_none(),
        None => classes.join(LAUNCHER_PACKAGE).join("Launcher.class").is_file(),
    };
    ensure!(
        works,
        "javac does not work; install a Java Development Kit, 8 or newer\n{}",
        errors.unwrap_or_default()
    );
    if errors.is_none() && !launcher_sources.is_empty() {
        // Without the cache, grading is only slower.
        _ = launcher::keep(&classes, javac, |options| attempt(options, &[]));
    }
    Ok(errors.map(|errors| text::abridge(&workspace.tidy(&errors), 60, 5)))
}

/// The notes after the errors tell of deprecated calls and the like, which may be the launcher's.
fn without_notes(errors: &str) -> String {
    errors.split_inclusive('\n').filter(|line| !line.starts_with("Note: ")).collect()
}

/// Where `getResource` looks: the root of the source, and Maven's folder beside it.
fn resource_folders(project: &Project, dirs: ScratchDirs) -> Vec<PathBuf> {
    let depth = JavaClass::of(project.entry()).path.components().count();
    let Some(sources) = project.entry().path.ancestors().nth(depth) else { return Vec::new() };
    let mut folders = vec![sources.to_owned(), sources.with_file_name("resources")];
    folders.retain(|folder| folder.starts_with(dirs.copy));
    folders
}

/// Java gets no absolute path. On Windows it reads its arguments in the ANSI code page, which may
/// lack the letters of the user's name, and so of the temporary folder.
fn relative(path: &Path, folder: &Path) -> PathBuf {
    match pathdiff::diff_paths(path, folder) {
        Some(relative) if relative.as_os_str().is_empty() => ".".into(),
        Some(relative) => relative,
        None => path.into(),
    }
}

fn join_relative(paths: &[PathBuf], folder: &Path) -> Result<OsString> {
    Ok(env::join_paths(paths.iter().map(|path| relative(path, folder)))?)
}

fn own_classes(folder: &Path) -> Result<Vec<ClassFile>> {
    let mut classes = Vec::new();
    for path in workspace::everything_in(folder)? {
        if path.is_file() && !path.starts_with(folder.join(LAUNCHER_PACKAGE)) {
            let class = ClassFile::parse(&fs::read(path)?);
            classes.push(class.context("javac wrote a class file that cannot be read")?);
        }
    }
    Ok(classes)
}
