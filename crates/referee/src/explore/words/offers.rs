//! The answers that a prompt itself offers.

use super::lexicon::{ARTICLE, OR};
use crate::prose::{is_number, is_player, tokens};

const QUOTES: [&str; 7] = ["'", "\"", "`", "‘", "’", "“", "”"];

/// Something to type, and what the prompt says of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Offer {
    pub key: String,
    /// The key and the words round it, in lower case.
    pub words: Vec<String>,
    /// Whether quotes or brackets leave no doubt that it is meant to be typed.
    pub is_marked: bool,
}

/// A stretch of a line between commas, slashes and the like.
#[derive(Default)]
struct Clause<'a> {
    /// Its words, and which of them look like keys.
    words: Vec<(&'a str, Option<Look>)>,
    /// Whether a slash or an "or" comes before it, and after it.
    is_an_option: [bool; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Letter,
    Number,
    Marked,
}

pub(super) fn offers(line: &str) -> Vec<Offer> {
    clauses(line).iter().flat_map(Clause::offers).collect()
}

fn clauses(line: &str) -> Vec<Clause<'_>> {
    let tokens = tokens(line);
    let mut clauses = vec![Clause::default()];
    for (at, &token) in tokens.iter().enumerate() {
        let last = clauses.len() - 1;
        let follows_a_key = matches!(clauses[last].words[..], [(_, Some(_))]);
        let is_a_choice = token == "/" || OR.has(&token.to_lowercase());
        if is_a_quoted_sign(line, token) {
            clauses[last].words.push((token, Some(Look::Marked)));
        } else if is_a_choice
            || [",", ";", "|", "?", "!"].contains(&token)
            || token == "." && !follows_a_key
        {
            clauses[last].is_an_option[1] = is_a_choice;
            clauses.push(Clause { is_an_option: [is_a_choice, false], ..Clause::default() });
        } else if token.starts_with(char::is_alphanumeric) {
            clauses[last].words.push((token, look(line, &tokens, at)));
        }
    }
    clauses
}

/// Such as the `#` in "Type '#' to stop". The comma in `'y','n'` is none.
fn is_a_quoted_sign(line: &str, token: &str) -> bool {
    let is_quoted_with =
        |quote: &&str| *quote != token && line.contains(&format!(" {quote}{token}{quote}"));
    !token.starts_with(char::is_alphanumeric) && QUOTES.iter().any(is_quoted_with)
}

fn look(line: &str, tokens: &[&str], at: usize) -> Option<Look> {
    let token = tokens[at];
    let before = at.checked_sub(1).map_or("", |earlier| tokens[earlier]);
    let after = tokens.get(at + 1).copied().unwrap_or_default();
    let is_short = token.chars().count() == 1 || is_number(token);
    let is_bracketed = matches!((before, after), ("(", ")") | ("[", "]") | ("<", ">"));
    if QUOTES.contains(&before) && QUOTES.contains(&after) || is_bracketed && is_short {
        return Some(Look::Marked);
    }
    let is_a_suffix = QUOTES.contains(&before) && !line.contains(&format!(" {before}{token}"));
    let is_a_word = ["a", "A", "I"].contains(&token)
        && after.chars().filter(|c| c.is_alphabetic()).count() > 1
        && !["for", "to", "or"].contains(&after);
    if !is_short
        || is_a_suffix
        || is_a_word
        || is_player(&before.to_lowercase()) && before.len() > 1
    {
        return None;
    }
    Some(if is_number(token) { Look::Number } else { Look::Letter })
}

impl Clause<'_> {
    fn offers(&self) -> Vec<Offer> {
        // In "1 for X" the letter is the label.
        let has_numbers = self.words.iter().any(|(word, look)| look.is_some() && is_number(word));
        let is_a_key = |at: &usize| match self.words[*at] {
            (word, Some(_)) => is_number(word) || !has_numbers,
            _ => false,
        };
        let keys: Vec<usize> = (0..self.words.len()).filter(is_a_key).collect();
        if keys.is_empty() {
            return self.bare_words();
        }
        let labels_come_first = keys.last() == Some(&(self.words.len() - 1));
        let offer = |(nth, &key): (usize, &usize)| {
            let previous = nth.checked_sub(1).map_or(0, |earlier| keys[earlier] + 1);
            let next = keys.get(nth + 1).copied().unwrap_or(self.words.len());
            let label = match (keys.len(), labels_come_first) {
                (1, _) => previous..next,
                (_, true) => previous..key + 1,
                (_, false) => key..next,
            };
            self.offer(key, label)
        };
        keys.iter().enumerate().map(offer).collect()
    }

    /// The words on either side of "yes/no" or "heads or tails".
    fn bare_words(&self) -> Vec<Offer> {
        let first = self.words.iter().position(|(word, _)| !ARTICLE.has(word));
        let last = self.words.len().checked_sub(1);
        let mut keys: Vec<usize> = [first, last]
            .into_iter()
            .zip(self.is_an_option)
            .filter_map(|(at, is_an_option)| if is_an_option { at } else { None })
            .collect();
        keys.dedup();
        keys.into_iter().map(|key| self.offer(key, key..key + 1)).collect()
    }

    fn offer(&self, key: usize, label: std::ops::Range<usize>) -> Offer {
        let (text, look) = self.words[key];
        let mut words: Vec<String> =
            self.words[label].iter().map(|(word, _)| word.to_lowercase()).collect();
        // The rest of "(h)uman".
        if look == Some(Look::Marked)
            && let Some((rest, _)) = self.words.get(key + 1)
        {
            words.push(format!("{text}{rest}").to_lowercase());
        }
        Offer { key: text.to_owned(), words, is_marked: look == Some(Look::Marked) }
    }
}
