//! `first-player`: the user is asked who moves first, and obeyed, in every game.

use crate::experiment::{Experiment, Fault, Puzzle, Starts};
use crate::explore::Wording;
use crate::interface::Opponent;
use crate::observations::{Branch, Branches, Observations, ObstacleKind, Setup};
use crate::prose;
use crate::record::{Excerpt, Likeness, Prompt};

pub(super) fn check(observations: &Observations, wording: &Wording) -> Vec<Experiment> {
    let main = observations.main();
    if main.interface.opponent == Opponent::Human {
        return vec![Experiment::diverges_overall(Fault::NoComputer, main.first_game().excerpt())];
    }
    let Some(branches) = &observations.branches else { return vec![Experiment::OUT_OF_TIME] };
    let Some(step) = branches.step else {
        let fault = Fault::NoChoiceOfStarter(who_starts(observations));
        return vec![Experiment::diverges_overall(fault, main.first_game().beginning())];
    };
    if observations.setups.len() < 2 {
        return vec![no_answer_changes_it(observations, branches, step)];
    }
    if branches.is_incidental {
        let fault = Fault::StarterFollowsFrom(asked(main, step));
        return vec![Experiment::diverges_overall(fault, main.first_game().beginning())];
    }
    let mut experiments: Vec<Experiment> =
        observations.setups.iter().map(|setup| is_obeyed(setup, step, wording)).collect();
    experiments.extend(later_games(observations, step));
    experiments
}

/// The line that puts a question: the last with a question mark, or else the last sentence.
fn asked(setup: &Setup, step: usize) -> String {
    let screen = &setup.interface.way_in[step].asked;
    let question = screen.lines.iter().rev().take(5).find(|line| line.contains('?'));
    let sentence = screen.lines.iter().rev().take(2).find(|line| prose::words(line).len() > 2);
    question.or(sentence).map_or(screen.prompt(), |line| line.trim()).to_owned()
}

fn who_starts(observations: &Observations) -> Starts {
    let starter = observations.main().starter();
    let mut starters = observations
        .games()
        .flat_map(|trial| [trial.game.seen_starter(), trial.game.starter_of_another_deal])
        .flatten();
    let name = observations.interface().name(starter);
    if starters.any(|side| side != starter) {
        Starts::EitherSide
    } else if observations.games().all(|trial| trial.game.seen_starter().is_some()) {
        Starts::Always(name)
    } else {
        Starts::WhereSeen(name)
    }
}

fn no_answer_changes_it(
    observations: &Observations,
    branches: &Branches,
    step: usize,
) -> Experiment {
    let main = observations.main();
    let asked = asked(main, step);
    let mut tried: Vec<&Branch> =
        branches.tried.iter().filter(|branch| branch.step == step).collect();
    // An answer that was not offered may go wrong in any way.
    if tried.iter().any(|branch| branch.is_promised) {
        tried.retain(|branch| branch.is_promised);
    } else {
        tried.retain(|branch| branch.found.is_ok());
    }
    let Some(Branch { answer, found, .. }) =
        tried.into_iter().min_by_key(|branch| branch.found.is_ok())
    else {
        return Experiment::unclear(Puzzle::NoOtherStarter(asked), main.first_game().beginning());
    };
    match found {
        Err(obstacle) if obstacle.kind == ObstacleKind::Unknown => {
            Experiment::unclear(Puzzle::NoOtherStarter(asked), obstacle.excerpt.clone())
        }
        Err(obstacle) => {
            let fault = Fault::AnswerGivesNoGame { asked, answer: answer.clone() };
            Experiment::diverges(fault, obstacle.excerpt.clone())
        }
        Ok(other) => {
            let answers = [main.interface.way_in[step].answer.clone(), answer.clone()];
            let starter = if other.starter() == main.starter() {
                who_starts(observations)
            } else {
                Starts::EitherSide
            };
            let fault = Fault::AnswersStartAlike { asked, answers, starter };
            Experiment::diverges_overall(fault, other.first_game().beginning())
        }
    }
}

/// One answer always gives one starter: the same as in the sample runs, if they have the question.
fn is_obeyed(setup: &Setup, step: usize, wording: &Wording) -> Experiment {
    let (asked, answer) = (asked(setup, step), setup.interface.way_in[step].answer.clone());
    let other = Some(setup.starter().other());
    if let Some(trial) = setup.games.iter().find(|trial| trial.game.seen_starter() == other) {
        return Experiment::diverges(Fault::StarterVaries { asked, answer }, trial.beginning());
    }
    let prompt = setup.interface.way_in[step].asked.prompt();
    let meant = wording.starter(prompt, &answer).or(wording.starter(&asked, &answer));
    if meant.is_some_and(|side| side != setup.starter()) {
        let starter = setup.interface.name(setup.starter());
        let fault = Fault::WrongStarter { asked, answer, starter, game: 1 };
        return Experiment::diverges_overall(fault, setup.first_game().beginning());
    }
    Experiment::AGREES
}

fn later_games(observations: &Observations, step: usize) -> Vec<Experiment> {
    let question = &observations.interface().way_in[step].asked;
    let words = prose::shape(&asked(observations.main(), step));
    let mut experiments = Vec::new();
    for series in observations.replay.iter().flat_map(|replay| &replay.series) {
        for (pair, game) in series.games.windows(2).zip(2..) {
            let ((_, before), (setup, trial)) = (&pair[0], &pair[1]);
            let setup = &observations.setups[*setup];
            let between = &trial.run.exchanges[before.game.last..trial.game.opening];
            let is_asked = between.iter().any(|screen| {
                let (prompt, first) = (Prompt::of(screen), Prompt::of(question));
                // Two menus may both end in "Choice:".
                let has_the_words = prose::shapes(&screen.lines).contains(&words);
                let likeness = prompt.likeness(&first);
                let is_another_question = setup
                    .interface
                    .way_in
                    .iter()
                    .any(|other| prompt.likeness(&Prompt::of(&other.asked)) > likeness);
                likeness > Likeness::Unlike && (has_the_words || !is_another_question)
            });
            experiments.push(if !is_asked {
                let between = between.iter().map(|screen| screen.lines.clone()).collect();
                let fault =
                    Fault::StarterNotAskedAgain { game, asked: question.lines.clone(), between };
                Experiment::diverges(fault, Excerpt::until(&trial.run, trial.game.opening))
            } else if trial.is_sound() && trial.game.first != setup.starter() {
                let fault = Fault::WrongStarter {
                    asked: asked(setup, step),
                    answer: setup.interface.way_in[step].answer.clone(),
                    starter: setup.interface.name(trial.game.first),
                    game,
                };
                Experiment::diverges(fault, trial.beginning())
            } else {
                Experiment::AGREES
            });
        }
    }
    experiments
}
