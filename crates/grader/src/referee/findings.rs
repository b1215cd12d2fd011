//! Collecting what was seen, and turning it into one verdict a check.

use std::collections::BTreeMap;

use crate::check::{Check, Evidence, Status, Verdict};

/// Something that went wrong, or that the referee could not make out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fault {
    pub check: Check,
    pub kind: Kind,
    pub message: String,
}

/// One mistake in a program can show in two checks. The kind lets the first excuse the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Plain,
    /// Not a fault: the referee cannot tell.
    Doubt,
    /// A board showed a wrong position.
    Misdrawn,
    /// Known only from a board, so excused by [`Kind::Misdrawn`].
    ReadFromBoard,
    /// A win was called without a line.
    FalseWin,
    /// A win was called on a tied board, so excused by [`Kind::FalseWin`].
    WinOnFullBoard,
    /// Excused if this other check fails.
    Unless(Check),
}

impl Fault {
    pub fn new(check: Check, message: impl Into<String>) -> Self {
        Self { check, kind: Kind::Plain, message: message.into() }
    }

    pub fn doubt(check: Check, message: impl Into<String>) -> Self {
        Self::new(check, message).of_kind(Kind::Doubt)
    }

    /// What makes two faults the same one.
    pub fn key(&self) -> (Check, Kind) {
        (self.check, self.kind)
    }

    pub fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Turns the fault into a doubt unless the referee is sure of its own part in it.
    pub fn if_sure(self, sure: bool) -> Self {
        if sure { self } else { self.of_kind(Kind::Doubt) }
    }
}

#[derive(Default)]
pub(super) struct Findings {
    /// The shortest case of each kind of fault.
    faults: BTreeMap<(Check, Kind), (String, Evidence)>,
    /// What stands for a check if no fault does.
    settled: BTreeMap<Check, Verdict>,
}

impl Findings {
    pub fn add(&mut self, fault: Fault, evidence: Evidence) {
        let key = fault.key();
        if self.faults.get(&key).is_none_or(|(_, known)| evidence.inputs.len() < known.inputs.len())
        {
            self.faults.insert(key, (fault.message, evidence));
        }
    }

    /// Notes that everything a check asks for has been tried.
    pub fn confirm(&mut self, check: Check) {
        self.settled.entry(check).or_insert_with(|| Verdict::pass(check));
    }

    pub fn settle(&mut self, check: Check, status: Status, message: &str) {
        self.settled.insert(check, Verdict::new(check, status, message));
    }

    pub fn is_settled(&self, check: Check) -> bool {
        self.settled.contains_key(&check)
    }

    pub fn knows(&self, fault: &Fault) -> bool {
        self.faults.contains_key(&fault.key())
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.faults.keys().any(|key| key.1 == kind)
    }

    /// Whether there is neither a fault nor a doubt.
    pub fn is_clean(&self, check: Check) -> bool {
        self.faults.keys().all(|key| key.0 != check)
    }

    pub fn has_failed(&self, check: Check) -> bool {
        self.faults.keys().any(|&(it, kind)| it == check && self.counts(kind))
    }

    fn counts(&self, kind: Kind) -> bool {
        match kind {
            Kind::Plain | Kind::Misdrawn | Kind::FalseWin => true,
            Kind::Doubt => false,
            Kind::ReadFromBoard => !self.has(Kind::Misdrawn),
            Kind::WinOnFullBoard => !self.has(Kind::FalseWin),
            Kind::Unless(other) => !self.has_failed(other),
        }
    }

    /// `unfinished` says why a check that was never settled needs a review.
    pub fn verdict(&self, check: Check, unfinished: &str) -> Verdict {
        let counted =
            self.faults.iter().filter(|((it, kind), _)| *it == check && self.counts(*kind));
        let shortest =
            counted.map(|(_, case)| case).min_by_key(|(_, evidence)| evidence.inputs.len());
        let (status, (message, evidence)) = match (shortest, self.faults.get(&(check, Kind::Doubt)))
        {
            (Some(case), _) => (Status::Fail, case.clone()),
            (None, Some(case)) => (Status::Review, case.clone()),
            (None, None) => {
                let settled = self.settled.get(&check).cloned();
                return settled.unwrap_or_else(|| Verdict::new(check, Status::Review, unfinished));
            }
        };
        let hedge = if status == Status::Review { "The referee cannot tell. " } else { "" };
        Verdict { check, status, message: format!("{hedge}{message}"), evidence }
    }
}

#[test]
fn a_fault_that_follows_from_another_is_excused() {
    let mut findings = Findings::default();
    let status = |findings: &Findings| findings.verdict(Check::Tie, "").status;
    assert_eq!(status(&findings), Status::Review);
    findings.confirm(Check::Tie);
    findings.add(Fault::new(Check::Tie, "").of_kind(Kind::WinOnFullBoard), Evidence::default());
    assert_eq!(status(&findings), Status::Fail);
    findings.add(Fault::new(Check::Wins, "").of_kind(Kind::FalseWin), Evidence::default());
    assert_eq!(status(&findings), Status::Pass);
}
