// Model-written sample: Project 3 in the handout's words.
import java.util.Arrays;
import java.util.Random;
import java.util.Scanner;

public class TicTacToe {
    static Scanner keyboard = new Scanner(System.in);
    static char[] board = new char[9];
    static Random random = new Random();
    static final String[] LINES = "012 345 678 036 147 258 048 246".split(" ");

    public static void main(String[] args) {
        System.out.println("Welcome to Tic-Tac-Toe!!");
        System.out.print("Would you like to play a game? (enter 'yes' or 'no'): ");
        while (keyboard.next().equals("yes")) {
            playGame();
            System.out.print("Would you like to play again? (enter 'yes' or 'no'): ");
        }
        System.out.println("Goodbye!");
    }

    static void playGame() {
        char turn = determineFirstPlayer();
        initializeGameBoard();
        while (!isDone()) {
            if (turn == 'c') processComputerMove();
            else processHumanMove();
            turn = turn == 'c' ? 'h' : 'c';
        }
        if (isComputerWin()) System.out.println("The computer wins! Humans are not very bright.");
        if (isHumanWin()) System.out.println("The human wins! The human must have cheated.");
        if (isTie()) System.out.println("A tie! The human got lucky.");
        displayGameBoard(); // the last board
        System.out.println("Game over!");
    }

    static char determineFirstPlayer() {
        System.out.print("Who should move first? (c=computer h=human): ");
        char first = keyboard.next().charAt(0);
        System.out.println("The computer is X, the human is O.");
        return first;
    }

    static void initializeGameBoard() {
        Arrays.fill(board, ' ');
    }

    static void processComputerMove() {
        int pick = random.nextInt(9);
        while (board[pick] != ' ') pick = random.nextInt(9);
        board[pick] = 'X';
        System.out.println("The computer chooses cell " + pick + ".");
    }

    static void processHumanMove() {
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

    static void displayGameBoard() {
        for (int i = 0; i < 9; i += 3) {
            System.out.println(" " + board[i] + " | " + board[i + 1] + " | " + board[i + 2]);
            if (i < 6) System.out.println("---+---+---");
        }
    }

    static boolean isDone() {
        return isComputerWin() || isHumanWin() || isTie();
    }

    static boolean isComputerWin() {
        for (String line : LINES) {
            if (line.chars().allMatch(digit -> board[digit - '0'] == 'X')) return true;
        }
        return false;
    }

    static boolean isHumanWin() {
        for (String line : LINES) {
            if (line.chars().allMatch(digit -> board[digit - '0'] == 'O')) return true;
        }
        return false;
    }

    static boolean isTie() {
        return new String(board).indexOf(' ') < 0 && !isComputerWin() && !isHumanWin();
    }
}
