//! What comes after a game: another one, leaving, and whole series.

mod between;

use std::rc::Rc;

use anyhow::Result;
use tictactoe_assignment::Assignment;
use tictactoe_core::Player::{One, Two};
use tictactoe_core::{Cell, Game, Outcome};

use super::answers::{Hints, known_answer};
use super::driver::{Driver, Live};
use super::endings;
use super::pilot::Pilot;
use super::play::{self, AtTheEnd};
use super::wording::Moment;
use super::words::lexicon::{NO, USUAL_NO, USUAL_YES, Words, YES};
use super::words::{Offer, Question};
use crate::interface::{Interface, Opponent};
use crate::observations::{self, Attempt, Observations, Offered, Replay, Results, Series, Totals};
use crate::prose;
use crate::record::{Exchange, Finish, Likeness, OUTCOMES, Played, Position, Prompt, State, Trial};
use crate::strategy::{Computer, Goal};
use between::Again;

const X: Outcome = Outcome::Win(One);
const O: Outcome = Outcome::Win(Two);
const TIE: Outcome = Outcome::Tie;

/// The counts differ and the last game is the same, so that only the totals set the two ends apart.
const LONG_SERIES: [&[Outcome]; 2] =
    [&[TIE, X, O, X, TIE, O, X, O, X], &[X, TIE, O, TIE, X, O, X, X, TIE, X, X]];
/// Without totals to look for, it is enough that a full board and each kind of win come before a game.
const SERIES_WITHOUT_TOTALS: &[Outcome] = &[TIE, O, X, TIE, X];
/// Played only after something has gone wrong, to find the shortest run that shows it.
const PAIRS: [&[Outcome]; 6] = [&[X, X], &[X, O], &[O, O], &[O, TIE], &[TIE, X], &[TIE, TIE]];

/// The share of a program's remaining time that looking for a way to leave may take.
const SHARE: f64 = 0.5;

/// An answer to the question after a game, and whether the question offers it.
type Candidate = (String, Offered);

struct AfterGame<'a> {
    driver: &'a Driver<'a>,
    observations: &'a Observations,
    interface: &'a Interface,
    avoid: Vec<Goal>,
    computer: Computer,
    at_the_end: AtTheEnd,
}

pub(super) fn explore(
    driver: &Driver,
    assignment: Assignment,
    hints: Hints,
    observations: &Observations,
) -> Result<Replay> {
    let mut replay = Replay::default();
    let Some(model) = OUTCOMES.into_iter().find_map(|outcome| model(observations, outcome)) else {
        return Ok(replay);
    };
    let (interface, restarts) = (observations.interface(), model.game.finish == Finish::Restarts);
    let after_game = AfterGame {
        driver,
        observations,
        interface,
        avoid: endings::troubled(observations.games()),
        computer: observations::computer(observations.games()),
        at_the_end: if restarts { AtTheEnd::Restart } else { AtTheEnd::Look },
    };
    // A board may be drawn with quotes and names, which are no offers.
    let said: Vec<String> =
        interface.said(model.ending()).into_iter().map(|line| line.text).collect();
    let question = Question::read(&said);
    let in_the_samples = |moment| hints.wording?.answer(model.ending().prompt(), moment);
    let known = in_the_samples(Moment::Again)
        .or(known_answer(&interface.way_in, model.ending()).map(|(_, answer)| answer));
    let yes = candidates(
        known,
        &question.offers_to_go_on(),
        usual(&USUAL_YES, YES, &question, interface),
        &question,
    );
    let again = after_game.find_again(
        model,
        if restarts { vec![None] } else { yes.into_iter().map(Some).collect() },
        &mut replay,
    )?;

    let offers_a_way_out = !question.offers_to_quit().is_empty();
    if !restarts || offers_a_way_out {
        let no = candidates(
            in_the_samples(Moment::Quit),
            &question.offers_to_quit(),
            usual(&USUAL_NO, NO, &question, interface),
            &question,
        );
        after_game.find_way_out(model, no, &question, &mut replay)?;
    }
    // A farewell that is followed by more play may still hold the totals.
    let stop = replay.way_out().or(farewell(&replay)).and_then(|attempt| attempt.answer.clone());
    replay.hides_its_farewell =
        stop.is_none() && (offers_a_way_out || !restarts && question.is_about_going_on());
    after_game.all_series(assignment, again.as_ref(), stop.as_deref(), &mut replay)?;
    Ok(replay)
}

/// The shortest sound game of a kind after which the program waits, among those that end in its
/// usual words.
fn model(observations: &Observations, outcome: Outcome) -> Option<&Trial> {
    let mut ends: Vec<(&Trial, Vec<String>)> = Vec::new();
    for trial in &observations.main().games {
        if trial.game.outcome() == Some(outcome) && trial.ending().waits() {
            ends.push((trial, prose::shapes(&trial.ending().lines)));
        }
    }
    let is_rare =
        |own: &Vec<String>| ends.iter().filter(|(_, words)| words == own).count() * 2 <= ends.len();
    let shortest =
        ends.iter().min_by_key(|(trial, words)| (is_rare(words), trial.game.turns.len()));
    shortest.map(|&(trial, _)| trial)
}

/// The usual answer, if a game is followed by one of the opening questions. Another menu that ends
/// in the same "Choice:" is none.
fn opening_answer(interface: &Interface, asked: &Exchange) -> Option<String> {
    let (step, answer) = known_answer(&interface.way_in, asked)?;
    let opening = &interface.way_in[step].asked;
    let has_its_offers =
        Question::read(&opening.lines).offers == Question::read(&asked.lines).offers;
    let is_alike = Prompt::of(opening).likeness(&Prompt::of(asked)) >= Likeness::SameLastTwoLines;
    (is_alike || has_its_offers || asked.prompt().contains('?')).then_some(answer)
}

/// The first attempt to leave, if the program says something to it that it does not say to a yes.
fn farewell(replay: &Replay) -> Option<&Attempt> {
    let (yes, no) = (replay.yes.last()?, replay.no.first()?);
    let (usual, reply) = (yes.reply()?, no.reply()?);
    let is_new = |line: &String| prose::has_words(line) && !usual.lines.contains(line);
    (reply.prompt() != no.before.ending().prompt() && reply.lines.iter().any(is_new)).then_some(no)
}

/// The usual answers, after those of the same meaning that this program has used or taken.
fn usual(
    answers: &[&str],
    meaning: Words,
    question: &Question,
    interface: &Interface,
) -> Vec<String> {
    let mut usual = [question.own_words(), interface.answers()].concat();
    usual.retain(|word| meaning.has(&word.to_lowercase()));
    usual.extend(answers.iter().map(|&answer| answer.to_owned()));
    usual
}

/// `meant` are the offers that seem to do what is wanted.
fn candidates(
    known: Option<String>,
    meant: &[&Offer],
    usual: Vec<String>,
    question: &Question,
) -> Vec<Candidate> {
    let mut answers = Vec::from_iter(known);
    answers.extend(meant.iter().map(|offer| offer.key.clone()));
    answers.extend(
        meant.iter().flat_map(|offer| [offer.key.to_lowercase(), offer.key.to_uppercase()]),
    );
    answers.extend(usual);
    let marked = question.offers.iter().filter(|offer| offer.is_marked);
    answers.extend(
        marked.take(6).chain(question.offers.iter().take(6)).map(|offer| offer.key.clone()),
    );
    if question.offers.len() < 2 {
        answers.extend(question.own_words());
    }
    let mut candidates: Vec<Candidate> = Vec::new();
    for answer in answers {
        let lower = answer.to_lowercase();
        let is_plain = |offer: &&Offer| {
            offer.key == answer
                && (offer.is_marked
                    || YES.has(&lower)
                    || NO.has(&lower)
                    || !prose::is_number(&answer) && answer.len() == 1)
        };
        // In "y-yes" the word is offered as well as the key.
        let is_listed = |offer: &Offer| {
            offer.key == answer
                || offer.key.len() == 1 && answer.len() > 1 && offer.words.contains(&answer)
        };
        let offered = if meant.iter().any(is_plain) {
            Offered::ForThis
        } else if question.offers.iter().any(is_listed) {
            Offered::Yes
        } else {
            Offered::No
        };
        if candidates.iter().all(|(known, _)| *known != answer) {
            candidates.push((answer, offered));
        }
    }
    candidates
}

impl AfterGame<'_> {
    fn find_again(
        &self,
        model: &Trial,
        answers: Vec<Option<Candidate>>,
        replay: &mut Replay,
    ) -> Result<Option<Again>> {
        let mut tries: Vec<(&Option<Candidate>, Option<usize>)> =
            answers.iter().map(|answer| (answer, None)).collect();
        // Where prompts cannot be told apart, only trying shows which questions come again.
        for answer in answers.iter().take(2) {
            tries.extend((0..=self.interface.way_in.len()).map(|step| (answer, Some(step))));
        }
        let opening_answer = opening_answer(self.interface, model.ending());
        for (candidate, from_step) in tries {
            let answer = candidate.as_ref().map(|(answer, _)| answer.clone());
            let again = Again {
                is_an_opening_answer: answer.is_some() && answer == opening_answer,
                answer,
                from_step,
            };
            let go_on = |live: &mut Live| {
                if again.enter(live, self.interface)? {
                    self.first_move(live, model).map(Some)
                } else {
                    Ok(None)
                }
            };
            replay.yes.extend(self.attempt(model, candidate.clone(), go_on)?);
            if replay.yes.last().is_some_and(Attempt::starts_afresh) {
                return Ok(Some(again));
            }
        }
        Ok(None)
    }

    fn find_way_out(
        &self,
        model: &Trial,
        answers: Vec<Candidate>,
        question: &Question,
        replay: &mut Replay,
    ) -> Result<()> {
        let limit = self.driver.allowance(SHARE);
        for (answer, offered) in answers {
            if self.driver.share_spent() > limit {
                replay.was_cut_short = true;
                break;
            }
            let leave =
                |live: &mut Live| between::leave(live, self.interface, &answer).map(|()| None);
            let Some(attempt) = self.attempt(model, Some((answer.clone(), offered)), leave)? else {
                continue;
            };
            // An answer that was never offered may well be of a kind that the program cannot read.
            let Trial { run, game } = &attempt.before;
            let is_misread = matches!(&run.last().state, State::Crashed(crash) if crash.may_be_from_input)
                && (run.exchanges.len() == game.last + 2 && !question.offers.is_empty()
                    || self.interface.asks_for_a_move(model.ending()));
            if offered != Offered::No || !is_misread {
                replay.no.push(attempt);
            }
            if replay.way_out().is_some() {
                break;
            }
        }
        Ok(())
    }

    /// A move in a cell that the last game left free, so that a board that was kept takes it too.
    fn first_move(&self, live: &mut Live, model: &Trial) -> Result<Played> {
        let (last, unplayable) =
            (Position::of(model.game.end()), self.interface.unplayable_cells());
        let free = Cell::ALL
            .into_iter()
            .find(|&cell| last.get(cell).is_none() && !unplayable.contains(&cell));
        let script = free.map(|cell| (Game::new(One), cell)).into_iter().collect();
        let pilot = Pilot { script, most_moves: Some(1), ..Pilot::to(&[Goal::Finish]) };
        play::game(live, self.interface, &pilot, self.at_the_end)
    }

    /// Plays a game like the model, and goes on from its end.
    fn attempt(
        &self,
        model: &Trial,
        candidate: Option<Candidate>,
        go_on: impl Fn(&mut Live) -> Result<Option<Played>>,
    ) -> Result<Option<Attempt>> {
        // Only a program whose dice cannot be fixed needs more than one try.
        for _ in 0..3 {
            let mut live = self.driver.start(model.run.seed, &self.interface.answers())?;
            let game = play::game(
                &mut live,
                self.interface,
                &self.pilot(Some(model), &[Goal::Finish]),
                self.at_the_end,
            )?;
            if game.outcome().is_some() && live.last().waits() {
                let after = go_on(&mut live)?;
                let (answer, offered) = candidate.unzip();
                let before = Trial { run: live.end(), game };
                return Ok(Some(Attempt {
                    before,
                    answer,
                    offered: offered.unwrap_or(Offered::No),
                    after,
                }));
            }
        }
        Ok(None)
    }

    fn all_series(
        &self,
        assignment: Assignment,
        again: Option<&Again>,
        stop: Option<&str>,
        replay: &mut Replay,
    ) -> Result<()> {
        let has_totals = assignment == Assignment::Assignment9;
        let stops = replay.way_out().is_some();
        let play = |plans: &[&[Outcome]], series: &mut Vec<Series>| -> Result<()> {
            for plan in plans {
                series.extend(self.series(plan, again, stop, stops)?);
            }
            Ok(())
        };
        let series = &mut replay.series;
        if again.is_some() {
            play(if has_totals { &LONG_SERIES } else { &[SERIES_WITHOUT_TOTALS] }, series)?;
        }
        let goes_wrong = series.iter().any(|series| {
            !series.is_whole && series.games.len() > 2
                || series.was_told_to_stop && series.last_game().run.last().waits()
        });
        let names = Results::learn(self.observations.main()).names;
        let totals = Totals::of(self.interface, &names, series);
        let lacks_totals =
            has_totals && totals.as_ref().is_none_or(|(totals, _)| !totals.missing().is_empty());
        let has_numbers = totals.is_some_and(|(_, [first, _])| !first.numbers().is_empty());
        if lacks_totals {
            play(&[&[X], &[O], &[TIE]], series)?;
        }
        if goes_wrong || lacks_totals && has_numbers {
            play(&PAIRS, series)?;
        }
        Ok(())
    }

    /// `stop` is typed at the end, and `stops` says whether it ends the run after one game.
    fn series(
        &self,
        plan: &[Outcome],
        again: Option<&Again>,
        stop: Option<&str>,
        stops: bool,
    ) -> Result<Option<Series>> {
        let setups = &self.observations.setups;
        let is_possible = |outcome: &&Outcome| {
            model(self.observations, **outcome).is_some()
                || self.interface.opponent == Opponent::Computer
        };
        let mut live = self.driver.start(0, &self.interface.answers())?;
        let (mut games, mut is_whole) = (Vec::new(), true);
        for (index, &outcome) in plan.iter().filter(is_possible).enumerate() {
            let (mut setup, asked) = (index % setups.len(), live.at());
            if index > 0
                && let Some(again) = again
            {
                is_whole = again.enter(&mut live, &setups[setup].interface)?;
            }
            if !is_whole {
                break;
            }
            // A question that is not asked again leaves the first choice in force.
            let was_typed = |answer: &String| {
                (asked + 1..=live.at()).any(|later| live.exchange(later).typed() == answer)
            };
            let answers = setups[setup].interface.answers();
            if answers
                .iter()
                .zip(self.interface.answers())
                .any(|(answer, usual)| *answer != usual && !was_typed(answer))
            {
                setup = 0;
            }
            let goals =
                [if let Outcome::Win(side) = outcome { Goal::Win(side) } else { Goal::Tie(None) }];
            let pilot = self.pilot(model(self.observations, outcome), &goals);
            let game = play::game(&mut live, &setups[setup].interface, &pilot, self.at_the_end)?;
            is_whole = game.outcome().is_some() && live.last().waits();
            games.push((setup, game));
            if !is_whole {
                break;
            }
        }
        if is_whole && let Some(answer) = stop {
            between::leave(&mut live, self.interface, answer)?;
        }
        let run = live.end();
        let games: Vec<(usize, Trial)> = games
            .into_iter()
            .map(|(setup, game)| (setup, Trial { run: Rc::clone(&run), game }))
            .collect();
        Ok((!games.is_empty()).then_some(Series {
            games,
            is_whole,
            was_told_to_stop: is_whole && stops,
        }))
    }

    fn pilot<'a>(&'a self, model: Option<&Trial>, goals: &'a [Goal]) -> Pilot<'a> {
        let pilot = model.map(Pilot::repeating).unwrap_or_default();
        Pilot { goals, avoid: &self.avoid, computer: Some(&self.computer), ..pilot }
    }
}
