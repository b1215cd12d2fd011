//! The same work gets the same verdicts on any machine, or the grader says what is wrong with it.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use rstest::rstest;
use serde_json::Value;
use tempfile::tempdir;
use tictactoe_tests::{lacks, put, sample};

use crate::{Run, assert_lines, grade, python, run};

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
        checks.iter().any(names_it) && checks.iter().all(|it| it["status"] != "fail"),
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
    bytes[200] ^= 1;
    fs::write(&kept, &bytes).unwrap();
    assert_eq!(graded(), 0);
    assert_ne!(fs::read(kept).unwrap(), bytes);
}
