//! Learning how results are announced: what the ends of one kind share, and others lack.

use std::collections::{BTreeMap, BTreeSet};

use tictactoe_core::{Outcome, Player};

use super::reading::{Opponent, Reading};
use crate::perceive::{Claim, Names, lexicon, prose};
use crate::record::{Exchange, Finish, OUTCOMES, Trial};

/// Pairs of neighbouring words, so that "1 beat 2" is not "2 beat 1".
type Phrases = BTreeSet<(String, String)>;

pub(crate) struct Announcements<'a> {
    reading: &'a Reading,
    /// The shapes of the lines that come up in the middle of a game.
    ordinary: BTreeSet<String>,
    /// What most ends of each kind say, for the kinds that were seen.
    typical: [Option<Phrases>; 3],
    pub names: Names,
}

impl<'a> Announcements<'a> {
    pub fn learn(reading: &'a Reading, games: &[Trial]) -> Self {
        let replies = games.iter().flat_map(mid_game).flat_map(|(_, exchange)| &exchange.lines);
        let distinct: BTreeSet<&String> = replies.collect();
        let ordinary = distinct.into_iter().map(|line| prose::shape(line)).collect();
        let mut learned =
            Self { reading, ordinary, typical: Default::default(), names: names(reading, games) };
        learned.typical = OUTCOMES.map(|outcome| {
            let mut ends: Vec<&Trial> = games
                .iter()
                .filter(|it| it.game.outcome() == Some(outcome) && !it.game.ends_unseen())
                .collect();
            // A win on the ninth move is what most often goes wrong, so it sets no standard.
            ends.retain(|it| {
                outcome == Outcome::Tie || it.game.end().board().empty_cells().next().is_some()
            });
            if ends.is_empty() && outcome != Outcome::Tie {
                ends.extend(
                    games
                        .iter()
                        .filter(|it| it.game.outcome() == Some(outcome) && it.game.ends_unseen()),
                );
            }
            let mut counts: BTreeMap<(String, String), usize> = BTreeMap::new();
            ends.iter()
                .flat_map(|it| learned.phrases(it))
                .for_each(|it| *counts.entry(it).or_default() += 1);
            let typical = counts.into_iter().filter(|&(_, count)| count * 2 > ends.len());
            (!ends.is_empty()).then(|| typical.map(|(phrase, _)| phrase).collect())
        });
        learned.forget_names_that_are_words();
        learned
    }

    /// In "O vencedor" the letter is no mark, and in "Ann, you win" the "you" is no side: they stand
    /// there whoever wins, while other words change.
    fn forget_names_that_are_words(&mut self) {
        let [Some(one), Some(other), _] = &self.typical else { return };
        let is_a_word = |name: &String| {
            (name.chars().count() == 1 || lexicon::YOU.has(name))
                && one.intersection(other).any(|(word, _)| word == name)
        };
        if one != other {
            self.names.0.iter_mut().for_each(|names| names.retain(|name| !is_a_word(name)));
        }
    }

    /// The lines of a game's end that no other move brings.
    pub fn news(&self, trial: &Trial) -> Vec<String> {
        let mut news: Vec<String> = Vec::new();
        let mut runs_on = false;
        for line in
            self.reading.layout.outside(&trial.ending().lines).into_iter().map(|it| it.trim())
        {
            let is_new = !line.is_empty() && !self.ordinary.contains(&prose::shape(line));
            match news.last_mut() {
                Some(last) if runs_on && !is_new && prose::has_words(line) => {
                    *last = format!("{last} {line}")
                }
                _ if is_new => news.push(line.to_owned()),
                _ => {}
            }
            runs_on =
                is_new && (line.ends_with(':') || line.ends_with("...") || line.ends_with(" is"));
        }
        news
    }

    pub fn claim(&self, trial: &Trial) -> Claim {
        Claim::read(&self.news(trial), &self.names)
    }

    /// Whether an end says all that the ends of a kind say, and that sets the kind apart.
    pub fn is_announced_as(&self, trial: &Trial, outcome: Outcome) -> bool {
        let rivals: &[Outcome] = match outcome {
            Outcome::Win(side) => &[Outcome::Win(side.other())],
            Outcome::Tie => &OUTCOMES[..2],
        };
        self.typical(outcome).is_some_and(|typical| {
            let known: Vec<&Phrases> = rivals.iter().filter_map(|&it| self.typical(it)).collect();
            let is_its_own = |phrase| known.iter().all(|rival| !rival.contains(phrase));
            known.len() == rivals.len()
                && typical.iter().any(is_its_own)
                && typical.is_subset(&self.phrases(trial))
        })
    }

    /// Whether an end says nothing but what the ends of another kind say too, if any were seen.
    pub fn adds_nothing_to(&self, trial: &Trial, outcome: Outcome) -> Option<bool> {
        self.typical(outcome).map(|typical| self.phrases(trial).is_subset(typical))
    }

    /// Whether wins were seen, and each side's say something that this end does not.
    pub fn is_unlike_a_win(&self, trial: &Trial) -> bool {
        let mut wins = self.typical[..2].iter().flatten().peekable();
        wins.peek().is_some() && wins.all(|typical| !typical.is_subset(&self.phrases(trial)))
    }

    /// Whether the program speaks a language that the lexicon knows, to judge by its ties.
    pub fn is_understood(&self) -> bool {
        let mut words = self.typical(Outcome::Tie).into_iter().flatten().map(|(word, _)| word);
        words.any(|word| lexicon::TIE.has(word))
    }

    fn typical(&self, outcome: Outcome) -> Option<&Phrases> {
        self.typical[OUTCOMES.iter().position(|&it| it == outcome)?].as_ref()
    }

    fn phrases(&self, trial: &Trial) -> Phrases {
        let of_line = |line: String| {
            let mut words = if prose::has_words(&line) { prose::words(&line) } else { vec![line] };
            words.push(String::new());
            words.windows(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect::<Vec<_>>()
        };
        self.news(trial).into_iter().flat_map(of_line).collect()
    }
}

/// Each reply after which the game went on, with the side that was then to move.
fn mid_game(trial: &Trial) -> impl Iterator<Item = (Player, &Exchange)> {
    let turns = &trial.game.turns;
    let count =
        if trial.game.finish == Finish::Left { turns.len() } else { turns.len().saturating_sub(1) };
    turns[..count].iter().map(|turn| (turn.after.turn(), &trial.run.exchanges[turn.reply]))
}

fn names(reading: &Reading, games: &[Trial]) -> Names {
    let sides = [Player::One, Player::Two];
    let mut names =
        sides.map(|side| Vec::from_iter(reading.layout.mark(side).map(str::to_lowercase)));
    let given = lexicon::NAMES.map(str::to_lowercase);
    if reading.opponent == Opponent::Computer {
        names[0].extend(lexicon::HUMAN.list().into_iter().filter(|name| name != "me"));
        names[1].extend([lexicon::COMPUTER.list(), lexicon::MYSELF.list()].concat());
        return Names(names);
    }
    let is_a_name =
        |word: &String| given.contains(word) || ["player1", "player2"].contains(&word.as_str());
    let called = |exchange: &Exchange, count: usize| -> BTreeSet<String> {
        let lines = exchange.lines.iter().rev().filter(|it| prose::has_words(it)).take(count);
        lines.flat_map(|line| prose::words(line)).filter(is_a_name).collect()
    };
    // One game is enough, and in another the program may have dealt the sides out afresh.
    let Some(trial) = games.first() else { return Names(names) };
    let always_called = |side: Player, count: usize| {
        let opening =
            (side == trial.game.first).then_some(&trial.run.exchanges[trial.game.opening]);
        let prompts =
            mid_game(trial).filter(|&(mover, _)| mover == side).map(|(_, it)| it).chain(opening);
        prompts.map(|it| called(it, count)).reduce(|a, b| &a & &b).unwrap_or_default()
    };
    // A line above the prompt may speak of the move before, but at the opening there is none.
    let found = (1..=2)
        .map(|count| sides.map(|side| always_called(side, count)))
        .find(|it| it.iter().all(|it| !it.is_empty()));
    names.iter_mut().zip(found.unwrap_or_default()).for_each(|(names, found)| names.extend(found));
    Names(names)
}
