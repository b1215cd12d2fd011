//! From experiments to verdicts. A divergence fails a check only if nothing acquits it.

use anyhow::Result;
use tictactoe_assignment::{Assignment, Check, Message, Status, Verdict};

use crate::checks::{self, Checks};
use crate::evidence;
use crate::experiment::{Divergence, Experiment, Fault, Flaw, Reason, Remark};
use crate::explore::{self, Driver, Opinion, Wording};
use crate::messages;
use crate::observations::{Observations, Obstacle};
use crate::record::{Excerpt, State};

/// The checks whose faults can hide others, those that hide most first.
const HIDERS: [Check; 7] = [
    Check::Runs,
    Check::Wins,
    Check::Replay,
    Check::Tie,
    Check::ComputerMove,
    Check::Board,
    Check::OffBoard,
];

pub(crate) struct Judged {
    pub verdicts: Vec<Verdict>,
    /// Whether a warm start showed a fault that a cold one does not.
    pub doubts_warm_starts: bool,
}

struct Judge<'a> {
    driver: &'a Driver<'a>,
    assignment: Assignment,
    observations: Option<&'a Observations>,
    has_unrepeated_fault: bool,
}

/// `explored` is `None` if the program used up its time before a way in was found.
pub(crate) fn judge(
    driver: &Driver,
    assignment: Assignment,
    wording: &Wording,
    explored: Option<&Result<Observations, Obstacle>>,
) -> Result<Judged> {
    let observations = explored.and_then(|explored| explored.as_ref().ok());
    let checks = observations.map(|observations| Checks::new(observations, wording));
    let mut judge = Judge { driver, assignment, observations, has_unrepeated_fault: false };
    let mut played = Check::all(assignment);
    played.retain(|check| !check.reads_source());
    // The wording comes last, so that no fault of another check costs it too.
    let mut in_order = played.clone();
    in_order.sort_by_key(|&check| check == Check::Dialogue);

    let mut verdicts: Vec<Verdict> = Vec::new();
    for check in in_order {
        let failed = verdicts.iter().filter(|verdict| verdict.status == Status::Fail);
        let failed: Vec<Check> = failed.map(|verdict| verdict.check).collect();
        let experiments = match (&checks, explored) {
            (Some(checks), _) => checks.experiments(check, &failed),
            (_, Some(Err(obstacle))) => vec![checks::of_obstacle(assignment, obstacle, check)],
            _ => vec![Experiment::OUT_OF_TIME],
        };
        verdicts.extend(judge.verdict(check, &experiments, &verdicts)?);
    }
    let verdict = |&check: &Check| match verdicts.iter().find(|verdict| verdict.check == check) {
        Some(verdict) => verdict.clone(),
        None => judge.hidden(check, &verdicts),
    };
    Ok(Judged {
        verdicts: played.iter().map(verdict).collect(),
        doubts_warm_starts: judge.has_unrepeated_fault && driver.is_warm(),
    })
}

impl Judge<'_> {
    /// `None` if another fault hides the check. Which one is known only when all are judged.
    fn verdict(
        &mut self,
        check: Check,
        experiments: &[Experiment],
        earlier: &[Verdict],
    ) -> Result<Option<Verdict>> {
        let (mut faults, mut doubts): (Vec<&Divergence>, Vec<&Divergence>) = Default::default();
        let (mut reasons, mut remarks): (Vec<&Reason>, Vec<&Remark>) = Default::default();
        for experiment in experiments {
            match experiment {
                Experiment::NotTried(reason) => reasons.push(reason),
                Experiment::Agrees(remark) => remarks.extend(remark),
                Experiment::Diverges(divergence) => {
                    match explore::opinion(check, &divergence.fault, &divergence.excerpt) {
                        Opinion::Stands if !is_in_doubt_already(check, divergence, earlier) => {
                            faults.push(divergence);
                        }
                        Opinion::Stands | Opinion::Unsure => doubts.push(divergence),
                        Opinion::Excused => {}
                    }
                }
            }
        }
        // The shortest game shows a fault best.
        faults.sort_by_key(|divergence| divergence.excerpt.last);
        if !faults.is_empty() {
            return self.failure(check, &faults, experiments.len()).map(Some);
        }
        if let Some(Divergence { fault, excerpt, .. }) = doubts.first() {
            let message = messages::fault(fault, excerpt)
                .and(" The grader cannot tell whether that is a fault.");
            return Ok(Some(review(check, message, excerpt)));
        }
        let suspicion =
            self.observations.and_then(|observations| explore::suspicion(check, observations));
        reasons.extend(&suspicion);
        let is_telling = |reason: &&Reason| !matches!(reason, Reason::Hidden);
        Ok(Some(match reasons.iter().copied().find(is_telling).or(reasons.first().copied()) {
            None => Verdict::new(check, Status::Pass, messages::pass(check, &remarks)),
            Some(Reason::Hidden) => return Ok(None),
            Some(Reason::OutOfTime) => out_of_time(check),
            Some(Reason::Unclear(puzzle, excerpt)) => {
                review(check, messages::puzzle(puzzle, excerpt).into(), excerpt)
            }
            Some(Reason::NotAttempted) => {
                Verdict::new(check, Status::Skip, "No game against the computer was found.")
            }
        }))
    }

    fn failure(&mut self, check: Check, faults: &[&Divergence], tried: usize) -> Result<Verdict> {
        let Divergence { fault, excerpt, site } = faults[0];
        let mut message = messages::fault(fault, excerpt);
        if let State::Lacking(what) = &excerpt.end().state {
            return Ok(review(check, lacks(what).into(), excerpt));
        }
        if excerpt.run.was_guessed {
            let doubt =
                " This machine cannot see when the program waits, so that may be a slow reply.";
            return Ok(review(check, message.and(doubt), excerpt));
        }
        if !self.driver.happens_again(excerpt)? {
            self.has_unrepeated_fault = true;
            return Ok(review(
                check,
                message.and(" It did not happen again with the same lines."),
                excerpt,
            ));
        }
        if let Some(extent) = messages::extent(faults, tried) {
            message = message.and(format!(" {extent}"));
        }
        let is_endless =
            self.observations.is_some_and(|observations| observations.endless_game().is_some());
        let same_cause = match fault {
            Fault::BreaksBeforeAnotherGame => Some(Check::Runs),
            _ if is_endless && matches!(check, Check::Tie | Check::Replay | Check::Tally) => {
                Some(Check::Wins)
            }
            _ => None,
        };
        Ok(Verdict {
            hidden_by: same_cause,
            evidence: evidence::of(excerpt, site.as_ref()),
            symptom: Some(messages::symptom(faults).to_owned()),
            next_step: messages::next_step(self.assignment, faults[0], is_endless),
            ..Verdict::new(check, Status::Fail, message)
        })
    }

    fn hidden(&self, check: Check, judged: &[Verdict]) -> Verdict {
        let first_with = |status| {
            HIDERS.into_iter().find(|&hider| {
                (hider != Check::Replay || check == Check::Tally)
                    && judged
                        .iter()
                        .any(|verdict| verdict.check == hider && verdict.status == status)
            })
        };
        let review = |message: &str| Verdict::new(check, Status::Review, message);
        match (self.driver.lacking(), first_with(Status::Fail).or(first_with(Status::Review))) {
            (Some(what), _) => review(&lacks(&what)),
            _ if self.driver.share_spent() >= 1.0 => out_of_time(check),
            (_, Some(cause)) => {
                review(&format!("Not judged: see {} first.", cause.id())).hidden_by(cause)
            }
            _ => review("The grader could not bring about a game that shows this."),
        }
    }
}

/// The words of a result against the computer may have the very fault that is left for review
/// between two people.
fn is_in_doubt_already(check: Check, divergence: &Divergence, earlier: &[Verdict]) -> bool {
    let wins_is_open = earlier
        .iter()
        .any(|verdict| verdict.check == Check::Wins && verdict.status == Status::Review);
    let is_about_names = matches!(
        divergence.fault,
        Fault::WrongEnding(
            _,
            Flaw::CalledTheOthersWin | Flaw::NamesOnlyTheLoser | Flaw::NoWinnerNamed
        )
    );
    check == Check::OnePlayer && wins_is_open && is_about_names
}

fn review(check: Check, message: Message, excerpt: &Excerpt) -> Verdict {
    Verdict {
        symptom: Some("the grader cannot tell".to_owned()),
        evidence: evidence::of(excerpt, None),
        ..Verdict::new(check, Status::Review, message)
    }
}

fn out_of_time(check: Check) -> Verdict {
    Verdict::new(
        check,
        Status::Review,
        "The program used up its time before all of this could be tried.",
    )
}

fn lacks(what: &str) -> String {
    format!("It needs {what}, which this machine lacks.")
}
