// Model-written sample: an Eclipse project with a new Scanner for each answer, cells 1-9 beside a
// key, and a computer that thinks for a second and does not say where it went.
package cosc117;

import java.util.Scanner;

public class TicTacToe {
    private String board;

    public static void main(String[] args) throws InterruptedException {
        do new TicTacToe().playGame();
        while (ask("Another round? [Y/N]").equalsIgnoreCase("y"));
    }

    static String ask(String question) {
        System.out.println(question);
        return new Scanner(System.in).nextLine();
    }

    void playGame() throws InterruptedException {
        initializeGameBoard();
        for (boolean human = determineFirstPlayer() == 'h'; !isDone(); human = !human) {
            if (human) ProcessHumanMove();
            else ProcessComputerMove();
        }
        DisplayGameBoard();
        System.out.println(isTie() ? "It's a draw." : isHumanWin() ? "You won!" : "Sorry, you lose.");
    }

    char determineFirstPlayer() {
        return ask("Do you want to go first? [Y/N]").equalsIgnoreCase("y") ? 'h' : 'c';
    }

    void initializeGameBoard() {
        board = "_________";
    }

    boolean put(int at, char mark) {
        if (at < 0 || at > 8 || board.charAt(at) != '_') return false;
        board = board.substring(0, at) + mark + board.substring(at + 1);
        return true;
    }

    void ProcessComputerMove() throws InterruptedException {
        System.out.println("Thinking...");
        Thread.sleep(1000);
        while (!put((int) (Math.random() * 9), 'X')) {}
    }

    void ProcessHumanMove() {
        DisplayGameBoard();
        String question = "Pick a square";
        while (!put(Integer.parseInt(ask(question)) - 1, 'O')) question = "Nope. Have another try";
    }

    void DisplayGameBoard() {
        for (int i = 0; i < 9; i += 3) {
            String row = String.join("|", board.substring(i, i + 3).split(""));
            System.out.printf("%s     %d|%d|%d%n", row, i + 1, i + 2, i + 3);
        }
    }

    boolean has(String mark) {
        String lines = "(...)*MMM(...)*|.*M..M..M.*|M...M...M|..M.M.M..";
        return board.matches(lines.replace("M", mark));
    }

    boolean isDone() { return isComputerWin() || isHumanWin() || isTie(); }
    boolean isComputerWin() { return has("X"); }
    boolean isHumanWin() { return has("O"); }
    boolean isTie() { return !board.contains("_") && !has("X") && !has("O"); }
}
