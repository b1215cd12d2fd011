//! The games, the grader and `cargo xtask`, run as their users run them.

mod archives;
mod assignment9;
mod browser;
mod cases;
mod choice;
mod class;
mod code_rules;
#[cfg(target_os = "linux")]
mod containment;
mod course;
mod documents;
mod interface;
mod kit;
#[cfg(unix)]
mod machines;
mod mixtures;
mod pages;
mod play;
mod project3;
mod record;
mod referee;
mod review;
mod student;
mod submission;
mod transcripts;

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;
use tictactoe_tests::sample;

struct Run {
    code: i32,
    out: String,
    errors: String,
}

fn grade(arguments: &str, path: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(tictactoe_tests::grader());
    command.arg("grade").args(arguments.split(' ')).arg(path);
    command
}

fn run(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap(), out, errors }
}

impl Run {
    fn students(&self) -> Vec<Value> {
        let report: Value =
            serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}", self.errors));
        report["submissions"].as_array().unwrap().clone()
    }

    /// Each student's name, with the status and message of their `runs` check.
    fn runs(&self) -> Vec<String> {
        let line = |student: &Value| {
            let [name, status, message] = [
                &student["name"],
                &student["checks"][0]["status"],
                &student["checks"][0]["message"],
            ];
            format!(
                "{} {}: {}",
                name.as_str().unwrap(),
                status.as_str().unwrap(),
                message.as_str().unwrap()
            )
        };
        self.students().iter().map(line).collect()
    }
}

/// Each line must start with the first text of its pair, and contain the second.
#[track_caller]
fn assert_lines(lines: &[String], expected: &[(&str, &str)]) {
    let fits = |(line, (start, part)): (&String, &(&str, &str))| {
        line.starts_with(start) && line.contains(part)
    };
    assert!(lines.len() == expected.len() && lines.iter().zip(expected).all(fits), "{lines:#?}");
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn python() -> String {
    read(sample("assignment9/handout.py"))
}

fn java() -> String {
    read(sample("project3/handout/TicTacToe.java"))
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}
