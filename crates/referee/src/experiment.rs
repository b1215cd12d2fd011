//! What one experiment can come to. Nothing here is worded yet: [`crate::messages`] does that.

use tictactoe_assignment::Board;
use tictactoe_common::site::Site;
use tictactoe_core::{Cell, Line, Player};

use crate::interface::Opponent;
use crate::observations::{Names, Obstacle, ObstacleKind};
use crate::record::{Excerpt, Mistake};

/// One thing that a check wanted to see, such as one game's end or one mistake.
#[derive(Debug)]
pub(crate) enum Experiment {
    NotTried(Reason),
    /// With a remark, if less was seen than the check's title says.
    Agrees(Option<Remark>),
    Diverges(Box<Divergence>),
}

/// Why an experiment has no result.
#[derive(Debug)]
pub(crate) enum Reason {
    OutOfTime,
    /// Some other fault kept the program from getting there.
    Hidden,
    /// It was played, and the screens do not tell.
    Unclear(Puzzle, Excerpt),
    /// Extra credit that the program does not attempt.
    NotAttempted,
}

/// A difference between what the program did and what the rules, or its own other games, foretold.
#[derive(Debug)]
pub(crate) struct Divergence {
    pub fault: Fault,
    /// The run, up to the reply that shows the fault.
    pub excerpt: Excerpt,
    /// Where the program crashed, hung, printed the wrong thing or asked again. Never a guess.
    pub site: Option<Site>,
}

/// The lines that were typed for one entry.
pub(crate) type Typed = Vec<String>;

/// What was seen. How the program stood then is at the end of the divergence's excerpt.
#[derive(Debug)]
pub(crate) enum Fault {
    Unplayable(ObstacleKind),
    /// A fault that shows only after these answers to the opening questions.
    AfterChoosing(Typed, Box<Fault>),

    /// With the position before that move.
    BreaksInGame(Typed, Board),
    BreaksAfterResult,
    BreaksOnLeaving,

    /// In this game of a run, counted from 1.
    NoFirstBoard(usize),
    ComputerMoveNotShown,
    MarkNotShown {
        typed: Typed,
        cell: Cell,
    },
    WrongBoard {
        typed: Typed,
        cell: Cell,
        mover: String,
        shown: Board,
    },
    NoBoardAfterMove(Typed),
    NoLastBoard(Typed),

    WrongEnding(Ending, Flaw),
    EndsEarly {
        ending: Ending,
        fit: Fit,
        has_left: bool,
    },
    EndsWithAFreeCell(Board),

    FreeCellRefused {
        typed: Typed,
        cell: Cell,
    },
    MistakeNotRefused {
        typed: Typed,
        mistake: Mistake,
        in_a_row: usize,
        effect: Effect,
    },

    NoGameEnds,
    BreaksBeforeAnotherGame,
    /// The program ends after a game. It may print a question first.
    NoOtherGame {
        after_a_tie: bool,
        question: Option<String>,
    },
    OfferedYesFails {
        offered: String,
        works: String,
    },
    OfferedNoFails {
        offered: String,
        works: String,
    },
    OldMarksStay(Board),
    YesFails {
        typed: String,
        asked: Vec<String>,
    },
    NoFails {
        typed: String,
        asked: Vec<String>,
    },
    RestartsUnasked,
    NoFailsLater {
        games: usize,
        typed: String,
    },
    YesFailsLater {
        games: usize,
    },
    LaterGameGoesWrong {
        game: usize,
        effect: Effect,
    },

    /// Both sides' moves are asked for.
    NoComputer,
    ComputerNeverMoves,
    /// No question decides who starts. With who was seen to start.
    NoChoiceOfStarter(Starts),
    StarterFollowsFrom(String),
    AnswersStartAlike {
        asked: String,
        answers: [String; 2],
        starter: Starts,
    },
    AnswerGivesNoGame {
        asked: String,
        answer: String,
    },
    StarterVaries {
        asked: String,
        answer: String,
    },
    WrongStarter {
        asked: String,
        answer: String,
        starter: String,
        game: usize,
    },
    /// With the screen that asked before the first game, and those between the last game and this.
    StarterNotAskedAgain {
        game: usize,
        asked: Vec<String>,
        between: Vec<Vec<String>>,
    },

    ComputerPasses(Typed),
    ComputerBreaks(Typed, Option<Board>),
    ComputerOverwrites(Typed, Board),
    ComputerMisplays(Typed, Board),
    ComputerAnnouncesAnotherCell {
        said: String,
        cell: Cell,
        typed: Typed,
    },
    ComputerNeverVaries,
    ComputerShuns(Cell),

    /// The screens of the opening questions.
    NoChoiceOfPieces(Vec<Vec<String>>),
    BreaksOnPiece,
    PieceIgnored {
        asked: String,
        typed: Typed,
        shown: Board,
    },
    PieceCannotWin(Option<Board>),
    ClashStops(String),
    ClashAccepted {
        piece: String,
        times: usize,
        shown: Board,
    },

    /// `counts` and `missing` go by the order of [`crate::record::OUTCOMES`].
    WrongTotals {
        sides: [String; 2],
        counts: [usize; 3],
        missing: Vec<usize>,
        said: Vec<String>,
    },
    /// `changing` are the last lines that differ between two series, although no number does.
    NoNumberIsATotal {
        sides: [String; 2],
        counts: [usize; 3],
        changing: Vec<String>,
    },
    SwappedTotals {
        sides: [String; 2],
        counts: [usize; 3],
        said: Vec<String>,
    },

    OtherDialogue(Vec<Difference>),
}

/// The last move of a game, and what the program said to it.
#[derive(Debug)]
pub(crate) struct Ending {
    pub typed: Typed,
    /// The position, if the screen shows it.
    pub board: Option<Board>,
    pub marks: usize,
    pub winner: Option<Winner>,
    /// The lines that set this end apart from other kinds.
    pub announcement: Vec<String>,
    /// All lines that no move in the middle of a game brings.
    pub news: Vec<String>,
    pub names: Names,
    pub opponent: Opponent,
    /// Whether the computer's last move was never shown, and is known only from the rules.
    pub is_inferred: bool,
    /// The words of this program's ties, if they differ from this end.
    pub tie_words: Option<Vec<String>>,
}

#[derive(Debug)]
pub(crate) struct Winner {
    pub side: Player,
    pub name: String,
    pub line: Line,
}

/// Who was seen to make the first move.
#[derive(Debug)]
pub(crate) enum Starts {
    Always(String),
    /// This side, but some games could not be followed.
    WhereSeen(String),
    EitherSide,
}

/// What is wrong with the end of a game that is over.
#[derive(Debug)]
pub(crate) enum Flaw {
    AsksForAMove,
    ComputerMovesAgain,
    Breaks,
    /// A win has all that sets ties apart. It may have its own side's words too.
    CalledATie {
        has_own_words: bool,
    },
    /// A win has no words but those of a tie.
    OnlyWordsOfATie {
        has_own_words: bool,
    },
    /// A win has the words of the other side's wins.
    CalledTheOthersWin,
    NamesOnlyTheLoser,
    NoWinnerNamed,
    /// A tie has all that sets one side's wins apart.
    CalledAWin,
    /// A tie has the sentence of a win, with neither side in it.
    WordedAsAWin,
    NoTieAnnounced,
}

/// How well an early end fits the check that reports it, which is `wins` or `tie`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// It has the words of this check's own endings.
    Certain,
    Likely,
    Unlikely,
}

/// What a game did that the same game without a mistake, or as a run's first, does not.
#[derive(Debug)]
pub(crate) enum Effect {
    Stops,
    StopsLater,
    BoardChanges(Board),
    TurnPasses(Board),
    WrongBoardLater(Board),
    EndsEarly,
    DoesNotEnd,
    ComputerPasses,
    NextMoveNotShown,
    EndsOtherwise,
}

/// One way in which a program's dialogue is not the sample runs'.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Difference {
    Move {
        cell: Cell,
        expected: Typed,
        needed: Typed,
    },
    /// The human's, then the computer's.
    Marks {
        expected: [char; 2],
        seen: [char; 2],
    },
    Words {
        expected: Option<String>,
        seen: Option<String>,
    },
}

/// What the referee could not make out.
#[derive(Debug)]
pub(crate) enum Puzzle {
    NoWayIn,
    UnreadBoard,
    NoWayToAnotherGame(String),
    NoOtherStarter(String),
    NoOtherPiece,
    /// The words of an end seem to say something else than the board.
    OddResult(Vec<String>),
    /// An answer seems to do the opposite of what the question says.
    OddAnswer {
        asked: String,
        answer: String,
    },
}

/// What a pass has to say in place of, or besides, the check's title.
#[derive(Debug)]
pub(crate) enum Remark {
    /// No way to stop the program was found, or it stops by itself.
    NeverToldToStop,
    /// No game gets far enough to say more.
    OnlyStarts,
    AsksPastTheEndOfInput,
    CrashesAfterNonsense(Excerpt),
    LinesReached(usize),
    TieOnlyCounted,
    NoTieIsPossible,
    /// The second player is not asked for a piece.
    OnePieceChosen,
}

impl Experiment {
    pub const AGREES: Self = Self::Agrees(None);
    pub const HIDDEN: Self = Self::NotTried(Reason::Hidden);
    pub const OUT_OF_TIME: Self = Self::NotTried(Reason::OutOfTime);

    /// A crash or hang at the end of the excerpt gives the site.
    pub fn diverges(fault: Fault, excerpt: Excerpt) -> Self {
        let end = excerpt.end();
        let site = if end.state.is_broken() { end.site.clone() } else { None };
        Self::diverges_at(fault, excerpt, site)
    }

    /// For a fault of the program as a whole. The excerpt is only an example, so it gives no site.
    pub fn diverges_overall(fault: Fault, example: Excerpt) -> Self {
        Self::diverges_at(fault, example, None)
    }

    pub fn diverges_at(fault: Fault, excerpt: Excerpt, site: Option<Site>) -> Self {
        Self::Diverges(Box::new(Divergence { fault, excerpt, site }))
    }

    pub fn unclear(puzzle: Puzzle, excerpt: Excerpt) -> Self {
        Self::NotTried(Reason::Unclear(puzzle, excerpt))
    }

    pub fn remark(remark: Remark) -> Self {
        Self::Agrees(Some(remark))
    }

    /// An obstacle is a fault only if an experiment confirmed it.
    pub fn of_obstacle(obstacle: &Obstacle) -> Self {
        match obstacle.kind {
            ObstacleKind::Unknown => Self::unclear(Puzzle::NoWayIn, obstacle.excerpt.clone()),
            kind @ ObstacleKind::EarlyResult { line, .. } => {
                let site = obstacle.excerpt.end().printed_at[line].clone();
                Self::diverges_at(Fault::Unplayable(kind), obstacle.excerpt.clone(), site)
            }
            kind => Self::diverges(Fault::Unplayable(kind), obstacle.excerpt.clone()),
        }
    }

    /// Says which answers led to the fault, if there is one.
    pub fn after_choosing(self, typed: &[String]) -> Self {
        let Self::Diverges(divergence) = self else { return self };
        let Divergence { fault, excerpt, site } = *divergence;
        Self::diverges_at(Fault::AfterChoosing(typed.to_vec(), Box::new(fault)), excerpt, site)
    }
}
