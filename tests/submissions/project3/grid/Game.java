// Model-written sample: the game of Main.java.
import java.util.Random;

class Game {
    final char[][] grid = new char[3][];
    int moves;

    void playGame() {
        initializeGameBoard();
        boolean computer = determineFirstPlayer() == 'c';
        displayGameBoard();
        for (; !isDone(); computer = !computer, moves++) {
            if (computer) processComputerMove();
            else processHumanMove();
            displayGameBoard();
        }
        System.out.println(isTie() ? "No winner." : isHumanWin() ? "Player wins" : "CPU wins");
    }

    char determineFirstPlayer() {
        return Main.number("Who starts? 0 for the computer, 1 for you: ") == 0 ? 'c' : 'h';
    }

    void initializeGameBoard() {
        for (int row = 0; row < 3; row++) grid[row] = "---".toCharArray();
    }

    void processComputerMove() {
        int at;
        do at = new Random().nextInt(9);
        while (grid[at / 3][at % 3] != '-');
        grid[at / 3][at % 3] = 'X';
        System.out.println("CPU takes row " + at / 3 + ", column " + at % 3);
    }

    void processHumanMove() {
        int row = Main.number("Row (0-2): "), column = Main.number("Column (0-2): ");
        if (row >= 0 && row < 3 && column >= 0 && column < 3 && grid[row][column] == '-') {
            grid[row][column] = 'O';
        } else {
            System.out.println("Illegal move");
            processHumanMove();
        }
    }

    void displayGameBoard() {
        for (char[] row : grid) System.out.println(row[0] + " " + row[1] + " " + row[2]);
        System.out.println();
    }

    boolean line(char mark, int row, int column, int down, int across) {
        for (int i = 0; i < 3; i++) if (grid[row + i * down][column + i * across] != mark) return false;
        return true;
    }

    boolean wins(char mark) {
        for (int i = 0; i < 3; i++) if (line(mark, i, 0, 0, 1) || line(mark, 0, i, 1, 0)) return true;
        return line(mark, 0, 0, 1, 1) || line(mark, 0, 2, 1, -1);
    }

    boolean isDone() { return moves == 9 || wins('X') || wins('O'); }
    boolean isComputerWin() { return wins('X'); }
    boolean isHumanWin() { return wins('O'); }
    boolean isTie() { return moves == 9 && !isComputerWin() && !isHumanWin(); }
}
