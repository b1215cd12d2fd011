//! `pieces`: the players choose their characters, and cannot have the same one.

use super::Checks;
use crate::experiment::{Experiment, Fault, Puzzle, Remark};
use crate::interface::Interface;
use crate::observations::{Choice, Clash, Observations, ObstacleKind, Pieces, Setup};
use crate::prose;
use crate::record::{Excerpt, Position, SIDES, Sight, Trial};

pub(super) fn check(checks: &Checks) -> Vec<Experiment> {
    let (observations, main) = (checks.observations, checks.observations.main());
    let Some(pieces) = &observations.pieces else { return vec![Experiment::OUT_OF_TIME] };
    let Some(last) = pieces.choices.last() else {
        let screens = main.interface.way_in.iter().map(|step| step.asked.lines.clone()).collect();
        let excerpt = Excerpt::until(&main.first_game().run, main.first_game().game.opening);
        return vec![Experiment::diverges(Fault::NoChoiceOfPieces(screens), excerpt)];
    };
    let mut experiments: Vec<Experiment> = Vec::new();
    for choice in &pieces.choices {
        // A character that was not offered need not work, if those that are offered do.
        if !choice.is_free || choice.is_shown() || !last.is_shown() {
            experiments.push(game_with(observations, choice).after_choosing(&choice.typed));
        }
    }
    experiments.extend(pieces.clashes.iter().map(|tried| clash(&main.interface, tried)));
    experiments.push(match &last.found {
        Some(Ok(setup)) => makes_a_difference(checks, pieces, last, setup),
        _ => Experiment::unclear(Puzzle::NoOtherPiece, Excerpt::whole(&last.way_in)),
    });
    if pieces.clashes.is_empty() {
        experiments.push(Experiment::remark(Remark::OnePieceChosen));
    }
    experiments
}

fn game_with(observations: &Observations, choice: &Choice) -> Experiment {
    let setup = match &choice.found {
        Some(Ok(setup)) => setup,
        Some(Err(obstacle)) if obstacle.kind != ObstacleKind::Unknown => {
            return Experiment::of_obstacle(obstacle);
        }
        None if choice.way_in.last().state.is_broken() => {
            return Experiment::diverges(Fault::BreaksOnPiece, Excerpt::whole(&choice.way_in));
        }
        _ => return Experiment::AGREES,
    };
    let all_is_well = observations.games().all(Trial::is_sound);
    let works_as_usual = |trial: &Trial| {
        observations
            .games()
            .any(|usual| usual.is_sound() && usual.game.cells() == trial.game.cells())
    };
    // The games with an offered piece are judged like any other, by `wins`.
    for trial in setup.games.iter().filter(|trial| choice.is_free && trial.game.winner().is_some())
    {
        let Some(turn) = trial.game.turns.last() else { continue };
        if !trial.is_sound() && (all_is_well || works_as_usual(trial)) {
            let board = (turn.sight == Sight::Shown)
                .then(|| setup.interface.draw(Position::of(turn.after)));
            return Experiment::diverges(Fault::PieceCannotWin(board), trial.excerpt());
        }
    }
    Experiment::AGREES
}

/// Where X always starts and the players go by their marks, choosing O rightly changes nothing that
/// can be seen. So the same game is a fault only if it names the players, or took any character.
fn makes_a_difference(
    checks: &Checks,
    pieces: &Pieces,
    last: &Choice,
    setup: &Setup,
) -> Experiment {
    let main = checks.observations.main();
    let took_any = pieces.choices.iter().any(|choice| choice.is_free && choice.found.is_some());
    let names_the_players =
        checks.results[0].names.0[0].len() > 1 || calls_the_chooser(main, last.step);
    let is_ignored = last.is_free && !last.is_shown()
        || (names_the_players || took_any) && game_screens(main) == game_screens(setup);
    if !is_ignored && !shows_another_character(main, last, setup) {
        return Experiment::AGREES;
    }
    let trial = setup.first_game();
    let second_move = trial.game.turns.get(1).unwrap_or(&trial.game.turns[0]);
    let fault = Fault::PieceIgnored {
        asked: main.interface.way_in[last.step].asked.prompt().to_owned(),
        typed: last.typed.clone(),
        shown: setup.interface.draw(Position::of(second_move.after)),
    };
    Experiment::diverges(fault, Excerpt::until(&trial.run, second_move.reply))
}

/// Whether the question has a capitalised word that is in the prompt of one side only.
fn calls_the_chooser(main: &Setup, step: usize) -> bool {
    let Trial { run, game } = main.first_game();
    let prompts = [game.opening, game.turns[0].reply]
        .map(|asked| prose::tokens(run.exchanges[asked].prompt()));
    let words = prose::tokens(main.interface.way_in[step].asked.prompt());
    let is_a_name = |word: &&&str| {
        let word = **word;
        word.starts_with(char::is_uppercase)
            && prose::has_words(word)
            && prompts[0].contains(&word) != prompts[1].contains(&word)
            && prompts[0].len() == prompts[1].len()
    };
    // A question that has both is naming the pieces, as in "Crosses or Noughts?".
    words.iter().filter(is_a_name).count() == 1
}

/// Whether the usual answer is its own mark on the board, and this answer of the same kind is not.
fn shows_another_character(main: &Setup, choice: &Choice, setup: &Setup) -> bool {
    let usual = &main.interface.way_in[choice.step].answer;
    let is_a_mark = |setup: &Setup, answer: &str| {
        let mut marks = SIDES.into_iter().filter_map(|side| setup.interface.layout.mark(side));
        marks.any(|mark| mark.eq_ignore_ascii_case(answer))
    };
    let typed = &choice.typed[0];
    is_a_mark(main, usual)
        && typed.chars().count() == 1
        && !prose::is_number(typed)
        && !is_a_mark(setup, typed)
}

/// The first prompt for a move, and every reply from then on.
fn game_screens(setup: &Setup) -> Vec<&str> {
    let Trial { run, game } = setup.first_game();
    let replies = run.exchanges[game.opening + 1..=game.last].iter().flat_map(|reply| &reply.lines);
    [run.exchanges[game.opening].prompt()].into_iter().chain(replies.map(String::as_str)).collect()
}

fn clash(interface: &Interface, Clash { run, reply, times }: &Clash) -> Experiment {
    let piece = run.exchanges[*reply].typed().to_owned();
    if !run.exchanges[*reply].waits() {
        return Experiment::diverges(Fault::ClashStops(piece), Excerpt::until(run, *reply));
    }
    let is_shared = |board: &Position| {
        SIDES.iter().any(|&side| Clash::MOVES.iter().all(|&cell| board.get(cell) == Some(side)))
    };

    match interface.boards(run.last()).into_iter().find(is_shared) {
        Some(board) => Experiment::diverges(
            Fault::ClashAccepted { piece, times: *times, shown: interface.draw(board) },
            Excerpt::whole(run),
        ),
        None => Experiment::AGREES,
    }
}
