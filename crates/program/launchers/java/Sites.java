package tictactoe_launcher;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the places in the source where the program prints, waits, crashes or hangs. */
final class Sites {
    private static final String UNKNOWN = "0";
    private static final int MOST_CALLS = 24;
    private static final Map<List<StackTraceElement>, String> NUMBERS = new HashMap<>();

    /** The number of the site that this thread is at. */
    static String here() throws IOException {
        return Wire.TELLS ? of(new Throwable().getStackTrace()) : UNKNOWN;
    }

    /** Where an error was thrown. One that the JVM wrapped, as from an initialiser, is unwrapped. */
    static String of(Throwable error) throws IOException {
        boolean isWrapped = error instanceof ExceptionInInitializerError && error.getCause() != null;
        return of((isWrapped ? error.getCause() : error).getStackTrace());
    }

    /** Describes a site that the grader has not heard of. */
    static synchronized String of(StackTraceElement[] stack) throws IOException {
        List<StackTraceElement> calls = ownCalls(stack);
        if (calls.isEmpty()) {
            return UNKNOWN;
        }
        String number = NUMBERS.get(calls);
        if (number == null) {
            number = String.valueOf(NUMBERS.size() + 1);
            Wire.write("site " + number + describe(calls));
            NUMBERS.put(calls, number);
        }
        return number;
    }

    /**
     * The program's own calls, the outermost first. Where a method is called again, all that led
     * from its first call to the second is forgotten.
     */
    private static List<StackTraceElement> ownCalls(StackTraceElement[] stack) {
        List<StackTraceElement> calls = new ArrayList<>();
        for (int at = stack.length - 1; at >= 0; at--) {
            StackTraceElement call = stack[at];
            if (call.getLineNumber() <= 0 || !Loader.isOwn(call.getClassName())) {
                continue;
            }
            for (int earlier = 0; earlier < calls.size(); earlier++) {
                if (isSameMethod(calls.get(earlier), call)) {
                    calls.subList(earlier, calls.size()).clear();
                }
            }
            calls.add(call);
        }
        return calls;
    }

    private static boolean isSameMethod(StackTraceElement first, StackTraceElement second) {
        return first.getMethodName().equals(second.getMethodName())
                && first.getClassName().equals(second.getClassName());
    }

    private static String describe(List<StackTraceElement> calls) {
        StringBuilder text = new StringBuilder();
        for (int at = calls.size() - 1; at >= Math.max(0, calls.size() - MOST_CALLS); at--) {
            StackTraceElement call = calls.get(at);
            String type = call.getClassName();
            String folder = type.substring(0, type.lastIndexOf('.') + 1).replace('.', '/');
            text.append('\t').append(folder).append(call.getFileName());
            text.append('\t').append(call.getLineNumber()).append('\t').append(functionOf(call));
        }
        return text.toString();
    }

    /** The name that the method has in the source. */
    private static String functionOf(StackTraceElement call) {
        String name = call.getMethodName();
        if (name.startsWith("lambda$")) {
            name = name.split("\\$")[1];
        }
        if (name.equals("<init>") || name.equals("new")) {
            String[] parts = call.getClassName().split("[.$]");
            return parts[parts.length - 1];
        }
        return name.equals("<clinit>") || name.equals("static") ? "" : name;
    }
}
