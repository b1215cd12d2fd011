//! What the referee wants to see happen.

use std::sync::LazyLock;

use tictactoe_core::{Cell, Game, Line, Outcome, Player};

use super::tree::{Node, Tree, bit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Any ending.
    Finish,
    Win(Player),
    /// A win on this line alone and before the ninth move, since a second line or a full board could
    /// hide a missed one.
    Line(Player, Line),
    /// A win on the first line while the second is empty, which a careless check takes for a line.
    LineBesideEmpty(Line, Line),
    /// A win on this line with one more mark beside it, which a count of marks may trip over.
    LateLine(Line),
    /// A win that fills the board, by this side or either.
    NinthMoveWin(Option<Player>),
    /// A tie in which this side, or either, moves last.
    Tie(Option<Player>),
    /// A side that does not win holds sets of three cells that were not yet seen.
    NearMisses(NearMisses),
    /// The human never takes this cell.
    LeaveFree(Cell),
    /// Only this cell is free. A careless tie test leaves one out.
    LastFree(Cell),
    /// Only this cell is left for the computer, and it would complete a line for neither side.
    QuietLastCell(Cell),
}

/// For each side, which of the 76 sets of three cells that are no line it has yet to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NearMisses([u128; 2]);

/// For each set of cells, the near misses within it.
static WITHIN: LazyLock<Vec<u128>> = LazyLock::new(|| {
    let lines = Line::ALL.map(|line| line.cells().map(bit).iter().sum::<u16>());
    let triples: Vec<u16> =
        (0..512_u16).filter(|set| set.count_ones() == 3 && !lines.contains(set)).collect();
    let within = |set: u16| {
        (0..)
            .zip(&triples)
            .filter(|&(_, triple)| triple & !set == 0)
            .map(|(at, _)| 1_u128 << at)
            .sum()
    };
    (0..512).map(within).collect()
});

impl Goal {
    /// Every ending that a program must get right.
    pub fn endings(computer: bool) -> Vec<Self> {
        let sides = [Player::One, Player::Two];
        let last_movers = if computer { sides.map(Some).to_vec() } else { vec![None] };
        let lines = sides.into_iter().flat_map(|side| Line::ALL.map(|line| Self::Line(side, line)));
        lines
            .chain(
                last_movers
                    .into_iter()
                    .flat_map(|side| [Self::Tie(side), Self::NinthMoveWin(side)]),
            )
            .collect()
    }

    /// What shows the usual slips: each row or column won beside an empty one, and each cell free last.
    pub fn traps() -> Vec<Self> {
        let are_apart = |a: Line, b: Line| a.cells().iter().all(|cell| !b.cells().contains(cell));
        let pairs = Line::ALL.into_iter().flat_map(|line| Line::ALL.map(|empty| (line, empty)));
        let lines =
            pairs.filter(|&(a, b)| are_apart(a, b)).map(|(a, b)| Self::LineBesideEmpty(a, b));
        lines.chain(Cell::ALL.map(Self::LastFree)).collect()
    }

    /// The endings that may be to blame when a program gets this one wrong.
    pub fn blamed_for(end: Game) -> Self {
        let node = Tree::node(end);
        match (node.outcome, node.only_line) {
            (Some(Outcome::Win(side)), Some(line)) if !node.is_full() => Self::Line(side, line),
            (Some(Outcome::Win(_)), _) => Self::NinthMoveWin(None),
            _ => Self::Tie(None),
        }
    }

    pub fn is_met(self, game: Game) -> bool {
        self.reward(Tree::node(game)) > 0.0
    }

    pub(super) fn reward(self, node: &Node) -> f64 {
        let Some(outcome) = node.outcome else {
            let [(last, _)] = node.moves[..] else { return 0.0 };
            let is_quiet = node.game.turn() == Player::Two && node.threats == [0, 0];
            return f64::from(
                self == Self::LastFree(last) || is_quiet && self == Self::QuietLastCell(last),
            );
        };
        let moved_last = |side: Option<Player>| side.is_none_or(|side| side != node.game.turn());
        f64::from(match self {
            Self::Finish => true,
            Self::Win(side) => outcome == Outcome::Win(side),
            Self::Line(side, line) => {
                outcome == Outcome::Win(side) && node.only_line == Some(line) && !node.is_full()
            }
            Self::LineBesideEmpty(line, empty) => {
                let is_free = |cell| node.game.board().get(cell).is_none();
                node.only_line == Some(line) && empty.cells().into_iter().all(is_free)
            }
            Self::LateLine(line) => {
                node.only_line == Some(line)
                    && (1..=2).contains(&node.game.board().empty_cells().count())
            }
            Self::NinthMoveWin(side) => {
                outcome != Outcome::Tie && node.is_full() && moved_last(side)
            }
            Self::Tie(side) => outcome == Outcome::Tie && moved_last(side),
            Self::NearMisses(wanted) => {
                return f64::from(wanted.count() - wanted.without(node).count());
            }
            Self::LeaveFree(cell) => node.cells[0] & bit(cell) == 0,
            Self::LastFree(_) | Self::QuietLastCell(_) => false,
        })
    }
}

impl NearMisses {
    pub fn all() -> Self {
        Self([WITHIN[511]; 2])
    }

    pub fn count(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones()
    }

    /// Crosses off those in a position that the program judged rightly.
    pub fn saw(&mut self, game: Game) {
        *self = self.without(Tree::node(game));
    }

    fn without(self, node: &Node) -> Self {
        Self([Player::One, Player::Two].map(|side| {
            let has_won = node.outcome == Some(Outcome::Win(side));
            let seen = if has_won { 0 } else { WITHIN[usize::from(node.cells[side as usize])] };
            self.0[side as usize] & !seen
        }))
    }
}

#[test]
fn each_side_can_show_every_near_miss() {
    let all = NearMisses::all();
    assert_eq!(all.count(), 2 * 76);
    assert_eq!(Tree::of(Player::One).nodes.iter().fold(all, NearMisses::without).count(), 0);
}
