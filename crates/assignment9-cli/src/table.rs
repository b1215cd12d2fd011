//! Who is playing, and the course of a game.

use clap::ValueEnum;
use tictactoe_console::{Console, Stop};
use tictactoe_core::{Game, Opponent, Outcome, Player};

use crate::options::{Options, Players};
use crate::piece::{Piece, Pieces};
use crate::position::play_position;
use crate::print::{name, print_board, print_winner_results};

/// What stays the same from game to game.
pub struct Table {
    pieces: Pieces,
    /// Player 2, when only one person plays.
    computer: Option<Box<dyn Opponent>>,
}

impl Table {
    /// Finds out who is playing, and with which pieces.
    ///
    /// - Parameters: `console`, where to ask; `options`, from the command line.
    /// - Preconditions: none.
    /// - Postconditions: the two sides have different pieces.
    /// - Returns: the table, or why play stopped.
    /// - Steps: ask how many are playing, unless an option says; let them choose pieces; with one
    ///   player, seat the computer.
    pub fn set_up(console: &mut Console, options: Options) -> Result<Self, Stop> {
        let players = match options.players {
            Some(players) => players,
            None => console.ask_until("How many players (1 or 2)?", |answer| {
                Players::from_str(answer, true).or(Err("Please enter 1 or 2."))
            })?,
        };
        let pieces = determine_player_choice(console, players)?;
        let computer = (players == Players::One).then(|| options.computer.opponent());
        Ok(Self { pieces, computer })
    }

    /// Plays one game from the empty board to its result.
    ///
    /// - Parameters: `console`, where to play.
    /// - Preconditions: none.
    /// - Postconditions: the empty board, the board after each turn and the result were printed.
    /// - Returns: how the game ended, or why play stopped.
    /// - Steps: start an empty board with Player 1 to move; print the board; if the game is over,
    ///   print the result and return it; take a turn; repeat from printing the board.
    pub fn play_game(&mut self, console: &mut Console) -> Result<Outcome, Stop> {
        let mut game = Game::new(Player::One);
        loop {
            print_board(console, game.board(), &self.pieces)?;
            if let Some(outcome) = game.outcome() {
                print_winner_results(console, outcome)?;
                return Ok(outcome);
            }
            self.take_turn(console, &mut game)?;
        }
    }

    /// Lets the side whose turn it is place a piece.
    ///
    /// - Parameters: `console`, where to ask; `game`, the game to move in.
    /// - Preconditions: the game is not over.
    /// - Postconditions: one more cell is taken; bad answers changed nothing.
    /// - Returns: nothing, or why play stopped.
    /// - Steps: look up the side and its piece; if it is the computer, let it play and say where;
    ///   otherwise ask for a position until one can be played.
    fn take_turn(&mut self, console: &mut Console, game: &mut Game) -> Result<(), Stop> {
        let (name, piece) = (name(game.turn()), self.pieces.of(game.turn()));
        if let (Player::Two, Some(computer)) = (game.turn(), &mut self.computer) {
            let cell = computer.play(game)?;
            let place = format!("row {}, column {}", cell.row(), cell.column());
            return console.say(format_args!("{name}: The computer puts its {piece} at {place}."));
        }
        let prompt = format!("{name}: Where would you like to put your {piece}?");
        console.ask_until(&prompt, |answer| play_position(game, answer))
    }
}

/// Lets the players pick their pieces.
///
/// - Parameters: `console`, where to ask; `players`, how many people are playing.
/// - Preconditions: none.
/// - Postconditions: the pieces differ.
/// - Returns: both pieces, or why play stopped.
/// - Steps: ask Player 1 until the answer is a piece; with one player, give the computer its piece
///   and say which; otherwise ask Player 2 until the answer is another piece.
fn determine_player_choice(console: &mut Console, players: Players) -> Result<Pieces, Stop> {
    let first = console.ask_until("Player 1: What character do you want?", Piece::new)?;
    if players == Players::One {
        let pieces = Pieces::against_computer(first);
        console
            .say(format_args!("Player 2 is the computer and takes {}.", pieces.of(Player::Two)))?;
        return Ok(pieces);
    }
    console.ask_until("Player 2: What character do you want?", |answer| {
        Pieces::new(first.clone(), Piece::new(answer)?)
    })
}
