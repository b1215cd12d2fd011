//! `dialogue`: the words, and the way of typing a move, are those of the transcripts.

use tictactoe_core::{Outcome, Player};

use super::finding::Finding;
use super::phrases;
use super::refusals::check_of;
use crate::dialect::{Dialect, Opponent};
use crate::record::{Excerpt, Sight, Trial};
use crate::survey::Survey;
use crate::wording::{Moment, Wording};
use tictactoe_assignment::Check;

/// A stretch of a run, from its first exchange to its last, and what it is.
type Passage<'a> = (&'a Dialect, &'a Trial, usize, usize, Moment);

/// `failed` are the checks whose faults must not cost this one too.
pub(super) fn check(survey: &Survey, wording: &Wording, failed: &[Check]) -> Finding {
    let dialect = survey.dialect();
    let difference = passages(survey, wording, failed).into_iter().find_map(
        |(dialect, trial, first, last, moment)| {
            let exchanges = &trial.run.exchanges[first..=last];
            let lines: Vec<&String> =
                exchanges.iter().flat_map(|it| dialect.layout.outside(&it.lines)).collect();
            let marks = [Player::One, Player::Two].map(|side| dialect.letter(side));
            let contrast = wording
                .contrast(moment, &lines, marks)
                .filter(|_| !exchanges[last - first].state.is_broken())?;
            let when = exchanges[last - first]
                .typed
                .clone()
                .map_or("At the start".to_owned(), |it| format!("After {}", phrases::typed(&[it])));
            Some(Finding::read(
                dialect,
                Excerpt::until(&trial.run, last),
                format!("{when} {contrast}."),
            ))
        },
    );
    format(dialect, wording).or(difference).unwrap_or(Finding::HOLDS)
}

fn format(dialect: &Dialect, wording: &Wording) -> Option<Finding> {
    let trial = &dialect.first_game;
    let fail = |at, message| Some(Finding::read(dialect, Excerpt::until(&trial.run, at), message));
    if let Some((typed, cell)) =
        wording.moves().iter().find(|(typed, cell)| *typed != dialect.lines(*cell))
    {
        let shown =
            trial.game.turns.iter().find(|turn| turn.cell == *cell).unwrap_or(&trial.game.turns[0]);
        let (expected, needed) = (phrases::typed(typed), phrases::typed(&dialect.lines(*cell)));
        return fail(
            shown.reply,
            format!(
                "A move in {} should be typed as {expected}, but the program needs {needed}.",
                phrases::cell(*cell)
            ),
        );
    }
    let [human, computer] =
        [Player::One, Player::Two].map(|side| dialect.letter(side).to_ascii_uppercase());
    let [usual_human, usual_computer] =
        wording.fixed_marks().filter(|_| dialect.opponent == Opponent::Computer)?;
    let message = format!(
        "The human should be {usual_human} and the computer {usual_computer}, but they are {human} and {computer}."
    );
    fail(trial.game.turns[0].reply, message)
        .filter(|_| [human, computer] != [usual_human, usual_computer])
}

fn passages<'a>(survey: &'a Survey, wording: &Wording, failed: &[Check]) -> Vec<Passage<'a>> {
    let is_sound = |checks: &[Check]| !checks.iter().any(|check| failed.contains(check));
    let (main, mut passages) = (survey.dialect(), Vec::new());
    let parts = main.syntax.line_count();
    for entrance in &survey.entrances {
        let (dialect, trial) = (&entrance.dialect, &entrance.dialect.first_game);
        let opening = wording.opening(&trial.run.exchanges[..=trial.game.opening], Moment::Start);
        passages.extend(opening.into_iter().map(|(at, moment)| (dialect, trial, at, at, moment)));
        for trial in entrance.games.iter().filter(|it| it.is_sound()) {
            for turn in
                trial.game.turns.iter().filter(|it| it.sight == Sight::Shown || it.answer.is_none())
            {
                let checks = match turn.after.outcome() {
                    Some(Outcome::Tie) => &[Check::Tie, Check::Replay][..],
                    Some(_) => &[Check::Wins, Check::Replay],
                    None => &[],
                };
                let moment = Moment::of_move(
                    turn.after.outcome(),
                    turn.before.turn(),
                    turn.answer.is_some(),
                    dialect.opponent == Opponent::Computer,
                );
                passages.extend(is_sound(checks).then_some((
                    dialect,
                    trial,
                    turn.reply + 1 - parts,
                    turn.reply,
                    moment,
                )));
            }
        }
    }
    for refusal in
        survey.refusals.iter().filter(|it| parts == 1 && is_sound(&[check_of(&it.mistake)]))
    {
        let entry = refusal
            .trial
            .game
            .bad_entries
            .first()
            .filter(|it| !refusal.trial.run.exchanges[it.reply].prompt().is_empty());
        passages.extend(entry.map(|it| {
            (main, &refusal.trial, it.reply, it.reply, Moment::Refusal(check_of(&refusal.mistake)))
        }));
    }
    for replay in survey
        .replay
        .iter()
        .filter(|_| is_sound(&[Check::Replay, Check::FirstPlayer, Check::Tally, Check::Runs]))
    {
        if let Some(attempt) =
            replay.yes.last().filter(|it| it.answer.is_some() && it.starts_afresh())
        {
            let at = attempt.before.game.last + 1;
            passages.push((main, &attempt.before, at, at, Moment::Again));
        }
        if let Some(trial) = replay.no.last().map(|it| &it.before) {
            passages.push((
                main,
                trial,
                trial.game.last + 1,
                trial.run.exchanges.len() - 1,
                Moment::Quit,
            ));
        }
    }
    passages
}
