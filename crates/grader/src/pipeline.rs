//! The grading pipeline: submissions go into a record, which says what to play, and the verdicts
//! go back into it. A run without `--out` takes the same way, through a temporary record.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, UNIX_EPOCH};
use std::{env, fs, panic};

use anyhow::{Context, Result, anyhow};
use indicatif::ProgressBar;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tictactoe_common::{Digest, Interrupted, interrupt};
use tictactoe_gradebook::{Finding, Job, Plan, PlaySettings, Record, Rubric};
use tictactoe_intake::{Class, Contents, Submission};
use tictactoe_referee::Wording;
use tictactoe_transcript::Transcript;

use crate::examine::Examiner;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// The release and a checksum of this executable. Stored verdicts are used again only by the
/// grader that gave them.
static VERSION: LazyLock<String> = LazyLock::new(|| {
    format!("{}+{:08x}", env!("CARGO_PKG_VERSION"), own_checksum().unwrap_or_default())
});

/// The file is read in pieces, since a debugging build is some 60 MB.
fn own_checksum() -> io::Result<u32> {
    let mut file = fs::File::open(env::current_exe()?)?;
    let (mut checksum, mut piece) = (crc32fast::Hasher::new(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut piece)? {
            0 => return Ok(checksum.finalize()),
            length => checksum.update(&piece[..length]),
        }
    }
}

/// Works through the jobs of one run, several at a time.
pub struct Pipeline<'a> {
    pool: ThreadPool,
    /// The workspace whose transcripts are the default, if the grader runs in one.
    checkout: Option<&'a Path>,
    /// Whether to play submissions that have not changed, too.
    afresh: bool,
}

/// What became of a run's jobs.
#[derive(Default)]
pub struct Tally {
    pub played: usize,
    /// The run's submissions, and the others whose result was out of date.
    pub total: usize,
    /// Who was not played again, though this machine lacked something for them last time.
    pub waiting: Vec<String>,
    /// The first reason why some could not be played.
    pub unfinished: Option<anyhow::Error>,
}

/// What became of one job.
#[derive(PartialEq)]
enum Step {
    Played,
    Kept,
    /// Kept, though a library that has been installed since might change it.
    KeptForWantOfATool,
}

/// An examiner for one choice of settings.
struct Grader<'a> {
    settings: &'a PlaySettings,
    examiner: Examiner,
    /// A digest of everything besides the submission that its verdicts depend on.
    fingerprint: String,
}

impl<'a> Pipeline<'a> {
    /// Without a number of `jobs`, there is one for each core.
    pub fn new(
        jobs: Option<NonZeroUsize>,
        checkout: Option<&'a Path>,
        afresh: bool,
    ) -> Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(jobs.map_or(0, NonZeroUsize::get)).build();
        Ok(Self {
            pool: pool.context("cannot start the threads; give fewer --jobs")?,
            checkout,
            afresh,
        })
    }

    /// Reads every submission of a class.
    pub fn contents(&self, class: &Class) -> Result<Vec<Contents>> {
        let read = |submission: &Submission| {
            submission
                .contents()
                .with_context(|| format!("cannot read the work of {}", submission.name))
        };
        self.pool.install(|| class.submissions().par_iter().map(read).collect())
    }

    /// Plays what has no result yet, and stores each result as it comes. An error for one student
    /// is in the tally, and costs the others nothing.
    pub fn run(&self, record: &Record, plan: &Plan, progress: &ProgressBar) -> Result<Tally> {
        let mut graders: Vec<Grader> = Vec::new();
        for job in &plan.jobs {
            if graders.iter().all(|grader| *grader.settings != job.settings) {
                graders.push(Grader::new(&plan.rubric, &job.settings, self.checkout)?);
            }
        }
        let run = |job: &Job| {
            interrupt::check()?;
            let grader = graders.iter().find(|grader| *grader.settings == job.settings);
            let attempt = || self.run_one(record, job, grader.context("its settings are missing")?);
            let step = panic::catch_unwind(panic::AssertUnwindSafe(attempt));
            progress.inc(1);
            step.unwrap_or_else(|_| Err(anyhow!("the grader itself failed on a submission")))
        };
        // One student may take a hundred times as long as another, so each is a task of their own.
        let steps: Vec<Result<Step>> =
            self.pool.install(|| plan.jobs.par_iter().with_max_len(1).map(run).collect());

        let mut tally = Tally::default();
        for (job, step) in plan.jobs.iter().zip(steps) {
            tally.total +=
                usize::from(job.is_for_a_submission() || matches!(step, Ok(Step::Played)));
            match step {
                Ok(Step::Played) => tally.played += 1,
                Ok(Step::Kept) => {}
                Ok(Step::KeptForWantOfATool) => tally.waiting.push(job.name.clone()),
                Err(error) if error.is::<Interrupted>() => {
                    record.give_up(job, "grading was interrupted".into(), true)?;
                    tally.unfinished = Some(error);
                }
                Err(error) => {
                    record.give_up(job, format!("{error:#}"), false)?;
                    tally.unfinished.get_or_insert(error);
                }
            }
        }
        Ok(tally)
    }

    fn run_one(&self, record: &Record, job: &Job, grader: &Grader) -> Result<Step> {
        let is_forced = self.afresh && job.is_for_a_submission();
        let earlier =
            job.earlier.as_ref().filter(|earlier| !is_forced && grader.would_repeat(earlier));
        let (step, finding) = match (earlier, &job.program) {
            (None, Some(program)) => (Step::Played, Some(grader.play(program)?)),
            (Some(earlier), _) if earlier.lacking_tools.is_some() => {
                (Step::KeptForWantOfATool, None)
            }
            _ => (Step::Kept, None),
        };
        record.finish(job, finding)?;
        Ok(step)
    }
}

impl<'a> Grader<'a> {
    fn new(rubric: &Rubric, settings: &'a PlaySettings, checkout: Option<&Path>) -> Result<Self> {
        let Rubric { assignment, longest_function, .. } = *rubric;
        let transcripts = match &settings.transcripts {
            Some(texts) => {
                let parse = |(name, text): (&String, &String)| {
                    Transcript::parse(name.as_ref(), assignment, text)
                };
                texts.iter().map(parse).collect::<Result<_>>()?
            }
            None => Transcript::in_use(None, checkout)?,
        };
        let (timeout, command) =
            (settings.timeout.unwrap_or(DEFAULT_TIMEOUT), settings.command.clone());
        let mut digest = Digest::default();
        digest.add(format!(
            "{} {} {timeout:?} {command:?} {longest_function}",
            *VERSION,
            assignment.id()
        ));
        for transcript in
            transcripts.iter().filter(|transcript| transcript.assignment == assignment)
        {
            digest.add(format!("{} {}", transcript.header.handout, transcript.dialogue()));
        }
        let wording = Wording::new(assignment, &transcripts)?;
        let examiner = Examiner { assignment, wording, timeout, command, longest_function };
        Ok(Self { settings, examiner, fingerprint: digest.finish() })
    }

    /// Whatever is wrong with the program is in the verdicts. An error is the grader's own, such as
    /// a missing `javac`.
    fn play(&self, submission: &Submission) -> Result<Finding> {
        let examined = self.examiner.examine(submission);
        // Ctrl-C reaches compilers too, and what they then say is no verdict.
        interrupt::check()?;
        let examined = examined?;
        Ok(Finding {
            fingerprint: Some(self.fingerprint.clone()),
            lacking_tools: examined.machine_lacks.then(tools),
            grader: Some(VERSION.clone()),
            file: examined.file,
            shape: examined.shape,
            verdicts: examined.verdicts,
        })
    }

    /// Whether this grader made the finding, and no tool has been installed that the program may
    /// have been waiting for.
    fn would_repeat(&self, finding: &Finding) -> bool {
        finding.fingerprint.as_ref() == Some(&self.fingerprint)
            && finding.lacking_tools.as_ref().is_none_or(|then| tools().is_subset(then))
    }
}

/// The interpreters and compilers that the `PATH` leads to, each with the time it was changed.
fn tools() -> BTreeSet<String> {
    let first = |name: &str| {
        let real = which::which(name).ok()?.canonicalize().ok()?;
        let changed = real.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
        Some(format!("{} {}", real.display(), changed.as_secs()))
    };
    ["python3", "py", "javac", "cc", "c++"].into_iter().filter_map(first).collect()
}
