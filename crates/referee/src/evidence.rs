//! An excerpt as a person reads it, with all that is needed to play it again.

use tictactoe_assignment::{Dialogue, DialogueLine, Evidence, Place};
use tictactoe_common::site::Site;

use crate::record::{Excerpt, Exchange, State};

/// The last exchanges are the ones that a message speaks of, so they are cut least.
const LAST_EXCHANGES: usize = 2;

pub(crate) fn of(excerpt: &Excerpt, site: Option<&Site>) -> Evidence {
    let exchanges = excerpt.exchanges();
    let mut inputs = Vec::new();
    let mut screens = Vec::new();
    for (index, exchange) in exchanges.iter().enumerate() {
        inputs.extend(exchange.typed.clone());
        inputs.extend(exchange.pauses.iter().map(|(_, typed)| typed.clone()));
        screens.push(screen(exchange, exchanges.get(index + 1)));
    }
    let last = screens.split_off(screens.len().saturating_sub(LAST_EXCHANGES));
    let mut lines = abridge(screens.concat(), 12, 36);
    lines.extend(last.into_iter().flat_map(|screen| abridge(screen, 50, 12)));
    Evidence {
        inputs,
        dialogue: Dialogue(lines),
        seed: Some(excerpt.run.seed),
        place: site.map(place),
    }
}

/// The referee has no source, so the caller fills in the line's code.
fn place(site: &Site) -> Place {
    let frame = site.innermost();
    let function = (!frame.function.is_empty()).then(|| frame.function.clone());
    Place { file: frame.file.clone(), line: frame.line, function, code: String::new() }
}

/// One reply, ending in the line that was typed next.
fn screen(exchange: &Exchange, next: Option<&Exchange>) -> Vec<DialogueLine> {
    let mut lines: Vec<DialogueLine> = exchange
        .lines
        .iter()
        .map(|line| DialogueLine { printed: line.clone(), typed: None })
        .collect();
    for (line, typed) in &exchange.pauses {
        lines[*line].typed = Some(typed.clone());
    }
    match (lines.last_mut(), next) {
        (Some(last), Some(next)) => last.typed.clone_from(&next.typed),
        (Some(last), None) if last.printed.is_empty() => _ = lines.pop(),
        _ => {}
    }
    if let State::Crashed(crash) = &exchange.state {
        lines.extend(Dialogue::printed(&crash.trace).0);
    }
    lines
}

fn abridge(mut lines: Vec<DialogueLine>, first: usize, last: usize) -> Vec<DialogueLine> {
    if let Some(extra @ 2..) = lines.len().checked_sub(first + last) {
        let gap =
            DialogueLine { printed: format!("[... {extra} lines left out ...]"), typed: None };
        lines.splice(first..first + extra, [gap]);
    }
    lines
}
