//! One student's report as text: a line for each check, a few lines for each failure, and last
//! what to fix first. It has colour codes, for a stream that drops them where they are unwanted.

mod failure;

use anstyle::{AnsiColor, Style};
use tictactoe_assignment::{Check, Status};

use super::{CheckResult, Outcome, Report, StudentResult};
use crate::decided::{ADJUST, TOTAL, WHOLE_PROGRAM};
use crate::score::Role;
pub(super) use failure::Failure;

pub(super) const BOLD: Style = Style::new().bold();
/// Text is never wrapped narrower than this, however little room is left.
const NARROWEST: usize = 24;

/// How [`Report::text`] lays a report out.
#[derive(Clone, Debug)]
pub struct TextOptions {
    /// The columns to wrap at.
    pub width: usize,
    /// Whether to show whole dialogues.
    pub verbose: bool,
    /// The command that plays the submission, to which `--failure CHECK` is added.
    pub play_command: Option<String>,
}

impl Default for TextOptions {
    fn default() -> Self {
        Self { width: 100, verbose: false, play_command: None }
    }
}

impl Report {
    /// Every check of every submission, with what shows each fault.
    pub fn text(&self, options: &TextOptions) -> String {
        let students = self.submissions.iter().map(|student| student_text(student, options));
        self.ungraded_programs().into_iter().chain(students).collect::<Vec<_>>().join("\n")
    }
}

pub(super) fn student_text(student: &StudentResult, options: &TextOptions) -> String {
    let mut text = check_lines(student, options.width);
    for result in student.checks.iter().filter(|result| needs_explaining(student, result)) {
        let style = style(result.outcome());
        let lines = Failure { result, options }.lines(&format!("{style}{}:{style:#} ", result.id));
        text += &format!("\n{lines}");
    }
    text += "\n";
    for remark in remarks(student) {
        text += &wrapped(&remark, "", 2, options.width);
    }
    let score = wrapped(&format!("{}: {}", student.name, student.headline()), "", 2, options.width);
    text += &format!("{BOLD}{}{BOLD:#}\n", score.trim_end());
    text.extend(next_step(student).map(|step| wrapped(&step, "", 2, options.width)));
    text
}

fn check_lines(student: &StudentResult, width: usize) -> String {
    let widest = |length: fn(&CheckResult) -> usize| student.checks.iter().map(length).max();
    let status_width = widest(|result| result.outcome().as_str().len()).unwrap_or(0);
    let id_width = widest(|result| result.id.chars().count()).unwrap_or(0);
    let points_width = widest(|result| result.points().len()).unwrap_or(0);
    let margin = status_width + id_width + points_width + 6;

    let mut text = String::new();
    for result in &student.checks {
        let (style, status) = (style(result.outcome()), result.outcome().as_str());
        let (id, points) = (&result.id, points(result));
        let start = format!(
            "{style}{status:status_width$}{style:#}  {id:id_width$}  {points:>points_width$}  "
        );
        let summary = match cause(student, result) {
            Some(cause) if result.grader_status() == Status::Fail => {
                format!("Has the same cause as `{}`.", cause.id)
            }
            Some(cause) if result.check() != Some(Check::ShortFunctions) => {
                format!("Not judged yet: see `{}`.", cause.id)
            }
            None if needs_explaining(student, result) => "See below.".to_owned(),
            _ => result.message().to_string(),
        };
        text += &wrapped(&summary, &start, margin, width);
        text.extend(result.decided.note().map(|note| wrapped(&note, "    ", 4, width)));
    }
    text
}

/// Empty for a deduction that is not made, where a 0 would look like points not earned.
fn points(result: &CheckResult) -> String {
    let is_not_made = matches!(result.outcome(), Outcome::Pass | Outcome::Skip);
    if result.role == Role::Deduction && is_not_made { String::new() } else { result.points() }
}

/// The check whose explanation stands for this one's too.
fn cause<'a>(student: &'a StudentResult, result: &CheckResult) -> Option<&'a CheckResult> {
    let mut groups = student.groups().into_iter();
    let group = groups.find(|group| group.hidden.iter().any(|hidden| hidden.id == result.id))?;
    Some(group.cause)
}

fn needs_explaining(student: &StudentResult, result: &CheckResult) -> bool {
    let is_wrong_or_open = |status| matches!(status, Status::Fail | Status::Review);
    !result.is_manual()
        && is_wrong_or_open(result.status())
        && is_wrong_or_open(result.grader_status())
        && cause(student, result).is_none()
}

/// What a student should know besides the checks and the score.
pub(super) fn remarks(student: &StudentResult) -> Vec<String> {
    let mut remarks = Vec::new();
    remarks.extend(student.file.as_ref().map(|file| format!("Graded file: {file}")));
    for id in [WHOLE_PROGRAM, ADJUST, TOTAL] {
        remarks.extend(student.decided(id).note().map(|note| format!("{id}: {note}")));
    }
    // The score's own line shows the points and the extra credit.
    if student.parts.deductions != 0.0 || student.parts.adjustment != 0.0 {
        remarks.push(format!("Made up of: {}", student.breakdown()));
    }
    if student.lowest != student.highest && !student.failures().is_empty() {
        remarks.push(
            "The range below is for the program as it is; fixing it can earn more.".to_owned(),
        );
    }
    remarks
}

/// The report's last line.
pub(super) fn next_step(student: &StudentResult) -> Option<String> {
    let is_unearned = |result: &&CheckResult| result.outcome() == Outcome::Unearned;
    let result = student.first_to_fix().or_else(|| student.checks.iter().find(is_unearned))?;
    let label = match result.outcome() {
        Outcome::Unearned => "For extra credit",
        Outcome::Open => "Next",
        _ => "Fix first",
    };
    let verdict = result.verdict.as_ref()?;
    let step = match (&verdict.next_step, &verdict.evidence.place) {
        (Some(step), _) => step.clone(),
        _ if result.outcome() == Outcome::Open => {
            "Play it yourself, and read the reason above.".to_owned()
        }
        (None, Some(place)) if verdict.check == Check::Runs => {
            format!("Find out what goes wrong at {}:{}.", place.file, place.line)
        }
        (None, _) => goal(verdict.check).to_owned(),
    };
    Some(format!("{label} ({}): {step}", result.id))
}

/// What to do about a failure that has no advice of its own.
fn goal(check: Check) -> &'static str {
    match check {
        Check::Runs => "Make the program start, run and end without an error.",
        Check::Board => "Show the true board before every move, and at the end.",
        Check::Wins => "Make each of the eight lines win at once, and nothing else.",
        Check::Tie => "Make a full board without a line end as a tie.",
        Check::Occupied => "Ask again, every time, until the cell is empty.",
        Check::OffBoard => "Ask again, every time, until the position is on the board.",
        Check::Replay => "Make yes start a fresh game, and no end the program.",
        Check::Dialogue => "Use the words of the sample runs.",
        Check::FirstPlayer => "Let the user choose who moves first, in every game.",
        Check::ComputerMove => "Make the computer mark one empty cell, chosen at random.",
        Check::Methods => "Build the game from the starter's class, variables and methods.",
        Check::BadInput => "Ask again until the answer is a row and a column.",
        Check::Pieces => "Let each player choose a character of their own.",
        Check::Tally => "Count every win and tie, and print the totals at the end.",
        Check::RequiredFunctions => "Write the functions main and print_board.",
        Check::NoGlobals => "Move the global code into a function, and pass values as parameters.",
        Check::FunctionComments => "Give every function a comment with all five parts.",
        Check::ShortFunctions => "Split the long functions.",
        Check::OnePlayer => "Make the computer take one empty cell on each of its turns.",
    }
}

/// Wraps text that follows `start`. Its later lines are indented by `margin`.
fn wrapped(text: &str, start: &str, margin: usize, width: usize) -> String {
    let indent = " ".repeat(margin);
    let mut lines = String::new();
    for (index, paragraph) in text.split('\n').enumerate() {
        let options = textwrap::Options::new(width.max(margin + NARROWEST))
            .initial_indent(if index == 0 { start } else { &indent })
            .subsequent_indent(&indent)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for line in textwrap::wrap(paragraph, options) {
            lines += line.trim_end();
            lines += "\n";
        }
    }
    lines
}

pub(super) fn indented(text: &str, margin: usize) -> String {
    let line = |line| format!("{}\n", format!("{:margin$}{line}", "").trim_end());
    text.lines().map(line).collect()
}

fn style(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Pass => AnsiColor::Green.on_default(),
        Outcome::Fail => AnsiColor::Red.on_default().bold(),
        Outcome::Partial => AnsiColor::Yellow.on_default(),
        Outcome::Open => AnsiColor::Yellow.on_default().bold(),
        Outcome::Skip | Outcome::Unearned => Style::new().dimmed(),
    }
}
