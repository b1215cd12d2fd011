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
        System.out.println("Welcome to Tic-Tac-Toe!!");
        System.out.print("Would you like to play a game? (enter 'yes' or 'no'): ");
        String answer = keyboard.next();
        while (answer.equals("yes")) {
            playGame();
            System.out.print("Would you like to play again? (enter 'yes' or 'no'): ");
            answer = keyboard.next();
        }
        System.out.println("Goodbye!");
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
        System.out.print("Who should move first? (c=computer h=human): ");
        return keyboard.next().charAt(0);
    }

    /** Sets every cell of the board to a space. */
    public static void initializeGameBoard() {
        for (int i = 0; i < 9; i++) board[i] = ' ';
    }

    /** Prints the board. */
    public static void displayGameBoard() {
        System.out.println();
        for (int i = 0; i < 9; i += 3) {
            System.out.println(" " + board[i] + " | " + board[i + 1] + " | " + board[i + 2]);
            if (i < 6) System.out.println("---+---+---");
        }
        System.out.println();
    }

    /**
     * Shows the board and asks for a position, again and again until the answer is an empty cell
     * from 0 to 8. Puts an O there.
     */
    public static void processHumanMove() {
        displayGameBoard();
        System.out.print("Enter an empty position number (0-8): ");
        int cell = keyboard.nextInt();
        while (cell < 0 || cell > 8 || board[cell] != ' ') {
            System.out.println("Invalid move.");
            displayGameBoard();
            System.out.print("Enter an empty position number (0-8): ");
            cell = keyboard.nextInt();
        }
        board[cell] = 'O';
    }

    /** Picks an empty cell at random, puts an X there and says which cell it is. */
    public static void processComputerMove() {
        int pick = (int) (Math.random() * 9);
        while (board[pick] != ' ') pick = (int) (Math.random() * 9);
        board[pick] = 'X';
        System.out.println("The computer chooses cell " + pick + ".");
    }

    /** Returns true if three cells in a row, a column or a diagonal hold an X. */
    public static boolean isComputerWin() {
        if (board[0] == 'X' && board[1] == 'X' && board[2] == 'X') return true;
        if (board[3] == 'X' && board[4] == 'X' && board[5] == 'X') return true;
        if (board[6] == 'X' && board[7] == 'X' && board[8] == 'X') return true;
        if (board[0] == 'X' && board[3] == 'X' && board[6] == 'X') return true;
        if (board[1] == 'X' && board[4] == 'X' && board[7] == 'X') return true;
        if (board[2] == 'X' && board[5] == 'X' && board[8] == 'X') return true;
        if (board[0] == 'X' && board[4] == 'X' && board[8] == 'X') return true;
        if (board[2] == 'X' && board[4] == 'X' && board[6] == 'X') return true;
        return false;
    }

    /** Returns true if three cells in a row, a column or a diagonal hold an O. */
    public static boolean isHumanWin() {
        if (board[0] == 'O' && board[1] == 'O' && board[2] == 'O') return true;
        if (board[3] == 'O' && board[4] == 'O' && board[5] == 'O') return true;
        if (board[6] == 'O' && board[7] == 'O' && board[8] == 'O') return true;
        if (board[0] == 'O' && board[3] == 'O' && board[6] == 'O') return true;
        if (board[1] == 'O' && board[4] == 'O' && board[7] == 'O') return true;
        if (board[2] == 'O' && board[5] == 'O' && board[8] == 'O') return true;
        if (board[0] == 'O' && board[4] == 'O' && board[8] == 'O') return true;
        if (board[2] == 'O' && board[4] == 'O' && board[6] == 'O') return true;
        return false;
    }

    /** Returns true if all nine cells are filled and nobody has won. */
    public static boolean isTie() {
        for (int i = 0; i < 9; i++) if (board[i] == ' ') return false;
        return !isComputerWin() && !isHumanWin();
    }

    /** Returns true if the game is over: the computer has won, the human has, or it is a tie. */
    public static boolean isDone() {
        return isComputerWin() || isHumanWin() || isTie();
    }
}
