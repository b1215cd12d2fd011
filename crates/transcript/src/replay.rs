//! Playing a transcript against a game.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use similar::TextDiff;

use super::Transcript;
use super::format::{Step, Typed, render};
use tictactoe_common::{files, text};
use tictactoe_process::{Answer, Process, State};

/// A case is blessed only if this many more runs print the same.
const BLESSING_REPEATS: usize = 12;

/// What happened when a transcript was played.
#[derive(Debug)]
pub struct Replay {
    /// What the game printed, with what was typed as `<<text>>`.
    pub dialogue: String,
    /// How that differs from the transcript, if it does.
    pub failure: Option<Failure>,
}

/// The first difference between a transcript and a run.
#[derive(Debug)]
pub struct Failure {
    /// The line of the file, counted from 1.
    pub line: usize,
    /// What went wrong, starting with its kind, such as `wrong output` or `timed out`.
    pub reason: String,
    /// The expected (`-`) and actual (`+`) lines around it.
    pub diff: String,
}

impl Transcript {
    /// Types this case into `game`, one line each time that it waits, until the first difference.
    pub fn replay(&self, game: &Path, timeout: Duration) -> Result<Replay> {
        let (actual, state) = self.run(game, timeout, true)?;
        let (dialogue, expected) = (render(&actual), render(&self.steps[..actual.len()]));
        let differs = dialogue != expected;
        let reason = self.bad_ending(&actual, state).or(differs.then(|| "wrong output".to_owned()));
        let failure = reason.map(|reason| self.failure(reason, &expected, &dialogue));
        Ok(Replay { dialogue, failure })
    }

    /// Rewrites the expected output from the typed lines. A run that does not end properly, or
    /// that changes from one time to the next, is a failure and leaves the file alone.
    pub fn bless(&self, game: &Path, timeout: Duration) -> Result<Replay> {
        let (actual, state) = self.run(game, timeout, false)?;
        let dialogue = render(&actual);
        let mut reason = self.bad_ending(&actual, state);
        for _ in 0..BLESSING_REPEATS {
            if reason.is_none() && render(&self.run(game, timeout, false)?.0) != dialogue {
                reason = Some("not repeatable: add --seed or --computer-moves to args".to_owned());
            }
        }
        if reason.is_none() && dialogue != self.dialogue() {
            files::write_atomically(&self.path, (self.header_text.clone() + &dialogue).as_bytes())?;
        }
        let failure = reason.map(|reason| self.failure(reason, &self.dialogue(), &dialogue));
        Ok(Replay { dialogue, failure })
    }

    fn run(
        &self,
        game: &Path,
        timeout: Duration,
        stop_at_difference: bool,
    ) -> Result<(Vec<Step>, State)> {
        let mut command = Command::new(game);
        command.args(&self.header.args).env("NO_COLOR", "1");
        let mut process = Process::start(command, None)?;
        let mut actual = Vec::new();
        loop {
            let expected = &self.steps[actual.len()];
            let Answer { output, state, .. } = process.answer(timeout)?;
            let typed = if state == State::Waiting { expected.typed.clone() } else { None };
            let step = Step { output, typed };
            let differs =
                render(std::slice::from_ref(&step)) != render(std::slice::from_ref(expected));
            let next = if stop_at_difference && differs { None } else { step.typed.clone() };
            actual.push(step);
            match next {
                Some(Typed::Line(line)) => process.type_line(&line),
                Some(Typed::EndOfInput) => process.end_input(),
                None => return Ok((actual, state)),
            }
        }
    }

    fn bad_ending(&self, actual: &[Step], state: State) -> Option<String> {
        let unused = self.steps.len() - actual.len();
        match state {
            State::Stuck(how) => Some(format!("timed out: the game {how}")),
            State::Exited(status)
                if !status.success() && status.code() != Some(self.header.exit) =>
            {
                Some(format!("crashed: the game stopped with {status}"))
            }
            State::Exited(_) if unused > 0 => {
                Some(format!("ended early, with {} still to type", text::count(unused, "line")))
            }
            State::Exited(status) if status.code() != Some(self.header.exit) => {
                Some(format!("wrong exit code: expected {}, got 0", self.header.exit))
            }
            State::Waiting if unused == 0 => {
                Some("still asking for input after the last typed line".to_owned())
            }
            State::Exited(_) | State::Waiting => None,
        }
    }

    fn failure(&self, reason: String, expected: &str, actual: &str) -> Failure {
        let same = expected.lines().zip(actual.lines()).take_while(|(a, b)| a == b).count();
        let last = self.dialogue().lines().count();
        let line = self.header_text.lines().count() + last.min(same + 1);
        let shown = |dialogue: &str| {
            let lines = dialogue.lines().skip(same.saturating_sub(10)).take(60);
            lines.map(|line| text::printable(&text::clip(line, 200)) + "\n").collect::<String>()
        };
        let diff = TextDiff::from_lines(shown(expected), shown(actual))
            .iter_all_changes()
            .map(|change| format!("{} {}", change.tag(), change.value()))
            .collect();
        Failure { line, reason, diff }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rstest::rstest;

    use super::super::format::parse;
    use super::*;

    fn replay(script: &str) -> Option<Failure> {
        let text =
            format!("+++\ntitle = 't'\nargs = ['-c', '{script}']\n+++\nHi\nGo? <<y>>\nBye\n");
        let transcript =
            parse(Path::new("t.txt"), tictactoe_assignment::Assignment::Project3, &text).unwrap();
        transcript.replay(Path::new("sh"), Duration::from_millis(500)).unwrap().failure
    }

    #[rstest]
    #[case(r#"echo Hi; printf "Go? "; read x; echo Ciao"#, 7, "wrong output")]
    #[case(r#"echo Hi; printf "Go?"; read x; echo Bye"#, 6, "wrong output")]
    #[case("echo Hi", 6, "ended early")]
    #[case(r#"echo Hi; printf "Go? "; read x; echo Bye; read x"#, 7, "still asking for input")]
    #[case(r#"echo Hi; printf "Go? "; read x; echo Bye; exit 101"#, 7, "crashed")]
    #[case("echo Hi; kill -9 $$", 6, "crashed")]
    #[case("sleep 100", 5, "timed out")]
    fn failures_are_told_apart(#[case] script: &str, #[case] line: usize, #[case] kind: &str) {
        let failure = replay(script).unwrap();
        assert!(failure.reason.starts_with(kind), "{failure:?}");
        assert_eq!(failure.line, line);
    }

    #[test]
    fn trailing_spaces_do_not_count() {
        assert!(replay(r#"echo "Hi  "; printf "Go? "; read x; echo Bye"#).is_none());
    }

    #[test]
    fn the_diff_has_the_typed_input_in_place() {
        let failure = replay(r#"echo Hi; printf "Go? "; read x; echo Ciao"#).unwrap();
        assert_eq!(failure.diff, "  Hi\n  Go? <<y>>\n- Bye\n+ Ciao\n");
    }
}
