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
                next.iter().any(|it| is_number(it))
                    && next.iter().all(|it| !it.starts_with(char::is_alphabetic))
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
        let (subject, object) = (before.next(), terms[at + 1..].iter().find(|it| !is_a_link(it)));
        let is_a_count = |term: Option<&String>| {
            term.is_some_and(|it| is_number(it) && names.side(it).is_none())
        };
        let word = terms[at].as_str();
        if TIE.has(word) {
            self.is_a_tie |=
                !terms.iter().any(|it| is_number(it)) && !subject.is_some_and(|it| NOBODY.has(it));
            return;
        }
        let is_won = WINS.has(word) || WINNER.has(word);
        if !is_won && !LOSES.has(word) || is_a_count(object) && !WINNER.has(word) {
            return;
        }
        let object = object.filter(|_| WINNER.has(word));
        let nearby = [subject, before.next(), object];
        if is_won
            && (nearby.iter().flatten().any(|it| NOBODY.has(it)) || NEITHER.are_in(&terms[..at]))
        {
            self.is_a_tie = true;
            return;
        }
        // In "Player 2, you win" it is the name that counts.
        let is_called = |name: &&String| names.side(name).is_some() || name.starts_with("player");
        let called =
            before.next().filter(|_| nearby[1].is_some_and(|it| it == ",")).filter(is_called);
        let subject = called.filter(|_| subject.is_some_and(|it| YOU.has(it))).or(subject);
        // "The computer player" is not the player.
        let subject = nearby[1]
            .filter(|it| COMPUTER.has(it) && subject.is_some_and(|it| is_player(it)))
            .or(subject);
        let side = subject.and_then(|it| names.side(it)).or(object.and_then(|it| names.side(it)));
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
