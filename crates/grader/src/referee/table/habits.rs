//! What the referee has learned about how one program talks.

use std::collections::HashMap;

use super::Exchange;
use crate::Assignment;
use crate::referee::ask::{Ask, Axis, Format, Wish, complains, prompt_key};
use crate::referee::read::{Legend, Next, View};

pub(in crate::referee) struct Habits {
    pub legend: Legend,
    pub format: Option<Format>,
    /// Whether an unclear question may want a move though no board has been shown.
    pub(super) asks_without_a_board: bool,
    /// The prompts that have taken a move, with what each seemed to ask for.
    move_prompts: Vec<(String, Ask)>,
    /// The two prompts of a program that takes a move in two parts.
    pub halves: [Half; 2],
    /// How many answers to each prompt have been found not to work.
    pub(super) failed_answers: HashMap<(Wish, String), usize>,
}

#[derive(Default)]
pub(in crate::referee) struct Half {
    key: String,
    axis: Option<Axis>,
}

impl Half {
    pub fn of(question: &[String]) -> Self {
        Self { key: prompt_key(question), axis: Axis::of(question) }
    }
}

impl Habits {
    pub fn new(assignment: Assignment) -> Self {
        Self {
            legend: Legend::new(assignment),
            format: None,
            asks_without_a_board: false,
            move_prompts: Vec::new(),
            halves: Default::default(),
            failed_answers: HashMap::new(),
        }
    }

    pub fn took_a_move(&mut self, prompt: &View) {
        if !prompt.asks_as_for_a_move {
            self.move_prompts.push((prompt_key(&prompt.question), Ask::of(&prompt.question)));
        }
    }

    /// What a prompt has done counts for more than how it reads.
    pub fn recognise(&self, exchange: &mut Exchange) {
        if let Next::Asks(ask) = exchange.next
            && self.move_prompts.contains(&(prompt_key(exchange.screen.question()), ask))
        {
            (exchange.next, exchange.asks_as_for_a_move) = (Next::Asks(Ask::Move), true);
        }
    }

    /// Which half of a position is asked for after half `typed`, if that can be told.
    pub fn part_asked(&self, view: &View, typed: usize, was_bad: bool) -> Option<usize> {
        let (asked, [first, second]) = (Half::of(&view.question), &self.halves);
        let keys_differ = first.key != second.key;
        let by_key = self.halves.iter().position(|half| half.key == asked.key && keys_differ);
        let by_axis =
            || self.halves.iter().position(|half| half.axis.is_some() && half.axis == asked.axis);
        let has_complained = view.lines.iter().any(|line| complains(line));
        if typed == 1 && !was_bad && !view.grids.is_empty() {
            return Some(0);
        }
        by_key.or_else(by_axis).or(match typed {
            0 if !has_complained && view.grids.is_empty() => Some(1),
            _ if was_bad && keys_differ && matches!(view.next, Next::Asks(_)) => None,
            _ => Some(0),
        })
    }
}
