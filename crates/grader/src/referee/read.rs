//! Reading the screen: boards, results and totals. Nothing here knows what ought to be there.

mod claim;
mod grid;
mod legend;
mod row;
mod screen;
mod totals;
mod view;
mod words;

pub(super) use claim::{Claim, announced_move};
pub(super) use grid::Grid;
pub(super) use legend::{Legend, Marks, NAMES};
pub(super) use screen::Screen;
pub(super) use totals::Totals;
pub(super) use view::{Next, View};
pub(super) use words::{Words, sentences, tokens};
