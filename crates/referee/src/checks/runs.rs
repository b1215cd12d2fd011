//! `runs`: it neither crashes nor hangs, other than through what another check tries.

use super::case::Case;
use super::finding::Finding;
use super::{early_end, phrases};
use crate::record::Excerpt;
use tictactoe_assignment::Check;

pub(super) fn check(case: &Case) -> Finding {
    let (survey, total) = (case.survey, case.games().count());
    let mut faults = early_end::faults(case, Check::Runs);
    let finished = case.games().filter(|&seen| {
        seen.trial.game.outcome().is_some() && early_end::breaks_afterwards(case, seen)
    });
    faults.extend(finished.map(|seen| {
        (seen, format!("After announcing the result, the program {}.", seen.trial.ending().state))
    }));
    if let Some((seen, what)) = faults.first() {
        let message =
            format!("{what} This happened in {}.", phrases::share(faults.len(), total, "game"));
        return Finding::read(seen.dialect, seen.trial.excerpt(), message);
    }
    let left = survey.replay.iter().flat_map(|it| it.no.last()).map(|it| &it.before.run);
    let series = survey.replay.iter().flat_map(|it| &it.series).filter(|it| it.is_whole);
    if let Some(run) = left
        .chain(series.filter_map(|it| Some(&it.games.last()?.1.run)))
        .find(|run| run.last().state.is_broken())
    {
        let message = format!(
            "Told to stop with {}, the program {}.",
            phrases::quoted(run.last().typed()),
            run.last().state
        );
        return Finding::read(survey.dialect(), Excerpt::whole(run), message);
    }
    let note = "When its input ends (Ctrl-D) it asks for ever, as a bare except round input() does. That costs nothing.";
    Finding::Holds(survey.asks_past_the_end_of_input.then(|| note.to_owned()))
}
