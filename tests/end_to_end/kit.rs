//! The kits that students are given.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use rstest::rstest;
use tempfile::tempdir;
use tictactoe_tests::{lacks, put, root, sample};

use crate::{Run, read, run, utf16};

fn in_folder(words: &str, folder: &Path) -> Run {
    run(Command::new(tictactoe_tests::grader()).args(words.split(' ')).current_dir(folder))
}

/// The words of the guide's command for checking one's work.
fn command_in_the_guide(kit: &Path) -> String {
    let guide = read(kit.join("README.txt"));
    assert!(guide.lines().count() <= 80 && guide.lines().all(|line| line.len() <= 100), "{guide}");
    let line = guide.lines().find(|line| line.starts_with("    tictactoe-grader grade ")).unwrap();
    line.replace("    tictactoe-grader ", "")
}

#[rstest]
#[case("project3", "javac", "TicTacToeLastname/src/TicTacToe.java", "handout/TicTacToe.java")]
#[case("assignment9", "python3", "tictactoe.py", "handout.py")]
fn the_guides_command_fails_the_starter_and_passes_a_solution(
    #[case] assignment: &str,
    #[case] tool: &str,
    #[case] starter: &str,
    #[case] solution: &str,
) {
    if lacks(tool) {
        return;
    }
    let kit = tempdir().unwrap();
    assert_eq!(in_folder(&format!("kit {assignment} --out ."), kit.path()).code, 0);
    let command = command_in_the_guide(kit.path());

    let untouched = in_folder(&command, kit.path());
    assert!(untouched.errors.contains("Using this kit's rubric.toml and sample-runs."));
    assert!(untouched.out.lines().next_back().unwrap().contains("main"), "{}", untouched.out);

    fs::copy(sample(&format!("{assignment}/{solution}")), kit.path().join(starter)).unwrap();
    let solved = in_folder(&command, kit.path());
    assert_eq!(solved.code, 0, "{}{}", solved.out, solved.errors);
}

/// The handout's sample runs with other words, and cells from 1 to 9.
fn write_own_runs(folder: &Path) {
    for name in ["sample-run-1.txt", "sample-run-2.txt"] {
        let mut text = read(root().join("tests/transcripts/project3").join(name));
        for cell in (0..9).rev() {
            text = text.replace(&format!("<<{cell}>>"), &format!("<<{}>>", cell + 1));
            text = text.replace(&format!("cell {cell}."), &format!("cell {}.", cell + 1));
        }
        for (old, new) in [
            ("(0-8)", "(1-9)"),
            ("The computer is X, the human is O.", "You play \"O\".\nBonne chance, café!"),
            ("The computer wins! Humans are not very bright.", "I win."),
            ("The human wins! The human must have cheated.", "You win."),
            ("A tie! The human got lucky.", "A draw."),
            ("Game over!", "That was fun."),
        ] {
            text = text.replace(old, new);
        }
        put(&folder.join("project3").join(name), text).unwrap();
    }
}

#[test]
fn a_student_who_leaves_play_game_alone_has_the_instructors_words() {
    if lacks("javac") {
        return;
    }
    let folder = tempdir().unwrap();
    write_own_runs(&folder.path().join("runs"));
    in_folder("kit project3 --out kit --transcripts runs", folder.path());
    let sources = folder.path().join("kit/TicTacToeLastname/src");
    let starter = read(sources.join("TicTacToe.java"));
    assert!(starter.contains("from 1 to 9") && starter.contains("do not change it"), "{starter}");

    let play_game = |source: &str| {
        let start = source.find("static void playGame()").unwrap();
        source[start..start + source[start..].find("\n    }\n").unwrap()].to_owned()
    };
    let solution = read(root().join("tests/drafts/finished-java/TicTacToe.java"));
    let finished = solution
        .replace(&play_game(&solution), &play_game(&starter))
        .replace("(0-8)", "(1-9)")
        .replace("nextInt()", "nextInt() - 1")
        .replace("+ pick +", "+ (pick + 1) +");
    put(&sources.join("TicTacToe.java"), finished).unwrap();
    let graded = in_folder("grade project3 TicTacToe.java", &sources);
    assert_eq!(graded.code, 0, "{}{}", graded.out, graded.errors);
}

#[test]
fn a_kit_follows_its_rubric_and_grades_only_its_own_student() {
    if lacks("python3") {
        return;
    }
    let folder = tempdir().unwrap();
    let rubric = "# Go easy on them.\nlongest-function = 5\n[points]\nwins = 3\n\
        no-globals = 'off'\nfunction-comments = 'off'\n[extra-credit]\nshort-functions = 1\n";
    put(&folder.path().join("points.toml"), rubric).unwrap();
    in_folder("kit assignment9 --out class/student-a --rubric points.toml", folder.path());
    let kit = folder.path().join("class/student-a");
    let given =
        ["README.txt", "rubric.toml", "tictactoe.py"].map(|name| read(kit.join(name))).concat();
    for absent in ["Go easy", "five parts", "Preconditions", "outside a function", "15 lines"] {
        assert!(!given.contains(absent), "{absent} is in:\n{given}");
    }

    put(&kit.join("tictactoe.py"), crate::python()).unwrap();
    let own = in_folder("grade assignment9 tictactoe.py", &kit).out;
    assert!(own.contains("3 of 3\n") && own.contains("over 5 lines"), "{own}");
    for (words, place) in [
        ("grade assignment9 class/student-a --format json", folder.path()),
        ("grade assignment9 --class .. --format json", &kit),
    ] {
        assert_eq!(in_folder(words, place).students()[0]["max_score"], 50.0, "{words}");
    }
}

#[rstest]
#[case("tictactoe.py")]
#[case("sample-runs")]
fn nothing_is_written_if_a_users_file_is_in_the_way(#[case] name: &str) {
    let folder = tempdir().unwrap();
    put(&folder.path().join(name), "mine").unwrap();
    let refused = in_folder("kit assignment9 --out .", folder.path());
    assert!(refused.code == 2 && refused.errors.contains(name), "{}", refused.errors);
    assert_eq!(read(folder.path().join(name)), "mine");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_second_run_restores_what_is_missing() {
    let kit = tempdir().unwrap();
    in_folder("kit project3 --out .", kit.path());
    fs::remove_file(kit.path().join("TicTacToeLastname/.project")).unwrap();
    assert_eq!(in_folder("kit project3 --out .", kit.path()).code, 0);
    assert!(read(kit.path().join("TicTacToeLastname/.project")).contains("javanature"));
}

#[test]
fn an_instructors_rubric_is_given_out_only_if_it_is_valid() {
    let folder = tempdir().unwrap();
    put(&folder.path().join("good.toml"), utf16("[points]\nwins = 3\n")).unwrap();
    put(&folder.path().join("bad.toml"), "[points]\nwinz = 3\n").unwrap();
    let refused = in_folder("kit project3 --out kit --rubric bad.toml", folder.path());
    assert!(refused.code == 2 && refused.errors.contains("bad.toml:2"), "{}", refused.errors);
    assert!(!folder.path().join("kit").exists());
    in_folder("kit project3 --out kit --rubric good.toml", folder.path());
    assert!(read(folder.path().join("kit/rubric.toml")).contains("\nwins = 3\n"));
}
