//! Telling one question of a program from another.

use tictactoe_common::site::Site;

use super::run::Exchange;
use crate::prose;

/// Fewer words than this seldom say what is being asked.
const WORDS_OF_A_QUESTION: usize = 4;

/// A question, known by the site that reads its answer. Where a language gives no sites, its text
/// has to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Prompt {
    site: Option<Site>,
    /// The last line that is not blank.
    text: String,
    /// That line without its marks and numbers.
    shape: String,
    /// The line before it. A menu differs from another there, though both end in "Your choice:".
    above: String,
    /// The shapes of the last few lines that have words.
    last_words: Vec<String>,
}

/// How surely two prompts are one question, the least sure first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    Unlike,
    /// The same words, with other marks or numbers.
    SameShape,
    SameText,
    SameLastTwoLines,
    /// Read by the same line, through the same calls.
    SameSite,
    SameSiteAndText,
}

impl Prompt {
    pub fn of(exchange: &Exchange) -> Self {
        let mut lines =
            exchange.lines.iter().rev().map(|line| line.trim()).filter(|line| !line.is_empty());
        let text = lines.next().unwrap_or_default().to_owned();
        Self {
            site: exchange.site.clone(),
            shape: prose::shape(&text),
            text,
            above: lines.next().unwrap_or_default().to_owned(),
            last_words: last_words(&exchange.lines),
        }
    }

    pub fn likeness(&self, other: &Self) -> Likeness {
        let has_words = prose::has_words(&self.text);
        let is_same_site = self.has_the_site_of(other) == Some(true);
        if is_same_site && self.text == other.text {
            Likeness::SameSiteAndText
        } else if is_same_site && (self.shape == other.shape || !has_words) {
            Likeness::SameSite
        } else if self.shares_only_a_helper_with(other)
            && prose::words(&self.text).len() < WORDS_OF_A_QUESTION
        {
            // One "Your choice:" may end every question.
            Likeness::Unlike
        } else if self.text == other.text && self.above == other.above {
            Likeness::SameLastTwoLines
        } else if has_words && self.text == other.text {
            Likeness::SameText
        } else if has_words && self.shape == other.shape {
            Likeness::SameShape
        } else {
            Likeness::Unlike
        }
    }

    /// `None` unless both sites are known.
    pub fn has_the_site_of(&self, other: &Self) -> Option<bool> {
        Some(self.site.as_ref()? == other.site.as_ref()?)
    }

    /// Whether both are read by one line that was called from one line, whatever called that.
    pub fn has_the_reader_of(&self, other: &Self) -> bool {
        let (Some(own), Some(other)) = (&self.site, &other.site) else { return false };
        own.frames().iter().take(2).eq(other.frames().iter().take(2))
    }

    /// Whether one helper reads both for different callers, who print different words above them.
    pub fn shares_only_a_helper_with(&self, other: &Self) -> bool {
        let (Some(own), Some(others)) = (&self.site, &other.site) else { return false };
        own.innermost() == others.innermost()
            && !self.has_the_reader_of(other)
            && self.last_words != other.last_words
    }

    /// Whether the lines above the two differ in one word, as when each player is asked in turn.
    pub fn is_put_to_another_than(&self, other: &Self) -> bool {
        let (own, others) = (prose::words(&self.above), prose::words(&other.above));
        let differences = own.iter().zip(&others).filter(|(own, other)| own != other).count();
        own.len() > 2 && own.len() == others.len() && differences == 1
    }

    pub fn has_the_shape_of(&self, other: &Self) -> bool {
        self.shape == other.shape
    }

    /// Whether the last two lines are equal, and both have words.
    pub fn has_the_words_of(&self, other: &Self) -> bool {
        self.text == other.text && self.above == other.above && prose::has_words(&self.above)
    }
}

/// Two lines, or more if those say no more than "Choice:" and "Type here >".
fn last_words(lines: &[String]) -> Vec<String> {
    let (mut shapes, mut word_count) = (Vec::new(), 0);
    for line in lines.iter().rev().filter(|line| prose::has_words(line)) {
        let shape = prose::shape(line);
        word_count += shape.split(' ').count();
        shapes.push(shape);
        if shapes.len() >= 2 && word_count >= WORDS_OF_A_QUESTION {
            break;
        }
    }
    shapes
}

#[cfg(test)]
mod tests {
    use tictactoe_common::site::Frame;

    use super::*;

    /// A prompt that `ask` reads, called from a line of `main`.
    fn prompt(screen: &str, caller: Option<usize>) -> Prompt {
        let frame =
            |line, function: &str| Frame { file: "a.py".into(), line, function: function.into() };
        Prompt::of(&Exchange {
            lines: screen.lines().map(str::to_owned).collect(),
            site: caller.map(|line| Site::new(vec![frame(2, "ask"), frame(line, "main")])),
            ..Exchange::default()
        })
    }

    #[test]
    fn a_site_counts_for_more_than_the_text() {
        let menu = prompt("1. Play\nChoice:", Some(10));
        let after_a_complaint = prompt("No such item.\nChoice:", Some(10));
        let next_menu = prompt("1. Play\nChoice:", Some(11));
        assert!(menu.likeness(&after_a_complaint) > menu.likeness(&next_menu));
    }

    #[test]
    fn two_menus_differ_above_the_prompt_that_a_helper_prints() {
        let starter = prompt("1. Me\n2. You\nChoice:\nType here >", Some(10));
        let again = prompt("1. Play\n2. Quit\nChoice:\nType here >", Some(20));
        let copy = prompt("Game 2\n1. Me\n2. You\nChoice:\nType here >", Some(30));
        assert_eq!(starter.likeness(&again), Likeness::Unlike);
        assert_eq!(starter.likeness(&copy), Likeness::SameLastTwoLines);
    }

    #[test]
    fn without_sites_the_text_decides() {
        let first = prompt("Cell for X:", None);
        assert_eq!(first.likeness(&prompt("Cell for O:", None)), Likeness::SameShape);
        assert_eq!(first.likeness(&prompt("Again?", None)), Likeness::Unlike);
    }
}
