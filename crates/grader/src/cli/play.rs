//! `play`: a person plays a submission by hand, or watches a failing game again.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tictactoe_assignment::{Assignment, Check, Status, Verdict};
use tictactoe_common::{exit, interrupt};
use tictactoe_gradebook::Rubric;
use tictactoe_intake::Submission;
use tictactoe_process::{State, os, parse_timeout};
use tictactoe_referee::Wording;
use tictactoe_transcript::Transcript;

use super::kit::KitFolder;
use super::note;
use crate::examine::Examiner;

/// Play a submission by hand, contained as in grading
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictactoe-grader play project3 TicTacToe.java
  tictactoe-grader play assignment9 submission.zip --failure wins

Ctrl-C stops the program. Exit codes: 0 it ended well, 1 it ended with an error, 2 it could not be \
started.")]
pub struct Options {
    /// project3 or assignment9
    assignment: Assignment,

    /// One submission: a source file, a folder or a zip
    path: PathBuf,

    /// First type the game that fails this check, with the same dice
    #[arg(long, value_name = "CHECK")]
    failure: Option<String>,

    /// With --failure: the folder of transcripts that it was graded with
    #[arg(long, value_name = "DIR", requires = "failure")]
    transcripts: Option<PathBuf>,

    /// With --failure: how long the program may compute or sleep before it answers
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_timeout)]
    timeout: Duration,

    /// Start the program with this shell command, in a copy of its folder
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
}

pub fn run(options: Options, checkout: Option<&Path>) -> Result<ExitCode> {
    ctrlc::set_handler(interrupt::interrupt)?;
    let Options { assignment, path, failure, transcripts, timeout, run: command } = options;
    let check = failure.map(|name| check_named(assignment, &name)).transpose()?;
    let submission = Submission::at(&path)?;
    let transcripts =
        transcripts.or_else(|| Some(KitFolder::around_here(assignment)?.sample_runs()));
    let wording = Wording::new(assignment, &Transcript::in_use(transcripts.as_deref(), checkout)?)?;
    let longest_function = Rubric::built_in(assignment).longest_function;
    let examiner = Examiner { assignment, wording, timeout, command, longest_function };
    if let Some(shortfall) = os::shortfall() {
        note(&format!("warning: {shortfall}"));
    }
    let ended_well = match check {
        Some(check) => replay(&examiner, &submission, check),
        None => play_by_hand(&examiner, &submission),
    };
    if interrupt::check().is_err() {
        note("\nStopped.");
        return Ok(exit::stopped());
    }
    Ok(exit::of_result(ended_well?))
}

fn check_named(assignment: Assignment, name: &str) -> Result<Check> {
    let all = Check::all(assignment);
    all.iter().copied().find(|check| check.id().eq_ignore_ascii_case(name)).with_context(|| {
        let ids: Vec<&str> = all.iter().map(|check| check.id()).collect();
        format!("{assignment} has no check `{name}`; use one of {}", ids.join(", "))
    })
}

fn play_by_hand(examiner: &Examiner, submission: &Submission) -> Result<bool> {
    let status = examiner.with_program(submission, |program, file| {
        note(&format!("Playing {}. Ctrl-C stops it.", file.unwrap_or(&submission.name)));
        program.attach()
    })?;
    if !status.success() {
        note("The program ended with an error.");
    }
    Ok(status.success())
}

/// Grading is repeatable, so grading again finds the very game that the report showed.
fn replay(examiner: &Examiner, submission: &Submission, check: Check) -> Result<bool> {
    let verdicts = examiner.examine(submission)?.verdicts;
    let Verdict { message, evidence, .. } = failing_game(&verdicts, check)?;
    let what_goes_wrong = textwrap::fill(&format!("What goes wrong: {message}"), 80);
    let answer = examiner.with_program(submission, |program, file| {
        note(&format!(
            "Playing {}, with the game of `{}` typed for you.\n{what_goes_wrong}\n\
             After that game the keyboard is yours. Ctrl-C stops it.\n",
            file.unwrap_or(&submission.name),
            check.id()
        ));
        program.replay(evidence.seed.unwrap_or_default(), &evidence.inputs, examiner.timeout)
    })?;
    match answer.state {
        State::Exited(status) if status.success() => return Ok(true),
        State::Exited(_) => note("The program ended with an error."),
        State::Waiting => note("\nThe input has ended, and the program still asks for more."),
        State::Stuck(how) => note(&format!("\nThe program {how}, and was stopped.")),
    }
    Ok(false)
}

fn failing_game(verdicts: &[Verdict], check: Check) -> Result<&Verdict> {
    let id = check.id();
    let verdict = verdicts.iter().find(|verdict| verdict.check == check);
    let verdict = verdict.with_context(|| format!("`{id}` was not judged"))?;
    if verdict.can_be_replayed() {
        return Ok(verdict);
    }
    let with_games = verdicts.iter().filter(|verdict| verdict.can_be_replayed());
    let with_games: Vec<&str> = with_games.map(|verdict| verdict.check.id()).collect();
    let remedy = match with_games[..] {
        [] => "Leave out --failure to play by hand.".to_owned(),
        _ => format!("These checks have one: {}.", with_games.join(", ")),
    };
    if verdict.status == Status::Pass {
        bail!("`{id}` passes, so it has no failing game. {remedy}");
    }
    bail!("`{id}` has no game to play again. {}\n{remedy}", verdict.message)
}
