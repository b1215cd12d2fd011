//! Finding the totals: the numbers that follow the counts of two series.

use tictactoe_core::{Outcome, Player};

use super::{Names, Series};
use crate::interface::Interface;
use crate::prose;
use crate::record::{OUTCOMES, Printed, Trial};

/// What a program prints from the last move of a run on, and the true counts: each side's wins,
/// and the ties.
#[derive(Clone, Debug)]
pub(crate) struct Parting {
    pub lines: Vec<Printed>,
    /// The lines at which it waited for an answer.
    prompts: Vec<String>,
    pub counts: [usize; 3],
}

/// For each of the three counts, whether some number follows it, and whom that is put down to.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Totals([Option<Credit>; 3]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Credit {
    To(Player),
    Unclear,
}

/// A number, with the terms since the start of its line or the number before.
struct Figure {
    value: usize,
    label: Vec<String>,
}

/// What a program may keep its totals by.
#[derive(Clone, Copy)]
enum KeptBy {
    Mark,
    /// Player 1 is whoever starts.
    Starter,
    /// The players swap marks after each game.
    Turns,
    /// The name in the prompt for the winning move.
    Name,
}

impl Parting {
    /// The parting of a run with these games, counted by their marks.
    pub fn of(interface: &Interface, games: &[&Trial]) -> Self {
        Self::kept_by(KeptBy::Mark, interface, &Names::default(), games)
    }

    fn kept_by(key: KeptBy, interface: &Interface, names: &Names, games: &[&Trial]) -> Self {
        let mut counts = [0; 3];
        for (index, trial) in games.iter().enumerate() {
            let outcome = key.outcome(interface, names, trial, index);
            if let Some(kind) = OUTCOMES.iter().position(|&known| Some(known) == outcome) {
                counts[kind] += 1;
            }
        }
        let (mut lines, mut prompts) = (Vec::new(), Vec::new());
        if let Some(Trial { run, game }) = games.last() {
            let last_move = game.turns.last().map_or(game.opening, |turn| turn.reply);
            let (earlier, last) = run.exchanges.split_at(last_move);
            lines = last.iter().flat_map(|exchange| interface.said(exchange)).collect();
            let questions = last.iter().filter(|exchange| exchange.waits());
            prompts = questions.map(|exchange| exchange.prompt().to_owned()).collect();
            // Such as the headings of the board, which the move before printed too.
            if let Some(before) = earlier.iter().rfind(|shown| !interface.boards(shown).is_empty())
            {
                let is_a_heading = |line: &Printed| {
                    !prose::has_words(&line.text)
                        && line.text.matches(char::is_numeric).count() == 3
                        && ["012", "123"]
                            .contains(&&*line.text.replace(|c: char| !c.is_numeric(), ""))
                        && before.printed().any(|old| old.text == line.text)
                };
                lines.retain(|line| !is_a_heading(line));
            }
            // A program that starts again by itself ends in the prompt for a move.
            if interface.asks_for_a_move(run.last()) {
                lines.pop_if(|line| line.text == run.last().prompt());
            }
        }
        Self { lines, prompts, counts }
    }

    /// Whether a line only asks something, as in "Press 1 to play again or 0 to exit".
    pub fn is_a_prompt(&self, text: &str) -> bool {
        self.prompts.iter().any(|prompt| prompt == text)
    }

    /// A line that is the same after different results, such as a menu's, is no total. One with a 0
    /// in it stays unless it is a prompt, since it may be a total that is never counted up.
    pub fn drop_constant_lines(partings: &mut [Self]) {
        let Some(first) = partings.first() else { return };
        if partings.iter().all(|parting| parting.counts == first.counts) {
            return;
        }
        let mut constant: Vec<String> = first.lines.iter().map(|line| line.text.clone()).collect();
        constant.retain(|text| {
            (!prose::tokens(text).contains(&"0") || first.is_a_prompt(text))
                && partings
                    .iter()
                    .all(|parting| parting.lines.iter().any(|line| line.text == *text))
        });
        for parting in partings {
            parting.lines.retain(|line| !constant.contains(&line.text));
        }
    }

    pub fn numbers(&self) -> Vec<usize> {
        self.figures().into_iter().map(|figure| figure.value).collect()
    }

    /// The kinds of result that came up, and whose count is not printed. One number cannot serve
    /// for two counts. Of those that compete for it, the `suspects` go without.
    pub fn unprinted(&self, suspects: &[usize]) -> Vec<usize> {
        let mut numbers = self.numbers();
        let mut kinds = [0, 1, 2];
        kinds.sort_by_key(|kind| suspects.contains(kind));
        let mut unprinted = Vec::new();
        for kind in kinds.into_iter().filter(|&kind| self.counts[kind] > 0) {
            match numbers.iter().position(|&number| number == self.counts[kind]) {
                Some(index) => _ = numbers.swap_remove(index),
                None => unprinted.push(kind),
            }
        }
        unprinted
    }

    fn figures(&self) -> Vec<Figure> {
        let mut figures = Vec::new();
        for line in &self.lines {
            let mut label = Vec::new();
            for term in prose::terms(&line.text) {
                match prose::number(term.trim_end_matches('x')) {
                    Some(value) => {
                        figures.push(Figure { value, label: std::mem::take(&mut label) })
                    }
                    None => label.push(term),
                }
            }
        }
        figures
    }
}

impl KeptBy {
    fn outcome(
        self,
        interface: &Interface,
        names: &Names,
        trial: &Trial,
        index: usize,
    ) -> Option<Outcome> {
        let Outcome::Win(side) = trial.game.outcome()? else { return Some(Outcome::Tie) };
        let is_swapped = match self {
            Self::Mark => false,
            Self::Starter => trial.game.first == Player::Two,
            Self::Turns => index % 2 == 1,
            Self::Name => {
                let asked = trial.game.turns.last()?.reply - interface.syntax.line_count();
                let lines = trial.run.exchanges[asked].lines.iter().rev();
                let words = lines
                    .filter(|line| prose::has_words(line))
                    .take(2)
                    .flat_map(|line| prose::words(line));
                let mut named =
                    words.filter(|word| word.len() > 1).filter_map(|word| names.side(&word));
                named.next() == Some(side.other())
            }
        };
        Some(Outcome::Win(if is_swapped { side.other() } else { side }))
    }
}

impl Totals {
    /// The totals of the two long series, if both were played to their end. Every way of keeping
    /// them is tried, and the one that finds most counts.
    pub fn of(
        interface: &Interface,
        names: &Names,
        series: &[Series],
    ) -> Option<(Self, [Parting; 2])> {
        let [first, second, ..] = series else { return None };
        if [first, second].iter().any(|series| !series.is_whole || series.games.len() < 3) {
            return None;
        }
        let readings = [KeptBy::Mark, KeptBy::Starter, KeptBy::Turns, KeptBy::Name].map(|key| {
            let partings = [first, second].map(|series| {
                let games: Vec<&Trial> = series.games.iter().map(|(_, trial)| trial).collect();
                Parting::kept_by(key, interface, names, &games)
            });
            (Self::find(partings.each_ref(), names), partings)
        });
        readings
            .into_iter()
            .min_by_key(|(totals, _)| (totals.missing().len(), totals.are_swapped()))
    }

    fn find(partings: [&Parting; 2], names: &Names) -> Self {
        let [first, second] = partings.map(Parting::figures);
        // Percentages and the like make the lists differ in length, so neighbours count too.
        let slack = first.len().abs_diff(second.len());
        Self([0, 1, 2].map(|kind| {
            let [first_count, second_count] = partings.map(|parting| parting.counts[kind]);
            let mut credit = None;
            for (index, figure) in first.iter().enumerate() {
                let mut nearby =
                    second.iter().take(index + slack + 1).skip(index.saturating_sub(slack));
                if figure.value == first_count && nearby.any(|twin| twin.value == second_count) {
                    let own = figure.credit(names);
                    credit = Some(if credit.is_none_or(|known| known == own) {
                        own
                    } else {
                        Credit::Unclear
                    });
                }
            }
            credit
        }))
    }

    /// The kinds of result that no number follows, as indexes of [`OUTCOMES`].
    pub fn missing(&self) -> Vec<usize> {
        (0..3).filter(|&kind| self.0[kind].is_none()).collect()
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
        if let [side] = sides[..] { Credit::To(side) } else { Credit::Unclear }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// `A`, `B` and `C` in the template are the three counts.
    fn parting(template: &str, counts: [usize; 3]) -> Parting {
        let mut text = template.to_owned();
        for (name, count) in "ABC".chars().zip(counts) {
            text = text.replace(name, &count.to_string());
        }
        let lines = text.lines().map(|line| Printed { text: line.to_owned(), site: None });
        Parting { lines: lines.collect(), prompts: Vec::new(), counts }
    }

    fn find(template: &str) -> Totals {
        let partings = [[4, 3, 2], [6, 2, 3]].map(|counts| parting(template, counts));
        Totals::find(partings.each_ref(), &Names([vec!["player1".into()], vec!["player2".into()]]))
    }

    #[rstest]
    #[case("Total Wins:\nPlayer 1: A\nPlayer 2: B\nTies: C")]
    #[case("Out of 9 games Player 1 won A, Player 2 won B, and C were tied")]
    #[case("Player 1 beat Player 2 A times\nPlayer 2 beat Player 1 B times\nC ties")]
    #[case("A wins for player one, B wins for player two, C cat's games")]
    #[case("Player 1\tPlayer 2\tTies\nA\tB\tC")]
    #[case("Siege: A - B - C")]
    #[case("Player 1 hasA, Player 2 hasB, tiesC")]
    fn totals_are_found_in_any_words(#[case] template: &str) {
        let totals = find(template);
        assert!(totals.missing().is_empty() && !totals.are_swapped(), "{totals:?}");
    }

    #[test]
    fn a_number_that_is_right_by_chance_is_no_total() {
        assert_eq!(find("Player 1: A\nPlayer 2: B\nTies: 2").missing(), [2]);
    }

    #[test]
    fn swapped_totals_are_seen() {
        assert!(find("Player 1: B\nPlayer 2: A\nTies: C").are_swapped());
    }

    #[test]
    fn one_number_is_not_two_counts() {
        assert_eq!(parting("Wins: A, ties: 0", [1, 0, 1]).unprinted(&[2]), [2]);
    }
}
