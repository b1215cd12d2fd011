//! A launcher says where the program prints, waits, crashes and hangs.

use rstest::rstest;

use super::*;
use tictactoe_common::site::Site;

/// Such as `ask:2 main:7`.
fn calls(site: &Option<Site>) -> String {
    let frames = site.iter().flat_map(Site::frames);
    frames.map(|frame| format!("{}:{}", frame.function, frame.line)).collect::<Vec<_>>().join(" ")
}

/// Each piece of output after its site, and where each answer stopped. It is the same warm and cold.
fn trace(built: &Built, lines: &[&str]) -> String {
    let traces = [true, true, false].map(|warm| {
        let mut run = built.program().start(Launch { warm, seed: 0 }).unwrap();
        let mut trace = String::new();
        for line in lines {
            let answer = run.answer(PATIENT).unwrap();
            let mut output = answer.output.clone();
            for (start, site) in answer.printed.iter().rev().filter(|(_, site)| site.is_some()) {
                output.insert_str(*start, &format!("({})", calls(site)));
            }
            let is_waiting = answer.state == State::Waiting;
            trace += &format!("{}[{}]", if is_waiting { &output } else { "" }, calls(&answer.site));
            run.type_line(line);
        }
        trace
    });
    assert!(traces.iter().all(|trace| *trace == traces[0]), "{traces:#?}");
    traces[0].clone()
}

#[test]
fn python_says_where_it_prints_reads_and_crashes() {
    let text = "def ask(prompt):
    return [input(prompt) for _ in 'x'][0]
def turn():
    print('a', 'b')
    if ask('?') == 'again': turn()
    1 / 0
print('hi')
turn()";
    let Some(built) = python(text) else { return };
    let turn = "(turn:4 :8)a b\n(ask:2 turn:5 :8)?[ask:2 turn:5 :8]";
    assert_eq!(trace(&built, &["again", "", ""]), format!("(:7)hi\n{turn}{turn}[turn:6 :8]"));
}

#[test]
fn output_that_the_program_holds_back_has_no_site() {
    let text =
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('a')\ninput()";
    let Some(built) = python(text) else { return };
    assert_eq!(trace(&built, &[""]), "a\n[:4]");
}

#[test]
fn java_says_where_it_prints_reads_and_crashes() {
    let members = r#"
        static Scanner in = new Scanner(System.in);
        static void turn() { say("a");
            System.out.printf("%s?", "move");
            if (in.next().equals("again")) turn();
            throw new Error(); }"#;
    let Some(built) = java("turn();", members) else { return };
    let turn = "(say:1 turn:3 main:1)a\n(turn:4 main:1)move?[turn:5 main:1]";
    assert_eq!(trace(&built, &["again", "x", ""]), format!("{turn}{turn}[turn:6 main:1]"));
}

#[rstest]
#[case(&[("game.py", "import lib.ask"), ("lib/ask.py", "input()")], "lib/ask.py")]
#[case(&[("mine (1).java", "package a; public class Game { public static void main(String[] a) throws Exception { System.in.read(); } }")], "mine (1).java")]
fn a_site_names_the_students_file(#[case] files: &[(&str, &str)], #[case] name: &str) {
    let Some(built) = build(files) else { return };
    let answer = built.program().start(Launch::default()).unwrap().answer(PATIENT).unwrap();
    assert_eq!(answer.site.unwrap().innermost().file, name);
}

fn hang(built: &Built) -> String {
    let mut run = built.program().start(Launch::default()).unwrap();
    run.answer(PATIENT).unwrap();
    run.type_line("go");
    let answer = run.answer(Duration::from_millis(500)).unwrap();
    assert!(matches!(answer.state, State::Stuck(_)), "{answer:?}");
    calls(&answer.site)
}

#[rstest]
#[case::spin("sum(range(n))")]
#[case::flood("print('x' * 99)")]
#[case::sleep("__import__('time').sleep(n)")]
fn a_python_hang_is_at_its_loop(#[case] work: &str) {
    let text = format!(
        "def is_free(n):
    for _ in range(3):
        {work}
def move():
    while not is_free(1000):
        pass
while True:
    input()
    move()"
    );
    let Some(built) = python(&text) else { return };
    assert_eq!(hang(&built), "move:5 :9");
}

#[test]
fn a_java_hang_is_at_its_loops_condition() {
    let members = "
        static boolean isFree(int cell) { for (int n = 0; n < 9; n++) cell += n; return cell < 0; }
        static void move() { int cell;
            do {
                cell = new Random().nextInt(9);
            } while (!isFree(cell)); }";
    let Some(built) = java("while (System.in.read() > 0) move();", members) else { return };
    assert_eq!(hang(&built), "move:6 main:1");
}

#[rstest]
#[case::dice("while cell < 9: cell = random.randint(0, 8)", true)]
#[case::counting("while cell >= 0: cell += 1", false)]
#[case::sleeping("while cell < 9: time.sleep(100); cell = random.randint(0, 8)", false)]
fn only_a_loop_that_rolls_dice_is_stuck_at_half_time(#[case] work: &str, #[case] is_early: bool) {
    let text = format!("import random, time\ncell = int(input())\nprint('full')\n{work}");
    let Some(built) = python(&text) else { return };
    let mut run = built.program().start(Launch::default()).unwrap();
    run.answer(PATIENT).unwrap();
    run.type_line("0");
    let (before, timeout) = (run.spent(), Duration::from_secs(1));
    let answer = run.answer_unless_rolling_dice(timeout).unwrap();
    assert!(matches!(answer.state, State::Stuck(_)), "{answer:?}");
    assert_eq!(answer.output, "full\n");
    assert_eq!(run.spent() - before < timeout, is_early);
}
