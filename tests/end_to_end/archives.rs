//! An archive is graded as its folder would be, and the grader's own trouble is no review.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use rstest::rstest;
use tempfile::{TempDir, tempdir};
use tictactoe_tests::{lacks, put, zip};

use crate::{assert_lines, grade, python, run};

/// Packs the folder `work` with Python's own libraries. Deflate's stored blocks are Deflate64 too.
const PACK: &str = r#"
import pathlib, re, sys, tarfile, zipfile
method, target = sys.argv[1:]
if method.startswith("w"):
    with tarfile.open(target, method) as archive:
        archive.add("work")
else:
    kind, level = (8, 0) if method == "DEFLATE64" else (getattr(zipfile, "ZIP_" + method), 1)
    with zipfile.ZipFile(target, "w", kind, compresslevel=level) as archive:
        for path in pathlib.Path("work").rglob("*"):
            archive.write(path)
if method == "DEFLATE64":
    packed = pathlib.Path(target)
    packed.write_bytes(re.sub(b"(PK\3\4....|PK\1\2......)\x08", b"\\1\x09", packed.read_bytes()))
"#;

fn work() -> TempDir {
    let folder = tempdir().unwrap();
    put(&folder.path().join("work/src/game.py"), python()).unwrap();
    folder
}

fn pack(folder: &Path, method: &str, name: &str) {
    let packed =
        Command::new("python3").args(["-c", PACK, method, name]).current_dir(folder).status();
    assert!(packed.unwrap().success());
}

#[track_caller]
fn assert_full_marks(arguments: &str, path: &Path, file: &str) {
    let run = run(&mut grade(&format!("assignment9 --format json{arguments}"), path));
    assert_eq!((run.code, run.students()[0]["file"].as_str()), (0, Some(file)), "{}", run.out);
}

#[rstest]
fn every_common_way_of_packing_opens(
    #[values("STORED", "BZIP2", "LZMA", "DEFLATE64", "w", "w:gz", "w:bz2", "w:xz")] method: &str,
) {
    if lacks("python3") {
        return;
    }
    let folder = work();
    pack(folder.path(), method, "packed");
    assert_full_marks("", &folder.path().join("packed"), "game.py");
}

#[test]
fn an_environment_and_a_video_do_not_count() {
    if lacks("python3") {
        return;
    }
    let folder = work();
    let path = |name: &str| folder.path().join(name);
    put(&path("work/env/pyvenv.cfg"), "").unwrap();
    put(&path("work/env/bin/tool.py"), "board = input('X', 'O')").unwrap();
    (0..1100).for_each(|name| {
        put(&path(&format!("work/env/lib/python3/{name}.py")), "input()").unwrap()
    });
    #[cfg(unix)]
    std::os::unix::fs::symlink("/no/such/python", path("work/env/bin/python")).unwrap();
    assert_full_marks("", &path("work"), "src/game.py");
    pack(folder.path(), "w:gz", "a.tar.gz");
    assert_full_marks("", &path("a.tar.gz"), "src/game.py");

    std::fs::remove_file(path("work/env/bin/python")).unwrap_or_default();
    File::create(path("work/demo.mkv")).unwrap().set_len(70_000_000).unwrap();
    pack(folder.path(), "STORED", "a.zip");
    assert_full_marks("", &path("a.zip"), "src/game.py");
    put(&path("class.zip"), zip(&[("a.zip", &std::fs::read(path("a.zip")).unwrap())]).unwrap())
        .unwrap();
    assert_full_marks(" --class", &path("class.zip"), "src/game.py");
}

#[rstest]
#[case::password(6, 1, "game.py cannot be read: it is protected by a password")]
#[case::zstandard(8, 93, "it is packed with Zstandard")]
fn an_entry_that_does_not_open_is_named(
    #[case] field: usize,
    #[case] value: u8,
    #[case] reason: &str,
) {
    let (folder, mut bytes) = (tempdir().unwrap(), zip(&[("game.py", b"input()")]).unwrap());
    let directory = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    (bytes[field], bytes[directory + 2 + field]) = (value, value);
    put(&folder.path().join("a.zip"), bytes).unwrap();
    let run = run(&mut grade("assignment9 --format json", folder.path().join("a.zip")));
    assert_lines(&run.runs(), &[("a.zip review", reason)]);
}

/// A limit on the size of files stands in for a full disk.
#[rstest]
#[cfg(unix)]
fn a_scratch_disk_without_room_is_exit_2(
    #[values("work", "a.zip", "--class a.zip", "--class .")] what: &str,
) {
    let folder = work();
    put(&folder.path().join("a.zip"), zip(&[("a.py", python().as_bytes())]).unwrap()).unwrap();
    let line = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" grade assignment9 {what}");
    let mut command = assert_cmd::Command::new("sh");
    let run = run(command
        .args(["-c", &line, tictactoe_tests::grader().to_str().unwrap()])
        .current_dir(folder.path()));
    assert!(run.code == 2 && run.errors.contains("make room"), "{}{}", run.out, run.errors);
}
