//! What comes after a game: another one, leaving, and whole series.

mod between;

use std::rc::Rc;

use anyhow::Result;
use tictactoe_core::Player::One;
use tictactoe_core::{Cell, Game, Outcome};

use super::answers::Hints;
use super::driver::{Driver, Live, in_time};
use super::endings;
use super::pilot::Pilot;
use super::play::{self, AtTheEnd};
use crate::dialect::{Opponent, Reading};
use crate::perceive::lexicon::{NO, USUAL_NO, USUAL_YES, Words, YES};
use crate::perceive::{Offer, Question, prose};
use crate::record::{Finish, OUTCOMES, Played, Position, State, Trial, Turn};
use crate::strategy::{Computer, Goal};
use crate::survey::{self, Attempt, Replay, Series, Survey};
use crate::wording::Moment;
use between::Again;
use tictactoe_assignment::Assignment;

/// Each digit is a game: a win for either side, or a tie. The counts differ, and the last game is
/// the same, so that only the totals set the two ends apart.
const SERIES: [&str; 2] = ["201021010", "02120100200"];
/// Without totals to look for, it is enough that a full board and each kind of win come before a game.
const SHORT_SERIES: &str = "21020";

/// The share of a program's remaining time that looking for a way to leave may take.
const SHARE: f64 = 0.5;

struct Sitting<'a> {
    driver: &'a Driver<'a>,
    survey: &'a Survey,
    avoid: Vec<Goal>,
    computer: Computer,
    at_the_end: AtTheEnd,
}

pub(super) fn explore(
    driver: &Driver,
    assignment: Assignment,
    hints: Hints,
    survey: &Survey,
) -> Result<Replay> {
    let mut replay = Replay::default();
    let models: Vec<&Trial> =
        (0..3).filter_map(|kind| model(survey, kind)).filter(|it| it.ending().waits()).collect();
    let Some(&model) = models.first() else { return Ok(replay) };
    let restarts = model.game.finish == Finish::Restarts;
    let sitting = Sitting {
        driver,
        survey,
        avoid: endings::troubled(survey.games()),
        computer: survey::computer(survey.games()),
        at_the_end: if restarts { AtTheEnd::Restart } else { AtTheEnd::Look },
    };
    let question = Question::read(&model.ending().lines);
    let typed =
        [Moment::Again, Moment::Quit].map(|it| hints.wording?.answer(model.ending().prompt(), it));
    let known = between::known_answer(survey.dialect(), model.ending()).map(|(_, it)| it);
    let yes = candidates(
        typed[0].clone().or(known),
        &question.offers_to_go_on(),
        &usual(&USUAL_YES, YES, &question, survey),
        &question,
    );
    let again = sitting.find_again(
        model,
        if restarts { vec![None] } else { yes.into_iter().map(Some).collect() },
        &mut replay.yes,
    )?;
    let mut no = candidates(
        typed[1].clone(),
        &question.offers_to_quit(),
        &usual(&USUAL_NO, NO, &question, survey),
        &question,
    );
    no.retain(|_| !restarts || !question.offers_to_quit().is_empty());
    let (mut quit, limit) = (None, driver.allowance(SHARE));
    for answer in no.into_iter().take_while(|_| driver.share_spent() <= limit) {
        // An answer that was never offered may well be of a kind that the program cannot read.
        let is_offered = question.offers.iter().any(|offer| offer.key == answer);
        let is_misread = |it: &Attempt| matches!(&it.before.run.last().state, State::Crashed(crash) if crash.may_be_from_input && it.before.run.exchanges.len() == it.before.game.last + 2);
        replay.no.extend(
            sitting
                .leave(model, &answer)?
                .filter(|it| is_offered || question.offers.is_empty() || !is_misread(it)),
        );
        if replay.no.last().is_some_and(|it| !it.before.run.last().waits()) {
            quit = Some(answer);
            break;
        }
    }
    // A farewell that is followed by more play may still hold the totals.
    let farewell = quit.clone().or_else(|| replay.farewell().map(str::to_owned));
    if let Some(again) = &again {
        for plan in
            if assignment == Assignment::Assignment9 { &SERIES[..] } else { &[SHORT_SERIES] }
        {
            replay.series.extend(in_time(sitting.series(plan, again, farewell.as_deref()))?);
        }
    }
    if let Some(answer) =
        quit.filter(|_| again.is_none() || replay.series.iter().any(|it| !it.is_whole))
    {
        for model in &models[1..] {
            replay.partings.extend(sitting.leave(model, &answer)?);
        }
    }
    Ok(replay)
}

/// The shortest sound game of a kind, among those that end in its usual words.
fn model(survey: &Survey, kind: usize) -> Option<&Trial> {
    let sound = survey
        .main()
        .games
        .iter()
        .filter(|it| it.is_sound() && it.game.outcome() == Some(OUTCOMES[kind]));
    let ends: Vec<(&Trial, Vec<String>)> =
        sound.map(|trial| (trial, prose::shapes(&trial.ending().lines))).collect();
    let is_rare =
        |own: &Vec<String>| ends.iter().filter(|(_, words)| words == own).count() * 2 <= ends.len();
    ends.iter()
        .min_by_key(|(trial, words)| (is_rare(words), trial.game.turns.len()))
        .map(|&(trial, _)| trial)
}

/// The usual answers, after those of the same meaning that this program has used or taken.
fn usual(answers: &[&str], meaning: Words, question: &Question, survey: &Survey) -> Vec<String> {
    let own = question.own_words().into_iter().chain(survey.dialect().answers());
    own.filter(|it| meaning.has(&it.to_lowercase()))
        .chain(answers.iter().map(|&it| it.to_owned()))
        .collect()
}

fn candidates(
    known: Option<String>,
    meant: &[&Offer],
    usual: &[String],
    question: &Question,
) -> Vec<String> {
    let keys = meant.iter().map(|offer| offer.key.clone());
    let other_case = keys.clone().flat_map(|key| [key.to_lowercase(), key.to_uppercase()]);
    let marked = question.offers.iter().filter(|offer| offer.is_marked);
    let others = marked.chain(&question.offers).take(6).map(|offer| offer.key.clone());
    let mut all: Vec<String> = Vec::new();
    for answer in known
        .into_iter()
        .chain(keys)
        .chain(other_case)
        .chain(usual.iter().cloned())
        .chain(others)
        .chain(question.own_words().into_iter().filter(|_| question.offers.len() < 2))
    {
        all.extend((!all.contains(&answer)).then_some(answer));
    }
    all
}

impl Sitting<'_> {
    fn find_again(
        &self,
        model: &Trial,
        answers: Vec<Option<String>>,
        attempts: &mut Vec<Attempt>,
    ) -> Result<Option<Again>> {
        let reading = self.survey.dialect();
        let by_prompt =
            answers.iter().map(|answer| Again { answer: answer.clone(), from_step: None });
        // Where prompts cannot be told apart, only trying shows which questions come again.
        let blind = answers.iter().take(2).flat_map(|answer| {
            (0..=reading.way_in.len())
                .map(|step| Again { answer: answer.clone(), from_step: Some(step) })
        });
        for again in by_prompt.chain(blind) {
            let first_move = |live: &mut Live| {
                if !again.enter(live, reading)? {
                    return Ok(None);
                }
                self.first_move(live, reading, model).map(Some)
            };
            attempts.extend(self.attempt(model, again.answer.as_deref(), first_move)?);
            if attempts.last().is_some_and(Attempt::starts_afresh) {
                return Ok(Some(again));
            }
        }
        Ok(None)
    }

    /// A move in a cell that the last game left free, so that a board that was kept takes it too.
    fn first_move(&self, live: &mut Live, reading: &Reading, model: &Trial) -> Result<Played> {
        let unplayable = reading.unplayable_cells();
        let free = Cell::ALL.into_iter().find(|&it| {
            Position::of(model.game.end()).get(it).is_none() && !unplayable.contains(&it)
        });
        let script: Vec<Turn> = free
            .iter()
            .map(|&cell| Turn { cell, before: Game::new(One), ..model.game.turns[0] })
            .collect();
        let pilot = Pilot {
            script: &script,
            goals: &[Goal::Finish],
            most_moves: Some(1),
            ..Pilot::default()
        };
        play::game(live, reading, &pilot, self.at_the_end)
    }

    fn leave(&self, model: &Trial, answer: &str) -> Result<Option<Attempt>> {
        self.attempt(model, Some(answer), |live| {
            between::leave(live, self.survey.dialect(), answer).map(|()| None)
        })
    }

    /// Plays a game like the model, and goes on from its end.
    fn attempt(
        &self,
        model: &Trial,
        answer: Option<&str>,
        go_on: impl Fn(&mut Live) -> Result<Option<Played>>,
    ) -> Result<Option<Attempt>> {
        let reading = self.survey.dialect();
        for _ in 0..3 {
            let mut live = self.driver.start(model.run.seed, &reading.answers())?;
            let game = play::game(
                &mut live,
                reading,
                &self.pilot(Some(model), &[Goal::Finish]),
                self.at_the_end,
            )?;
            if game.outcome().is_some() && live.last().waits() {
                let after = go_on(&mut live)?;
                return Ok(Some(Attempt {
                    before: Trial { run: live.end(), game },
                    answer: answer.map(str::to_owned),
                    after,
                }));
            }
        }
        Ok(None)
    }

    fn series(&self, plan: &str, again: &Again, quit: Option<&str>) -> Result<Series> {
        let (entrances, main) = (&self.survey.entrances, self.survey.dialect());
        let is_possible = |kind: &usize| {
            model(self.survey, *kind).is_some_and(|it| it.ending().waits())
                || main.opponent == Opponent::Computer
        };
        let kinds: Vec<usize> =
            plan.bytes().map(|digit| usize::from(digit - b'0')).filter(is_possible).collect();
        let (mut live, mut games) = (self.driver.start(0, &main.answers())?, Vec::new());
        let mut is_whole = true;
        for (nth, &kind) in kinds.iter().enumerate() {
            let mut entrance = nth % entrances.len();
            let asked = live.at();
            if nth > 0 && !again.enter(&mut live, &entrances[entrance].dialect)? {
                is_whole = false;
                break;
            }
            // A question that is not asked again leaves the first choice in force.
            if !entrances[entrance]
                .dialect
                .answers()
                .iter()
                .zip(main.answers())
                .all(|(it, usual)| *it == usual || live.has_typed(it, asked))
            {
                entrance = 0;
            }
            let goal = [if let Outcome::Win(side) = OUTCOMES[kind] {
                Goal::Win(side)
            } else {
                Goal::Tie(None)
            }];
            let game = play::game(
                &mut live,
                &entrances[entrance].dialect,
                &self.pilot(model(self.survey, kind), &goal),
                self.at_the_end,
            )?;
            is_whole = game.outcome().is_some() && live.last().waits();
            games.push((entrance, game));
            if !is_whole {
                break;
            }
        }
        if let Some(answer) = quit.filter(|_| is_whole) {
            between::leave(&mut live, main, answer)?;
        }
        let run = live.end();
        let games = games
            .into_iter()
            .map(|(entrance, game)| (entrance, Trial { run: Rc::clone(&run), game }));
        Ok(Series { games: games.collect(), is_whole })
    }

    fn pilot<'a>(&'a self, model: Option<&'a Trial>, goals: &'a [Goal]) -> Pilot<'a> {
        let script = model.map_or(&[][..], |it| &it.game.turns);
        Pilot {
            script,
            goals,
            avoid: &self.avoid,
            computer: Some(&self.computer),
            ..Pilot::default()
        }
    }
}
