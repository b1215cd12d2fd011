//! Grading the two games against transcripts.

use anyhow::Result;
use tictactoe_grader::Games;
use tictactoe_grader::transcript::Transcript;

use super::Options;

pub fn grade(options: &Options) -> Result<bool> {
    let folder = options.transcripts.clone().unwrap_or(crate::root().join("tests/transcripts"));
    let transcripts = Transcript::read_all(&folder)?;
    let games = Games::build(crate::root())?;
    let mut passed = 0;
    for transcript in &transcripts {
        let play = if options.bless { Transcript::bless } else { Transcript::replay };
        match play(transcript, games.path(transcript.assignment), options.timeout)?.failure {
            None => {
                passed += 1;
                println!("pass  {}", transcript.name());
            }
            Some(failure) => {
                let place = format!("{}:{}", transcript.path.display(), failure.line);
                println!("fail  {place}: {}\n{}", failure.reason, failure.diff);
            }
        }
    }
    println!("{passed} of {} passed", transcripts.len());
    Ok(passed == transcripts.len())
}
