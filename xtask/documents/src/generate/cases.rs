//! The transcripts as test cases, with the result of running each now.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use tictactoe_assignment::Assignment;
use tictactoe_common::{files, text};
use tictactoe_transcript::{Kind, Replay, Transcript};
use xtask::Programs;

use super::dialogue;
use crate::characters::Characters;
use crate::markdown::{self, code, escape, listing};
use crate::page;

const TIMEOUT: Duration = Duration::from_secs(5);
/// How many of a run's last lines of words stand for it.
const LINES_QUOTED: usize = 4;

pub struct Case {
    /// Such as `P2` or `A11`.
    id: String,
    /// Its path from the root of the workspace.
    pub file: String,
    pub transcript: Transcript,
    replay: Replay,
}

/// The handouts' own runs come first, then the good cases, then the bad.
pub fn run_all(root: &Path, characters: &mut Characters) -> Result<Vec<Case>> {
    let mut transcripts = Transcript::read_all(&root.join("tests/transcripts"))?;
    transcripts.sort_by_key(|Transcript { assignment, header, .. }| {
        (*assignment, !header.handout, header.kind == Kind::Bad)
    });
    let games = Programs::games()?;
    let mut cases: Vec<Case> = Vec::new();
    for transcript in transcripts {
        let file = transcript.path.strip_prefix(root)?.to_string_lossy().replace('\\', "/");
        characters.add(&file, 1, &files::read_text(&transcript.path)?);
        let number =
            cases.iter().filter(|case| case.transcript.assignment == transcript.assignment).count()
                + 1;
        let id = format!("{}{number}", transcript.assignment.id()[..1].to_uppercase());
        let replay = transcript.replay(games.path(&transcript.assignment.game())?, TIMEOUT)?;
        cases.push(Case { id, file, transcript, replay });
    }
    Ok(cases)
}

pub fn of<'a>(cases: &'a [Case], assignment: &str) -> Result<Vec<&'a Case>> {
    let assignment: Assignment = assignment
        .parse()
        .map_err(|remedy| anyhow!("`{assignment}` is no assignment; {remedy}"))?;
    Ok(cases.iter().filter(|case| case.transcript.assignment == assignment).collect())
}

pub fn result(cases: &[Case]) -> String {
    let failing: Vec<&str> =
        cases.iter().filter(|case| case.failure().is_some()).map(|case| case.id.as_str()).collect();
    let bad = cases.iter().filter(|case| case.transcript.header.kind == Kind::Bad).count();
    let verdict = if failing.is_empty() {
        "All pass.".to_owned()
    } else {
        format!("**Failing: {}.**", failing.join(", "))
    };
    format!(
        "There are {} cases, {} good and {bad} bad. {verdict}\n",
        cases.len(),
        cases.len() - bad
    )
}

pub fn table(cases: &[&Case]) -> String {
    let row = |case: &&Case| {
        let result = if case.failure().is_some() { "**FAIL**" } else { "Pass" };
        [
            case.id.clone(),
            escape(&case.transcript.header.title),
            case.kind().into(),
            case.input(),
            case.expected(),
            result.into(),
        ]
    };
    markdown::table(
        ["No.", "Case", "Kind", "Input", "Expected result", "Result"],
        cases.iter().map(row),
    )
}

pub fn details(cases: &[&Case]) -> String {
    let entry = |case: &&Case| {
        let covers: Vec<String> = case.transcript.header.covers.iter().map(|id| code(id)).collect();
        let covers = if covers.is_empty() {
            "No requirement in particular".to_owned()
        } else {
            covers.join(", ")
        };
        let fields = [
            ("Kind", format!("{} case, from {}", case.kind(), code(&case.file))),
            ("Covers", covers),
            ("Input", case.input()),
            ("Expected", case.expected()),
            ("Actual", case.actual()),
            ("Result", case.result()),
        ];
        let fields: String =
            fields.iter().map(|(name, text)| format!("- **{name}:** {text}\n")).collect();
        let diff =
            case.replay.failure.as_ref().map(|failure| listing(&failure.diff)).unwrap_or_default();
        format!("#### {}\n\n{fields}\n{diff}", escape(&case.heading()))
    };
    cases.iter().map(entry).collect()
}

/// The whole dialogue of the cases that are marked for the appendix, as it was just now.
pub fn runs(cases: &[&Case]) -> String {
    let run = |case: &&Case| {
        let words = [case.transcript.assignment.game()]
            .into_iter()
            .chain(case.transcript.header.args.clone());
        let shown = format!(
            "$ {}\n{}",
            words.collect::<Vec<_>>().join(" "),
            text::printable(&case.replay.dialogue)
        );
        let games: String = dialogue::games(&shown).iter().map(|game| listing(game)).collect();
        format!("#### Run of {}\n\n{games}", escape(&case.heading()))
    };
    cases.iter().filter(|case| case.transcript.header.appendix).map(run).collect()
}

fn ending(dialogue: &str) -> String {
    let lines = dialogue
        .lines()
        .rev()
        .take_while(|line| !line.contains("<<"))
        .filter(|line| !line.is_empty());
    let mut last: Vec<String> = lines.take(LINES_QUOTED).map(code).collect();
    last.reverse();
    if last.is_empty() { "its last input".to_owned() } else { last.join(" / ") }
}

impl Case {
    pub fn failure(&self) -> Option<String> {
        self.replay
            .failure
            .as_ref()
            .map(|failure| format!("{}:{}: {}", self.file, failure.line, failure.reason))
    }

    /// Its number, as a link to its details.
    pub fn link(&self) -> String {
        let failing = if self.failure().is_some() { " (failing)" } else { "" };
        format!("[{}](#{}){failing}", self.id, page::anchor(&self.heading()))
    }

    fn heading(&self) -> String {
        format!("{}. {}", self.id, self.transcript.header.title.replace(['\n', '\t'], " ").trim())
    }

    fn kind(&self) -> &'static str {
        if self.transcript.header.kind == Kind::Bad { "Bad" } else { "Good" }
    }

    fn input(&self) -> String {
        let lines: Vec<String> =
            self.transcript.inputs().into_iter().map(dialogue::typed).collect();
        let args = &self.transcript.header.args;
        let options = if args.is_empty() {
            String::new()
        } else {
            format!("With {}: ", code(&args.join(" ")))
        };
        options + &lines.join(" ")
    }

    /// What the program said in the run just now.
    fn actual(&self) -> String {
        let mut facts = dialogue::answers(&self.replay.dialogue);
        let board = dialogue::last_board(&self.replay.dialogue);
        facts.extend(board.map(|board| format!("The last board, row by row, was {board}.")));
        facts.iter().map(|fact| format!("\n  - {fact}")).collect()
    }

    fn result(&self) -> String {
        match &self.replay.failure {
            None => "Pass".to_owned(),
            Some(failure) => {
                format!("**FAIL** at line {}: {}.", failure.line, escape(&failure.reason))
            }
        }
    }

    fn expected(&self) -> String {
        let by_default = || {
            format!(
                "The dialogue of the transcript, ending with {}.",
                ending(&self.transcript.dialogue())
            )
        };
        self.transcript.header.expect.as_deref().map_or_else(by_default, escape)
    }
}
