import java.util.Scanner;

/** Model-written sample: two people, and a Scanner that reads by word. */
public class Pair {
    static final Scanner WORDS = new Scanner(System.in);
    static final String LINES = "(...)*MMM(...)*|.*M..M..M.*|M...M...M|..M.M.M..";

    static int number(String prompt, int least, int most) {
        System.out.print(prompt);
        String word = WORDS.next();
        if (word.matches("\\d") && Integer.parseInt(word) >= least && Integer.parseInt(word) <= most) {
            return Integer.parseInt(word) - least;
        }
        System.out.println("Not that one.");
        return number(prompt, least, most);
    }

    static int cell() {
        return 3 * number("Row: ", 0, 2) + number("Column: ", 0, 2);
    }

    static void draw(StringBuilder grid) {
        System.out.print(grid.toString().replaceAll("(.)(.)(.)", "$1 $2 $3\n"));
    }

    static String oneGame() {
        StringBuilder grid = new StringBuilder("_________");
        draw(grid);
        for (char mark : "XOXOXOXOX".toCharArray()) {
            int cell = cell();
            while (grid.charAt(cell) != '_') {
                System.out.println("Somebody is there.");
                cell = cell();
            }
            grid.setCharAt(cell, mark);
            draw(grid);
            if (grid.toString().matches(LINES.replace('M', mark))) return "Victory for " + mark;
        }
        return "Drawn game.";
    }

    public static void main(String[] args) {
        String answer = "y";
        while (answer.equals("y")) {
            System.out.println(oneGame());
            System.out.print("One more? (y/n) ");
            answer = WORDS.next();
        }
    }
}
