//! The ways of typing a move that are worth trying, and in which order.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::lexicon::{COLUMN, COLUMN_NAMES, ROW, ROW_NAMES};
use super::offers::offers;
use crate::interface::{Syntax, numbers};
use crate::prose::{self, tokens};

const JOINTS: [&str; 10] = ["\n", " ", ",", "", ", ", "-", ";", ".", ":", "/"];

/// The common ones first.
pub(crate) fn all_syntaxes() -> &'static [Syntax] {
    static ALL: LazyLock<Vec<Syntax>> = LazyLock::new(|| {
        let mut all = vec![Syntax::single(numbers(1, 9)), Syntax::single(numbers(0, 9))];
        all.extend(JOINTS[..4].iter().flat_map(|joint| numeric(["", joint, ""])));
        all.extend(["", " ", "\n", ","].into_iter().flat_map(lettered));
        all.extend(JOINTS[4..].iter().flat_map(|joint| numeric(["", joint, ""])));
        all.extend(["\n", " "].into_iter().flat_map(mixed));
        all.extend([["(", ",", ")"], ["[", ",", "]"]].into_iter().flat_map(numeric));
        all.extend(
            ["abcdefghi", "ABCDEFGHI", "qweasdzxc"].map(|keys| Syntax::single(letters(keys))),
        );
        let named = [
            (2, 1, ""),
            (3, 2, ""),
            (2, 3, ""),
            (1, 1, "-"),
            (0, 0, " "),
            (0, 0, "\n"),
            (0, 4, " "),
            (0, 0, "-"),
        ];
        all.extend(named.map(|(row, column, joint)| {
            Syntax::pair(
                [&ROW_NAMES[row].map(String::from), &COLUMN_NAMES[column].map(String::from)],
                ["", joint, ""],
            )
        }));
        all
    });
    &ALL
}

/// What the instructions suggest, on whichever screen they stood.
pub(crate) fn instructed_syntaxes(lines: &[String]) -> Vec<Syntax> {
    let mut found: Vec<Syntax> = lines.iter().flat_map(|line| by_example(line)).collect();
    found.extend(from_a_key(lines));
    found.extend(from_double_names(lines));
    found.extend(from_quoted_keys(lines));
    found
}

/// From "Type 'T' for top, 'M' for middle or 'B' for bottom", with a number for the column.
fn from_quoted_keys(lines: &[String]) -> Vec<Syntax> {
    let mut found = Vec::new();
    for line in lines {
        let marked = offers(line).into_iter().filter(|offer| offer.is_marked);
        let keys: Vec<String> = marked.map(|offer| offer.key).collect();
        if keys.len() == 3 && !keys.iter().any(|key| prose::is_number(key)) {
            for joint in ["", " ", "\n"] {
                found.push(Syntax::pair([&keys, &numbers(1, 3)], ["", joint, ""]));
            }
        }
    }
    found
}

/// The rarer syntaxes whose keys the instructions list, such as "tl (top left)".
pub(crate) fn listed_syntaxes(lines: &[String]) -> Vec<Syntax> {
    let listed: BTreeSet<&str> = lines.iter().flat_map(|line| tokens(line)).collect();
    let is_listed = |syntax: &&Syntax| {
        (0..9).all(|key| matches!(&syntax.lines(key)[..], [name] if name.len() > 1 && listed.contains(name.as_str())))
    };
    all_syntaxes().iter().filter(is_listed).cloned().collect()
}

/// What the screen itself suggests, the likeliest first.
pub(crate) fn likeliest_syntaxes(screen: &[String]) -> Vec<Syntax> {
    let said: Vec<&String> = screen.iter().filter(|line| prose::has_words(line)).collect();
    let prompt = said.last().map_or("", |line| line.as_str());
    let words = prose::words(prompt);
    let is_long = |word: &&String| word.len() > 1;
    let long: Vec<String> = words.iter().filter(is_long).cloned().collect();
    let mut found: Vec<Syntax> =
        said.iter().rev().take(3).flat_map(|line| by_example(line)).collect();
    match (ROW.are_in(&long), COLUMN.are_in(&long)) {
        (true, true) => {
            found.extend([" ", ",", "\n"].into_iter().flat_map(|joint| numeric(["", joint, ""])))
        }
        (false, false) => found.extend([1, 0].map(|first| Syntax::single(numbers(first, 9)))),
        _ => found.extend(numeric(["", "\n", ""])),
    }
    if tokens(prompt).contains(&"0") {
        found.sort_by_key(|syntax| !syntax.lines(0).concat().contains('0'));
    }
    found.extend(from_a_key(screen));
    found.extend(from_double_names(screen));
    found
}

fn letters(text: &str) -> Vec<String> {
    text.chars().map(String::from).collect()
}

fn numeric(joints: [&str; 3]) -> [Syntax; 2] {
    [0, 1].map(|first| Syntax::pair([&numbers(first, 3), &numbers(first, 3)], joints))
}

/// One part counts from 0 and the other from 1.
fn mixed(joint: &str) -> [Syntax; 2] {
    [0, 1].map(|first| Syntax::pair([&numbers(first, 3), &numbers(1 - first, 3)], ["", joint, ""]))
}

fn lettered(joint: &str) -> Vec<Syntax> {
    let (digits, joints) = (numbers(1, 3), ["", joint, ""]);
    let letters = ["ABC", "abc"].map(letters);
    let letter_first = letters.iter().map(|letters| Syntax::pair([letters, &digits], joints));
    let digit_first = letters.iter().map(|letters| Syntax::pair([&digits, letters], joints));
    let mut all: Vec<Syntax> = letter_first.chain(digit_first).collect();
    if joint.is_empty() {
        all.extend(all.clone().iter().filter_map(Syntax::recounted));
    }
    all
}

/// From "such as B2", "1,1" or "row,col".
fn by_example(line: &str) -> Vec<Syntax> {
    let is_a_part =
        |token: &str| ["0", "1", "2", "3"].contains(&token) || ROW.has(token) || COLUMN.has(token);
    let mut found = Vec::new();
    for token in tokens(line) {
        if let [b'a'..=b'c' | b'A'..=b'C', b'0'..=b'3'] | [b'0'..=b'3', b'a'..=b'c' | b'A'..=b'C'] =
            token.as_bytes()
        {
            found.extend(
                lettered("")
                    .into_iter()
                    .filter(|syntax| (0..9).any(|key| syntax.lines(key) == [token])),
            );
        }
    }
    let lower = line.to_lowercase();
    for near in tokens(&lower).windows(3).filter(|near| is_a_part(near[0]) && is_a_part(near[2])) {
        let is_a_range = near[1] == "-" && prose::is_number(near[0]);
        if JOINTS.contains(&near[1]) && !is_a_range {
            found.extend(numeric(["", near[1], ""]));
        }
    }
    found
}

/// From "TOP-M, MID-R or LOW-L": three first halves and three second ones.
fn from_double_names(screen: &[String]) -> Option<Syntax> {
    let words = screen.iter().flat_map(|line| line.split(|c: char| !c.is_alphabetic() && c != '-'));
    let is_a_name = |half: &str| !half.is_empty() && !half.contains('-');
    let names = words
        .filter_map(|word| word.split_once('-'))
        .filter(|&(a, b)| is_a_name(a) && is_a_name(b));
    let (rows, columns): (BTreeSet<String>, BTreeSet<String>) =
        names.map(|(a, b)| (a.to_owned(), b.to_owned())).unzip();
    let [rows, columns] = [rows, columns].map(Vec::from_iter);
    (rows.len() == 3 && columns.len() == 3).then(|| Syntax::pair([&rows, &columns], ["", "-", ""]))
}

/// From a drawing of nine names, or from the headings of a board.
fn from_a_key(screen: &[String]) -> Vec<Syntax> {
    let names = |line: &String| -> Vec<String> {
        let names = line
            .split(|c: char| !c.is_alphanumeric() && c != '-')
            .map(|name| name.trim_matches('-'));
        names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
    };
    let rows: Vec<Vec<String>> = screen.iter().map(names).filter(|row| !row.is_empty()).collect();
    let are_distinct = |keys: &[String]| (0..keys.len()).all(|at| !keys[..at].contains(&keys[at]));
    let threes =
        rows.windows(3).filter(|near| near.iter().all(|row| row.len() == 3)).map(<[_]>::concat);
    let nines = rows.iter().filter(|row| row.len() >= 9).map(|row| row[row.len() - 9..].to_vec());
    let has_commas = screen.iter().any(|line| line.matches(',').count() >= 8);
    let is_a_list =
        |keys: &Vec<String>| has_commas || keys.iter().all(|key| key.len() == keys[0].len());
    let keys = threes.chain(nines.filter(is_a_list)).filter(|keys| are_distinct(keys));
    let mut found: Vec<Syntax> = keys.take(2).map(Syntax::single).collect();
    for near in rows.windows(4).filter(|near| near[0].len() == 3) {
        let labels: Vec<String> = near[1..].iter().map(|row| row[0].clone()).collect();
        let both = [&near[0][..], &labels].concat();
        if are_distinct(&both) && both.iter().all(|label| label.chars().count() == 1) {
            let orders = [[&near[0][..], &labels], [&labels, &near[0]]];
            found.extend(
                ["", "\n", " "]
                    .iter()
                    .flat_map(|joint| orders.map(|parts| Syntax::pair(parts, ["", joint, ""]))),
            );
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::record::Mistake;

    #[rstest]
    #[case("Enter an empty position number (0-8): ", &["5"])]
    #[case("Your move (row,col): ", &["1,2"])]
    #[case("Row (0-2): ", &["1", "2"])]
    #[case("Square, such as A1: ", &["B3"])]
    #[case("Pick up-l, up-m, up-r, centre-l, centre-m, centre-r, low-l, low-m, low-r:", &["centre-r"])]
    #[case("Tic-Tac-Toe\nSay UP-M, HALF-R, DOWN-L or the like:", &["HALF-R"])]
    #[case("NW | N | NE\nW | C | E\nSW | S | SE\n>", &["E"])]
    #[case("  p q r\nu . . .\nv . . .\nw . . .\n>", &["vr"])]
    fn the_screen_suggests_a_syntax(#[case] screen: &str, #[case] sixth_key: &[&str]) {
        let screen: Vec<String> = screen.lines().map(str::to_owned).collect();
        assert!(likeliest_syntaxes(&screen).iter().any(|syntax| syntax.lines(5) == sixth_key));
    }

    #[test]
    fn no_mistake_is_a_move() {
        for syntax in all_syntaxes() {
            let moves: Vec<Vec<String>> = (0..9).map(|key| syntax.lines(key)).collect();
            let mistakes: Vec<Mistake> = [syntax.off_board(), syntax.garbled()].concat();
            for (key, mistake) in
                (0..9).flat_map(|key| mistakes.iter().map(move |mistake| (key, mistake)))
            {
                assert!(!moves.contains(&syntax.spoil(key, mistake)), "{syntax:?} {mistake:?}");
            }
        }
    }
}
