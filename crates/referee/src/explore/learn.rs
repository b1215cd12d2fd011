//! Trying one syntax at one prompt: nine first moves, a second move, and then a whole game.

mod keys;
mod quirks;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::mem::discriminant;
use std::rc::Rc;

use anyhow::Result;
use tictactoe_core::{Cell, Player};

use super::driver::Driver;
use super::pilot::Pilot;
use super::{obstacle, play};
use crate::interface::{Interface, Opponent, Step, Syntax};
use crate::observations::{Obstacle, ObstacleKind, Setup, Stage};
use crate::prose;
use crate::record::{Excerpt, Origin, Position, Printed, Prompt, Run, Sight, State, Turn};
use crate::screen::{Change, Fit, Layout, locate, triple_mark};
use crate::strategy::Goal;
use keys::Keys;

/// How many ways of lining up the nine replies are tried.
const MOST_ALIGNMENTS: usize = 3;

pub(super) enum Learned {
    Setup(Box<Setup>),
    /// It takes moves, but no game can be played.
    Obstacle(Obstacle),
    /// It takes moves, on a board of more than three rows.
    LargerBoard,
    Nothing,
}

/// The nine first moves in one syntax.
struct FirstMoves {
    syntax: Syntax,
    runs: Vec<Rc<Run>>,
    fits: Vec<Fit>,
}

pub(super) fn learn(driver: &Driver, path: &[String], syntax: &Syntax) -> Result<Learned> {
    if are_alike(driver, path, syntax, [4, 5])? {
        return Ok(Learned::Nothing);
    }
    let mut moves = FirstMoves::play(driver, path, syntax)?;
    if moves.fits.is_empty() {
        let triple = triple_mark(screens(&moves.runs));
        return Ok(triple.map_or(Learned::Nothing, |(mark, shown)| {
            let kind = ObstacleKind::TripleMark(shown, mark);
            Learned::Obstacle(Obstacle { kind, excerpt: Excerpt::whole(&moves.runs[0]) })
        }));
    }
    // A program that counts from 1 may take a 0 too, for its last cell.
    if agreement(&moves.fits) < 9
        && let Some(recounted) = syntax.recounted()
    {
        let other = FirstMoves::play(driver, path, &recounted)?;
        moves = if agreement(&other.fits) > agreement(&moves.fits) { other } else { moves };
    }
    if moves.is_part_of_a_larger_board(driver, path)? {
        return Ok(Learned::LargerBoard);
    }
    let mut best = Learned::Nothing;
    for fit in &moves.fits {
        let learned = moves.confirm(driver, path, fit)?;
        if learned.merit() > best.merit() {
            best = learned;
        }
        if best.is_flawless() {
            break;
        }
    }
    Ok(best)
}

/// Whether two keys get the same reply, apart from their echo.
pub(super) fn are_alike(
    driver: &Driver,
    path: &[String],
    syntax: &Syntax,
    keys: [usize; 2],
) -> Result<bool> {
    let typed = keys.map(|key| syntax.lines(key));
    let [one, other] =
        [driver.run(&[path, &typed[0]].concat())?, driver.run(&[path, &typed[1]].concat())?];
    let blot = |line: &String| {
        typed.iter().flatten().fold(line.clone(), |line, echo| line.replace(echo, "\0"))
    };
    Ok(one.last().lines.iter().map(blot).eq(other.last().lines.iter().map(blot)))
}

fn screens(runs: &[Rc<Run>]) -> [&[String]; 9] {
    std::array::from_fn(|key| &runs[key].last().lines[..])
}

/// Finds the board in the nine replies. If stray lines shift it about, the replies are lined up at
/// the first line of a drawing that one piece of source prints in each.
fn fits(runs: &[Rc<Run>]) -> Vec<Fit> {
    let mut fits = locate(screens(runs));
    let is_drawn = |line: &Printed| !line.text.is_empty() && !prose::has_words(&line.text);
    let mut origins: Vec<Origin> = Vec::new();
    for line in runs[4].last().printed().filter(is_drawn) {
        if !origins.contains(&line.origin()) {
            origins.push(line.origin());
        }
    }
    for origin in origins.into_iter().take(MOST_ALIGNMENTS) {
        // One helper may print the words too.
        let is_the_start = |line: Printed| is_drawn(&line) && line.origin() == origin;
        let starts: Vec<Option<usize>> =
            runs.iter().map(|run| run.last().printed().position(is_the_start)).collect();
        let is_shifted = starts.iter().flatten().collect::<BTreeSet<_>>().len() > 1;
        if is_shifted && fits.first().is_none_or(|fit| fit.flaws() > 0) {
            let aligned = locate(std::array::from_fn(|key| {
                &runs[key].last().lines[starts[key].unwrap_or(0)..]
            }));
            // The rows of two drawings may pass for one board, but then its keys are out of order.
            let rank =
                |fits: &[Fit]| (fits.first().map_or(9, Fit::flaws), Reverse(agreement(fits)));
            if rank(&aligned) < rank(&fits) {
                fits = aligned;
            }
        }
    }
    fits
}

/// How many keys are in a regular order under the best of these fits.
fn agreement(fits: &[Fit]) -> usize {
    fits.first().and_then(|fit| Keys::of(fit.seen_at)).map_or(0, |keys| keys.agreement)
}

impl Learned {
    /// How much of a game was followed, and then how much of it without a rough reading.
    fn merit(&self) -> (usize, usize) {
        match self {
            Self::Nothing | Self::LargerBoard => (0, 0),
            Self::Obstacle(_) => (1, 0),
            Self::Setup(setup) => {
                let game = &setup.first_game().game;
                let shown = game.turns.iter().filter(|turn| turn.sight == Sight::Shown).count();
                let exact = game.turns.iter().filter(|turn| is_read_exactly(setup, turn)).count();
                (2 + shown + if game.starts_unseen() { 0 } else { 2 }, exact)
            }
        }
    }

    /// Whether the layout alone read every position of the game but the last.
    fn is_flawless(&self) -> bool {
        let Self::Setup(setup) = self else { return false };
        let game = &setup.first_game().game;
        game.turns.len() > 2
            && !game.starts_unseen()
            && game.turns.iter().rev().skip(1).all(|turn| is_read_exactly(setup, turn))
            && game.end().outcome().is_some()
    }
}

fn is_read_exactly(setup: &Setup, turn: &Turn) -> bool {
    let boards = setup.interface.boards(&setup.first_game().run.exchanges[turn.reply]);
    boards.into_iter().any(|board| setup.interface.agrees(board, Position::of(turn.after)))
}

impl FirstMoves {
    fn play(driver: &Driver, path: &[String], syntax: &Syntax) -> Result<Self> {
        let runs = (0..9).map(|key| driver.run(&[path, &syntax.lines(key)].concat()));
        let runs = runs.collect::<Result<Vec<_>>>()?;
        Ok(Self { syntax: syntax.clone(), fits: fits(&runs), runs })
    }

    /// Whether a move just past the edge is drawn too, outside the nine cells.
    fn is_part_of_a_larger_board(&self, driver: &Driver, path: &[String]) -> Result<bool> {
        let Some(fit) = self.fits.first() else { return Ok(false) };
        let marks = |run: &Run| fit.layout.marks_by_line(&run.last().lines).concat().len();
        // A key may be read as an empty board too, so they are counted.
        let empty_boards = |run: &Run| {
            fit.layout.boards(&run.last().lines).iter().filter(|board| board.count() == 0).count()
        };
        for beyond in self.syntax.on_a_larger_board() {
            let run = driver.run(&[path, &beyond].concat())?;
            if marks(&run) == marks(&self.runs[4])
                && empty_boards(&run) > empty_boards(&self.runs[4])
                && marks(&run) > marks(&*driver.run(path)?)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries a few pairs of opening moves, each with other dice, since a faulty computer can spoil one.
    /// Other dice may also deal other marks, so if that tells nothing, the first dice get all pairs.
    fn confirm(&self, driver: &Driver, path: &[String], fit: &Fit) -> Result<Learned> {
        let learned = self.try_pairs(driver, path, fit, [0, 1, 2, 3])?;
        if matches!(&learned, Learned::Obstacle(obstacle) if obstacle.kind == ObstacleKind::Unknown)
            && let found @ Learned::Setup(_) = self.try_pairs(driver, path, fit, [0; 4])?
        {
            return Ok(found);
        }
        Ok(learned)
    }

    fn try_pairs(
        &self,
        driver: &Driver,
        path: &[String],
        fit: &Fit,
        seeds: [u64; 4],
    ) -> Result<Learned> {
        let Some(keys) = Keys::of(fit.seen_at) else { return Ok(Learned::Nothing) };
        let names = std::array::from_fn(|key| self.syntax.lines(key).concat());
        let layout = fit.layout.rearranged(keys.drawn_at).with_names(names);
        let mut cells = [4, 0, 8, 2, 6, 1, 7].map(|at| Cell::ALL[at]).to_vec();
        cells.retain(|&cell| keys.works(cell));
        let mut obstacle: Option<Obstacle> = None;
        for (nth, (pair, seed)) in cells.windows(2).zip(seeds).enumerate() {
            let moves = pair.iter().flat_map(|cell| self.syntax.lines(keys.by_cell[cell.index()]));
            let typed: Vec<String> = path.iter().cloned().chain(moves).collect();
            let run =
                if seed == 0 { driver.run(&typed)? } else { driver.start(seed, &typed)?.end() };
            let seen = match self.second_move(&layout, &run, path.len(), [pair[0], pair[1]]) {
                Ok((layout, _)) if self.takes_a_mark_for_a_key(&layout, &keys) => {
                    return Ok(Learned::Nothing);
                }
                Ok((layout, opponent)) => {
                    let interface = self.interface(&run, path, &keys, layout, opponent);
                    match whole_game(driver, interface, &keys, nth)? {
                        Ok(setup) => return Ok(Learned::Setup(Box::new(setup))),
                        Err(obstacle) => obstacle,
                    }
                }
                Err(obstacle) => obstacle,
            };
            // Only what every pair of moves shows is a fault.
            obstacle = Some(match obstacle {
                Some(first) if discriminant(&first.kind) != discriminant(&seen.kind) => {
                    Obstacle { kind: ObstacleKind::Unknown, ..seen }
                }
                first => first.unwrap_or(seen),
            });
        }
        Ok(obstacle.map_or(Learned::Nothing, Learned::Obstacle))
    }

    /// Whether the keys were read off a board on which the computer had covered one with its mark.
    fn takes_a_mark_for_a_key(&self, layout: &Layout, keys: &Keys) -> bool {
        let Some(mark) = layout.mark(Player::Two) else { return false };
        Cell::ALL.into_iter().any(|cell| {
            !keys.works(cell) && self.syntax.lines(keys.by_cell[cell.index()]) == [mark]
        })
    }

    /// Finds the other mark, and who puts it down. `opening` is where the first move is asked for.
    fn second_move(
        &self,
        layout: &Layout,
        run: &Rc<Run>,
        opening: usize,
        [first, second]: [Cell; 2],
    ) -> Result<(Layout, Opponent), Obstacle> {
        let (excerpt, after) = (Excerpt::whole(run), run.last());
        let reply = |moves: usize| run.exchanges.get(opening + moves * self.syntax.line_count());
        let change = reply(1).zip(reply(2)).and_then(|(before, after)| {
            layout.change([&before.lines, &after.lines], first, second)
        });
        let boards = layout.boards(&after.lines);
        let has_the_first = |board: &Position| board.get(first) == Some(Player::One);
        let is_lost = !boards.is_empty() && !boards.iter().any(has_the_first);
        // Whatever it says, a game goes on if it asks for the next move, unless that is in a new game.
        let goes_on = reply(0).zip(reply(1)).is_some_and(|(asked, reply)| {
            let shows_the_move = layout.boards(&reply.lines).last().is_some_and(has_the_first);
            reply.waits()
                && Prompt::of(reply).has_the_shape_of(&Prompt::of(asked))
                && (shows_the_move || !is_lost)
        });
        if change.is_none()
            && !goes_on
            && let Some(kind) = reply(1).and_then(|reply| obstacle::early_result(reply, 1))
        {
            let excerpt = Excerpt::until(run, opening + self.syntax.line_count());
            return Err(Obstacle { kind, excerpt });
        }
        let kind = match change {
            Some(Change { layout: Some(layout), is_the_same_mark }) => {
                // A computer may have overwritten the second move, but it had answered the first.
                let is_answered = |board: &Position| {
                    has_the_first(board) && !board.cells_of(Player::Two).is_empty()
                };
                let boards = reply(1).map(|reply| layout.boards(&reply.lines)).unwrap_or_default();
                let has_a_computer = is_the_same_mark || boards.last().is_some_and(is_answered);
                return Ok((
                    layout,
                    if has_a_computer { Opponent::Computer } else { Opponent::Human },
                ));
            }
            Some(_) => ObstacleKind::SameMark,
            None if after.state == State::Ended => ObstacleKind::Unfinished(Stage::MoveShown),
            None if !after.waits() => ObstacleKind::Breaks,
            None if is_lost => ObstacleKind::MarkLost,
            None => ObstacleKind::Unknown,
        };
        Err(Obstacle { kind, excerpt })
    }

    fn interface(
        &self,
        run: &Run,
        path: &[String],
        keys: &Keys,
        layout: Layout,
        opponent: Opponent,
    ) -> Interface {
        let mut interface = Interface {
            way_in: Step::all_of(run, path),
            syntax: self.syntax.clone(),
            keys: keys.by_cell,
            layout,
            drawn_at: keys.drawn_at,
            opponent,
            quirks: Vec::new(),
            move_prompts: Vec::new(),
            board_printers: BTreeSet::new(),
            row_shapes: BTreeSet::new(),
        };
        for asked in run.exchanges[path.len()..].iter().step_by(self.syntax.line_count()).take(2) {
            interface.learn_move_prompt(asked);
        }
        interface
    }
}

fn whole_game(
    driver: &Driver,
    mut interface: Interface,
    keys: &Keys,
    salt: usize,
) -> Result<Result<Setup, Obstacle>> {
    interface.quirks = quirks::find(driver, &interface, keys)?;
    let pilot = Pilot { salt, ..Pilot::to(&[Goal::Tie(None)]) };
    let seed = if interface.opponent == Opponent::Computer { salt as u64 } else { 0 };
    let trial = play::from_the_start(driver, &interface, seed, pilot)?;
    let excerpt = trial.excerpt();
    Ok(Setup::confirm(interface, trial).ok_or(Obstacle { kind: ObstacleKind::Unknown, excerpt }))
}
