//! Grading the two games against transcripts.

use crate::transcript::Transcript;
use crate::{Games, Mark, Report, Status};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};

use super::Options;

const GREEN: Style = AnsiColor::Green.on_default();
const RED: Style = AnsiColor::Red.on_default();

pub fn grade(options: &Options) -> Result<Report> {
    let checkout = options.checkout.as_ref().context(
        "say what to grade, as in `tictactoe-grader grade project3 TicTacToe.java`; \
         the two model games are graded with `cargo xtask grade` in their checkout",
    )?;
    let transcripts = options.transcripts()?;
    let games = Games::build(checkout)?;
    let play = if options.bless { Transcript::bless } else { Transcript::replay };
    let mut replays = Vec::new();
    for transcript in &transcripts {
        let replay = play(transcript, games.path(transcript.assignment), options.timeout)?;
        if options.bless && replay.failure.is_none() && replay.dialogue != transcript.dialogue() {
            crate::cli::note(&format!("Rewrote {}", transcript.path.display()));
        }
        replays.push((transcript, replay));
    }
    Ok(Report::of_transcripts(&replays))
}

/// A line for each transcript, a diff for each failure, and the total.
pub fn text(report: &Report, blessed: bool) -> String {
    let marks: Vec<&Mark> = report.submissions.iter().flat_map(|game| &game.checks).collect();
    let width = marks.iter().map(|mark| mark.id.chars().count()).max().unwrap_or(0);
    let entry = |mark: &&Mark| match mark.status {
        Status::Pass => format!("{GREEN}pass{GREEN:#}  {:width$}  {}\n", mark.id, mark.title),
        _ => format!("{RED}fail{RED:#}  {:width$}  {}\n{}", mark.id, mark.title, diff(mark)),
    };
    let passed = marks.iter().filter(|mark| mark.status == Status::Pass).count();
    let (total, verb) = (marks.len(), if blessed { "blessed" } else { "passed" });
    format!(
        "{}\n{passed} of {total} transcripts {verb}\n",
        marks.iter().map(entry).collect::<String>()
    )
}

fn diff(mark: &Mark) -> String {
    let line = |line: &str| {
        let style = match line.chars().next() {
            Some('-') => RED,
            Some('+') => GREEN,
            _ => Style::new(),
        };
        format!("      {style}{}{style:#}\n", line.trim_end())
    };
    let lines: String = mark.dialogue.lines().map(line).collect();
    format!("      {}\n      (- expected, + actual)\n{lines}\n", mark.message)
}
