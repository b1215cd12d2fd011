//! Which symbol and which name stands for which side.

use tictactoe_core::{Cell, Game, Player};

use super::{Grid, tokens};
use crate::Assignment;

/// What the referee answers when a program asks for the players' names.
pub(in crate::referee) const NAMES: [&str; 2] = ["Alpha", "Bravo"];
const COMPUTER: [&str; 9] = ["computer", "cpu", "ai", "bot", "robot", "machine", "pc", "i", "me"];

/// Whose mark a board shows in each cell. Unlike a real board, it may be an impossible one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::referee) struct Marks(pub [Option<Player>; 9]);

impl Marks {
    pub fn of(game: Game) -> Self {
        Self(Cell::ALL.map(|cell| game.board().get(cell)))
    }

    pub fn get(self, cell: Cell) -> Option<Player> {
        self.0[cell.index()]
    }

    pub fn count(self) -> usize {
        self.0.iter().flatten().count()
    }

    pub fn differences(self, other: Self) -> Vec<Cell> {
        Cell::ALL.into_iter().filter(|&cell| self.get(cell) != other.get(cell)).collect()
    }
}

#[derive(Clone, Debug)]
pub(in crate::referee) struct Legend {
    pub assignment: Assignment,
    pub pieces: [char; 2],
    /// The symbols on the boards before the first move.
    pub blanks: Vec<char>,
    /// Whether the players are Player 0 and Player 1.
    pub counts_from_zero: bool,
}

/// A word of a sentence, with the ways of naming a side folded into one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::referee) enum Term {
    Side(Player),
    You,
    Number(u64),
    Word(String),
}

impl Term {
    pub fn is(&self, words: &str) -> bool {
        matches!(self, Self::Word(word) if words.split('|').any(|it| it == word))
    }

    pub fn side(&self) -> Option<Player> {
        if let Self::Side(player) = self { Some(*player) } else { None }
    }
}

impl Legend {
    pub fn new(assignment: Assignment) -> Self {
        let pieces = if assignment == Assignment::Project3 { ['O', 'X'] } else { ['X', 'O'] };
        Self { assignment, pieces, blanks: Vec::new(), counts_from_zero: false }
    }

    /// The legend after these answers to the questions about pieces; with none, the same.
    pub fn with_pieces(&self, answers: &[char]) -> Self {
        let pieces = match *answers {
            [] => self.pieces,
            [.., first, second] if first != second => [first, second],
            [first, ..] => [first, if first == 'O' { 'X' } else { 'O' }],
        };
        Self { pieces, ..self.clone() }
    }

    /// Takes the second side's piece from a board, for a program that picks that one itself.
    pub fn adopt_second_piece(&mut self, grid: Grid) {
        let is_foreign = |&symbol: &char| self.is_mark(symbol) && self.owner(symbol).is_none();
        if let Some(symbol) = grid.0.into_iter().find(is_foreign)
            && grid.0.iter().all(|&it| self.owner(it) != Some(Player::Two))
        {
            self.pieces[1] = symbol;
        }
    }

    pub fn piece(&self, player: Player) -> char {
        self.pieces[player as usize]
    }

    pub fn owner(&self, symbol: char) -> Option<Player> {
        [Player::One, Player::Two]
            .into_iter()
            .find(|&it| self.piece(it).eq_ignore_ascii_case(&symbol))
    }

    pub fn is_mark(&self, symbol: char) -> bool {
        let may_be_a_number =
            symbol.is_ascii_digit() && (self.blanks.is_empty() || self.blanks.contains(&'8'));
        let is_blank = Grid::FILLERS.contains(symbol) || self.blanks.contains(&symbol);
        self.owner(symbol).is_some() || !(is_blank || may_be_a_number)
    }

    /// Any mark that is not the first player's is the second's: a program may pick that one itself.
    pub fn marks(&self, grid: Grid) -> Marks {
        Marks(grid.0.map(|it| self.is_mark(it).then(|| self.owner(it).unwrap_or(Player::Two))))
    }

    /// A side's name in a message.
    pub fn name(&self, player: Player, computer: bool) -> String {
        let name = match (player, computer) {
            (Player::One, true) => "the human",
            (Player::Two, true) => "the computer",
            (Player::One, false) => "Player 1",
            (Player::Two, false) => "Player 2",
        };
        format!("{name} ({})", self.piece(player))
    }

    /// A position on one line, such as `[X-O/-X-/---]`.
    pub fn sketch(&self, marks: Marks) -> String {
        let cell = |mark: &Option<Player>| mark.map_or('-', |player| self.piece(player));
        let rows: Vec<String> =
            marks.0.chunks(3).map(|row| row.iter().map(cell).collect()).collect();
        format!("[{}]", rows.join("/"))
    }

    /// The first side that a text names.
    pub fn first_side(&self, text: &str, computer: bool) -> Option<Player> {
        self.terms(text, computer).iter().find_map(Term::side)
    }

    /// The numbers in a text, in figures or in words, other than those that name a side.
    pub fn numbers(&self, text: &str) -> Vec<u64> {
        let spelled = ["zero", "one", "two", "three", "four", "five", "six"];
        let number = |term: Term| match term {
            Term::Number(number) => Some(number),
            term => (0..).zip(spelled).find(|(_, word)| term.is(word)).map(|(number, _)| number),
        };
        self.terms(text, false).into_iter().filter_map(number).collect()
    }

    pub fn terms(&self, text: &str, computer: bool) -> Vec<Term> {
        let mut words = tokens(text).map(|(word, rest)| (word.to_lowercase(), rest)).peekable();
        let mut terms = Vec::new();
        while let Some((word, rest)) = words.next() {
            // In `Player: 2` the number is a score.
            let next = words.peek().filter(|_| !rest.trim_start().starts_with([':', '=', '-']));
            let next = next.map_or("", |(next, _)| next.as_str());
            if let Some(term) = self.two_word_name(&word, next) {
                terms.push(term);
                words.next();
            } else {
                terms.push(self.term(word, computer));
            }
        }
        terms
    }

    fn two_word_name(&self, word: &str, next: &str) -> Option<Term> {
        let player = match (word, next) {
            ("player" | "p" | "user" | "team", label) => match (label, self.counts_from_zero) {
                ("0", true) | ("1", false) | ("one", _) => Player::One,
                ("1", true) | ("2", false) | ("two", _) => Player::Two,
                _ => return self.piece_named(label).map(Term::Side),
            },
            ("first", "player") => Player::One,
            ("second", "player") => Player::Two,
            _ => return None,
        };
        // Project 3 does not say which side is the first player.
        let numbered = self.assignment == Assignment::Assignment9;
        Some(if numbered { Term::Side(player) } else { Term::Word("player".into()) })
    }

    fn piece_named(&self, word: &str) -> Option<Player> {
        word.parse().ok().filter(|c: &char| !c.is_ascii_digit()).and_then(|c| self.owner(c))
    }

    fn term(&self, word: String, computer: bool) -> Term {
        match word.as_str() {
            "you" | "yours" => Term::You,
            "human" | "player" | "user" if computer => Term::Side(Player::One),
            _ if computer && COMPUTER.contains(&word.as_str()) => Term::Side(Player::Two),
            _ if word.eq_ignore_ascii_case(NAMES[0]) => Term::Side(Player::One),
            _ if word.eq_ignore_ascii_case(NAMES[1]) => Term::Side(Player::Two),
            _ => match (self.piece_named(&word), word.parse()) {
                (Some(player), _) => Term::Side(player),
                (None, Ok(number)) => Term::Number(number),
                (None, Err(_)) => Term::Word(word),
            },
        }
    }
}
