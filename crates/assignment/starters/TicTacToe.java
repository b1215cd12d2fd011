import java.util.Scanner;

/**
 * Project 3: Tic Tac Toe against the computer. The computer is X and the human is O.
 *
 * Start with main, then write the methods in the order in which they stand. Keep their names,
 * parameters and return types.
 */
public class TicTacToe {
    /** Reads what the user types. Use this one Scanner in every method. */
    static Scanner keyboard = new Scanner(System.in);

    /** Cells 0-2 are the top row, 3-5 the middle and 6-8 the bottom. Each is ' ', 'X' or 'O'. */
    static char[] board = new char[9];

    /** Welcomes the user, calls playGame for as long as they want a game, and says goodbye. */
    public static void main(String[] args) {
        // TODO: write this first.
    }

    /** Plays one game. This method is complete: do not change it. */
    public static void playGame() {
        char turn = determineFirstPlayer();
        System.out.println("The computer is X, the human is O.");
        initializeGameBoard();
        while (!isDone()) {
            if (turn == 'c') {
                processComputerMove();
                turn = 'h';
            } else {
                processHumanMove();
                turn = 'c';
            }
        }
        if (isComputerWin()) {
            System.out.println("The computer wins! Humans are not very bright.");
        } else if (isHumanWin()) {
            System.out.println("The human wins! The human must have cheated.");
        } else {
            System.out.println("A tie! The human got lucky.");
        }
        displayGameBoard();
        System.out.println("Game over!");
    }

    /** Asks who should move first. Returns 'c' for the computer or 'h' for the human. */
    public static char determineFirstPlayer() {
        // TODO
        return 'h';
    }

    /** Sets every cell of the board to a space. */
    public static void initializeGameBoard() {
        // TODO
    }

    /** Prints the board. */
    public static void displayGameBoard() {
        // TODO
    }

    /**
     * Shows the board and asks for a position, again and again until the answer is an empty cell
     * from 0 to 8. Puts an O there.
     */
    public static void processHumanMove() {
        // TODO
    }

    /** Picks an empty cell at random, puts an X there and says which cell it is. */
    public static void processComputerMove() {
        // TODO
    }

    /** Returns true if three cells in a row, a column or a diagonal hold an X. */
    public static boolean isComputerWin() {
        // TODO
        return false;
    }

    /** Returns true if three cells in a row, a column or a diagonal hold an O. */
    public static boolean isHumanWin() {
        // TODO
        return false;
    }

    /** Returns true if all nine cells are filled and nobody has won. */
    public static boolean isTie() {
        // TODO
        return false;
    }

    /** Returns true if the game is over: the computer has won, the human has, or it is a tie. */
    public static boolean isDone() {
        // TODO: until you write this, every game ends at once.
        return true;
    }
}
