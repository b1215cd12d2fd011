//! Following a transcript by its boards, so that its words can be in any language.

use tictactoe_core::{Cell, Player};

use super::Moment;
use crate::prose;
use crate::record::{Exchange, Position};
use tictactoe_assignment::Check;
use tictactoe_transcript::{Transcript, Typed};

pub(super) struct Read {
    pub exchanges: Vec<Exchange>,
    /// For each exchange that ends a moment, where that moment began.
    pub moments: Vec<Option<(usize, Moment)>>,
    pub moves: Vec<(Vec<String>, Cell)>,
    pub marks: [char; 2],
}

pub(super) fn read(transcript: &Transcript, fixed_marks: Option<[char; 2]>) -> Read {
    let mut typed = None;
    let mut exchanges = Vec::new();
    for step in &transcript.steps {
        exchanges.push(Exchange {
            typed,
            lines: step.output.split('\n').map(str::to_owned).collect(),
            ..Exchange::default()
        });
        let Some(Typed::Line(line)) = &step.typed else { break };
        typed = Some(line.clone());
    }
    let boards: Vec<Option<[char; 9]>> =
        exchanges.iter().map(|exchange| last_board(&exchange.lines)).collect();
    let marks = fixed_marks.unwrap_or_else(|| marks(&boards));
    let mut read =
        Read { moments: vec![Some((0, Moment::Start))], moves: Vec::new(), exchanges, marks };
    let position = |board: [char; 9]| {
        Position(board.map(|mark| {
            [Player::One, Player::Two].into_iter().find(|&side| marks[side as usize] == mark)
        }))
    };
    let (mut game, mut is_after_a_game) = (boards[0].map(position), false);
    for (at, shown) in boards.iter().map(|board| board.map(position)).enumerate().skip(1) {
        let moment = match game {
            Some(before) => {
                read.in_a_game(at, before, shown.unwrap_or(before), fixed_marks.is_some())
            }
            None if at + 1 == transcript.steps.len() => (at, Moment::Quit),
            None => (
                at,
                if std::mem::take(&mut is_after_a_game) { Moment::Again } else { Moment::SetUp },
            ),
        };
        read.moments.push(Some(moment));
        is_after_a_game |= matches!(moment.1, Moment::Ending { .. });
        game = shown.or(game).filter(|position| position.outcome().is_none());
    }
    read
}

impl Read {
    /// Who moves first, if an exchange shows the first board of a game.
    pub fn starter_at(&self, index: usize) -> Option<Player> {
        let (_, Moment::SetUp | Moment::Again) = self.moments[index]? else { return None };
        let board = last_board(&self.exchanges[index].lines)?;
        Some(if board.contains(&self.marks[1]) { Player::Two } else { Player::One })
    }

    fn in_a_game(
        &mut self,
        at: usize,
        before: Position,
        after: Position,
        against_computer: bool,
    ) -> (usize, Moment) {
        let typed = self.exchanges[at].typed();
        let mut new = after.differences(before);
        new.sort_by_key(|&cell| after.get(cell));
        let Some((cell, mover)) = new.first().and_then(|&cell| Some((cell, after.get(cell)?)))
        else {
            return (at, Moment::Refusal(self.mistake(typed)));
        };
        // The first half of a move at two prompts changes no board, and so looked like a refusal.
        let is_half = |exchange: &Exchange| {
            self.moves.first().map_or(
                !exchange.lines.iter().any(|line| is_a_row(line))
                    && exchange.typed().len() == 1
                    && typed.len() == 1
                    && exchange.prompt() != self.exchanges[at - 2].prompt(),
                |(lines, _)| lines.len() == 2,
            )
        };
        let has_two_lines = matches!(self.moments[at - 1], Some((_, Moment::Refusal(_))))
            && is_half(&self.exchanges[at - 1]);
        let first = at - usize::from(has_two_lines);
        if has_two_lines {
            self.moments[first] = None;
        }
        self.moves.push((
            self.exchanges[first..=at]
                .iter()
                .map(|exchange| exchange.typed().trim().to_owned())
                .collect(),
            cell,
        ));
        (
            first,
            Moment::of_move(
                after.outcome(),
                mover,
                new.len() > 1,
                against_computer || new.len() > 1,
            ),
        )
    }

    fn mistake(&self, typed: &str) -> Check {
        let numbers: Option<Vec<i64>> = typed
            .split([' ', ','])
            .filter(|part| !part.is_empty())
            .map(|part| part.parse().ok())
            .collect();
        let parts = self.moves.first().map(|(lines, _)| lines[0].split([' ', ',']).count());
        match numbers.as_deref() {
            None | Some([]) => Check::BadInput,
            Some(numbers) if parts.is_some_and(|parts| parts != numbers.len()) => Check::BadInput,
            Some([0..=8] | [0..=2, 0..=2]) => Check::Occupied,
            Some(_) => Check::OffBoard,
        }
    }
}

/// The first two characters that turn up on the boards.
fn marks(boards: &[Option<[char; 9]>]) -> [char; 2] {
    let boards: Vec<&[char; 9]> = boards.iter().flatten().collect();
    let mut found: Vec<char> = Vec::new();
    for mark in boards.iter().copied().flatten().filter(|mark| !boards[0].contains(mark)) {
        if !found.contains(mark) {
            found.push(*mark);
        }
    }
    [found.first().copied().unwrap_or('X'), found.get(1).copied().unwrap_or('O')]
}

fn cells(line: &str) -> Option<[char; 3]> {
    let mut parts: Vec<&str> = if line.contains('|') {
        line.split('|').map(str::trim).collect()
    } else {
        line.split_whitespace().collect()
    };
    if parts.len() > 4 {
        parts.pop();
    }
    let cell = |part: &&str| if part.is_empty() { Some(' ') } else { part.parse().ok() };
    let cells: Option<Vec<char>> = parts
        .get(parts.len().checked_sub(3).filter(|&extra| extra < 2)?..)?
        .iter()
        .map(cell)
        .collect();
    if prose::has_words(line) { None } else { cells?.try_into().ok() }
}

fn is_a_row(line: &str) -> bool {
    cells(line).is_some()
}

fn last_board(lines: &[String]) -> Option<[char; 9]> {
    let rows: Vec<[char; 3]> = lines.iter().filter_map(|line| cells(line)).collect();
    rows.get(rows.len().checked_sub(3)?..)?.concat().try_into().ok()
}
