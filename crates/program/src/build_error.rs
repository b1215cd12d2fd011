//! Why a program could not be built, and whose fault that is.

use std::path::Path;

use crate::lacking::between;
use crate::source::{JavaClass, SourceFile};
use tictactoe_assignment::{Language, Place};

/// Why there is no program to play.
#[derive(Debug)]
pub enum BuildError {
    /// The student's mistake, with the compiler's words.
    Broken(String),
    /// The reason for a person to look at it, and any words of the compiler.
    Unclear(String, String),
}

impl BuildError {
    pub(crate) fn needs(what: &str, output: &str) -> Self {
        Self::Unclear(format!("it needs {what}, which this machine lacks"), output.into())
    }

    /// The line that the compiler's first error names, if the mistake is the student's.
    pub fn place(&self, files: &[SourceFile]) -> Option<Place> {
        let Self::Broken(output) = self else { return None };
        let language = files.first()?.language;
        let (path, line) = if language == Language::Python {
            // The traceback leads through any imports, and ends at the error.
            let last = output.lines().rfind(|line| line.starts_with("  File \""))?;
            let (_, rest) = last.rsplit_once("\", line ")?;
            (between(last, "\"", "\", line ")?, rest.split(',').next()?)
        } else {
            let first = output.lines().find(|line| line.contains("error:"))?;
            let (path, rest) = first.split_once(':')?;
            (path, rest.split(':').next()?)
        };
        let path = Path::new(path.trim_start_matches(['.', '/', '\\']));
        let is_named = |file: &&SourceFile| match language {
            Language::Java => JavaClass::of(file).path == path,
            _ => file.path.ends_with(path),
        };
        let [file] = files.iter().filter(is_named).collect::<Vec<_>>()[..] else { return None };
        file.place(line.trim().parse().ok()?)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::source::sample;

    #[rstest]
    #[case(&["a (1).java"], "Game.java:2: error: ';' expected", Some("a (1).java"))]
    #[case(&["a.c", "b.h"], "In file included from a.c:1:\nb.h:2:5: error: no", Some("b.h"))]
    #[case(&["a.c"], "collect2: error: ld returned 1 exit status", None)]
    #[case(&["a.py", "b.py"], "  File \"a.py\", line 1, in <module>\n  File \"b.py\", line 2\nSyntaxError", Some("b.py"))]
    #[case(&["x/b.py", "y/b.py"], "  File \"b.py\", line 2\nSyntaxError", None)]
    fn an_error_is_placed_only_where_that_is_certain(
        #[case] names: &[&str],
        #[case] output: &str,
        #[case] file: Option<&str>,
    ) {
        let files: Vec<_> =
            names.iter().map(|name| sample(name, "class Game {\n  oops\n}")).collect();
        let expected = file.map(|file| Place {
            file: file.into(),
            line: 2,
            function: None,
            code: "oops".into(),
        });
        assert_eq!(BuildError::Broken(output.into()).place(&files), expected);
    }
}
