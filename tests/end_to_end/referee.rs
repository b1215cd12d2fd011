//! The referee against programs that it has no launcher for, and other transcripts.

use rstest::rstest;
use tictactoe_tests::{lacks, program, put, sample};

use crate::{Run, grade, run};

fn not_passed(run: &Run) -> Vec<String> {
    let mut found = Vec::new();
    for check in run.students()[0]["checks"].as_array().unwrap() {
        let [id, status] = ["id", "status"].map(|field| check[field].as_str().unwrap());
        if status != "pass" {
            found.push(format!("{id} {status}"));
        }
    }
    found
}

#[rstest]
#[case("project3", &["methods"])]
#[case("assignment9", &["required-functions", "no-globals", "function-comments", "short-functions"])]
fn a_reference_game_passes_every_behaviour_check(
    #[case] assignment: &str,
    #[case] source_rules: &[&str],
) {
    let game = program(&format!("{assignment}-cli"));
    let run = run(&mut grade(&format!("{assignment} --format json"), game));
    let expected: Vec<String> = source_rules.iter().map(|id| format!("{id} review")).collect();
    assert_eq!(not_passed(&run), expected, "{}", run.out);
}

#[test]
fn another_language_is_graded_through_a_command() {
    if lacks("cc") {
        return;
    }
    let mut command = grade("project3 --format json", sample("other/project3.c"));
    let run = run(command.args(["--run", "[ -x game ] || cc -o game *.c && ./game"]));
    assert_eq!(not_passed(&run), ["dialogue fail", "methods review"], "{}", run.out);
}

/// No word of it is in the lexicon, and nothing on the screen offers the answers.
#[test]
fn an_instructors_own_wording_is_played_and_held_to() {
    if lacks("python3") {
        return;
    }
    let words = [
        ("Cell for {mark} (1-9): ", "Ruutu, {mark}: "),
        ("Victory for {mark}.", "{mark} voitti."),
        ("\"One more? (y/n) \") == \"y\"", "\"Uusi peli? \") == \"joo\""),
        (
            "    marks = \"XO\"\n",
            "    marks = \"XO\"\n    while input(\"Valmis? \") != \"aloita\": pass\n",
        ),
        ("First: {first}, second: {second}, ties: {ties}", "Tulos {first}, {second}, {ties}"),
    ];
    let source = std::fs::read_to_string(sample("plain/pair.py")).unwrap();
    let source = words.iter().fold(source, |source, (old, new)| source.replace(old, new));
    let (mut cells, mut dialogue) =
        ([" "; 9], "+++\ntitle = \"A win\"\n+++\nValmis? <<aloita>>\n".to_owned());
    let board =
        |cells: [&str; 9]| cells.chunks(3).map(|row| row.join(" | ") + "\n").collect::<String>();
    for (cell, mark) in [(0, "X"), (3, "O"), (1, "X"), (4, "O"), (2, "X")] {
        dialogue += &format!("{}Ruutu, {mark}: <<{}>>\n", board(cells), cell + 1);
        cells[cell] = mark;
    }
    dialogue += &format!(
        "{}X voitti.\nUusi peli? <<joo>>\n{}Ruutu, X: <<^D>>\n",
        board(cells),
        board([" "; 9])
    );
    let folder = tempfile::tempdir().unwrap();
    put(&folder.path().join("own/assignment9/win.txt"), dialogue).unwrap();
    let unpassed = |source: &str| {
        put(&folder.path().join("game.py"), source).unwrap();
        let mut command = grade("assignment9 game.py --format json --transcripts", "own");
        let mut found = not_passed(&run(command.current_dir(folder.path())));
        found.retain(|it| !it.contains("function") && !it.contains("globals"));
        found
    };
    assert_eq!(unpassed(&source), ["pieces fail", "one-player skip"]);
    assert_eq!(
        unpassed(&source.replace("voitti", "voittaa")),
        ["dialogue fail", "pieces fail", "one-player skip"]
    );
}
