//! Finding the program that the student meant, by trying those that it could be.

use std::time::Duration;

use anyhow::Result;

use tictactoe_assignment::Assignment;
use tictactoe_assignment::Language;
use tictactoe_common::refusal::Refusal;
use tictactoe_common::{files, interrupt, text};
use tictactoe_intake::{Suspicion, Unread};
use tictactoe_program::source::{self, Candidate, Project, Sources};
use tictactoe_program::{BuildError, Program, ScratchDirs};
use tictactoe_referee as referee;
use tictactoe_referee::Play;

const MOST_TRIES: usize = 20;
/// Each other program that plays is graded in full, to see whether its verdicts differ.
const MOST_RIVALS: usize = 3;
const MOST_NAMED: usize = 5;

/// A program that has been built, or has failed to be.
pub(super) struct Contender {
    /// Its file, or nothing if a command starts it and there is no source.
    pub title: String,
    pub project: Option<Project>,
    pub built: Result<Program, BuildError>,
}

/// The program that is to be graded, and what else the submission holds.
pub(super) struct Choice {
    pub best: Contender,
    /// Other programs that play too.
    pub rivals: Vec<Contender>,
    /// The titles of all the others that look like a game.
    pub passed_over: Vec<String>,
    /// Whether one of them could not be built for want of something on this machine.
    pub machine_lacks: bool,
}

/// Picks the program to grade from one submission.
pub(super) struct Chooser<'a> {
    assignment: Assignment,
    timeout: Duration,
    dirs: ScratchDirs<'a>,
    sources: Sources,
    /// The likeliest first.
    candidates: Vec<Candidate>,
    /// The most suspect first.
    unread: Vec<Unread>,
}

/// Contenders, each with its place among the candidates.
type Tried = Vec<(usize, Contender)>;

impl<'a> Chooser<'a> {
    pub fn new(
        assignment: Assignment,
        timeout: Duration,
        dirs: ScratchDirs<'a>,
        mut unread: Vec<Unread>,
    ) -> Result<Self> {
        let mut sources = Sources::read(dirs.copy)?;
        let too_large = sources.too_large.drain(..);
        unread.extend(too_large.map(|why| Unread { why, suspicion: Suspicion::Strong }));
        unread.sort_by_key(|file| std::cmp::Reverse(file.suspicion));
        let candidates = sources.candidates(Language::of(assignment));
        interrupt::check()?;
        Ok(Self { assignment, timeout, dirs, sources, candidates, unread })
    }

    /// With `--run`, the source that is read is what the command names, or else the likeliest.
    pub fn by_command(&self, line: &str) -> Result<Choice> {
        if files::walk(self.dirs.copy)?.is_empty() {
            return Err(self.no_program()?.into());
        }
        let words: Vec<&str> =
            line.split(|c: char| c.is_whitespace() || "/\\'\";".contains(c)).collect();
        let is_named = |candidate: &&Candidate| {
            let path = candidate.title.as_ref();
            [files::name(path), files::stem(path)].iter().any(|name| words.contains(&name.as_str()))
        };
        let candidate = self.candidates.iter().find(is_named).or(self.candidates.first());
        Ok(Choice::of(Contender {
            title: candidate.map(|candidate| candidate.title.clone()).unwrap_or_default(),
            project: candidate.map(|candidate| self.sources.project(candidate)),
            built: Ok(Program::by_command(line, self.dirs)?),
        }))
    }

    pub fn by_trying(&self) -> Result<Choice> {
        let Some(likeliest) = self.candidates.first() else { return self.already_built() };
        let bar = if likeliest.looks_like_a_game { Suspicion::Strong } else { Suspicion::Slight };
        let suspects = self.reasons(bar);
        if suspects.is_empty() && !self.candidates[1..].iter().any(|other| other.starts) {
            return Ok(self.choice(vec![(0, self.build(likeliest)?)], &[]));
        }
        let (players, mut others) = self.try_all()?;
        if !players.is_empty() {
            return Ok(self.choice(players, &others));
        }
        let mut best = match others.iter().position(|(at, _)| *at == 0) {
            Some(tried) => others.remove(tried).1,
            None => self.build(likeliest)?,
        };
        if !suspects.is_empty() {
            let output = match best.built {
                Err(BuildError::Broken(output) | BuildError::Unclear(_, output)) => output,
                Ok(_) => String::new(),
            };
            let reason = format!("{} plays no whole game, and {suspects}", best.title);
            best.built = Err(BuildError::Unclear(reason, output));
        }
        Ok(self.choice(vec![(0, best)], &others))
    }

    /// Those that play best, and the others.
    fn try_all(&self) -> Result<(Tried, Tried)> {
        let mut order: Vec<_> =
            self.candidates.iter().enumerate().filter(|(_, candidate)| candidate.starts).collect();
        order.sort_by_key(|(_, candidate)| candidate.round);
        let (mut players, mut others, mut best) = (Tried::new(), Tried::new(), Play::OtherMode);
        for (at, candidate) in order {
            let known = || players.iter().map(|(at, _)| &self.candidates[*at]);
            let is_enough =
                players.len() > MOST_RIVALS || players.len() + others.len() >= MOST_TRIES;
            if is_enough || known().any(|player| player.round < candidate.round) {
                break;
            }
            if known().any(|player| candidate.is_part_of(player)) {
                continue;
            }
            let contender = self.build(candidate)?;
            let play = match &contender.built {
                Ok(program) => referee::plays(
                    &super::machine::Playable(program),
                    self.assignment,
                    self.timeout,
                )?,
                Err(_) => Play::None,
            };
            if play > best {
                best = play;
                others.append(&mut players);
            }
            if play < best {
                others.push((at, contender));
            } else if !players.iter().any(|(_, player)| player.is_the_same_as(&contender)) {
                players.push((at, contender));
            }
        }
        Ok((players, others))
    }

    fn build(&self, candidate: &Candidate) -> Result<Contender> {
        interrupt::check()?;
        let project = self.sources.project(candidate);
        let built = Program::build(&project, self.dirs)?;
        Ok(Contender { title: candidate.title.clone(), project: Some(project), built })
    }

    /// The first of `chosen` is the best.
    fn choice(&self, mut chosen: Tried, others: &[(usize, Contender)]) -> Choice {
        let (at, best) = chosen.remove(0);
        let is_another_game = |&(other, candidate): &(usize, &Candidate)| {
            other != at
                && candidate.looks_like_a_game
                && !candidate.is_part_of(&self.candidates[at])
        };
        let games = self.candidates.iter().enumerate().filter(is_another_game);
        let is_unclear =
            |contender: &Contender| matches!(contender.built, Err(BuildError::Unclear(..)));
        Choice {
            machine_lacks: is_unclear(&best) || others.iter().any(|(_, other)| is_unclear(other)),
            passed_over: shortened(games.map(|(_, game)| game.title.clone()).collect()),
            rivals: chosen.into_iter().map(|(_, rival)| rival).collect(),
            best,
        }
    }

    fn already_built(&self) -> Result<Choice> {
        let Some(program) = Program::already_built(self.dirs)? else {
            return Err(self.no_program()?.into());
        };
        let title = files::walk(self.dirs.copy)?.iter().map(|path| files::name(path)).collect();
        Ok(Choice::of(Contender { title, project: None, built: Ok(program) }))
    }

    fn no_program(&self) -> Result<Refusal> {
        let (suspects, rest) = (self.reasons(Suspicion::Slight), self.reasons(Suspicion::None));
        Ok(Refusal(if !suspects.is_empty() {
            suspects
        } else if self.sources.has_an_empty_file {
            "its source file is empty".into()
        } else if !files::walk(self.dirs.copy)?.is_empty() {
            "it holds no Java, Python, C or C++ program (for another language, use --run)".into()
        } else if rest.is_empty() {
            "it is empty".into()
        } else {
            rest
        }))
    }

    /// Why the files that are at least so suspect were not read.
    fn reasons(&self, least: Suspicion) -> String {
        let suspects = self.unread.iter().filter(|file| file.suspicion >= least);
        shortened(suspects.map(|file| file.why.clone()).collect()).join("; ")
    }
}

impl Choice {
    fn of(best: Contender) -> Self {
        Self { best, rivals: Vec::new(), passed_over: Vec::new(), machine_lacks: false }
    }
}

impl Contender {
    /// Whether the two are copies, apart from names, comments and layout.
    fn is_the_same_as(&self, other: &Self) -> bool {
        let (Some(own), Some(other)) = (&self.project, &other.project) else { return false };
        own.entry().path != other.entry().path
            && source::shape(&own.files) == source::shape(&other.files)
    }
}

/// Names the first few, and counts the rest.
fn shortened(mut items: Vec<String>) -> Vec<String> {
    if let Some(more @ 2..) = items.len().checked_sub(MOST_NAMED) {
        items.splice(MOST_NAMED.., [text::count(more, "other file")]);
    }
    items
}
