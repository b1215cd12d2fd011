//! Project 3: tic-tac-toe against the computer, in the handout's eleven methods.

#![forbid(unsafe_code)]
#![deny(clippy::too_many_lines)]

mod options;

use std::process::ExitCode;

use clap::Parser;
use tictactoe_console::{Console, Stop};
use tictactoe_core::{Cell, Game, Opponent, Outcome, Player};

use crate::options::Options;

/// Lets the user play games until they want no more.
///
/// - Parameters: none; the options come from the command line.
/// - Preconditions: none.
/// - Postconditions: the user has been greeted and told goodbye.
/// - Returns: exit code 0, or 2 after an error.
/// - Steps: read the options; welcome the user; ask whether they want a game; if so, play one and
///   ask again; say goodbye.
fn main() -> ExitCode {
    let computer = Options::parse().computer.opponent();
    let board = Game::new(TicTacToe::HUMAN);
    let mut program = TicTacToe { keyboard: Console::stdio(), board, computer };
    let mut status = program.keyboard.say("Welcome to Tic-Tac-Toe!!");
    let mut question = "Would you like to play a game? (enter 'yes' or 'no'):";
    while status.is_ok() {
        match program.keyboard.confirm(question) {
            Ok(true) => status = program.play_game(),
            Ok(false) => break,
            Err(stop) => status = Err(stop),
        }
        question = "Would you like to play again? (enter 'yes' or 'no'):";
    }
    program.keyboard.finish("Goodbye!", status)
}

/// The handout's class. Its two class-level variables are the first two fields.
struct TicTacToe {
    keyboard: Console,
    board: Game,
    computer: Box<dyn Opponent>,
}

impl TicTacToe {
    const HUMAN: Player = Player::One;
    const COMPUTER: Player = Player::Two;

    /// Plays one game from the empty board to its result.
    ///
    /// - Parameters: none.
    /// - Preconditions: none; the last game's board is replaced.
    /// - Postconditions: the game is over, and its result and last board have been shown.
    /// - Returns: nothing, or why play stopped.
    /// - Steps: ask who moves first; empty the board; until the game is done, let the side to move
    ///   play; announce the result; show the board; say "Game over!".
    fn play_game(&mut self) -> Result<(), Stop> {
        let first = self.determine_first_player()?;
        self.initialize_game_board(first);
        while !self.is_done() {
            match self.board.turn() {
                Self::COMPUTER => self.process_computer_move()?,
                Self::HUMAN => self.process_human_move()?,
            }
        }
        self.keyboard.say(match self.board.outcome() {
            Some(Outcome::Win(Self::COMPUTER)) => "The computer wins! Humans are not very bright.",
            Some(Outcome::Win(Self::HUMAN)) => "The human wins! The human must have cheated.",
            _ => "A tie! The human got lucky.",
        })?;
        self.display_game_board()?;
        self.keyboard.say("Game over!")
    }

    /// Asks who should move first.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the user has answered `c` or `h`.
    /// - Returns: the computer or the human, or why play stopped.
    /// - Steps: ask until the computer or the human is chosen; say who is X and who is O.
    fn determine_first_player(&mut self) -> Result<Player, Stop> {
        let menu = [("computer", Self::COMPUTER), ("human", Self::HUMAN)];
        let first = self.keyboard.choose("Who should move first? (c=computer h=human):", menu)?;
        self.keyboard.say("The computer is X, the human is O.")?;
        Ok(first)
    }

    /// Empties the board.
    ///
    /// - Parameters: `first`, who moves first.
    /// - Preconditions: none.
    /// - Postconditions: all nine cells are empty and it is `first`'s turn.
    /// - Returns: nothing.
    /// - Steps: replace the board with a new game, in which every cell is empty.
    fn initialize_game_board(&mut self, first: Player) {
        self.board = Game::new(first);
    }

    /// Lets the computer put an X on an empty cell.
    ///
    /// - Parameters: none.
    /// - Preconditions: the game is not over and it is the computer's turn.
    /// - Postconditions: one more cell holds an X, and its number has been announced.
    /// - Returns: nothing, or why play stopped.
    /// - Steps: let the opponent pick an empty cell and put an X there; announce the cell.
    fn process_computer_move(&mut self) -> Result<(), Stop> {
        let cell = self.computer.play(&mut self.board)?;
        self.keyboard.say(format_args!("The computer chooses cell {cell}."))
    }

    /// Asks the human for an empty cell until they name one.
    ///
    /// - Parameters: none.
    /// - Preconditions: the game is not over and it is the human's turn.
    /// - Postconditions: one more cell holds an O; bad answers changed nothing.
    /// - Returns: nothing, or why play stopped.
    /// - Steps: show the board; ask for a number; if it is from 0 to 8 and that cell is empty, put
    ///   an O there and return; otherwise say "Invalid move." and repeat from showing the board.
    fn process_human_move(&mut self) -> Result<(), Stop> {
        loop {
            self.display_game_board()?;
            let answer = self.keyboard.ask("Enter an empty position number (0-8):")?;
            if let Ok(number) = answer.parse()
                && let Some(cell) = Cell::new(number)
                && self.board.play(cell).is_ok()
            {
                return Ok(());
            }
            self.keyboard.say("Invalid move.")?;
        }
    }

    /// Prints the board.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the board is on the screen between two blank lines.
    /// - Returns: nothing, or why it could not be printed.
    /// - Steps: turn each mark into X, O or a space; join each row with bars; print the rows with
    ///   dividers between them.
    fn display_game_board(&mut self) -> Result<(), Stop> {
        let symbol = |mark| match mark {
            Some(Self::COMPUTER) => "X",
            Some(Self::HUMAN) => "O",
            None => " ",
        };
        let rows = self.board.rows().map(|row| format!(" {}", row.map(symbol).join(" | ")));
        let drawing = rows.each_ref().map(|row| row.trim_end()).join("\n---+---+---\n");
        self.keyboard.say(format_args!("\n{drawing}\n"))
    }

    /// Tells whether the game is over.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the board is unchanged.
    /// - Returns: `true` after a win for either side or a tie.
    /// - Steps: ask whether the computer has won, the human has won or it is a tie; answer yes if
    ///   any of the three is so.
    fn is_done(&self) -> bool {
        self.is_computer_win() || self.is_human_win() || self.is_tie()
    }

    /// Tells whether the computer has won.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the board is unchanged.
    /// - Returns: `true` if three cells in a row hold an X.
    /// - Steps: work out the outcome from the eight lines; answer yes if it is a win for X.
    fn is_computer_win(&self) -> bool {
        self.board.outcome() == Some(Outcome::Win(Self::COMPUTER))
    }

    /// Tells whether the human has won.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the board is unchanged.
    /// - Returns: `true` if three cells in a row hold an O.
    /// - Steps: work out the outcome from the eight lines; answer yes if it is a win for O.
    fn is_human_win(&self) -> bool {
        self.board.outcome() == Some(Outcome::Win(Self::HUMAN))
    }

    /// Tells whether the game is tied.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the board is unchanged.
    /// - Returns: `true` if all nine cells are taken and nobody has won.
    /// - Steps: work out the outcome from the eight lines; answer yes if nobody holds one and no
    ///   cell is empty.
    fn is_tie(&self) -> bool {
        self.board.outcome() == Some(Outcome::Tie)
    }
}
