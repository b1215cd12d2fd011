//! Putting a whole list of verdicts together.

use tictactoe_assignment::Assignment;
use tictactoe_assignment::{Check, Dialogue, Evidence, Place, Status, Verdict};
use tictactoe_program::BuildError;
use tictactoe_program::source::SourceFile;

pub(super) fn all_for_review(assignment: Assignment, reason: &str) -> Vec<Verdict> {
    let review = |check| Verdict::not_played(check, reason);
    Check::all(assignment).into_iter().map(review).collect()
}

pub(super) fn of_build_error(
    assignment: Assignment,
    error: &BuildError,
    files: &[SourceFile],
) -> Vec<Verdict> {
    let (mut verdicts, output) = match error {
        BuildError::Unclear(reason, output) => (all_for_review(assignment, reason), output),
        BuildError::Broken(output) => {
            let verdict = |check| does_not_compile(check, output);
            (Check::all(assignment).into_iter().map(verdict).collect(), output)
        }
    };
    let place = error.place(files);
    let runs = runs(&mut verdicts);
    if let Some(Place { file, line, .. }) = &place {
        runs.next_step = Some(format!("Correct the error at {file}:{line}."));
    }
    runs.evidence = Evidence { dialogue: Dialogue::printed(output), place, ..Evidence::default() };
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
    let message = format!("The program does not compile. The first error is: {first}");
    let symptom = Some("does not compile".into());
    Verdict { symptom, ..Verdict::new(check, Status::Fail, message) }
}

/// Gives each place the text of its line.
pub(super) fn quote_places(verdicts: &mut [Verdict], files: &[SourceFile]) {
    for place in verdicts.iter_mut().filter_map(|verdict| verdict.evidence.place.as_mut()) {
        if let Some(file) = files.iter().find(|file| file.name == place.file)
            && let Some(quoted) = file.place(place.line)
        {
            place.code = quoted.code;
        }
    }
}

/// Leaves for review each check that a rival program does differently in, and says if any is.
pub(super) fn reconcile(verdicts: &mut [Verdict], rivals: &[Verdict]) -> bool {
    let mut differs = false;
    for (own, rival) in verdicts.iter_mut().zip(rivals) {
        if own.status != rival.status {
            *own =
                Verdict::new(own.check, Status::Review, "This depends on which program is meant.");
            differs = true;
        }
    }
    differs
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

/// Adds a sentence about the whole submission, which asks for nothing.
pub(super) fn note(verdicts: &mut [Verdict], note: &str) {
    let runs = runs(verdicts);
    let stop = if runs.message.to_string().ends_with('.') { "" } else { "." };
    runs.message = runs.message.clone().and(format!("{stop} {note}"));
}

/// Every assignment's first check.
fn runs(verdicts: &mut [Verdict]) -> &mut Verdict {
    &mut verdicts[0]
}
