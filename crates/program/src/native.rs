//! Compiling a C or C++ program.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use crate::BuildError;
use crate::lacking::between;
use crate::recipe::{self, Recipe, Start};
use crate::source::{Project, SourceFile};
use crate::tools::{self, Tool};
use crate::workspace::{ScratchDirs, Workspace};
use tictactoe_assignment::Language;
use tictactoe_common::text;

struct Compiler {
    names: [&'static str; 3],
    language: &'static str,
    /// Options to try in turn. A program is right if the student's compiler may have taken it.
    attempts: &'static [&'static str],
}

const C: Compiler = Compiler {
    names: ["cc", "gcc", "clang"],
    language: "c",
    attempts: &[
        "-std=gnu11 -fcommon -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
         -Wno-incompatible-pointer-types -Wno-return-type -fpermissive",
        "-std=gnu2x -fcommon -include stdbool.h",
    ],
};
const CPP: Compiler = Compiler {
    names: ["c++", "g++", "clang++"],
    language: "c++",
    attempts: &[
        "-std=gnu++17",
        // Each library's headers bring different others along.
        "-std=gnu++2a -include algorithm -include climits -include cmath -include cstring -include ctime -include limits -include string",
        "-std=gnu++11 -fpermissive",
    ],
};
/// Names that only Windows or Microsoft's compiler knows.
const MICROSOFT: [&str; 12] = [
    "scanf_s",
    "printf_s",
    "gets_s",
    "strcpy_s",
    "strcat_s",
    "sprintf_s",
    "Sleep",
    "_sleep",
    "getch",
    "_getch",
    "strcmpi",
    "itoa",
];
const NEWER_LIBRARY: [&str; 3] = ["print", "println", "format"];

pub(crate) fn build(project: &Project, dirs: ScratchDirs) -> Result<Result<Recipe, BuildError>> {
    let is_cpp = project.files.iter().any(|file| file.language == Language::Cpp);
    let compiler = if is_cpp { CPP } else { C };
    let Some(tool) = compiler.names.into_iter().find_map(tools::on_path).map(Tool::at) else {
        return Ok(Err(BuildError::needs(
            &format!("a {} compiler", compiler.language.to_uppercase()),
            "",
        )));
    };
    let texts = project.files.iter().map(|file| (file.path.as_path(), with_an_exit_code(file)));
    let workspace = Workspace::copied(project, texts.collect(), dirs)?;
    let built = workspace.build.join(tools::executable("game"));
    let launcher = workspace.add("launcher.c", include_str!("../launchers/native.c"))?;

    let moved = |path: &Path| workspace.moved(path, dirs).into_os_string();
    let folders: BTreeSet<&Path> =
        project.files.iter().filter_map(|file| file.path.parent()).collect();
    let mut inputs: Vec<OsString> =
        folders.into_iter().flat_map(|folder| ["-idirafter".into(), moved(folder)]).collect();
    inputs.extend(["-x", compiler.language].map(OsString::from));
    inputs.extend(
        project.files.iter().filter(|file| !file.is_a_header()).map(|file| moved(&file.path)),
    );
    let run = |options: &str, files: &[OsString]| {
        let options =
            ["-w", "-fdiagnostics-color=never"].into_iter().chain(options.split_whitespace());
        let words = [tool.path.clone().into()].into_iter().chain(options.map(OsString::from));
        recipe::compile(
            &words.chain(files.iter().cloned()).collect::<Vec<_>>(),
            &workspace.build,
            &tool.needs,
            dirs,
        )
    };
    if let Some(errors) = run("-c -o launcher.o -x c", &[launcher.into()])? {
        return Ok(Err(BuildError::needs(
            "a C or C++ compiler that works",
            &workspace.tidy(&errors),
        )));
    }
    inputs.extend(["-x", "none", "launcher.o", "-lm", "-pthread", "-o"].map(OsString::from));
    inputs.push(built.clone().into());

    let mut failures = Vec::new();
    for options in compiler.attempts {
        let Some(errors) = run(options, &inputs)? else {
            let start = Start::Words(vec![built.into()]);
            return Recipe::new(start, workspace, tool.needs.clone(), dirs).map(Ok);
        };
        let errors = workspace.tidy(&errors).replace(['‘', '’', '`'], "'");
        if let Some(what) = lacking(&errors) {
            return Ok(Err(BuildError::needs(&what, &text::abridge(&errors, 60, 5))));
        }
        failures.push(errors);
    }
    let count = |errors: &String| errors.matches("error:").count();
    let errors = text::abridge(&failures.into_iter().min_by_key(count).unwrap_or_default(), 60, 5);
    Ok(Err(if errors.contains("error:") && !errors.contains("internal compiler error") {
        BuildError::Broken(errors)
    } else {
        BuildError::Unclear(
            "the compiler failed without naming an error in the program".into(),
            errors,
        )
    }))
}

/// Microsoft's compiler takes `void main`. Others refuse it, or exit with whatever is at hand.
fn with_an_exit_code(file: &SourceFile) -> String {
    file.text.replace("void main(", "int  main(").replace("void main (", "int  main (")
}

fn lacking(errors: &str) -> Option<String> {
    let header = |line| {
        between(line, "fatal error: ", ": No such file").or(between(
            line,
            "fatal error: '",
            "' file not found",
        ))
    };
    let is_unknown = |name: &&str| {
        let signs = ["undefined reference", "not declared", "undeclared"];
        let mut lines = errors.lines().filter(|line| signs.iter().any(|sign| line.contains(sign)));
        lines.any(|line| line.contains(&format!("'{name}'")))
    };
    let is_newer = |name: &&str| errors.contains(&format!("'{name}' is not a member of 'std'"));
    let header = errors.lines().find_map(header).map(|name| format!("the header {name}"));
    header
        .or_else(|| {
            MICROSOFT.into_iter().find(is_unknown).map(|name| format!("Windows (for {name})"))
        })
        .or_else(|| {
            NEWER_LIBRARY
                .into_iter()
                .find(is_newer)
                .map(|name| format!("a newer C++ (for std::{name})"))
        })
}
