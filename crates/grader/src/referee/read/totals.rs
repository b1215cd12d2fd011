//! The totals of wins and ties, however they are worded.

use tictactoe_core::Player;

use super::Legend;
use super::legend::Term;

/// Every number that a screen gives for Player 1's wins, Player 2's wins and the ties.
#[derive(Debug, Default, PartialEq, Eq)]
pub(in crate::referee) struct Totals(pub [Vec<u64>; 3]);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Side(Player),
    Wins,
    Ties,
    /// Something else that is counted, such as losses.
    Other,
    Number(u64),
}

impl Totals {
    pub fn read(lines: &[&str], legend: &Legend) -> Self {
        let (mut totals, mut subject) = (Self::default(), None);
        for line in join_lone_numbers(lines) {
            // A printed tuple has a comma between a label and its number.
            let line = line.replace("', ", " ");
            if totals.add_table(&line, legend) {
                continue;
            }
            let clauses = line.split([',', ';', '|', '.', '!']).flat_map(|it| it.split(" and "));
            for clause in clauses {
                let items: Vec<Item> =
                    legend.terms(clause, false).iter().filter_map(item).collect();
                totals.add_clause(&items, &mut subject);
            }
        }
        totals
    }

    pub fn is_complete(&self) -> bool {
        self.0.iter().all(|numbers| !numbers.is_empty())
    }

    /// Three headings and then their three numbers, or a score such as `X 4 - 3 O`.
    fn add_table(&mut self, line: &str, legend: &Legend) -> bool {
        let items = legend.terms(line, false);
        let items: Vec<Item> =
            items.iter().filter_map(item).filter(|&it| it != Item::Wins).collect();
        let pairs = match items[..] {
            [a, b, c, Item::Number(x), Item::Number(y), Item::Number(z)] => {
                vec![(a, x), (b, y), (c, z)]
            }
            [a @ Item::Side(_), Item::Number(x), Item::Number(y), b @ Item::Side(_)] => {
                vec![(a, x), (b, y)]
            }
            _ => return false,
        };
        for (heading, number) in pairs {
            match heading {
                Item::Side(side) => self.0[side as usize].push(number),
                Item::Ties => self.0[2].push(number),
                _ => {}
            }
        }
        true
    }

    /// `subject` is the side last named, which a bare `Wins: 3` belongs to.
    fn add_clause(&mut self, items: &[Item], subject: &mut Option<Player>) {
        let is_number = |item: &Item| matches!(item, Item::Number(_));
        let runs: Vec<&[Item]> = items.chunk_by(|a, b| is_number(a) == is_number(b)).collect();
        let side = |labels: &[Item]| {
            labels
                .iter()
                .rev()
                .find_map(|it| if let Item::Side(side) = it { Some(*side) } else { None })
        };
        let mut used = None;
        for (at, run) in runs.iter().enumerate() {
            let &[Item::Number(number)] = *run else {
                *subject = side(run).or(*subject);
                continue;
            };
            let before =
                at.checked_sub(1).filter(|&before| used != Some(before)).map(|before| runs[before]);
            let after = runs.get(at + 1).copied().unwrap_or_default();
            // "Player 1 has 2 losses" ends in the word that says what is counted.
            let ends_the_clause = at + 2 == runs.len() && side(after).is_none();
            let labels = match before {
                Some(before) if ends_the_clause && after != [Item::Other] => {
                    [before, after].concat()
                }
                Some(before) => before.to_vec(),
                None => {
                    used = Some(at + 1);
                    after.to_vec()
                }
            };
            if let Some(total) = total_named(&labels, side(&labels), *subject) {
                self.0[total].push(number);
            }
        }
    }
}

fn total_named(labels: &[Item], named: Option<Player>, subject: Option<Player>) -> Option<usize> {
    let has = |item| labels.contains(&item);
    match labels.last()? {
        Item::Ties => Some(2),
        _ if has(Item::Ties) && named.is_none() => Some(2),
        _ if has(Item::Other) && !has(Item::Wins) => None,
        _ => named.or(subject.filter(|_| !has(Item::Other))).map(|side| side as usize),
    }
}

fn item(term: &Term) -> Option<Item> {
    match term {
        Term::Side(side) => Some(Item::Side(*side)),
        Term::Number(number) => Some(Item::Number(*number)),
        _ if term.is("win|wins|won|victories") => Some(Item::Wins),
        _ if term.is("tie|ties|tied|draw|draws|drawn|drew|cat|cats|stalemates") => Some(Item::Ties),
        _ if term.is("loss|losses|lost|played|percent|percentage|rate|moves|in") => {
            Some(Item::Other)
        }
        _ => None,
    }
}

/// Puts numbers that stand alone on their line behind the line before.
fn join_lone_numbers(lines: &[&str]) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for line in lines {
        match joined.last_mut() {
            Some(last) if !line.contains(char::is_alphabetic) => last.extend([": ", line]),
            _ => joined.push((*line).to_owned()),
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn read(text: &str) -> Totals {
        Totals::read(
            &text.lines().collect::<Vec<_>>(),
            &Legend::new(crate::Assignment::Assignment9),
        )
    }

    #[rstest]
    #[case("Total Wins:\nPlayer 1: 4\nPlayer 2: 3\nTies: 2")]
    #[case("X: 4  O: 3  Draws: 2")]
    #[case("Player 1 (X) wins = 4 | Player 2 (O) wins = 3 | tied games = 2")]
    #[case("Player 1 won 4 games, Player 2 won 3 games and there were 2 ties.")]
    #[case("4 wins for player one\n3 wins for player two\n2 cat's games\nGames played: 9")]
    #[case("Player 1 has 4 wins\nPlayer 2 has 3 wins\nYou tied 2 times")]
    #[case("Player 1\nWins: 4\nLosses: 3\nPlayer 2\nWins: 3\nLosses: 4\nTies: 2")]
    #[case("Player 1 wins:\n4\nPlayer 2 wins:\n3\nTies:\n2")]
    #[case("Player 2 wins!\nScore: Alpha 4 - Bravo 3 - ties 2")]
    #[case("Player 1\tPlayer 2\tTies\n4\t3\t2")]
    #[case("('Player 1: ', 4)\n('Player 2: ', 3)\n('Ties: ', 2)")]
    #[case("P1 4 - 3 P2\nTies 2")]
    fn every_wording_reads_the_same(#[case] text: &str) {
        assert_eq!(read(text), Totals([vec![4], vec![3], vec![2]]));
    }

    #[test]
    fn bare_numbers_are_not_guessed_at() {
        assert!(!read("Score: 4 - 3 - 2").is_complete());
    }
}
