//! Getting a Python program ready.

use std::fs;

use anyhow::Result;

use super::{Program, Site, Unbuilt, tools};
use crate::source::{Dialect, Project};

const SYNTAX_ERRORS: [&str; 3] = ["SyntaxError", "IndentationError", "TabError"];

pub(super) fn build(project: &Project, site: Site) -> Result<Result<Program, Unbuilt>> {
    for file in &project.files {
        if let Dialect::Two(line) = Dialect::of(file) {
            return Ok(Err(python_2(&format!("{}:{line}", file.name), "")));
        }
        fs::write(&file.path, as_utf8(&file.text))?;
    }
    let (python, entry) = (tools::python()?, &project.entry().path);
    let hooks = site.scratch.join("hooks");
    fs::create_dir(&hooks)?;
    fs::write(hooks.join("sitecustomize.py"), include_str!("sitecustomize.py"))?;
    // `input` flushes the prompt. Reading `stdin` does not, though it looks so in IDLE.
    let options =
        if project.files.iter().any(|file| file.text.contains("stdin")) { "-Bu" } else { "-B" };
    let words = vec![python.path.into(), options.into(), entry.into()];
    let mut program =
        Program::new(words, entry.parent().unwrap_or(site.copy), &python.homes, site)?;
    program.variables = vec![
        ("PYTHONPATH", hooks.into()),
        ("PYTHONUTF8", "1".into()),
        ("PYTHONHASHSEED", "0".into()),
    ];
    Ok(Ok(program))
}

/// Python compiles when it starts. This reads the output of a start that failed.
pub(crate) fn start_up_failure(project: &Project, output: &str) -> Option<Unbuilt> {
    let error = output.lines().rfind(|line| SYNTAX_ERRORS.iter().any(|it| line.starts_with(it)))?;
    let old = project.files.iter().find(|file| Dialect::of(file) == Dialect::PerhapsTwo);
    Some(if let Some(file) = old {
        python_2(&file.name, output)
    } else if error.contains("f-string") && project.files.iter().all(|file| file.parses()) {
        Unbuilt::Unclear("it may need a newer Python than this machine has".into(), output.into())
    } else {
        Unbuilt::Broken(output.into())
    })
}

fn python_2(place: &str, output: &str) -> Unbuilt {
    Unbuilt::Unclear(
        format!("it is written in Python 2 ({place}); grade it with --run and a Python 2"),
        output.into(),
    )
}

/// The text is UTF-8 now, so a line that declares another encoding must stop doing so.
fn as_utf8(text: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate();
    lines
        .map(|(at, line)| {
            if at < 2 && line.trim_start().starts_with('#') && line.contains("coding") {
                "#\n"
            } else {
                line
            }
        })
        .collect()
}
