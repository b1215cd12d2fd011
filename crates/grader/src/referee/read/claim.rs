//! What a program says about the game: who won, and where its computer moved.

use tictactoe_core::Player;

use super::legend::Term;
use super::{Legend, Words, sentences, tokens};

const WINS: &str =
    "win|wins|won|winner|victory|victorious|beat|beats|beaten|defeated|defeats|champion";
const CHEERS: &str = "congratulations|congrats|congratulation|row";
const LOSES: &str = "lose|loses|lost|loser|loose|looses";
const TIE: &str = "tie|tied|draw|drawn|drew|cat|cats|stalemate|deadlock|scratch";
const NO_WINNER: &str =
    "no winner|no winners|nobody|no one|noone|neither|no player|both lose|both lost";
const FULL: &str = "is full|board full|no more moves|no moves left";
const NEGATION: &str = "no|not|t|never|yet|almost|cannot|if|to win|next time";
const SCOREBOARD: &str =
    "total|totals|score|scores|scoreboard|overall|series|so far|number of|losses|ties|draws";

/// The result that a screen announces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::referee) struct Claim {
    /// Each side that is called the winner.
    pub winners: Vec<Player>,
    /// Whether a win is announced, with or without a side.
    pub win: bool,
    pub tie: bool,
}

impl Claim {
    /// `you` is the side that the program is talking to.
    pub fn read(lines: &[&str], legend: &Legend, computer: bool, you: Player) -> Self {
        let (mut claim, mut full) = (Self::default(), false);
        for (index, line) in lines.iter().enumerate() {
            let heads_a_number =
                lines.get(index + 1).is_some_and(|next| next.trim().parse::<u64>().is_ok());
            for sentence in sentences(line).into_iter().map(without_a_denial) {
                let (words, terms) = (Words::new(sentence), legend.terms(sentence, computer));
                if heads_a_number || words.has(SCOREBOARD) || has_a_score(&terms) {
                    continue;
                }
                full |= words.has(FULL);
                if words.has(NO_WINNER) {
                    claim.tie |= !words.has("yet");
                } else if !words.has(NEGATION) {
                    claim.tie |= words.has(TIE);
                    // "The winner is" may leave the name for the next line.
                    let next = lines.get(index + 1).filter(|next| tokens(next).count() <= 3);
                    let side = |line: &&str| legend.first_side(line, computer);
                    claim.add_winner(&terms, &words, you, || {
                        side(line).or(next.filter(|_| words.has("winner is")).and_then(side))
                    });
                }
            }
        }
        claim.tie |= full && !claim.win;
        claim
    }

    pub fn is_any(&self) -> bool {
        self.win || self.tie
    }

    fn add_winner(
        &mut self,
        terms: &[Term],
        words: &Words,
        you: Player,
        on_the_line: impl Fn() -> Option<Player>,
    ) {
        let verb = |verbs| terms.iter().position(|term| term.is(verbs));
        let cheer = verb(CHEERS)
            .filter(|_| !words.has(TIE) && (!words.has("row") || words.has("in a row")));
        let Some(at) = verb(WINS).into_iter().chain(verb(LOSES)).min().or(cheer) else { return };
        let (before, after) = terms.split_at(at);
        let named = before.iter().rev().find_map(Term::side);
        let named = named.or(before.contains(&Term::You).then_some(you));
        let named = named.or(after.iter().find_map(Term::side));
        let named = named.or(after.contains(&Term::You).then_some(you));
        let is_cheer = cheer == Some(at);
        let named = named.or_else(|| on_the_line().filter(|_| !is_cheer));
        let follows_be = before.last().is_some_and(|last| last.is("been|were|was|are|got"));
        let passive = follows_be && terms[at].is("beat|beaten|defeated");
        let inverted = terms[at].is(LOSES) || passive;
        self.win = true;
        self.winners.extend(named.map(|side| if inverted { side.other() } else { side }));
    }
}

/// "X wins, it is not a tie" announces a win.
fn without_a_denial(sentence: &str) -> &str {
    sentence
        .split_once(',')
        .filter(|(_, rest)| Words::new(rest).has("not a tie|not a draw|no tie"))
        .map_or(sentence, |it| it.0)
}

/// Whether a sentence holds a number that counts games: not "3 in a row", "round 2" or "5 moves".
fn has_a_score(terms: &[Term]) -> bool {
    let is =
        |at: Option<usize>, words| at.and_then(|at| terms.get(at)).is_some_and(|it| it.is(words));
    (0..terms.len()).any(|at| {
        matches!(terms[at], Term::Number(_))
            && !is(at.checked_sub(1), "game|round|row|column|cell|move|turn")
            && !is(Some(at + 1), "in|moves|turns")
    })
}

/// The last sentence that tells of a move by the computer: its line, and the numbers in it.
pub(in crate::referee) fn announced_move(
    lines: &[&str],
    legend: &Legend,
) -> Option<(usize, Vec<i64>)> {
    const MOVES: &str = "choose|chooses|chose|chosen|choice|pick|picks|picked|play|plays|played|\
        move|moves|moved|take|takes|took|place|places|placed|put|puts|select|selects|selected|\
        go|goes|went|mark|marks|marked";
    let announcement = |sentence: &str| {
        let (words, terms) = (Words::new(sentence), legend.terms(sentence, true));
        let by_computer = terms.iter().find(|term| term.side().is_some() || **term == Term::You)
            == Some(&Term::Side(Player::Two));
        let is_a_range = tokens(sentence)
            .any(|(token, rest)| token.parse::<u8>().is_ok() && rest.starts_with('-'));
        let numbers: Vec<i64> = terms
            .iter()
            .filter_map(
                |term| if let Term::Number(n) = term { i64::try_from(*n).ok() } else { None },
            )
            .collect();
        let is_one = by_computer
            && words.has(MOVES)
            && !words.has(WINS)
            && !words.has("enter|your|1 st|2 nd|turn move|move number")
            && !is_a_range;
        (is_one && !numbers.is_empty()).then_some(numbers)
    };
    lines.iter().enumerate().rev().find_map(|(index, line)| {
        sentences(line).into_iter().rev().find_map(announcement).map(|numbers| (index, numbers))
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use tictactoe_core::Player::{One, Two};

    use super::*;
    use crate::Assignment::{self, Assignment9, Project3};

    fn read(assignment: Assignment, text: &str) -> Claim {
        let lines: Vec<&str> = text.lines().collect();
        Claim::read(&lines, &Legend::new(assignment), assignment == Project3, One)
    }

    #[rstest]
    #[case(Assignment9, "Congratulations Player 2, you are a winner!!!", Two)]
    #[case(Assignment9, "O wins!\nPlayer 1 wins: 3\nTies: 0", Two)]
    #[case(Assignment9, "The winner is player two", Two)]
    #[case(Assignment9, "Sorry Player 1, P2 won round 4 in 6 moves", Two)]
    #[case(Assignment9, "Player 1 loses.", Two)]
    #[case(Assignment9, "Bravo got 3 in a row!", Two)]
    #[case(Assignment9, "The board is full. You win!", One)]
    #[case(Project3, "The computer chooses cell 6. The computer wins! Humans are not bright.", Two)]
    #[case(Assignment9, "And the winner is...\nPlayer 2!", Two)]
    #[case(Project3, "You have been defeated.", Two)]
    #[case(Project3, "You have beaten the computer!", One)]
    #[case(Project3, "You lost to the computer", Two)]
    #[case(Project3, "I win! You can't beat me.", Two)]
    #[case(Project3, "You beat the computer!\nWins - Player: 2", One)]
    fn the_winner_is_read(
        #[case] assignment: Assignment,
        #[case] text: &str,
        #[case] side: Player,
    ) {
        assert_eq!(read(assignment, text), Claim { winners: vec![side], win: true, tie: false });
    }

    #[rstest]
    fn a_tie_is_read(
        #[values("A tie! The human got lucky.", "Cat's game", "Nobody wins.\nTotal Wins:")]
        text: &str,
    ) {
        assert_eq!(read(Project3, text), Claim { tie: true, ..Claim::default() });
    }

    #[rstest]
    fn talk_is_no_result(
        #[values("No winner yet", "Get three in a row to win", "Enter a row")] text: &str,
    ) {
        assert!(!read(Assignment9, text).is_any());
    }

    #[rstest]
    #[case("The computer chooses cell 6.", Some(vec![6]))]
    #[case("I'll take row 1, column 2", Some(vec![1, 2]))]
    #[case("You played 4", None)]
    #[case("The computer moved, now pick 0-8", None)]
    fn the_computers_move_is_read(#[case] line: &str, #[case] numbers: Option<Vec<i64>>) {
        assert_eq!(announced_move(&[line], &Legend::new(Project3)).map(|it| it.1), numbers);
    }
}
