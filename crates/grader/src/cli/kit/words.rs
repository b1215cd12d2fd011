//! Reading from Project 3's sample runs the words that `playGame` has to print.

use std::collections::BTreeSet;

use tictactoe_core::Line;
use tictactoe_transcript::{Step, Transcript};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    ComputerWins,
    HumanWins,
    Tie,
}

impl Ending {
    pub const ALL: [Self; 3] = [Self::ComputerWins, Self::HumanWins, Self::Tie];
}

/// What the runs show. It is empty if their boards cannot be read.
#[derive(Default)]
pub struct Words {
    /// The lines between the choice of who starts and the first move.
    pub opening: Option<Vec<String>>,
    /// Whether the top left cell is typed as 1.
    pub counts_from_one: bool,
    /// For each ending that is shown, the lines before its last board and those after it.
    endings: Vec<(Ending, Vec<String>, Vec<String>)>,
}

/// What is printed between two typed lines, if it includes a board.
struct Screen<'a> {
    before: Vec<&'a str>,
    cells: Vec<char>,
    /// Without the prompt at the end.
    after: Vec<&'a str>,
}

impl Words {
    pub fn of(runs: &[&Transcript]) -> Self {
        let mut words = Self::default();
        let (mut openings, mut endings) = (Vec::new(), Vec::new());
        // What is also said in the middle of a game, such as the computer's move, is not playGame's.
        let mut in_mid_game = BTreeSet::new();
        for run in runs {
            let mut last: Option<(Vec<char>, &Step)> = None;
            for step in &run.steps {
                let Some(screen) = Screen::read(step) else { continue };
                let earlier = last.replace((screen.cells.clone(), step));
                match (screen.ending(), earlier) {
                    (Some(ending), _) => {
                        endings.push((ending, screen));
                        last = None;
                    }
                    (None, None) => openings.push(screen),
                    (None, Some((cells, asked))) => {
                        let taken =
                            (0..9).find(|&cell| screen.cells[cell] == 'O' && cells[cell] != 'O');
                        let typed = asked
                            .typed
                            .as_ref()
                            .and_then(|typed| typed.as_str().trim().parse().ok());
                        words.counts_from_one |= taken.is_some_and(|cell| typed == Some(cell + 1));
                        in_mid_game.extend(
                            screen
                                .before
                                .iter()
                                .chain(&screen.after)
                                .map(|line| without_digits(line)),
                        );
                    }
                }
            }
        }
        let own = |lines: &[&str]| -> Vec<String> {
            let kept = lines.iter().filter(|line| !in_mid_game.contains(&without_digits(line)));
            kept.map(|&line| line.to_owned()).collect()
        };
        words.opening = openings.first().map(|screen| own(&screen.before));
        for (ending, screen) in endings {
            words.endings.push((ending, own(&screen.before), own(&screen.after)));
        }
        words
    }

    /// All the lines of an ending, if the runs show it.
    pub fn result(&self, wanted: Ending) -> Option<Vec<String>> {
        let (_, before, after) = self.endings.iter().find(|(ending, ..)| *ending == wanted)?;
        Some([&before[..], after].concat())
    }

    /// The last lines after the board that all endings share, such as "Game over!".
    pub fn after_every_game(&self) -> Vec<String> {
        let Some((_, before, after)) = self.endings.first() else { return Vec::new() };
        // If the result stands after the board, its first line is not a shared one.
        let mut shared = &after[usize::from(before.is_empty()).min(after.len())..];
        while !self.endings.iter().all(|(_, _, other)| other.ends_with(shared)) {
            shared = &shared[1..];
        }
        shared.to_vec()
    }
}

impl<'a> Screen<'a> {
    fn read(step: &'a Step) -> Option<Self> {
        let mut lines: Vec<&str> =
            step.output.lines().filter(|line| !line.trim().is_empty()).collect();
        if step.typed.is_some() {
            lines.pop();
        }
        let rows: Vec<Vec<char>> = lines.iter().filter_map(|line| cells_of_a_row(line)).collect();
        let cells = rows.last_chunk::<3>()?.concat();
        let last_row = lines.iter().rposition(|line| cells_of_a_row(line).is_some())?;
        let sentences =
            |lines: &[&'a str]| lines.iter().copied().filter(|line| has_words(line)).collect();
        Some(Self {
            before: sentences(&lines[..last_row]),
            cells,
            after: sentences(&lines[last_row..]),
        })
    }

    fn ending(&self) -> Option<Ending> {
        let has_a_line = |mark| {
            Line::ALL
                .iter()
                .any(|line| line.cells().iter().all(|cell| self.cells[cell.index()] == mark))
        };
        if has_a_line('X') {
            Some(Ending::ComputerWins)
        } else if has_a_line('O') {
            Some(Ending::HumanWins)
        } else {
            (!self.cells.contains(&' ')).then_some(Ending::Tie)
        }
    }
}

/// The three cells of a row that is drawn with upright bars. Whatever is not X or O is empty.
fn cells_of_a_row(line: &str) -> Option<Vec<char>> {
    let mut parts: Vec<&str> = line.split(['|', '│']).collect();
    if parts.len() == 5 {
        parts = parts[1..4].to_vec();
    }
    let is_a_rule = line.contains("--") || line.contains('─');
    let mark = |part: &str| ['X', 'O'].into_iter().find(|&mark| part.contains(mark)).unwrap_or(' ');
    (parts.len() == 3 && !is_a_rule && !has_words(line))
        .then(|| parts.into_iter().map(mark).collect())
}

fn has_words(line: &str) -> bool {
    line.contains(|letter: char| letter.is_alphabetic() && letter != 'X' && letter != 'O')
}

fn without_digits(line: &str) -> String {
    line.replace(|letter: char| letter.is_ascii_digit(), "")
}
