//! What this machine is like never counts against a program.

use rstest::rstest;

use super::*;

/// How the build ended: "built", "broken: ..." or the reason for a review.
fn outcome(built: &Built) -> String {
    match &built.program {
        Ok(_) => "built".into(),
        Err(BuildError::Broken(errors)) => format!("broken: {errors}"),
        Err(BuildError::Unclear(reason, _)) => reason.clone(),
    }
}

#[test]
fn python_pauses_and_commands_have_no_effect() {
    let text = "import asyncio, getpass, os, subprocess, threading, time
from time import sleep
for command in 'cls', 'clear', 'CLS || clear', 'pause >nul', 'color 0a', '', 'sleep 30':
    assert os.system(command) == 0 == subprocess.call(command, shell=True)
subprocess.run(['cmd', '/c', 'cls'], check=True)
sleep(25); input(); threading.Event().wait(25); input()
asyncio.new_event_loop().run_until_complete(asyncio.sleep(25))
start = time.time()
while time.time() < start + 25: pass
print(os.getlogin(), os.environ['USER'], os.environ['USERNAME'], getpass.getuser())";
    let Some(mut built) = python(text) else { return };
    assert_eq!(built.always(0, &["", ""]), "<><>student student student student\n[0]");
}

#[test]
fn java_pauses_and_commands_have_no_effect() {
    let main = r#"Scanner in = new Scanner(System.in);
        Thread.sleep(25000); Thread.currentThread().sleep(25000); in.nextLine();
        sleep(25000, 1); TimeUnit.SECONDS.sleep(25); in.nextLine();
        Slow.pause(); synchronized (in) { in.wait(25000); }
        for (long start = System.currentTimeMillis(); System.currentTimeMillis() < start + 25000; ) {}
        new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor();
        Runtime.getRuntime().exec("cls");
        say(System.getProperty("user.name")); Own.sleep(1);"#;
    let members = r#"static class Slow extends Thread { static void pause() throws Exception { sleep(25000); } }
        static class Own extends Thread { public static void sleep(long time) { say("own"); } }"#;
    let Some(mut built) = java(main, members) else { return };
    assert_eq!(built.always(0, &["", ""]), "<><>student\nown\n[0]");
}

#[rstest]
#[case(
    "game.c",
    "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>
    void main() { int n; system(\"cls\"); system(\"PAUSE\"); sleep(25); usleep(25000000);
    printf(\"?\"); scanf(\"%d\", &n); printf(\"%d\", n); }"
)]
#[case(
    "game.cpp",
    "#include <iostream>\n#include <thread>\nusing namespace std;\nint byte;
    void sleep(int) {}
    int main() { system(\"color 0a\"); this_thread::sleep_for(chrono::seconds(25));
    cout << '?'; cin >> byte; cout << byte; }"
)]
fn c_pauses_and_commands_have_no_effect(#[case] name: &str, #[case] text: &str) {
    let Some(mut built) = build(&[(name, text)]) else { return };
    assert_eq!(built.always(0, &["7"]), "?<7>7[0]");
}

#[rstest]
#[case(&[("src/game.py", "print(open('rules.txt').read())"), ("rules.txt", "rules")])]
#[case(&[("src/game.py", "print(open('./data/rules.txt').read())"), ("src/data/rules.txt", "rules")])]
#[case(&[("src/game.py", "from .rules import TEXT\nprint(TEXT)"), ("src/rules.py", "TEXT = 'rules'")])]
#[case(&[("game.py", "import random\nprint(random.TEXT)"), ("random.py", "TEXT = 'rules'")])]
#[case(&[("game.py", "print('rules')"), ("unused.py", "print(")])]
#[case(&[("src/Game.java", "class Game { public static void main(String[] a) throws Exception {
    System.out.println(new java.util.Scanner(new java.io.File(\"rules.txt\")).next()); } }"), ("rules.txt", "rules")])]
#[case(&[("src/Game.java", "class Game { public static void main(String[] a) {
    System.out.println(new java.util.Scanner(Game.class.getResourceAsStream(\"/rules.txt\")).next()); } }"), ("src/rules.txt", "rules")])]
fn a_program_finds_its_files(#[case] files: &[(&str, &str)]) {
    let Some(mut built) = build(files) else { return };
    assert_eq!(built.always(0, &[]), "rules\n[0]");
}

#[rstest]
#[case("game.py", "print(\"Total:)", "broken: ")]
#[case("game.py", "if True:\nprint(f'{1}')", "broken: ")]
#[case("game.py", "print 'Total:'", "it is written in Python 2")]
#[case("Game.java", "class Game { void f() { system.out.println(1); } }", "broken: ")]
#[case("Game.java", "import java.utl.*; class Game {}", "broken: ")]
#[case("Game.java", "class Game { void f(Game g) { g.getFirst(); } }", "broken: ")]
#[case("Game.java", "class Game { void f() {} } } void main() {} }", "broken: ")]
#[case(
    "Game.java",
    "import acm.program.*;\nclass Game {}",
    "it needs the Java library acm.program,"
)]
#[case("Game.java", "class Game { int n = StdIn.readInt(); }", "it needs the Java library StdIn,")]
#[case("game.c", "int main() { return 0 }", "broken: game.c")]
#[case("game.c", "#include <conio.h>\nint main() {}", "it needs the header conio.h,")]
#[case("game.c", "int main() { Sleep(1); }", "it needs Windows (for Sleep),")]
#[case("game.cpp", "#include <Windows.h>\nint main() {}", "it needs the header Windows.h,")]
fn only_a_true_compile_error_is_the_students(
    #[case] name: &str,
    #[case] text: &str,
    #[case] start: &str,
) {
    let Some(built) = build(&[(name, text)]) else { return };
    assert!(outcome(&built).starts_with(start), "{}", outcome(&built));
}

#[rstest]
#[case(
    10,
    "class Game { public static void main(String[] a) { var n = 1; System.out.print(n); } }"
)]
#[case(
    11,
    "class Game { public static void main(String[] a) { System.out.print(\"1\".repeat(1)); } }"
)]
#[case(
    14,
    "class Game { public static void main(String[] a) { switch (1) { case 1 -> System.out.print(1); } } }"
)]
#[case(
    17,
    "class Game { public static void main(String[] a) { System.out.print(new java.util.Random().nextInt(1, 2)); } }"
)]
#[case(
    21,
    "class Game { public static void main(String[] a) { System.out.print(java.util.Arrays.asList(1).getFirst()); } }"
)]
#[case(25, "class Game { void main() { System.out.print(1); } }")]
#[case(25, "class Game { public static void main(String[] a) { IO.print(1); } }")]
#[case(25, "int n = 1; void main() { IO.print(n); }")]
fn java_runs_or_names_the_version_that_it_needs(#[case] needed: u16, #[case] text: &str) {
    let Some(mut built) = build(&[("Game.java", text)]) else { return };
    if tools::java_version(&tools::javac().unwrap()).unwrap() >= needed {
        assert_eq!(built.always(0, &[]), "1[0]");
    } else {
        assert!(
            outcome(&built).starts_with(&format!("it needs Java {needed} ")),
            "{}",
            outcome(&built)
        );
    }
}

#[rstest]
#[case(10, "match 1:\n  case 1: print(1)")]
#[case(12, "print(f\"{\"1\"}\")")]
#[case(12, "from itertools import batched\nprint(1)")]
#[case(14, "class A:\n  def f(self) -> A: pass\nprint(1)")]
fn python_runs_or_names_the_version_that_it_needs(#[case] needed: u32, #[case] text: &str) {
    let Some((built, plain)) = python(text).zip(python("")) else { return };
    let output = || built.talk(Launch::default(), &[]);
    if plain.program().recipe.python >= Some(needed) {
        return assert_eq!(output(), "1\n[0]");
    }
    let lacking = built
        .program
        .as_ref()
        .ok()
        .and_then(|program| program.lacking(output().trim_end_matches("[1]")));
    let reason = lacking.unwrap_or_else(|| outcome(&built));
    assert!(reason.contains(&format!("Python 3.{needed} or newer")), "{reason}");
}

#[test]
fn what_is_missing_in_the_middle_of_a_game_is_named() {
    let window = "System.in.read(); javax.swing.JOptionPane.showMessageDialog(null, 1);";
    let programs = [
        (python("input()\nimport winsound"), "the Python module winsound"),
        (java(window, ""), "a display"),
    ];
    for (built, expected) in
        programs.into_iter().filter_map(|(built, expected)| Some((built?, expected)))
    {
        let dialogue = built.talk(Launch::default(), &[""]);
        assert_eq!(
            built.program().lacking(dialogue.trim_end_matches("[1]")).as_deref(),
            Some(expected)
        );
    }
}

#[rstest]
#[case("open('Rules.TXT')")]
#[case(r"open('data\\more rules.txt')")]
#[case(r"open(r'.\Data\More rules.txt')")]
#[case("open(os.path.join('DATA', 'More Rules.txt'))")]
#[case(r"open(os.path.dirname(__file__) + '\\rules.txt')")]
fn a_data_file_is_found_by_any_name_that_windows_takes(#[case] open: &str) {
    let text = format!("import os; print({open}.read())");
    let files = [("game.py", &*text), ("rules.txt", "rules"), ("data/more rules.txt", "rules")];
    let Some(mut built) = build(&files) else { return };
    assert_eq!(built.always(0, &[]), "rules\n[0]");
}

#[test]
fn a_file_on_the_students_own_disk_is_named() {
    let Some(built) = python(r"open('C:\\Users\\student\\rules.txt')") else { return };
    let dialogue = built.talk(Launch::default(), &[]);
    let lacking = built.program().lacking(dialogue.trim_end_matches("[1]"));
    assert_eq!(lacking.as_deref(), Some(r"the file C:\Users\student\rules.txt"));
}

#[rstest]
#[case(
    "public class Game extends Base {} abstract class Base { void main() { System.out.print(1); } }"
)]
#[case(
    "public class Game extends Base { int n() { return 1; } } class Base { int n() { return 0; } void main() { System.out.print(n()); } }"
)]
#[case(
    "public class Game implements Base {} interface Base { default void main() { System.out.print(1); } }"
)]
#[case(
    "class Game { public static void main(String[] a) { System.console().printf(java.util.Locale.US, \"%d\", 1); } }"
)]
fn what_only_java_25_takes_is_run_by_it(#[case] text: &str) {
    let Some(mut built) = build(&[("Game.java", text)]) else { return };
    if tools::java_version(&tools::javac().unwrap()).unwrap() >= 25 {
        assert_eq!(built.always(0, &[]), "1[0]");
    } else if !text.contains("Locale") {
        assert!(outcome(&built).starts_with("it needs Java 25 "), "{}", outcome(&built));
    }
}

#[test]
fn an_error_in_a_file_of_bare_methods_names_that_file() {
    let Some(built) = build(&[("Noughts.java", "void main() { int n = \"\"; }")]) else { return };
    let Err(BuildError::Broken(errors) | BuildError::Unclear(_, errors)) = &built.program else {
        panic!("it was built")
    };
    assert!(errors.starts_with("Noughts.java:1: error"), "{errors}");
}

#[rstest]
#[case(10, "import random; print(random.sample({1}, 1)[0])")]
#[case(11, "import random; print(random.randint(1, 1e0))")]
fn python_runs_or_names_the_last_version_that_took_it(#[case] last: u32, #[case] text: &str) {
    let Some(built) = python(text) else { return };
    let dialogue = built.talk(Launch::default(), &[]);
    if built.program().recipe.python <= Some(last) {
        return assert_eq!(dialogue, "1\n[0]");
    }
    let lacking = built.program().lacking(dialogue.trim_end_matches("[1]")).expect(&dialogue);
    assert!(lacking.starts_with(&format!("Python 3.{last} or older")), "{lacking}");
}

#[rstest]
#[case(
    "import multiprocessing\nif __name__ == '__main__': print(multiprocessing.Pool(1).map(abs, [-1])[0])"
)]
#[case("import socket; socket.socket().close(); print(1)")]
fn what_containment_refuses_is_not_the_students_fault(#[case] text: &str) {
    let Some(built) = python(text) else { return };
    let dialogue = built.talk(Launch::default(), &[]);
    let lacking = built.program().lacking(dialogue.trim_end_matches("[1]"));
    assert!(dialogue == "1\n[0]" || lacking.is_some(), "{dialogue}");
}
