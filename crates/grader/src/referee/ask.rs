//! Understanding prompts: what is asked for, and what to type in reply.

mod answer;
mod format;
mod prompt;

pub(super) use answer::Wish;
pub(super) use format::{Entry, Format, Shape, Syntax};
pub(super) use prompt::{Ask, Axis, complains, names_a_place, prompt_key};
