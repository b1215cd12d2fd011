//! Putting a whole list of verdicts together.

use tictactoe_assignment::Assignment;
use tictactoe_assignment::{Check, Dialogue, Evidence, Status, Verdict};
use tictactoe_program::BuildError;
use tictactoe_program::source::SourceFile;

pub(super) fn all_for_review(assignment: Assignment, reason: &str) -> Vec<Verdict> {
    let review = |check| Verdict::not_played(check, reason);
    Check::all(assignment).into_iter().map(review).collect()
}

pub(super) fn of_build_error(assignment: Assignment, error: &BuildError) -> Vec<Verdict> {
    let (mut verdicts, output) = match error {
        BuildError::Unclear(reason, output) => (all_for_review(assignment, reason), output),
        BuildError::Broken(output) => {
            let verdict = |check| does_not_compile(check, output);
            (Check::all(assignment).into_iter().map(verdict).collect(), output)
        }
    };
    runs(&mut verdicts).evidence =
        Evidence { dialogue: Dialogue::printed(output), ..Evidence::default() };
    verdicts
}

fn does_not_compile(check: Check, output: &str) -> Verdict {
    if check != Check::Runs {
        return Verdict::new(check, Status::Skip, "The program does not compile.")
            .hidden_by(Check::Runs);
    }
    let signs = ["error:", "Error:", "undefined reference", "multiple definition"];
    let first = output.lines().find(|line| signs.iter().any(|sign| line.contains(sign)));
    let first = first.unwrap_or_default().trim();
    Verdict::new(
        check,
        Status::Fail,
        format!("The program does not compile. The first error is: {first}"),
    )
}

/// Gives each place the text of its line.
pub(super) fn quote_places(verdicts: &mut [Verdict], files: &[SourceFile]) {
    for place in verdicts.iter_mut().filter_map(|verdict| verdict.evidence.place.as_mut()) {
        if let Some(file) = files.iter().find(|file| file.name == place.file)
            && let Some(code) = file.text.lines().nth(place.line.saturating_sub(1))
        {
            place.code = tictactoe_common::text::clip(code.trim(), 200);
        }
    }
}

/// Leaves for review each check that a rival program does differently in, and says if any is.
pub(super) fn reconcile(verdicts: &mut [Verdict], rivals: &[Verdict]) -> bool {
    let differing =
        verdicts.iter_mut().zip(rivals).filter(|(own, rival)| own.status != rival.status);
    let reopen = |(own, _): (&mut Verdict, _)| {
        *own = Verdict::new(own.check, Status::Review, "This depends on which program is meant.");
    };
    differing.map(reopen).count() > 0
}

/// Puts a question about the whole submission to a person.
pub(super) fn ask(verdicts: &mut [Verdict], question: &str) {
    let runs = runs(verdicts);
    runs.message = match runs.status {
        Status::Pass => question.into(),
        _ => format!("{question} {}", runs.message).into(),
    };
    runs.status = Status::Review;
}

pub(super) fn note(verdicts: &mut [Verdict], note: &str) {
    let runs = runs(verdicts);
    let stop = if runs.message.to_string().ends_with('.') { "" } else { "." };
    runs.message = runs.message.clone().and(format!("{stop} {note}"));
}

/// Every assignment's first check.
fn runs(verdicts: &mut [Verdict]) -> &mut Verdict {
    &mut verdicts[0]
}
