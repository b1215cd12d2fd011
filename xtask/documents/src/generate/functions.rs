//! Every function of the game crates, from its own comment.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tictactoe_contracts::{Contract, Function, GAME_CRATES, Source};

use crate::characters::Characters;
use crate::markdown::{code, escape, table};

/// Each crate's functions.
pub struct Functions(BTreeMap<&'static str, Vec<Function>>);

impl Functions {
    pub fn read(root: &Path, characters: &mut Characters) -> Result<Self> {
        let mut crates = BTreeMap::new();
        for game_crate in GAME_CRATES {
            let functions = Source::read(root, game_crate)?.functions;
            for function in &functions {
                let entry = function.contract.as_ref().map(|contract| in_full(function, contract));
                let entry = entry.unwrap_or_default().replace('\n', " ");
                characters.add(&function.file, function.line, &entry);
            }
            crates.insert(game_crate, functions);
        }
        Ok(Self(crates))
    }

    /// `words` are a crate, and then the modules that should come first.
    pub fn of(&self, words: &str) -> Result<String> {
        let mut words = words.split_whitespace();
        let game_crate = words.next().unwrap_or_default();
        let known =
            || format!("`{game_crate}` is no game crate; use one of {}", GAME_CRATES.join(", "));
        let mut functions: Vec<_> = self.0.get(game_crate).with_context(known)?.iter().collect();
        for module in words.rev() {
            let is_inside = |function: &Function| function.file.ends_with(&format!("/{module}.rs"));
            ensure!(
                functions.iter().any(|function| is_inside(function)),
                "{game_crate} has no functions in {module}.rs; correct the name or remove it"
            );
            functions.sort_by_key(|function| !is_inside(function));
        }
        Ok(describe_all(&functions))
    }
}

fn describe_all(functions: &[&Function]) -> String {
    let (mut text, mut accessors, mut inherited) = (String::new(), Vec::new(), Vec::new());
    for function in functions {
        match &function.contract {
            Some(contract) if contract.steps.is_empty() => accessors.push(row(function, contract)),
            Some(contract) => text += &in_full(function, contract),
            None => inherited.push(code(&function.name)),
        }
    }
    if !accessors.is_empty() {
        text += "#### Accessors\n\nEach has one step, which is to return a value. \
            None has a precondition, and each leaves everything as it was.\n\n";
        text += &table(["Function", "Description", "Returns"], accessors.into_iter());
    }
    if !inherited.is_empty() {
        let names = inherited.join(", ");
        text +=
            &format!("\nThese only implement a standard trait, and keep its contract: {names}.\n");
    }
    text
}

fn in_full(function: &Function, contract: &Contract) -> String {
    let mut text = format!("#### {}\n\n", code(&function.name));
    text += &format!("- **Description:** {}\n", sentence(&contract.description));
    for (name, part) in &contract.parts {
        text += &format!("- **{name}:** {}\n", sentence(part));
    }
    text += "- **Steps:**\n";
    for (number, step) in (1..).zip(&contract.steps) {
        text += &format!("  {number}. {}\n", sentence(step));
    }
    text + "\n"
}

fn row(function: &Function, contract: &Contract) -> [String; 3] {
    let part =
        |name| contract.parts.iter().find(|(label, _)| *label == name).map_or("", |(_, text)| text);
    let parameters =
        part("Parameters").split("; ").filter_map(|parameter| parameter.split('`').nth(1));
    let call = format!("{}({})", function.name, parameters.collect::<Vec<_>>().join(", "));
    [code(&call), sentence(&contract.description), sentence(part("Returns"))]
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
