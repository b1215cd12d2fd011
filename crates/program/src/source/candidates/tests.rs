use std::fs;

use rstest::rstest;
use tempfile::TempDir;

use super::*;

type Files<'a> = &'a [(&'a str, &'a str)];

const GAME: &str = "board = ['X', 'O']\ndef main(): input()\n";
const HELLO: &str = "class Main { static void main(String[] a) { System.out.println(); } }";

fn likeliest(files: Files) -> (TempDir, Project) {
    let top = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::create_dir_all(top.path().join(name).with_file_name("")).unwrap();
        fs::write(top.path().join(name), text).unwrap();
    }
    let sources = Sources::read(top.path()).unwrap();
    let project = sources.project(&sources.candidates(Language::Python)[0]);
    (top, project)
}

#[rstest]
#[case::imported(&[("board.py", GAME), ("game.py", "import board\nboard.main()"), ("x.py", "")], "game.py board.py")]
#[case::main_never_called(&[("a.py", "print('Hello')"), ("b.py", GAME)], "b.py")]
#[case::other_homework(&[("hw8.py", "input()"), ("testa_hw9.py", GAME)], "testa_hw9.py")]
#[case::tested(&[("a.py", GAME), ("check.py", "import unittest, a\na.main()")], "a.py")]
#[case::unused_part(&[("a.py", "board = input('X', 'O')"), ("b.py", "def f(player): return board, 'X', 'O', input")], "a.py")]
#[case::spare_class(&[("A.java", "class A { void main() { new B(); } }"), ("B.java", "class B {}"), ("C.java", "class C extends B { char board = 'X'; }")], "A.java B.java")]
#[case::old_copy(&[("a.py", GAME), ("a_old.py", "board = ['X', 'O', 'player']\ninput()")], "a.py")]
#[case::no_extension(&[("game", GAME), ("scratch.py", "print(1)")], "game")]
#[case::package(&[("p/main.py", "from p.b import f\nf()"), ("p/b.py", "from . import c"), ("p/c.py", GAME), ("b.py", "1")], "p/main.py p/b.py p/c.py")]
#[case::wildcard(&[("go.py", "from games import *\nf()"), ("games/t.py", GAME)], "go.py games/t.py")]
#[case::path(&[("go.py", "sys.path.append('lib')\nimport t"), ("lib/t.py", GAME)], "go.py lib/t.py")]
#[case::no_main(&[("Main.java", HELLO), ("Game.java", "class Game { char[] board = {'X'}; }")], "Game.java")]
#[case::java(&[
    ("a/Go.java", "package a; import b.*; class Go { static void main() { new Board(); } }"),
    ("b/Board.java", "package b; class Board { char c = 'X'; Cell cell; }"),
    ("b/Cell.java", "package b; class Cell {}"),
    ("b/Cell copy.java", "package b; class Cell {}"),
    ("c/Cell.java", "package c; class Cell {}"),
    ("module-info.java", "module m {}"),
], "a/Go.java b/Board.java b/Cell.java")]
#[case::c(&[
    ("go.c", "#include \"inc/b.h\"\nint main() { show('X', 'O'); }"),
    ("inc/b.h", "void show(); extern int turn;"),
    ("draw.c", "void show() {}"),
    ("draw_old.c", "void show() {}"),
    ("state.c", "int turn = 0;"),
    ("hello.c", "void show() {} int main() {}"),
    ("unused.c", "static void show() {} void other() {}"),
], "go.c inc/b.h draw.c state.c")]
#[case::cpp(&[
    ("go.cpp", "#include \"b.hpp\"\nint main() { Board().show('X'); }"),
    ("b.hpp", "struct Board { void show(char); };"),
    ("impl.cpp", "void Board::show(char) {}"),
    ("other.cpp", "void Other::show(char) {}"),
], "go.cpp b.hpp impl.cpp")]
fn the_likeliest_program_has_only_the_files_that_it_uses(
    #[case] files: Files,
    #[case] expected: &str,
) {
    let names: Vec<String> = likeliest(files).1.files.into_iter().map(|file| file.name).collect();
    assert_eq!(names.join(" "), expected);
}

#[rstest]
#[case(&[("p/src/main/java/Main.java", HELLO)], "p")]
#[case(&[("p/a/A.java", "package a; class A { void main() {} }")], "p")]
#[case(&[("p/src/A.java", "class A { void main() { f(\"r.txt\"); } }"), ("p/src/r.txt", "")], "p/src")]
#[case(&[("p/src/a.py", "f()")], "p/src")]
#[case(&[("p/src/a.py", "open('data/r.txt')"), ("p/data/r.txt", "")], "p")]
#[case(&[("p/q/a.py", "from q.b import f\nf()"), ("p/q/b.py", "1")], "p")]
fn it_starts_where_an_ide_would(#[case] files: Files, #[case] expected: &str) {
    let (top, project) = likeliest(files);
    assert_eq!(project.root, top.path().join(expected));
}

#[test]
fn a_source_that_is_included_is_not_compiled_again() {
    let files = [("a.cpp", "#include \"b.cpp\"\nint main() {}"), ("b.cpp", "void f() {}")];
    let headers: Vec<bool> =
        likeliest(&files).1.files.iter().map(SourceFile::is_a_header).collect();
    assert_eq!(headers, [false, true]);
}
