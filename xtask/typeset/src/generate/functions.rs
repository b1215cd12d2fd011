//! Every function of the game crates, from its own comment.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use tictactoe_contracts::{Contract, Function, GAME_CRATES, Source};

use super::{code, escape};
use crate::fonts;

/// Each crate's functions as Markdown.
pub struct Functions(BTreeMap<&'static str, String>);

impl Functions {
    pub fn read(root: &Path) -> Result<Self> {
        let describe = |game_crate| {
            Ok((game_crate, describe_all(&Source::read(root, game_crate)?.functions)?))
        };
        GAME_CRATES.into_iter().map(describe).collect::<Result<_>>().map(Self)
    }

    pub fn of(&self, game_crate: &str) -> Result<String> {
        let known =
            || format!("`{game_crate}` is no game crate; use one of {}", GAME_CRATES.join(", "));
        self.0.get(game_crate).cloned().with_context(known)
    }
}

fn describe_all(functions: &[Function]) -> Result<String> {
    let (mut text, mut inherited) = (String::new(), Vec::new());
    for function in functions {
        let Some(contract) = &function.contract else {
            inherited.push(code(&function.name));
            continue;
        };
        let entry = describe(function, contract);
        fonts::check(&function.file, function.line, &entry.replace('\n', " "))?;
        text += &entry;
    }
    if !inherited.is_empty() {
        text +=
            &format!("These implement a trait and keep its contract: {}.\n", inherited.join(", "));
    }
    Ok(text)
}

fn describe(function: &Function, contract: &Contract) -> String {
    let parts =
        [("Description", contract.description.clone())].into_iter().chain(contract.parts.clone());
    let fields: String =
        parts.map(|(name, text)| format!("- **{name}:** {}\n", sentence(&text))).collect();
    let steps = match (&contract.steps[..], &function.body[..]) {
        ([], []) => " Each implementation has its own.".to_owned(),
        ([], body) => {
            format!(" {}", code(&body.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ")))
        }
        (steps, _) => (1..)
            .zip(steps)
            .map(|(number, step)| format!("\n  {number}. {}", sentence(step)))
            .collect(),
    };
    format!("#### {}\n\n{fields}- **Steps:**{steps}\n\n", code(&function.name))
}

/// A comment's words as a sentence. Its code stays code, and everything else is text.
fn sentence(comment: &str) -> String {
    // Rustdoc's links, such as [`Game`], lead nowhere on paper.
    let comment = comment.replace("[`", "`").replace("`]", "`");
    let has_code = comment.matches('`').count().is_multiple_of(2);
    let piece = |(at, text): (usize, &str)| if at % 2 == 1 { code(text) } else { escape(text) };
    let mut text: String = if has_code {
        comment.split('`').enumerate().map(piece).collect()
    } else {
        escape(&comment)
    };
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if text.ends_with('.') { text } else { text + "." }
}
