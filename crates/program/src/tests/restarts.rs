//! A warm run is like a cold one on a terminal, and nothing reaches it from the run before.

use rstest::rstest;

use super::*;

const WARM: Launch = Launch { warm: true, seed: 0 };

#[rstest]
#[case::prompts("import sys\nprint('a', end='')\nprint(sys.stdin.readline(), input('b'))", &["1", "é"], "a<1>b<é>1\n é\n[0]")]
#[case::dropped("while True:\n  try: input('?')\n  except: open('log', 'a')\n  finally: print(__import__('os').listdir())", &["1"], "?<1>['game.py']\n?[waits]")]
#[case::input_goes_on_after_its_end("try: input()\nexcept EOFError: print(input('again'))", &[CONTROL_D, "x"], "<^D>again<x>x\n[0]")]
#[case::dropped_in_the_same_process("while True:\n  try: input('?')\n  except: print('no')", &["1"], "?<1>?[waits]")]
#[case::builtins("import builtins, sys; print(1); sys.stdout = None; builtins.print = 0", &[], "1\n[0]")]
#[case::replaced("import random, sys; print(random.randint(1, 1)); random.randint = sys.stdout = None", &[], "1\n[0]")]
#[case::hard_exit("import os; print(1); os._exit(4)", &[], "1\n[4]")]
#[case::environment("import os; print(os.getenv('A')); os.environ['A'] = 'a'; os.chdir('..')", &[], "None\n[0]")]
#[case::exit("print(__name__); exit(3)", &[], "__main__\n[3]")]
#[case::quit("import atexit; atexit.register(print, 'last'); quit('bye')", &[], "bye\nlast\n[1]")]
#[case::signal("import os; os.abort()", &[], "[-1]")]
#[case::closed("import os, sys; input(); sys.stdin.close(); os.close(1)", &[""], "<>[0]")]
#[case::modules("import math; print(hasattr(math, 'x')); math.x = 1", &[], "False\n[0]")]
#[case::threads("import threading, time\ndef f(): time.sleep(1); print(input())\nthreading.Thread(target=f).start()", &["x"], "<x>x\n[0]")]
#[case::terminal("import getpass, os, sys; print(sys.stdout.isatty(), os.get_terminal_size()[0], getpass.getpass('?'))", &["x"], "?<x>True 200 x\n[0]")]
#[case::depth("def f(n): return n and f(n - 1)\nprint(f(995))", &[], "0\n[0]")]
fn python_runs_alike(#[case] text: &str, #[case] lines: &[&str], #[case] expected: &str) {
    let Some(mut built) = python(text) else { return };
    assert_eq!(built.always(0, lines), expected);
}

#[test]
fn a_traceback_shows_only_the_program() {
    let helper = "import time\ndef f(): time.sleep('1')";
    let Some(mut built) = build(&[("game.py", "import helper\nhelper.f()"), ("helper.py", helper)])
    else {
        return;
    };
    let dialogue = built.always(0, &[]);
    let mut places: Vec<&str> =
        dialogue.lines().filter(|line| line.starts_with("  File")).collect();
    if built.program().recipe.python == Some(6) {
        // There, the end of a traceback cannot be cut off.
        places.retain(|place| !place.contains("_launcher"));
    }
    assert_eq!(
        places,
        ["  File \"game.py\", line 2, in <module>", "  File \"helper.py\", line 2, in f"]
    );
}

#[test]
fn a_programs_own_modules_start_afresh() {
    let files = [
        ("game.py", "import own\nown.seen.append(input())\nprint(own.seen)"),
        ("own.py", "seen = [input()]"),
    ];
    let Some(mut built) = build(&files) else { return };
    assert_eq!(built.always(0, &[]), "[waits]");
    assert_eq!(built.always(0, &["a", "b"]), "<a><b>['a', 'b']\n[0]");
}

#[test]
fn a_plain_python_program_needs_no_new_process() {
    let Some(mut built) = python("import os; print(os.getpid()); input()") else { return };
    for is_portable in [false, true] {
        built.set_portable(is_portable);
        let mut processes: Vec<String> = (0..120).map(|_| built.talk(WARM, &[])).collect();
        processes.dedup();
        assert_eq!(processes.len(), 3, "{processes:?}");
    }
}

#[test]
fn files_are_put_back() {
    let text = "import os, shutil
print(sorted(os.listdir()), open('a.txt').read(), os.listdir(os.environ['HOME']))
open('a.txt', 'w').write('new'); open('b.txt', 'w'); open(os.path.expanduser('~/c'), 'w')
os.mkdir('locked', 0)
if input(): shutil.rmtree(os.getcwd(), True)";
    let Some(mut built) = build(&[("game.py", text), ("a.txt", "old")]) else { return };
    for line in ["", "all"] {
        assert_eq!(built.always(0, &[line]), format!("['a.txt', 'game.py'] old []\n<{line}>[0]"));
    }
}

#[rstest]
#[case::scanners(
    r#"Scanner a = new Scanner(System.in); System.out.print("?"); say(a.nextInt() + a.nextInt());
       say(new Scanner(System.in).nextLine()); say(System.in.read()); say(System.in.available());"#,
    &["1 2", "é", "ab"], "?<1 2>3\n<é>é\n<ab>97\n2\n[0]")]
#[case::statics_and_exit(
    r#"say(++count); say(System.setProperty("x", "y")); try { System.exit(3); } finally { say("no"); }"#,
    &[], "1\nnull\n[3]")]
#[case::dropped(
    r#"say(new File("log").exists()); new FileWriter("log");
       while (true) try { new Scanner(System.in).next(); } catch (Throwable any) { say("no"); }"#,
    &[""], "false\n<>[waits]")]
#[case::closed(
    r#"Scanner a = new Scanner(System.in); say(a.next()); a.close();
       say(new Scanner(System.in).hasNext()); System.out.close(); say("no");"#,
    &["x"], "<x>x\nfalse\n[0]")]
#[case::console(r#"Console it = System.console(); say(it.readLine("%d?", 1)); say(it.readLine());"#, &["x", CONTROL_D], "1?<x>x\n<^D>null\n[0]")]
#[case::polling("while (System.in.available() == 0) sleep(10); say(System.in.read());", &["a"], "<a>97\n[0]")]
#[case::threads(r#"new Thread(() -> say(new Scanner(System.in).next())).start();"#, &["x"], "<x>x\n[0]")]
#[case::left_thread(
    r#"Thread it = new Thread(() -> { try { while (true) { sleep(9000); say("late"); } } catch (Exception e) {} });
       it.setDaemon(true); it.start(); say(it.getThreadGroup().activeCount()); System.in.read();"#,
    &[], "2\n[waits]")]
#[case::locale(r#"System.out.printf("%.1f", 0.5); Locale.setDefault(Locale.GERMANY);"#, &[], "0.5[0]")]
#[case::trace(
    r#"new Error("a").printStackTrace(); throw new Error("b");"#,
    &[], "java.lang.Error: a\n\tat Game.main(Game.java:1)\nException in thread \"main\" java.lang.Error: b\n\tat Game.main(Game.java:1)\n[1]")]
#[case::switches(
    r#"long big = 1L << 40; switch (count) { case 0: case 1: case 2: count += 1000; } switch (count) { case 1000: case 9: TimeUnit.DAYS.sleep(0); }
       Runtime.getRuntime().exit((int) (big >> 38));"#,
    &[], "[4]")]
fn java_runs_alike(#[case] main: &str, #[case] lines: &[&str], #[case] expected: &str) {
    let Some(mut built) = java(main, "static int count;") else { return };
    assert_eq!(built.always(0, lines), expected);
}

/// The program prints the id of its launcher, and then goes wrong in the way that it is told.
fn assert_recovers(mut built: Built) {
    let launcher = |built: &Built| built.talk(WARM, &[]);
    assert_eq!(launcher(&built), launcher(&built), "it was not restarted warm");
    for _ in 0..2 {
        for (line, how) in
            [("spin", Stuck::Spinning), ("sleep", Stuck::Sleeping), ("flood", Stuck::Flooding)]
        {
            let mut process = built.program().start(WARM).unwrap();
            process.answer(PATIENT).unwrap();
            process.type_line(line);
            let timeout = if how == Stuck::Flooding { PATIENT } else { Duration::from_millis(500) };
            assert_eq!(
                (process.answer(timeout).unwrap().state, process.guessed()),
                (State::Stuck(how), false)
            );
            drop(process);
            assert!(built.talk(WARM, &["fine"]).ends_with("\n<fine>[0]"));
        }
        built.set_portable(true);
    }
}

#[test]
fn python_recovers_from_a_hang_or_a_flood() {
    let text = "import os, time\nprint(os.getppid())\nhow = input()
while how == 'spin': pass
while how == 'sleep': time.sleep(1)
while how == 'flood': print('x' * 99)";
    python(text).into_iter().for_each(assert_recovers);
}

#[test]
fn java_recovers_from_a_hang_or_a_flood() {
    let main = r#"say(java.lang.management.ManagementFactory.getRuntimeMXBean().getName());
        String how = new Scanner(System.in).next();
        while (how.equals("spin")) {}
        while (how.equals("sleep")) sleep(1000);
        while (how.equals("flood")) say(how);"#;
    java(main, "").into_iter().for_each(assert_recovers);
}

#[test]
fn a_jvm_serves_any_number_of_dropped_runs() {
    let Some(built) = java("say(new Scanner(System.in).next()); System.in.read();", "") else {
        return;
    };
    (0..600).for_each(|_| assert_eq!(built.talk(WARM, &["x"]), "<x>x\n[waits]"));
}

#[cfg(target_os = "linux")]
#[rstest]
#[case("import subprocess; print(subprocess.Popen(['sleep', '99'], start_new_session=True).pid)")]
#[case(
    "import posix\nchild = posix.fork()\nif child: print(child)\nelse: posix.setsid(); posix.execv('/bin/sleep', ['sleep', '99'])"
)]
fn no_process_outlives_its_run(#[case] text: &str) {
    let Some(built) = python(text) else { return };
    let dialogue = built.talk(WARM, &[]);
    let id: u32 = dialogue.lines().next().unwrap().parse().unwrap();
    assert!(!fs::exists(format!("/proc/{id}")).unwrap());
}

#[cfg(target_os = "linux")]
#[rstest]
#[case::keys("import sys, tty; tty.setraw(0); print(sys.stdin.read(1))", "<x>x\n[0]")]
#[case::another_process("import os; os.system('head -n 1'); print(input())", "<x>x\n<y>y\n[0]")]
fn input_that_passes_the_launcher_by_is_still_seen(#[case] text: &str, #[case] expected: &str) {
    let Some(built) = python(text) else { return };
    assert_eq!(built.talk(WARM, &["x", "y"]), expected);
}
