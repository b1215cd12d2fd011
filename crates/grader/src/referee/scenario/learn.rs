//! Learning how a program takes a move, by trying one and seeing where it lands.

mod guess;

use anyhow::Result;
use tictactoe_core::{Cell, Player};

use crate::check::{Check, Evidence};
use crate::referee::ask::{Entry, Format, Shape, Syntax, names_a_place};
use crate::referee::findings::Fault;
use crate::referee::judge;
use crate::referee::read::{Grid, Legend, Next, View, Words};
use crate::referee::session::Session;
use crate::referee::table::{Half, Seating};
use guess::{Guess, Probe, Ranking};

/// These are on the board whether a program counts from 0 or 1, and tell rows from columns.
const PROBES: [usize; 6] = [5, 7, 8, 4, 2, 1];
const PROBES_PER_RUN: usize = 3;
const RUNS_PER_SYNTAX: usize = 8;
/// Errors that a wrong guess at the format causes in a program that may be correct.
const PARSE_ERRORS: [&str; 7] = [
    "ValueError",
    "IndexError",
    "KeyError",
    "InputMismatch",
    "NumberFormat",
    "IndexOutOfBounds",
    "NoSuchElement",
];

/// Tells whether the referee now knows how to play this program.
pub(super) fn learn(session: &mut Session) -> Result<bool> {
    let Some(first) = open(session)? else { return Ok(false) };
    let mut dead_ends = Vec::new();
    let mut prompt = Some(first.clone());
    for syntax in Syntax::likeliest_first(&first.question) {
        let mut probes = Vec::new();
        for run in 0..RUNS_PER_SYNTAX {
            let Some(view) = prompt.take().map_or_else(|| open(session), |view| Ok(Some(view)))?
            else {
                return Ok(false);
            };
            probe(session, syntax, run, view, &mut probes)?;
            let ranking = Ranking::of(&session.table.habits.legend, syntax, &probes);
            if let Some(guess) =
                ranking.certain().or(ranking.likely().filter(|_| run + 1 == RUNS_PER_SYNTAX))
            {
                return adopt(session, guess, &probes);
            } else if probes.iter().all(|probe| probe.landed.is_empty()) {
                break;
            }
        }
        let log = &session.table.log;
        let saw_a_drawing = log
            .exchanges
            .iter()
            .any(|it| !it.screen.boards.is_empty() || it.screen.has_unread_drawing);
        let next = log.last().next.clone();
        let is_provable = !matches!(next, Next::Stuck(_)) || session.table.waited_in_full();
        let has_hung_twice = !is_provable
            && dead_ends.iter().all(|end: &DeadEnd| matches!(end.next, Next::Stuck(_)));
        dead_ends.push(DeadEnd { next, saw_a_drawing, evidence: log.evidence() });
        if has_hung_twice {
            break;
        }
    }
    give_up(session, &first.question, dead_ends);
    Ok(false)
}

/// Starts the program and gets to its first move.
fn open(session: &mut Session) -> Result<Option<View>> {
    session.table.close();
    let opening = session.begin(Seating::usual(session.assignment()))?;
    if let Some(fault) = judge::stall(&opening) {
        session.report(fault);
        return Ok(None);
    }
    let legend = &mut session.table.habits.legend;
    let is_a_piece = |symbol: &char| "XOxo".contains(*symbol);
    let empty = opening.view.grids.last().filter(|grid| !grid.0.iter().any(is_a_piece));
    legend.blanks.extend(empty.iter().flat_map(|grid| grid.0));
    let words = Words::new(&opening.view.lines.join(" "));
    legend.counts_from_zero = words.has("player 0") && !words.has("player 2");
    Ok(Some(opening.view))
}

fn probe(
    session: &mut Session,
    syntax: Syntax,
    run: usize,
    mut prompt: View,
    probes: &mut Vec<Probe>,
) -> Result<()> {
    let mut before = prompt.grids.last().copied().unwrap_or(Grid([' '; 9]));
    let mut entries = PROBES.map(|index| syntax.formats()[0].entry(Cell::ALL[index])).to_vec();
    entries.rotate_left(run * PROBES_PER_RUN % PROBES.len());
    for turn in 0..PROBES_PER_RUN {
        let legend = &session.table.habits.legend;
        let ranking = Ranking::of(legend, syntax, probes);
        let formats = ranking.leaders().unwrap_or_else(|| syntax.formats()[..2].to_vec());
        let is_free = |entry: &Entry, format: &Format| {
            format.cell(entry).is_some_and(|cell| !legend.is_mark(before.0[cell.index()]))
        };
        let free =
            entries.iter().position(|entry| formats.iter().all(|format| is_free(entry, format)));
        let Some(at) = free.filter(|_| ranking.certain().is_none() && session.table.is_open())
        else {
            break;
        };
        let entry = entries.remove(at);
        let mut view = session.table.say(&entry.lines[0])?;
        if syntax.shape == Shape::TwoLines && session.table.is_open() {
            session.table.habits.halves = [Half::of(&prompt.question), Half::of(&view.question)];
            view = session.table.say(&entry.lines[1])?;
        }
        let (after, legend) =
            (view.grids.last().copied().unwrap_or(before), &session.table.habits.legend);
        let is_new = |cell: &Cell| {
            legend.is_mark(after.0[cell.index()]) && after.0[cell.index()] != before.0[cell.index()]
        };
        let landed = Cell::ALL
            .into_iter()
            .filter(is_new)
            .map(|cell| (cell, after.0[cell.index()]))
            .collect();
        probes.push(Probe { entry, landed, prompt, opens_a_run: turn == 0 });
        (before, prompt) = (after, view);
    }
    Ok(())
}

fn adopt(session: &mut Session, (format, human): Guess, probes: &[Probe]) -> Result<bool> {
    if human.is_none()
        && probes.iter().all(|probe| probe.landed.iter().any(|it| it.1 != probe.landed[0].1))
    {
        session.report(Fault::doubt(Check::Runs, "A computer answered every move, and the referee found no way to a game for two people."));
        return Ok(false);
    }
    let habits = &mut session.table.habits;
    habits.format = Some(format);
    for probe in probes.iter().filter(|probe| probe.mark(format).is_some()) {
        habits.took_a_move(&probe.prompt);
    }
    let first = human.or_else(|| first_players_mark(&habits.legend, format, &probes[0]));
    let mut marks = probes.iter().flat_map(|probe| &probe.landed).map(|&(_, mark)| mark);
    if let Some(pieces) = first.and_then(|first| Some([first, marks.find(|&mark| mark != first)?]))
    {
        habits.legend.pieces = pieces;
    }
    let difference = session.wording.format_difference(format, &session.table.habits.legend);
    difference.into_iter().for_each(|fault| session.report(fault));
    end_the_input(session)?;
    Ok(true)
}

/// Player 1's mark, if the first move shows it.
fn first_players_mark(legend: &Legend, format: Format, first: &Probe) -> Option<char> {
    let asks_player_1 = first
        .prompt
        .question
        .last()
        .is_some_and(|line| Words::new(line).has("player 1|player one"));
    first.mark(format).filter(|&mark| {
        asks_player_1 && !legend.counts_from_zero || legend.owner(mark) != Some(Player::Two)
    })
}

/// A program may end as it likes when its input does, but it must end.
fn end_the_input(session: &mut Session) -> Result<()> {
    let start = session.table.log.len();
    let instead = match session.table.end_input()? {
        Next::Asks(_) => "asked again without end".to_owned(),
        stuck @ Next::Stuck(_) => stuck.to_string(),
        _ => return Ok(()),
    };
    let shown = session.table.log.len().min(start + 3);
    let message =
        format!("When its input ends (Ctrl-D) the program should stop, but it {instead}.");
    if shown > start {
        session
            .findings
            .add(Fault::new(Check::Runs, message), session.table.log.evidence_until(shown, 1));
    }
    session.table.close();
    Ok(())
}

/// How the tries of one syntax ended.
struct DeadEnd {
    next: Next,
    saw_a_drawing: bool,
    evidence: Evidence,
}

fn give_up(session: &mut Session, question: &[String], mut ends: Vec<DeadEnd>) {
    let is_its_own = |end: &DeadEnd| match &end.next {
        Next::Crashed(error) => !PARSE_ERRORS.iter().any(|it| error.contains(it)),
        next => next.has_broken_down(),
    };
    let has_no_board =
        ends.iter().all(|end| !end.saw_a_drawing) && matches!(ends[0].next, Next::Asks(_));
    let is_broken = is_its_own(&ends[0]);
    let DeadEnd { next, evidence, .. } = ends.swap_remove(0);
    let typed = evidence.inputs.last().cloned().unwrap_or_default();
    let fault = if is_broken {
        Fault::new(
            Check::Runs,
            format!(
                "After \"{typed}\" the game should go on, but the program {next}. No other way of typing a move worked."
            ),
        )
    } else if has_no_board {
        let message = "The board should be shown before each move, but none was ever shown.";
        Fault::new(Check::Board, message).if_sure(names_a_place(question))
    } else {
        Fault::doubt(
            Check::Runs,
            "It tried every way of typing a move that it knows, and saw none of them land on the board.",
        )
    };
    session.findings.add(fault, evidence);
}
