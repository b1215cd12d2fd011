//! One answer of a program, split into boards and lines of words.

use super::{Grid, grid, row};

/// More lines than this in one answer are not read; only the last ones count.
const MOST_LINES: usize = 400;

#[derive(Debug, Default)]
pub(in crate::referee) struct Screen {
    /// The lines that are no part of a board, without blank ones.
    pub prose: Vec<String>,
    /// Each board, with how many lines of prose come before it.
    pub boards: Vec<(usize, Grid)>,
    /// Whether something looked like a board, but could not be read as one.
    pub has_unread_drawing: bool,
}

impl Screen {
    pub fn read(output: &str) -> Self {
        let mut lines: Vec<&str> = output.rsplit('\n').take(MOST_LINES).collect();
        lines.reverse();
        let mut screen = Self::default();
        let lines: Vec<(&str, bool)> = lines
            .into_iter()
            .map(|line| (line, line.len() < 400 && row::is_drawing(line)))
            .collect();
        for run in lines.chunk_by(|a, b| a.1 == b.1) {
            let block: Vec<&str> = run.iter().map(|&(line, _)| line).collect();
            screen.add(&block, run[0].1);
        }
        screen
    }

    fn add(&mut self, block: &[&str], is_drawing: bool) {
        let grids = if is_drawing { grid::find(block) } else { Vec::new() };
        let has_text = |line: &&&str| line.contains(char::is_alphanumeric);
        if grids.is_empty() {
            let drawn = block.iter().filter(|line| is_drawing && !line.trim().is_empty()).count();
            let barred = block.iter().filter(|line| line.matches('|').count() >= 2).count();
            self.has_unread_drawing |= drawn >= 3 || barred >= 1;
            self.prose
                .extend(block.iter().filter(has_text).map(|line| crate::text::clip(line, 400)));
            return;
        }
        self.boards.extend(grids.into_iter().map(|grid| (self.prose.len(), grid)));
        // A prompt as short as `X>` is not told from a drawing by its words.
        let prompt = block.last().filter(|line| line.trim_end().ends_with([':', '>', '?']));
        self.prose.extend(prompt.filter(has_text).map(|line| (*line).to_owned()));
    }

    pub fn grids(&self) -> impl DoubleEndedIterator<Item = Grid> + Clone {
        self.boards.iter().map(|&(_, grid)| grid)
    }

    /// The lines that may hold the question: those after the last board, if there are any.
    pub fn question(&self) -> &[String] {
        let mut boards = self.boards.iter().rev().map(|&(before, _)| before);
        let start = boards.find(|&before| before < self.prose.len()).unwrap_or(0);
        &self.prose[start.max(self.prose.len().saturating_sub(8))..]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn the_question_follows_the_board() {
        let screen = Screen::read("I take 4.\n\n | | \n |X| \n | | \n\nYour turn.\nCell (0-8): ");
        assert_eq!(screen.boards, [(1, Grid([' ', ' ', ' ', ' ', 'X', ' ', ' ', ' ', ' ']))]);
        assert_eq!(screen.question(), ["Your turn.", "Cell (0-8): "]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default()
        })]

        #[test]
        fn no_drawing_reads_as_more_boards_than_it_has_room_for(
            lines in prop::collection::vec(r"[ |XO012a_é│\t\[\]',:-]{0,12}", 0..9),
        ) {
            prop_assert!(Screen::read(&lines.join("\n")).boards.len() <= lines.len());
        }
    }
}
