package tictactoe_launcher;

/** Stands in for Java 25's {@code java.lang.IO}, which would keep the first run's input. */
public final class IO {
    public static void print(Object value) {
        System.out.print(value);
    }

    public static void println(Object value) {
        System.out.println(value);
    }

    public static void println() {
        System.out.println();
    }

    public static String readln() {
        return Console.ONLY.readLine();
    }

    public static String readln(String prompt) {
        print(prompt);
        return readln();
    }
}
