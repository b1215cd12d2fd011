package tictactoe_launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** {@code System.out} or {@code System.err}. It keeps the launcher out of stack traces. */
final class Screen extends PrintStream {
    private static final String[] NOT_THE_PROGRAMS = {
        "tictactoe_launcher.", "java.lang.reflect.", "jdk.internal.reflect.", "sun.reflect.",
        "java.lang.Class.forName"
    };

    static boolean isAtLineStart;

    Screen() throws IOException {
        super(new Shared(), false, "UTF-8");
        isAtLineStart = true;
    }

    /** A shorter way than the inherited one, which a new JVM takes long to warm up. */
    @Override
    public void print(String text) {
        byte[] bytes = String.valueOf(text).getBytes(StandardCharsets.UTF_8);
        write(bytes, 0, bytes.length);
    }

    @Override
    public void println() {
        write('\n');
    }

    @Override
    public void println(String text) {
        print(text + "\n");
    }

    @Override
    public void println(Object value) {
        String text = String.valueOf(value);
        if (text != null && text.startsWith("\tat ")) {
            for (String place : NOT_THE_PROGRAMS) {
                if (text.contains(place)) {
                    return;
                }
            }
        }
        println(text);
    }

    /** Closing it leaves the real output open for the next run. */
    private static final class Shared extends OutputStream {
        @Override
        public void write(int next) throws IOException {
            write(new byte[] {(byte) next}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (length == 0) {
                return;
            }
            // A look at the stack is slow, and a board is often printed one cell at a time.
            if (isAtLineStart || hasAWord(bytes, offset, length)) {
                Wire.write("printing " + Sites.here());
            }
            isAtLineStart = bytes[offset + length - 1] == '\n';
            Wire.OUT.write(bytes, offset, length);
            if (!Wire.IS_WARM) {
                Wire.OUT.flush();
            }
        }

        private static boolean hasAWord(byte[] bytes, int offset, int length) {
            for (int at = offset + 1; at < offset + length; at++) {
                if (Character.isLetter(bytes[at - 1]) && Character.isLetter(bytes[at])) {
                    return true;
                }
            }
            return false;
        }
    }
}
