//! The verdicts that do not come from playing, and the rules that tie them to those that do.

use anyhow::Result;
use tictactoe_assignment::{Assignment, Check, Language, Status, Verdict};

use crate::source::{self, SourceFile};
use crate::{Program, methods};

/// To pass any one of these, a program has to play a game to its end.
const NEED_A_WHOLE_GAME: [Check; 5] =
    [Check::Wins, Check::Tie, Check::Occupied, Check::Replay, Check::Tally];

/// A look inside one program, after it has been played.
pub struct Inspection<'a> {
    /// The handout that it follows.
    pub assignment: Assignment,
    /// Its source, which is empty if none was found.
    pub files: &'a [SourceFile],
    /// Whether the source builds.
    pub build: Build<'a>,
    /// The most lines that `short-functions` allows.
    pub longest_function: usize,
}

/// What became of a program's source.
#[derive(Clone, Copy)]
pub enum Build<'a> {
    /// The grader built it, and can call its methods.
    Built(&'a Program),
    /// It is started by a command of the user's.
    ByCommand,
    /// It does not compile.
    Failed,
}

impl Inspection<'_> {
    /// Returns a verdict for every check of the assignment, in order. `played` has those that
    /// come from playing.
    pub fn complete(&self, mut played: Vec<Verdict>) -> Result<Vec<Verdict>> {
        played.retain(|verdict| !verdict.check.reads_source());
        let all = Check::all(self.assignment);
        let mut read = Vec::new();
        for &check in all.iter().filter(|check| check.reads_source()) {
            read.push(self.read(check, &mut played)?);
        }
        let mut verdicts = [played, read].concat();
        verdicts.sort_by_key(|verdict| all.iter().position(|&check| check == verdict.check));
        withhold_extra_credit(&mut verdicts);
        if self.is_readable() && source::is_untouched_starter(self.files) {
            give_nothing(&mut verdicts);
        }
        Ok(verdicts)
    }

    fn read(&self, check: Check, played: &mut [Verdict]) -> Result<Verdict> {
        let has_failed = matches!(self.build, Build::Failed);
        // The other rules still count, or a syntax error would lift their deductions.
        let earns_points = matches!(check, Check::Methods | Check::ShortFunctions);
        if has_failed && (earns_points || !self.is_readable()) {
            let verdict = Verdict::new(check, Status::Skip, "The program does not compile.");
            return Ok(verdict.hidden_by(Check::Runs));
        }
        if !self.is_readable() {
            let message = "The source rules can be read only in Java and Python.";
            return Ok(Verdict::new(check, Status::Review, message));
        }
        if check == Check::Methods {
            let program = if let Build::Built(program) = self.build { Some(program) } else { None };
            return methods::judge(played, self.files, program);
        }
        Ok(source::check_rule(check, self.files, self.longest_function))
    }

    fn is_readable(&self) -> bool {
        let language = self.files.first().map(|file| file.language);
        matches!(language, Some(Language::Java | Language::Python))
    }
}

/// Short functions earn extra credit only in a game that plays.
fn withhold_extra_credit(verdicts: &mut [Verdict]) {
    let games = || verdicts.iter().filter(|verdict| NEED_A_WHOLE_GAME.contains(&verdict.check));
    if games().any(|verdict| verdict.status == Status::Pass) {
        return;
    }
    let is_played = |verdict: &&Verdict| !verdict.check.reads_source();
    let failure = verdicts.iter().filter(is_played).find(|verdict| {
        verdict.status == Status::Fail
            && verdict.hidden_by.is_none()
            && verdict.check != Check::Dialogue
    });
    let (status, cause) = match failure {
        Some(failure) => (Status::Skip, failure.check),
        None => (Status::Review, Check::Runs),
    };
    for verdict in verdicts {
        let is_extra = matches!(verdict.check, Check::ShortFunctions | Check::OnePlayer);
        if is_extra && verdict.status == Status::Pass {
            let message = "Extra credit needs a game that plays to its end, and none was seen.";
            *verdict = Verdict::new(verdict.check, status, message).hidden_by(cause);
        }
    }
}

/// What a starter does right is not the student's work, and it leaves nothing to review.
fn give_nothing(verdicts: &mut [Verdict]) {
    let is_the_cause =
        |verdict: &&Verdict| verdict.status == Status::Fail && verdict.hidden_by.is_none();
    let cause = verdicts.iter().find(is_the_cause).map(|verdict| verdict.check);
    for verdict in verdicts.iter_mut().filter(|verdict| verdict.status != Status::Fail) {
        *verdict = Verdict::new(verdict.check, Status::Skip, "No code has been written yet.");
        verdict.hidden_by = cause;
    }
}
