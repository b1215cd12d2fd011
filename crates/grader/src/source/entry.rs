//! Finding the file that starts a program, and the files that belong to it.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::{JavaClass, Language, SourceFile, java, python};
use crate::files;

/// The source of one program.
#[derive(Clone, Debug)]
pub(crate) struct Project {
    /// The file that starts it, and then those that it uses.
    pub files: Vec<SourceFile>,
    /// In Java, the full name of the class to start, if one has a `main` method.
    pub main_class: Option<String>,
    /// The folder that an IDE would run it in.
    pub root: PathBuf,
}

impl Project {
    /// An error says why a person has to pick the program.
    pub fn find(mut sources: Vec<SourceFile>, preferred: Language) -> Result<Self> {
        ensure!(
            !sources.is_empty(),
            "it holds no Java or Python source (for another language, use --run)"
        );
        sources.retain(|file| !file.text.trim().is_empty());
        ensure!(!sources.is_empty(), "its source file is empty");
        if sources.iter().any(|file| file.language == preferred) {
            sources.retain(|file| file.language == preferred);
        }
        let mut files: Vec<SourceFile> = Vec::new();
        for file in sources {
            if !files.iter().any(|known| known.text == file.text) {
                files.push(file);
            }
        }
        match files[0].language {
            Language::Java => Self::java(files),
            Language::Python => Self::python(&files),
            Language::C | Language::Cpp => {
                files.sort_by_key(|file| file.is_a_header() || !file.text.contains("main("));
                Ok(Self::of(files))
            }
        }
    }

    fn of(files: Vec<SourceFile>) -> Self {
        let is_java = files[0].language == Language::Java;
        let main_class = is_java.then(|| JavaClass::of(&files[0]).main).flatten();
        let folder = files[0].path.with_file_name("");
        let sources = folder.ancestors().take(4).find(|it| is_java && it.ends_with("src"));
        let root = sources.map_or(folder.clone(), |it| it.with_file_name(""));
        Self { files, main_class, root }
    }

    pub fn entry(&self) -> &SourceFile {
        &self.files[0]
    }

    fn java(mut files: Vec<SourceFile>) -> Result<Self> {
        files.retain(|file| !java::is_scaffolding(file));
        let mut starts: Vec<usize> =
            (0..files.len()).filter(|&at| JavaClass::of(&files[at]).main.is_some()).collect();
        if starts.is_empty() {
            // The compiler will say what is wrong with a file that does not parse.
            starts.extend(files.iter().position(|file| !file.parses()));
        }
        let entry = only(&starts, &files, "no class in it has a main method")?;
        files.swap(0, entry);
        Ok(Self::of(files))
    }

    fn python(files: &[SourceFile]) -> Result<Self> {
        let imports: Vec<Vec<&str>> = files.iter().map(python::imports).collect();
        let is_a_tool = |at: usize| {
            let frameworks = ["unittest", "pytest", "setuptools"];
            frameworks.iter().any(|it| imports[at].contains(it))
                || files::name(&files[at].path).starts_with("test")
        };
        let uses = |user: usize, module: usize| {
            user != module && imports[user].contains(&files::stem(&files[module].path).as_str())
        };
        let with_modules = |entry: usize| {
            let (mut used, mut next) = (vec![entry], 0);
            while let Some(&user) = used.get(next) {
                let new: Vec<usize> =
                    (0..files.len()).filter(|it| uses(user, *it) && !used.contains(it)).collect();
                (used, next) = ([used, new].concat(), next + 1);
            }
            used
        };
        let hints: [&dyn Fn(usize) -> bool; 4] = [
            &|at| !is_a_tool(at),
            &|at| python::does_something(&files[at]) || !files[at].parses(),
            &|at| {
                !(0..files.len()).any(|user| {
                    uses(user, at) && python::does_something(&files[user]) && !is_a_tool(user)
                })
            },
            &|at| {
                with_modules(at)
                    .iter()
                    .any(|&it| files[it].text.contains("input") || files[it].text.contains("stdin"))
            },
        ];
        let mut starts: Vec<usize> = (0..files.len()).collect();
        for hint in hints {
            if starts.len() > 1 && starts.iter().any(|&at| hint(at)) {
                starts.retain(|&at| hint(at));
            }
        }
        let entry = only(&starts, files, "nothing in it starts a program")?;
        Ok(Self::of(with_modules(entry).into_iter().map(|at| files[at].clone()).collect()))
    }
}

fn only(starts: &[usize], files: &[SourceFile], if_none: &str) -> Result<usize> {
    let names: Vec<&str> = starts.iter().map(|&at| files[at].name.as_str()).collect();
    match starts {
        [] => bail!("{if_none}"),
        [only] => Ok(*only),
        _ => bail!(
            "it has more than one possible entry point ({}); grade the right one by itself",
            names.join(", ")
        ),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::source::sample;

    const MAIN: &str = "class A { static void main(String[] a) {} }";

    #[rstest]
    #[case(&[("board.py", "N = list()\ndef f(): input()"), ("game.py", "import board\nboard.f()")], "game.py board.py")]
    #[case(&[("a.py", "input()"), ("copy/a.py", "input()"), ("test_a.py", "import a\na.f()")], "a.py")]
    #[case(&[("a.py", "input()"), ("scratch.py", "print(1)")], "a.py")]
    #[case(&[("a.py", "input()"), ("b.py", "x = input()")], "it has more than one possible entry point (a.py, b.py)")]
    #[case(&[("B.java", "class B {}"), ("A.java", MAIN), ("module-info.java", "module m {}")], "A.java B.java")]
    #[case(&[("B.java", "class B { /* void main() {} */ }")], "no class in it has a main method")]
    #[case(&[("a.py", " \n")], "its source file is empty")]
    fn the_entry_point_is_found_or_left_to_a_person(
        #[case] files: &[(&str, &str)],
        #[case] expected: &str,
    ) {
        let sources = files.iter().map(|(name, text)| sample(name, text)).collect();
        let found = match Project::find(sources, Language::Python) {
            Ok(project) => {
                project.files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(" ")
            }
            Err(error) => error.to_string(),
        };
        assert_eq!(found.split(';').next(), Some(expected));
    }
}
