//! Programs that go wrong, and a machine that must not.

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::tempdir;
use tictactoe_process::os;
use tictactoe_tests::{lacks, put, skips, zip};

use crate::class::grade_class;
use crate::{assert_lines, python, read};

/// Whether any process has this in its command line.
fn is_running(marker: &str) -> bool {
    let lines =
        fs::read_dir("/proc").unwrap().flatten().flat_map(|it| fs::read(it.path().join("cmdline")));
    lines.into_iter().any(|line| String::from_utf8_lossy(&line).contains(marker))
}

#[test]
fn a_class_of_disasters_is_graded_to_the_end() {
    if lacks("python3") {
        return;
    }
    let scratch = tempdir().unwrap();
    let (marker, escaped) =
        (format!("900.{}", std::process::id()), scratch.path().join("escaped.py"));
    let detached = format!(
        "import subprocess\nsubprocess.Popen(['sleep', '{marker}'], start_new_session=True)\n{}",
        python()
    );
    let files: [(&str, &[u8]); 10] = [
        ("corrupt.zip", &zip(&[("a.py", python().as_bytes())]).unwrap()[..500]),
        ("detached.py", detached.as_bytes()),
        ("disk.py", b"with open('big', 'wb') as f:\n  while True: f.write(bytes(1 << 20))"),
        (
            "escape.zip",
            &zip(&[(&format!("{}{}", "../".repeat(9), escaped.display()), b"")]).unwrap(),
        ),
        ("flood.py", b"while True: print('x' * 999)"),
        ("good.py", &python().into_bytes()),
        ("hog.py", b"kept = []\nwhile True: kept.append(bytes(400 << 20))"),
        ("link/readme.txt", b""),
        ("sleep.py", b"import time\ntime.sleep(999)"),
        ("spin.py", b"while True: pass"),
    ];
    fs::create_dir_all(scratch.path().join("class/link")).unwrap();
    symlink("../good.py", scratch.path().join("class/link/a.py")).unwrap();
    let runs = grade_class(scratch.path(), &files, false).runs();
    let expected = [
        ("corrupt review", "corrupt archive"),
        ("detached pass", ""),
        ("disk fail", "File too large"),
        ("escape review", "leaves the archive"),
        ("flood fail", "flooded"),
        ("good pass", ""),
        ("hog fail", "MemoryError"),
        ("link review", "link that leaves"),
        ("sleep fail", "sleeping"),
        ("spin fail", "spinning"),
    ];
    assert_lines(&runs, &expected);
    assert!(!is_running(&marker) && !escaped.exists());
}

#[test]
fn a_program_reaches_nothing_but_its_scratch_folder() {
    if lacks("python3") || skips(os::shortfall().is_some(), "Landlock") {
        return;
    }
    let (scratch, listener) = (tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (folder, port) = (scratch.path().display(), listener.local_addr().unwrap().port());
    let probe = format!(
        r#"import os, socket
def can(action):
    try: action(); return "yes"
    except PermissionError: return "no"
raise ValueError(" ".join([
    can(lambda: open("own.txt", "w")),
    can(lambda: open("{folder}/outside.txt", "w")),
    can(lambda: open("{folder}/class/other.py")),
    can(lambda: os.listdir("{folder}/class")),
    can(lambda: socket.create_connection(("127.0.0.1", {port}))),
    "leaked" if "CARGO" in os.environ else "clean",
]))"#
    );
    let run =
        grade_class(scratch.path(), &[("other.py", b""), ("probe.py", probe.as_bytes())], false);
    assert_lines(&run.runs()[1..], &[("probe fail", "ValueError: yes no no no no clean")]);
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn ctrl_c_stops_the_programs_and_keeps_what_is_finished() {
    if lacks("python3") {
        return;
    }
    let (scratch, marker) = (tempdir().unwrap(), format!("901.{}", std::process::id()));
    let slow = format!("import subprocess\nsubprocess.run(['sleep', '{marker}'])");
    for (name, source) in [("a.py", &python()), ("b.py", &slow), ("c.py", &python())] {
        put(&scratch.path().join("class").join(name), source).unwrap();
    }
    let mut command = Command::new(tictactoe_tests::grader());
    command.args("grade assignment9 --class class --out out --jobs 1 --timeout 900".split(' '));
    let mut grader =
        command.current_dir(&scratch).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !is_running(&marker) && grader.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", grader.id())).status().unwrap();
    assert_eq!((grader.wait().unwrap().code(), is_running(&marker)), (Some(130), false));
    let rows: Vec<String> =
        read(scratch.path().join("out/gradebook.csv")).lines().skip(1).map(str::to_owned).collect();
    assert_lines(&rows, &[("a,,,70,50,0,", ""), ("b,", "interrupted"), ("c,", "interrupted")]);
}
