//! Telling a folder of students from the folder of one student.

use std::collections::HashSet;
use std::path::Path;

use tictactoe_common::files;

use super::entry::Entry;
use crate::file_type::FileType;

/// A folder whose name has one of these words is a section's, as in `Section 2` and `CS117-sec01`.
const SECTION_WORDS: [&str; 9] =
    ["section", "sect", "sec", "period", "lab", "lecture", "recitation", "tutorial", "cohort"];

/// Words in the name of a file that say nothing about whose it is.
const COMMON_WORDS: &str = "tictactoe tictac tic tac toe ttt game games main play player players \
    board computer ai util utils helper helpers functions test tests testing src source code bin \
    build out lib app java py python txt zip tar gz assignment project proj homework hw lab \
    program submission final old new copy backup draft version v extra credit design analysis \
    problem writeup report readme doc docs";

/// The words of a file's name that may be a person's, in lower case: `kim` for `TicTacToeKim.117`
/// and for `kim_hw9.py`, and none for `tic_tac_toe_v2.py`.
pub fn personal_words(name: &str) -> Vec<String> {
    let mut personal = Vec::new();
    for word in words(name) {
        // Project 3 asks for the last name straight after "TicTacToe".
        let word = word.strip_prefix("tictactoe").unwrap_or(&word);
        let word = word.strip_suffix("tictactoe").unwrap_or(word);
        if !word.is_empty() && !COMMON_WORDS.split(' ').any(|common| common == word) {
            personal.push(word.to_owned());
        }
    }
    personal
}

fn words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Whether an entry is a folder that is named like a section, and holds work that is named like
/// students. A student's own `kim-section2/game.py` is none.
pub(super) fn is_a_section(entry: &Entry) -> bool {
    let words = words(&entry.name);
    let is_a_section_word = |word: &String| SECTION_WORDS.contains(&word.as_str());
    if !words.iter().any(is_a_section_word) {
        return false;
    }
    // Beside the word, it may have only a letter or a course code such as "CS".
    let has_no_other_name = words.iter().all(|word| is_a_section_word(word) || word.len() <= 2);
    let children = entry.children();
    let named = children.iter().filter(|child| !owner(child, entry).is_empty()).count();
    if has_no_other_name { named * 2 > children.len() } else { separate_programs(entry).len() > 3 }
}

/// The names of the entries in a folder that each look like a whole program of another person.
pub(super) fn separate_programs(folder: &Entry) -> Vec<String> {
    let mut owners = HashSet::new();
    let mut programs = Vec::new();
    for child in folder.children() {
        let owner = owner(&child, folder);
        if !owner.is_empty() && is_a_whole_program(&child, 0) && owners.insert(owner) {
            programs.push(child.name);
        }
    }
    programs
}

/// The words of an entry's name that could tell its owner from the owner of its folder.
fn owner(entry: &Entry, folder: &Entry) -> Vec<String> {
    let name = if entry.is_a_folder { entry.name.clone() } else { files::stem(&entry.path) };
    let of_the_folder = personal_words(&folder.name);
    let mut words = personal_words(&name);
    words.retain(|word| !of_the_folder.contains(word));
    words
}

fn is_a_whole_program(entry: &Entry, depth: usize) -> bool {
    const DEEPEST: usize = 4;
    if entry.is_a_folder {
        return depth < DEEPEST
            && !crate::file_type::is_clutter(&entry.path, Path::exists)
            && entry.children().iter().any(|child| is_a_whole_program(child, depth + 1));
    }
    match FileType::of(&entry.path) {
        FileType::Archive | FileType::Notebook => true,
        FileType::Source if entry.path.is_file() => {
            let text = files::read_text(&entry.path).unwrap_or_default();
            ["input(", "void main", "int main"].iter().any(|sign| text.contains(sign))
        }
        _ => false,
    }
}
