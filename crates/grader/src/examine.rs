//! From a submission to its verdicts. Points are no part of this.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::check::{Check, Evidence, Status, Verdict};
use crate::intake::submission;
use crate::referee::{self, Wording};
use crate::run::program::{Program, Site, Unbuilt};
use crate::source::{self, Language, Project, SourceFile};
use crate::{Assignment, Interrupted, Submission};

/// Everything besides the submission that its verdicts depend on.
#[derive(Debug)]
pub(crate) struct Examiner {
    pub assignment: Assignment,
    pub wording: Wording,
    pub timeout: Duration,
    pub command: Option<String>,
}

/// What playing and reading one submission found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Examined {
    pub verdicts: Vec<Verdict>,
    /// The file that was graded.
    pub file: Option<String>,
    /// The name and text of that file, and of each that it uses.
    pub sources: Vec<(String, String)>,
    /// Equal for programs that are the same apart from names, comments and layout.
    pub shape: Option<String>,
    /// Whether a review is for want of something on this machine.
    pub machine_lacks: bool,
}

impl Examiner {
    pub fn examine(&self, submission: &Submission) -> Result<Examined> {
        let scratch = tempfile::Builder::new()
            .prefix("tictactoe-")
            .tempdir()
            .context("cannot make a scratch folder")?;
        let root = std::path::absolute(scratch.path())?;
        let site =
            Site { scratch: &root, copy: &root.join("submission"), private: &submission.private };
        self.judge(submission, site)
    }

    fn judge(&self, submission: &Submission, site: Site) -> Result<Examined> {
        let opened = submission::unpack(submission, site.copy)
            .and_then(|unread| Ok((unread, SourceFile::read_all(site.copy)?)));
        let (unread, sources) = match opened {
            Ok(opened) => opened,
            Err(error) if error.is::<Interrupted>() => return Err(error),
            Err(error) => return Ok(self.unplayed(&format!("{error:#}"))),
        };
        let (is_empty, has_source) =
            (crate::files::walk(site.copy)?.is_empty(), !sources.is_empty());
        let project =
            Project::find(self.named_by_the_command(sources), Language::of(self.assignment));
        let built = match (&self.command, &project) {
            _ if is_empty && unread.is_empty() => return Ok(self.unplayed("it is empty")),
            (Some(line), _) if !is_empty => Ok(Program::by_command(line, site)?),
            (_, Ok(project)) => Program::build(project, site)?,
            (_, Err(error)) => match Program::already_built(site)?.filter(|_| !has_source) {
                Some(program) => Ok(program),
                None if has_source || unread.is_empty() => {
                    return Ok(self.unplayed(&error.to_string()));
                }
                None => return Ok(self.unplayed(&unread.join("; "))),
            },
        };
        let project = project.ok();
        let played = match built {
            Ok(program) => {
                Ok(referee::referee(&program, self.assignment, &self.wording, self.timeout)?)
            }
            Err(unbuilt) => Err(unbuilt),
        };
        let files = project.map(|project| project.files).unwrap_or_default();
        Ok(Examined {
            verdicts: self.combine(played, &files),
            file: files.first().map(|file| file.name.clone()),
            shape: source::shape(&files),
            machine_lacks: false,
            sources: files.into_iter().map(|file| (file.name, file.text)).collect(),
        })
    }

    fn unplayed(&self, reason: &str) -> Examined {
        Examined { verdicts: self.all_for_review(reason), ..Examined::default() }
    }

    /// With `--run`, the command may settle which of several files is the program.
    fn named_by_the_command(&self, mut sources: Vec<SourceFile>) -> Vec<SourceFile> {
        let is_named =
            |file: &SourceFile| self.command.as_ref().is_some_and(|line| line.contains(&file.name));
        if sources.iter().any(is_named)
            && Project::find(sources.clone(), Language::of(self.assignment)).is_err()
        {
            sources.retain(is_named);
        }
        sources
    }

    fn combine(&self, played: Result<Vec<Verdict>, Unbuilt>, files: &[SourceFile]) -> Vec<Verdict> {
        let shown = |check, output: &String| Evidence {
            inputs: Vec::new(),
            dialogue: if check == Check::Runs { output.clone() } else { String::new() },
        };
        let verdict = |check: Check| match &played {
            Err(Unbuilt::Broken(output)) if check == Check::Runs => {
                let first = output
                    .lines()
                    .find(|line| line.contains("error:") || line.contains("Error:"))
                    .unwrap_or_default();
                let message =
                    format!("The program does not compile. The first error is: {}", first.trim());
                Verdict {
                    evidence: shown(check, output),
                    ..Verdict::new(check, Status::Fail, message)
                }
            }
            Err(Unbuilt::Broken(_)) => {
                Verdict::new(check, Status::Skip, "The program does not compile.")
            }
            Err(Unbuilt::Unclear(reason, output)) => {
                Verdict { evidence: shown(check, output), ..for_review(check, reason) }
            }
            _ => {
                let seen = played.iter().flatten().find(|verdict| verdict.check == check);
                seen.cloned().unwrap_or_else(|| source::check_rule(check, files))
            }
        };
        Check::all(self.assignment).into_iter().map(verdict).collect()
    }

    pub fn all_for_review(&self, reason: &str) -> Vec<Verdict> {
        Check::all(self.assignment).into_iter().map(|check| for_review(check, reason)).collect()
    }
}

fn for_review(check: Check, reason: &str) -> Verdict {
    Verdict::new(check, Status::Review, format!("The submission was not played: {reason}."))
}
