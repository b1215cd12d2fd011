//! What a prompt seems to ask, and which answers to try first.

use super::lexicon::{self, Words};
use super::offers::{Offer, offers};
use crate::prose::{self, has_words};

/// A menu may stand this many lines above its prompt.
const MENU_LINES: usize = 10;
const MOST_OWN_WORDS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Move,
    Name,
    Piece,
    First,
    Mode,
    Size,
    Other,
}

/// Whether a prompt asks for nothing but the Enter key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    No,
    /// It speaks of the key, and of something else. Only trying tells.
    Perhaps,
    Yes,
}

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub topic: Topic,
    pub offers: Vec<Offer>,
    /// The words of the last sentence that asks something.
    words: Vec<String>,
    /// The tokens of the last line that says something.
    prompt: Vec<String>,
}

impl Question {
    pub fn read(screen: &[String]) -> Self {
        let is_said = |line: &&String| {
            has_words(line) || line.contains('/') || line.contains(" or ") || is_a_short_item(line)
        };
        let said: Vec<&String> = screen.iter().filter(is_said).collect();
        let said = &said[said.len().saturating_sub(MENU_LINES)..];
        let mut found = all_offers(said);
        found.extend(said.iter().rev().take(2).find_map(|line| enter_as_an_offer(line)));
        let asking = said.iter().rev().take(2).find(|line| line.contains('?')).or(said.last());
        let sentence = asking.map_or("", |line| {
            line.rsplit_once("! ")
                .filter(|halves| halves.1.contains('?'))
                .map_or(line, |halves| halves.1)
        });
        let last_lines = said.iter().rev().copied().filter(|line| !is_a_short_item(line)).take(2);
        let mut last_lines: Vec<&String> = last_lines.collect();
        if let [prompt, above] = last_lines[..]
            && prose::words(prompt).len() > 3
            && only_says_who_starts(above)
        {
            last_lines.pop();
        }
        let topics = heading(said).into_iter().chain(last_lines).map(|line| topic_of(line));
        let topic = topics.into_iter().find(|&topic| topic != Topic::Other).unwrap_or(Topic::Other);
        let prompt = said.last().map_or(Vec::new(), |line| prose::tokens(line));
        let prompt = prompt.into_iter().map(str::to_owned).collect();
        Self { topic, offers: found, words: prose::words(sentence), prompt }
    }

    /// A prompt such as ">" may stand under the line that asks for the key.
    pub fn pause(screen: &[String]) -> Pause {
        let mut lines = screen.iter().rev().filter(|line| !line.trim().is_empty());
        let [prompt, above] =
            [lines.next(), lines.next()].map(|line| line.map_or("", String::as_str));
        match Self::pause_in(prompt) {
            Pause::No if prose::words(prompt).len() < 3 && Self::pause_in(above) != Pause::No => {
                Pause::Perhaps
            }
            pause => pause,
        }
    }

    fn pause_in(prompt: &str) -> Pause {
        let words = prose::words(prompt);
        let Some(press) = lexicon::PRESS.first_in(&words) else { return Pause::No };
        let is_a_choice = lexicon::OR.are_in(&words)
            || lexicon::OTHER.are_in(&words)
            || words.iter().any(|word| lexicon::AGAIN.has(word) && !word.starts_with("continu"))
            || !offers(prompt).is_empty();
        if is_a_choice || !lexicon::ENTER_KEY.are_in(&words[press..words.len().min(press + 4)]) {
            Pause::No
        } else if press > 0 && !prompt.contains(['.', '!'])
            || lexicon::TYPE.are_in(&words)
            || topic(&words) != Topic::Other
        {
            Pause::Perhaps
        } else {
            Pause::Yes
        }
    }

    /// Whether it is the call of a coin or the choice of a level, whatever else that decides.
    pub fn is_a_coin_or_a_level(&self) -> bool {
        let names_two = |list: Words| self.offers_with(list).len() > 1;
        names_two(lexicon::COIN) && self.offers.len() == 2
            || lexicon::COIN.are_in(&self.words)
                && !self.offers.iter().any(|offer| self.favours_the_computer(offer).is_some())
            || names_two(lexicon::LEVEL) && self.offers_with(lexicon::FIRST).is_empty()
    }

    /// The yes to a question that has one of these words.
    pub fn yes_to(&self, words: Words) -> Option<&Offer> {
        if !words.are_in(&self.words) || lexicon::RESET.are_in(&self.words) {
            return None;
        }
        self.offers.iter().find(|offer| polarity(offer) == Some(true))
    }

    /// Whether it plainly offers another game.
    pub fn asks_to_play_again(&self) -> bool {
        lexicon::AGAIN.are_in(&self.words)
            && (lexicon::PLAY.are_in(&self.words) || self.offers_to_quit().len() == 1)
            && !self.words.iter().any(|word| word.starts_with("continu"))
    }

    /// Whether it seems to ask about another game.
    pub fn is_about_going_on(&self) -> bool {
        lexicon::AGAIN.are_in(&self.words) || !self.offers_to_quit().is_empty()
    }

    /// The prompt's words, from the last: one may be an answer that nothing marks as such.
    pub fn own_words(&self) -> Vec<String> {
        let words = self.prompt.iter().rev().filter(|token| has_words(token));
        words.take(MOST_OWN_WORDS).cloned().collect()
    }

    /// Whether it lists items with a key before each.
    pub fn is_a_menu(&self) -> bool {
        let is_an_item =
            |offer: &&Offer| offer.words.len() > 1 && offer.words[0] == offer.key.to_lowercase();
        self.topic != Topic::Move && self.offers.iter().filter(is_an_item).count() > 1
    }

    /// Such as "1-9" or "0 to 8".
    pub fn has_a_range_of_nine(&self) -> bool {
        self.prompt.windows(3).any(|near| [["1", "9"], ["0", "8"]].contains(&[&near[0], &near[2]]))
    }

    /// The items of a menu of sizes that stand for three by three.
    pub fn keys_for_three(&self) -> Vec<String> {
        let is_three = |offer: &&Offer| {
            offer.words.iter().skip(1).any(|word| lexicon::USUAL_SIZES.contains(&word.as_str()))
        };
        self.offers.iter().filter(is_three).map(|offer| offer.key.clone()).collect()
    }

    pub fn offers_with(&self, words: Words) -> Vec<&Offer> {
        self.offers.iter().filter(|offer| words.are_in(&offer.words)).collect()
    }

    /// The offers that seem to mean another game.
    pub fn offers_to_go_on(&self) -> Vec<&Offer> {
        self.offers.iter().filter(|offer| self.goes_on(offer) == Some(true)).collect()
    }

    pub fn offers_to_quit(&self) -> Vec<&Offer> {
        self.offers.iter().filter(|offer| self.goes_on(offer) == Some(false)).collect()
    }

    /// Whether an offer seems to give the computer a part: as opponent, or as the one to start.
    pub fn favours_the_computer(&self, offer: &Offer) -> Option<bool> {
        let is_about_it = lexicon::COMPUTER.are_in(&self.words);
        if (is_about_it || self.topic == Topic::First)
            && let Some(is_yes) = polarity(offer)
        {
            return Some(is_yes == is_about_it);
        }
        let label: Vec<String> = offer
            .words
            .iter()
            .filter(|word| !self.words.contains(word) || offer.words.len() < 4)
            .cloned()
            .collect();
        let is_a_count = self.topic == Topic::Mode
            && offer.words.iter().all(|word| *word == offer.key || self.words.contains(word));
        if lexicon::COMPUTER.are_in(&label)
            || lexicon::ALONE.are_in(&label)
            || is_a_count && offer.key == "1"
        {
            Some(true)
        } else {
            (lexicon::TOGETHER.are_in(&label)
                || lexicon::HUMAN.are_in(&label)
                || is_a_count && offer.key == "2")
                .then_some(false)
        }
    }

    /// Its offers, those that seem to lead to the wanted game first.
    pub fn ways_in(&self, against_computer: bool) -> Vec<&Offer> {
        let wanted = against_computer && self.topic != Topic::First;
        let cost = |offer: &&Offer| {
            let is_aside = [lexicon::ASIDE, lexicon::TOTALS, lexicon::OTHER_SIZES]
                .iter()
                .any(|list| list.are_in(&offer.words));
            match (self.favours_the_computer(offer), self.goes_on(offer)) {
                _ if is_aside || lexicon::QUIT.are_in(&offer.words) => 4,
                (Some(computer), _) if computer == wanted => 0,
                (Some(_), _) => 2,
                (_, Some(true)) => 0,
                (_, Some(false)) => 3,
                _ => i32::from(!lexicon::EASY.are_in(&offer.words)),
            }
        };
        let mut ways: Vec<&Offer> = self.offers.iter().collect();
        ways.sort_by_key(cost);
        ways
    }

    fn goes_on(&self, offer: &Offer) -> Option<bool> {
        let means_more =
            |words: &[String]| lexicon::AGAIN.are_in(words) || lexicon::PLAY.are_in(words);
        if lexicon::QUIT.are_in(&offer.words) && offer.words.len() > 1
            || lexicon::QUIT.has(&offer.key.to_lowercase())
        {
            return Some(false);
        }
        let asks_to_quit = lexicon::QUIT.are_in(&self.words)
            && !means_more(&self.words)
            && !means_more(&offer.words);
        // A yes that stands alone may belong to another sentence than the one about quitting.
        if asks_to_quit && !self.offers.iter().any(|other| polarity(other) == Some(false)) {
            return None;
        }
        polarity(offer)
            .map(|is_yes| is_yes != asks_to_quit)
            .or(means_more(&offer.words).then_some(true))
    }
}

/// The prompt's own offers, and then a menu's from the top.
fn all_offers(lines: &[&String]) -> Vec<Offer> {
    let Some((prompt, above)) = lines.split_last() else { return Vec::new() };
    let mut found = offers(prompt);
    // Many languages have words of one letter, which look like keys. A yes and a no leave no doubt.
    let has = |answer| found.iter().any(|offer| polarity(offer) == Some(answer));
    if has(true) && has(false) && prompt.contains('/') {
        found.retain(|offer| {
            polarity(offer).is_some()
                || offer.is_marked
                || offer.key.chars().count() > 1
                || prompt.contains(&format!("/{}", offer.key))
                || prose::is_number(&offer.key)
        });
    }
    // Above a prompt that lists its answers in words, quoted letters are only talk.
    let is_complete = found.iter().filter(|offer| !prose::is_number(&offer.key)).count() > 1;
    // A line that ends in its only number may be a score, so such lines come last.
    let mut above = above.to_vec();
    above.sort_by_key(|line| ends_in_a_number(line));
    for line in above {
        for offer in offers(line) {
            let is_an_item = prose::words(line).first() == Some(&offer.key.to_lowercase());
            let is_a_score = ends_in_a_number(line)
                && offer.key == "0"
                && !lexicon::QUIT.are_in(&offer.words)
                && polarity(&offer).is_none();
            match found.iter_mut().find(|known| known.key == offer.key) {
                _ if is_a_score && !is_an_item => {}
                Some(known) if known.words.len() == 1 || is_an_item => known.words = offer.words,
                None if !is_complete || is_an_item => found.push(offer),
                _ => {}
            }
        }
    }
    found
}

/// The bare Enter in "Press Enter to play, or q to quit".
fn enter_as_an_offer(line: &str) -> Option<Offer> {
    let words = prose::words(line);
    let has_another_answer = lexicon::OR.are_in(&words) || lexicon::AGAIN.are_in(&words);
    let press = words.windows(3).position(|near| {
        lexicon::PRESS.has(&near[0])
            && near[1] == "enter"
            && ["to", "for"].contains(&near[2].as_str())
    })?;
    let label =
        words[press..].iter().take_while(|word| !lexicon::OR.has(word)).take(6).cloned().collect();
    has_another_answer.then_some(Offer { key: String::new(), words: label, is_marked: false })
}

fn ends_in_a_number(line: &str) -> bool {
    prose::terms(line).last().is_some_and(|term| prose::is_number(term))
}

/// Such as "1. 3x3", "2 - O" or "[1] X".
fn is_a_short_item(line: &str) -> bool {
    let (key, label) = match prose::tokens(line)[..] {
        [key, "." | ")" | "-" | ":" | "=", label]
        | ["[" | "(", key, "]" | ")", label]
        | [key, ")" | ".", "." | ")" | "-", label] => (key, label),
        _ => return false,
    };
    prose::is_number(key) && label.contains(char::is_alphabetic)
}

/// The line above a numbered menu, if it asks who starts: the items then only name the sides.
fn heading<'a>(lines: &[&'a String]) -> Option<&'a String> {
    let is_an_item =
        |line: &&String| prose::words(line).first().is_some_and(|word| prose::is_number(word));
    let first = lines.iter().position(is_an_item)?;
    // Below the items stands a prompt, or a few short ones such as "Choice:" and "Enter >".
    let below: Vec<&&String> = lines[first..].iter().filter(|line| !is_an_item(line)).collect();
    let is_the_end = below.len() < 2 || below.iter().all(|line| prose::words(line).len() < 3);
    lines[..first]
        .last()
        .copied()
        .filter(|line| is_the_end && topic(&prose::words(line)) == Topic::First)
}

/// Such as "The computer moves first."
fn only_says_who_starts(line: &str) -> bool {
    let words = prose::words(line);
    let asks = line.contains(['?', ':'])
        || [lexicon::WHO, lexicon::TYPE].iter().any(|list| list.are_in(&words))
        || !offers(line).is_empty();
    topic(&words) == Topic::First && !asks
}

/// Whether an offer is a yes or a no.
fn polarity(offer: &Offer) -> Option<bool> {
    let key = offer.key.to_lowercase();
    let label = offer.words.iter().filter(|word| word.len() > 1).rev();
    std::iter::once(&key).chain(label).find_map(|word| {
        if lexicon::YES.has(word) { Some(true) } else { lexicon::NO.has(word).then_some(false) }
    })
}

fn topic_of(line: &str) -> Topic {
    // "X first or O first?" is no choice of pieces, but "X or O? X is first." is.
    let asked = prose::words(line.split(['?', '(', '.', ':']).next().unwrap_or(line));
    let orders_the_pieces = lexicon::FIRST.are_in(&asked)
        && names_both_pieces(&asked)
        && !lexicon::PIECE.are_in(&asked)
        && !lexicon::CHOOSE.are_in(&asked);
    if orders_the_pieces { Topic::First } else { topic(&prose::words(line)) }
}

fn names_both_pieces(words: &[String]) -> bool {
    lexicon::PIECE_NAMES.iter().all(|names| names.are_in(words))
}

fn topic(words: &[String]) -> Topic {
    let has = |list: Words| list.are_in(words);

    let asks_where = has(lexicon::MOVE) && !has(lexicon::FIRST);
    let has_word = |wanted: &str| words.iter().any(|word| word == wanted);
    let signs = [
        (
            Topic::Move,
            has_word("x")
                && has_word("y")
                && !has_word("n")
                && !has(lexicon::PIECE)
                && !has(lexicon::FIRST),
        ),
        (Topic::Name, has(lexicon::NAME) && !asks_where),
        (
            Topic::First,
            has(lexicon::WHO)
                && (has(lexicon::FIRST) || has_word("start") || has_word("begin"))
                && !has(lexicon::PIECE),
        ),
        (Topic::Piece, names_both_pieces(words)),
        (Topic::Size, has(lexicon::SIZE) && !has(lexicon::COLUMN)),
        (Topic::Size, has(lexicon::AMOUNT) && has(lexicon::COUNTED)),
        (Topic::Move, asks_where),
        (Topic::Piece, has(lexicon::PIECE)),
        (Topic::First, has(lexicon::FIRST) && !has(lexicon::ASIDE)),
        (Topic::Mode, has(lexicon::MODE) || has(lexicon::COMPUTER)),
    ];
    signs.into_iter().find(|&(_, is_seen)| is_seen).map_or(Topic::Other, |(topic, _)| topic)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn read(text: &str) -> Question {
        Question::read(&text.lines().map(str::to_owned).collect::<Vec<_>>())
    }

    #[rstest]
    #[case("Play again? (enter 'yes' or 'no'): ", "yes", "no")]
    #[case("Ties: 0\nDo you want to play again (y-yes, n-no): ", "y", "n")]
    #[case("Again? [Y]es or [N]o", "Y", "N")]
    #[case("Go again? Yes or No", "Yes", "No")]
    #[case("Enter 0 to quit or 1 to play again", "1", "0")]
    #[case("Another? Yes (1) No (2)", "1", "2")]
    #[case("1. Quit\n2. New game\nChoice:", "2", "1")]
    #[case("Play again (P) or quit (Q)?", "P", "Q")]
    #[case("Type 'more' to replay or 'done' to stop", "more", "done")]
    #[case("Do you want to quit? (y/n)", "n", "y")]
    #[case("Press y to keep playing,\nor n to quit:", "y", "n")]
    #[case("It's a tie!\nAnother game?\nyes - 1\nno - 2", "1", "2")]
    fn yes_and_no(#[case] prompt: &str, #[case] yes: &str, #[case] no: &str) {
        let question = read(prompt);
        assert_eq!(
            [&question.offers_to_go_on()[0].key, &question.offers_to_quit()[0].key],
            [yes, no]
        );
    }

    #[rstest]
    #[case("How many players (1 or 2)? ", "1", "2")]
    #[case("1. Player vs Player\n2. Player vs Computer\nMode:", "2", "1")]
    #[case("Play against the computer? (y/n)", "y", "n")]
    #[case("Play against a (h)uman or the (c)omputer?", "c", "h")]
    fn one_player_or_two(#[case] prompt: &str, #[case] one: &str, #[case] two: &str) {
        let question = read(prompt);
        assert_eq!([true, false].map(|alone| &question.ways_in(alone)[0].key), [one, two]);
    }

    #[rstest]
    fn an_item_may_have_no_word(#[values("1. 1v1", "[1] 1v1", "1). 1v1")] item: &str) {
        assert_eq!(read(&format!("{item}\nYour choice:")).offers[0].key, "1");
    }

    #[rstest]
    #[case("Who should move first? (c=computer h=human): ", "h")]
    #[case("Who starts? 1 for the computer, 2 for you", "2")]
    #[case("Who starts (computer/player)?", "player")]
    #[case("Do you want to go first? (y/n)", "y")]
    #[case("Should the computer go first? (y/n)", "n")]
    fn the_human_starts_if_asked(#[case] prompt: &str, #[case] human: &str) {
        assert_eq!(read(prompt).ways_in(true)[0].key, human);
    }

    #[rstest]
    #[case("Press Enter to begin", Pause::Yes)]
    #[case("Press any key to continue...", Pause::Yes)]
    #[case("Type a cell and press Enter", Pause::Perhaps)]
    #[case("Press Enter for the computer's move", Pause::Perhaps)]
    #[case("Press Enter to play again, or q to quit", Pause::No)]
    fn a_pause_offers_no_choice(#[case] prompt: &str, #[case] expected: Pause) {
        assert_eq!(Question::pause(&[prompt.to_owned()]), expected);
    }
}
