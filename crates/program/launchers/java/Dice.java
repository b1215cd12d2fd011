package tictactoe_launcher;

import java.security.SecureRandom;
import java.util.Random;

/** Stands in for {@code Random}. A constant seed gives the same numbers as it does there. */
@SuppressWarnings("serial")
public class Dice extends Random {
    private static final long DAY = 86_400_000;

    public Dice() {
        super(Run.nextSeed());
    }

    public Dice(long seed) {
        super(seed);
    }

    /** The real time can still be had from {@code Date} and the like. */
    @Override
    public synchronized void setSeed(long seed) {
        long now = System.currentTimeMillis();
        boolean isTheTime = Math.abs(seed - now) < DAY || Math.abs(seed - now / 1000) < DAY / 1000;
        super.setSeed(isTheTime ? Run.nextSeed() : seed);
    }

    /** Stands in for {@code SecureRandom}, which draws all its numbers through this method. */
    public static class Secure extends SecureRandom {
        public Secure() {}

        public Secure(byte[] seed) {}

        @Override
        public void nextBytes(byte[] bytes) {
            new Dice().nextBytes(bytes);
        }
    }

    /** Stands in for {@code ThreadLocalRandom} and {@code SplittableRandom}. */
    public static final class Ranged extends Dice {
        public Ranged() {}

        public Ranged(long seed) {
            super(seed);
        }

        public static Ranged current() {
            return new Ranged();
        }

        public int nextInt(int from, int to) {
            return (int) nextLong(from, to);
        }

        public long nextLong(long to) {
            return nextLong(0, to);
        }

        public long nextLong(long from, long to) {
            return longs(1, from, to).sum();
        }

        public double nextDouble(double to) {
            return nextDouble(0, to);
        }

        public double nextDouble(double from, double to) {
            return from + nextDouble() * (to - from);
        }
    }
}
