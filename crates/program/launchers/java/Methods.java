package tictactoe_launcher;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.Scanner;
import java.util.Set;

/**
 * Calls single methods of a Project 3 class. It judges nothing; {@code methods/caller.rs} does.
 *
 * <p>An order is a typed line. {@code !CLASS} abandons any call and loads the class afresh. {@code
 * METHOD,BOARD,BOARD...} sets {@code board} and calls the method, once for each board. Each time
 * that a method returns, throws or asks for a line, one line reports it, with tabs between these
 * fields: the event; the returned value, the error or the running methods; {@code board}; what was
 * printed; the line that threw; and the methods that were seen to print. Most calls return true or
 * false and do nothing else, and their line is only that word.
 */
public final class Methods {
    private static final int MOST_PRINTED = 4000;
    private static final long FLUSH_EVERY_MILLISECONDS = 100;
    private static final byte[] ONLY_TRUE = "true\n".getBytes(StandardCharsets.UTF_8);
    private static final byte[] ONLY_FALSE = "false\n".getBytes(StandardCharsets.UTF_8);

    /** Goes past System.out, whose every print costs a look at the stack. */
    private static final OutputStream REPORTS = new BufferedOutputStream(Wire.OUT, 1 << 16);

    private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();
    private static final Set<String> PRINTERS = new LinkedHashSet<>();

    private static BufferedReader orders;
    private static Class<?> type;
    private static Object instance;
    private static Field board;
    /** Looking at the stack is slow, and only a call of main needs to know who prints. */
    private static boolean notesPrinters;

    public static void main(String[] arguments) throws Exception {
        orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        System.setIn(new Input());
        System.setOut(new PrintStream(new Output(), false, "UTF-8"));
        System.setErr(System.out);
        new Flusher().start();
        for (String order = readLine(); order != null; order = readLine()) {
            try {
                if (!order.startsWith("!")) {
                    callOnEach(order.split(","));
                    continue;
                }
            } catch (Abandoned abandoned) {
                order = abandoned.getMessage();
            }
            load(order.substring(1));
            report("returned", "", 0);
        }
    }

    private static void callOnEach(String[] order) throws IOException, ReflectiveOperationException {
        notesPrinters = order[0].equals("main");
        Method method = null;
        for (Method declared : type.getDeclaredMethods()) {
            boolean fits = declared.getParameterCount() == 0 || notesPrinters && method == null;
            if (fits && declared.getName().equals(order[0])) {
                method = declared;
            }
        }
        method.setAccessible(true);
        for (int at = 1; at < order.length; at++) {
            if (!call(method, order[at])) {
                return;
            }
        }
    }

    /** Gives the class what its own main might otherwise have to: an object and a Scanner. */
    private static void load(String name) throws ReflectiveOperationException {
        type = Class.forName(name, true, Loader.fresh());
        board = type.getDeclaredField("board");
        board.setAccessible(true);
        instance = null;
        boolean needsAnObject = !Modifier.isStatic(board.getModifiers());
        for (Method method : type.getDeclaredMethods()) {
            needsAnObject |= !Modifier.isStatic(method.getModifiers());
        }
        if (needsAnObject) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        for (Field field : type.getDeclaredFields()) {
            field.setAccessible(true);
            boolean isReachable = instance != null || Modifier.isStatic(field.getModifiers());
            if (field.getType() == Scanner.class && isReachable && field.get(instance) == null) {
                field.set(instance, new Scanner(System.in));
            }
        }
    }

    /** Returns whether the method returned. */
    private static boolean call(Method method, String cells)
            throws IOException, IllegalAccessException {
        if (board.get(instance) == null) {
            board.set(instance, new char[cells.length()]);
        }
        char[] array = (char[]) board.get(instance);
        cells.getChars(0, Math.min(cells.length(), array.length), array, 0);
        PRINTED.reset();
        PRINTERS.clear();
        try {
            Object[] arguments = method.getParameterCount() == 0 ? null : new Object[] {new String[0]};
            Object value = method.invoke(instance, arguments);
            if (value instanceof Boolean && PRINTED.size() == 0 && boardHolds(cells)) {
                REPORTS.write((Boolean) value ? ONLY_TRUE : ONLY_FALSE);
            } else {
                report("returned", String.valueOf(value), 0);
            }
            return true;
        } catch (InvocationTargetException wrapped) {
            Throwable error = wrapped.getCause();
            if (error instanceof Abandoned) {
                throw (Abandoned) error;
            }
            report("threw", error.toString(), innermostLine(error));
            return false;
        }
    }

    private static boolean boardHolds(String cells) throws IllegalAccessException {
        char[] array = (char[]) board.get(instance);
        return array != null && cells.equals(new String(array));
    }

    /** Zero if no frame of the class is in the trace. */
    private static int innermostLine(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getClassName().equals(type.getName())) {
                return Math.max(0, frame.getLineNumber());
            }
        }
        return 0;
    }

    private static Set<String> runningMethods() {
        Set<String> names = new LinkedHashSet<>();
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (type != null && frame.getClassName().equals(type.getName())) {
                names.add(frame.getMethodName());
            }
        }
        return names;
    }

    private static void report(String event, String detail, int line)
            throws IOException, IllegalAccessException {
        char[] cells = (char[]) board.get(instance);
        StringBuilder report = new StringBuilder(event);
        addField(report, detail);
        addField(report, cells == null ? "" : new String(cells));
        addField(report, PRINTED.size() == 0 ? "" : PRINTED.toString("UTF-8"));
        report.append('\t').append(line);
        addField(report, PRINTERS.isEmpty() ? "" : String.join(",", PRINTERS));
        REPORTS.write(report.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        PRINTED.reset();
    }

    private static void addField(StringBuilder report, String text) {
        report.append('\t');
        for (int at = 0; at < text.length(); at++) {
            char letter = text.charAt(at);
            report.append(letter >= ' ' ? letter : letter == '\0' ? '?' : '~');
        }
    }

    /** Null at the end of the input. */
    private static String readLine() throws IOException {
        REPORTS.flush();
        return orders.readLine();
    }

    /** Sends the reports that came before a call which never ends. */
    private static final class Flusher extends Thread {
        Flusher() {
            setDaemon(true);
        }

        @Override
        public void run() {
            try {
                while (true) {
                    Thread.sleep(FLUSH_EVERY_MILLISECONDS);
                    REPORTS.flush();
                }
            } catch (IOException | InterruptedException graderHasGone) {
                return;
            }
        }
    }

    /** Unwinds a call that waits for a line. Its message is the order that came instead. */
    @SuppressWarnings("serial")
    private static final class Abandoned extends Error {
        Abandoned(String order) {
            super(order);
        }
    }

    /** The class's System.in. It reports each time that a new line is wanted. */
    private static final class Input extends InputStream {
        private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

        @Override
        public int read() throws IOException {
            fill();
            return line.read();
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            fill();
            return line.read(buffer, offset, length);
        }

        private void fill() throws IOException {
            if (line.available() > 0) {
                return;
            }
            try {
                report("asks", String.join(",", runningMethods()), 0);
            } catch (IllegalAccessException error) {
                throw new IOException(error);
            }
            String next = readLine();
            if (next == null) {
                return;
            }
            if (next.startsWith("!")) {
                throw new Abandoned(next);
            }
            line = new ByteArrayInputStream((next + "\n").getBytes(StandardCharsets.UTF_8));
        }
    }

    /** The class's System.out and System.err. */
    private static final class Output extends OutputStream {
        @Override
        public void write(int next) {
            write(new byte[] {(byte) next}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            if (PRINTED.size() < MOST_PRINTED) {
                PRINTED.write(bytes, offset, Math.min(length, MOST_PRINTED));
                if (notesPrinters) {
                    PRINTERS.addAll(runningMethods());
                }
            }
        }
    }
}
