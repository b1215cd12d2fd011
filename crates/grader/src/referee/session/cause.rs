//! Which check a fault belongs to, found by experiment.

use anyhow::Result;

use super::Session;
use crate::check::Check;
use crate::referee::findings::{Fault, Kind};
use crate::referee::play::{Case, Plan, Played, Stage};

/// Against a computer, how many new runs may try to show a fault again in their first game.
const FRESH_TRIES: usize = 10;

enum Afresh {
    Shows(Case),
    /// The very same moves went well.
    Vanishes,
    Unclear,
}

impl Session<'_> {
    /// Finds the cause of a fault by playing the same game again with one thing less: the bad
    /// entries, or the games before it. That also gives the shortest evidence.
    pub(super) fn trace(&mut self, mut case: Case, plan: Plan, played: &Played) -> Result<Case> {
        let is_its_own = case.stage == Stage::Opening || case.fault.check == Check::Replay;
        if is_its_own || case.fault.kind == Kind::Doubt || self.findings.knows(&case.fault) {
            return Ok(case);
        }
        if played.is_later {
            match self.play_afresh(&case.fault, plan, played)? {
                Afresh::Shows(fresh) => case = fresh,
                Afresh::Vanishes => {
                    let fault = blame(
                        Check::Replay,
                        &case.fault,
                        "This goes wrong only after an earlier game, so something is not reset.",
                    );
                    return Ok(Case { fault, ..case });
                }
                Afresh::Unclear => {}
            }
        }
        let Stage::AfterTrial(check) = case.stage else { return Ok(case) };
        if case.fault.check == Check::ComputerMove {
            return Ok(case);
        }
        if !plan.seating.computer
            && let Afresh::Shows(control) =
                self.play_afresh(&case.fault, Plan { trial: None, ..plan }, played)?
        {
            return Ok(control);
        }
        let entry = &played.tried[played.tried.len() - 1].entry;
        let setting = format!(
            "Typing {entry} should change nothing and keep the turn, but the game went wrong after it."
        );
        Ok(Case { fault: blame(check, &case.fault, &setting), ..case })
    }

    /// Looks for the same fault in the first game of a run.
    fn play_afresh(&mut self, fault: &Fault, plan: Plan, played: &Played) -> Result<Afresh> {
        for _ in 0..if plan.seating.computer { FRESH_TRIES } else { 1 } {
            self.table.close();
            let again = self.play_once(plan)?;
            let is_in_doubt =
                again.cases.iter().any(|case| case.fault.key() == (fault.check, Kind::Doubt));
            if let Some(case) = again.cases.into_iter().find(|case| case.fault.key() == fault.key())
            {
                return Ok(Afresh::Shows(case));
            } else if is_in_doubt && again.stopped {
                break;
            } else if !plan.seating.computer && again.starter == played.starter {
                return Ok(Afresh::Vanishes);
            }
        }
        Ok(Afresh::Unclear)
    }
}

/// The fault as `check`'s, explained by `setting`.
pub(super) fn blame(check: Check, fault: &Fault, setting: &str) -> Fault {
    Fault::new(check, format!("{setting} {}", fault.message)).if_sure(fault.kind != Kind::Doubt)
}
