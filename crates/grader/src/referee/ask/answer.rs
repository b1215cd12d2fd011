//! What to type to get what the referee wants from a menu or a yes-or-no question.

use tictactoe_core::Player;

use super::prompt::is_yes_or_no;
use crate::referee::read::{NAMES, Words, tokens};

/// What the referee wants to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::referee) enum Wish {
    Start,
    Again,
    Quit,
    First(Player),
    Players {
        computer: bool,
    },
    Piece(char),
    Name(usize),
    Level,
    Size,
    /// Whatever gets past a question that is not understood.
    Onward,
}

/// Ways of saying a wish, the likeliest first.
#[derive(Debug)]
pub(in crate::referee) struct Answers {
    pub texts: Vec<String>,
    /// Whether the prompt itself offers the first one for this wish, and another for its opposite.
    pub offered: bool,
}

/// One side of a two-way choice.
struct Choice {
    /// Words that describe it in a menu.
    labels: &'static str,
    /// Answers that mean it; the ones that a prompt spells out come first.
    words: &'static str,
    /// Answers to try last.
    guesses: &'static [&'static str],
}

const YES: Choice = Choice {
    labels: "y|yes|again|play|continue|start|new|another|replay|rematch|true",
    words: "y|yes|true",
    guesses: &["y", "yes", "Y", "Yes", "1", ""],
};
const NO: Choice = Choice {
    labels: "n|no|quit|exit|stop|end|leave|false",
    words: "n|no|false|quit|exit",
    guesses: &["n", "no", "N", "No", "2", "0", "q"],
};
const HUMAN: Choice = Choice {
    labels: "h|human|you|p|player|u|user|yourself|myself|go first|o",
    words: "human|player|user|me",
    guesses: &["h", "1", "X"],
};
const COMPUTER: Choice = Choice {
    labels: "c|computer|cpu|ai|bot|second|x",
    words: "computer|cpu|ai|bot",
    guesses: &["c", "2"],
};
const ALONE: Choice = Choice {
    labels: "one|single|singleplayer|solo|computer|cpu|ai|bot|1 player",
    words: "computer|single",
    guesses: &["1", "one"],
};
const TOGETHER: Choice = Choice {
    labels: "two|friend|multiplayer|multi|2 player|2 players|human|person|pvp|vs player",
    words: "friend|human|multiplayer",
    guesses: &["2", "two", "1"],
};

impl Wish {
    pub fn answers(self, question: &[String]) -> Answers {
        let last_lines = Words::new(&question[question.len().saturating_sub(2)..].join(" "));
        let yes_or_no =
            |yes| if yes { choose(question, &YES, &NO) } else { choose(question, &NO, &YES) };
        let plain = |texts: &[&str]| Answers {
            texts: texts.iter().map(|&it| it.into()).collect(),
            offered: false,
        };
        let about_computer = last_lines.has("computer|cpu|ai|bot|i|me|one|single");
        match self {
            Self::Start | Self::Again | Self::Quit => {
                let asks_to_quit = is_yes_or_no(&last_lines)
                    && last_lines.has("to quit|to exit|to stop|quit y|exit y|you sure|you done")
                    && !last_lines.has("again|another|continue|to play");
                yes_or_no((self != Self::Quit) != asks_to_quit)
            }
            Self::First(side) if is_yes_or_no(&last_lines) => {
                let computer_first =
                    last_lines.has("computer to|computer go|computer move|computer start|computer play|i go|i start|me to");
                yes_or_no((side == Player::Two) == computer_first)
            }
            Self::First(Player::One) => choose(question, &HUMAN, &COMPUTER),
            Self::First(Player::Two) => choose(question, &COMPUTER, &HUMAN),
            Self::Players { computer } if is_yes_or_no(&last_lines) => {
                yes_or_no(computer == about_computer)
            }
            Self::Players { computer: true } => {
                choose(question, &ALONE, &Choice { labels: "two", ..TOGETHER })
            }
            Self::Players { computer: false } => choose(question, &TOGETHER, &ALONE),
            Self::Piece(piece) => {
                let label = piece.to_lowercase().to_string();
                let mut keys = question.iter().rev().flat_map(|line| menu(line));
                let key = keys.find(|(key, words)| key.parse::<u8>().is_ok() && words.has(&label));
                plain(&[key.map_or(&piece.to_string(), |(key, _)| key)])
            }
            Self::Name(index) => plain(&[NAMES[index % 2]]),
            Self::Level => plain(&["1", "easy", "e"]),
            Self::Size => plain(&["3"]),
            Self::Onward => plain(&["", "1", "y", "3"]),
        }
    }
}

fn choose(question: &[String], wanted: &Choice, opposite: &Choice) -> Answers {
    let (own, other) = (offer(question, wanted, opposite), offer(question, opposite, wanted));
    let mut texts: Vec<String> = Vec::new();
    let spellings = own.iter().flat_map(|own| [(*own).to_owned(), own.to_lowercase()]);
    for text in spellings.chain(wanted.guesses.iter().map(|&guess| guess.to_owned())) {
        if !texts.contains(&text) && (other != Some(&text) || other == own) {
            texts.push(text);
        }
    }
    Answers { texts, offered: own.is_some() && other.is_some() && own != other }
}

/// What a question says to type for a choice: a menu key, or else the word itself.
fn offer<'a>(question: &'a [String], wanted: &Choice, opposite: &Choice) -> Option<&'a str> {
    question.iter().rev().find_map(|line| {
        let items = menu(line);
        let fits =
            |(_, label): &&(&str, Words)| label.has(wanted.labels) && !label.has(opposite.labels);
        let is_word = |token: &&str| Words::new(token).has(wanted.words);
        let word = tokens(line).map(|(token, _)| token).find(is_word).filter(|_| items.is_empty());
        items.iter().find(fits).map(|&(key, _)| key).or(word)
    })
}

/// The keys on a line, each with the words that describe it: `1) Yes`, `c=computer`, `no (2)`.
fn menu(line: &str) -> Vec<(&str, Words)> {
    let words: Vec<(&str, &str)> = tokens(line).collect();
    let is = |at: Option<usize>, list| {
        at.and_then(|at| words.get(at)).is_some_and(|it| Words::new(it.0).has(list))
    };
    let is_key = |&at: &usize| {
        let (word, rest) = words[at];
        let counts_players = is(Some(at + 1), "player|players")
            && rest.trim_start().starts_with(char::is_alphabetic);
        let names_a_player =
            is(at.checked_sub(1), "player") && words[at - 1].1.trim_start().starts_with(word);
        let quotes = ['\'', '"'];
        let is_quoted = rest.starts_with(quotes)
            && line[..line.len() - rest.len() - word.len()].ends_with(quotes);
        let is_short = word.chars().count() == 1 && !is(Some(at), "a|i|s|t|x|o");
        (is_short || is_quoted && word.len() > 1) && !counts_players && !names_a_player
    };
    let keys: Vec<usize> = (0..words.len()).filter(is_key).collect();
    let phrase = |range: std::ops::Range<usize>| -> Vec<&str> {
        words[range].iter().map(|it| it.0).collect()
    };
    let after = |index: usize| {
        let mut label =
            phrase(keys[index] + 1..keys.get(index + 1).copied().unwrap_or(words.len()));
        label.truncate(label.iter().position(|&word| word == "or").unwrap_or(label.len()));
        label
    };
    let before = |index: usize| {
        // The first label starts where the question ends.
        let question_end = (0..keys[index]).rfind(|&at| words[at].1.starts_with(['?', '!']));
        let start = index.checked_sub(1).map(|previous| keys[previous]).max(question_end);
        phrase(start.map_or(0, |at| at + 1)..keys[index])
    };
    let are_adjacent =
        |pair: &[usize]| phrase(pair[0] + 1..pair[1]).iter().all(|&word| word == "or");
    let is_bare = keys.len() > 1 && keys.windows(2).all(are_adjacent);
    let labels_follow =
        is_bare || keys.len().checked_sub(1).is_some_and(|last| !after(last).is_empty());
    let item = |index: usize| {
        let (key, label) =
            (words[keys[index]].0, if labels_follow { after(index) } else { before(index) });
        let own = if key.starts_with(char::is_alphabetic) { key } else { "" };
        // The key of `(h)uman` is the start of its word.
        let spelled = words
            .get(keys[index] + 1)
            .filter(|next| words[keys[index]].1.get(1..).is_some_and(|it| it.starts_with(next.0)));
        let spelled = spelled.map(|next| format!("{key}{}", next.0)).unwrap_or_default();
        (key, Words::new(&format!("{own} {spelled} {}", label.join(" "))))
    };
    (0..keys.len()).map(item).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn first(wish: Wish, text: &str) -> String {
        wish.answers(&text.lines().map(str::to_owned).collect::<Vec<_>>()).texts.remove(0)
    }

    #[rstest]
    #[case("Play again? (enter 'yes' or 'no'): ", "yes", "no")]
    #[case("Ties: 0\nDo you want to play again (y-yes, n-no): ", "y", "n")]
    #[case("Again? [Y]es or [N]o", "Y", "N")]
    #[case("Enter 0 to quit or 1 to play again", "1", "0")]
    #[case("Another? Yes (1) No (2)", "1", "2")]
    #[case("1. Quit\n2. New game\nChoice:", "2", "1")]
    #[case("Play again (P) or quit (Q)?", "P", "Q")]
    #[case("Type 'more' to replay or 'done' to stop", "more", "done")]
    #[case("Again? (1/2)", "y", "n")]
    #[case("Do you want to quit? (y/n)", "n", "y")]
    fn yes_and_no(#[case] prompt: &str, #[case] yes: &str, #[case] no: &str) {
        assert_eq!([Wish::Again, Wish::Quit].map(|wish| first(wish, prompt)), [yes, no]);
    }

    #[rstest]
    #[case("Who should move first? (c=computer h=human): ", "h", "c")]
    #[case("Who starts? 1 for the computer, 2 for you", "2", "1")]
    #[case("Who starts (computer/player)?", "player", "computer")]
    #[case("Do you want to go first? (y/n)", "y", "n")]
    #[case("Should the computer go first? (y/n)", "n", "y")]
    fn who_starts(#[case] prompt: &str, #[case] human: &str, #[case] computer: &str) {
        let answers = [Player::One, Player::Two].map(|side| first(Wish::First(side), prompt));
        assert_eq!(answers, [human, computer]);
    }

    #[rstest]
    #[case("How many players (1 or 2)? ", "1", "2")]
    #[case("1 or 2 players?", "1", "2")]
    #[case("One or two players? (1/2)", "1", "2")]
    #[case("1. Player vs Player\n2. Player vs Computer\nMode:", "2", "1")]
    #[case("Play against the computer? (y/n)", "y", "n")]
    #[case("Play against a (h)uman or the (c)omputer?", "c", "h")]
    fn how_many(#[case] prompt: &str, #[case] one: &str, #[case] two: &str) {
        assert_eq!(
            [true, false].map(|computer| first(Wish::Players { computer }, prompt)),
            [one, two]
        );
    }

    #[rstest]
    #[case("Player 1: X or O?", "O")]
    #[case("Pick a piece: 1 for X, 2 for O", "2")]
    fn a_piece_may_have_a_key(#[case] prompt: &str, #[case] expected: &str) {
        assert_eq!(first(Wish::Piece('O'), prompt), expected);
    }
}
