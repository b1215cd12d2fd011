//! Finding the loop that a program hangs in, from where it was seen to be.

use std::ops::RangeInclusive;

use tree_sitter::Node;

use crate::source::{SourceFile, line};
use tictactoe_common::site::{Frame, Site};

/// A loop that can go on for ever: a `while`, a `do`, or a `for` without a condition.
pub(crate) struct Loop {
    file: String,
    lines: RangeInclusive<usize>,
    /// The line of its condition.
    head: usize,
    rolls_dice: bool,
}

/// The functions by which beginners pick a cell, in Java and in Python.
const DICE: [&str; 5] = ["nextInt", "random", "randint", "randrange", "choice"];

pub(crate) fn loops(files: &[SourceFile]) -> Vec<Loop> {
    let mut found = Vec::new();
    for file in files {
        let dice = calls_of_the_dice(file);
        for node in file.find(&["while_statement", "do_statement", "for_statement"]) {
            let condition = node.child_by_field_name("condition");
            if node.kind() != "for_statement" || condition.is_none() && !is_over_a_sequence(node) {
                found.push(Loop {
                    file: file.name.clone(),
                    lines: line(node)..=node.end_position().row + 1,
                    head: line(condition.unwrap_or(node)),
                    rolls_dice: dice
                        .iter()
                        .any(|call| node.byte_range().contains(&call.start_byte())),
                });
            }
        }
    }
    found
}

fn calls_of_the_dice(file: &SourceFile) -> Vec<Node<'_>> {
    let mut calls = file.find(&["method_invocation", "call"]);
    calls.retain(|&call| {
        let name = file.field(call, if call.kind() == "call" { "function" } else { "name" });
        name.rsplit('.').next().is_some_and(|name| DICE.contains(&name))
    });
    calls
}

/// Whether the samples are all in one loop, which draws random numbers.
pub(crate) fn rolls_dice(samples: &[Site], loops: &[Loop]) -> bool {
    let Some(site) = locate(samples, loops) else { return false };
    let Frame { file, line, .. } = site.innermost();
    loops.iter().any(|known| known.rolls_dice && known.file == *file && known.head == *line)
}

/// Python's only kind of `for`.
fn is_over_a_sequence(node: Node) -> bool {
    node.child_by_field_name("right").is_some()
}

/// The head of the innermost loop that holds every sample, with its callers. Without such a loop,
/// it is the first line seen in the innermost function that holds them all.
pub(crate) fn locate(samples: &[Site], loops: &[Loop]) -> Option<Site> {
    // The first ones may be from before the hang.
    let samples = &samples[samples.len() / 2..];
    let calls = common_calls(samples);
    let site = |depth: usize, line: usize| {
        let mut frames: Vec<Frame> =
            calls[..=depth].iter().map(|(frame, _)| frame.clone()).collect();
        frames[depth].line = line;
        frames.reverse();
        Site::new(frames)
    };
    for (depth, (frame, last_line)) in calls.iter().enumerate().rev() {
        let holds_all = |candidate: &&Loop| {
            candidate.file == frame.file
                && candidate.lines.contains(&frame.line)
                && candidate.lines.contains(last_line)
        };
        // Of nested loops, the innermost comes last.
        if let Some(innermost) = loops.iter().rfind(holds_all) {
            return Some(site(depth, innermost.head));
        }
    }
    calls.last().map(|(frame, _)| site(calls.len() - 1, frame.line))
}

/// The calls that are in every sample, the outermost first. Each has the first line that it was
/// seen at, and comes with the last.
fn common_calls(samples: &[Site]) -> Vec<(Frame, usize)> {
    let mut calls = Vec::new();
    let Some(first) = samples.first() else { return calls };
    for (depth, call) in first.frames().iter().rev().enumerate() {
        let (mut first_line, mut last_line) = (call.line, call.line);
        for sample in samples {
            match sample.frames().iter().rev().nth(depth) {
                Some(frame) if frame.file == call.file && frame.function == call.function => {
                    first_line = first_line.min(frame.line);
                    last_line = last_line.max(frame.line);
                }
                _ => return calls,
            }
        }
        calls.push((Frame { line: first_line, ..call.clone() }, last_line));
        if first_line != last_line {
            break;
        }
    }
    calls
}
