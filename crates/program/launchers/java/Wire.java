package tictactoe_launcher;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Notices to the grader and orders from it. {@code notice.rs} describes them. */
final class Wire {
    static final boolean IS_WARM = setting("MODE").equals("warm");
    static final boolean TELLS = IS_WARM || setting("MODE").equals("cold");
    static final boolean IS_ATTACHED = setting("MODE").equals("attached");
    static final InputStream IN = System.in;
    /** Only a warm run is sure to write through this alone, so only there is output held back. */
    static final OutputStream OUT =
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), IS_WARM ? 8192 : 1);

    static volatile boolean reportsWaits = TELLS;

    private static final byte SIGN = (byte) 0xff;

    static String setting(String name) {
        return System.getenv("TICTACTOE_" + name);
    }

    static void say(String notice) throws IOException {
        write(notice);
        OUT.flush();
    }

    /** Like {@link #say}, for a notice that can wait until the output around it is sent. */
    static void write(String notice) throws IOException {
        if (TELLS) {
            byte[] line = ("?grader " + notice + "\n").getBytes(StandardCharsets.UTF_8);
            line[0] = SIGN;
            OUT.write(line);
        }
    }

    /** Another process may read the input from here on, and will not say when it waits. */
    static void stopReportingWaits() throws IOException {
        reportsWaits = false;
        say("untold");
    }

    /** A typed line or an order, with its newline. Empty once the grader has hung up. */
    static byte[] nextLine() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = 0; next != '\n' && (next = IN.read()) != -1; ) {
            line.write(next);
        }
        return line.toByteArray();
    }

    /** Empty for a typed line. */
    static String orderIn(byte[] line) {
        boolean isAnOrder = line.length > 1 && line[0] == SIGN;
        return isAnOrder ? new String(line, 1, line.length - 2, StandardCharsets.ISO_8859_1) : "";
    }

    /** Waits for the order to start, and returns its seed and, if it names one, its entry. */
    static String[] nextStart() throws IOException {
        for (byte[] line = nextLine(); line.length > 0; line = nextLine()) {
            if (orderIn(line).startsWith("start ")) {
                return orderIn(line).substring("start ".length()).split(" ");
            }
        }
        throw new IOException("the grader has gone");
    }
}
