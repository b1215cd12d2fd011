//! The eleven methods of Project 3's handout.

/// One of the eleven. They stand in the starter's order, which is the order to write them in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Method {
    Main,
    PlayGame,
    DetermineFirstPlayer,
    InitializeGameBoard,
    DisplayGameBoard,
    ProcessHumanMove,
    ProcessComputerMove,
    IsComputerWin,
    IsHumanWin,
    IsTie,
    IsDone,
}

impl Method {
    pub const ALL: [Self; 11] = [
        Self::Main,
        Self::PlayGame,
        Self::DetermineFirstPlayer,
        Self::InitializeGameBoard,
        Self::DisplayGameBoard,
        Self::ProcessHumanMove,
        Self::ProcessComputerMove,
        Self::IsComputerWin,
        Self::IsHumanWin,
        Self::IsTie,
        Self::IsDone,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Main => "main",
            Self::PlayGame => "playGame",
            Self::DetermineFirstPlayer => "determineFirstPlayer",
            Self::InitializeGameBoard => "initializeGameBoard",
            Self::DisplayGameBoard => "displayGameBoard",
            Self::ProcessHumanMove => "processHumanMove",
            Self::ProcessComputerMove => "processComputerMove",
            Self::IsComputerWin => "isComputerWin",
            Self::IsHumanWin => "isHumanWin",
            Self::IsTie => "isTie",
            Self::IsDone => "isDone",
        }
    }

    /// `isDone`, `IsDone` and `is_done` are one name; the handout itself mixes the first two.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.replace('_', "");
        Self::ALL.into_iter().find(|method| method.name().eq_ignore_ascii_case(&name))
    }

    /// The type that it returns, where the handout says that it returns something.
    pub fn return_type(self) -> Option<&'static str> {
        match self {
            Self::DetermineFirstPlayer => Some("char"),
            Self::IsComputerWin | Self::IsHumanWin | Self::IsTie | Self::IsDone => Some("boolean"),
            _ => None,
        }
    }

    /// What the handout wants of it, to follow "It should".
    pub fn task(self) -> &'static str {
        match self {
            Self::Main => "ask whether the user wants a game, and call playGame until they say no",
            Self::PlayGame => "play one game, as it does in the starter",
            Self::DetermineFirstPlayer => "ask who moves first, and return 'c' or 'h'",
            Self::InitializeGameBoard => "put a space in every cell of board",
            Self::DisplayGameBoard => "print the nine cells of board in three rows",
            Self::ProcessHumanMove => {
                "show the board, ask until it gets an empty cell, and put an 'O' there"
            }
            Self::ProcessComputerMove => {
                "pick an empty cell at random, put an 'X' there, and say which it is"
            }
            Self::IsComputerWin => "return true if X has a row, a column or a diagonal",
            Self::IsHumanWin => "return true if O has a row, a column or a diagonal",
            Self::IsTie => "return true if the board is full and nobody has won",
            Self::IsDone => "return true after a win or a tie, and false until then",
        }
    }
}
