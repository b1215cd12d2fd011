//! `replay` and `runs`: yes starts another game, and no ends the run.

use anyhow::Result;

use crate::Assignment;
use crate::check::Check;
use crate::referee::read::Next;
use crate::referee::session::Session;
use crate::referee::steer::Goal;
use crate::referee::wording::Moment;

/// Enough to try every way of saying no.
const MOST_TRIES: usize = 8;

pub(super) fn say_yes_and_no(session: &mut Session) -> Result<()> {
    let mut has_answered = false;
    for salt in 0..MOST_TRIES {
        if !session.table.is_open() {
            session.play(session.plan(Goal::Finish, salt))?;
        }
        if session.table.is_open() {
            let last_game = session.table.log.view(session.table.log.len() - 1);
            let quit = session.quit()?;
            has_answered = !quit.may_retry;
            super::tally::check_in_passing(session, &last_game, &quit.view);
        }
        if has_answered || session.findings.has_failed(Check::Replay) {
            break;
        }
    }
    // One game before the same fault is shorter evidence.
    if has_answered && !matches!(session.table.log.last().next, Next::Ended | Next::Stuck(_)) {
        session.play(session.plan(Goal::Finish, 0))?;
        if session.table.is_open() {
            session.quit()?;
        }
    }
    // Unless it was seen to ask who starts, the first question may be that one in other words.
    if session.assignment() == Assignment::Project3 && session.findings.is_clean(Check::FirstPlayer)
    {
        session.table.open()?;
        session.table.log.tag(0, Some(Moment::Start));
        if session.table.asks_whether_to_start() {
            session.quit()?;
        }
        session.table.close();
    }
    // A program that never offers another game is never told to quit.
    if has_answered || session.findings.has_failed(Check::Replay) {
        session.findings.confirm(Check::Runs);
    }
    if has_answered && session.has_replayed {
        session.findings.confirm(Check::Replay);
    }
    Ok(())
}
