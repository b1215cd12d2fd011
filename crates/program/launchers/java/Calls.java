package tictactoe_launcher;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/** What the program calls in place of the JDK's methods. {@code redirect.rs} lists them. */
public final class Calls {
    private static Pattern harmless;

    public static void exit(int code) {
        Run.current.exit(code);
    }

    public static void exit(Runtime jvm, int code) {
        exit(code);
    }

    public static void halt(Runtime jvm, int code) {
        exit(code);
    }

    public static Console console() {
        return Console.ONLY;
    }

    public static long currentTimeMillis() {
        return Run.current.clock.look();
    }

    public static long nanoTime() {
        long now = currentTimeMillis();
        // Programs take the last digits for a random number.
        return now * 1_000_000 + (Run.nextSeed() >>> 1) % 1_000_000;
    }

    public static double random() {
        return new Dice().nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, new Dice());
    }

    public static Random getDefault() {
        return new Dice();
    }

    public static SecureRandom getInstanceStrong() {
        return new Dice.Secure();
    }

    public static void sleep(long milliseconds) throws InterruptedException {
        if (!Run.current.clock.skips(milliseconds)) {
            Thread.sleep(milliseconds);
        }
    }

    public static void sleep(long milliseconds, int nanoseconds) throws InterruptedException {
        sleep(milliseconds);
    }

    public static void sleep(Duration time) throws InterruptedException {
        sleep(Math.max(0, time.toMillis()));
    }

    public static void sleep(TimeUnit unit, long time) throws InterruptedException {
        sleep(Math.max(0, unit.toMillis(time)));
    }

    public static void wait(Object monitor, long milliseconds) throws InterruptedException {
        boolean isAPause = milliseconds > 0 && Thread.holdsLock(monitor);
        if (!isAPause || !Run.current.clock.skips(milliseconds)) {
            monitor.wait(milliseconds);
        }
    }

    public static void parkNanos(long nanoseconds) throws InterruptedException {
        if (!Run.current.clock.skips(nanoseconds / 1_000_000)) {
            LockSupport.parkNanos(nanoseconds);
        }
    }

    public static Process start(ProcessBuilder builder) throws IOException {
        return skips(String.join(" ", builder.command())) ? new Finished() : builder.start();
    }

    @SuppressWarnings("deprecation")
    public static Process exec(Runtime jvm, String line) throws IOException {
        return skips(line) ? new Finished() : jvm.exec(line);
    }

    public static Process exec(Runtime jvm, String[] words) throws IOException {
        return skips(String.join(" ", words)) ? new Finished() : jvm.exec(words);
    }

    /** Skips a command that only dresses the screen, and tells the grader of any other. */
    private static boolean skips(String command) throws IOException {
        if (harmless == null) {
            harmless = Pattern.compile(Wire.setting("HARMLESS"));
        }
        String line = command.toLowerCase(Locale.ROOT);
        if (!harmless.matcher(line).matches()) {
            Wire.stopReportingWaits();
            return false;
        }
        if (Wire.IS_ATTACHED && (line.contains("cls") || line.contains("clear"))) {
            System.out.print("\033[H\033[2J");
        }
        return true;
    }

    private static final class Finished extends Process {
        @Override
        public OutputStream getOutputStream() {
            return new ByteArrayOutputStream();
        }

        @Override
        public InputStream getInputStream() {
            return new ByteArrayInputStream(new byte[0]);
        }

        @Override
        public InputStream getErrorStream() {
            return getInputStream();
        }

        @Override
        public int waitFor() {
            return 0;
        }

        @Override
        public int exitValue() {
            return 0;
        }

        @Override
        public void destroy() {}
    }
}
