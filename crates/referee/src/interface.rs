//! How one program is played and read: its opening questions, its moves and its board.

mod syntax;

use std::collections::BTreeSet;

use tictactoe_assignment::Board;
use tictactoe_common::site::{Frame, Site};
use tictactoe_core::{Cell, Player};

use crate::prose;
use crate::record::{Excerpt, Exchange, Position, Printed, Prompt, Run, SIDES, Sight, Trial};
use crate::screen::Layout;
pub(crate) use syntax::{Syntax, numbers};

#[derive(Clone, Debug)]
pub(crate) struct Interface {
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
    /// The prompts at which a move was taken.
    pub move_prompts: Vec<Prompt>,
    /// The lines of source that print rows with marks in them, and never words.
    pub board_printers: BTreeSet<Frame>,
    /// The shapes of the rows of a board that have words in them.
    pub row_shapes: BTreeSet<String>,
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

impl Step {
    /// The questions of a run that began with these answers.
    pub fn all_of(run: &Run, answers: &[String]) -> Vec<Self> {
        let step = |(asked, answer): (&Exchange, &String)| Self {
            asked: asked.clone(),
            answer: answer.clone(),
        };
        run.exchanges.iter().zip(answers).map(step).collect()
    }
}

impl Interface {
    pub fn answers(&self) -> Vec<String> {
        self.way_in.iter().map(|step| step.answer.clone()).collect()
    }

    /// What to type for a move.
    pub fn lines(&self, cell: Cell) -> Vec<String> {
        self.syntax.lines(self.keys[cell.index()])
    }

    /// Learns from an exchange after which a move was taken.
    pub fn learn_move_prompt(&mut self, exchange: &Exchange) {
        if !exchange.waits() {
            return;
        }
        let prompt = Prompt::of(exchange);
        let is_known = |known: &Prompt| {
            known.has_the_shape_of(&prompt) && known.has_the_site_of(&prompt) != Some(false)
        };
        if !self.move_prompts.iter().any(is_known) {
            self.move_prompts.push(prompt);
        }
    }

    /// Learns what the drawing of a board looks like, and what prints it, from a game that it can read.
    pub fn learn_drawing(&mut self, trial: &Trial) {
        let mut printers: BTreeSet<&Frame> = BTreeSet::new();
        let mut talkers: BTreeSet<&Frame> = BTreeSet::new();
        for turn in &trial.game.turns {
            let reply = &trial.run.exchanges[turn.reply];
            for (board, extent) in
                self.boards(reply).into_iter().zip(self.layout.extents(&reply.lines))
            {
                if board == Position::of(turn.after) {
                    self.row_shapes.extend(prose::shapes(&reply.lines[extent]));
                }
            }
            for (line, site) in reply.lines.iter().zip(&reply.printed_at) {
                let frames = site.iter().flat_map(Site::frames);
                if self.layout.has_words(line) {
                    talkers.extend(frames);
                } else if turn.after.outcome().is_none()
                    && !self.layout.marks_by_line(std::slice::from_ref(line)).is_empty()
                {
                    printers.extend(frames);
                }
            }
        }
        self.board_printers = printers.difference(&talkers).copied().cloned().collect();
    }

    /// Whether the source that draws the rows of boards has printed three lines of this reply.
    pub fn draws_a_board(&self, exchange: &Exchange) -> bool {
        exchange.printed_at.iter().flatten().filter(|site| self.prints_rows(site)).count() >= 3
    }

    /// Whether it waits at the very site of an earlier move, and at that of no opening question.
    pub fn surely_asks_for_a_move(&self, exchange: &Exchange) -> bool {
        let prompt = Prompt::of(exchange);
        let is_here = |other: &Prompt| prompt.has_the_site_of(other) == Some(true);
        exchange.waits()
            && self.move_prompts.iter().any(is_here)
            && !self.way_in.iter().any(|step| is_here(&Prompt::of(&step.asked)))
    }

    /// The other player's move, or a later game's, may be read at a site that is new. Then the text
    /// has to tell, and a prompt such as "Input:" may serve a menu too.
    pub fn asks_for_a_move(&self, exchange: &Exchange) -> bool {
        if self.surely_asks_for_a_move(exchange) {
            return true;
        }
        let prompt = Prompt::of(exchange);
        let is_an_opening_question = self.way_in.iter().any(|step| {
            let asked = Prompt::of(&step.asked);
            let shares_a_site_with_moves =
                self.move_prompts.iter().any(|known| known.has_the_site_of(&asked) == Some(true));
            asked.has_the_words_of(&prompt)
                || asked.has_the_site_of(&prompt) == Some(true) && !shares_a_site_with_moves
        });
        let may_serve_others = prose::words(exchange.prompt()).len() < 3
            || self.way_in.iter().any(|step| step.asked.prompt() == exchange.prompt());
        let is_like = |known: &Prompt| {
            known.has_the_shape_of(&prompt)
                && !(may_serve_others && known.shares_only_a_helper_with(&prompt))
                || known.has_the_reader_of(&prompt) && !prose::has_words(exchange.prompt())
        };
        exchange.waits() && !is_an_opening_question && self.move_prompts.iter().any(is_like)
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

    pub fn boards(&self, exchange: &Exchange) -> Vec<Position> {
        self.layout.boards(&exchange.lines)
    }

    /// The lines of a reply that are neither blank nor part of a board.
    pub fn said(&self, exchange: &Exchange) -> Vec<Printed> {
        let extents = self.layout.extents(&exchange.lines);
        let mut said = Vec::new();
        for (index, line) in exchange.printed().enumerate() {
            // A loose frame may take the line under a board for a row of another.
            let is_a_row = extents.iter().any(|extent| extent.contains(&index))
                && (!prose::has_words(&line.text) || self.has_only_words_of_rows(&line.text));
            if !line.text.is_empty() && !is_a_row && !self.is_another_row(&line) {
                said.push(line);
            }
        }
        said
    }

    /// A board may be drawn in a second way, beside the one that was learned. A mark that stands
    /// alone may name the winner, and a row without marks may hold the totals.
    fn is_another_row(&self, line: &Printed) -> bool {
        !self.layout.marks_by_line(std::slice::from_ref(&line.text)).is_empty()
            && prose::tokens(&line.text).len() > 2
            && line.site.as_ref().is_some_and(|site| self.prints_rows(site))
    }

    fn prints_rows(&self, site: &Site) -> bool {
        site.frames().iter().any(|frame| self.board_printers.contains(frame))
    }

    fn has_only_words_of_rows(&self, line: &str) -> bool {
        let fillings = prose::shapes(self.layout.fillings());
        prose::shape(line).split(' ').all(|word| {
            self.row_shapes.iter().any(|row| row.split(' ').any(|known| known == word))
                || fillings.iter().any(|known| known == word)
        })
    }

    /// Whether a board is a position, as far as the program can draw it.
    pub fn agrees(&self, board: Position, position: Position) -> bool {
        let is_hidden = |cell: &Cell| {
            self.quirks.iter().any(|quirk| quirk.cell == *cell && quirk.kind == QuirkKind::Hidden)
        };
        board == position || board.differences(position).iter().all(is_hidden)
    }

    /// How a reply shows the position that it should. Any reading that finds it counts.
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

    /// Whether each row has the right marks in the right order, wherever they stand in it. The last
    /// board of a game may be drawn in another way than the rest.
    fn shows_roughly(&self, lines: &[String], position: Position) -> bool {
        let rows =
            position.0.chunks(3).map(|row| row.iter().flatten().copied().collect::<Vec<_>>());
        let rows: Vec<Vec<Player>> = rows.filter(|row| !row.is_empty()).collect();
        !rows.is_empty()
            && self.layout.marks_by_line(lines).windows(rows.len()).any(|drawn| drawn == rows)
    }

    /// The letters that stand for the two sides in messages.
    pub fn letters(&self) -> [char; 2] {
        let letter = |side| {
            let letter: char = self.layout.mark(side)?.parse().ok()?;
            (!"-/[]".contains(letter)).then_some(letter)
        };
        match SIDES.map(letter) {
            [Some(one), Some(two)] => [one, two],
            _ => ['X', 'O'],
        }
    }

    /// A side as messages call it.
    pub fn name(&self, side: Player) -> String {
        match (self.opponent, side) {
            (Opponent::Computer, Player::One) => "the human".to_owned(),
            (Opponent::Computer, Player::Two) => "the computer".to_owned(),
            (Opponent::Human, _) => self.letters()[side as usize].to_string(),
        }
    }

    /// A position as the program draws it.
    pub fn draw(&self, position: Position) -> Board {
        let mut drawn = Position::default();
        for cell in Cell::ALL {
            drawn = drawn.with(self.drawn_at[cell.index()], position.get(cell));
        }
        drawn.drawn_with(self.letters())
    }
}
