//! Compiling a Java program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Result, bail};

use super::tools::{self, Tool};
use super::{Launch, Program, Site, Unbuilt};
use crate::run::process::State;
use crate::source::{JavaClass, Project, with_short_sleeps};
use crate::text;

const COMPILE_TIMEOUT: Duration = Duration::from_secs(60);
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
/// Errors that the student's own JDK or libraries may not have given.
const MISSING_HERE: [&str; 4] =
    ["preview feature", "not supported in -source", "package javafx", "package org."];

/// One way of compiling: each file with its text, and how many of them `javac` is told about.
type Attempt = (Vec<(PathBuf, String)>, usize);

pub(super) fn build(project: &Project, site: Site) -> Result<Result<Program, Unbuilt>> {
    let javac = tools::javac()?;
    let classes: Vec<JavaClass> = project.files.iter().map(JavaClass::of).collect();
    let paths = classes.iter().map(|class| class.path.clone());
    let quick: Vec<_> = paths.clone().zip(project.files.iter().map(with_short_sleeps)).collect();
    let plain: Vec<_> = paths.zip(project.files.iter().map(|file| file.text.clone())).collect();
    // A broken file that the program never uses is no reason to fail it, and the errors that are
    // shown must be those of the source as it was written.
    let mut attempts: Vec<Attempt> =
        vec![(quick, classes.len()), (plain.clone(), 1), (plain, classes.len())];
    attempts.dedup();
    let mut errors = String::new();
    for attempt in &attempts {
        match compile(&javac, attempt, site)? {
            Some(output) => errors = output,
            None => return run(&javac, project, project.main_class.as_deref(), site),
        }
    }
    Ok(Err(if MISSING_HERE.iter().any(|it| errors.contains(it)) {
        Unbuilt::Unclear(
            "it needs a newer Java or a library that this machine lacks".into(),
            errors,
        )
    } else if errors.contains(".java:") {
        Unbuilt::Broken(errors)
    } else {
        Unbuilt::Unclear("javac failed without naming a line of the program".into(), errors)
    }))
}

/// Returns the errors, if there are any.
fn compile(javac: &Tool, (files, named): &Attempt, site: Site) -> Result<Option<String>> {
    let folder = site.scratch.join("java");
    // Backwards, so that of two files for one class the entry point's is kept.
    for (path, text) in files.iter().rev() {
        fs::create_dir_all(folder.join(path).parent().unwrap_or(&folder))?;
        fs::write(folder.join(path), text)?;
    }
    let options = [
        "-d",
        ".",
        "-sourcepath",
        ".",
        "-encoding",
        "UTF-8",
        "-proc:none",
        "-nowarn",
        "-Xmaxerrs",
        "10",
    ];
    let mut words: Vec<OsString> = vec![javac.path.clone().into()];
    words.extend(
        JVM.iter().map(|option| format!("-J{option}").into()).chain(options.map(OsString::from)),
    );
    words.extend(files[..*named].iter().map(|(path, _)| path.into()));
    let compiler = Program::new(words, &folder, &javac.homes, site)?;
    match compiler.start(Launch::default())?.finish(COMPILE_TIMEOUT)? {
        (_, State::Exited(status)) if status.success() => Ok(None),
        (output, State::Exited(_)) if output.contains("initialization of VM") => {
            bail!("javac does not start: {output}")
        }
        (output, _) => Ok(Some(text::abridge(&compiler.tidy(&output), 60, 5))),
    }
}

fn run(
    javac: &Tool,
    project: &Project,
    main: Option<&str>,
    site: Site,
) -> Result<Result<Program, Unbuilt>> {
    let Some(main) = main else {
        return Ok(Err(Unbuilt::Unclear("no main method was found in it".into(), String::new())));
    };
    let java = javac.path.with_file_name(format!("java{}", env::consts::EXE_SUFFIX));
    let mut words: Vec<OsString> = vec![java.into()];
    words.extend(JVM.map(OsString::from));
    words.extend(["-cp".into(), site.scratch.join("java").into(), main.into()]);
    let folder: &Path = &project.root;
    Program::new(words, folder, &javac.homes, site).map(Ok)
}
