package tictactoe_launcher;

import java.io.File;
import java.util.Arrays;
import java.util.Properties;

/** Runs a program once, or in a new class loader each time that the grader asks. */
public final class Launcher {
    /** A dropped run keeps its thread and its objects, so a JVM serves only so many. */
    private static final int MOST_RUNS = 250;

    private static final long MOST_HEAP = 128L << 20;

    /** Takes the folder of the classes, and the name of the main class. */
    public static void main(String[] arguments) throws Exception {
        File classes = new File(arguments[0]);
        Properties properties = System.getProperties();
        Runtime jvm = Runtime.getRuntime();
        for (int count = 1; ; count++) {
            String[] order = {Wire.setting("SEED"), Wire.setting("ENTRY")};
            if (Wire.IS_WARM) {
                order = Arrays.copyOf(Wire.nextStart(), 2);
            }
            String main = order[1] == null ? arguments[1] : "tictactoe_launcher." + order[1];
            System.setProperties((Properties) properties.clone());
            Run run = new Run(new Loader(classes), main, Long.parseLong(order[0]));
            int code = run.toItsEnd();
            boolean isWorn = count == MOST_RUNS || jvm.totalMemory() - jvm.freeMemory() > MOST_HEAP;
            if (!Wire.IS_WARM || isWorn || run.hasLeftThreads()) {
                jvm.exit(code);
            }
            Wire.say("ended " + (code & 0xff));
        }
    }
}
