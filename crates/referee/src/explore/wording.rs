//! What the instructor's transcripts say at each moment, and what they type.

mod reader;
mod speech;

use std::cmp::Reverse;

use anyhow::{Result, ensure};
use tictactoe_core::{Cell, Outcome, Player};

use super::words::{Question, Topic, all_syntaxes};
use crate::interface::Syntax;
use crate::prose;
use crate::record::{Exchange, Printed};
use speech::{Mismatch, Speech};
use tictactoe_assignment::Assignment;
use tictactoe_assignment::Check;
use tictactoe_transcript::Transcript;

/// What a reply is a reply to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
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

/// What an assignment's sample runs say at each moment, and what is typed in them.
#[derive(Debug)]
pub struct Wording {
    assignment: Assignment,
    speeches: Vec<(Moment, Speech)>,
    /// Each prompt outside a game, with what was typed at it and what that brought about.
    answers: Vec<(String, String, Moment)>,
    /// The moves of the first transcript that has any.
    moves: Vec<(Vec<String>, Cell)>,
    move_prompts: Vec<String>,
    /// The last prompt before each game, its answer, and who then moved first.
    starters: Vec<(String, String, Player)>,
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
            transcripts.iter().filter(|transcript| transcript.assignment == assignment).collect();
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
            starters: Vec::new(),
        };
        for transcript in own {
            wording.add(transcript);
        }
        Ok(wording)
    }

    fn add(&mut self, transcript: &Transcript) {
        let read = reader::read(transcript, self.fixed_marks());
        let is_before_the_game =
            |moment: &&Option<_>| matches!(moment, Some((_, Moment::Start | Moment::SetUp)));
        let opening = read.moments.iter().take_while(is_before_the_game).count();
        let mut passages: Vec<(usize, usize, Moment)> = self
            .opening(&read.exchanges[..opening])
            .into_iter()
            .map(|(index, moment)| (index, index, moment))
            .collect();
        for (last, moment) in read.moments.iter().enumerate().skip(1) {
            let Some((first, moment)) = *moment else { continue };
            if last >= opening {
                passages.push((first, last, moment));
            }
            let prompt = read.exchanges[first - 1].prompt().to_owned();
            let typed = read.exchanges[last].typed().to_owned();
            if let Some(starter) = read.starter_at(last) {
                self.starters.push((prompt.clone(), typed.clone(), starter));
            }
            match moment {
                Moment::SetUp | Moment::Again | Moment::Quit => {
                    self.answers.push((prompt, typed, moment))
                }
                _ => self.move_prompts.push(prose::shape(&prompt)),
            }
        }
        for (first, last, moment) in passages {
            let lines: Vec<Printed> =
                read.exchanges[first..=last].iter().flat_map(Exchange::printed).collect();
            self.speeches
                .push((moment, Speech::of(&lines, read.marks, moment.tells_sides_apart())));
        }
        if self.moves.is_empty() {
            self.moves = read.moves;
        }
    }

    /// The exchanges before a game whose words count. In Assignment 9 the question about the
    /// number of players is extra credit, and is as if never asked.
    pub(crate) fn opening(&self, exchanges: &[Exchange]) -> Vec<(usize, Moment)> {
        let is_extra = |index: &usize| {
            self.assignment == Assignment::Assignment9
                && index + 1 < exchanges.len()
                && Question::read(&exchanges[*index].lines).topic == Topic::Mode
        };
        let moments = std::iter::once(Moment::Start).chain(std::iter::repeat(Moment::SetUp));
        (0..exchanges.len()).filter(|index| !is_extra(index)).zip(moments).collect()
    }

    /// How some lines differ from the nearest thing that the sample runs say at that moment.
    pub(crate) fn compare(
        &self,
        moment: Moment,
        lines: &[Printed],
        marks: [char; 2],
    ) -> Vec<Mismatch> {
        let said = Speech::of(lines, marks, moment.tells_sides_apart());
        let samples =
            self.speeches.iter().filter(|(when, _)| *when == moment).map(|(_, speech)| speech);
        let nearest = samples.min_by_key(|speech| {
            (speech.mismatches(&said).len(), Reverse(speech.agreement(&said)))
        });
        nearest.map(|speech| speech.mismatches(&said)).unwrap_or_default()
    }

    /// Whether a screen has the line with which a sample run announces a result.
    pub(super) fn has_ending(&self, screen: &Exchange) -> bool {
        let said = Speech::of(&screen.printed().collect::<Vec<_>>(), ['X', 'O'], false);
        let mut endings =
            self.speeches.iter().filter(|(moment, _)| matches!(moment, Moment::Ending { .. }));
        endings.any(|(_, speech)| speech.shares_a_line_with(&said))
    }

    /// Who moves first in the sample runs after this answer to this prompt.
    pub(crate) fn starter(&self, prompt: &str, answer: &str) -> Option<Player> {
        let mut known = self.starters.iter();
        let found = known.find(|(asked, typed, _)| {
            typed == answer && prose::words(asked) == prose::words(prompt)
        });
        found.map(|&(_, _, starter)| starter)
    }

    pub(crate) fn moves(&self) -> &[(Vec<String>, Cell)] {
        &self.moves
    }

    /// The human's mark and the computer's, where the handout fixes them.
    pub(crate) fn fixed_marks(&self) -> Option<[char; 2]> {
        (self.assignment == Assignment::Project3).then_some(['O', 'X'])
    }

    /// What was typed at this prompt and led to that moment.
    pub(super) fn answer(&self, prompt: &str, moment: Moment) -> Option<String> {
        let is_it = |(asked, _, then): &&(String, String, Moment)| {
            *then == moment && prose::words(asked) == prose::words(prompt)
        };
        self.answers.iter().rfind(is_it).map(|(_, typed, _)| typed.clone())
    }

    /// The sample runs' way of typing a move, if this is their prompt for one.
    pub(super) fn syntax_at(&self, prompt: &str) -> Option<Syntax> {
        if !self.move_prompts.contains(&prose::shape(prompt)) {
            return None;
        }
        let fits = |syntax: &&Syntax| {
            self.moves.iter().all(|(typed, _)| (0..9).any(|key| syntax.lines(key) == *typed))
        };
        let is_exact = |syntax: &&Syntax| {
            self.moves.iter().all(|(typed, cell)| syntax.lines(cell.index()) == *typed)
        };
        let syntaxes = all_syntaxes();
        syntaxes.iter().find(is_exact).or_else(|| syntaxes.iter().find(fits)).cloned()
    }
}
