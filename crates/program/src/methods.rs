//! Project 3's eleven methods: whether they are as the handout describes, and which one is at fault.
//!
//! The [`outline`] is what the source declares. If it is the handout's, the [`trials`] set `board`
//! and call each method. This file compares what they find with the verdicts from playing. Calls
//! never fail a check that playing passed: where the two disagree, the check is a review.

mod caller;
mod finding;
mod method;
mod outline;
mod position;
mod trials;

use anyhow::Result;
use tictactoe_assignment::{Check, Language, Message, Status, Verdict};

use crate::Program;
use crate::source::{self, SourceFile};
use finding::{Fault, FaultKind, Finding};
use method::Method;
use outline::Outline;
use trials::Findings;

/// The checks that calls try at least as thoroughly as playing does, with the methods behind each.
const COVERED_BY_CALLS: [(Check, &[Method]); 4] = [
    (Check::Wins, &[Method::IsComputerWin, Method::IsHumanWin, Method::IsDone]),
    (Check::Tie, &[Method::IsTie, Method::IsDone]),
    (Check::Occupied, &[Method::ProcessHumanMove]),
    (Check::OffBoard, &[Method::ProcessHumanMove]),
];

/// Gives the verdict on `methods`, and adds what calls find to the verdicts from playing.
///
/// `program` is None if its methods cannot be called, as under a command of the user's own.
pub(crate) fn judge(
    played: &mut [Verdict],
    files: &[SourceFile],
    program: Option<&Program>,
) -> Result<Verdict> {
    let is_java = files[0].language == Language::Java;
    let outline = if is_java { Outline::read(files) } else { None };
    let Some(outline) = outline else {
        return Ok(without_a_class(files));
    };
    let departures = outline.departures();
    let findings = match program {
        Some(program) if outline.can_be_called() => Some(trials::try_all(program, &outline)?),
        _ => None,
    };
    let Some(findings) = findings else {
        let unsure = "The methods are there, but could not be called to see that they work.";
        return Ok(by_structure(&outline, departures, played)
            .unwrap_or_else(|| Verdict::new(Check::Methods, Status::Review, unsure)));
    };

    let plays_whole_games = passes(played, Check::Wins) && passes(played, Check::Tie);
    let plays_elsewhere =
        !outline.is_used(Method::PlayGame) || !outline.is_written(Method::PlayGame);
    let is_unfinished = Method::ALL.into_iter().any(|method| !outline.is_written(method));
    if is_unfinished && !plays_whole_games && !(plays_elsewhere && shows_moves(played)) {
        return Ok(progress(&outline, &findings, departures, played));
    }

    let mut problems = departures;
    let other_structure: Vec<&Fault> =
        faults(&findings).filter(|fault| fault.kind == FaultKind::OtherStructure).collect();
    let works_its_own_way = !other_structure.is_empty() && passes(played, Check::Wins);
    if works_its_own_way {
        problems.extend(other_structure.iter().map(|fault| fault.message.to_string()));
    } else if !plays_elsewhere {
        let may_reopen = other_structure.is_empty() && !is_unfinished;
        add_faults(&outline, &findings, played, may_reopen);
        reopen_unexplained_failures(&outline, &findings, played);
    }
    Ok(by_structure(&outline, problems, played)
        .unwrap_or_else(|| in_use(&outline, &findings, played)))
}

/// A program in another language, or in Java without a class.
fn without_a_class(files: &[SourceFile]) -> Verdict {
    let present: Vec<Method> =
        source::function_names(files).into_iter().filter_map(Method::named).collect();
    let missing = Method::ALL.into_iter().filter(|method| !present.contains(method));
    let missing: Vec<&str> = missing.map(Method::name).collect();
    if missing.is_empty() {
        let message =
            "The eleven methods are there, but not in a Java class, so they were not called.";
        return Verdict::new(Check::Methods, Status::Review, message);
    }
    let missing = missing.join(", ");
    let message = format!("The handout asks for eleven methods, but there is no {missing}.");
    Verdict::new(Check::Methods, Status::Fail, message)
}

/// The failure of a program whose declarations are not the handout's, or that does not use them.
fn by_structure(
    outline: &Outline,
    mut problems: Vec<String>,
    played: &[Verdict],
) -> Option<Verdict> {
    if problems.is_empty() {
        let unwritten = Method::ALL.into_iter().filter(|&method| !outline.is_written(method));
        let unwritten: Vec<&str> = unwritten.map(|method| outline.name(method)).collect();
        if !unwritten.is_empty() {
            problems.push(format!("These methods do nothing: {}.", unwritten.join(", ")));
        }
        let unused = outline.unused();
        // A call that was left out is one fault, and it has already cost the check that it broke.
        let has_cost_a_check = outline.is_used(Method::PlayGame)
            && unused.len() == 1
            && played
                .iter()
                .any(|verdict| is_a_fault_in_play(verdict) && explains(verdict.check, unused[0]));
        if !unused.is_empty() && !has_cost_a_check {
            problems.push(format!("The game never uses {}.", unused.join(", ")));
        }
    }
    if problems.is_empty() {
        return None;
    }
    let mut verdict = Verdict::new(Check::Methods, Status::Fail, problems.join("\n"));
    verdict.symptom = Some("has another structure".to_owned());
    Some(verdict)
}

/// Whether leaving out every call of this method would break the check.
fn explains(check: Check, unused: &str) -> bool {
    let checks: &[Check] = match Method::named(unused) {
        Some(Method::DetermineFirstPlayer) => &[Check::FirstPlayer],
        Some(Method::InitializeGameBoard) => &[Check::Replay],
        Some(Method::IsComputerWin | Method::IsHumanWin) => &[Check::Wins],
        Some(Method::IsTie) => &[Check::Tie],
        _ => &[],
    };
    checks.contains(&check)
}

/// The verdict on a program that declares and uses all that the handout describes.
fn in_use(outline: &Outline, findings: &Findings, played: &[Verdict]) -> Verdict {
    if !findings.saw_a_game {
        let message = "The methods are there, but main was not seen to play a game with them.";
        let mut verdict = Verdict::new(Check::Methods, Status::Review, message);
        if !shows_moves(played) {
            verdict.hidden_by =
                played.iter().find(|own| is_a_fault_in_play(own)).map(|own| own.check);
        }
        return verdict;
    }
    let mut verdict = Verdict::pass(Check::Methods);
    let helpers = outline.helpers();
    if !helpers.is_empty() {
        let note = format!(" The class also has {}, which costs nothing.", helpers.join(", "));
        verdict.message = verdict.message.and(note);
    }
    verdict
}

/// Lists the methods that work, and names the next one to write. Whatever went wrong in the games
/// waits for that.
fn progress(
    outline: &Outline,
    findings: &Findings,
    departures: Vec<String>,
    played: &mut [Verdict],
) -> Verdict {
    let (mut working, mut faulty, mut unwritten) = (Vec::new(), Vec::new(), Vec::new());
    for method in Method::ALL {
        match findings.methods.get(&method) {
            _ if !outline.is_written(method) => unwritten.push(method),
            Some(Finding::Works) => working.push(method),
            Some(Finding::Faulty(_)) => faulty.push(method),
            Some(Finding::Unknown) | None => {}
        }
    }
    let next = *faulty.iter().chain(&unwritten).min().expect("some method is unwritten");
    let name = outline.name(next);
    let fault = findings.methods.get(&next).and_then(|finding| finding.faults().first());

    let mut message = Message::from("The program is not finished.");
    let lists =
        [("These work", &working), ("These go wrong", &faulty), ("Not written", &unwritten)];
    for (label, methods) in lists {
        if !methods.is_empty() {
            let names: Vec<&str> = methods.iter().map(|&method| outline.name(method)).collect();
            message = message.and(format!("\n{label}: {}.", names.join(", ")));
        }
    }
    for departure in departures {
        message = message.and(format!("\n{departure}"));
    }
    // That an empty method does nothing is no news, but the wrong answer of a test is.
    message = match fault {
        Some(fault) if faulty.contains(&next) || next.return_type() == Some("boolean") => {
            message.and("\n").and(fault.message.clone()).and(" It")
        }
        _ => message.and(format!("\n{name}")),
    };
    message = message.and(format!(" should {}.", next.task()));

    let verb = if faulty.contains(&next) { "Correct" } else { "Write" };
    let next_step = format!("{verb} {name}.");
    // Each names the step too, as a rubric may turn `methods` off.
    for verdict in played.iter_mut().filter(|verdict| verdict.status != Status::Pass) {
        let reason = Message::from(format!("The program is not finished, and {name} comes next."));
        verdict.message = match verdict.status {
            Status::Fail => reason.and("\nIn a game: ").and(verdict.message.clone()),
            _ => reason,
        };
        verdict.hidden_by = Some(Check::Methods);
        verdict.next_step = Some(next_step.clone());
    }
    let mut verdict = Verdict::new(Check::Methods, Status::Fail, message);
    verdict.next_step = Some(next_step);
    verdict.symptom = Some("is not finished".to_owned());
    verdict.evidence.place =
        fault.map_or_else(|| outline.place_of(next), |fault| fault.place.clone());
    verdict
}

/// Puts each fault on the check that it broke in play, or reopens the check that it should have.
fn add_faults(outline: &Outline, findings: &Findings, played: &mut [Verdict], may_reopen: bool) {
    let mut explained = Vec::new();
    for (&method, finding) in &findings.methods {
        for fault in finding.faults() {
            let index_of = |check: &Check| played.iter().position(|own| own.check == *check);
            let candidates: Vec<usize> = fault.checks.iter().filter_map(index_of).collect();
            let failed = candidates.iter().find(|&&index| is_a_fault_in_play(&played[index]));
            let Some(&index) = failed.or(candidates.first()) else { continue };
            let verdict = &mut played[index];
            let is_reported = failed.is_some() || may_reopen && fault.kind == FaultKind::Wrong;
            if !is_reported || explained.contains(&verdict.check) {
                continue;
            }
            explained.push(verdict.check);
            let verb = if verdict.status == Status::Pass { "Check" } else { "Correct" };
            explain(verdict, outline.name(method), fault);
            // Why main starts no game is better seen in play.
            if method != Method::Main || verdict.next_step.is_none() {
                verdict.next_step =
                    Some(format!("{verb} {}, or what it uses.", outline.name(method)));
            }
        }
    }
}

/// Puts what a call found at the start of a verdict's message.
fn explain(verdict: &mut Verdict, name: &str, fault: &Fault) {
    let (in_play, in_call) = (verdict.evidence.place.as_ref(), fault.place.as_ref());
    let is_in_the_method = in_play.is_some_and(|place| place.function.as_deref() == Some(name));
    let is_the_same_crash =
        is_in_the_method && in_play.map(|place| place.line) == in_call.map(|place| place.line);
    let message = fault.message.clone();
    if verdict.status == Status::Pass {
        verdict.status = Status::Review;
        verdict.symptom = Some("a method is wrong only when it is called".to_owned());
        verdict.message = message.and(" No game that was played went wrong because of it.");
    } else if verdict.status != Status::Fail && verdict.hidden_by.take().is_some() {
        verdict.message = message.and(" Another fault kept games from showing it.");
    } else if is_the_same_crash {
        verdict.message = message;
    } else {
        verdict.message = message.and("\nIn a game: ").and(verdict.message.clone());
    }
    // A line inside the method says more than its first line does.
    if !is_in_the_method {
        verdict.evidence.place = fault.place.clone();
    }
}

/// If `playGame` is the starter's and every method works when it is called, nothing is left that
/// could cause these failures.
fn reopen_unexplained_failures(outline: &Outline, findings: &Findings, played: &mut [Verdict]) {
    if !outline.has_starters_play_game() || !findings.methods.values().all(Finding::works) {
        return;
    }
    for (check, methods) in COVERED_BY_CALLS {
        let failed = played.iter_mut().find(|own| own.check == check && own.status == Status::Fail);
        if let Some(verdict) = failed {
            let names: Vec<&str> = methods.iter().map(|&method| outline.name(method)).collect();
            let doubt = format!("\nBut calling {} showed nothing wrong.", names.join(", "));
            verdict.status = Status::Review;
            verdict.message = verdict.message.clone().and(doubt);
        }
    }
}

fn faults(findings: &Findings) -> impl Iterator<Item = &Fault> {
    findings.methods.values().flat_map(Finding::faults)
}

fn is_a_fault_in_play(verdict: &Verdict) -> bool {
    verdict.status == Status::Fail && verdict.hidden_by.is_none()
}

fn passes(played: &[Verdict], check: Check) -> bool {
    played.iter().any(|verdict| verdict.check == check && verdict.status == Status::Pass)
}

fn shows_moves(played: &[Verdict]) -> bool {
    [Check::Board, Check::Wins, Check::Occupied].into_iter().any(|check| passes(played, check))
}
