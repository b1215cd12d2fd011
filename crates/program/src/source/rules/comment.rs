//! Finding the five parts of a function's comment.

/// With fewer words than this, a comment can hold five parts only as five short clauses.
const FEWEST_WORDS: usize = 15;
const NUMBER_OF_PARTS: usize = 5;

/// The parts of a comment after its description, each with the starts of words that introduce it.
const PARTS: [(&str, &[&str]); 4] = [
    ("parameters", &["param", "arg", "input"]),
    ("preconditions", &["precond", "pre ", "requires"]),
    ("postconditions", &["postcond", "post ", "ensures"]),
    ("returns", &["return", "output"]),
];

pub(super) fn missing_parts(comment: &str) -> Vec<&'static str> {
    let words = |line: &str| -> String {
        let words = line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.flat_map(|word| [" ", word]).chain([" "]).collect::<String>().to_lowercase()
    };
    let has = |text: &str, starts: &[&str]| {
        starts.iter().any(|start| text.contains(&format!(" {start}")))
    };
    let all = words(comment);
    // A description is any words that do not stand under another part's heading.
    let is_a_heading = |line: &str| {
        PARTS.iter().any(|(_, starts)| starts.iter().any(|start| line[1..].starts_with(start)))
    };
    let opens_with_words =
        comment.lines().map(words).find(|line| line.len() > 1).is_some_and(|line| {
            !is_a_heading(&line)
                || line.starts_with(" returns ") && all.matches(" return").count() > 1
        });
    let description =
        (!opens_with_words && !has(&all, &["desc", "purpose"])).then_some("description");
    description
        .into_iter()
        .chain(PARTS.iter().filter(|(_, starts)| !has(&all, starts)).map(|(name, _)| *name))
        .collect()
}

/// Whether it could not hold the five parts, whatever its words or language.
pub(super) fn is_too_short(comment: &str) -> bool {
    let has_a_letter = |text: &&str| text.contains(char::is_alphabetic);
    // Chinese and Japanese put no spaces between their words.
    let ideographs = comment.chars().filter(|&c| c >= '\u{2e80}' && c.is_alphabetic()).count();
    let words = comment.split_whitespace().filter(has_a_letter).count() + ideographs / 2;
    let clauses = comment.split(['\n', '.', ',', ';', '|', '。', '，', '；']).filter(has_a_letter);
    words < FEWEST_WORDS && clauses.count() < NUMBER_OF_PARTS
}
