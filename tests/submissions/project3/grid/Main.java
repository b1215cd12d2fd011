// Model-written sample: two classes, a menu, a row and a column at separate prompts, and a board
// without bars that follows every move.
import java.util.Scanner;

public class Main {
    static final Scanner IN = new Scanner(System.in);

    public static void main(String[] args) {
        while (number("1. Play\n2. Exit\nYour choice: ") == 1) new Game().playGame();
    }

    static int number(String prompt) {
        System.out.print(prompt);
        return IN.nextInt();
    }
}
