//! All 5,478 positions, worked out once.

use std::sync::OnceLock;

use tictactoe_core::{Cell, Game, Line, Outcome, Player};

pub(super) struct Tree {
    /// Every position comes after all that follow from it.
    pub nodes: Vec<Node>,
    by_key: Vec<Option<u16>>,
}

pub(super) struct Node {
    pub game: Game,
    pub outcome: Option<Outcome>,
    /// Each side's cells, one bit a cell.
    pub cells: [u16; 2],
    /// The winner's line, if there is exactly one.
    pub only_line: Option<Line>,
    /// For each side, the free cells that would complete a line.
    pub threats: [u16; 2],
    /// The moves that are best for the side to move, one bit a cell.
    pub best_moves: u16,
    /// What best play gives the side to move: 1 for a win, 0 for a tie and -1 for a loss.
    value: i8,
    /// Each legal move, with the index of the position that it leads to.
    pub moves: Vec<(Cell, usize)>,
}

impl Tree {
    pub fn of(first: Player) -> &'static Self {
        static TREES: [OnceLock<Tree>; 2] = [OnceLock::new(), OnceLock::new()];
        TREES[first as usize].get_or_init(|| {
            let mut tree = Self { nodes: Vec::new(), by_key: vec![None; 3_usize.pow(9)] };
            tree.add(Game::new(first));
            tree
        })
    }

    pub fn node(game: Game) -> &'static Node {
        let moves_made = 9 - game.board().empty_cells().count();
        let tree =
            Self::of(if moves_made.is_multiple_of(2) { game.turn() } else { game.turn().other() });
        &tree.nodes[tree.index(game)]
    }

    pub fn index(&self, game: Game) -> usize {
        self.by_key[key(game)].expect("every legal position is in the tree").into()
    }

    fn add(&mut self, game: Game) -> usize {
        if let Some(index) = self.by_key[key(game)] {
            return index.into();
        }
        let moves: Vec<(Cell, usize)> =
            game.moves().map(|(cell, next)| (cell, self.add(next))).collect();
        let value_of = |&(_, next): &(Cell, usize)| -self.nodes[next].value;
        let has_lost = matches!(game.outcome(), Some(Outcome::Win(_)));
        let value = moves.iter().map(value_of).max().unwrap_or(-i8::from(has_lost));
        let best_moves =
            moves.iter().filter(|next| value_of(next) == value).map(|&(cell, _)| bit(cell)).sum();
        let board = game.board();
        let held = |side| Cell::ALL.into_iter().filter(move |&cell| board.get(cell) == Some(side));
        let cells = [Player::One, Player::Two].map(|side| held(side).map(bit).sum());
        let mut lines =
            Line::ALL.into_iter().filter(|&line| board.holds(game.turn().other(), line));
        let only_line = if let (line, None) = (lines.next(), lines.next()) { line } else { None };
        let threats = cells.map(|held: u16| {
            let missing = Line::ALL.map(|line| line.cells().map(bit).iter().sum::<u16>() & !held);
            let last_cells = missing.into_iter().filter(|set| set.count_ones() == 1);
            last_cells.fold(0, |all, cell| all | cell) & !(cells[0] | cells[1])
        });
        self.by_key[key(game)] = Some(self.nodes.len() as u16);
        self.nodes.push(Node {
            game,
            outcome: game.outcome(),
            cells,
            only_line,
            threats,
            best_moves,
            value,
            moves,
        });
        self.nodes.len() - 1
    }
}

impl Node {
    pub fn is_full(&self) -> bool {
        (self.cells[0] | self.cells[1]).count_ones() == 9
    }
}

pub(super) fn bit(cell: Cell) -> u16 {
    1 << cell.index()
}

fn key(game: Game) -> usize {
    let marks = game.board().rows();
    marks
        .as_flattened()
        .iter()
        .fold(0, |key, mark| key * 3 + mark.map_or(0, |side| side as usize + 1))
}
