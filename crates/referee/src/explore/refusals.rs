//! Typing each kind of mistake into a game whose course is known.

use anyhow::Result;
use tictactoe_assignment::{Assignment, Check};
use tictactoe_core::{Cell, Game, Player};

use super::driver::Driver;
use super::endings;
use super::pilot::Pilot;
use super::play::{self, AtTheEnd, Detour};
use super::words::Question;
use super::words::lexicon::QUIT;
use crate::interface::{Interface, Opponent};
use crate::observations::{Observations, Refusal};
use crate::prose;
use crate::record::{Mistake, Position, State, Trial};
use crate::strategy::Goal;

/// For each of the referee's first turns, the cells whose moves are spoiled to make its mistakes.
///
/// The counts are odd, so that lost turns cannot cancel out, and each side gets its share. The cells
/// lie on a diagonal, so that a bad column is typed with every row: "1 -1" may be taken for "0 2".
type Plan = [&'static [usize]; 4];
const PLANS: [Plan; 2] = [[&[4], &[8, 0, 4], &[8], &[]], [&[4], &[8], &[0, 4, 8], &[]]];
const PLAN_FOR_A_TAKEN_CELL: Plan = [&[], &[0, 0, 0], &[0, 0, 0], &[0, 0, 0]];
const PLAN_FOR_TWO_KINDS: Plan = [&[], &[4, 4], &[4, 4], &[]];

/// What a program expects after a mistake. One that works is enough.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Recovery {
    /// It reads a whole move, refuses it, and asks for a whole move.
    Whole,
    /// It refuses a bad row or column at once, and asks for that part again.
    Part,
    /// It reads a whole move, and then asks again for the bad row alone.
    RowAfterWhole,
    /// It waits for Enter before it asks again.
    Pause,
}

/// One mistake, typed into one game.
#[derive(Clone)]
struct Test<'a> {
    driver: &'a Driver<'a>,
    control: &'a Trial,
    avoid: &'a [Goal],
    starter: Option<Player>,
    interface: Interface,
    mistake: Mistake,
    /// A mistake of another kind, which takes the place of the first in each turn.
    preceded_by: Option<Mistake>,
    plan: [Vec<Cell>; 4],
    recovery: Recovery,
}

pub(super) fn explore(
    driver: &Driver,
    assignment: Assignment,
    observations: &Observations,
) -> Result<Vec<Refusal>> {
    let (interface, games) = (observations.interface(), &observations.main().games);
    // The longer the game, the more surely a lost turn shows.
    let merit = |trial: &&Trial| trial.game.marks() * 2 + usize::from(trial.is_sound()) * 3;
    let Some(control) =
        games.iter().rev().max_by_key(merit).filter(|trial| trial.game.turns.len() > 1)
    else {
        return Ok(Vec::new());
    };
    let is_fixed = interface.opponent == Opponent::Human
        && games.iter().all(|trial| trial.game.first == control.game.first);
    let avoid = endings::troubled(games);
    let mut mistakes = [false, true].map(|by_mover| Mistake::Taken { by_mover }).to_vec();
    mistakes.extend(interface.syntax.off_board());
    if assignment == Assignment::Assignment9 {
        mistakes.extend(interface.syntax.garbled());
    }
    mistakes.retain(|mistake| !is_a_way_out(control, mistake));
    let mut refusals = Vec::new();
    let mut plainly_refused = Vec::new();
    let mut troubled_checks = Vec::new();
    for (index, mistake) in mistakes.into_iter().enumerate() {
        let is_taken = matches!(mistake, Mistake::Taken { .. });
        let plan = if is_taken { PLAN_FOR_A_TAKEN_CELL } else { PLANS[index % 2] };
        let test = Test {
            driver,
            control,
            avoid: &avoid,
            starter: is_fixed.then_some(control.game.first),
            interface: interface.clone(),
            mistake,
            preceded_by: None,
            plan: cells_of(plan),
            recovery: Recovery::Whole,
        };
        let whole = test.run()?;
        if whole.departure().is_none() {
            plainly_refused.push(test);
            refusals.push(whole);
        } else if !leaves_as_offered(interface, &whole) {
            troubled_checks.push(test.mistake.check());
            refusals.push(test.settle(whole)?);
        }
    }
    plainly_refused.retain(|test| !troubled_checks.contains(&test.mistake.check()));
    refusals.extend(two_kinds_in_a_row(&plainly_refused)?);
    Ok(refusals)
}

fn cells_of(plan: Plan) -> [Vec<Cell>; 4] {
    plan.map(|cells| cells.iter().map(|&cell| Cell::ALL[cell]).collect())
}

/// Beginners often write one loop for each kind of mistake, and then the later loop forgets what the
/// earlier one checked. So one mistake of each kind is typed right after one of each other kind.
fn two_kinds_in_a_row(tests: &[Test]) -> Result<Vec<Refusal>> {
    let of_kind = |check| tests.iter().find(|test| test.mistake.check() == check);
    let is_far_off = |test: &&Test| test.mistake.check() == Check::OffBoard;
    // A position just past an edge may be taken for a cell that is refused anyway.
    let kinds =
        [of_kind(Check::Occupied), tests.iter().rfind(is_far_off), of_kind(Check::BadInput)];
    let mut refusals = Vec::new();
    for first in kinds.into_iter().flatten() {
        for second in kinds.into_iter().flatten() {
            if first.mistake != second.mistake {
                let preceded_by = Some(first.mistake.clone());
                let plan = cells_of(PLAN_FOR_TWO_KINDS);
                refusals.push(Test { preceded_by, plan, ..second.clone() }.run()?);
            }
        }
    }
    Ok(refusals)
}

/// Whether the move's prompt names this entry, and the program leaves the game in good order when it
/// is typed. Then it is a command and no mistake, whatever words offer it.
fn leaves_as_offered(interface: &Interface, refusal: &Refusal) -> bool {
    let Trial { run, game } = &refusal.trial;
    let (Mistake::OffBoard { text, .. }, Some(entry)) =
        (&refusal.mistake, game.bad_entries.first())
    else {
        return false;
    };
    let (asked, reply) = (&run.exchanges[entry.reply - 1], &run.exchanges[entry.reply]);
    let mut words = asked.prompt().split(|c: char| !c.is_alphanumeric() && c != '-');
    words.any(|word| word == text) && !reply.state.is_broken() && !interface.asks_for_a_move(reply)
}

/// Whether the program says that this quits a game, as in "0 to quit".
fn is_a_way_out(control: &Trial, mistake: &Mistake) -> bool {
    let Mistake::OffBoard { text, .. } = mistake else { return false };
    (0..=control.game.opening).any(|index| {
        let asked = &control.run.exchanges[index];
        let question = Question::read(&asked.lines);
        let is_it = |key: &str| {
            key == text
                || text.strip_prefix('-') == Some(key)
                    && asked.lines.iter().any(|line| line.contains(text))
        };
        // The instructions may stand far above the prompt.
        let says_so = |line: &String| {
            let words = prose::words(line);
            QUIT.are_in(&words) && words.iter().skip(1).any(|word| is_it(word))
        };
        (index == control.game.opening || !question.is_a_menu())
            && question.offers_to_quit().iter().any(|offer| is_it(&offer.key))
            || asked.lines.iter().any(says_so) && !question.is_a_menu()
    })
}

impl Test<'_> {
    /// The first way of recovering that works; failing that, the one that the prompts call for.
    fn settle(self, whole: Refusal) -> Result<Refusal> {
        let is_hung = matches!(whole.trial.excerpt().end().state, State::Hung(_));
        if whole.trial.game.bad_entries.is_empty() || is_hung {
            return Ok(whole);
        }
        let reads_a_whole_move = self.reads_a_whole_move(&whole.trial);
        let others = self.other_recoveries(&whole.trial);
        let mut likeliest = (self, whole);
        for other in others {
            let refusal = other.run()?;
            if refusal.departure().is_none() {
                return Ok(refusal);
            }
            if other.recovery == Recovery::Part && !reads_a_whole_move {
                likeliest = (other, refusal);
            }
        }
        let (test, refusal) = likeliest;
        test.shorten(refusal)
    }

    fn other_recoveries(&self, whole: &Trial) -> Vec<Self> {
        let first = &whole.game.bad_entries[0];
        let mut others = Vec::new();
        if !whole.run.exchanges[first.reply].waits() && first.lines.len() == 1 {
            return others;
        }
        if self.bad_part().is_some() || self.mistake == Mistake::Half {
            // A program that reads by word also takes the two parts of a move on a line each.
            let syntax = self.interface.syntax.split().unwrap_or(self.interface.syntax.clone());
            if syntax.line_count() == 2 {
                let interface = Interface { syntax, ..self.interface.clone() };
                others.push(Self { interface, recovery: Recovery::Part, ..self.clone() });
            }
        }
        if self.bad_part() == Some(0) && self.interface.syntax.line_count() == 2 {
            others.push(Self { recovery: Recovery::RowAfterWhole, ..self.clone() });
        }
        if !self.interface.asks_for_a_move(&whole.run.exchanges[first.reply]) {
            others.push(Self { recovery: Recovery::Pause, ..self.clone() });
        }
        others
    }

    /// Whether the first mistake was read to its end, at the usual prompts, before anything happened.
    fn reads_a_whole_move(&self, whole: &Trial) -> bool {
        let entry = &whole.game.bad_entries[0];
        if entry.lines.len() < 2 {
            return true;
        }
        let (halfway, reply) =
            (&whole.run.exchanges[entry.reply - 1], &whole.run.exchanges[entry.reply]);
        let usual = &self.control.run.exchanges[self.control.game.opening + 1];
        prose::shape(halfway.prompt()) == prose::shape(usual.prompt())
            && (!reply.waits() || self.interface.asks_for_a_move(reply))
    }

    /// Tries whether the last mistake before the fault is enough to show it.
    fn shorten(mut self, refusal: Refusal) -> Result<Refusal> {
        let Some(departure) = refusal.departure() else { return Ok(refusal) };
        let entries = &refusal.trial.game.bad_entries;
        let Some(culprit) =
            refusal.culprit(departure).filter(|entry| entry.reply > entries[0].reply)
        else {
            return Ok(refusal);
        };
        self.plan = Default::default();
        self.plan[culprit.turn] = vec![culprit.cell];
        let shorter = self.run()?;
        Ok(if shorter.departure().is_some_and(|sooner| sooner < departure) {
            shorter
        } else {
            refusal
        })
    }

    fn run(&self) -> Result<Refusal> {
        let control = self.control;
        // Where the control goes wrong at its last move, the game stops short of that.
        let most_moves = (!control.is_sound()).then_some(control.game.turns.len() - 1);
        let pilot = Pilot {
            goals: &[Goal::Tie(None)],
            avoid: self.avoid,
            starter: self.starter,
            most_moves,
            ..Pilot::repeating(control)
        };
        let mut live = self.driver.start(control.run.seed, &self.interface.answers())?;
        let detours = |turn, game, cell| self.detour(turn, game, cell);
        let game =
            play::with_detours(&mut live, &self.interface, &pilot, AtTheEnd::MoveAgain, &detours)?;
        Ok(Refusal {
            mistake: self.mistake.clone(),
            follows_another_kind: self.preceded_by.is_some(),
            trial: Trial { run: live.end(), game },
            control: control.clone(),
        })
    }

    fn bad_part(&self) -> Option<usize> {
        match self.mistake {
            Mistake::OffBoard { part, .. } | Mistake::Garbled { part, .. } => Some(part),
            _ => None,
        }
    }

    /// The mistakes to type before the move to `cell`, and what is then left of that move.
    fn detour(&self, turn: usize, game: Game, cell: Cell) -> Option<Detour> {
        let Interface { syntax, keys, .. } = &self.interface;
        let good = self.interface.lines(cell);
        let mut entries = Vec::new();
        for &planned in self.plan.get(turn)? {
            let mistake = match &self.preceded_by {
                Some(first) if entries.is_empty() => first,
                _ => &self.mistake,
            };
            let spoiled = match (mistake, self.recovery) {
                (Mistake::Taken { by_mover }, _) => {
                    let holder = if *by_mover { game.turn() } else { game.turn().other() };
                    *Position::of(game).cells_of(holder).first()?
                }
                (_, Recovery::Whole | Recovery::Pause) => planned,
                // The good part of the mistake is kept, so it must be the move's own.
                _ => cell,
            };
            let mut bad = syntax.spoil(keys[spoiled.index()], mistake);
            match (self.recovery, self.bad_part()) {
                (Recovery::Pause, _) => bad.push(String::new()),
                (Recovery::Part, Some(part)) if entries.is_empty() => bad.truncate(part + 1),
                (Recovery::Part | Recovery::RowAfterWhole, Some(part)) if !entries.is_empty() => {
                    bad = vec![bad[part].clone()];
                }
                // To a program that reads by word, half a position is only the start of a whole one.
                (Recovery::Part, None) if !entries.is_empty() => break,
                _ => {}
            }
            entries.push((spoiled, bad));
        }
        let then = match self.recovery {
            Recovery::Whole | Recovery::Pause => good,
            Recovery::Part => good[self.bad_part().unwrap_or(1)..].to_vec(),
            Recovery::RowAfterWhole => good[..1].to_vec(),
        };
        (!entries.is_empty()).then_some(Detour { entries, then })
    }
}
