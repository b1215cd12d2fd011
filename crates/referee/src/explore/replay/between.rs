//! The questions between the end of one game and the next, or the end of the run.

use anyhow::Result;

use crate::dialect::{Opponent, Reading};
use crate::explore::driver::Live;
use crate::perceive::lexicon::TOTALS;
use crate::perceive::{Offer, Question, Topic, prose};
use crate::record::Exchange;

/// How many questions that were not met before may stand in the way.
const NEW_QUESTIONS: usize = 3;

/// A way to another game.
pub(super) struct Again {
    pub answer: Option<String>,
    /// The opening question at which the program takes up again; without one, its prompts tell.
    pub from_step: Option<usize>,
}

impl Again {
    /// Whether the program ends up waiting for what should be a move.
    pub fn enter(&self, live: &mut Live, reading: &Reading) -> Result<bool> {
        let asked = live.last().clone();
        if let Some(answer) = &self.answer {
            live.send(answer)?;
        }
        if let Some(step) = self.from_step {
            live.send_all(&reading.answers()[step.min(reading.way_in.len())..])?;
            return Ok(live.last().waits());
        }
        let mut rest = reading.clone();
        for _ in 0..reading.way_in.len() + NEW_QUESTIONS {
            let now = live.last();
            let is_an_opening_question =
                rest.way_in.iter().any(|step| tail(&step.asked) == tail(now));
            if !now.waits() || reading.asks_for_a_move(now) && !is_an_opening_question {
                break;
            }
            let question = Question::read(&now.lines);
            let answer = match known_answer(&rest, now) {
                Some((step, answer)) => {
                    rest.way_in.drain(..=step);
                    answer
                }
                None if now.prompt() == asked.prompt() || question.topic == Topic::Move => break,
                None => question
                    .ways_in(reading.opponent == Opponent::Computer)
                    .first()
                    .map_or(String::new(), |it| it.key.clone()),
            };
            live.send(&answer)?;
        }
        let now = live.last();
        Ok(reading.asks_for_a_move(now)
            || now.waits()
                && Question::read(&now.lines).topic == Topic::Move
                && now.prompt() != asked.prompt())
    }
}

/// Says no, looks at the totals if a menu has them, and takes any further way out that is offered.
pub(super) fn leave(live: &mut Live, reading: &Reading, answer: &str) -> Result<()> {
    let asked = live.last().clone();
    let mut has_looked = look_at_the_totals(live)?;
    live.send(answer)?;
    for _ in 0..NEW_QUESTIONS {
        let now = live.last();
        if !now.waits()
            || tail(now).last() == tail(&asked).last() && prose::has_words(now.prompt())
            || reading.asks_for_a_move(now)
        {
            break;
        }
        has_looked = has_looked || look_at_the_totals(live)?;
        let question = Question::read(&live.last().lines);
        match question.offers_to_quit().first() {
            Some(offer) => live.send(&offer.key)?,
            None if known_answer(reading, live.last()).is_none() => live.send("")?,
            None => break,
        }
    }
    Ok(())
}

fn look_at_the_totals(live: &mut Live) -> Result<bool> {
    let question = Question::read(&live.last().lines);
    let is_an_item = |offer: &&&Offer| {
        offer.words.first() == Some(&offer.key.to_lowercase()) && question.offers.len() > 2
    };
    let key = question.offers_with(TOTALS).iter().find(is_an_item).map(|offer| offer.key.clone());
    key.map_or(Ok(false), |key| live.send(&key).map(|()| true))
}

/// The step of the way in that has this prompt, and its answer.
pub(super) fn known_answer(reading: &Reading, asked: &Exchange) -> Option<(usize, String)> {
    let find = |is_it: &dyn Fn(&Exchange) -> bool| {
        reading.way_in.iter().position(|step| is_it(&step.asked))
    };
    let shape = prose::shape(asked.prompt());
    let step = find(&|it| tail(it) == tail(asked))
        .or_else(|| find(&|it| it.prompt() == asked.prompt() && prose::has_words(it.prompt())))
        .or_else(|| {
            find(&|it| prose::shape(it.prompt()) == shape && prose::has_words(it.prompt()))
        })?;
    Some((step, reading.way_in[step].answer.clone()))
}

/// The last two lines that are not blank.
fn tail(exchange: &Exchange) -> Vec<&str> {
    let lines: Vec<&str> =
        exchange.lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect();
    lines[lines.len().saturating_sub(2)..].to_vec()
}
