//! Finding the questions that ask for a name, and giving them names that nothing can be mistaken for.

use anyhow::Result;

use super::driver::Driver;
use super::learn::{Learned, learn};
use crate::dialect::Dialect;

use crate::perceive::lexicon::NAMES;
use crate::record::{Position, Sight};

/// The search may have called a player `X` or `1`. Only steps from `fixed` on are changed.
pub(super) fn give(driver: &Driver, mut dialect: Dialect, fixed: usize) -> Result<Dialect> {
    for step in fixed..dialect.way_in.len() {
        let mut path = dialect.answers();
        let Some(name) = NAMES.into_iter().find(|name| path.iter().all(|it| it != name)) else {
            break;
        };
        if NAMES.contains(&path[step].as_str()) {
            continue;
        }
        path[step] = name.to_owned();
        if is_only_a_name(driver, &dialect, &path, name)?
            && let Learned::Dialect(named) = learn(driver, &path, &dialect.syntax)?
        {
            dialect = *named;
        }
    }
    Ok(dialect)
}

/// Whether the game shows the same boards, and the program calls a player by the name.
fn is_only_a_name(driver: &Driver, dialect: &Dialect, path: &[String], name: &str) -> Result<bool> {
    let (turns, mut typed) = (&dialect.first_game.game.turns, path.to_vec());
    typed.extend(turns.iter().flat_map(|turn| dialect.lines(turn.cell)));
    let run = driver.run(&typed)?;
    let is_the_same = turns.iter().filter(|turn| turn.sight == Sight::Shown).all(|turn| {
        let boards = run.exchanges.get(turn.reply).map(|it| dialect.layout.boards(&it.lines));
        boards.is_some_and(|it| it.contains(&Position::of(turn.after)))
    });
    let mut lines =
        run.exchanges.iter().skip(path.len() + 1).flat_map(|it| dialect.layout.outside(&it.lines));
    Ok(is_the_same && lines.any(|line| line.to_lowercase().contains(&name.to_lowercase())))
}
