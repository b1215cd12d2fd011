//! `occupied`, `off-board` and `bad-input`: a mistake is refused, and costs nothing.

use tictactoe_assignment::Check;

use crate::experiment::{Effect, Experiment, Fault};
use crate::interface::{Interface, Opponent, QuirkKind};
use crate::observations::{Observations, Refusal};
use crate::record::{BadEntry, Excerpt, Finish, Position, Sight};

pub(super) fn check(observations: &Observations, check: Check) -> Vec<Experiment> {
    let interface = observations.interface();
    let mut experiments = Vec::new();
    for refusal in observations.refusals.iter().flatten() {
        if refusal.mistake.check() == check && !refusal.trial.game.bad_entries.is_empty() {
            experiments.push(mistake(observations, refusal));
        }
    }
    if observations.refusals.is_none() {
        experiments.push(Experiment::OUT_OF_TIME);
    } else if experiments.is_empty() {
        experiments.push(Experiment::HIDDEN);
    }
    for quirk in &interface.quirks {
        if check == Check::OffBoard && quirk.kind == QuirkKind::Refused {
            let fault =
                Fault::FreeCellRefused { typed: interface.lines(quirk.cell), cell: quirk.cell };
            experiments.push(Experiment::diverges(fault, quirk.excerpt.clone()));
        }
    }
    experiments
}

fn mistake(observations: &Observations, refusal: &Refusal) -> Experiment {
    let (interface, game) = (observations.interface(), &refusal.trial.game);
    let Some(departure) = refusal.departure() else { return Experiment::AGREES };
    // A computer that has gone another way than in the control may have met a fault of its own.
    let is_the_computers = interface.opponent == Opponent::Computer
        && !matches!(game.finish, Finish::Upset(_))
        && observations.explains(game);
    if is_the_computers {
        return Experiment::AGREES;
    }
    let Some(entry) = refusal.culprit(departure) else { return Experiment::AGREES };
    // The first of two different mistakes was refused when it came alone, so it tells nothing new.
    if refusal.follows_another_kind && entry.in_a_row == 1 {
        return Experiment::AGREES;
    }
    let fault = Fault::MistakeNotRefused {
        typed: entry.lines.clone(),
        mistake: refusal.mistake.clone(),
        in_a_row: entry.in_a_row,
        effect: effect(interface, refusal, entry, departure),
    };
    Experiment::diverges(fault, Excerpt::until(&refusal.trial.run, departure))
}

fn effect(interface: &Interface, refusal: &Refusal, entry: &BadEntry, departure: usize) -> Effect {
    let (game, reply) = (&refusal.trial.game, &refusal.trial.run.exchanges[departure]);
    if let Finish::Upset(Some(board)) = game.finish {
        let (before, other) = (Position::of(entry.game), entry.game.turn().other());
        let is_the_others_move = board.adds_to(before)
            && matches!(board.differences(before)[..], [cell] if board.get(cell) == Some(other));
        let board = interface.draw(board);
        return if is_the_others_move {
            Effect::TurnPasses(board)
        } else {
            Effect::BoardChanges(board)
        };
    }
    if game.finish == Finish::Upset(None) || reply.state.is_broken() {
        return if departure == entry.reply { Effect::Stops } else { Effect::StopsLater };
    }
    let turn = game.turns.iter().find(|turn| turn.reply == departure);
    match (game.finish, turn.map(|turn| (turn, turn.sight))) {
        (_, Some((turn, Sight::Other(board))))
            if board.get(turn.cell) == Some(turn.before.turn().other()) =>
        {
            Effect::TurnPasses(interface.draw(board))
        }
        (Finish::StopsEarly, _) => Effect::EndsEarly,
        (_, Some((_, Sight::Other(board)))) => Effect::WrongBoardLater(interface.draw(board)),
        (_, Some((_, Sight::Absent | Sight::Unread))) => Effect::NextMoveNotShown,
        (Finish::Unanswered, _) => Effect::ComputerPasses,
        _ if game.goes_on() => Effect::DoesNotEnd,
        _ => Effect::EndsOtherwise,
    }
}
