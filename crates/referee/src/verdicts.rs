//! From findings to verdicts, once each fault has been shown again from a cold start.

use std::rc::Rc;

use anyhow::Result;

use super::checks::Finding;
use super::evidence;
use super::explore::Driver;
use super::record::{Excerpt, Exchange, State};
use tictactoe_assignment::{Check, Status, Verdict};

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

/// What stood in the referee's way, apart from the program's faults.
pub(super) struct Hindrance {
    pub lacking: Option<String>,
    pub is_out_of_time: bool,
}

/// Turns each fault that a cold start does not show again into a doubt, and says whether any did not.
pub(super) fn confirm(
    findings: &mut [(Check, Finding)],
    cold: impl Fn(&Excerpt) -> Result<bool>,
    was_warm: bool,
) -> Result<bool> {
    let mut known: Vec<(Excerpt, bool)> = Vec::new();
    for (_, finding) in findings {
        let Finding::Fails(fault) = finding else { continue };
        let excerpt = fault.excerpt().clone();
        if !was_warm && !excerpt.run.was_hurried {
            continue;
        }
        let same = known.iter().find(|(it, is_shown)| {
            Rc::ptr_eq(&it.run, &excerpt.run) && it.last >= excerpt.last && *is_shown
        });
        let is_shown = same.is_some() || cold(&excerpt)?;
        if !is_shown {
            *finding = Finding::Doubt(
                format!("{} It did not happen again with the same lines.", fault.message()),
                Some(excerpt.clone()),
            );
        }
        known.push((excerpt, is_shown));
    }
    Ok(known.iter().any(|(_, is_shown)| !is_shown))
}

/// Whether the same lines bring the same screens.
pub(super) fn happens_again(driver: &Driver, excerpt: &Excerpt) -> Result<bool> {
    let again = driver.repeat(excerpt)?;
    let is_alike = |(one, other): (&Exchange, &Exchange)| match (&one.state, &other.state) {
        // How much a program prints before it is stopped is chance.
        (State::Hung(_), State::Hung(_)) => true,
        (State::Crashed(_), State::Crashed(_)) => one.lines == other.lines,
        _ => one == other,
    };
    Ok(again.exchanges.len() == excerpt.last + 1
        && again.exchanges.iter().zip(excerpt.exchanges()).all(is_alike))
}

pub(super) fn of(findings: &[(Check, Finding)], hindrance: &Hindrance) -> Vec<Verdict> {
    let seen = findings.iter().map(|(check, finding)| verdict(*check, finding)).collect::<Vec<_>>();
    let first = |hidden: Check, status| {
        let hides = |check: &Check| {
            (*check != Check::Replay || hidden == Check::Tally)
                && seen.iter().flatten().any(|it| it.check == *check && it.status == status)
        };
        HIDERS.into_iter().find(hides).map(Check::id)
    };
    let why = |check| match (
        &hindrance.lacking,
        first(check, Status::Fail).or(first(check, Status::Review)),
    ) {
        (Some(what), _) => needs(what),
        _ if hindrance.is_out_of_time => {
            "The program used up its time before this could be tried.".to_owned()
        }
        (_, Some(check)) => format!("Not judged: see {check} first."),
        _ => "The referee could not bring about a game that shows this.".to_owned(),
    };
    let checks = findings.iter().map(|(check, _)| *check);
    seen.iter()
        .zip(checks)
        .map(|(it, check)| {
            it.clone().unwrap_or_else(|| Verdict::new(check, Status::Review, why(check)))
        })
        .collect()
}

fn needs(what: &str) -> String {
    format!("It needs {what}, which this machine lacks.")
}

fn verdict(check: Check, finding: &Finding) -> Option<Verdict> {
    let with = |status, message: String, excerpt: Option<&Excerpt>| Verdict {
        evidence: excerpt.map(evidence::of).unwrap_or_default(),
        ..Verdict::new(check, status, tictactoe_assignment::Message::parse(&message))
    };
    Some(match finding {
        Finding::Holds(None) => Verdict::pass(check),
        Finding::Holds(Some(note)) => {
            with(Status::Pass, format!("{}. {note}", check.title()), None)
        }
        Finding::Doubt(message, excerpt) => with(Status::Review, message.clone(), excerpt.as_ref()),
        Finding::Hidden => return None,
        Finding::NotAttempted(message) => with(Status::Skip, message.clone(), None),
        Finding::Fails(fault) => {
            let (status, message) = match &fault.excerpt().end().state {
                State::Lacking(what) => (Status::Review, needs(what)),
                _ if fault.excerpt().run.was_guessed => (
                    Status::Review,
                    format!(
                        "{} This machine cannot see when the program waits, so that may be a slow reply.",
                        fault.message()
                    ),
                ),
                _ => (Status::Fail, fault.message().to_owned()),
            };
            with(status, message, Some(fault.excerpt()))
        }
    })
}
