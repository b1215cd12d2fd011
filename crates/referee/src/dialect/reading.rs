//! A guess at how to play a program and read its screen.

use tictactoe_core::{Cell, Player};

use crate::perceive::{Layout, Syntax, prose};
use crate::record::{Excerpt, Exchange, Position, Sight};

#[derive(Clone, Debug)]
pub(crate) struct Reading {
    /// From the start to the first move.
    pub way_in: Vec<Step>,
    pub syntax: Syntax,
    /// For each cell, the key of the syntax that takes it.
    pub keys: [usize; 9],
    pub layout: Layout,
    /// Where each cell is drawn: in its own place, unless the program mixes some up.
    pub drawn_at: [Cell; 9],
    pub opponent: Opponent,
    pub quirks: Vec<Quirk>,
    /// The shapes of the prompts at which a move was taken.
    pub move_prompts: Vec<String>,
}

/// A question before the game, and an answer that leads on.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub asked: Exchange,
    pub answer: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opponent {
    Human,
    Computer,
}

/// A cell that does not work like the others, on an empty board.
#[derive(Clone, Debug)]
pub(crate) struct Quirk {
    pub cell: Cell,
    pub kind: QuirkKind,
    pub excerpt: Excerpt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QuirkKind {
    Refused,
    /// It is taken, and never shown.
    Hidden,
    /// Its mark is drawn in another cell.
    Misplaced(Position),
}

impl Reading {
    pub fn answers(&self) -> Vec<String> {
        self.way_in.iter().map(|step| step.answer.clone()).collect()
    }

    pub fn lines(&self, cell: Cell) -> Vec<String> {
        self.syntax.lines(self.keys[cell.index()])
    }

    pub fn learn_move_prompt(&mut self, exchange: &Exchange) {
        if exchange.waits() && !self.asks_for_a_move(exchange) {
            self.move_prompts.push(prose::shape(exchange.prompt()));
        }
    }

    /// A prompt such as "Input:" may serve a menu too, and then the line above it tells.
    pub fn asks_for_a_move(&self, exchange: &Exchange) -> bool {
        let last_words = |it: &Exchange| {
            it.lines
                .iter()
                .rev()
                .filter(|line| prose::has_words(line))
                .take(2)
                .cloned()
                .collect::<Vec<_>>()
        };
        let is_this = |step: &Step| {
            step.asked.prompt() == exchange.prompt()
                && last_words(exchange).len() == 2
                && last_words(&step.asked) == last_words(exchange)
        };
        exchange.waits()
            && self.move_prompts.contains(&prose::shape(exchange.prompt()))
            && !self.way_in.iter().any(is_this)
    }

    /// The cells that a game had better do without.
    pub fn unplayable_cells(&self) -> Vec<Cell> {
        let is_unplayable = |quirk: &&Quirk| match quirk.kind {
            QuirkKind::Refused => true,
            QuirkKind::Hidden => self.opponent == Opponent::Computer,
            QuirkKind::Misplaced(_) => self.drawn_at[quirk.cell.index()] == quirk.cell,
        };
        self.quirks.iter().filter(is_unplayable).map(|quirk| quirk.cell).collect()
    }

    /// Whether a board is a position, as far as the program can draw it.
    pub fn agrees(&self, board: Position, position: Position) -> bool {
        let is_hidden = |cell: &Cell| {
            self.quirks.iter().any(|it| it.cell == *cell && it.kind == QuirkKind::Hidden)
        };
        board == position || board.differences(position).iter().all(is_hidden)
    }

    pub fn sight(&self, lines: &[String], position: Position) -> Sight {
        let boards = self.layout.boards(lines);
        if boards.iter().any(|&board| self.agrees(board, position)) {
            return Sight::Shown;
        }
        let has_more = |board: &Position| board.count() > position.count();
        if !boards.iter().any(has_more) && self.shows_roughly(lines, position) {
            return Sight::Shown;
        }
        match boards.into_iter().rev().min_by_key(|board| board.differences(position).len()) {
            Some(nearest) => Sight::Other(nearest),
            None if prose::has_a_grid(lines) => Sight::Unread,
            None => Sight::Absent,
        }
    }

    /// The last board may be drawn in another way, and a wrong ruler must blame nobody.
    fn shows_roughly(&self, lines: &[String], position: Position) -> bool {
        let rows =
            position.0.chunks(3).map(|row| row.iter().flatten().copied().collect::<Vec<_>>());
        let rows: Vec<Vec<Player>> = rows.filter(|row| !row.is_empty()).collect();
        !rows.is_empty()
            && self.layout.marks_by_line(lines).windows(rows.len()).any(|it| it == rows)
    }

    /// The letter that stands for a side in messages.
    pub fn letter(&self, side: Player) -> char {
        let own = |side| self.layout.mark(side)?.parse().ok().filter(|&it| !"-/[]".contains(it));
        let both = own(Player::One).zip(own(Player::Two));
        <[char; 2]>::from(both.unwrap_or(('X', 'O')))[side as usize]
    }

    /// A position as the program draws it, such as `[X-O/---/--X]`.
    pub fn draw(&self, position: Position) -> String {
        let place = |drawn: Position, cell: Cell| {
            drawn.with(self.drawn_at[cell.index()], position.get(cell))
        };
        let drawn = Cell::ALL.into_iter().fold(Position::default(), place);
        drawn.drawn_with([Player::One, Player::Two].map(|side| self.letter(side)))
    }
}
