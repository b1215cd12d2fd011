use rstest::rstest;

use super::*;

const PATIENT: Duration = Duration::from_secs(20);

fn shell(script: &str) -> Process {
    Process::start(crate::os::shell(script), None).unwrap()
}

fn answer(process: &mut Process) -> (String, State) {
    let answer = process.answer(PATIENT).unwrap();
    (answer.output, answer.state)
}

#[test]
fn a_pause_is_not_a_prompt() {
    let mut process = shell("printf a; sleep 0.3; printf 'b? '; read x; echo \"got $x\"");
    assert_eq!(answer(&mut process), ("ab? ".into(), State::Waiting));
    process.type_line("é");
    let ended = State::Exited(ExitStatus::default());
    assert_eq!(answer(&mut process), ("got é\n".into(), ended));
}

#[test]
fn no_answer_is_cut_short_or_mixed_with_the_next() {
    let mut process = shell("while read x; do echo $x; echo ${#x}; done");
    answer(&mut process);
    for line in (0..500).chain([4095, 4096, 20_000]).map(|length| "x".repeat(length)) {
        process.type_line(&line);
        assert_eq!(answer(&mut process).0, format!("{line}\n{}\n", line.len()));
    }
    process.end_input();
    assert!(matches!(answer(&mut process).1, State::Exited(_)));
}

#[rstest]
#[case("while :; do :; done", 0.3, Stuck::Spinning)]
#[case("sleep 100", 0.3, Stuck::Sleeping)]
#[case("yes", 20.0, Stuck::Flooding)]
#[case("for i in $(seq 40); do sleep 100 & done; wait", 20.0, Stuck::TooManyProcesses)]
fn it_says_how_a_program_is_stuck(#[case] script: &str, #[case] time: f64, #[case] how: Stuck) {
    let state = shell(script).answer(Duration::from_secs_f64(time)).unwrap().state;
    assert_eq!(state, State::Stuck(how));
}

#[rstest]
fn a_detached_child_ends_with_its_program(#[values("read x", "exit")] then: &str) {
    let mut process = shell(&format!("echo $(setsid sh -c 'sleep 100 >&- & echo $!'); {then}"));
    let pid: u32 = answer(&mut process).0.trim().parse().unwrap();
    drop(process);
    assert!(!std::fs::exists(format!("/proc/{pid}")).unwrap());
}

#[test]
fn a_wait_that_cannot_be_seen_is_guessed_and_says_so() {
    for (wiring, is_guessed) in [(Wiring::Terminal, false), (Wiring::Portable, true)] {
        let mut command = Command::new("sh");
        command.args(["-c", "sleep 0.3; printf '? '; read x"]);
        let mut process = Process::new(Launcher::spawn(command, None, wiring, None).unwrap(), None);
        assert_eq!(answer(&mut process), ("? ".into(), State::Waiting));
        assert_eq!(process.guessed(), is_guessed);
    }
}

#[test]
fn silence_that_is_taken_for_a_prompt_costs_time() {
    let launcher = Launcher::spawn(crate::os::shell("sleep 100"), None, Wiring::Portable, None);
    let mut process = Process::new(launcher.unwrap(), None);
    let timeout = Duration::from_millis(200);
    for _ in 0..2 {
        assert_eq!(process.answer(timeout).unwrap().state, State::Waiting);
        process.type_line("");
    }
    assert!(process.spent() >= timeout * 2, "{:?}", process.spent());
}
