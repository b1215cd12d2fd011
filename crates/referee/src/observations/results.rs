//! How a program announces results, learned by contrast: what the ends of one kind share, and the
//! others lack. No word has a meaning here.

use std::collections::{BTreeMap, BTreeSet};

use tictactoe_common::site::Site;
use tictactoe_core::{Outcome, Player};

use super::Setup;
use crate::interface::{Interface, Opponent};
use crate::prose;
use crate::record::{Exchange, Finish, OUTCOMES, Printed, SIDES, Sight, Trial};

/// Pairs of neighbouring words, so that "1 beat 2" is not "2 beat 1".
type Phrases = BTreeSet<(String, String)>;

/// A site that prints this many different sentences during games is only chatting.
const SENTENCES_OF_CHAT: usize = 6;

pub(crate) struct Results<'a> {
    interface: &'a Interface,
    /// The lines that come up in the middle of a game.
    ordinary_lines: BTreeSet<Outline>,
    /// Their shapes, by the site that prints them.
    ordinary_sites: BTreeMap<Site, BTreeSet<String>>,
    /// What most ends of each kind say, for the kinds that were seen.
    typical: [Option<Phrases>; 3],
    /// All that may stand for a side in a line, even if it turns out to be a word.
    possible_names: Names,
    pub names: Names,
}

/// What tells "X wins" from "O wins", and both from a scoreboard's "X wins: 0".
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Outline {
    shape: String,
    /// The side that the line names, if it names just one.
    side: Option<Player>,
    has_a_number: bool,
}

impl Outline {
    fn of(line: &str, names: &Names) -> Self {
        // The marks and numbers of a drawing say nothing.
        let words = if prose::has_words(line) { prose::words(line) } else { Vec::new() };
        let mut sides: Vec<Player> = words.iter().filter_map(|word| names.side(word)).collect();
        sides.dedup();
        Self {
            shape: prose::shape(line),
            side: if let [side] = sides[..] { Some(side) } else { None },
            has_a_number: words.iter().any(|word| prose::is_number(word)),
        }
    }
}

/// What a program calls each side, in lower case.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names(pub [Vec<String>; 2]);

impl Names {
    pub fn side(&self, term: &str) -> Option<Player> {
        let has = |side: Player| self.0[side as usize].iter().any(|name| name == term);
        SIDES.into_iter().find(|&side| has(side) && !has(side.other()))
    }
}

impl<'a> Results<'a> {
    pub fn learn(setup: &'a Setup) -> Self {
        let interface = &setup.interface;
        let mut lines: BTreeSet<(Option<&Site>, &String)> = BTreeSet::new();
        for (_, exchange) in setup.games.iter().flat_map(mid_game) {
            lines.extend(exchange.printed_at.iter().map(Option::as_ref).zip(&exchange.lines));
        }
        let mut results = Self {
            interface,
            ordinary_lines: BTreeSet::new(),
            ordinary_sites: BTreeMap::new(),
            typical: Default::default(),
            possible_names: names(setup),
            names: names(setup),
        };
        for (site, line) in lines {
            let outline = Outline::of(line, &results.possible_names);
            if let Some(site) = site {
                results
                    .ordinary_sites
                    .entry(site.clone())
                    .or_default()
                    .insert(outline.shape.clone());
            }
            results.ordinary_lines.insert(outline);
        }
        results.typical = OUTCOMES.map(|outcome| results.find_typical(&setup.games, outcome));
        results.forget_names_that_are_words();
        results
    }

    fn find_typical(&self, games: &[Trial], outcome: Outcome) -> Option<Phrases> {
        let all: Vec<&Trial> =
            games.iter().filter(|trial| trial.game.outcome() == Some(outcome)).collect();
        // A win on the ninth move is what most often goes wrong, so it sets no standard while others
        // end. Nor does a game whose last move was only inferred.
        let ends_sooner =
            games.iter().any(|trial| trial.game.outcome().is_some() && trial.game.marks() < 9);
        let is_usual =
            |trial: &&Trial| outcome == Outcome::Tie || trial.game.marks() < 9 || !ends_sooner;
        let (inferred, seen): (Vec<&Trial>, Vec<&Trial>) =
            all.into_iter().filter(is_usual).partition(|trial| trial.game.ends_unseen());
        let ends = if seen.is_empty() && outcome != Outcome::Tie { inferred } else { seen };
        let mut counts: BTreeMap<(String, String), usize> = BTreeMap::new();
        for phrase in ends.iter().flat_map(|trial| self.phrases(trial)) {
            *counts.entry(phrase).or_default() += 1;
        }
        counts.retain(|_, count| *count * 2 > ends.len());
        (!ends.is_empty()).then(|| counts.into_keys().collect())
    }

    /// In "O vencedor" the letter is no mark: it stands there whoever wins, while other words change.
    fn forget_names_that_are_words(&mut self) {
        let [Some(one), Some(other), _] = &self.typical else { return };
        if without_numbers(one) == without_numbers(other) {
            return;
        }
        for names in &mut self.names.0 {
            names.retain(|name| {
                name.chars().count() > 1
                    || one.intersection(other).all(|(word, next)| {
                        word != name || next.is_empty() || prose::is_number(next)
                    })
            });
        }
    }

    /// The lines of a game's end that no move in the middle of a game brings.
    pub fn news(&self, trial: &Trial) -> Vec<Printed> {
        let mut news: Vec<Printed> = Vec::new();
        let mut runs_on = false;
        for line in self.interface.said(trial.ending()) {
            let line = self.added_to_chat(&line).unwrap_or(line);
            let is_new = !self.is_ordinary(&line);
            let is_unfinished = [":", "...", " is"].iter().any(|end| line.text.ends_with(end));
            match news.last_mut() {
                // Such as "The winner is" above a name that each turn prints too.
                Some(last) if runs_on && !is_new && prose::has_words(&line.text) => {
                    last.text = format!("{} {}", last.text, line.text);
                }
                _ if is_new => news.push(line),
                _ => {}
            }
            runs_on = is_new && is_unfinished;
        }
        news
    }

    /// A result may be printed on the end of a line of chat. These are the later sentences of such a
    /// line, from the first with a word that no game has shown. Their site is not known.
    fn added_to_chat(&self, line: &Printed) -> Option<Printed> {
        let shapes = self.ordinary_sites.get(line.site.as_ref()?)?;
        if shapes.len() < SENTENCES_OF_CHAT {
            return None;
        }
        let is_new =
            |word: &str| shapes.iter().all(|shape| shape.split(' ').all(|old| old != word));
        let sentences: Vec<&str> = line.text.split_inclusive(['.', '!', '?']).collect();
        let first = sentences.iter().position(|sentence| {
            prose::has_words(sentence) && prose::shape(sentence).split(' ').any(is_new)
        })?;
        let text = sentences[first..].concat().trim().to_owned();
        (first > 0).then_some(Printed { text, site: None })
    }

    /// A line is ordinary if games have shown its like. A mark on a line of its own has no words to
    /// go by, and a site that chats has new ones all the time, so for those the site decides.
    fn is_ordinary(&self, line: &Printed) -> bool {
        let outline = Outline::of(&line.text, &self.possible_names);
        if let Some(site) = &line.site {
            let shapes = self.ordinary_sites.get(site);
            if self.names.side(&line.text.to_lowercase()).is_some() {
                return shapes.is_some();
            }
            if let Some(shapes) = shapes
                && (shapes.len() >= SENTENCES_OF_CHAT
                    || outline.side.is_none() && shapes.contains(&outline.shape))
            {
                return true;
            }
        }
        self.ordinary_lines.contains(&outline)
    }

    /// The news without what every end says, such as the offer of another game.
    pub fn announcement(&self, trial: &Trial) -> Vec<Printed> {
        let kinds: Vec<&Phrases> = self.typical.iter().flatten().collect();
        let is_common = |line: &Printed| {
            kinds.len() > 1 && kinds.iter().all(|typical| phrases(&line.text).is_subset(typical))
        };
        let mut news = self.news(trial);
        news.retain(|line| line.text.contains(char::is_alphanumeric));
        if !news.iter().all(is_common) {
            news.retain(|line| !is_common(line));
        } else if trial.ending().waits() {
            news.pop_if(|line| line.text.contains('?'));
        }
        news
    }

    /// Whether an end says all that sets the ends of a kind apart.
    pub fn is_announced_as(&self, trial: &Trial, outcome: Outcome) -> bool {
        let signs = self.signs_of(outcome);
        !signs.is_empty() && signs.is_subset(&self.phrases(trial))
    }

    /// The line with which an end announces that outcome.
    pub fn line_announcing(&self, trial: &Trial, outcome: Outcome) -> Option<Printed> {
        let signs = self.signs_of(outcome);
        self.news(trial).into_iter().find(|line| !phrases(&line.text).is_disjoint(&signs))
    }

    /// What a side's wins say and the other side's do not, or what ties say and wins do not.
    fn signs_of(&self, outcome: Outcome) -> Phrases {
        let mut signs = self.typical(outcome).cloned().unwrap_or_default();
        let rivals: Vec<&Phrases> = match outcome {
            Outcome::Win(side) => self.typical(Outcome::Win(side.other())).into_iter().collect(),
            Outcome::Tie => self.typical[..2].iter().flatten().collect(),
        };
        if rivals.is_empty() {
            return Phrases::new();
        }
        signs.retain(|phrase| rivals.iter().all(|rival| !rival.contains(phrase)));
        // Numbers are mostly a scoreboard's, which a wrong result changes in ways of its own.
        let worded = without_numbers(&signs);
        if worded.is_empty() { signs } else { worded }
    }

    /// Whether an end says nothing but what the ends of another kind say too, if any were seen.
    pub fn adds_nothing_to(&self, trial: &Trial, outcome: Outcome) -> Option<bool> {
        self.typical(outcome).map(|typical| self.phrases(trial).is_subset(typical))
    }

    /// The same, if numbers such as those of a scoreboard are left aside.
    pub fn adds_only_numbers_to(&self, trial: &Trial, outcome: Outcome) -> bool {
        let own = without_numbers(&self.phrases(trial));
        self.typical(outcome).is_some_and(|typical| own.is_subset(typical))
    }

    /// Whether an end has the very sentence of the other side's wins, and differs from them only in
    /// lines with numbers that a tie brings too, such as a scoreboard.
    pub fn differs_only_in_scores(&self, trial: &Trial, other_side: Player) -> bool {
        let after_a_tie = self.typical_words(Outcome::Tie);
        let is_for_wins = |word: &String| !prose::is_number(word) && !after_a_tie.contains(word);
        let mut sentences = self.announced_words(trial);
        sentences.retain(|words| words.iter().any(is_for_wins));
        self.has_seen(Outcome::Tie)
            && self.adds_only_numbers_to(trial, Outcome::Win(other_side))
            && !sentences.is_empty()
            && !sentences.iter().flatten().any(|word| prose::is_number(word))
    }

    /// Whether an end has no word that the wins lack, as in "Player 3 wins" or "Player  wins".
    pub fn has_only_the_words_of_wins(&self, trial: &Trial) -> bool {
        let words = |phrases: &Phrases| -> BTreeSet<String> {
            let words = phrases.iter().map(|(word, _)| word.trim_end_matches(char::is_numeric));
            words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
        };
        let own = words(&self.phrases(trial));
        self.typical[..2].iter().flatten().any(|typical| own.is_subset(&words(typical)))
    }

    /// Whether wins were seen, and each side's say something that this end does not.
    pub fn is_unlike_a_win(&self, trial: &Trial) -> bool {
        let wins: Vec<&Phrases> = self.typical[..2].iter().flatten().collect();
        let said = self.phrases(trial);
        !wins.is_empty() && wins.iter().all(|typical| !typical.is_subset(&said))
    }

    /// Whether an end names a side. A line of scores names both, so it counts only if it is alone.
    pub fn names(&self, trial: &Trial, side: Player) -> bool {
        let lines = self.announced_words(trial);
        let has_a_name =
            |words: &&Vec<String>| words.iter().any(|word| self.names.side(word).is_some());
        // "X wins in 5 moves" has a number too, but also words that no tie brings.
        let after_a_tie = self.typical_words(Outcome::Tie);
        let is_a_score = |words: &&Vec<String>| {
            let is_usual = |word: &String| prose::is_number(word) || after_a_tie.contains(word);
            words.iter().any(|word| prose::is_number(word))
                && (after_a_tie.is_empty() || words.iter().all(is_usual))
        };
        let (scores, sentences): (Vec<_>, Vec<_>) =
            lines.iter().filter(has_a_name).partition(is_a_score);
        let lines = if sentences.is_empty() { scores } else { sentences };
        lines.into_iter().flatten().any(|word| self.names.side(word) == Some(side))
    }

    /// Whether an end has just one of the two names that were typed for the players.
    pub fn names_one_person(&self, trial: &Trial) -> bool {
        let words: Vec<String> = self.announced_words(trial).concat();
        let mut typed = self.interface.answers();
        typed.retain(|answer| answer.starts_with(char::is_uppercase) && answer.len() > 3);
        typed.len() == 2
            && typed.iter().filter(|name| words.contains(&name.to_lowercase())).count() == 1
    }

    /// The words of each line of the announcement. The offer of another game is left out, since it
    /// may be put to either player.
    fn announced_words(&self, trial: &Trial) -> Vec<Vec<String>> {
        let mut lines = self.announcement(trial);
        if lines.len() > 1 && trial.ending().waits() {
            lines.retain(|line| line.text != trial.ending().prompt() || !line.text.contains('?'));
        }
        lines.iter().map(|line| prose::words(&line.text)).collect()
    }

    pub fn has_seen(&self, outcome: Outcome) -> bool {
        self.typical(outcome).is_some()
    }

    /// The words that most ends of a kind have.
    pub fn typical_words(&self, outcome: Outcome) -> Vec<String> {
        self.typical(outcome).into_iter().flatten().map(|(word, _)| word.clone()).collect()
    }

    fn typical(&self, outcome: Outcome) -> Option<&Phrases> {
        self.typical[OUTCOMES.iter().position(|&known| known == outcome)?].as_ref()
    }

    fn phrases(&self, trial: &Trial) -> Phrases {
        self.news(trial).iter().flat_map(|line| phrases(&line.text)).collect()
    }
}

fn phrases(line: &str) -> Phrases {
    let mut words = if prose::has_words(line) { prose::words(line) } else { vec![line.to_owned()] };
    words.push(String::new());
    words.windows(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect()
}

fn without_numbers(phrases: &Phrases) -> Phrases {
    let has_a_number = |text: &String| prose::tokens(text).into_iter().any(prose::is_number);
    let has_no_number =
        |(one, other): &&(String, String)| !has_a_number(one) && !has_a_number(other);
    phrases.iter().filter(has_no_number).cloned().collect()
}

/// Each reply after which the game went on, with the side that was then to move.
fn mid_game(trial: &Trial) -> impl Iterator<Item = (Player, &Exchange)> {
    let turns = &trial.game.turns;
    // A game that the referee could not follow any further may have ended there.
    let went_on = trial.game.finish == Finish::Left
        && trial.ending().waits()
        && turns.last().is_some_and(|turn| turn.sight == Sight::Shown);
    let count = if went_on { turns.len() } else { turns.len().saturating_sub(1) };
    turns[..count].iter().map(|turn| (turn.after.turn(), &trial.run.exchanges[turn.reply]))
}

/// Each side's mark, and the name by which the program asks that side for its moves.
fn names(setup: &Setup) -> Names {
    let interface = &setup.interface;
    let mut names =
        SIDES.map(|side| Vec::from_iter(interface.layout.mark(side).map(str::to_lowercase)));
    if interface.opponent == Opponent::Computer {
        return Names(names);
    }
    let mut possible = vec!["player1".to_owned(), "player2".to_owned()];
    let answers = interface.answers().into_iter().filter(|answer| prose::has_words(answer));
    possible.extend(answers.map(|answer| answer.to_lowercase()));
    let trial = setup.first_game();
    let always_called = |side: Player, line_count: usize| {
        let mut prompts: Vec<&Exchange> =
            mid_game(trial).filter(|&(mover, _)| mover == side).map(|(_, asked)| asked).collect();
        if side == trial.game.first {
            prompts.push(&trial.run.exchanges[trial.game.opening]);
        }
        let mut called = possible.clone();
        for asked in &prompts {
            let lines = asked.lines.iter().rev().filter(|line| prose::has_words(line));
            let words: Vec<String> =
                lines.take(line_count).flat_map(|line| prose::words(line)).collect();
            called.retain(|name| words.contains(name));
        }
        if prompts.is_empty() { Vec::new() } else { called }
    };
    // The line above the prompt may speak of the move before, so it counts only if it must.
    for line_count in [1, 2] {
        let called = SIDES.map(|side| always_called(side, line_count));
        if called.iter().all(|found| !found.is_empty()) {
            for (names, found) in names.iter_mut().zip(called) {
                names.extend(found);
            }
            break;
        }
    }
    Names(names)
}
