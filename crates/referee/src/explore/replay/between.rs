//! The questions between the end of one game and the next, or the end of the run.

use anyhow::Result;

use crate::explore::answers::known_answer;
use crate::explore::driver::Live;
use crate::explore::words::lexicon::{RESET, TOTALS};
use crate::explore::words::{Offer, Question, Topic};
use crate::interface::{Interface, Opponent, Step};

use crate::record::{Exchange, Likeness, Prompt};

/// How many questions that were not met before may stand in the way.
const NEW_QUESTIONS: usize = 3;

/// A way to another game.
pub(super) struct Again {
    pub answer: Option<String>,
    /// Whether that is an opening question's answer. The question may decide who starts, so each
    /// setup then gives its own.
    pub is_an_opening_answer: bool,
    /// The opening question at which the program takes up again; without one, its prompts tell.
    pub from_step: Option<usize>,
}

impl Again {
    /// Whether the program ends up waiting for what should be a move.
    pub fn enter(&self, live: &mut Live, interface: &Interface) -> Result<bool> {
        let asked = live.last().clone();
        let mut steps = &interface.way_in[..];
        let own_answer = if self.is_an_opening_answer { known_answer(steps, &asked) } else { None };
        if let Some(answer) = own_answer.as_ref().map(|(_, answer)| answer).or(self.answer.as_ref())
        {
            live.send(answer)?;
            // An answer that is refused leads nowhere, even if a later one happens to be taken.
            if live.last().asks_again(&asked) && is_asked_again(live.last(), &asked) {
                return Ok(false);
            }
        }
        if let Some(step) = self.from_step {
            for answer in &interface.answers()[step.min(steps.len())..] {
                // The answers are out of step with the questions, even if the game survives them.
                if interface.surely_asks_for_a_move(live.last()) {
                    return Ok(false);
                }
                live.send(answer)?;
            }
            let (now, mut questions) =
                (live.last(), steps.iter().map(|step| &step.asked).chain([&asked]));
            let is_at_a_question = questions.any(|question| {
                Prompt::of(now).has_the_site_of(&Prompt::of(question)) == Some(true)
            });
            return Ok(now.waits() && (!is_at_a_question || interface.asks_for_a_move(now)));
        }
        if let Some((step, _)) = own_answer {
            steps = &steps[step + 1..];
        }
        for _ in 0..interface.way_in.len() + NEW_QUESTIONS {
            let now = live.last();
            let is_this = |step: &Step| {
                Prompt::of(&step.asked).likeness(&Prompt::of(now)) >= Likeness::SameLastTwoLines
            };
            if !now.waits() || interface.asks_for_a_move(now) && !steps.iter().any(is_this) {
                break;
            }
            let question = Question::read(&now.lines);
            let answer = match known_answer(steps, now) {
                Some((step, answer)) => {
                    steps = &steps[step + 1..];
                    answer
                }
                None if is_asked_again(now, &asked) || seems_to_ask_for_a_move(interface, now) => {
                    break;
                }
                None => {
                    let ways_in = question.ways_in(interface.opponent == Opponent::Computer);
                    ways_in.first().map_or(String::new(), |offer| offer.key.clone())
                }
            };
            live.send(&answer)?;
        }
        let now = live.last();
        let seems_to = seems_to_ask_for_a_move(interface, now) && now.prompt() != asked.prompt();
        Ok(interface.asks_for_a_move(now) || seems_to)
    }
}

/// A later game may read its moves at a site that is new, under a prompt as bare as "Player 1:".
fn seems_to_ask_for_a_move(interface: &Interface, now: &Exchange) -> bool {
    let prompt = Prompt::of(now);
    let is_below_a_new_board = interface.boards(now).last().is_some_and(|board| board.count() < 2)
        && interface.move_prompts.iter().any(|known| known.has_the_shape_of(&prompt));
    now.waits() && (is_below_a_new_board || Question::read(&now.lines).topic == Topic::Move)
}

/// Says no, looks at the totals if they are offered, and takes any further way out.
pub(super) fn leave(live: &mut Live, interface: &Interface, answer: &str) -> Result<()> {
    let asked = live.last().clone();
    let mut has_looked = look_at_the_totals(live)?;
    live.send(answer)?;
    for _ in 0..NEW_QUESTIONS {
        let now = live.last();
        if !now.waits() || is_asked_again(now, &asked) || interface.asks_for_a_move(now) {
            break;
        }
        has_looked = has_looked || look_at_the_totals(live)?;
        let question = Question::read(&live.last().lines);
        let shows_the_totals = question.yes_to(TOTALS);
        match shows_the_totals.or(question.offers_to_quit().first().copied()) {
            Some(offer) => live.send(&offer.key)?,
            None if known_answer(&interface.way_in, live.last()).is_none() => live.send("")?,
            None => break,
        }
    }
    Ok(())
}

/// A prompt such as "Your choice:" may serve for the next question too.
fn is_asked_again(now: &Exchange, asked: &Exchange) -> bool {
    Prompt::of(now).likeness(&Prompt::of(asked)) >= Likeness::SameLastTwoLines
        || now.prompt() == asked.prompt() && now.prompt().contains(['?', '/'])
}

/// Picks the item of a menu that shows the totals, if it has one.
fn look_at_the_totals(live: &mut Live) -> Result<bool> {
    let question = Question::read(&live.last().lines);
    let is_an_item = |offer: &&Offer| offer.words.first() == Some(&offer.key.to_lowercase());
    match question.offers_with(TOTALS).into_iter().find(is_an_item) {
        Some(offer) if question.offers.len() > 2 && !RESET.are_in(&offer.words) => {
            live.send(&offer.key).map(|()| true)
        }
        _ => Ok(false),
    }
}
