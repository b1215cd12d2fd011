//! Programs that go wrong, and a machine that must not.

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use rstest::rstest;
use tempfile::tempdir;
use tictactoe_process::os;
use tictactoe_tests::{lacks, put, skips, zip};

use crate::class::grade_class;
use crate::{assert_lines, python, read, run};

/// Whether any process has this in its command line.
fn is_running(marker: &str) -> bool {
    let lines = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .flat_map(|entry| fs::read(entry.path().join("cmdline")));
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
    if lacks_containment() {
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

/// Plays a Python program that prints whether it `can` do each of some things.
fn probe(
    folder: &Path,
    actions: &[&str],
    prepare: impl FnOnce(&mut assert_cmd::Command),
) -> String {
    let mut text = "import os
from socket import *
def can(action):
    try: action(); print('yes', end=' ')
    except PermissionError: print('no', end=' ')
"
    .to_owned();
    for action in actions {
        text += &format!("can(lambda: {action})\n");
    }
    put(&folder.join("work/probe.py"), text).unwrap();
    let mut command = assert_cmd::Command::new(tictactoe_tests::grader());
    command.args(["play", "assignment9"]).arg(folder.join("work"));
    prepare(&mut command);
    let run = run(&mut command);
    assert_eq!(run.code, 0, "{}{}", run.out, run.errors);
    run.out.trim().into()
}

fn lacks_containment() -> bool {
    lacks("python3") || skips(os::shortfall().is_some(), "Landlock and seccomp")
}

#[test]
fn a_program_has_no_network_and_no_named_socket() {
    if lacks_containment() {
        return;
    }
    let folder = tempdir().unwrap();
    let (stream, datagram) = (folder.path().join("stream"), folder.path().join("datagram"));
    let _listeners = (UnixListener::bind(&stream).unwrap(), UnixDatagram::bind(&datagram).unwrap());
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let [udp_port, tcp_port] = [udp.local_addr(), tcp.local_addr()].map(|at| at.unwrap().port());
    let actions = [
        &format!("socket(AF_INET, SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"),
        &format!("socket(AF_INET, SOCK_STREAM, 262).connect(('127.0.0.1', {tcp_port}))"), // MPTCP
        "socket(AF_INET, SOCK_STREAM)", // Without one, it cannot listen either.
        &format!("socket(AF_UNIX).connect({stream:?})"),
        &format!("socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'x', {datagram:?})"),
        "socketpair()",
    ];
    assert_eq!(probe(folder.path(), &actions, |_| {}), "no no no no no yes");
}

#[rstest]
fn a_program_changes_nothing_about_the_users_files(
    #[values(&[], &["--run", "python3 probe.py"])] options: &[&str],
) {
    if lacks_containment() {
        return;
    }
    let folder = tempdir().unwrap();
    let file = folder.path().join("notes.txt");
    put(&file, "kept").unwrap();
    let state = || file.metadata().map(|now| (now.mode(), now.mtime(), now.len())).unwrap();
    let before = state();
    let actions = [
        &format!("os.chmod({file:?}, 0o777)"),
        &format!("os.utime({file:?}, (0, 0))"),
        &format!("os.truncate({file:?}, 0)"),
        "__import__('shutil').copy2('probe.py', 'own.py')",
    ];
    let output = probe(folder.path(), &actions, |command| _ = command.args(options));
    assert_eq!((output.as_str(), state()), ("yes yes no yes", before));
}

#[test]
fn a_python_in_the_users_folder_opens_no_more_of_it() {
    if lacks_containment() {
        return;
    }
    let home = tempdir().unwrap();
    let local = home.path().join(".local");
    put(&local.join("share/notes.txt"), "private").unwrap();
    put(&local.join("bin/script"), "private").unwrap();
    let python = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let python = String::from_utf8(python.unwrap().stdout).unwrap();
    symlink(python.trim(), local.join("bin/python3")).unwrap();
    let actions =
        ["share/notes.txt", "bin/script"].map(|name| format!("open({:?})", local.join(name)));
    let output = probe(home.path(), &[&actions[0], &actions[1]], |command| {
        command.env("HOME", home.path()).env("PATH", local.join("bin"));
    });
    assert_eq!(output, "no no");
}

#[test]
fn a_program_has_none_of_roots_powers() {
    if lacks_containment() {
        return;
    }
    let show = "print(*[line.split()[1] for line in open('/proc/self/status') if line.startswith(('CapPrm', 'CapEff'))])";
    let output = probe(tempdir().unwrap().path(), &[show], |_| {});
    assert_eq!(output, "0000000000000000 0000000000000000\nyes");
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
