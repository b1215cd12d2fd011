//! Making a way in that the search has stumbled on into one that the program means.

use anyhow::Result;

use super::driver::Driver;
use super::learn::{Learned, learn};
use super::words::Question;
use super::words::lexicon::NAMES;
use crate::interface::{Interface, Step};
use crate::observations::Setup;
use crate::prose;
use crate::record::{Excerpt, Exchange, Likeness, Position, Prompt, Sight, State};

/// A number that no menu offers.
const NONSENSE: &str = "77";

/// Changes only the steps from `fixed` on.
pub(super) fn tidy(driver: &Driver, mut setup: Setup, fixed: usize) -> Result<Setup> {
    for step in (fixed..setup.interface.way_in.len()).rev() {
        setup = without(driver, &setup, step)?.unwrap_or(setup);
    }
    for step in fixed..setup.interface.way_in.len() {
        setup = without_complaint(driver, &setup, step)?.unwrap_or(setup);
        setup = with_a_name(driver, &setup, step)?.unwrap_or(setup);
    }
    Ok(setup)
}

/// Whether an answer leaves the program where it was, so that the usual answer is still wanted.
pub(super) fn is_refused(
    driver: &Driver,
    path: &[String],
    answer: &str,
    usual: &str,
) -> Result<bool> {
    let after = |more: &[&str]| {
        driver.run(&[path.to_vec(), more.iter().map(|&line| line.to_owned()).collect()].concat())
    };
    let are_one = |one: &Exchange, other: &Exchange| {
        let (one, other) = (Prompt::of(one), Prompt::of(other));
        one.likeness(&other) >= Likeness::SameText && one.has_the_site_of(&other) != Some(false)
    };
    let (usually, reply) = (after(&[usual])?, after(&[answer])?);
    if !reply.last().waits() || are_one(reply.last(), usually.last()) {
        return Ok(false);
    }
    // A question that is put again is put again however often the answer is given.
    let (twice, mended) = (after(&[answer, answer])?, after(&[answer, usual])?);
    let stays = twice.last().waits() && are_one(twice.last(), reply.last())
        || reply.last().prompt().is_empty();
    Ok(stays && mended.last().waits() && are_one(mended.last(), usually.last()))
}

/// A crash that follows a number which a menu did not offer, and complained of.
pub(super) fn crash_after_nonsense(
    driver: &Driver,
    interface: &Interface,
) -> Result<Option<Excerpt>> {
    for (index, step) in interface.way_in.iter().enumerate() {
        if !is_a_numbered_menu(step) {
            continue;
        }
        let run = driver.run(&[&interface.answers()[..index], &[NONSENSE.to_owned()]].concat())?;
        if matches!(run.last().state, State::Crashed(_)) && !run.last().prompt().is_empty() {
            return Ok(Some(Excerpt::whole(&run)));
        }
    }
    Ok(None)
}

fn is_a_numbered_menu(step: &Step) -> bool {
    prose::is_number(&step.answer) && Question::read(&step.asked.lines).offers.len() > 1
}

/// Drops an answer that was refused, or that was typed where a move was already wanted.
fn without(driver: &Driver, setup: &Setup, step: usize) -> Result<Option<Setup>> {
    let interface = &setup.interface;
    let mut path = interface.answers();
    path.remove(step);
    let Learned::Setup(shorter) = learn(driver, &path, &interface.syntax)? else { return Ok(None) };
    // The mark of a move that was taken for an answer looks like that of a computer that starts.
    let was_a_move = shorter.interface.asks_for_a_move(&interface.way_in[step].asked)
        && step + 1 == interface.way_in.len();
    Ok((was_a_move || shorter.interface.opponent == interface.opponent).then_some(*shorter))
}

/// Replaces an answer that gets the same first words as nonsense does, and two offered answers do not.
fn without_complaint(driver: &Driver, setup: &Setup, index: usize) -> Result<Option<Setup>> {
    let (interface, step) = (&setup.interface, &setup.interface.way_in[index]);
    if !is_a_numbered_menu(step) {
        return Ok(None);
    }
    let mut path = interface.answers();
    let first_words = |answer: &str| -> Result<Option<String>> {
        let run = driver.run(&[&path[..index], &[answer.to_owned()]].concat())?;
        Ok(prose::shapes(&run.last().lines).into_iter().next())
    };
    let complaint = first_words(NONSENSE)?;
    if complaint.is_none() || first_words(&step.answer)? != complaint {
        return Ok(None);
    }
    let mut accepted = Vec::new();
    for offer in Question::read(&step.asked.lines).ways_in(false).into_iter().take(6) {
        if first_words(&offer.key)? != complaint {
            accepted.push(offer.key.clone());
        }
    }
    if accepted.len() < 2 {
        return Ok(None);
    }
    for answer in accepted {
        path[index] = answer;
        if let Learned::Setup(other) = learn(driver, &path, &interface.syntax)?
            && other.interface.opponent == interface.opponent
        {
            return Ok(Some(*other));
        }
    }
    Ok(None)
}

/// The search may have called a player `X` or `1`. A name that nothing can be mistaken for is better.
fn with_a_name(driver: &Driver, setup: &Setup, step: usize) -> Result<Option<Setup>> {
    let mut path = setup.interface.answers();
    let unused = NAMES.into_iter().find(|&name| path.iter().all(|answer| answer != name));
    let Some(name) = unused else { return Ok(None) };
    if NAMES.contains(&path[step].as_str()) {
        return Ok(None);
    }
    path[step] = name.to_owned();
    if is_only_a_name(driver, setup, &path, name)?
        && let Learned::Setup(named) = learn(driver, &path, &setup.interface.syntax)?
    {
        return Ok(Some(*named));
    }
    Ok(None)
}

/// Whether the game shows the same boards, and the program calls a player by the name.
fn is_only_a_name(driver: &Driver, setup: &Setup, path: &[String], name: &str) -> Result<bool> {
    let (interface, turns) = (&setup.interface, &setup.first_game().game.turns);
    let mut typed = path.to_vec();
    typed.extend(turns.iter().flat_map(|turn| interface.lines(turn.cell)));
    let run = driver.run(&typed)?;
    let is_the_same = turns.iter().filter(|turn| turn.sight == Sight::Shown).all(|turn| {
        let reply = run.exchanges.get(turn.reply);
        reply.is_some_and(|reply| interface.boards(reply).contains(&Position::of(turn.after)))
    });
    let mut lines =
        run.exchanges.iter().skip(path.len() + 1).flat_map(|reply| interface.said(reply));
    Ok(is_the_same && lines.any(|line| line.text.to_lowercase().contains(&name.to_lowercase())))
}
