//! Trying one syntax at one prompt: nine first moves, a second move, and then a whole game.

mod keys;
mod quirks;

use std::rc::Rc;

use anyhow::Result;
use tictactoe_core::{Cell, Player};

use super::driver::Driver;
use super::pilot::Pilot;
use super::play;
use crate::referee::dialect::{Dialect, Opponent, Reading, Step};
use crate::referee::perceive::{Fit, Layout, Syntax, locate, triple_mark};
use crate::referee::record::{Excerpt, Position, Run, Sight};
use crate::referee::strategy::Goal;
use crate::referee::survey::Obstacle;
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

    fn confirm(&self, driver: &Driver, path: &[String], fit: &Fit) -> Result<Learned> {
        let Some(keys) = Keys::of(fit.seen_at) else { return Ok(Learned::Nothing) };
        let (layout, opponent, run) =
            match self.second_move(driver, path, &fit.layout.rearranged(keys.drawn_at), &keys)? {
                Ok(found) => found,
                Err(learned) => return Ok(learned),
            };
        let step = |(at, answer): (usize, &String)| Step {
            asked: run.exchanges[at].clone(),
            answer: answer.clone(),
        };
        let mut reading = Reading {
            way_in: path.iter().enumerate().map(step).collect(),
            syntax: self.syntax.clone(),
            keys: keys.by_cell,
            layout,
            drawn_at: keys.drawn_at,
            opponent,
            quirks: Vec::new(),
            move_prompts: Vec::new(),
        };
        run.exchanges[path.len()..]
            .iter()
            .step_by(self.syntax.line_count())
            .for_each(|it| reading.learn_move_prompt(it));
        reading.quirks = quirks::find(driver, &reading, &keys)?;
        let trial = play::from_the_start(driver, &reading, 0, Pilot::to(&[Goal::Tie(None)]))?;
        let unanswered = Excerpt::until(&trial.run, trial.game.last);
        Ok(match Dialect::confirm(reading, trial) {
            Some(dialect) => Learned::Dialect(Box::new(dialect)),
            None => Learned::Obstacle(Obstacle::Unknown(unanswered)),
        })
    }

    /// Finds the other mark, and who puts it down.
    fn second_move(
        &self,
        driver: &Driver,
        path: &[String],
        layout: &Layout,
        keys: &Keys,
    ) -> Result<Result<(Layout, Opponent, Rc<Run>), Learned>> {
        let cells: Vec<Cell> = [4, 0, 8, 2, 6, 1, 7]
            .map(|at| Cell::ALL[at])
            .into_iter()
            .filter(|&it| keys.works(it))
            .collect();
        let key = |cell: Cell| keys.by_cell[cell.index()];
        let mut obstacle = None;
        for pair in cells.windows(2).take(4) {
            let typed =
                [path, &self.syntax.lines(key(pair[0])), &self.syntax.lines(key(pair[1]))].concat();
            let (before, run) = (&self.runs[key(pair[0])], driver.run(&typed)?);
            let (excerpt, after) = (Excerpt::whole(&run), run.last());
            let shows = |cell| {
                layout.boards(&after.lines).iter().any(|board| board.get(cell) == Some(Player::One))
            };
            let seen = match layout.change([&before.last().lines, &after.lines], pair[0], pair[1]) {
                Some(change) if run.exchanges.len() > typed.len() => match change.layout {
                    Some(layout) if change.is_the_same_mark => {
                        return Ok(Ok((layout, Opponent::Computer, run)));
                    }
                    Some(layout) => return Ok(Ok((layout, Opponent::Human, run))),
                    None => Obstacle::SameMark(excerpt),
                },
                _ if !after.waits() => Obstacle::DeadEnd(excerpt),
                _ if !shows(pair[0]) && !layout.boards(&after.lines).is_empty() => {
                    Obstacle::MarkLost(excerpt)
                }
                _ => Obstacle::Unknown(excerpt),
            };
            // Only what every pair of moves shows is a fault.
            obstacle = Some(match obstacle {
                Some(first) if std::mem::discriminant(&first) != std::mem::discriminant(&seen) => {
                    Obstacle::Unknown(seen.excerpt().clone())
                }
                first => first.unwrap_or(seen),
            });
        }
        Ok(Err(obstacle.map_or(Learned::Nothing, Learned::Obstacle)))
    }
}
