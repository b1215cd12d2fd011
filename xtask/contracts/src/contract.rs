//! The five-part comment.

use anyhow::{Result, ensure};

const PARTS: [&str; 4] = ["Parameters", "Preconditions", "Postconditions", "Returns"];

/// What a function's comment promises, as Markdown.
#[derive(Debug)]
pub struct Contract {
    /// What it does.
    pub description: String,
    /// The other four parts, each with its name.
    pub parts: Vec<(&'static str, String)>,
    /// What it does in order. Only an accessor has none.
    pub steps: Vec<String>,
}

impl Contract {
    pub(crate) fn parse(comment: &[String]) -> Result<Self> {
        // The description, then each item of the list with the lines that it wraps onto.
        let mut items = vec![String::new()];
        for line in comment.iter().map(|line| line.trim()) {
            match (line.strip_prefix("- "), items.last_mut()) {
                (None, Some(last)) => last.extend([" ", line]),
                (item, _) => items.extend(item.map(str::to_owned)),
            }
        }
        let find = |name: &str| {
            let text =
                items[1..].iter().find_map(|item| item.strip_prefix(name)?.strip_prefix(':'));
            text.unwrap_or_default().trim().to_owned()
        };
        let description = items[0].trim().to_owned();
        ensure!(!description.is_empty(), "has no description; add its five-part /// comment");
        let parts = PARTS.map(|name| (name, find(name))).to_vec();
        for (name, text) in &parts {
            ensure!(!text.is_empty(), "has no {name} in its comment; add `/// - {name}: ...`");
        }
        let steps = find("Steps");
        let steps = steps.trim_end_matches('.').split("; ").filter(|step| !step.is_empty());
        Ok(Self { description, parts, steps: steps.map(str::to_owned).collect() })
    }
}
