//! Which answers and syntaxes to try at a prompt, and in which order.

use super::wording::{Moment, Wording};
use super::words::lexicon::{INITIALS, NAMES, PIECES, USUAL_ANSWERS, USUAL_SIZES, USUAL_STARTERS};
use super::words::{
    Question, Topic, all_syntaxes, instructed_syntaxes, likeliest_syntaxes, listed_syntaxes,
};
use crate::interface::{Interface, Opponent, Step, Syntax};
use crate::prose;
use crate::record::{Exchange, Likeness, Prompt, Run};

const COMMON_SYNTAXES: usize = 12;

/// What is known before a search begins.
#[derive(Clone, Copy)]
pub(super) struct Hints<'a> {
    pub wording: Option<&'a Wording>,
    /// Another way into the same program.
    pub known: Option<&'a Interface>,
    pub wanted: Opponent,
}

/// Something to try. The cheapest is tried first.
pub(super) struct Try<T> {
    pub what: T,
    pub cost: usize,
    /// Whether something on the screen speaks for it.
    pub is_suggested: bool,
}

impl Hints<'_> {
    /// `path` is what has been answered so far.
    pub fn answers(&self, asked: &Exchange, path: &[String]) -> Vec<Try<String>> {
        let question = Question::read(&asked.lines);
        let unused = |pair: [&str; 2]| {
            let is_used = |word: &&str| path.iter().any(|answer| answer.eq_ignore_ascii_case(word));
            vec![pair.into_iter().find(|word| !is_used(word)).unwrap_or(pair[0]).to_owned()]
        };
        let ways_in = question.ways_in(self.wanted == Opponent::Computer);
        let offered: Vec<String> =
            ways_in.into_iter().take(6).map(|offer| offer.key.clone()).collect();
        let counts = if self.wanted == Opponent::Computer { ["1", "2"] } else { ["2", "1"] };
        let own = match question.topic {
            Topic::Name => vec![unused(NAMES)],
            Topic::Piece => {
                let piece = unused(PIECES);
                let as_offered = offered.iter().filter(|key| key.eq_ignore_ascii_case(&piece[0]));
                vec![as_offered.min().cloned().into_iter().collect(), piece, offered]
            }
            Topic::Size => {
                vec![question.keys_for_three(), USUAL_SIZES.map(String::from).into(), offered]
            }
            Topic::Mode => vec![offered, counts.map(String::from).into()],
            Topic::First if offered.len() < 2 => vec![offered, USUAL_STARTERS.list()],
            _ if offered.len() < 2 => vec![unused(INITIALS), offered],
            _ => vec![offered],
        };
        let known = self.known.and_then(|known| known_answer(&known.way_in, asked));
        // The other player may have taken that piece or name by now.
        let hinted = known.into_iter().map(|(_, answer)| answer).filter(|answer| {
            let is_for_one_player = NAMES.contains(&answer.as_str())
                || question.topic == Topic::Piece && question.offers.len() > 1;
            !is_for_one_player || !path.contains(answer)
        });
        // The sample runs may play the computer, or let it start, where that is not wanted.
        let in_the_samples = match question.topic {
            Topic::Mode | Topic::First => None,
            _ => self.wording.and_then(|wording| wording.answer(asked.prompt(), Moment::SetUp)),
        };
        let suggested = hinted.chain(in_the_samples).chain(own.concat());
        let base = if self.seems_to_want_a_move(asked, &question) { 7 } else { 1 };
        let usual = USUAL_ANSWERS.map(String::from).into_iter().chain(question.own_words());
        rank(suggested, usual, base, |at| 2 * at)
    }

    pub fn syntaxes(&self, run: &Run) -> Vec<Try<Syntax>> {
        let asked = run.last();
        let question = Question::read(&asked.lines);
        let base = match question.topic {
            _ if self.seems_to_want_a_move(asked, &question) => 0,
            Topic::Other if question.offers.len() < 2 => 2,
            _ if prose::has_a_grid(&asked.lines) => 3,
            _ => 10,
        };
        let handout = self.wording.and_then(|wording| wording.syntax_at(asked.prompt()));
        let known = self.known.map(|known| known.syntax.clone());
        let lines: Vec<String> =
            run.exchanges.iter().flat_map(|exchange| exchange.lines.clone()).collect();
        let listed = listed_syntaxes(&lines);
        let suggested = known
            .into_iter()
            .chain(handout)
            .chain(listed)
            .chain(likeliest_syntaxes(&asked.lines))
            .chain(instructed_syntaxes(&lines));
        // Where nothing speaks of a move, a rare syntax is less likely than any answer.
        let cost: fn(usize) -> usize = if base == 0 || base == 3 {
            |at| at / 2
        } else {
            |at| at / 2 + 3 * at.saturating_sub(COMMON_SYNTAXES)
        };
        rank(suggested, all_syntaxes().to_vec(), base, cost)
    }

    fn seems_to_want_a_move(&self, asked: &Exchange, question: &Question) -> bool {
        let below_the_words = asked.lines.rsplit(|line| prose::has_words(line)).next();
        question.topic == Topic::Move
            || below_the_words.is_some_and(prose::has_a_grid)
            || question.topic == Topic::Other && question.has_a_range_of_nine()
            || self.known.is_some_and(|known| {
                known.asks_for_a_move(asked)
                    && prose::has_words(asked.prompt())
                    && !question.is_a_menu()
            })
            || question.topic == Topic::Other
                && question.offers_to_quit().is_empty()
                && prose::has_a_grid(&asked.lines)
    }
}

/// The step that is most like this prompt, and its answer.
pub(super) fn known_answer(steps: &[Step], asked: &Exchange) -> Option<(usize, String)> {
    let prompt = Prompt::of(asked);
    let likeness = |index: &usize| Prompt::of(&steps[*index].asked).likeness(&prompt);
    let best = (0..steps.len()).rev().max_by_key(likeness)?;
    (likeness(&best) > Likeness::Unlike).then(|| (best, steps[best].answer.clone()))
}

fn rank<T: PartialEq>(
    suggested: impl Iterator<Item = T>,
    usual: impl IntoIterator<Item = T>,
    base: usize,
    cost: fn(usize) -> usize,
) -> Vec<Try<T>> {
    let mut tries: Vec<Try<T>> = Vec::new();
    for (what, is_suggested) in
        suggested.map(|what| (what, true)).chain(usual.into_iter().map(|what| (what, false)))
    {
        if tries.iter().all(|known| known.what != what) {
            let cost = base + cost(tries.len()) + if is_suggested { 0 } else { 2 };
            tries.push(Try { what, cost, is_suggested });
        }
    }
    tries
}
