//! Finding the totals: the numbers that follow the counts of two series.

use tictactoe_core::Player;

use crate::perceive::{Names, lexicon, prose};

/// What a program prints from its last move on, and the true counts: each side's wins, and ties.
pub(crate) struct Parting {
    pub lines: Vec<String>,
    pub counts: [usize; 3],
}

/// For each of the three counts, whether some number follows it, and whom that is put down to.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Totals(pub [Option<Credit>; 3]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Credit {
    To(Player),
    Unclear,
}

/// A number, with the terms since the start of its line or the number before.
struct Figure {
    value: usize,
    label: Vec<String>,
}

impl Parting {
    pub fn numbers(&self) -> Vec<usize> {
        self.figures().into_iter().map(|figure| figure.value).collect()
    }

    fn figures(&self) -> Vec<Figure> {
        let mut figures = Vec::new();
        for line in &self.lines {
            let mut label = Vec::new();
            for term in prose::terms(line) {
                match term.trim_end_matches('x').parse() {
                    Ok(value) => figures.push(Figure { value, label: std::mem::take(&mut label) }),
                    Err(_) => label.push(term),
                }
            }
        }
        figures
    }
}

impl Totals {
    pub fn find(partings: [&Parting; 2], names: &Names) -> Self {
        let [first, second] = partings.map(Parting::figures);
        // Percentages and the like make the lists differ in length, so neighbours count too.
        let slack = first.len().abs_diff(second.len());
        Self([0, 1, 2].map(|kind| {
            let [one, other] = partings.map(|parting| parting.counts[kind]);
            let follows = |(at, figure): &(usize, &Figure)| {
                figure.value == one
                    && second
                        .iter()
                        .enumerate()
                        .any(|(near, it)| near.abs_diff(*at) <= slack && it.value == other)
            };
            let credits: Vec<Credit> =
                first.iter().enumerate().filter(follows).map(|(_, it)| it.credit(names)).collect();
            credits
                .first()
                .map(|&one| if credits.iter().all(|&it| it == one) { one } else { Credit::Unclear })
        }))
    }

    /// Whether each side's wins stand beside the other's name.
    pub fn are_swapped(&self) -> bool {
        self.0[..2] == [Some(Credit::To(Player::Two)), Some(Credit::To(Player::One))]
    }
}

impl Figure {
    fn credit(&self, names: &Names) -> Credit {
        let mut sides: Vec<Player> =
            self.label.iter().filter_map(|term| names.side(term)).collect();
        sides.dedup();
        let is_of_losses =
            self.label.iter().any(|term| lexicon::LOSES.has(term) || term.starts_with("loss"));
        match sides[..] {
            [side] if !is_of_losses => Credit::To(side),
            _ => Credit::Unclear,
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// `A`, `B` and `C` in the template are the three counts.
    fn find(template: &str) -> Totals {
        let partings = [[4, 3, 2], [6, 2, 3]].map(|counts: [usize; 3]| {
            let text = "ABC".chars().zip(counts).fold(template.to_owned(), |it, (name, count)| {
                it.replace(name, &count.to_string())
            });
            Parting { lines: text.lines().map(str::to_owned).collect(), counts }
        });
        Totals::find(partings.each_ref(), &Names([vec!["player1".into()], vec!["player2".into()]]))
    }

    #[rstest]
    #[case("Total Wins:\nPlayer 1: A\nPlayer 2: B\nTies: C")]
    #[case("Out of 9 games Player 1 won A, Player 2 won B, and C were tied")]
    #[case("Player 1 beat Player 2 A times\nPlayer 2 beat Player 1 B times\nC ties")]
    #[case("A wins for player one, B wins for player two, C cat's games")]
    #[case("Player 1 lost B, Player 2 lost A, ties C")]
    #[case("Player 1\tPlayer 2\tTies\nA\tB\tC")]
    #[case("Siege: A - B - C")]
    fn totals_are_found_in_any_words(#[case] template: &str) {
        let totals = find(template);
        assert!(totals.0.iter().all(Option::is_some) && !totals.are_swapped(), "{totals:?}");
    }

    #[test]
    fn a_number_that_is_right_by_chance_is_no_total() {
        assert_eq!(find("Player 1: A\nPlayer 2: B\nTies: 2").0[2], None);
    }

    #[test]
    fn swapped_totals_are_seen() {
        assert!(find("Player 1: B\nPlayer 2: A\nTies: C").are_swapped());
    }
}
