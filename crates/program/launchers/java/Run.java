package tictactoe_launcher;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** One run of the program, and its main thread. All that a run can change is kept here. */
final class Run extends Thread {
    private static final long MILLISECONDS_BETWEEN_LOOKS = 10;

    static volatile Run current;

    final Loader loader;
    final Clock clock;
    final Keyboard keyboard = new Keyboard();
    /** What {@link Console} and {@link IO} read from, once they have been used. */
    BufferedReader lines;

    private final SplittableRandom entropy;
    private final ThreadGroup threads = getThreadGroup();
    private final String mainClass;
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile Thread last;
    private volatile int code;

    Run(Loader loader, String mainClass, long seed) {
        super(new ThreadGroup("main"), "main");
        setContextClassLoader(loader);
        this.loader = loader;
        this.mainClass = mainClass;
        entropy = new SplittableRandom(seed);
        clock = new Clock(seed, this);
    }

    static synchronized long nextSeed() {
        return current.entropy.nextLong();
    }

    /** Returns the exit code. */
    int toItsEnd() throws IOException, InterruptedException {
        current = this;
        System.setIn(Wire.TELLS ? new BufferedInputStream(keyboard) : Wire.IN);
        System.setOut(new Screen());
        System.setErr(new Screen());
        start();
        int linesRead = -1;
        while (!ended.await(MILLISECONDS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS)) {
            Thread working = clock.working();
            if (working != null && linesRead == clock.linesRead() && Wire.reportsWaits) {
                Wire.write("running " + Sites.of(working.getStackTrace()));
            }
            linesRead = clock.linesRead();
            Wire.OUT.flush();
        }
        Wire.OUT.flush();
        return code;
    }

    boolean hasLeftThreads() {
        return another(last, true) != null;
    }

    /** Ends the run from one of its threads, which never wakes: an exception could be caught. */
    void exit(int code) {
        end(code);
        while (true) {
            Thread.interrupted();
            LockSupport.park();
        }
    }

    @Override
    public void run() {
        int code = 0;
        try {
            callMain();
        } catch (Throwable error) {
            boolean isWrapped = error instanceof InvocationTargetException;
            Throwable thrown = isWrapped ? error.getCause() : error;
            report(thrown);
            code = 1;
        }
        for (Thread other; (other = another(this, false)) != null; ) {
            try {
                other.join();
            } catch (InterruptedException meantForTheProgram) {
                continue;
            }
        }
        end(code);
    }

    private void report(Throwable error) {
        try {
            Wire.write("crashed " + Sites.of(error));
        } catch (IOException | OutOfMemoryError unreported) {
            // The trace still tells of the crash.
        }
        getUncaughtExceptionHandler().uncaughtException(this, error);
    }

    private void end(int code) {
        synchronized (ended) {
            if (last == null) {
                last = Thread.currentThread();
                this.code = code;
                ended.countDown();
            }
        }
    }

    private Thread another(Thread known, boolean orDaemon) {
        Thread[] all = new Thread[threads.activeCount() + 1];
        for (int at = threads.enumerate(all) - 1; at >= 0; at--) {
            if (all[at] != known && (orDaemon || !all[at].isDaemon())) {
                return all[at];
            }
        }
        return null;
    }

    /** The build has made sure that this JDK would accept the method. */
    private void callMain() throws ReflectiveOperationException {
        Class<?> type = Class.forName(mainClass, true, loader);
        Method main = mainOf(type, String[].class);
        if (main == null) {
            main = mainOf(type);
        }
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(instance, main.getParameterCount() == 0 ? null : new Object[] {new String[0]});
    }

    /** The class's own main method or one that it inherits, or null. */
    private static Method mainOf(Class<?> type, Class<?>... parameters) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            try {
                return owner.getDeclaredMethod("main", parameters);
            } catch (NoSuchMethodException notHere) {
                continue;
            }
        }
        try {
            return type.getMethod("main", parameters);
        } catch (NoSuchMethodException notInAnInterfaceEither) {
            return null;
        }
    }
}
