//! An excerpt as a person reads it: the dialogue, with what was typed as `<<text>>`.

use super::record::{Excerpt, Exchange, State};
use tictactoe_assignment::Evidence;
use tictactoe_common::text;

/// The last exchanges are the ones that a message speaks of, and are never cut as a whole.
const LAST_EXCHANGES: usize = 2;

pub(super) fn of(excerpt: &Excerpt) -> Evidence {
    let exchanges = excerpt.exchanges();
    let (earlier, last) = exchanges.split_at(exchanges.len().saturating_sub(LAST_EXCHANGES));
    let earlier: String = earlier.iter().map(render).collect();
    let last: String = last.iter().map(|it| text::abridge(&render(it), 50, 12)).collect();
    let pauses =
        |exchange: &Exchange| exchange.pauses.iter().map(|_| String::new()).collect::<Vec<_>>();
    let inputs = exchanges.iter().flat_map(|it| it.typed.clone().into_iter().chain(pauses(it)));
    Evidence {
        inputs: inputs.collect(),
        dialogue: tictactoe_assignment::Dialogue::parse(&(text::abridge(&earlier, 12, 36) + &last)),
        ..Evidence::default()
    }
}

fn render(exchange: &Exchange) -> String {
    let typed = exchange.typed.iter().map(|line| format!("<<{line}>>\n"));
    let line = |(at, line): (usize, &String)| {
        escape(line) + if exchange.pauses.contains(&at) { "<<>>" } else { "" }
    };
    let lines: Vec<String> = exchange.lines.iter().enumerate().map(line).collect();
    let trace = if let State::Crashed(crash) = &exchange.state {
        escape(&crash.trace)
    } else {
        String::new()
    };
    typed.chain([lines.join("\n"), trace]).collect()
}

/// Keeps a program's own `<<` from passing for typing.
fn escape(line: &str) -> String {
    let doubled = |part: &str| format!("{part}{}", &part[part.trim_end_matches('\\').len()..]);
    let mut parts: Vec<&str> = line.split("<<").collect();
    let last = parts.pop().unwrap_or_default();
    parts.into_iter().map(|part| doubled(part) + "\\<<").chain([last.to_owned()]).collect()
}

#[test]
fn a_programs_own_brackets_are_no_typing() {
    assert_eq!(escape(r"<<Menu>> a\<<b"), r"\<<Menu>> a\\\<<b");
}
