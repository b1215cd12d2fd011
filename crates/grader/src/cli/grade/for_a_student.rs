//! What `grade` does for a student who checks their own work.

use std::env;
use std::path::{MAIN_SEPARATOR, Path};

use tictactoe_assignment::shell_word;
use tictactoe_common::text;
use tictactoe_gradebook::{Setting, TextOptions};

use super::options::{DEFAULT, Format, Options};
use crate::cli::kit::KitFolder;
use crate::cli::{IN_A_CHECKOUT, INSTALLED, note};

/// Longer lines are hard to read, even in a terminal that has room for them.
const WIDEST: usize = 100;

/// In a kit, its rubric and sample runs stand for those that the command line leaves out.
///
/// An instructor's run never uses a kit: not a class, and not Gradescope. Nor does a run that adds
/// to a folder of grades, which remembers its own settings.
pub fn use_kit(options: &mut Options) {
    let Some(kit) = options.assignment.and_then(KitFolder::around_here) else { return };
    let adds_to_grades = options.out.as_ref().is_some_and(|out| out.join("results.json").exists());
    if options.class.is_some() || options.format == Format::Gradescope || adds_to_grades {
        return;
    }
    let mut used = Vec::new();
    for (option, path) in
        [(&mut options.rubric, kit.rubric()), (&mut options.transcripts, kit.sample_runs())]
    {
        if option.is_none() {
            used.push(path.display().to_string());
            *option = Some(path);
        }
    }
    if !used.is_empty() {
        note(&format!("Using this kit's {}.", used.join(" and ")));
    }
}

/// How to lay out the report of one submission.
pub fn text_options(options: &Options) -> TextOptions {
    let columns = console::Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
    let width = columns.map_or(WIDEST, |columns| columns.min(WIDEST));
    TextOptions { width, verbose: options.verbose, play_command: play_command(options) }
}

/// The command that plays the submission just as it was graded.
fn play_command(options: &Options) -> Option<String> {
    let (assignment, path) = (options.assignment?, options.path.as_ref()?);
    let word = |path: &Path| shell_word(&path.to_string_lossy());
    let mut command = format!("{} play {} {}", program_name(options), assignment.id(), word(path));
    // `play` finds a kit's sample runs by itself.
    let in_the_kit = KitFolder::around_here(assignment).map(|kit| kit.sample_runs());
    if let Some(transcripts) = &options.transcripts
        && options.transcripts != in_the_kit
        && transcripts != Path::new(DEFAULT)
    {
        command += &format!(" --transcripts {}", word(transcripts));
    }
    if let Some(Setting::Named(timeout)) = &options.timeout {
        command += &format!(" --timeout {}", timeout.as_secs_f64());
    }
    if let Some(line) = options.run.as_ref().filter(|line| *line != DEFAULT) {
        command += &format!(" --run {}", shell_word(line));
    }
    Some(text::one_line(&command))
}

/// What the user types to start this program.
fn program_name(options: &Options) -> String {
    let folder = env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
    if options.checkout.is_some() {
        IN_A_CHECKOUT.to_owned()
    } else if folder == env::current_dir().ok() {
        format!(".{MAIN_SEPARATOR}{INSTALLED}")
    } else {
        INSTALLED.to_owned()
    }
}
