//! Trying one syntax at one prompt: nine first moves, a second move, and then a whole game.

mod keys;
mod quirks;

use std::mem::discriminant;
use std::rc::Rc;

use anyhow::Result;
use tictactoe_core::{Cell, Player};

use super::driver::Driver;
use super::pilot::Pilot;
use super::play;
use crate::dialect::{Dialect, Opponent, Reading, Step};
use crate::perceive::{Change, Fit, Layout, Syntax, locate, triple_mark};
use crate::record::{Excerpt, Exchange, Position, Run, Sight};
use crate::strategy::Goal;
use crate::survey::Obstacle;
use keys::Keys;

pub(super) enum Learned {
    Dialect(Box<Dialect>),
    /// It takes moves, but no game can be played.
    Obstacle(Obstacle),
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
            Learned::Obstacle(Obstacle::TripleMark(Excerpt::whole(&moves.runs[0]), shown, mark))
        }));
    }
    // A program that counts from 1 may take a 0 too, for its last cell.
    if moves.agreement() < 9
        && let Some(recounted) = syntax.recounted()
    {
        let other = FirstMoves::play(driver, path, &recounted)?;
        moves = if other.agreement() > moves.agreement() { other } else { moves };
    }
    if moves.is_part_of_a_larger_board(driver, path)? {
        return Ok(Learned::Nothing);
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
        typed.iter().flatten().fold(line.clone(), |line, it| line.replace(it, "\0"))
    };
    Ok(one.last().lines.iter().map(blot).eq(other.last().lines.iter().map(blot)))
}

fn screens(runs: &[Rc<Run>]) -> [&[String]; 9] {
    std::array::from_fn(|key| &runs[key].last().lines[..])
}

impl Learned {
    fn merit(&self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::Obstacle(_) => 1,
            Self::Dialect(it) => {
                2 + it.first_game.game.turns.iter().filter(|it| it.sight == Sight::Shown).count()
            }
        }
    }

    /// Whether the layout alone read every position of the game but the last.
    fn is_flawless(&self) -> bool {
        let Self::Dialect(dialect) = self else { return false };
        let trial = &dialect.first_game;
        trial.game.turns.len() > 2
            && trial.game.turns.iter().rev().skip(1).all(|turn| {
                let boards = dialect.layout.boards(&trial.run.exchanges[turn.reply].lines);
                boards.into_iter().any(|board| dialect.agrees(board, Position::of(turn.after)))
            })
            && trial.game.end().outcome().is_some()
    }
}

impl FirstMoves {
    fn play(driver: &Driver, path: &[String], syntax: &Syntax) -> Result<Self> {
        let runs = (0..9).map(|key| driver.run(&[path, &syntax.lines(key)].concat()));
        let runs = runs.collect::<Result<Vec<_>>>()?;
        Ok(Self { syntax: syntax.clone(), fits: locate(screens(&runs)), runs })
    }

    fn agreement(&self) -> usize {
        self.fits.first().and_then(|fit| Keys::of(fit.seen_at)).map_or(0, |keys| keys.agreement)
    }

    /// Whether a move just past the edge is drawn too, outside the nine cells.
    fn is_part_of_a_larger_board(&self, driver: &Driver, path: &[String]) -> Result<bool> {
        let (Some(fit), Some(beyond)) = (self.fits.first(), self.syntax.past_the_corner()) else {
            return Ok(false);
        };
        let run = driver.run(&[path, &beyond].concat())?;
        let marks = |run: &Run| fit.layout.marks_by_line(&run.last().lines).concat().len();
        let boards = fit.layout.boards(&run.last().lines);
        Ok(marks(&run) == marks(&self.runs[4])
            && marks(&run) > 0
            && !boards.is_empty()
            && boards.iter().all(|board| board.count() == 0)
            && marks(&run) > marks(&*driver.run(path)?))
    }

    /// Tries a few pairs of opening moves, each with other dice, since a faulty computer can spoil one.
    fn confirm(&self, driver: &Driver, path: &[String], fit: &Fit) -> Result<Learned> {
        let Some(keys) = Keys::of(fit.seen_at) else { return Ok(Learned::Nothing) };
        let layout = fit.layout.rearranged(keys.drawn_at);
        let mut cells = [4, 0, 8, 2, 6, 1, 7].map(|at| Cell::ALL[at]).to_vec();
        cells.retain(|&cell| keys.works(cell));
        let mut obstacle: Option<Obstacle> = None;
        for (nth, pair) in cells.windows(2).take(4).enumerate() {
            let moves = pair.iter().flat_map(|cell| self.syntax.lines(keys.by_cell[cell.index()]));
            let typed: Vec<String> = path.iter().cloned().chain(moves).collect();
            let run = if nth == 0 {
                driver.run(&typed)?
            } else {
                driver.start(nth as u64, &typed)?.end()
            };
            let seen = match self.second_move(&layout, &run, path.len(), [pair[0], pair[1]]) {
                Ok((layout, opponent)) => {
                    let reading = self.reading(&run, path, &keys, layout, opponent);
                    match whole_game(driver, reading, &keys, nth)? {
                        Ok(dialect) => return Ok(Learned::Dialect(Box::new(dialect))),
                        Err(obstacle) => obstacle,
                    }
                }
                Err(obstacle) => obstacle,
            };
            // Only what every pair of moves shows is a fault.
            obstacle = Some(match obstacle {
                Some(first) if discriminant(&first) != discriminant(&seen) => {
                    Obstacle::Unknown(seen.excerpt().clone())
                }
                first => first.unwrap_or(seen),
            });
        }
        Ok(obstacle.map_or(Learned::Nothing, Learned::Obstacle))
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
        let is_lost = boards.iter().all(|board| board.get(first) != Some(Player::One));
        match change {
            Some(Change { layout: Some(layout), is_the_same_mark }) => {
                // A computer may have overwritten the second move, but it had answered the first.
                let is_answered = |board: &Position| {
                    board.get(first) == Some(Player::One) && !board.cells_of(Player::Two).is_empty()
                };
                let boards = reply(1).map(|it| layout.boards(&it.lines)).unwrap_or_default();
                let has_a_computer = is_the_same_mark || boards.last().is_some_and(is_answered);
                Ok((layout, if has_a_computer { Opponent::Computer } else { Opponent::Human }))
            }
            Some(_) => Err(Obstacle::SameMark(excerpt)),
            None if !after.waits() => Err(Obstacle::DeadEnd(excerpt)),
            None if is_lost && !boards.is_empty() => Err(Obstacle::MarkLost(excerpt)),
            None => Err(Obstacle::Unknown(excerpt)),
        }
    }

    fn reading(
        &self,
        run: &Run,
        path: &[String],
        keys: &Keys,
        layout: Layout,
        opponent: Opponent,
    ) -> Reading {
        let step = |(asked, answer): (&Exchange, &String)| Step {
            asked: asked.clone(),
            answer: answer.clone(),
        };
        let mut reading = Reading {
            way_in: run.exchanges.iter().zip(path).map(step).collect(),
            syntax: self.syntax.clone(),
            keys: keys.by_cell,
            layout,
            drawn_at: keys.drawn_at,
            opponent,
            quirks: Vec::new(),
            move_prompts: Vec::new(),
        };
        // A computer that starts can have won by its answer to the second move.
        let count = if opponent == Opponent::Computer { 2 } else { 3 };
        for asked in
            run.exchanges[path.len()..].iter().step_by(self.syntax.line_count()).take(count)
        {
            reading.learn_move_prompt(asked);
        }
        reading
    }
}

fn whole_game(
    driver: &Driver,
    mut reading: Reading,
    keys: &Keys,
    salt: usize,
) -> Result<Result<Dialect, Obstacle>> {
    reading.quirks = quirks::find(driver, &reading, keys)?;
    let pilot = Pilot { salt, ..Pilot::to(&[Goal::Tie(None)]) };
    let seed = if reading.opponent == Opponent::Computer { salt as u64 } else { 0 };
    let trial = play::from_the_start(driver, &reading, seed, pilot)?;
    let excerpt = trial.excerpt();
    Ok(Dialect::confirm(reading, trial).ok_or(Obstacle::Unknown(excerpt)))
}
