//! Text as words, so that phrases are found whatever their case and punctuation.

/// Words in lower case, each with a space before and after it.
#[derive(Debug)]
pub(in crate::referee) struct Words(String);

impl Words {
    pub fn new(text: &str) -> Self {
        let mut words = String::from(" ");
        for (token, _) in tokens(text) {
            words.extend(token.chars().map(|c| c.to_ascii_lowercase()));
            words.push(' ');
        }
        Self(words)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    /// Whether any of some phrases occurs. They are split by `|`: `"again|new game"`.
    pub fn has(&self, phrases: &str) -> bool {
        self.find(phrases).is_some()
    }

    /// Where the earliest of some phrases occurs, for comparing with another such place.
    pub fn find(&self, phrases: &str) -> Option<usize> {
        let bytes = self.0.as_bytes();
        let whole = |phrase: &str| {
            let is_whole = |&at: &usize| bytes[at - 1] == b' ' && bytes[at + phrase.len()] == b' ';
            self.0.match_indices(phrase).map(|(at, _)| at).find(is_whole)
        };
        phrases.split('|').filter(|phrase| self.0.contains(phrase)).filter_map(whole).min()
    }
}

/// Each run of letters or of digits, with the text that follows it.
pub(in crate::referee) fn tokens(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let start = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let numeric = start.chars().next()?.is_numeric();
        let end = start.find(|c: char| !c.is_alphanumeric() || c.is_numeric() != numeric);
        let (token, rest) = start.split_at(end.unwrap_or(start.len()));
        text = rest;
        Some((token, rest))
    })
}

/// Splits a line after `.`, `!` and `?`, but not after the number of a menu item.
pub(in crate::referee) fn sentences(line: &str) -> Vec<&str> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (at, mark) in line.match_indices(['.', '!', '?']) {
        let end = at + mark.len();
        let has_a_word = line[start..at].chars().filter(|c| c.is_alphabetic()).count() > 2;
        if has_a_word && line[end..].starts_with(char::is_whitespace) {
            found.push(&line[start..end]);
            start = end;
        }
    }
    found.push(&line[start..]);
    found.retain(|sentence| !sentence.trim().is_empty());
    found
}

#[test]
fn phrases_match_whole_words_only() {
    let words = Words::new("Player1's turn -- PLAY again?");
    assert!(words.has("player 1") && words.has("never|play again"));
    assert!(!words.has("lay|gain|player 2"));
}

#[test]
fn a_menu_number_does_not_end_a_sentence() {
    assert_eq!(sentences("1. Yes please!! Or no? "), ["1. Yes please!!", " Or no?"]);
}
