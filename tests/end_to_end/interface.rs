//! What users' scripts rely on: the options, the exit codes and the JSON, each in a snapshot.
//!
//! A snapshot here may gain lines. If it loses or changes one, `docs/changelog.md` needs an upgrade step.

use std::collections::BTreeSet;

use assert_cmd::Command;
use rstest::rstest;
use serde_json::Value;
use tempfile::tempdir;
use tictactoe_tests::{grader, lacks, program, root};

use crate::{Run, run};

/// Runs a command line in the root of the workspace.
fn command(line: &str) -> Run {
    let mut words = line.split(' ');
    let mut command = Command::new(program(words.next().unwrap()));
    run(command.args(words).current_dir(root()).write_stdin(""))
}

#[rstest]
#[case("project3-cli")]
#[case("assignment9-cli")]
#[case("xtask dist")]
#[case("xtask docs")]
#[case("xtask grade")]
#[case("tictactoe-grader")]
#[case("tictactoe-grader grade")]
#[case("tictactoe-grader play")]
#[case("tictactoe-grader review")]
#[case("tictactoe-grader kit")]
#[case("tictactoe-grader merge")]
fn help(#[case] words: &str) {
    let help = command(&format!("{words} --help"));
    assert_eq!(help.code, 0);
    insta::assert_snapshot!(
        format!("help-{}", words.replace(' ', "-")),
        help.out.replace(".exe", "")
    );
}

#[test]
fn exit_codes() {
    if lacks("python3") {
        return;
    }
    let lines = [
        "project3-cli --computer perfect --seed 7 --computer-moves 0,3",
        "project3-cli --computer-moves 9",
        "assignment9-cli --players 1",
        "assignment9-cli --players 3",
        "xtask grade",
        "xtask grade --timeout never",
        "xtask grade --transcripts missing",
        "xtask grade assignment9 tests/submissions/assignment9/handout.py --timeout 20 --jobs 1",
        "xtask grade assignment9 tests/sample-class/student-b.py",
        "xtask grade project4 tests",
        "tictactoe-grader grade",
        "tictactoe-grader grade project3 missing --format gradescope",
        "tictactoe-grader grade assignment9 --class tests/sample-class --format gradescope",
        "tictactoe-grader play assignment9 missing",
        "tictactoe-grader review missing",
    ];
    let codes = lines.map(|line| format!("{} {line}", command(line).code));
    insta::assert_snapshot!(codes.join("\n"));
}

#[rstest]
#[case("games", "xtask grade --format json")]
#[case("games-gradescope", "xtask grade --format gradescope")]
#[case(
    "student",
    "tictactoe-grader grade assignment9 tests/sample-class/student-b.py --format json"
)]
#[case(
    "student-gradescope",
    "tictactoe-grader grade assignment9 tests/sample-class/student-b.py --format gradescope"
)]
#[case(
    "class",
    "tictactoe-grader grade assignment9 --class tests/sample-class --roster tests/sample-roster.csv --format json"
)]
fn json_fields(#[case] name: &str, #[case] line: &str) {
    if lacks("python3") {
        return;
    }
    let mut fields = BTreeSet::new();
    add_fields(&serde_json::from_str(&command(line).out).unwrap(), "", &mut fields);
    insta::assert_snapshot!(format!("json-{name}"), Vec::from_iter(fields).join("\n"));
}

/// Adds the path and the type of everything in a JSON value.
fn add_fields(value: &Value, path: &str, fields: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(members) => {
            for (name, member) in members {
                add_fields(member, &format!("{path}.{name}"), fields);
            }
            return;
        }
        Value::Array(items) => {
            for item in items {
                add_fields(item, &format!("{path}[]"), fields);
            }
            "array"
        }
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    fields.insert(format!("{path}: {kind}"));
}

#[test]
fn the_files_in_the_out_folder() {
    if lacks("python3") {
        return;
    }
    let out = tempdir().unwrap();
    let mut grader = Command::new(grader());
    grader.current_dir(root()).args(["grade", "assignment9", "--class", "tests/sample-class"]);
    run(grader.args(["--roster", "tests/sample-roster.csv", "--out"]).arg(out.path()));
    let entries = tictactoe_common::files::entries(out.path()).unwrap();
    let names: Vec<String> =
        entries.iter().map(|path| tictactoe_common::files::name(path)).collect();
    insta::assert_snapshot!(names.join("\n"));
}

#[rstest]
#[case("games", "xtask grade")]
#[case("class", "tictactoe-grader grade assignment9 --class tests/sample-class")]
#[case("student-b", "tictactoe-grader grade assignment9 tests/sample-class/student-b.py")]
#[case("handout", "tictactoe-grader grade assignment9 tests/submissions/assignment9/handout.py")]
fn terminal_text(#[case] name: &str, #[case] line: &str) {
    if !lacks("python3") {
        insta::assert_snapshot!(format!("text-{name}"), command(line).out);
    }
}
