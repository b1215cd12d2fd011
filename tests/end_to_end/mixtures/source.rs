//! Joins the parts of a program into its source. `program.toml` explains the notation.

use super::catalogue::{Feature, Parts};

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Python,
    Java,
}

impl Language {
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Python => "game.py",
            Self::Java => "Game.java",
        }
    }

    /// What a habit or a fault replaces in this language.
    pub fn parts(self, feature: &Feature) -> impl Iterator<Item = (&String, &String)> {
        feature.text.iter().chain(match self {
            Self::Python => &feature.python,
            Self::Java => &feature.java,
        })
    }

    /// A string with the value of each `{expression}` in it.
    fn quote(self, text: &str) -> String {
        match self {
            Self::Python if text.contains('{') => format!("f\"{text}\""),
            Self::Python => format!("\"{text}\""),
            Self::Java => format!("\"{}\"", text.replace('{', "\" + (").replace('}', ") + \"")),
        }
    }
}

/// The source of a program. A later feature's parts replace an earlier one's.
pub fn source<'a>(language: Language, features: impl Iterator<Item = &'a Feature>) -> String {
    let parts = features.flat_map(|feature| language.parts(feature));
    let parts = parts.map(|(name, part)| (name.clone(), part.clone())).collect();
    Writer { language, parts }.fill("<<program>>") + "\n"
}

struct Writer {
    language: Language,
    parts: Parts,
}

impl Writer {
    /// Fills every hole. What fills it is indented as its line is, and a line left empty goes.
    fn fill(&self, template: &str) -> String {
        let mut lines = Vec::new();
        for line in template.lines() {
            let indent = &line[..line.len() - line.trim_start().len()];
            let (mut filled, mut rest) = (String::new(), line);
            while let Some((before, after)) = rest.split_once("<<") {
                let (hole, after) = after.split_once(">>").expect("a hole ends with >>");
                filled += before;
                filled += &self.hole(hole).replace('\n', &format!("\n{indent}"));
                rest = after;
            }
            filled += rest;
            if filled != indent || line == indent {
                lines.push(filled);
            }
        }
        lines.join("\n")
    }

    fn hole(&self, hole: &str) -> String {
        let Some((verb, name)) = hole.split_once(' ') else {
            // `statement` fills this one, once the rest of the statement is known.
            return if hole == "words" { "<<words>>".into() } else { self.fill(self.part(hole)) };
        };
        let text = self.hole(name);
        let lines: Vec<&str> = text.lines().collect();
        let Some((last, above)) = lines.split_last() else {
            return String::new();
        };
        let last = match verb {
            "say" => self.statement("print", last),
            "ask" => self.statement("input", last),
            "quote" => return self.language.quote(&text),
            part => return self.fill(&self.part(part).replace('$', name)),
        };
        above.iter().map(|line| self.statement("print", line) + "\n").chain([last]).collect()
    }

    fn statement(&self, part: &str, words: &str) -> String {
        self.hole(part).replace("<<words>>", &self.language.quote(words))
    }

    fn part(&self, name: &str) -> &str {
        self.parts.get(name).unwrap_or_else(|| panic!("no part is called {name}"))
    }
}
