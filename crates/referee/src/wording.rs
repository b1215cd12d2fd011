//! What the instructor's transcripts say at each moment, and what they type.

mod reader;
mod speech;

use anyhow::{Result, ensure};
use tictactoe_core::{Cell, Outcome, Player};

use super::perceive::{Question, Syntax, Topic, all_syntaxes, prose};
use super::record::Exchange;
use speech::Speech;
use tictactoe_assignment::Assignment;
use tictactoe_assignment::Check;
use tictactoe_transcript::Transcript;

/// What a reply is a reply to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moment {
    Start,
    /// An answer before the first move.
    SetUp,
    Move {
        mover: Player,
        is_answered: bool,
    },
    /// Between two people, either side's win counts as the first's.
    Ending {
        outcome: Outcome,
        is_answered: bool,
    },
    Refusal(Check),
    Again,
    Quit,
}

#[derive(Debug)]
pub struct Wording {
    assignment: Assignment,
    speeches: Vec<(Moment, Speech)>,
    /// Each prompt outside a game, with what was typed at it and what that brought about.
    answers: Vec<(String, String, Moment)>,
    /// The moves of the first transcript that has any.
    moves: Vec<(Vec<String>, Cell)>,
    move_prompts: Vec<String>,
}

impl Moment {
    pub fn of_move(
        outcome: Option<Outcome>,
        mover: Player,
        is_answered: bool,
        against_computer: bool,
    ) -> Self {
        match outcome {
            None => Self::Move { mover, is_answered },
            Some(Outcome::Win(_)) if !against_computer => {
                Self::Ending { outcome: Outcome::Win(Player::One), is_answered }
            }
            Some(outcome) => Self::Ending { outcome, is_answered },
        }
    }

    /// Whether it matters which player and which mark are named.
    fn tells_sides_apart(self) -> bool {
        matches!(self, Self::Start | Self::SetUp | Self::Move { .. })
    }
}

impl Wording {
    /// Reads the assignment's transcripts that are marked `handout`, or all if none is.
    pub fn new(assignment: Assignment, transcripts: &[Transcript]) -> Result<Self> {
        let mut own: Vec<&Transcript> =
            transcripts.iter().filter(|it| it.assignment == assignment).collect();
        ensure!(
            !own.is_empty(),
            "no transcripts for {assignment}; add some in a folder named {}",
            assignment.id()
        );
        if own.iter().any(|transcript| transcript.header.handout) {
            own.retain(|transcript| transcript.header.handout);
        }
        let mut wording = Self {
            assignment,
            speeches: Vec::new(),
            answers: Vec::new(),
            moves: Vec::new(),
            move_prompts: Vec::new(),
        };
        own.into_iter().for_each(|transcript| wording.add(transcript));
        Ok(wording)
    }

    fn add(&mut self, transcript: &Transcript) {
        let read = reader::read(transcript, self.fixed_marks());
        let opening = read
            .exchanges
            .iter()
            .zip(&read.moments)
            .take_while(|(_, it)| matches!(it, Some((_, Moment::Start | Moment::SetUp))))
            .count();
        let counted = self
            .opening(&read.exchanges[..opening], Moment::Start)
            .into_iter()
            .map(|(at, moment)| (at, at, moment));
        let later = read
            .moments
            .iter()
            .enumerate()
            .skip(opening)
            .filter_map(|(at, it)| it.map(|(first, moment)| (first, at, moment)));
        for (first, last, moment) in counted.chain(later).collect::<Vec<_>>() {
            let lines: Vec<&String> =
                read.exchanges[first..=last].iter().flat_map(|it| &it.lines).collect();
            self.speeches
                .push((moment, Speech::of(&lines, read.marks, moment.tells_sides_apart())));
        }
        for (at, (first, moment)) in
            read.moments.iter().enumerate().skip(1).filter_map(|(at, it)| Some((at, (*it)?)))
        {
            let prompt = read.exchanges[first - 1].prompt().to_owned();
            match moment {
                Moment::SetUp | Moment::Again | Moment::Quit => {
                    self.answers.push((prompt, read.exchanges[at].typed().to_owned(), moment))
                }
                _ => self.move_prompts.push(prose::shape(&prompt)),
            }
        }
        if self.moves.is_empty() {
            self.moves = read.moves;
        }
    }

    /// The exchanges before a game whose words count. In Assignment 9 the question about the
    /// number of players is extra credit, and is as if never asked.
    pub(super) fn opening(&self, exchanges: &[Exchange], first: Moment) -> Vec<(usize, Moment)> {
        let is_extra = |at: &usize| {
            self.assignment == Assignment::Assignment9
                && at + 1 < exchanges.len()
                && Question::read(&exchanges[*at].lines).topic == Topic::Mode
        };
        let moments = std::iter::once(first).chain(std::iter::repeat(Moment::SetUp));
        (0..exchanges.len()).filter(|at| !is_extra(at)).zip(moments).collect()
    }

    /// How some lines differ from what the transcripts say at that moment, if they show it.
    pub(super) fn contrast(
        &self,
        moment: Moment,
        lines: &[&String],
        marks: [char; 2],
    ) -> Option<String> {
        let said = Speech::of(lines, marks, moment.tells_sides_apart());
        let expected =
            self.speeches.iter().filter(|(it, _)| *it == moment).map(|(_, speech)| speech);
        let closest =
            expected.max_by_key(|speech| (speech.matches(&said), speech.agreement(&said)))?;
        (!closest.matches(&said)).then(|| closest.contrast(&said))
    }

    pub(super) fn moves(&self) -> &[(Vec<String>, Cell)] {
        &self.moves
    }

    /// The human's mark and the computer's, where the handout fixes them.
    pub(super) fn fixed_marks(&self) -> Option<[char; 2]> {
        (self.assignment == Assignment::Project3).then_some(['O', 'X'])
    }

    /// What was typed at this prompt and led to that moment.
    pub(super) fn answer(&self, prompt: &str, moment: Moment) -> Option<String> {
        let is_it = |(asked, _, then): &&(String, String, Moment)| {
            *then == moment && prose::words(asked) == prose::words(prompt)
        };
        self.answers.iter().rfind(is_it).map(|(_, typed, _)| typed.clone())
    }

    /// The transcripts' way of typing a move, if this is their prompt for one.
    pub(super) fn syntax_at(&self, prompt: &str) -> Option<Syntax> {
        let fits = |syntax: &&Syntax| {
            self.moves.iter().all(|(typed, _)| (0..9).any(|key| syntax.lines(key) == *typed))
        };
        let is_exact = |syntax: &&Syntax| {
            self.moves.iter().all(|(typed, cell)| syntax.lines(cell.index()) == *typed)
        };
        let found = || {
            all_syntaxes()
                .iter()
                .find(is_exact)
                .or_else(|| all_syntaxes().iter().find(fits))
                .cloned()
        };
        self.move_prompts.contains(&prose::shape(prompt)).then(found)?
    }
}
