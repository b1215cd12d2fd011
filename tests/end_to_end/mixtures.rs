//! The referee against generated programs, whose right verdicts are known.
//!
//! A *mixture* has one harmless habit of each group in `tests/mixtures/habits.toml`, and at most
//! one fault of `faults.toml`. A slice of them runs with the other tests, and all of them with
//!
//! ```sh
//! cargo test --workspace --test end_to_end all_mixtures -- --ignored --nocapture
//! ```

mod catalogue;
mod draw;
mod mixture;
mod source;

use std::collections::BTreeMap;
use std::env;
use std::path::Path;

use rayon::prelude::*;
use rstest::rstest;
use tempfile::tempdir;
use tictactoe_tests::{grader, lacks};

use catalogue::{Catalogue, Feature};
use mixture::{Error, ErrorKind, Mixture};
use source::Language;

const SEED: u64 = 1;

/// Reducing a mixture takes about twenty gradings, so only the first few that fail are reduced.
const REDUCED: usize = 3;

#[test]
#[ignore = "takes several minutes"]
fn all_mixtures() {
    assert!(!lacks("python3") && !lacks("javac"), "the mixtures need Python and Java");
    let seed = env::var("MIXTURES_SEED").map_or(SEED, |seed| seed.parse().expect("a number"));
    let catalogue = Catalogue::read();
    let mixtures = draw::mixtures(&catalogue, seed);
    let failures = failures(&catalogue, &mixtures);

    let is_blame = |error: &Error| error.kind == ErrorKind::FalseBlame;
    let blamed = failures.iter().filter(|errors| errors.iter().any(is_blame)).count();
    let without_error = mixtures.len() - failures.len();
    let share = 100.0 * without_error as f64 / mixtures.len() as f64;
    println!(
        "{without_error} of {} mixtures have no error ({share:.1}%), and {blamed} are falsely blamed.",
        mixtures.len()
    );
    assert!(blamed == 0 && share >= 98.0, "none may be falsely blamed, and 98% must have no error");
}

#[test]
fn a_slice_of_the_python_mixtures_has_no_error() {
    if !lacks("python3") {
        assert_slice_has_no_error(Language::Python, 16);
    }
}

#[test]
fn a_slice_of_the_java_mixtures_has_no_error() {
    if !lacks("javac") {
        assert_slice_has_no_error(Language::Java, 2);
    }
}

#[rstest]
#[case::boards_that_touch("assignment.project3 board.cell-by-cell shown.twice")]
#[case::one_prompt_for_all_questions(
    "assignment.project3 asking.helper-with-one-prompt fault.who-starts-is-asked-once"
)]
#[case::the_handouts_question_above_the_prompt(
    "assignment.project3 asking.helper-with-one-prompt fault.the-wrong-side-starts"
)]
#[case::two_names_at_one_prompt(
    "assignment.assignment9 asking.helper-with-one-prompt names.asked opponent.number-of-players \
     pieces.own-words"
)]
#[case::two_questions_with_the_word_first(
    "assignment.project3 opening.offers-the-rules starter.only-yes"
)]
#[case::colour_codes_in_a_debugging_line(
    "assignment.assignment9 debug.cells screen.coloured-marks"
)]
#[case::a_blank_line_from_the_helper_that_draws(
    "assignment.assignment9 asking.on-the-next-line board.underlined printing.slowly \
     fault.no-first-board"
)]
#[case::a_bare_prompt_in_a_second_copy_of_the_game(
    "assignment.project3 computer-says.it-thinks empty.keys prompt.name-only retry.recursion \
     series.first-game-apart shown.before-each-prompt starter.yes-or-no structure.a-copy-for-each-side"
)]
#[case::a_prompt_that_looks_like_a_board(
    "assignment.assignment9 empty.keys names.marks prompt.name-only starter.in-turns"
)]
#[case::a_stray_line_that_shifts_a_row(
    "assignment.assignment9 board.closing-rule computer.wins-and-blocks computer-says.its-cell \
     debug.remark-on-the-centre empty.keys opponent.yes-or-no pieces.own-words typing.letter-and-digit"
)]
#[case::a_letter_past_the_last_row(
    "assignment.assignment9 typing.letter-and-digit fault.a-cell-past-the-edge-crashes"
)]
#[case::one_winner_above_a_scoreboard(
    "assignment.assignment9 result.by-mark totals.table fault.one-side-is-always-named"
)]
#[case::a_false_win_that_is_counted(
    "assignment.assignment9 starter.in-turns totals.above-the-question fault.a-bent-line-wins"
)]
#[case::a_mark_that_covers_a_cells_name(
    "assignment.project3 empty.keys level.menu prompt.name-only shown.before-each-prompt \
     starter.shall-i typing.letter-and-digit"
)]
#[case::an_unseen_tie_that_shows_otherwise_in_a_later_game(
    "assignment.project3 debug.noise fault.a-full-board-never-ends"
)]
#[case::anything_else_leaves("again.named-key assignment.assignment9 fault.no-plays-again")]
#[case::the_computer_gives_a_cells_name(
    "assignment.project3 computer-says.its-cell typing.named fault.the-computer-names-another-cell"
)]
#[case::a_stray_line_above_boards_that_touch(
    "assignment.project3 board.bare computer-says.it-thinks debug.remark-on-the-centre empty.keys \
     level.menu retry.recursion shown.twice starter.first-or-second"
)]
#[case::two_menus_that_end_alike(
    "again.numbers asking.helper-with-one-prompt assignment.project3 level.words names.marks \
     starter.menu typing.pair-from-0 fault.a-tie-is-not-announced"
)]
#[case::a_first_board_that_is_drawn_by_lines_of_its_own(
    "assignment.project3 board.tabs-and-stars debug.cells structure.inline"
)]
#[case::a_score_that_looks_like_a_row(
    "again.numbers answers.asked-until-valid assignment.assignment9 debug.remark-on-the-centre \
     names.marks typing.two-prompts fault.yes-ends-the-run"
)]
#[case::a_prompt_that_looks_like_a_last_row(
    "assignment.assignment9 board.closing-rule empty.nothing prompt.press-enter retry.recursion \
     shown.last-below-the-result fault.a-ninth-move-win-is-a-tie-too"
)]
#[case::a_second_drawing_beside_the_result(
    "assignment.assignment9 debug.cells empty.underscore level.menu opponent.menu result.swedish \
     shown.last-below-the-result fault.letters-cost-the-turn"
)]
#[case::the_computer_of_the_extra_game_wins_the_toss(
    "again.project3 answers.asked-until-valid assignment.assignment9 banner.welcome board.bare \
     computer-says.its-cell debug.counter empty.keys epilogue.drawn-above farewell.come-again \
     names.asked opening.project3 opponent.menu prompt.counted refusal.silent result.by-mark \
     retry.draws-again screen.coloured-marks shown.twice starter.coin totals.above-the-question \
     typing.named"
)]
#[case::a_refused_answer_is_no_way_to_another_game(
    "again.assignment9 answers.asked-until-valid asking.helper-with-one-prompt \
     assignment.project3 names.asked opening.menu starter.only-yes"
)]
#[case::the_level_is_asked_for_again_and_the_starter_is_not(
    "assignment.project3 level.menu set-up.each-game starter.menu fault.who-starts-is-asked-once"
)]
#[case::a_board_with_quotes_offers_nothing(
    "again.named-key assignment.assignment9 debug.cells empty.keys typing.named"
)]
#[case::a_move_is_not_typed_at_an_opening_question(
    "again.assignment9 announcing.line-for-each-side assignment.project3 banner.example-game \
     board.underlined computer.rolls-until-free computer-says.it-thinks empty.nothing \
     epilogue.game-over farewell.exit level.menu opening.press-enter pieces.own-words \
     printing.helper refusal.alarming result.assignment9 retry.second-prompt set-up.each-game \
     shown.last-below-the-result structure.a-copy-for-each-side typing.two-prompts \
     fault.the-board-is-not-cleared"
)]
#[case::the_computer_covers_a_name_in_every_first_game(
    "again.named-key announcing.line-for-each-side answers.asked-until-valid \
     asking.helper-with-one-prompt assignment.project3 board.bare computer-says.its-cell \
     debug.no-winner-yet empty.keys epilogue.drawn-above farewell.exit names.asked \
     opening.press-enter opponent.number-of-players pieces.x-or-o printing.indented-in-colour \
     prompt.offers-to-quit refusal.silent result.assignment9 retry.draws-again series.menu \
     shown.last-below-the-result totals.table typing.named fault.the-wrong-side-starts"
)]
#[case::the_menu_after_a_game_ends_like_that_of_who_starts(
    "again.numbers announcing.one-line assignment.project3 board.cell-by-cell \
     computer.rolls-until-free computer-says.its-cell empty.keys epilogue.length \
     farewell.press-enter names.marks opening.press-enter opponent.number-of-players \
     pieces.own-words printing.indented-in-colour prompt.counted refusal.silent \
     result.loser-first screen.clear-command series.recursion shown.before-each-prompt \
     starter.menu structure.a-copy-for-each-side totals.above-the-question typing.named"
)]
#[case::a_count_of_moves_in_the_winners_line(
    "again.named-key announcing.line-for-each-side assignment.assignment9 banner.welcome \
     board.cell-by-cell computer-says.its-cell debug.noise empty.keys epilogue.win-or-lose \
     farewell.goodbye opening.offers-the-rules opponent.yes-or-no pieces.own-words \
     prompt.offers-to-quit refusal.by-cause result.by-mark retry.recursion series.menu \
     shown.last-below-the-result starter.coin structure.inline totals.after-each-game \
     typing.named fault.one-side-is-always-named"
)]
#[case::the_rows_of_two_drawings_are_no_board(
    "again.numbers announcing.one-line answers.asked-until-valid asking.helper \
     assignment.assignment9 banner.key debug.no-winner-yet empty.keys farewell.press-enter \
     level.menu names.colours opening.project3 opponent.menu prompt.name-only refusal.silent \
     result.assignment9 retry.recursion screen.clear-command series.menu shown.twice starter.coin \
     totals.sentence typing.named"
)]
#[case::words_between_rows_are_no_frame(
    "again.numbers announcing.one-line assignment.project3 banner.example-game board.bare \
     computer.rolls-until-free computer-says.it-thinks debug.late-remark empty.underscore \
     epilogue.drawn-above farewell.press-enter level.menu opening.menu opponent.yes-or-no \
     pieces.small-letters printing.helper prompt.press-enter refusal.by-cause \
     result.winner-is-nobody retry.recursion screen.clear-command series.menu \
     starter.first-or-second typing.two-prompts"
)]
fn habits_that_mislead_together_cause_no_error(#[case] names: &str) {
    if !lacks("python3") {
        let catalogue = Catalogue::read();
        assert_eq!(failures(&catalogue, &[Mixture::named(&catalogue, names)]).len(), 0);
    }
}

#[test]
fn a_letter_of_a_cells_name_is_not_taken_for_a_mark() {
    let names = "assignment.assignment9 banner.welcome board.closing-rule debug.standard-error \
        empty.keys epilogue.game-over farewell.press-enter language.java opening.press-enter \
        pieces.own-words prompt.press-enter result.winner-is-nobody retry.draws-again \
        screen.coloured-marks series.first-game-apart set-up.each-game shown.last-below-the-result \
        starter.coin typing.letter-and-digit fault.no-choice-of-pieces";
    if !lacks("javac") {
        let catalogue = Catalogue::read();
        assert_eq!(failures(&catalogue, &[Mixture::named(&catalogue, names)]).len(), 0);
    }
}

fn assert_slice_has_no_error(language: Language, length: usize) {
    let catalogue = Catalogue::read();
    let mut mixtures = draw::mixtures(&catalogue, SEED);
    mixtures.retain(|mixture| mixture.language() == language);
    assert_eq!(failures(&catalogue, &mixtures[..length]).len(), 0);
}

/// Grades the mixtures, and prints and returns the errors of each that has some.
fn failures(catalogue: &Catalogue, mixtures: &[Mixture]) -> Vec<Vec<Error>> {
    let errors_of =
        |mixture: &Mixture| mixture.errors(catalogue, grader(), tempdir().unwrap().path());
    let mut failing: Vec<_> =
        mixtures.par_iter().map(|mixture| (mixture, errors_of(mixture))).collect();
    failing.retain(|(_, errors)| !errors.is_empty());

    for (index, (mixture, errors)) in failing.iter().enumerate() {
        let mut shown = (*mixture).clone();
        if index < REDUCED {
            let is_same =
                |error: &Error| (error.check, error.kind) == (errors[0].check, errors[0].kind);
            shown = shown.reduced(catalogue, |plainer| errors_of(plainer).iter().any(is_same));
        }
        let name = shown.language().file_name().replace('.', "-");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mixture-{index}-{name}"));
        println!("{}: {shown}", folder.display());
        for error in shown.errors(catalogue, grader(), &folder) {
            println!("    {error}");
        }
    }
    failing.into_iter().map(|(_, errors)| errors).collect()
}

#[test]
fn every_pair_of_habits_that_can_meet_does_so_in_a_correct_program() {
    let catalogue = Catalogue::read();
    let mixtures = draw::mixtures(&catalogue, SEED);
    let correct: Vec<&Mixture> =
        mixtures.iter().filter(|mixture| mixture.fault.is_none()).collect();
    let programs_with = |habit: &Feature| -> Vec<bool> {
        correct.iter().map(|mixture| mixture.habit(&habit.group) == habit.name).collect()
    };
    let habits: Vec<_> =
        catalogue.habits.iter().map(|habit| (habit, programs_with(habit))).collect();

    for (a, with_a) in &habits {
        assert!(with_a.contains(&true), "no program has {}.{}", a.group, a.name);
        for (b, with_b) in habits.iter().filter(|(b, _)| b.group < a.group) {
            let have_met = with_a.iter().zip(with_b).any(|(a, b)| *a && *b);
            assert!(
                have_met != cannot_meet(&catalogue, a, b),
                "{}.{} and {}.{} have met: {have_met}",
                a.group,
                a.name,
                b.group,
                b.name
            );
        }
    }
}

/// Whether the two rule out each other, or leave some group without a habit.
fn cannot_meet(catalogue: &Catalogue, a: &Feature, b: &Feature) -> bool {
    let mut groups: Vec<Vec<&Feature>> = catalogue.groups().map(Vec::from_iter).collect();
    let mut settled = vec![a, b];
    // A group with one habit left has settled on it, and that may rule out more.
    for _ in 0..3 {
        for group in &mut groups {
            group.retain(|habit| settled.iter().all(|other| habit.fits(other)));
        }
        settled = groups.iter().filter(|group| group.len() == 1).map(|group| group[0]).collect();
    }
    !a.fits(b) || groups.iter().any(Vec::is_empty)
}

#[test]
fn there_are_500_mixtures_and_each_fault_changes_the_source() {
    let catalogue = Catalogue::read();
    let mixtures = draw::mixtures(&catalogue, SEED);
    assert!(mixtures.len() >= 500);
    for faulty in mixtures.iter().filter(|mixture| mixture.fault.is_some()) {
        let correct = Mixture { fault: None, ..faulty.clone() };
        assert!(faulty.source(&catalogue) != correct.source(&catalogue), "{faulty}");
    }
}

/// Otherwise one habit would undo another, and their pair would not be tested.
#[test]
fn no_two_groups_replace_the_same_part() {
    let catalogue = Catalogue::read();
    let mut owners = BTreeMap::new();
    for habit in &catalogue.habits {
        for part in habit.text.keys().chain(habit.python.keys()).chain(habit.java.keys()) {
            let owner = *owners.entry(part).or_insert(&habit.group);
            assert_eq!(*owner, habit.group, "both replace {part}");
        }
    }
}
