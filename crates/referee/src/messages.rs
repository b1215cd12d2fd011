//! Every sentence that the referee says. Each is made from what an experiment saw, and no more.

use std::path::Path;

use tictactoe_assignment::{Assignment, Board, Check, Language, Message};
use tictactoe_common::text::{self, count};
use tictactoe_core::{Cell, Line};

use crate::experiment::{
    Difference, Divergence, Effect, Ending, Fault, Flaw, Puzzle, Remark, Starts,
};
use crate::observations::{ObstacleKind, Stage};
use crate::record::{Excerpt, Mistake, State};
use crate::strategy::Computer;

/// A program in quite other words differs in every line, and a few are enough to see that.
const MOST_DIFFERENCES: usize = 12;

const PRINT_THE_TOTALS: &str = "Count the wins and ties, and print the totals at the end.";

/// What was seen.
pub(crate) fn fault(fault: &Fault, excerpt: &Excerpt) -> Message {
    let (end, state) = (excerpt.end(), &excerpt.end().state);
    let last_typed = line(end.typed());
    match fault {
        Fault::Unplayable(kind) => unplayable(*kind, excerpt),
        Fault::AfterChoosing(choice, inner) => {
            say(format!("This is with {} chosen. ", listed(choice)))
                .and(self::fault(inner, excerpt))
        }

        Fault::BreaksInGame(typed, board) => with_position(
            format!("After the move {}", entry(typed)),
            Some(board),
            &format!(", the program {state}."),
        ),
        Fault::BreaksAfterResult => say(format!("After the end of a game, the program {state}.")),
        Fault::BreaksOnLeaving => {
            say(format!("Told to stop with {last_typed}, the program {state}."))
        }

        Fault::NoFirstBoard(1) => say("The first move is asked for before any board is shown."),
        Fault::NoFirstBoard(game) => say(format!(
            "In game {game} of a run, the first move is asked for without showing the new board."
        )),
        Fault::ComputerMoveNotShown => {
            say("A move is asked for, but no board shows where the computer has moved.")
        }
        Fault::MarkNotShown { typed, cell } => say(format!(
            "The move {} should mark {}. It is taken, but no mark is shown.",
            entry(typed),
            cell_name(*cell)
        )),
        Fault::WrongBoard { typed, cell, mover, shown } => {
            let start = format!(
                "The move {} should add one mark, for {mover} in {}, but the board then shows ",
                entry(typed),
                cell_name(*cell)
            );
            with_board(start, shown, ".")
        }
        Fault::NoBoardAfterMove(typed) => say(format!(
            "After {}, the next move is asked for without showing the board.",
            entry(typed)
        )),
        Fault::NoLastBoard(typed) => say(format!(
            "After {} the game is over, but its last position is not shown.",
            entry(typed)
        )),

        Fault::WrongEnding(ending, flaw) => wrong_ending(ending, flaw, state),
        Fault::EndsEarly { ending, .. } => {
            let start = format!(
                "After {} nobody has three in a row and the board is not full",
                entry(&ending.typed)
            );
            let end = match &ending.announcement[..] {
                [] => ", but the game stops.".to_owned(),
                lines => {
                    format!(", but the game stops and says {}.", quoted(&lines[0]))
                }
            };
            with_position(start, ending.board.as_ref(), &end)
        }
        Fault::EndsWithAFreeCell(board) => {
            with_board("The game ends at ", board, ", with a cell still free.")
        }

        Fault::FreeCellRefused { typed, cell } => {
            let what = if end.waits() { "does not take it".to_owned() } else { state.to_string() };
            say(format!(
                "{} is {}, which is on the board and free, but the program {what}.",
                entry(typed),
                cell_name(*cell)
            ))
        }
        Fault::MistakeNotRefused { typed, mistake, in_a_row, effect: seen } => {
            let kind = match mistake {
                Mistake::Taken { .. } => "a taken cell",
                Mistake::OffBoard { .. } => "off the board",
                Mistake::Half => "half a position",
                Mistake::Garbled { .. } | Mistake::Stray(_) => "not a position",
            };
            let nth = if *in_a_row > 1 {
                format!(" and is bad entry {in_a_row} in a row")
            } else {
                String::new()
            };
            let start = format!(
                "Typing {}, which is {kind}{nth}, should make the program ask again, but ",
                entry(typed)
            );
            say(start).and(effect(seen, state))
        }

        Fault::NoGameEnds => {
            say("No game ever ends, even on a full board, so nothing comes after one.")
        }
        Fault::BreaksBeforeAnotherGame => {
            say(format!("No other game can be played: after the first, the program {state}."))
        }
        Fault::NoOtherGame { after_a_tie, question } => {
            let kind = if *after_a_tie { "a tie" } else { "a win" };
            say(match question {
                Some(question) => format!(
                    "After {kind} the program prints {} and ends without waiting for an answer.",
                    quoted(question)
                ),
                None => format!("After {kind} the program ends without offering another game."),
            })
        }
        Fault::OfferedYesFails { offered, works } => say(format!(
            "The question offers {} for another game, but that starts none; {} does.",
            line(offered),
            line(works)
        )),
        Fault::OfferedNoFails { offered, works } => say(format!(
            "The question offers {} for stopping, but the program goes on; {} stops it.",
            line(offered),
            line(works)
        )),
        Fault::OldMarksStay(board) => with_board(
            "The next game should begin on an empty board, but the last game's marks are still there: ",
            board,
            ".",
        ),
        Fault::YesFails { typed, asked } => {
            let what = if end.waits() { "asks that again".to_owned() } else { state.to_string() };
            say(format!(
                "After a game the program says {}. Typing {} starts no other game: the program {what}.",
                quoted(prompt(asked)),
                line(typed)
            ))
        }
        Fault::NoFails { typed, asked } => say(format!(
            "Typing {} at {} does not end the program, and no other answer that was tried does.",
            line(typed),
            quoted(prompt(asked))
        )),
        Fault::RestartsUnasked => say("After a game the program starts another without asking."),
        Fault::NoFailsLater { games, typed } => say(format!(
            "Typing {} ends the program after one game, but after {games} it goes on to {}.",
            line(typed),
            quoted(end.prompt())
        )),
        Fault::YesFailsLater { games } if end.waits() => say(format!(
            "After game {games} of a run, the answer that starts another game elsewhere only brings {} again.",
            quoted(end.prompt())
        )),
        Fault::YesFailsLater { games } => say(format!(
            "After game {games} of a run no other game can be played: the program {state}."
        )),
        Fault::LaterGameGoesWrong { game, effect: seen } => {
            say(format!("Game {game} of a run goes wrong in a way that no first game did: "))
                .and(effect(seen, state))
        }

        Fault::NoComputer => {
            say("No computer plays in this game: the moves of both sides are asked for.")
        }
        Fault::ComputerNeverMoves => {
            say("The computer makes no move: only the moves that are typed appear on the board.")
        }
        Fault::NoChoiceOfStarter(starter) => {
            say(format!("The user cannot choose who moves first: {}.", starts(starter)))
        }
        Fault::StarterFollowsFrom(asked) => say(format!(
            "The user is not asked who should move first: that follows from the answer to {}.",
            quoted(asked)
        )),
        Fault::AnswersStartAlike { asked, answers: [one, other], starter } => say(format!(
            "Whether the answer to {} is {} or {}, {}.",
            quoted(asked),
            line(one),
            line(other),
            starts(starter)
        )),
        Fault::AnswerGivesNoGame { asked, answer } => {
            let what = if end.waits() { String::new() } else { format!(": the program {state}") };
            say(format!(
                "After the answer {} to {}, no game can be played{what}.",
                line(answer),
                quoted(asked)
            ))
        }
        Fault::StarterVaries { asked, answer } => say(format!(
            "After the answer {} to {}, the human starts some games and the computer others.",
            line(answer),
            quoted(asked)
        )),
        Fault::WrongStarter { asked, answer, starter, game } => {
            let when = if *game > 1 {
                format!("In game {game} of a run, after")
            } else {
                "After".to_owned()
            };
            say(format!(
                "{when} the answer {} to {}, {starter} moves first, which is not what was chosen.",
                line(answer),
                quoted(asked)
            ))
        }
        Fault::StarterNotAskedAgain { game, .. } => {
            say(format!("Game {game} of a run begins without asking who should move first."))
        }

        Fault::ComputerPasses(typed) => say(format!(
            "After {} no new mark of the computer's is shown, and the program waits for input.",
            entry(typed)
        )),
        Fault::ComputerBreaks(typed, board) => {
            let start = format!("After {} it is the computer's turn", entry(typed));
            with_position(start, board.as_ref(), &format!(", but the program {state}."))
        }
        Fault::ComputerOverwrites(typed, board) => with_board(
            format!("After {} the board shows ", entry(typed)),
            board,
            ": the computer has taken a cell of the human's.",
        ),
        Fault::ComputerMisplays(typed, board) => with_board(
            format!(
                "After {} each side should have one more mark, but the board shows ",
                entry(typed)
            ),
            board,
            ".",
        ),
        Fault::ComputerAnnouncesAnotherCell { said, cell, typed } => say(format!(
            "The program says {}, but the computer's mark is in {}, which is typed as {}.",
            quoted(said),
            cell_name(*cell),
            entry(typed)
        )),
        Fault::ComputerNeverVaries => say(format!(
            "The computer's moves are not random: a position came again at least {} times, and it always made the same move as before.",
            Computer::ENOUGH_REPEATS
        )),
        Fault::ComputerShuns(cell) => say(format!(
            "The computer never took {}, which was free on at least {} of its turns.",
            cell_name(*cell),
            Computer::ENOUGH_TURNS
        )),

        Fault::NoChoiceOfPieces(_) => {
            say("The game begins without letting the players choose their characters.")
        }
        Fault::BreaksOnPiece => say(format!("The program {state} before the first move.")),
        Fault::PieceIgnored { asked, typed, shown } => {
            let start = format!(
                "The answer {} to {} does not give that player that character: the game begins ",
                line(&typed[0]),
                quoted(asked)
            );
            with_board(start, shown, ".")
        }
        Fault::PieceCannotWin(board) => with_position(
            "Three in a row".to_owned(),
            board.as_ref(),
            " does not end the game as it does with other characters.",
        ),
        Fault::ClashStops(piece) => say(format!(
            "When the second player asks for {} too, the program should ask again, but it {state}.",
            line(piece)
        )),
        Fault::ClashAccepted { piece, times, shown } => {
            let when = if *times > 1 {
                format!(", after asking for it {times} times")
            } else {
                String::new()
            };
            let start = format!(
                "The second player gets the first player's {}{when}. After a move each, the board shows ",
                line(piece)
            );
            with_board(start, shown, ".")
        }

        Fault::WrongTotals { sides, counts, missing, said: lines } => {
            let played = results(sides, *counts);
            if lines.is_empty() {
                return say(format!("After {played}, the program prints no totals."));
            }
            let names = [
                format!("{}'s wins", sides[0]),
                format!("{}'s wins", sides[1]),
                "the ties".to_owned(),
            ];
            let missing: Vec<String> = missing
                .iter()
                .map(|&kind| format!("{} for {}", counts[kind], names[kind]))
                .collect();
            say(format!(
                "After {played}, the program prints {}. It should show {}.",
                said(lines),
                missing.join(" and ")
            ))
        }
        Fault::NoNumberIsATotal { sides, counts, .. } => say(format!(
            "After {}, the totals of wins and ties are not among what the program prints.",
            results(sides, *counts)
        )),
        Fault::SwappedTotals { sides, counts, said: lines } => say(format!(
            "After {}, the program prints {}. Each side's wins stand beside the other's name.",
            results(sides, *counts),
            said(lines)
        )),

        Fault::OtherDialogue(differences) => dialogue(differences),
    }
}

/// How far a check's faults reach, where that helps to find them. `tried` counts its experiments.
pub(crate) fn extent(faults: &[&Divergence], tried: usize) -> Option<String> {
    let lines = wrong_lines(faults);
    match &faults.first()?.fault {
        Fault::WrongEnding(Ending { winner: Some(_), .. }, _) if lines == 16 => {
            Some("This happens for every way to win.".to_owned())
        }
        Fault::WrongEnding(Ending { winner: Some(_), .. }, _) if lines > 0 => {
            Some(format!("This was seen for {lines} of the 16 ways to win (eight for each side)."))
        }
        Fault::MistakeNotRefused { .. } if faults.len() < tried => {
            Some(format!("The grader tried {tried} such entries, and {} went wrong.", faults.len()))
        }
        _ => None,
    }
}

/// How many of the 16 lines went wrong before the ninth move.
fn wrong_lines(faults: &[&Divergence]) -> usize {
    let mut lines = Vec::new();
    for divergence in faults {
        if let Fault::WrongEnding(Ending { winner: Some(winner), marks: ..9, .. }, _) =
            &divergence.fault
            && !lines.contains(&(winner.side, winner.line))
        {
            lines.push((winner.side, winner.line));
        }
    }
    lines.len()
}

/// A few words that are the same for all programs that fail alike, so that they can be marked together.
pub(crate) fn symptom(faults: &[&Divergence]) -> &'static str {
    let mut fault = &faults[0].fault;
    if let Fault::AfterChoosing(_, inner) = fault {
        fault = inner;
    }
    match (fault, &faults[0].excerpt.end().state) {
        (Fault::OtherDialogue(differences), _) if differences.len() < 3 => "a line or two differ",
        (Fault::OtherDialogue(_), _) => "several lines differ",
        (_, State::Crashed(_)) => "crashes",
        (_, State::Hung(_)) => "hangs",
        (Fault::Unplayable(ObstacleKind::Unfinished(_)), _) => "is unfinished",
        (
            Fault::Unplayable(ObstacleKind::EarlyResult { .. })
            | Fault::EndsEarly { .. }
            | Fault::EndsWithAFreeCell(_),
            _,
        ) => "ends a game too early",
        (Fault::Unplayable(_), _) => "cannot be played",
        (Fault::NoFirstBoard(_), _) => "shows no first board",
        (Fault::NoLastBoard(_), _) => "shows no last board",
        (Fault::NoBoardAfterMove(_) | Fault::ComputerMoveNotShown, _) => "leaves out a board",
        (Fault::MarkNotShown { .. } | Fault::WrongBoard { .. }, _) => "draws a wrong board",
        (Fault::WrongEnding(ending, flaw), _) => match flaw {
            Flaw::AsksForAMove if ending.winner.is_none() => "goes on when the board is full",
            Flaw::AsksForAMove if wrong_lines(faults) <= 4 => "misses a few lines",
            Flaw::AsksForAMove => "misses many lines",
            Flaw::ComputerMovesAgain | Flaw::Breaks => "lets the computer move after a win",
            Flaw::CalledATie { .. } | Flaw::OnlyWordsOfATie { .. } => "calls a win a tie",
            Flaw::CalledTheOthersWin | Flaw::NamesOnlyTheLoser => "names the wrong winner",
            Flaw::NoWinnerNamed => "names no winner",
            Flaw::CalledAWin | Flaw::WordedAsAWin => "calls a tie a win",
            Flaw::NoTieAnnounced => "announces no tie",
        },
        (Fault::FreeCellRefused { .. }, _) => "refuses a free cell",
        (Fault::MistakeNotRefused { effect: Effect::BoardChanges(_), .. }, _) => {
            "takes the bad move"
        }
        (Fault::MistakeNotRefused { effect: Effect::TurnPasses(_), .. }, _) => "passes the turn",
        (Fault::MistakeNotRefused { .. }, _) => "does not recover",
        (Fault::NoGameEnds, _) => "never ends a game",
        (Fault::NoOtherGame { .. }, _) => "offers no other game",
        (Fault::OfferedYesFails { .. } | Fault::OfferedNoFails { .. }, _) => {
            "does not take the answer that it offers"
        }
        (Fault::OldMarksStay(_) | Fault::LaterGameGoesWrong { .. }, _) => {
            "keeps something of the last game"
        }
        (Fault::YesFails { .. } | Fault::YesFailsLater { .. }, _) => "starts no other game",
        (Fault::NoFails { .. } | Fault::NoFailsLater { .. } | Fault::RestartsUnasked, _) => {
            "does not stop"
        }
        (Fault::NoComputer | Fault::ComputerNeverMoves | Fault::ComputerPasses(_), _) => {
            "makes no move for the computer"
        }
        (Fault::NoChoiceOfStarter(_) | Fault::StarterFollowsFrom(_), _) => {
            "does not ask who starts"
        }
        (Fault::StarterNotAskedAgain { .. }, _) => "asks only once",
        (
            Fault::AnswersStartAlike { .. }
            | Fault::AnswerGivesNoGame { .. }
            | Fault::StarterVaries { .. }
            | Fault::WrongStarter { .. }
            | Fault::PieceIgnored { .. },
            _,
        ) => "does not obey the answer",
        (Fault::ComputerOverwrites(..) | Fault::ComputerMisplays(..), _) => "makes an illegal move",
        (Fault::ComputerAnnouncesAnotherCell { .. }, _) => "announces another cell",
        (Fault::ComputerNeverVaries, _) => "always plays alike",
        (Fault::ComputerShuns(_), _) => "never takes one cell",
        (Fault::NoChoiceOfPieces(_), _) => "does not ask for characters",
        (Fault::PieceCannotWin(_), _) => "lets only some characters win",
        (Fault::ClashStops(_) | Fault::ClashAccepted { .. }, _) => {
            "does not refuse a character that is taken"
        }
        (Fault::WrongTotals { said, .. }, _) if said.is_empty() => "prints no totals",
        (Fault::NoNumberIsATotal { .. }, _) => "prints no totals",
        (Fault::WrongTotals { .. } | Fault::SwappedTotals { .. }, _) => "prints wrong totals",
        // The other faults end in a crash or a hang.
        _ => "crashes",
    }
}

/// What a beginner should do about it, where the fault points to that. It gives no solution.
pub(crate) fn next_step(
    assignment: Assignment,
    divergence: &Divergence,
    is_endless: bool,
) -> Option<String> {
    let language = language(&divergence.excerpt);
    let is_java = language == Some(Language::Java);
    let has_printed = !divergence.excerpt.end().prompt().is_empty();
    let has_ended = divergence.excerpt.end().state == State::Ended;
    let step = match &divergence.fault {
        Fault::Unplayable(ObstacleKind::Unfinished(stage)) => match (stage, assignment) {
            (Stage::Start, Assignment::Assignment9) if has_printed => {
                "In main, ask each player for a character."
            }
            (Stage::Start, Assignment::Assignment9) => {
                "Call main, and make it ask each player for a character."
            }
            (Stage::Start, Assignment::Project3) => {
                "Make main ask whether to play, and then start a game."
            }
            (Stage::Yes, _) if is_java => {
                "Start a game on that answer. Compare strings with equals, not ==."
            }
            (Stage::Yes, _) => "Start a game on that answer: look at how the answer is compared.",
            (Stage::Questions, _) => "Print the empty board.",
            (Stage::Board, _) => "After the board, ask for a move.",
            (Stage::MoveAskedFor, _) => "Put the move on the board, and print the board again.",
            (Stage::MoveShown, _) => "Ask for moves in a loop, so that the two sides take turns.",
        },
        Fault::Unplayable(ObstacleKind::EarlyResult { is_a_tie: false, .. }) => {
            "Make sure that three blank cells do not count as three in a row."
        }
        Fault::Unplayable(ObstacleKind::EarlyResult { is_a_tie: true, .. }) => {
            "Call a tie only when every cell is taken."
        }
        Fault::Unplayable(ObstacleKind::MoveNotShown) => {
            "Store the mark (with =, not ==) in the board, then print that board."
        }
        Fault::Unplayable(ObstacleKind::TripleMark(..)) if language == Some(Language::Python) => {
            "Give each row its own list: [[\" \"] * 3] * 3 repeats one list three times."
        }
        Fault::Unplayable(ObstacleKind::TripleMark(..)) => {
            "Give each row of the board its own array."
        }
        Fault::Unplayable(ObstacleKind::SameMark) => {
            "Pass the turn to the other player after each move."
        }
        Fault::Unplayable(ObstacleKind::MarkLost) => "Keep one board for the whole game.",
        Fault::NoComputer | Fault::ComputerNeverMoves => "Make the computer take its turn.",
        Fault::WrongEnding(Ending { winner: Some(_), .. }, Flaw::AsksForAMove) if is_endless => {
            "After each move, check for three in a row and end the game."
        }
        Fault::WrongEnding(Ending { winner: Some(winner), .. }, Flaw::AsksForAMove) => {
            return Some(format!(
                "Make sure that your test for a win finds {}.",
                line_name(winner.line)
            ));
        }
        Fault::WrongEnding(Ending { winner: None, .. }, Flaw::AsksForAMove | Flaw::Breaks) => {
            "End the game as a tie as soon as the board is full."
        }
        Fault::WrongEnding(_, Flaw::ComputerMovesAgain) => {
            "Check for a win after the human's move, before the computer moves."
        }
        Fault::WrongEnding(Ending { marks: 9, .. }, Flaw::CalledATie { .. }) => {
            "Call a tie only if the board is full and nobody has won."
        }
        Fault::MistakeNotRefused { mistake, .. } => match mistake {
            Mistake::Taken { .. } => "Keep asking the same player until the cell is free.",
            Mistake::OffBoard { .. } => {
                "Keep asking the same player until the position is on the board."
            }
            _ => "Keep asking the same player until what is typed is a position.",
        },
        Fault::NoOtherGame { question: Some(_), .. } if is_java => {
            "Read the answer. After nextInt(), nextLine() gives the rest of the old line."
        }
        Fault::NoOtherGame { .. } => "After each game, ask whether to play again.",
        Fault::YesFails { .. } if is_java && has_ended => {
            "Start another game on that answer. Compare strings with equals, not ==."
        }
        Fault::OldMarksStay(_) => "Empty the board before each game.",
        Fault::NoChoiceOfStarter(_) | Fault::StarterNotAskedAgain { .. } => {
            "Before each game, ask who should move first."
        }
        Fault::NoChoiceOfPieces(_) => "Ask each player for a character.",
        Fault::ClashAccepted { .. } => {
            "Keep asking Player 2 until the character is not Player 1's."
        }
        Fault::NoNumberIsATotal { .. } => PRINT_THE_TOTALS,
        Fault::WrongTotals { said, .. } if said.is_empty() => PRINT_THE_TOTALS,
        Fault::WrongTotals { .. } => "Make each total go up by one for each game of its kind.",
        _ => return None,
    };
    Some(step.to_owned())
}

/// What the referee could not make out, for a person to look at.
pub(crate) fn puzzle(puzzle: &Puzzle, excerpt: &Excerpt) -> String {
    match puzzle {
        Puzzle::NoWayIn => {
            let end = excerpt.end();
            let asked = if end.waits() { end.prompt() } else { last_question(excerpt) };
            format!(
                "The grader found no way to play a game: nothing that it typed at {} led to moves that it could follow on a board. Play it by hand.",
                quoted(asked)
            )
        }
        Puzzle::UnreadBoard => {
            "The last board of a game is drawn in a way that the grader cannot read.".to_owned()
        }
        Puzzle::NoWayToAnotherGame(asked) => {
            format!("The grader found no way from {} into another game.", quoted(asked))
        }
        Puzzle::NoOtherStarter(asked) => format!(
            "The grader found no answer to {} that lets the other side start.",
            quoted(asked)
        ),
        Puzzle::NoOtherPiece => {
            "The program seems to ask for a character, but the grader could play with only one."
                .to_owned()
        }

        Puzzle::OddResult(lines) => format!(
            "At the end of this game the program says {}. The grader cannot tell whether that is the right result.",
            said(lines)
        ),
        Puzzle::OddAnswer { asked, answer } => format!(
            "The answer {} to {} seems to do the opposite of what the question says.",
            line(answer),
            quoted(asked)
        ),
    }
}

/// A check's title is its message, unless less than that was seen.
pub(crate) fn pass(check: Check, remarks: &[&Remark]) -> String {
    let mut message = format!("{}.", check.title());
    let mut notes = String::new();
    for remark in remarks {
        match remark {
            Remark::NeverToldToStop => message = "It builds, starts, and plays.".to_owned(),
            Remark::OnlyStarts => message = "It builds and starts.".to_owned(),
            Remark::TieOnlyCounted => message = "A full board without a line is counted as a tie in the totals.".to_owned(),
            Remark::NoTieIsPossible => message = "No game was called a tie wrongly. Against this computer the grader could reach no tie.".to_owned(),
            Remark::OnePieceChosen => message = "One player chooses a character, and the other gets a different one.".to_owned(),
            Remark::LinesReached(lines) => notes += &format!(" Play could reach {lines} of the 16 ways to win."),
            Remark::AsksPastTheEndOfInput => notes += " If its input is closed with Ctrl-D, it never ends. That costs no points.",
            Remark::CrashesAfterNonsense(excerpt) => {
                let end = excerpt.end();
                notes += &format!(" After the answer {}, which it does not offer, it {}. That costs no points.", line(end.typed()), end.state);
            }
        }
    }
    message + &notes
}

fn unplayable(kind: ObstacleKind, excerpt: &Excerpt) -> Message {
    let end = excerpt.end();
    let after = match &end.typed {
        Some(typed) if last_question(excerpt).is_empty() => format!("After {}", line(typed)),
        Some(typed) => format!("After {} at {}", line(typed), quoted(last_question(excerpt))),
        None => "Before it asks for anything".to_owned(),
    };
    say(match kind {
        ObstacleKind::Breaks | ObstacleKind::Unknown => format!(
            "{after}, the program {}. No game can be played until that is fixed.",
            end.state
        ),
        ObstacleKind::Unfinished(Stage::Start) if end.prompt().is_empty() => {
            "The program ends at once, without printing or asking anything.".to_owned()
        }
        ObstacleKind::Unfinished(Stage::Start) => format!(
            "The program prints {} and ends without reading anything.",
            quoted(end.prompt())
        ),
        ObstacleKind::Unfinished(Stage::Yes | Stage::Questions) => {
            format!("{after}, the program ends without starting a game.")
        }
        ObstacleKind::Unfinished(Stage::Board) => {
            "The program shows the board, and then ends without reading a move.".to_owned()
        }
        ObstacleKind::Unfinished(Stage::MoveAskedFor) => {
            format!("{after}, the program ends without showing the move on the board.")
        }
        ObstacleKind::Unfinished(Stage::MoveShown) => {
            "The program shows the first move on the board, and ends before it shows a second."
                .to_owned()
        }
        ObstacleKind::EarlyResult { moves, line, .. } => {
            let when = if moves == 0 { "before any move is asked for" } else { "after one move" };
            format!(
                "The game ends too early, {when}. The program says {}.",
                quoted(&end.lines[line])
            )
        }
        ObstacleKind::MoveNotShown => {
            "A move is taken but never shown: the screen is the same whichever cell is chosen."
                .to_owned()
        }
        ObstacleKind::TripleMark(position, mark) => {
            return with_board(
                "One move puts down three marks: ",
                &position.drawn_with([mark; 2]),
                ".",
            );
        }
        ObstacleKind::SameMark => {
            "The first two moves get the same mark, and nobody moves in between.".to_owned()
        }
        ObstacleKind::MarkLost => {
            "After the second move, the first mark is gone from the board.".to_owned()
        }
    })
}

fn wrong_ending(ending: &Ending, flaw: &Flaw, state: &State) -> Message {
    let says = said(&ending.announcement);
    let what = match flaw {
        Flaw::AsksForAMove => "the program asks for another move".to_owned(),
        Flaw::ComputerMovesAgain => "the computer still makes another move".to_owned(),
        Flaw::Breaks => format!("the program {state}"),
        Flaw::OnlyWordsOfATie { .. } if ending.announcement.is_empty() => {
            "the program does not say who won".to_owned()
        }
        Flaw::CalledATie { has_own_words: true } => {
            format!("the program announces both a win and a tie: {says}")
        }
        Flaw::CalledATie { .. } | Flaw::OnlyWordsOfATie { .. } => {
            format!("the program says what it says after a tie: {says}")
        }
        Flaw::CalledTheOthersWin => {
            format!("the program says what it says when the other side wins: {says}")
        }
        Flaw::NamesOnlyTheLoser => format!("the program names the other side: {says}"),
        Flaw::NoWinnerNamed if ending.announcement.is_empty() => {
            "the program does not say who won".to_owned()
        }
        Flaw::NoWinnerNamed => {
            format!("the program says only what it also says when the other side wins: {says}")
        }
        Flaw::CalledAWin | Flaw::WordedAsAWin => {
            format!("the program says what it says after a win: {says}")
        }
        Flaw::NoTieAnnounced if ending.announcement.is_empty() => {
            "the program does not say that it is a tie".to_owned()
        }
        Flaw::NoTieAnnounced => {
            format!("the program does not say that it is a tie: it says {says}")
        }
    };
    let start = match &ending.winner {
        Some(winner) => {
            let ninth = if ending.marks == 9 { " with the ninth move" } else { "" };
            format!(
                "After {}, {} has completed {}{ninth}",
                entry(&ending.typed),
                winner.name,
                line_name(winner.line)
            )
        }
        None => "The board is full and nobody has three in a row".to_owned(),
    };
    with_position(start, ending.board.as_ref(), &format!(", but {what}."))
}

fn effect(effect: &Effect, state: &State) -> Message {
    match effect {
        Effect::Stops => say(format!("it {state}.")),
        Effect::StopsLater => say(format!("later in that game it {state}.")),
        Effect::BoardChanges(board) => with_board("it plays on and shows ", board, "."),
        Effect::TurnPasses(board) => with_board("the other side gets the turn: ", board, "."),
        Effect::WrongBoardLater(board) => {
            with_board("a move then gives the wrong board, ", board, ".")
        }
        Effect::EndsEarly => say("the game then stops before it is over."),
        Effect::DoesNotEnd => say("the game then goes on when it is over."),
        Effect::ComputerPasses => say("the computer then misses a turn."),
        Effect::NextMoveNotShown => say("the next good move is then not shown on the board."),
        Effect::EndsOtherwise => say("the game then ends in another way than without the mistake."),
    }
}

fn dialogue(differences: &[Difference]) -> Message {
    let mut lines = Vec::new();
    for difference in differences.iter().take(MOST_DIFFERENCES) {
        lines.push(match difference {
            Difference::Move { cell, expected, needed } => format!(
                "A move in {} should be typed as {}, but the program needs {}.",
                cell_name(*cell),
                entry(expected),
                entry(needed)
            ),
            Difference::Marks { expected, seen } => format!(
                "The human should be {} and the computer {}, but they are {} and {}.",
                expected[0], expected[1], seen[0], seen[1]
            ),
            Difference::Words { expected: Some(expected), seen: Some(seen) } => format!(
                "It prints {} where the sample runs have {}",
                quoted(seen),
                quoted(expected)
            ),
            Difference::Words { expected: Some(expected), seen: None } => {
                format!("It does not print {} where the sample runs do.", quoted(expected))
            }
            Difference::Words { seen, .. } => format!(
                "It prints {} where the sample runs do not.",
                quoted(seen.as_deref().unwrap_or_default())
            ),
        });
    }
    if differences.len() > MOST_DIFFERENCES {
        lines.push(format!(
            "It differs in {} more.",
            count(differences.len() - MOST_DIFFERENCES, "line")
        ));
    }
    say(lines.join("\n"))
}

/// The language of the source that a run's sites are in.
fn language(excerpt: &Excerpt) -> Option<Language> {
    let site = excerpt.exchanges().iter().find_map(|exchange| exchange.site.as_ref())?;
    Language::by_name(Path::new(&site.innermost().file))
}

/// The prompt at which the excerpt's last line was typed.
fn last_question(excerpt: &Excerpt) -> &str {
    excerpt.exchanges().iter().rev().nth(1).map_or("", |asked| asked.prompt())
}

fn prompt(screen: &[String]) -> &str {
    screen.iter().rfind(|line| crate::prose::has_words(line)).map_or("", String::as_str)
}

fn say(text: impl AsRef<str>) -> Message {
    text.as_ref().into()
}

fn with_board(start: impl AsRef<str>, board: &Board, end: &str) -> Message {
    say(start).and(board.clone()).and(end)
}

/// A position is named only if the screen showed it.
fn with_position(start: String, board: Option<&Board>, end: &str) -> Message {
    match board {
        Some(board) => with_board(start + " in ", board, end),
        None => say(start + end),
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text::clip(text.trim(), 100))
}

/// One typed line.
fn line(typed: &str) -> String {
    if typed.is_empty() { "an empty line".to_owned() } else { quoted(typed) }
}

/// Such as `"1" then "2"`.
fn entry(typed: &[String]) -> String {
    typed.iter().map(|part| line(part)).collect::<Vec<_>>().join(" then ")
}

fn listed(typed: &[String]) -> String {
    typed.iter().map(|answer| line(answer)).collect::<Vec<_>>().join(" and ")
}

/// What some lines say, in quotes, or "nothing".
fn said(lines: &[String]) -> String {
    if lines.is_empty() {
        "nothing".to_owned()
    } else {
        format!(
            "\"{}\"",
            text::clip(
                &lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join("\" and \""),
                140
            )
        )
    }
}

fn starts(starter: &Starts) -> String {
    match starter {
        Starts::Always(starter) => format!("{starter} always starts"),
        Starts::WhereSeen(starter) => {
            format!("{starter} started each game that the grader could follow")
        }
        Starts::EitherSide => "sometimes the human starts, and sometimes the computer".to_owned(),
    }
}

/// Such as "2 wins for X and 1 tie".
fn results(sides: &[String; 2], counts: [usize; 3]) -> String {
    let mut parts = Vec::new();
    for (side, wins) in sides.iter().zip(counts).filter(|&(_, wins)| wins > 0) {
        parts.push(format!("{} for {side}", count(wins, "win")));
    }
    if counts[2] > 0 {
        parts.push(count(counts[2], "tie"));
    }
    match &parts[..] {
        [one, two, three] => format!("{one}, {two} and {three}"),
        _ => parts.join(" and "),
    }
}

fn cell_name(cell: Cell) -> String {
    let row = ["top", "middle", "bottom"][cell.row()];
    let column = ["left", "middle", "right"][cell.column()];
    if row == column { "the centre cell".to_owned() } else { format!("the {row} {column} cell") }
}

fn line_name(line: Line) -> String {
    let [first, second, _] = line.cells();
    if first.row() == second.row() {
        format!("the {} row", ["top", "middle", "bottom"][first.row()])
    } else if first.column() == second.column() {
        format!("the {} column", ["left", "middle", "right"][first.column()])
    } else {
        format!("the diagonal from the top {}", if first.column() == 0 { "left" } else { "right" })
    }
}
