package tictactoe_launcher;

import java.io.IOException;
import java.io.UncheckedIOException;

/** A clock that depends only on the seed, and pauses that move it on without taking any time. */
final class Clock {
    /** Milliseconds of pauses that are skipped in one answer. Later ones are real. */
    private static final long SKIPPED_PER_ANSWER = 60_000;

    private static final long LONGEST_BACKGROUND_PAUSE = 5_000;
    private static final long EPOCH = 1_700_000_000_000L;

    private final Thread main;
    private volatile Thread reader;
    private volatile boolean isReading;
    private volatile int linesRead;
    private long now;
    private double skipped;

    Clock(long seed, Thread main) {
        this.main = main;
        now = EPOCH + seed % 10_000_000_000L;
    }

    /** Each look moves the clock on, so that a loop which waits for it soon ends. */
    synchronized long look() {
        return Wire.IS_ATTACHED ? System.currentTimeMillis() : ++now;
    }

    void startReading() {
        reader = Thread.currentThread();
        isReading = true;
    }

    synchronized void stopReading() {
        isReading = false;
        skipped = 0;
        linesRead++;
    }

    int linesRead() {
        return linesRead;
    }

    /** The thread that owes an answer, or null while the program waits for a line. */
    Thread working() {
        Thread last = reader;
        if (isReading) {
            return null;
        }
        return last != null && last.isAlive() ? last : main;
    }

    /** Whether a pause counts as over already. */
    boolean skips(long milliseconds) throws InterruptedException {
        if (Wire.IS_ATTACHED || milliseconds < 0 || Thread.currentThread().isInterrupted()) {
            return false;
        }
        synchronized (this) {
            now += milliseconds;
            if (Thread.currentThread() == main || Thread.currentThread() == reader) {
                return skipsInTheForeground(milliseconds);
            }
        }
        // A thread that counts down while the player thinks must take its time.
        Thread.sleep(2);
        return milliseconds <= LONGEST_BACKGROUND_PAUSE && !isReading;
    }

    private boolean skipsInTheForeground(long milliseconds) {
        skipped += milliseconds;
        if (skipped < SKIPPED_PER_ANSWER) {
            return true;
        }
        try {
            Wire.say("sleeping");
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        return false;
    }
}
