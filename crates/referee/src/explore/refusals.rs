//! Typing each kind of mistake into a game whose course is known.

use anyhow::Result;
use tictactoe_core::{Cell, Game, Player};

use super::driver::Driver;
use super::endings;
use super::pilot::Pilot;
use super::play::{self, AtTheEnd, Detour};
use crate::dialect::{Opponent, Reading};
use crate::perceive::{Question, prose};
use crate::record::{Mistake, Position, Trial};
use crate::strategy::Goal;
use crate::survey::{Refusal, Survey};
use tictactoe_assignment::Assignment;

/// How often a mistake is typed at each of the referee's first turns. The counts are odd, so that
/// lost turns cannot cancel out, and each side gets its share.
const REPEATS: [[usize; 4]; 2] = [[1, 3, 1, 0], [1, 1, 3, 0]];
const REPEATS_OF_A_TAKEN_CELL: [usize; 4] = [0, 3, 3, 3];

/// What a program expects after a mistake.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Recovery {
    /// It reads a whole move before it refuses it.
    Whole,
    /// It asks again for the part that was bad.
    Part,
    /// It waits for Enter before it asks again.
    Pause,
}

struct Experiment<'a> {
    driver: &'a Driver<'a>,
    control: &'a Trial,
    avoid: Vec<Goal>,
    starter: Option<Player>,
}

pub(super) fn explore(driver: &Driver, assignment: Assignment, survey: &mut Survey) -> Result<()> {
    let (reading, games) = (&survey.entrances[0].dialect, &survey.entrances[0].games);
    // The longer the game, the more surely a lost turn shows.
    let merit =
        |it: &&Trial| Position::of(it.game.end()).count() * 2 + usize::from(it.is_sound()) * 3;
    let Some(control) = games.iter().rev().max_by_key(merit).filter(|it| it.game.turns.len() > 2)
    else {
        return Ok(());
    };
    let is_fixed = reading.opponent == Opponent::Human
        && games.iter().all(|it| it.game.first == control.game.first);
    let starter = is_fixed.then_some(control.game.first);
    let experiment = Experiment { driver, control, avoid: endings::troubled(games), starter };
    let mut mistakes = [false, true].map(|by_mover| Mistake::Taken { by_mover }).to_vec();
    mistakes.extend(reading.syntax.off_board());
    mistakes.extend(
        reading.syntax.garbled().into_iter().filter(|_| assignment == Assignment::Assignment9),
    );
    mistakes.retain(|mistake| !is_a_way_out(control, mistake));
    for (nth, mistake) in mistakes.iter().enumerate() {
        let repeats = if matches!(mistake, Mistake::Taken { .. }) {
            REPEATS_OF_A_TAKEN_CELL
        } else {
            REPEATS[nth % 2]
        };
        survey.refusals.push(experiment.settle(reading, mistake, repeats)?);
    }
    Ok(())
}

/// Whether the program offers this for quitting, as in "0 to give up".
fn is_a_way_out(control: &Trial, mistake: &Mistake) -> bool {
    let Mistake::OffBoard { text, .. } = mistake else { return false };
    control.run.exchanges[..=control.game.opening].iter().any(|asked| {
        let question = Question::read(&asked.lines);
        let is_it = |key: &str| {
            key == text
                || text.strip_prefix('-') == Some(key)
                    && asked.lines.iter().any(|it| it.contains(text))
        };
        let is_a_menu = control.run.exchanges[control.game.opening] != *asked;
        !is_a_menu && question.offers_to_quit().iter().any(|offer| is_it(&offer.key))
    })
}

impl Experiment<'_> {
    /// The first way of recovering that works; failing that, the one that the prompts call for.
    fn settle(&self, reading: &Reading, mistake: &Mistake, repeats: [usize; 4]) -> Result<Refusal> {
        let whole = self.run(reading, mistake, repeats, Recovery::Whole)?;
        let Some(entry) =
            whole.trial.game.bad_entries.first().filter(|_| whole.departure().is_some())
        else {
            return Ok(whole);
        };
        if whole.trial.run.exchanges[whole.trial.game.last].state.is_broken() {
            return Ok(whole);
        }
        let exchanges = &whole.trial.run.exchanges;
        let asks_afresh = reading.asks_for_a_move(&exchanges[entry.reply]);
        let second_prompt = |reply: usize| prose::shape(exchanges[reply].prompt());
        let has_parts = bad_part(mistake).is_some() || *mistake == Mistake::Half;
        let by_word = reading
            .syntax
            .split()
            .filter(|_| has_parts)
            .map(|syntax| Reading { syntax, ..reading.clone() });
        let mut others = Vec::new();
        if reading.syntax.line_count() == 2 && has_parts {
            let part = self.run(reading, mistake, repeats, Recovery::Part)?;
            let usual =
                prose::shape(self.control.run.exchanges[self.control.game.opening + 1].prompt());
            let reads_both =
                entry.lines.len() < 2 || asks_afresh && second_prompt(entry.reply - 1) == usual;
            if part.departure().is_none() || !reads_both {
                return Ok(part);
            }
        }
        others.extend(by_word.iter().map(|it| (it, Recovery::Part)));
        others.extend((!asks_afresh).then_some((reading, Recovery::Pause)));
        for (reading, recovery) in others {
            let other = self.run(reading, mistake, repeats, recovery)?;
            if other.departure().is_none() {
                return Ok(other);
            }
        }
        Ok(whole)
    }

    fn run(
        &self,
        reading: &Reading,
        mistake: &Mistake,
        repeats: [usize; 4],
        recovery: Recovery,
    ) -> Result<Refusal> {
        let turns = &self.control.game.turns;
        // Where the control goes wrong at its last move, the game stops short of that.
        let most_moves = (!self.control.is_sound()).then_some(turns.len() - 1);
        let pilot = Pilot {
            script: turns,
            goals: &[Goal::Tie(None)],
            avoid: &self.avoid,
            starter: self.starter,
            most_moves,
            ..Pilot::default()
        };
        let detours = |turn: usize, game, cell| {
            let times = repeats.get(turn).copied().filter(|&times| times > 0)?;
            detour(reading, mistake, recovery, times, game, cell)
        };
        let mut live = self.driver.start(self.control.run.seed, &reading.answers())?;
        let game = play::with_detours(&mut live, reading, &pilot, AtTheEnd::MoveAgain, &detours)?;
        Ok(Refusal {
            mistake: mistake.clone(),
            trial: Trial { run: live.end(), game },
            control: self.control.clone(),
        })
    }
}

fn bad_part(mistake: &Mistake) -> Option<usize> {
    match mistake {
        Mistake::OffBoard { part, .. } | Mistake::Garbled { part, .. } => Some(*part),
        _ => None,
    }
}

fn detour(
    reading: &Reading,
    mistake: &Mistake,
    recovery: Recovery,
    times: usize,
    game: Game,
    cell: Cell,
) -> Option<Detour> {
    let spoiled = match mistake {
        Mistake::Taken { by_mover } => {
            let holder = if *by_mover { game.turn() } else { game.turn().other() };
            *Position::of(game).cells_of(holder).first()?
        }
        _ => cell,
    };
    let (mut bad, good) =
        (reading.syntax.spoil(reading.keys[spoiled.index()], mistake), reading.lines(cell));
    Some(match (recovery, bad_part(mistake)) {
        (Recovery::Part, Some(part)) => {
            let mut entries = vec![bad[part..=part].to_vec(); times];
            entries[0] = bad[..=part].to_vec();
            Detour { entries, then: good[part..].to_vec() }
        }
        // To a program that reads by word, half a position is only the start of a whole one.
        (Recovery::Part, None) => Detour { entries: vec![bad], then: good[1..].to_vec() },
        _ => {
            bad.extend((recovery == Recovery::Pause).then(String::new));
            Detour { entries: vec![bad; times], then: good }
        }
    })
}
