//! What a student is told on the way from the starter to full marks, and what they score.

use std::ops::RangeInclusive;
use std::path::Path;

use assert_cmd::Command;
use rstest::rstest;
use serde_json::Value;
use tempfile::tempdir;
use tictactoe_tests::{grader, lacks, put, root};

use crate::{Run, python, read, run};

const JAVA: &str = "TicTacToe.java";
const PYTHON: &str = "tictactoe.py";

fn draft(path: &str) -> String {
    read(root().join("tests/drafts").join(path))
}

fn starter(file: &str) -> String {
    read(root().join("crates/assignment/starters").join(file))
}

fn in_folder(folder: &Path, words: &str, typed: &str) -> Run {
    run(Command::new(grader()).args(words.split(' ')).current_dir(folder).write_stdin(typed))
}

/// None if this machine lacks the file's language.
fn grade_text(file: &str, text: &str, options: &str) -> Option<Run> {
    let (assignment, tool) =
        if file == JAVA { ("project3", "javac") } else { ("assignment9", "python3") };
    if lacks(tool) {
        return None;
    }
    let folder = tempdir().unwrap();
    put(&folder.path().join(file), text).unwrap();
    // The timeout is short, so that hangs are cheap.
    Some(in_folder(folder.path(), &format!("grade {assignment} {file} --timeout 1.5{options}"), ""))
}

fn result(file: &str, text: &str) -> Option<Value> {
    Some(grade_text(file, text, " --format json")?.students().remove(0))
}

/// Such as `fail wins, review tie`: every check that neither passes nor is skipped.
fn statuses(student: &Value) -> String {
    let checks = student["checks"].as_array().unwrap().iter();
    let remarkable = checks.filter(|check| check["status"] != "pass" && check["status"] != "skip");
    let named = remarkable.map(|check| format!("{} {}", check["status"], check["id"]));
    named.collect::<Vec<_>>().join(", ").replace('"', "")
}

#[track_caller]
fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    let mut text = text.to_owned();
    for (old, new) in edits {
        assert!(text.contains(old), "there is no {old:?} to replace");
        text = text.replace(old, new);
    }
    text
}

fn last_line(report: &Run) -> &str {
    report.out.lines().next_back().unwrap_or(&report.errors)
}

#[rstest]
#[case::all_but_is_done("all-but-is-done", JAVA, "isDone returns true for an empty board")]
#[case::blank_row_java("blank-row-wins-java", JAVA, "three blanks")]
#[case::blank_row_python("blank-row-wins-python", PYTHON, "blank")]
#[case::diagonal_missing("diagonal-missing", JAVA, "isComputerWin returns false")]
#[case::first_step("first-step", PYTHON, "ask for a move")]
#[case::half_finished("half-finished", PYTHON, "Fix first (wins)")]
#[case::only_main("only-main", JAVA, "Write determineFirstPlayer.")]
#[case::rows_are_one_list("rows-are-one-list", PYTHON, "Fix first (board)")]
#[case::starter_that_prints("starter-that-prints", PYTHON, "tictactoe.py: 0 of 50")]
#[case::three_bugs_java("three-bugs-java", JAVA, "processComputerMove never chooses cell 8")]
#[case::three_bugs_python("three-bugs-python", PYTHON, "--failure tally")]
fn a_draft_gets_one_screen(#[case] name: &str, #[case] file: &str, #[case] needed: &str) {
    let Some(report) = grade_text(file, &draft(&format!("{name}/{file}")), "") else { return };
    let text = &report.out;
    assert!(text.split_whitespace().collect::<Vec<_>>().join(" ").contains(needed), "{text}");
    let failures = text.matches("See below.").count();
    assert!(text.lines().count() <= 60.max(15 * failures), "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
    insta::with_settings!({snapshot_path => "snapshots/drafts", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn verbose_shows_the_whole_dialogue() {
    let text = draft("three-bugs-python/tictactoe.py");
    let Some(report) = grade_text(PYTHON, &text, " --verbose") else { return };
    assert!(report.out.contains("> Player 1: What character do you want? X⏎"), "{}", report.out);
}

/// The text of a Java method, from its name to its closing brace.
fn java_method<'a>(source: &'a str, name: &str) -> &'a str {
    let declaration =
        source.lines().find(|line| line.contains("static") && line.contains(&format!(" {name}(")));
    let rest = &source[source.find(declaration.unwrap()).unwrap()..];
    &rest[..rest.find("\n    }\n").unwrap()]
}

#[test]
fn project3_is_built_one_method_at_a_time() {
    let (mut text, finished) = (starter(JAVA), draft("finished-java/TicTacToe.java"));
    let order = "main determineFirstPlayer initializeGameBoard displayGameBoard processHumanMove \
        processComputerMove isComputerWin isHumanWin isTie isDone";
    for name in order.split(' ') {
        let Some(report) = grade_text(JAVA, &text, "") else { return };
        assert_eq!(
            last_line(&report),
            format!("Fix first (methods): Write {name}."),
            "{}",
            report.out
        );
        text = text.replace(java_method(&text, name), java_method(&finished, name));
    }
    assert_eq!(last_line(&grade_text(JAVA, &text, "").unwrap()), "TicTacToe.java: 100 of 100");
}

#[test]
fn the_next_method_is_named_under_a_rubric_without_methods() {
    if lacks("javac") {
        return;
    }
    let folder = tempdir().unwrap();
    put(&folder.path().join("points.toml"), "[points]\nwins = 5\nmethods = 'off'\n").unwrap();
    put(&folder.path().join(JAVA), draft("only-main/TicTacToe.java")).unwrap();
    let report = in_folder(folder.path(), "grade project3 TicTacToe.java --rubric points.toml", "");
    assert!(last_line(&report).ends_with("Write determineFirstPlayer."), "{}", report.out);
}

/// The steps at which a line is in the program, if its comment says.
fn steps_of(line: &str) -> Option<RangeInclusive<usize>> {
    let (_, steps) = line.split_once("  # step")?;
    Some(match steps.trim_start_matches('s').trim().split_once('-') {
        Some((first, last)) => first.parse().unwrap()..=last.parse().unwrap(),
        None => steps.trim().parse().unwrap()..=usize::MAX,
    })
}

/// A line without a step of its own comes with its function.
fn python_at(step: usize) -> String {
    let is_written = |line: &str| steps_of(line).is_none_or(|steps| steps.contains(&step));
    let mut text = String::new();
    for function in draft("steps-python/tictactoe.py").split("\n\n\n").skip(1) {
        if function.lines().take(2).all(is_written) {
            text.extend(
                function.lines().filter(|line| is_written(line)).flat_map(|line| [line, "\n"]),
            );
        }
    }
    text
}

#[test]
fn assignment9_is_built_one_function_at_a_time() {
    // The function that each step adds, and what the last line must then say.
    let steps = [
        ("the starter", "main"),
        ("print_board", "main"),
        ("choose_pieces", "board"),
        ("initialize_board", "move"),
        ("fill_board", "moves"),
        ("play_game", "(wins)"),
        ("check_for_winner", "(tie)"),
        ("is_full", "(occupied)"),
        ("is_free", "(off-board)"),
        ("is_on_the_board", "(replay)"),
        ("wants_another", "(bad-input)"),
        ("are_two_numbers", "(pieces)"),
        ("choose_another", "(tally)"),
        ("print_totals", "50 of 50"),
    ];
    let (mut last_lines, mut wrong_steps) = (String::new(), String::new());
    for (step, (added, next)) in steps.into_iter().enumerate() {
        let text = if step == 0 { starter(PYTHON) } else { python_at(step) };
        let Some(report) = grade_text(PYTHON, &text, "") else { return };
        if !last_line(&report).contains(next) {
            wrong_steps += &format!("after {added}:\n{}\n", report.out);
        }
        last_lines += &format!("{added:16}  {}\n", last_line(&report));
    }
    assert!(wrong_steps.is_empty(), "{wrong_steps}");
    insta::assert_snapshot!(last_lines);
}

#[rstest]
#[case::another_name(&[("class TicTacToe", "class Foo")], "fail methods", "named Foo")]
#[case::no_keyboard(&[("keyboard", "input")], "fail methods", "no Scanner variable named keyboard")]
#[case::dashes_for_blanks(&[("' '", "'-'")], "fail methods", "leaves '-' in board[0]")]
#[case::a_test_that_is_not_used(
    &[("|| isTie();", "|| new String(board).indexOf(' ') < 0;")],
    "fail methods",
    "never uses isTie"
)]
#[case::a_helper(
    &[("    /** Prints the board.", "static void help() {}\n/** Prints the board.")],
    "",
    "also has help"
)]
#[case::objects(
    &[("static ", ""), ("void main", "static void main"), ("   playGame();", "   game.playGame();"),
      ("String answer = keyboard", "TicTacToe game = new TicTacToe(); String answer = game.keyboard"),
      ("  answer = keyboard", "  answer = game.keyboard")],
    "",
    ""
)]
#[case::a_fault_that_no_game_shows(
    &[("return !isComputerWin() && !isHumanWin();", "return true;")],
    "review tie",
    "isTie returns true for"
)]
#[case::a_fault_that_no_call_shows(
    &[("answer = keyboard.next();\n        }", "answer = \"no\";\n        }")],
    "fail replay",
    ""
)]
#[case::only_the_first_mistake_is_refused(
    &[("while (cell < 0", "if (cell < 0")],
    "fail occupied, fail off-board",
    "processHumanMove crashes when \\\"9\\\" and then \\\"-1\\\" is typed"
)]
fn calls_and_play_judge_project3_together(
    #[case] edits: &[(&str, &str)],
    #[case] expected: &str,
    #[case] says: &str,
) {
    let text = edited(&draft("finished-java/TicTacToe.java"), edits);
    let Some(student) = result(JAVA, &text) else { return };
    assert_eq!(statuses(&student), expected, "{student:#}");
    assert!(student.to_string().contains(says), "{student:#}");
}

#[test]
fn ten_empty_methods_beside_a_game_fail_methods_alone() {
    let finished = draft("finished-java/TicTacToe.java");
    let game = edited(
        &finished,
        &[("public class TicTacToe", "class Other"), ("void main", "void start")],
    );
    let shell = edited(&starter(JAVA), &[("// TODO: write this first.", "Other.start(args);")]);
    let text = shell + &game.replace("import java.util.Scanner;", "");
    let Some(student) = result(JAVA, &text) else { return };
    assert_eq!(statuses(&student), "fail methods", "{student:#}");
}

#[test]
fn a_failure_is_played_again_with_the_same_dice() {
    if lacks("javac") {
        return;
    }
    let folder = root().join("tests/drafts/diagonal-missing");
    let report = in_folder(&folder, "grade project3 TicTacToe.java --verbose", "").out;
    let command = report.lines().find_map(|line| line.strip_prefix("  See it: tictactoe-grader "));
    let played = in_folder(&folder, command.unwrap(), "not a number\n");

    let moves = |text: &str| -> Vec<String> {
        let announced = text.lines().filter_map(|line| line.split_once("The computer chooses"));
        announced.map(|(_, cell)| cell.to_owned()).collect()
    };
    assert!(moves(&report).len() >= 3, "{report}");
    assert!(moves(&played.out).ends_with(&moves(&report)), "{report}\n{}", played.out);
    let has_the_keyboard =
        ["InputMismatchException", "Goodbye!"].iter().any(|end| played.out.contains(end));
    assert!(has_the_keyboard, "{}", played.out);
}

#[rstest]
#[case("wins", "`wins` passes, so it has no failing game")]
#[case("winz", "has no check `winz`; use one of runs,")]
fn only_a_failure_can_be_played_again(#[case] check: &str, #[case] says: &str) {
    if lacks("python3") {
        return;
    }
    let words =
        format!("play assignment9 tests/submissions/assignment9/handout.py --failure {check}");
    let refused = in_folder(root(), &words, "");
    assert!(refused.code == 2 && refused.errors.contains(says), "{}", refused.errors);
}

#[rstest]
#[case(JAVA)]
#[case(PYTHON)]
fn an_untouched_starter_earns_nothing(#[case] file: &str) {
    let Some(student) = result(file, &starter(file)) else { return };
    assert_eq!((student["highest"].as_f64(), &student["final"]), (Some(0.0), &true.into()));
}

#[rstest]
#[case::a_missing_colon("def free_cells(board):", "def free_cells(board)")]
#[case::an_open_bracket("totals = [0, 0, 0]", "totals = [0, 0, 0")]
#[case::an_open_quote("\"It is a tie.\"", "\"It is a tie.")]
#[case::a_wrong_indent("    turn = 0\n", "   turn = 0\n")]
#[case::a_crash("    turn = 0\n", "    turn = 1 / 0\n")]
fn breaking_a_program_lifts_no_deduction(#[case] old: &str, #[case] new: &str) {
    let careless = edited(&python(), &[("\nmain()", "\nSIZE = 3\ndef spare():\n    pass\nmain()")]);
    let Some(broken) = result(PYTHON, &edited(&careless, &[(old, new)])) else { return };
    assert_eq!(broken["parts"]["deductions"], -20.0, "{broken:#}");
    assert_eq!(broken["parts"]["extra_credit"], 0.0, "{broken:#}");
}
