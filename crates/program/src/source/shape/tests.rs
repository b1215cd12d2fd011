use rstest::rstest;

use super::*;
use crate::source::file::sample;

const PYTHON: &str = "import random
count = 0
class Game:
    def __init__(self, size):
        self.cells = [' '] * size
    def free(self):
        return self.cells.count(' ')
def pick(game, low):
    top = max(low, game.free())
    if top > 1:
        print(f'{top:>2}\\n', end='')
    return random.randint(low, top)
def show(game):
    print(game.cells[1:])
pick(Game(9), low=count)
";
const JAVA: &str = "package a; import java.util.*;
class Game { int turn;
    int next(int step) { int last = this.turn; if (step > 0) turn += step; return Math.max(last, step); }
    static void main(String[] args) { System.out.println(new Game().next(1) + \"a\\n\"); } }";
const CPP: &str = "#include <iostream>
#define SIZE 3
struct Board { char cells[SIZE]; void show(int from); };
void Board::show(int from) { for (int at = from; at < SIZE; at++) std::cout << cells[at]; }
int main() { Board board; board.cells[0] = 'X'; board.show(0); }";

fn is_kept_by(name: &str, edits: &[(&str, &str)]) -> bool {
    let text = match name {
        "a.py" => PYTHON,
        "A.java" => JAVA,
        _ => CPP,
    };
    let edited = edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    let [before, after] = [text, &edited].map(|text| sample(name, text));
    assert!(before.parses() && after.parses());
    shape(&[before]).unwrap() == shape(&[after]).unwrap()
}

#[rstest]
#[case("a.py", &[("Game", "Match"), ("cells", "grid"), ("free", "left"), ("low", "a"), ("top", "b"), ("self", "me")])]
#[case("a.py", &[("count =", "n ="), ("=count", "=n")])]
#[case("a.py", &[("show(game)", "show(g)"), ("print(game.", "print(g.")])]
#[case("a.py", &[("    ", "\t"), ("'", "\""), ("top > 1", "(top>1)"), ("(low, top)", "(\nlow,\ntop,\n)")])]
#[case("a.py", &[("low):\n", "low):  # Picks.\n\n    '''A cell.'''\n"), ("show(game):\n", "show(game):\n    'Shows.'\n")])]
#[case("A.java", &[("Game", "Match"), ("turn;", "t;"), (" turn ", " t "), ("next", "go"), ("step", "by"), ("last", "old"), ("args", "a")])]
#[case("A.java", &[("package a;", "/** Mine. */"), ("turn += step;", "{\n // On.\n turn += step; }")])]
#[case("a.cpp", &[("Board", "Grid"), ("board", "g"), ("cells", "c"), ("show", "print"), ("from", "i"), ("SIZE", "N"), (" 3", " 3 // Side.")])]
fn names_comments_and_layout_do_not_count(#[case] name: &str, #[case] edits: &[(&str, &str)]) {
    assert!(is_kept_by(name, edits));
}

#[rstest]
#[case("a.py", "max", "min")]
#[case("a.py", "randint", "randrange")]
#[case("a.py", ".count", ".index")]
#[case("a.py", "(low, top)", "(top, low)")]
#[case("a.py", "    return random", "        return random")]
#[case("a.py", "end=", "sep=")]
#[case("a.py", ">2}", "<2}")]
#[case("a.py", "\\n'", "a\\n'")]
#[case("a.py", "[1:]", "[:1]")]
#[case("a.py", "(9)", "(16)")]
#[case("A.java", "Math.max", "Math.min")]
#[case("A.java", "step > 0", "step >= 0")]
#[case("A.java", "turn += step", "last += step")]
#[case("A.java", "\"a", "\"b")]
#[case("a.cpp", "cells[at]", "cells[from]")]
#[case("a.cpp", "'X'", "'O'")]
#[case("a.cpp", "SIZE 3", "SIZE 4")]
fn anything_else_does(#[case] name: &str, #[case] old: &str, #[case] new: &str) {
    assert!(!is_kept_by(name, &[(old, new)]));
}

#[rstest]
#[case(0, "A.java", "// Mine.\n", "class B {}")]
#[case(1, "a.py", "# Mine.\n", "print(1)")]
fn a_starter_has_no_shape_until_its_code_changes(
    #[case] which: usize,
    #[case] name: &str,
    #[case] comment: &str,
    #[case] code: &str,
) {
    let text =
        Assignment::ALL.map(|assignment| (Language::of(assignment), assignment.starter()))[which].1;
    assert_eq!(shape(&[sample(name, &format!("{comment}{text}"))]), None);
    assert_ne!(shape(&[sample(name, &format!("{text}\n{code}"))]), None);
}
