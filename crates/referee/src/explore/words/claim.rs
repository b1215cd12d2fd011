//! What a sentence plainly says about a result. Anything less than plain says nothing.

use tictactoe_core::Player;

use super::lexicon::{
    COMPUTER, FILLER, HUMAN, LOSES, MYSELF, NEITHER, NOBODY, TIE, WINNER, WINS, YOU,
};
use crate::interface::Opponent;
use crate::observations::Names;
use crate::prose::{is_number, is_player, terms};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Claim {
    pub winners: Vec<Player>,
    /// Whether someone is said to have won, named or not.
    pub is_a_win: bool,
    /// Whether that someone is "you".
    pub is_addressed: bool,
    pub is_a_tie: bool,
}

impl Claim {
    /// Against a computer, the sides have the usual names besides those that were learned.
    pub fn of(lines: &[String], names: &Names, opponent: Opponent) -> Self {
        let mut names = names.clone();
        if opponent == Opponent::Computer {
            names.0[0].extend(HUMAN.list().into_iter().filter(|name| name != "me"));
            names.0[1].extend([COMPUTER.list(), MYSELF.list()].concat());
        }
        Self::read(lines, &names)
    }

    fn read(lines: &[String], names: &Names) -> Self {
        let mut claim = Self::default();
        let lines: Vec<Vec<String>> = lines.iter().map(|line| terms(line)).collect();
        for (at, terms) in lines.iter().enumerate() {
            let is_a_heading = lines.get(at + 1).is_some_and(|next| {
                next.iter().any(|term| is_number(term))
                    && next.iter().all(|term| !term.starts_with(char::is_alphabetic))
            });
            if !is_a_heading {
                (0..terms.len()).for_each(|at| claim.add(terms, at, names));
            }
        }
        claim
    }

    fn add(&mut self, terms: &[String], at: usize, names: &Names) {
        let is_filler = |term: &&String| FILLER.has(term) && names.side(term).is_none();
        let mut before = terms[..at].iter().rev().filter(|term| !is_filler(term));
        let is_a_link = |term: &&String| {
            is_filler(term)
                || is_player(term)
                || [":", "-", "=", ">", ".", "for"].contains(&term.as_str())
        };
        let (subject, object) =
            (before.next(), terms[at + 1..].iter().find(|term| !is_a_link(term)));
        let is_a_count = |term: Option<&String>| {
            term.is_some_and(|term| is_number(term) && names.side(term).is_none())
        };
        let word = terms[at].as_str();
        if TIE.has(word) {
            self.is_a_tie |= !terms.iter().any(|term| is_number(term))
                && !subject.is_some_and(|term| NOBODY.has(term));
            return;
        }
        let is_won = WINS.has(word) || WINNER.has(word);
        if !is_won && !LOSES.has(word) || is_a_count(object) && !WINNER.has(word) {
            return;
        }
        let object = if WINNER.has(word) { object } else { None };
        let (second, third) = (before.next(), before.next());
        let says_nobody = [subject, second, object].iter().flatten().any(|term| NOBODY.has(term));
        if is_won && (says_nobody || NEITHER.are_in(&terms[..at])) {
            self.is_a_tie = true;
            return;
        }
        let is_a_name = |term: &String| names.side(term).is_some() || term.starts_with("player");
        let subject = match (subject, second, third) {
            // In "Player 2, you win" it is the name that counts.
            (Some(you), Some(comma), Some(name))
                if YOU.has(you) && comma == "," && is_a_name(name) =>
            {
                third
            }
            // "The computer player" is not the player.
            (Some(player), Some(kind), _) if is_player(player) && COMPUTER.has(kind) => second,
            _ => subject,
        };
        let side =
            subject.and_then(|term| names.side(term)).or(object.and_then(|term| names.side(term)));
        self.winners.extend(side.map(|side| if is_won { side } else { side.other() }));
        self.is_a_win |= is_won;
        self.is_addressed |= is_won && YOU.are_in(terms);
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use tictactoe_core::Player::{One, Two};

    use super::*;

    fn read(text: &str) -> Claim {
        let names = [["x", "player1", "you"], ["o", "player2", "computer"]];
        let names = Names(names.map(|side| side.map(str::to_owned).into()));
        Claim::read(&text.lines().map(str::to_owned).collect::<Vec<_>>(), &names)
    }

    #[rstest]
    #[case("O wins!\nPlayer 1 wins: 3\nTies: 0", &[Two])]
    #[case("Sorry Player 2, the winner is Player 1!", &[One])]
    #[case("Player one (X) has won", &[One])]
    #[case("Player 1 loses.", &[Two])]
    #[case("Well done Player 2, you are a winner!", &[Two])]
    #[case("I guess you win.", &[One])]
    #[case("The computer wins! You can't win them all.", &[Two])]
    #[case("Game over, Player 1 takes it!", &[])]
    fn a_winner_is_read_only_where_it_is_plain(#[case] text: &str, #[case] winners: &[Player]) {
        let claim = read(text);
        assert_eq!((&claim.winners[..], claim.is_a_tie), (winners, false));
    }

    #[rstest]
    fn a_tie_is_read(
        #[values(
            "A tie! The human got lucky.",
            "Cat's game",
            "Nobody wins.",
            "Winner: none",
            "No one won",
            "Neither you nor the computer won"
        )]
        text: &str,
    ) {
        assert_eq!(read(text), Claim { is_a_tie: true, ..Claim::default() });
    }

    #[rstest]
    fn totals_are_no_result(
        #[values("Draw: 0", "X won 2 games", "X wins | O wins | Tie\n1 | 0 | 0")] text: &str,
    ) {
        assert_eq!(read(text), Claim::default());
    }
}
