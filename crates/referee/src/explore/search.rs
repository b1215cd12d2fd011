//! Searching the opening questions, best guess first, for a prompt at which moves work.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::answers::Hints;
use super::driver::Driver;
use super::learn::{Learned, learn};
use super::words::lexicon::USUAL_SIZES;
use super::{known, obstacle, tidy};
use crate::interface::Syntax;
use crate::observations::{Obstacle, ObstacleKind, Setup};
use crate::record::{Exchange, Finish, Likeness, Prompt, Run};

const MOST_QUESTIONS: usize = 12;
/// What it costs an answer to be followed by the same prompt, which mostly means that it was refused.
const SAME_PROMPT: usize = 8;
/// What it costs to reach a question again by other answers, for each time that it has been reached.
const KNOWN_QUESTION: usize = 8;
/// The most that it costs to be the first answer that is taken, however many were refused.
const UNLIKELY: usize = 4;
/// After a program has been seen to be faulty, another way in gets this many starts to do better.
const SECOND_CHANCE: usize = 60;

enum Task {
    /// `floor` is what the likeliest answer to the same question costs.
    Answer {
        path: Vec<String>,
        is_suggested: bool,
        floor: usize,
    },
    Move {
        path: Vec<String>,
        syntax: Syntax,
    },
}

impl Task {
    fn path(&self) -> &[String] {
        match self {
            Self::Answer { path, .. } | Self::Move { path, .. } => path,
        }
    }
}

struct Search<'a> {
    driver: &'a Driver<'a>,
    hints: Hints<'a>,
    /// By cost, and then by age.
    queue: BTreeMap<(usize, usize), Task>,
    added: usize,
    /// The replies to the answers at each prompt, without the echo.
    replies: BTreeSet<(Vec<String>, Vec<String>)>,
    /// How many answers have led on from each prompt.
    taken: BTreeMap<Vec<String>, usize>,
    /// The questions that have been reached, once for each way to them.
    reached: Vec<Prompt>,
    /// The likeliest way from the start, as far as it goes.
    trail: Vec<Vec<String>>,
}

/// Finds a way into a game that begins with the answers of `prefix`.
pub(super) fn way_in(
    driver: &Driver,
    hints: Hints,
    prefix: &[String],
    starts: usize,
) -> Result<Result<Setup, Obstacle>> {
    let run = driver.run(prefix)?;
    if !run.last().waits() {
        return Ok(Err(obstacle::stopped(&run)));
    }
    let mut search = Search {
        driver,
        hints,
        queue: BTreeMap::new(),
        added: 0,
        replies: BTreeSet::new(),
        taken: BTreeMap::new(),
        reached: Vec::new(),
        trail: vec![prefix.to_vec()],
    };
    search.expand(prefix, &run, 0);
    let mut limit = driver.starts() + starts;
    // The best so far: a confirmed one before an unknown one, and then the one with the shortest way.
    let mut fault: Option<((bool, usize), Obstacle)> = None;
    while driver.starts() < limit
        && driver.share_spent() < 0.7
        && let Some(((cost, _), task)) = search.queue.pop_first()
    {
        match task {
            Task::Answer { path, is_suggested, floor } => {
                search.visit(path, is_suggested, floor, cost)?
            }
            Task::Move { path, syntax } => match search.try_moves(&path, &syntax)? {
                Learned::Setup(setup) => return tidy::tidy(driver, *setup, prefix.len()).map(Ok),
                Learned::Obstacle(obstacle) => {
                    // Its last answer may have been a move already.
                    if path.len() > prefix.len() {
                        search.add(0, Task::Move { path: path[..path.len() - 1].to_vec(), syntax });
                    }
                    let obstacle = obstacle::unless_misled(obstacle, path.len());
                    let doubt = (obstacle.kind == ObstacleKind::Unknown, path.len());
                    if fault.as_ref().is_none_or(|(known, _)| doubt < *known) {
                        limit = if doubt.0 { limit } else { driver.starts() + SECOND_CHANCE };
                        fault = Some((doubt, obstacle));
                    }
                }
                Learned::LargerBoard => {
                    search.queue.retain(|_, task| !task.path().starts_with(&path))
                }
                Learned::Nothing => {}
            },
        }
    }
    Ok(Err(match fault {
        Some((_, obstacle)) => obstacle,
        None => obstacle::find(driver, hints, &search.trail)?,
    }))
}

impl Search<'_> {
    /// Where no game can be followed, what another way in has taught may still do.
    fn try_moves(&self, path: &[String], syntax: &Syntax) -> Result<Learned> {
        let learned = learn(self.driver, path, syntax)?;
        let is_lost = match &learned {
            Learned::Setup(setup) => setup.first_game().game.finish == Finish::Left,
            Learned::Obstacle(_) | Learned::Nothing => true,
            Learned::LargerBoard => false,
        };
        if is_lost
            && let Some(known) = self.hints.known.filter(|known| known.syntax == *syntax)
            && let Some(setup) = known::setup(self.driver, known, path, self.hints.wanted)?
        {
            return Ok(Learned::Setup(Box::new(setup)));
        }
        Ok(learned)
    }
    fn visit(
        &mut self,
        path: Vec<String>,
        is_suggested: bool,
        floor: usize,
        cost: usize,
    ) -> Result<()> {
        let run = self.driver.run(&path)?;
        let [.., asked, reply] = &run.exchanges[..] else { return Ok(()) };
        let parent = path[..path.len() - 1].to_vec();
        let said = reply.lines.iter().map(|line| line.replace(reply.typed(), "")).collect();
        // Two offered answers may differ only later on, so they are both followed.
        let is_new = self.replies.insert((parent.clone(), said)) || is_suggested;
        // Two questions may have the same text, but not three.
        let is_a_loop =
            run.exchanges.iter().filter(|earlier| earlier.lines == reply.lines).count() > 2;
        let is_repeated = reply.asks_again(asked) && !is_the_next_question(asked, reply)
            || reply.prompt().is_empty();
        // Each board size is tried, even if the replies are equal.
        let is_a_size = !is_repeated && USUAL_SIZES.contains(&reply.typed());
        if reply.waits() && (is_new || is_a_size) && !is_a_loop {
            if !is_repeated && self.trail.last() == Some(&parent) {
                self.trail.push(path.clone());
            }

            let taken = self.taken.entry(parent).or_default();
            let cost = if is_repeated {
                cost + SAME_PROMPT
            } else {
                cost.min(floor + UNLIKELY + 2 * *taken)
            };
            *taken += usize::from(!is_repeated);
            self.expand(&path, &run, cost);
        }
        Ok(())
    }

    fn expand(&mut self, path: &[String], run: &Run, cost: usize) {
        let prompt = Prompt::of(run.last());
        let is_it = |known: &&Prompt| {
            known.likeness(&prompt) == Likeness::SameSiteAndText
                && !known.is_put_to_another_than(&prompt)
        };
        let cost = cost + KNOWN_QUESTION * self.reached.iter().filter(is_it).count();
        self.reached.push(prompt);
        for syntax in self.hints.syntaxes(run) {
            self.add(cost + syntax.cost, Task::Move { path: path.to_vec(), syntax: syntax.what });
        }
        let answers = self.hints.answers(run.last(), path);
        let floor = cost + answers.first().map_or(0, |likeliest| likeliest.cost);
        if path.len() >= MOST_QUESTIONS {
            return;
        }
        for answer in answers {
            let path = [path, &[answer.what]].concat();
            self.add(
                cost + answer.cost,
                Task::Answer { path, is_suggested: answer.is_suggested, floor },
            );
        }
    }

    fn add(&mut self, cost: usize, task: Task) {
        self.added += 1;
        self.queue.insert((cost, self.added), task);
    }
}

/// Whether one prompt, such as "Your choice:", serves for two questions.
fn is_the_next_question(asked: &Exchange, reply: &Exchange) -> bool {
    let (asked, reply) = (Prompt::of(asked), Prompt::of(reply));
    asked.shares_only_a_helper_with(&reply) || asked.is_put_to_another_than(&reply)
}
