//! What a prompt asks for.

use crate::Assignment;
use crate::referee::read::{Words, sentences, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::referee) enum Ask {
    /// Whether to play, or to play again.
    Play,
    First,
    Players,
    Piece,
    Name,
    Level,
    Size,
    /// Only for the Enter key.
    Pause,
    Move,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::referee) enum Axis {
    Row,
    Column,
}

const PLACE: &str = "where|row|rows|column|columns|col|position|positions|cell|spot|square|\
    coordinate|coordinates|coords|location|box|slot|0 8|1 9|0 to 8|1 to 9|0 and 8|1 and 9";
const PIECE: &str =
    "character|char|piece|symbol|marker|mark|letter|token|sign|icon|x or o|o or x|x o";
const AGAIN: &str = "play again|another game|another round|another match|another go|new game|\
    rematch|replay|restart|keep playing|play a game|one more|play more|play another|go again";
/// Words that say nothing of what a question is about.
const EMPTY: &str = "y|n|yes|no|enter|type|press|or|and|please|choice|choose|select|option|your|\
    a|an|the|number|input|answer|for|to";

impl Ask {
    /// Reads back from the last sentence until it is clear what is asked.
    pub fn of(question: &[String]) -> Self {
        let (mut text, mut guess, mut is_whole) = (String::new(), None, false);
        for line in question.iter().rev() {
            for sentence in sentences(line).into_iter().rev().take(8) {
                // Rules and greetings speak of rows, cells and first players before any question.
                if is_whole && !sentence.trim_end().ends_with(['?', ':']) {
                    return Self::Unknown;
                }
                text = format!("{sentence} {text}");
                let words = Words::new(&text);
                if let Some(ask) = clearly(&words) {
                    return ask;
                }
                guess = guess.or(probably(&words));
                let is_telling =
                    |word: &&str| word.len() > 1 && !EMPTY.split('|').any(|it| it == *word);
                let telling = words.iter().filter(is_telling).count();
                if let Some(guess) = guess.filter(|_| telling >= 2) {
                    return guess;
                }
                is_whole = telling >= 3 && !is_a_menu_item(sentence);
            }
            if guess == Some(Self::Move) {
                break;
            }
        }
        guess.unwrap_or(Self::Unknown)
    }

    /// What a question before the first board is most likely about, when its words leave that
    /// open. Each handout has only so many questions.
    pub fn before_the_board(question: &[String], assignment: Assignment) -> Option<Self> {
        let words = Words::new(&question[question.len().saturating_sub(2)..].join(" "));
        let last = Words::new(question.last()?);
        let names_the_computer = last.has("computer|cpu|ai|bot|c h|h c|omputer");
        match assignment {
            _ if names_a_place(question) => None,
            Assignment::Project3 => {
                (names_the_computer || last.has("first")).then_some(Self::First)
            }
            Assignment::Assignment9 if names_the_computer || last.has("players") => {
                Some(Self::Players)
            }
            Assignment::Assignment9 if is_yes_or_no(&words) || last.has("move|turn") => None,
            Assignment::Assignment9 => {
                last.has("player|p 1|p 2|alpha|bravo").then_some(Self::Piece)
            }
        }
    }
}

/// Whether a question's last line is plainly about a place on the board.
pub(in crate::referee) fn names_a_place(question: &[String]) -> bool {
    question.last().is_some_and(|line| Words::new(line).has(PLACE))
}

fn is_a_menu_item(sentence: &str) -> bool {
    tokens(sentence).next().is_some_and(|(first, _)| first.len() == 1)
}

fn clearly(words: &Words) -> Option<Ask> {
    let place = words
        .find(PLACE)
        .filter(|_| !is_yes_or_no(words) && !words.has("three in a row|3 in a row"));
    let who_starts =
        words.has("who|whom|which player") && words.has("first|start|starts|begin|begins");
    let piece = words.find(PIECE).filter(|_| {
        words.has("choose|pick|select|what|which|want|like|enter|be|input|type")
            && !words.has("place|put")
    });
    Some(if words.has("size|how big|how large|dimension|dimensions") {
        Ask::Size
    } else if who_starts && place.is_none() {
        Ask::First
    } else if piece.is_some_and(|piece| place.is_none_or(|place| piece < place)) {
        Ask::Piece
    } else if place.is_some() {
        Ask::Move
    } else if words.has("play as|like to be|want to be") && !words.has("first|second") {
        Ask::Piece
    } else if words.has(AGAIN) {
        Ask::Play
    } else if asks_for_players(words) {
        Ask::Players
    } else if asks_to_go_first(words) {
        Ask::First
    } else if words.has("name|names|nickname") {
        Ask::Name
    } else if words.has("difficulty|level|easy") {
        Ask::Level
    } else if is_a_pause(words) {
        Ask::Pause
    } else {
        return None;
    })
}

fn probably(words: &Words) -> Option<Ask> {
    let is_a_menu = words.has("play|start|continue") && words.has("quit|exit|stop");
    if is_yes_or_no(words) {
        Some(Ask::Play)
    } else if words.has("move|turn|place|put|space|field|try again|0 2|1 3") {
        Some(Ask::Move)
    } else if words.has(PIECE) {
        Some(Ask::Piece)
    } else if is_a_menu || words.has("again|ready|continue|to play|shall we") {
        Some(Ask::Play)
    } else {
        None
    }
}

pub(super) fn is_yes_or_no(words: &Words) -> bool {
    words.has("y|yes") && words.has("n|no")
}

fn asks_for_players(words: &Words) -> bool {
    (words.has("how many|number of|1 or 2|one or two") && words.has("players|player|people|humans"))
        || words.has("single player|singleplayer|multiplayer|two player|two players|2 players|mode")
        || (words.has("against|vs|versus|with")
            && words.has("computer|cpu|ai|bot|friend")
            && !words.has("first"))
}

fn asks_to_go_first(words: &Words) -> bool {
    words.has("first|1 st")
        && words.has("go|goes|move|moves|play|plays|start|starts|be|turn|player|second")
        && (is_yes_or_no(words) || words.has("want|like|wish|should|shall|for|if|to go|to move|or"))
}

fn is_a_pause(words: &Words) -> bool {
    words.has("press enter|hit enter|press return|any key|enter to continue|the enter key")
        && !words.has("or|then|and press|and hit")
}

impl Axis {
    /// The one half of a position that a prompt asks for, if it names only one.
    pub fn of(question: &[String]) -> Option<Self> {
        let words = Words::new(
            sentences(question.last()?)
                .into_iter()
                .rev()
                .find(|it| Words::new(it).has("row|column|col"))?,
        );
        match (words.has("row"), words.has("column|col")) {
            (true, false) => Some(Self::Row),
            (false, true) => Some(Self::Column),
            _ => None,
        }
    }
}

/// A prompt's last line without what changes from turn to turn, to know it when it comes again.
pub(in crate::referee) fn prompt_key(question: &[String]) -> String {
    let words = Words::new(question.last().map_or("", String::as_str));
    let changes = |word: &str| {
        word.starts_with(char::is_numeric)
            || ["x", "o", "one", "two", "alpha", "bravo"].contains(&word)
    };
    words.iter().filter(|word| !changes(word)).collect::<Vec<_>>().join(" ")
}

/// Whether a line says that an answer was refused.
pub(in crate::referee) fn complains(line: &str) -> bool {
    Words::new(line).has(
        "invalid|illegal|error|wrong|incorrect|sorry|oops|taken|occupied|already|try again|must|\
         not|cannot|can t|isn t|out of|bad",
    )
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("Would you like to play a game? (enter 'yes' or 'no'): ", Ask::Play)]
    #[case("Player 1 wins!\n1) Play again\n2) Quit\nChoice: ", Ask::Play)]
    #[case("X takes the top row! Continue? [Y/n]", Ask::Play)]
    #[case("Who should move first? (c=computer h=human): ", Ask::First)]
    #[case("Do you want to go first?\n(y/n)", Ask::First)]
    #[case("Who goes first, X or O?", Ask::First)]
    #[case("How many players (1 or 2)? ", Ask::Players)]
    #[case("Do you want to play against the computer? (y/n)", Ask::Players)]
    #[case("Player 1: What character do you want? ", Ask::Piece)]
    #[case("Do you want to be X or O? X goes first.", Ask::Piece)]
    #[case("Pick a symbol to mark your squares", Ask::Piece)]
    #[case("Player 1: Where would you like to put your X? ", Ask::Move)]
    #[case("Player 1 goes first. Enter the row for your piece:", Ask::Move)]
    #[case("Place your mark (1-9), or q to quit", Ask::Move)]
    #[case("X's turn\n> ", Ask::Move)]
    #[case("That one is gone, try again:", Ask::Move)]
    #[case("Player 2, enter your first name:", Ask::Name)]
    #[case("Moves are a row and a column.\nPress Enter to begin", Ask::Pause)]
    #[case("Player 2, what do you want to play as?", Ask::Piece)]
    #[case("Bad choice. Play again.\nEnter your move (e.g. 1 1):", Ask::Move)]
    #[case("Rows are numbered.\nWer soll heute anfangen?", Ask::Unknown)]
    fn prompts_are_understood(#[case] text: &str, #[case] expected: Ask) {
        assert_eq!(Ask::of(&text.lines().map(str::to_owned).collect::<Vec<_>>()), expected);
    }
}
