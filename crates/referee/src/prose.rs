//! Telling words from drawings, and splitting them up.

/// Whether a word is a spelling of "player", so that a 1 or 2 after it is a name and no count.
pub(crate) fn is_player(word: &str) -> bool {
    ["player", "p", "jogador", "jugador", "joueur", "spieler", "giocatore"].contains(&word)
}

/// Each run of letters and digits, and each other character but spaces.
pub(crate) fn tokens(line: &str) -> Vec<&str> {
    let (mut found, mut rest) = (Vec::new(), line.trim_start());
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
        let (token, after) = rest.split_at(word.max(first.len_utf8()));
        found.push(token);
        rest = after.trim_start();
    }
    found
}

/// The tokens in lower case, with "Player 1", "player one" and "P1" all as `player1`.
pub(crate) fn terms(line: &str) -> Vec<String> {
    let mut found: Vec<String> = Vec::new();
    for token in tokens(line).into_iter().filter(|token| !["#", "_"].contains(token)) {
        let token = token.to_lowercase();
        let number = match token.as_str() {
            "1" | "one" => Some("player1"),
            "2" | "two" => Some("player2"),
            _ => None,
        };
        match (found.last_mut(), number, token.strip_suffix(['1', '2'])) {
            (Some(last), Some(name), _) if is_player(last) => *last = name.to_owned(),
            (_, _, Some(stem)) if is_player(stem) => found.push(token.replace(stem, "player")),
            _ => found.push(token),
        }
    }
    found
}

/// The terms that are letters or digits.
pub(crate) fn words(line: &str) -> Vec<String> {
    terms(line).into_iter().filter(|term| term.starts_with(char::is_alphanumeric)).collect()
}

pub(crate) fn is_number(token: &str) -> bool {
    !token.is_empty() && token.chars().all(|c| c.is_ascii_digit())
}

/// The numbers in a line, other than those that name a player.
pub(crate) fn numbers(line: &str) -> Vec<usize> {
    terms(line).iter().filter_map(|term| number(term)).collect()
}

/// The number in a term, even if the space before it was forgotten, as in "wins3".
pub(crate) fn number(term: &str) -> Option<usize> {
    let digits = term.trim_start_matches(char::is_alphabetic);
    let word = &term[..term.len() - digits.len()];
    let is_a_name = word.chars().count() == 1 || is_player(word);
    digits.parse().ok().filter(|_| !is_a_name)
}

/// Whether a token is more than a label, a number or some marks side by side.
fn is_a_word(token: &str) -> bool {
    token.chars().filter(|c| c.is_alphabetic()).count() > 1
        && !token.chars().all(|c| "xoXO".contains(c))
        && !is_an_empty_cell(token)
}

/// What a list prints where it holds nothing.
pub(crate) fn is_an_empty_cell(token: &str) -> bool {
    ["None", "null"].contains(&token)
}

pub(crate) fn has_words(line: &str) -> bool {
    tokens(line).into_iter().any(is_a_word)
}

/// What stays the same in a line while marks and numbers change.
pub(crate) fn shape(line: &str) -> String {
    let mut kept: Vec<&str> = tokens(line);
    if kept.iter().any(|token| is_a_word(token)) {
        kept.retain(|token| is_a_word(token));
    } else {
        kept.retain(|token| !token.starts_with(char::is_alphanumeric) && *token != ",");
        kept.dedup();
    }
    kept.join(" ").to_lowercase().replace(|c: char| c.is_ascii_digit(), "")
}

/// The shapes of the lines that have words.
pub(crate) fn shapes(lines: &[String]) -> Vec<String> {
    lines.iter().filter(|line| has_words(line)).map(|line| shape(line)).collect()
}

/// Whether some lines hold what a person would take for a board or a numbered key.
pub(crate) fn has_a_grid(lines: &[String]) -> bool {
    let is_a_row = |line: &&String| {
        let tokens = tokens(line);
        let bars = tokens.iter().filter(|token| ["|", "│", "║", "┃", "["].contains(token)).count();
        let numbers = tokens.iter().filter(|token| is_number(token)).count();
        let is_a_list = line.contains('[') && line.matches(',').count() == 2;
        let fields: Vec<&str> = line.split_whitespace().collect();
        let are_names =
            fields.iter().all(|field| field.contains(|c: char| c == '-' || c.is_ascii_digit()));
        bars >= 2
            || numbers >= 3
            || is_a_list
            || fields.len() == 3 && are_names
// A row may have its label in front.
|| (3..=4).contains(&fields.len()) && !has_words(line)
    };
    lines.windows(lines.len().clamp(1, 9)).any(|near| near.iter().filter(is_a_row).count() >= 3)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn a_player_has_one_name(
        #[values(
            "Player 1 won",
            "PLAYER ONE won",
            "P1 won",
            "player #1 won",
            "Player_1 won",
            "Jogador1 won"
        )]
        line: &str,
    ) {
        assert_eq!(terms(line), ["player1", "won"]);
    }

    #[test]
    fn marks_and_numbers_are_no_part_of_a_shape() {
        assert_eq!(shape("Player 1 (X), pick from [1, 5]:"), shape("Player 2 (O), pick from [9]:"));
        assert_ne!(shape("X to move"), shape("X wins"));
    }

    #[rstest]
    #[case("1 2 3/4 5 6/7 8 9", true)]
    #[case(" | | /-----/ | | /-----/ | | ", true)]
    #[case("['up1', 'up2', 'up3']/['mid1', 'mid2', 'mid3']/['low1', 'low2', 'low3']", true)]
    #[case("A _ _ _/B _ _ _/C _ _ _", true)]
    #[case("=======/Tic Tac Toe/=======/Pick 1 to 9", false)]
    fn a_key_is_a_grid_and_a_banner_is_none(#[case] text: &str, #[case] expected: bool) {
        assert_eq!(has_a_grid(&text.split('/').map(String::from).collect::<Vec<_>>()), expected);
    }
}
