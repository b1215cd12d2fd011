//! Hints at which program is the game. They order the tries, and choose only when none plays.

use std::ops::BitOr;

use super::file::SourceFile;
use super::{java, python, shape};
use tictactoe_assignment::Language;

const INPUT: [&str; 11] = [
    "input",
    "stdin",
    "system.in",
    "readln",
    "console()",
    "scanf",
    "cin",
    "getchar",
    "gets",
    "getline",
    "getch",
];
/// Each sign is shown by any of its words.
const SIGNS: [&[&str]; 6] = [
    &["tictac", "tic tac", "tic-tac", "tic_tac", "noughts", "velha", "en raya", "morpion"],
    &["board", "grid", "tablero", "tabuleiro"],
    &["'x'", "\"x\""],
    &["'o'", "\"o\""],
    &["wins", "winner", "won", "_win", "iswin"],
    &["player", "computer"],
];
const FEWEST_SIGNS_OF_A_GAME: u32 = 2;
const WINDOWS: [&str; 6] = ["tkinter", "pygame", "turtle", "javax.swing", "javafx", "android."];
/// Words in a path that say that it is not the final program.
const LEFTOVERS: [&str; 16] = [
    "old", "older", "earlier", "previous", "backup", "backups", "bak", "archive", "draft",
    "drafts", "scratch", "test", "tests", "tester", "testing", "init",
];
const STARTS: [&str; 4] = ["main", "final", "run", "play"];

/// What the text of a file, or of several, shows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Likeness {
    signs: u32,
    pub reads_input: bool,
    pub opens_a_window: bool,
}

impl Likeness {
    pub fn of(file: &SourceFile) -> Self {
        let text = format!("{} {}", file.name.rsplit('/').next().unwrap_or_default(), file.text);
        let text = text.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
        let signs = SIGNS.iter().fold(0, |signs, words| signs << 1 | u32::from(has(words)));
        Self { signs, reads_input: has(&INPUT), opens_a_window: has(&WINDOWS) }
    }

    pub fn signs(self) -> u32 {
        self.signs.count_ones()
    }

    pub fn is_a_game(self) -> bool {
        self.signs() >= FEWEST_SIGNS_OF_A_GAME
    }

    pub fn is_a_whole_game(self) -> bool {
        self.signs() > FEWEST_SIGNS_OF_A_GAME && self.reads_input
    }
}

impl BitOr for Likeness {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            signs: self.signs | other.signs,
            reads_input: self.reads_input || other.reads_input,
            opens_a_window: self.opens_a_window || other.opens_a_window,
        }
    }
}

/// Whether a file is an old copy, a test or an untouched starter.
pub(super) fn is_a_leftover(file: &SourceFile) -> bool {
    let is_a_test = match file.language {
        Language::Java => java::is_scaffolding(file),
        Language::Python => python::imports_a_tool(file),
        Language::C | Language::Cpp => false,
    };
    is_a_test || has_a_word(&file.name, &LEFTOVERS) || shape::is_a_starter(file)
}

pub(super) fn is_named_like_a_start(name: &str) -> bool {
    has_a_word(name.rsplit('/').next().unwrap_or_default(), &STARTS)
}

/// A word ends at anything but a letter, and before a capital that follows a small letter.
fn has_a_word(name: &str, words: &[&str]) -> bool {
    let letters: Vec<char> = name.chars().collect();
    let joins = |a: &char, b: &char| {
        a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    letters
        .chunk_by(joins)
        .any(|word| words.contains(&String::from_iter(word).to_lowercase().as_str()))
}
