//! The same work gets the same verdicts on any machine, or the grader says what is wrong with it.

use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;
use rstest::rstest;
use serde_json::Value;
use tempfile::tempdir;
use tictactoe_tests::{lacks, put, sample};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::{Run, assert_lines, grade, java, python, run};

fn checks(run: &Run) -> Vec<Value> {
    run.students()[0]["checks"].as_array().unwrap().clone()
}

#[rstest]
#[case("python3", "assignment9", "assignment9/handout.py")]
#[case("javac", "project3", "project3/handout")]
fn verdicts_need_no_fork_proc_or_terminal(
    #[case] tool: &str,
    #[case] assignment: &str,
    #[case] path: &str,
) {
    if lacks(tool) {
        return;
    }
    let command = || grade(&format!("{assignment} --format json"), sample(path));
    let (usual, portable) = (run(&mut command()), run(command().env("TICTACTOE_PORTABLE", "1")));
    assert_eq!((portable.code, checks(&portable)), (0, checks(&usual)));
    assert_eq!(portable.errors.matches("guessed from silence").count(), 1);
}

#[rstest]
#[case("python3", "exit 0", "assignment9", "assignment9/handout.py")]
#[case("python3", "echo Python was not found; exit 49", "assignment9", "assignment9/handout.py")]
#[case("python3", "echo at /bin/false", "assignment9", "assignment9/handout.py")]
#[case("javac", "echo Unable to locate a Java Runtime; exit 1", "project3", "project3/handout")]
fn a_tool_that_is_a_stub_is_the_graders_trouble(
    #[case] tool: &str,
    #[case] script: &str,
    #[case] assignment: &str,
    #[case] path: &str,
) {
    let folder = tempdir().unwrap();
    let stub = folder.path().join(tool);
    put(&stub, format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(stub, PermissionsExt::from_mode(0o755)).unwrap();
    let run = run(grade(assignment, sample(path)).env("PATH", folder.path()));
    assert!(
        run.code == 2 && run.errors.contains(tool) && run.errors.contains("install"),
        "{}",
        run.errors
    );
}

#[test]
fn a_compiler_that_finds_the_disk_full_is_the_graders_trouble() {
    let folder = tempdir().unwrap();
    let (stub, game) = (folder.path().join("bin/cc"), folder.path().join("work/game.c"));
    put(&stub, "#!/bin/sh\necho 'game.c:1: fatal error: No space left on device'; exit 1").unwrap();
    fs::set_permissions(&stub, PermissionsExt::from_mode(0o755)).unwrap();
    put(&game, "int main() { return 0; }").unwrap();
    let run = run(grade("assignment9", game).env("PATH", stub.parent().unwrap()));
    assert!(run.code == 2 && run.errors.contains("free some space"), "{}", run.errors);
}

#[test]
fn a_missing_c_compiler_is_a_review_that_names_it() {
    let folder = tempdir().unwrap();
    let game = folder.path().join("game.cpp");
    put(&game, "int main() { return 0; }").unwrap();
    let run = run(grade("assignment9 --format json", game).env("PATH", folder.path()));
    assert_lines(&run.runs(), &[("game", "it needs a C++ compiler")]);
    assert_eq!(checks(&run)[0]["status"], "review");
}

#[test]
fn a_module_that_is_missing_in_the_middle_of_a_game_fails_nothing() {
    if lacks("python3") {
        return;
    }
    let folder = tempdir().unwrap();
    let (game, again) =
        (folder.path().join("game.py"), "        if input(\"Do you want to play again");
    assert!(python().contains(again));
    put(&game, python().replace(again, &format!("        import winsound\n{again}"))).unwrap();
    let checks = checks(&run(&mut grade("assignment9 --format json", game)));
    let names_it = |check: &Value| {
        check["status"] == "review" && check["message"].to_string().contains("winsound")
    };
    assert!(
        checks.iter().any(names_it) && checks.iter().all(|check| check["status"] != "fail"),
        "{checks:?}"
    );
}

#[test]
fn a_damaged_cache_is_made_again() {
    if lacks("javac") {
        return;
    }
    let cache = tempdir().unwrap();
    let graded = || {
        run(grade("project3", sample("project3/handout")).env("XDG_CACHE_HOME", cache.path())).code
    };
    assert_eq!(graded(), 0);
    let kept = fs::read_dir(cache.path().join("tictactoe-grader"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let mut bytes = fs::read(&kept).unwrap();
    // In the first class of the archive, whichever compiler made it. No checksum covers a header.
    bytes[80] ^= 1;
    fs::write(&kept, &bytes).unwrap();
    assert_eq!(graded(), 0);
    assert_ne!(fs::read(kept).unwrap(), bytes);
}

/// What a submission of these files prints under `play`, with nothing typed.
fn output_of(files: &[(&str, &[u8])], prepare: impl FnOnce(&mut Command, &Path)) -> String {
    let folder = tempdir().unwrap();
    for (name, contents) in files {
        put(&folder.path().join("work").join(name), contents).unwrap();
    }
    let mut command = Command::new(tictactoe_tests::grader());
    command.args(["play", "assignment9", "work"]).current_dir(&folder);
    prepare(&mut command, folder.path());
    let run = run(&mut command);
    assert_eq!(run.code, 0, "{}{}", run.out, run.errors);
    run.out
}

#[test]
fn a_compile_error_is_the_students_with_an_empty_cache_or_a_full_one() {
    if lacks("javac") {
        return;
    }
    let folder = tempdir().unwrap();
    let game = folder.path().join("TicTacToe.java");
    put(&game, java().replacen("new char[9]", "new int[9]", 1)).unwrap();
    let graded = |path: &Path| {
        run(grade("project3 --format json", path).env("XDG_CACHE_HOME", folder.path()))
    };
    let first = graded(&game);
    assert_lines(&first.runs(), &[("TicTacToe.java fail", "incompatible types")]);
    graded(&sample("project3/handout"));
    assert_eq!(checks(&graded(&game)), checks(&first));

    // As after an update of the JDK that leaves `javac` itself as it was.
    let had_an_archive = spoil_the_archive_of_javac(&folder.path().join("tictactoe-grader"));
    let is_java_13_or_newer =
        run(Command::new("javac").args(["--release", "13", "-version"])).code == 0;
    assert_eq!(had_an_archive, is_java_13_or_newer);
    assert_eq!(checks(&graded(&game)), checks(&first));
}

/// Leaves a whole cache file, in which the archive, if this JDK makes one, is of no use.
/// Returns whether there was one.
fn spoil_the_archive_of_javac(cache: &Path) -> bool {
    let path = fs::read_dir(cache).unwrap().next().unwrap().unwrap().path();
    let mut old = ZipArchive::new(Cursor::new(fs::read(&path).unwrap())).unwrap();
    let mut new = ZipWriter::new(fs::File::create(&path).unwrap());
    for index in 0..old.len() {
        let entry = old.by_index(index).unwrap();
        if entry.name_raw() == b"javac.jsa" {
            new.start_file("javac.jsa", SimpleFileOptions::default()).unwrap();
            new.write_all(&[7; 9000]).unwrap();
        } else {
            new.raw_copy_file(entry).unwrap();
        }
    }
    new.finish().unwrap();
    old.by_name("javac.jsa").is_ok()
}

#[rstest]
#[case("python3", "game.py", "print(open('Rules.txt').read(), end='')")]
#[case("python3", "game.py", "print(open('rules.txt', encoding='cp1252').read(), end='')")]
#[case(
    "javac",
    "Game.java",
    r#"class Game { public static void main(String[] a) throws Exception {
        System.out.println(new java.util.Scanner(new java.io.File(".\\RULES.txt")).nextLine()); } }"#
)]
fn a_data_file_from_windows_is_read(#[case] tool: &str, #[case] name: &str, #[case] text: &str) {
    if lacks(tool) {
        return;
    }
    let files = [(name, text.as_bytes()), ("rules.txt", b"It\x92s three in a row.\r\n")];
    assert_eq!(output_of(&files, |_, _| {}), "It’s three in a row.\n");
}

/// The second byte of this letter is a backslash in ASCII.
#[test]
fn source_is_read_in_the_encoding_that_it_declares() {
    if lacks("python3") {
        return;
    }
    let source = b"# -*- coding: shift_jis -*-\nprint('\x95\x5c')\n";
    assert_eq!(output_of(&[("game.py", source)], |_, _| {}), "表\n");
}

#[rstest]
fn a_module_that_the_user_installed_is_found(
    #[values(None, Some("python3 game.py"))] line: Option<&str>,
) {
    if lacks("python3") {
        return;
    }
    let output = output_of(&[("game.py", b"import installed")], |command, folder| {
        let mut python = Command::new("python3");
        let answer = run(python.args(["-m", "site", "--user-site"]).env("PYTHONUSERBASE", folder));
        put(&Path::new(answer.out.trim()).join("installed.py"), "print('found')").unwrap();
        command.env("PYTHONUSERBASE", folder).args(line.iter().flat_map(|line| ["--run", line]));
    });
    assert_eq!(output, "found\n");
}

#[test]
fn the_manuals_rustc_command_works() {
    if lacks("rustc") {
        return;
    }
    let line = "[ -x game ] || rustc game.rs && ./game";
    assert!(crate::read(tictactoe_tests::root().join("docs/machines.md")).contains(line));
    let output = output_of(&[("game.rs", b"fn main() { println!(\"built\"); }")], |command, _| {
        // Cargo sets these for a test, but a user's shell does not.
        command.args(["--run", line]).env_remove("RUSTUP_TOOLCHAIN").env_remove("LD_LIBRARY_PATH");
    });
    assert_eq!(output, "built\n");
}

#[test]
fn a_silent_hang_that_cannot_be_seen_runs_out_of_time_and_fails_nothing() {
    let folder = tempdir().unwrap();
    put(&folder.path().join("game.sh"), "exec sleep 999").unwrap();
    let mut command = grade("assignment9 --format json --timeout 0.2", folder.path());
    command.args(["--run", "sh game.sh"]).env("TICTACTOE_PORTABLE", "1");
    let checks = checks(&run(command.timeout(Duration::from_secs(120))));
    assert!(checks.iter().all(|check| check["status"] == "review"), "{checks:#?}");
}

/// The manual's script, in folders of the test's own, and with no change of user.
#[rstest]
#[case("540", "It builds, starts")]
#[case("1", "This is no grade")]
fn the_gradescope_script_always_leaves_results(#[case] seconds: &str, #[case] words: &str) {
    if lacks("python3") || lacks("timeout") {
        return;
    }
    let folder = tempdir().unwrap();
    let manual = crate::read(tictactoe_tests::root().join("docs/gradescope.md"));
    let script = manual.split("```sh\n").nth(2).unwrap().split("```").next().unwrap();
    let script = script
        .replace("/autograder", &folder.path().to_string_lossy())
        .replace("chown -R grader", "true")
        .replace("runuser -u grader -- env PATH=/opt/grader/bin:/usr/bin:/bin", "env")
        .replace("tictactoe-grader", &tictactoe_tests::grader().to_string_lossy())
        .replace("540", seconds);
    let is_cut_short = seconds == "1";
    let program = if is_cut_short { "while True: pass".into() } else { python() };
    put(&folder.path().join("submission/game.py"), program).unwrap();
    fs::create_dir(folder.path().join("results")).unwrap();
    let run = run(Command::new("bash").args(["-c", &script]).env("TMPDIR", folder.path()));
    let results = crate::read(folder.path().join("results/results.json"));
    let results: Value = serde_json::from_str(&results).expect(&run.errors);
    assert!(results.to_string().contains(words), "{results}");
}
