//! A second opinion on what the checks found, from what the program's words seem to mean.
//!
//! [`opinion`] is asked only about a difference that a check has already seen, and [`suspicion`]
//! can only ask for a review. So no word can fail a program by itself.

use tictactoe_assignment::Check;
use tictactoe_core::{Outcome, Player};

use super::claim::Claim;
use super::lexicon;
use super::question::{Question, Topic};
use crate::experiment::{Ending, Fault, Fit, Flaw, Puzzle, Reason};
use crate::interface::Opponent;
use crate::observations::{Observations, Results};
use crate::prose;
use crate::record::{Excerpt, SIDES, Trial};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opinion {
    Stands,
    Unsure,
    Excused,
}

pub(crate) fn opinion(check: Check, fault: &Fault, excerpt: &Excerpt) -> Opinion {
    match fault {
        Fault::AfterChoosing(_, fault) => opinion(check, fault, excerpt),
        Fault::NoComputer if check != Check::OnePlayer => {
            // It may be reached by an answer that the referee did not think of.
            let mut lines = excerpt.exchanges().iter().flat_map(|screen| &screen.lines);
            if lines.any(|line| lexicon::COMPUTER.are_in(&prose::words(line))) {
                Opinion::Unsure
            } else {
                Opinion::Stands
            }
        }
        Fault::WrongEnding(ending, flaw) => wrong_ending(ending, flaw),
        Fault::EndsEarly { ending, fit, has_left } => early_end(check, ending, *fit, *has_left),
        Fault::NoFails { asked, .. } => {
            // A bare prompt may take a command that only the program's manual names.
            let question = Question::read(asked);
            let is_bare = question.offers.is_empty() && question.topic == Topic::Other;
            // A match may set up game after game, and ask about another only when it is won.
            let is_a_set_up = matches!(question.topic, Topic::First | Topic::Piece | Topic::Name);
            let last_line = asked.iter().rfind(|line| prose::has_words(line));
            let last_words = last_line.map_or(Vec::new(), |line| prose::words(line));
            // "Anything else to leave" offers every answer that was tried.
            let offers_an_unknown_way_out = question.offers_to_quit().is_empty()
                && lexicon::QUIT.are_in(&last_words)
                && !lexicon::OTHER.are_in(&last_words);
            if is_bare && !question.is_about_going_on()
                || is_a_set_up && !question.asks_to_play_again()
                || offers_an_unknown_way_out
            {
                Opinion::Unsure
            } else {
                Opinion::Stands
            }
        }
        Fault::StarterNotAskedAgain { asked, between, .. } => {
            // Sides that are chosen once may rightly be kept, and a later game may ask in other words.
            let topic = |screen: &Vec<String>| Question::read(screen).topic;
            if topic(asked) == Topic::Piece
                || between.iter().any(|screen| topic(screen) == Topic::First)
            {
                Opinion::Excused
            } else {
                Opinion::Stands
            }
        }
        Fault::NoChoiceOfPieces(screens) => {
            let has_an_item = |screen: &Vec<String>| {
                let question = Question::read(screen);
                question.is_a_menu()
                    && question.offers.len() > 2
                    && !question.offers_with(lexicon::PIECE).is_empty()
            };
            if screens.iter().any(has_an_item) { Opinion::Unsure } else { Opinion::Stands }
        }
        // A question such as "Who would have thought it?" offers nothing.
        Fault::NoOtherGame { question: Some(question), .. }
            if !Question::read(std::slice::from_ref(question)).is_about_going_on() =>
        {
            Opinion::Excused
        }
        Fault::NoNumberIsATotal { changing, .. } => {
            // They may be spelled out, or drawn as strokes.
            let may_count = |line: &String| {
                lexicon::NUMBERS.are_in(&prose::words(line))
                    || ["|||", "***", "///"].iter().any(|strokes| line.contains(strokes))
            };
            if changing.iter().any(may_count) { Opinion::Unsure } else { Opinion::Stands }
        }
        Fault::SwappedTotals { said, .. } => {
            let is_of_losses = |word: &String| lexicon::LOSES.has(word) || word.starts_with("loss");
            let mut words = said.iter().flat_map(|line| prose::words(line));
            if words.any(|word| is_of_losses(&word)) { Opinion::Excused } else { Opinion::Stands }
        }
        _ => Opinion::Stands,
    }
}

fn wrong_ending(ending: &Ending, flaw: &Flaw) -> Opinion {
    let claim = Claim::of(&ending.news, &ending.names, ending.opponent);
    let side = ending.winner.as_ref().map(|winner| winner.side);
    let names_the_winner = side.is_some_and(|side| claim.winners.contains(&side));
    let names_the_loser = side.is_some_and(|side| claim.winners.contains(&side.other()));
    let speaks_of_a_win = claim.is_a_win || !claim.winners.is_empty();
    // "You win", said to whoever has just moved.
    let addresses_the_winner = claim.is_addressed && ending.opponent == Opponent::Human;
    let excused_if = |is_excused| if is_excused { Opinion::Excused } else { Opinion::Stands };
    match flaw {
        Flaw::AsksForAMove | Flaw::ComputerMovesAgain | Flaw::Breaks => Opinion::Stands,
        // The computer's last move was not shown, so it may not have been a winning one.
        _ if side.is_some() && ending.is_inferred && !speaks_of_a_win => Opinion::Excused,
        Flaw::CalledATie { .. } | Flaw::OnlyWordsOfATie { .. } if claim.is_a_tie => Opinion::Stands,
        Flaw::CalledATie { has_own_words: true } if !speaks_of_a_win => Opinion::Unsure,
        Flaw::CalledATie { .. } => excused_if(speaks_of_a_win),
        Flaw::OnlyWordsOfATie { has_own_words } => excused_if(speaks_of_a_win || *has_own_words),
        Flaw::CalledTheOthersWin => excused_if(names_the_winner && !names_the_loser),
        Flaw::NamesOnlyTheLoser if names_the_loser => Opinion::Stands,
        Flaw::NamesOnlyTheLoser if names_the_winner => Opinion::Excused,
        Flaw::NamesOnlyTheLoser => Opinion::Unsure,
        Flaw::NoWinnerNamed if is_foreign(ending, &claim) => Opinion::Unsure,
        Flaw::NoWinnerNamed => excused_if(names_the_winner || addresses_the_winner),
        Flaw::CalledAWin => excused_if(claim.is_a_tie && claim.winners.is_empty()),
        Flaw::WordedAsAWin => excused_if(claim.is_a_tie || !speaks_of_a_win),
        Flaw::NoTieAnnounced => excused_if(claim.is_a_tie),
    }
}

/// Whether wins have words of their own, in a language that the lexicon does not know, to judge by
/// the ties. They may mean "you win".
fn is_foreign(ending: &Ending, claim: &Claim) -> bool {
    ending.opponent == Opponent::Human
        && *claim == Claim::default()
        && ending.tie_words.as_ref().is_some_and(|words| !lexicon::TIE.are_in(words))
}

/// An early end is a fault in any case. Its words only say whether of `wins` or of `tie`.
fn early_end(check: Check, ending: &Ending, fit: Fit, has_left: bool) -> Opinion {
    let claim = Claim::of(&ending.news, &ending.names, ending.opponent);
    let speaks_of_a_win = claim.is_a_win || !claim.winners.is_empty();
    let is_for_this_check = match fit {
        Fit::Certain => true,
        _ if check == Check::OnePlayer => true,
        _ if claim.is_a_tie != speaks_of_a_win => claim.is_a_tie == (check == Check::Tie),
        _ => fit == Fit::Likely,
    };
    let is_over = has_left
        || claim.is_a_tie
        || speaks_of_a_win
        || Question::read(&ending.news).is_about_going_on();
    match (is_for_this_check, is_over) {
        (false, _) => Opinion::Excused,
        (true, true) => Opinion::Stands,
        (true, false) => Opinion::Unsure,
    }
}

/// A reason for a person to look at a check in which no comparison found anything wrong.
pub(crate) fn suspicion(check: Check, observations: &Observations) -> Option<Reason> {
    match check {
        Check::Wins | Check::Tie => observations.all_setups().find_map(|setup| {
            let results = Results::learn(setup);
            let is_odd = |trial: &&Trial| {
                is_oddly_announced(check, &results, setup.interface.opponent, trial)
            };
            let trial = setup.games.iter().find(is_odd)?;
            let lines = results.announcement(trial).into_iter().map(|line| line.text).collect();
            Some(Reason::Unclear(Puzzle::OddResult(lines), trial.excerpt()))
        }),
        Check::FirstPlayer => odd_starter(observations),
        Check::Replay => odd_yes(observations),
        _ => None,
    }
}

fn is_oddly_announced(check: Check, results: &Results, opponent: Opponent, trial: &Trial) -> bool {
    let Some(outcome) = trial.game.outcome() else { return false };
    if trial.game.ends_unseen() || (outcome == Outcome::Tie) != (check == Check::Tie) {
        return false;
    }
    let news: Vec<String> = results.news(trial).into_iter().map(|line| line.text).collect();
    let claim = Claim::of(&news, &results.names, opponent);
    match outcome {
        // Only a scoreboard sets this "Player 1 wins" apart from that after the other side's wins.
        Outcome::Win(side)
            if claim.winners.is_empty()
                && claim.is_a_win
                && names_one_player(results, trial)
                && results.adds_only_numbers_to(trial, Outcome::Win(side.other())) =>
        {
            true
        }
        // "You win" may be said to whichever person has just moved.
        Outcome::Win(side)
            if claim.winners.is_empty()
                && !(claim.is_addressed && opponent == Opponent::Human)
                && results.differs_only_in_scores(trial, side.other()) =>
        {
            true
        }
        Outcome::Win(side) if claim.winners.is_empty() => {
            // What every end says is no result.
            let own: Vec<String> =
                results.announcement(trial).into_iter().map(|line| line.text).collect();
            Claim::of(&own, &results.names, opponent).is_a_tie
                && !claim.is_a_win
                && !results.has_seen(Outcome::Tie)
                && !results.names(trial, side)
        }
        Outcome::Win(side) => !claim.winners.contains(&side),
        Outcome::Tie if claim.is_a_tie => false,
        // The checks have seen this, and put it down to the three cells that wrongly win.
        Outcome::Tie
            if SIDES.iter().any(|&side| results.is_announced_as(trial, Outcome::Win(side))) =>
        {
            false
        }
        Outcome::Tie => {
            let own: Vec<String> = results
                .announcement(trial)
                .iter()
                .flat_map(|line| prose::words(&line.text))
                .collect();
            let only_says_goodbye =
                !own.is_empty() && own.iter().all(|word| lexicon::GAME_OVER.has(word));
            only_says_goodbye
                || !claim.winners.is_empty()
                    && claim.winners.iter().all(|&side| side == claim.winners[0])
        }
    }
}

/// Whether a line without numbers speaks of one player, such as "Player 1" or a name that was typed.
fn names_one_player(results: &Results, trial: &Trial) -> bool {
    results.announcement(trial).iter().any(|line| {
        let words = prose::words(&line.text);
        let names = ["player1", "player2"].into_iter().chain(lexicon::NAMES);
        let players = names.filter(|name| words.contains(&name.to_lowercase()));
        players.count() == 1 && prose::numbers(&line.text).is_empty()
    })
}

/// Both answers to the question of who starts seem to work the other way round.
fn odd_starter(observations: &Observations) -> Option<Reason> {
    let index = observations.branches.as_ref()?.step?;
    for setup in &observations.setups {
        let step = &setup.interface.way_in[index];
        let question = Question::read(&step.asked.lines);
        let offer = question.offers.iter().find(|offer| offer.key == step.answer)?;
        let computer_should_start = question.favours_the_computer(offer)?;
        if question.topic != Topic::First
            || computer_should_start == (setup.starter() == Player::Two)
        {
            return None;
        }
    }
    let step = &observations.interface().way_in[index];
    let puzzle =
        Puzzle::OddAnswer { asked: step.asked.prompt().to_owned(), answer: step.answer.clone() };
    Some(Reason::Unclear(puzzle, observations.main().first_game().beginning()))
}

/// Another game is started by what seems to be a no, and the run is ended by what seems to be a yes.
fn odd_yes(observations: &Observations) -> Option<Reason> {
    let replay = observations.replay.as_ref()?;
    let (yes, no) = (replay.yes.last()?, replay.way_out()?);
    let asked = yes.before.ending();
    let question = Question::read(&asked.lines);
    let answer = yes.answer.clone()?;
    let is_swapped = question.offers_to_quit().iter().any(|offer| offer.key == answer)
        && question.offers_to_go_on().iter().any(|offer| Some(&offer.key) == no.answer.as_ref());
    let puzzle = Puzzle::OddAnswer { asked: asked.prompt().to_owned(), answer };
    is_swapped.then(|| Reason::Unclear(puzzle, yes.excerpt()))
}
