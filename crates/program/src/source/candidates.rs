//! The programs that a submission's source could be, the likeliest first.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::file::{self, SourceFile};
use super::likeness::{self, Likeness};
use super::project::Project;
use super::{java, python, uses};
use tictactoe_assignment::Language;
use tictactoe_common::refusal::Refusal;
use tictactoe_common::{files, interrupt};

/// More source than this is no first-year assignment.
const MOST_FILES: usize = 1000;
const MOST_BYTES: usize = 8 << 20;

/// All the source of a submission.
pub struct Sources {
    top: PathBuf,
    files: Vec<SourceFile>,
    /// Why each file that is too large was passed over.
    pub too_large: Vec<String>,
    /// Whether a source file was passed over because it is blank.
    pub has_an_empty_file: bool,
}

/// One way of starting the submission.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The file that starts it, with the class if that file has several.
    pub title: String,
    /// Its entry and then the files that it uses, as places in [`Sources`].
    files: Vec<usize>,
    main_class: Option<String>,
    /// Whether starting it would do anything. A file whose `main` is never called would not.
    pub starts: bool,
    /// Whether its words suggest tic-tac-toe.
    pub looks_like_a_game: bool,
    /// Those of a later round are tried only if none of an earlier one plays.
    pub round: Round,
}

/// When a [`Candidate`] is tried. Earlier rounds compare as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Round {
    /// It is an old copy or a test, has an odd file name, or reads no input.
    is_unlikely: bool,
    is_in_another_language: bool,
}

impl Sources {
    /// Reads and parses every source file in and under a folder.
    pub fn read(top: &Path) -> Result<Self> {
        let (root, mut texts) = (files::innermost(top)?, Vec::new());
        let mut sources = Self {
            top: top.into(),
            files: Vec::new(),
            too_large: Vec::new(),
            has_an_empty_file: false,
        };
        let mut bytes = 0;
        for path in files::walk(top)? {
            interrupt::check()?;
            let Some(language) = Language::by_name(&path).or_else(|| Language::by_contents(&path))
            else {
                continue;
            };
            let name = path.strip_prefix(&root)?.to_string_lossy().replace('\\', "/");
            if path.metadata()?.len() > files::LARGEST_TEXT {
                sources
                    .too_large
                    .push(format!("{name} is over the limit of 1 MiB for a source file"));
                continue;
            }
            let text = file::read(&path, language)?;
            bytes += text.len();
            if text.trim().is_empty() {
                sources.has_an_empty_file = true;
            } else if texts.len() < MOST_FILES && bytes <= MOST_BYTES {
                texts.push((path, name, language, text));
            } else {
                return Err(Refusal(
                    "it is over the limit of 1,000 source files or 8 MiB of source".into(),
                )
                .into());
            }
        }
        for (path, name, language, text) in texts {
            sources.files.push(SourceFile::new(path, name, language, text)?);
        }
        Ok(sources)
    }

    /// Every way to start it, the likeliest first. Helper files and IDE scaffolding are left out.
    pub fn candidates(&self, preferred: Language) -> Vec<Candidate> {
        let likenesses: Vec<Likeness> = self.files.iter().map(Likeness::of).collect();
        let leftovers: Vec<bool> = self
            .files
            .iter()
            .map(|file| self.files.len() > 1 && likeness::is_a_leftover(file))
            .collect();
        let graph = uses::Graph::of(&self.files, &leftovers);
        let mut ranked = Vec::new();
        for (entry, file) in self.files.iter().enumerate() {
            let files = graph.reach(entry);
            let likeness =
                files.iter().fold(Likeness::default(), |all, &index| all | likenesses[index]);
            let is_aside = leftovers[entry] || Language::by_name(&file.path).is_none();
            let size: usize = files.iter().map(|&index| self.files[index].text.len()).sum();
            for (title, main_class, starts) in ways_to_start(file) {
                let is_foreign = file.language != preferred;
                let rank = Reverse((
                    (likeness.is_a_game(), !is_aside, !likeness.opens_a_window),
                    starts && likeness.is_a_whole_game(),
                    (likeness.signs(), likeness.reads_input, !is_foreign),
                    (files.len(), starts, likeness::is_named_like_a_start(&file.name), size),
                ));
                let candidate = Candidate {
                    title,
                    files: files.clone(),
                    main_class,
                    starts,
                    looks_like_a_game: likeness.is_a_game(),
                    round: Round {
                        is_unlikely: is_aside || !likeness.reads_input,
                        is_in_another_language: is_foreign,
                    },
                };
                ranked.push((rank, candidate));
            }
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        without_mere_parts(ranked.into_iter().map(|(_, candidate)| candidate).collect(), &leftovers)
    }

    /// The files of one candidate, ready to build.
    pub fn project(&self, candidate: &Candidate) -> Project {
        let files = candidate.files.iter().map(|&at| self.files[at].clone()).collect();
        Project::new(files, candidate.main_class.clone(), &self.top)
    }
}

impl Candidate {
    /// Whether it starts in a file that the other only uses.
    pub fn is_part_of(&self, other: &Self) -> bool {
        other.files[1..].contains(&self.files[0])
    }
}

/// Each as its title, its main class, and whether it does anything.
fn ways_to_start(file: &SourceFile) -> Vec<(String, Option<String>, bool)> {
    let only = |starts| vec![(file.name.clone(), None, starts)];
    match file.language {
        Language::Python => only(python::does_something(file) || !file.parses()),
        Language::C | Language::Cpp => only(uses::c::has_a_main(file)),
        Language::Java => match &java::main_classes(file)[..] {
            [] if java::is_scaffolding(file) => Vec::new(),
            [] => only(false),
            [main] => vec![(file.name.clone(), Some(main.clone()), true)],
            several => {
                let way =
                    |main: &String| (format!("{} ({main})", file.name), Some(main.clone()), true);
                several.iter().map(way).collect()
            }
        },
    }
}

/// A file that starts nothing is a program only if it shares no file with one that starts.
fn without_mere_parts(mut candidates: Vec<Candidate>, leftovers: &[bool]) -> Vec<Candidate> {
    let programs =
        candidates.iter().filter(|candidate| candidate.starts && !leftovers[candidate.files[0]]);
    let used: HashSet<usize> =
        programs.flat_map(|candidate| candidate.files.iter().copied()).collect();
    candidates.retain(|candidate| {
        candidate.starts || !candidate.files.iter().any(|index| used.contains(index))
    });
    candidates
}

#[cfg(test)]
mod tests;
