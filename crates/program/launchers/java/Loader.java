package tictactoe_launcher;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Defines the program's classes anew, so that each run has static variables of its own. */
final class Loader extends ClassLoader {
    private static final Map<String, byte[]> READ = new ConcurrentHashMap<>();

    private final File classes;

    Loader(File classes) {
        super(Loader.class.getClassLoader());
        this.classes = classes;
    }

    /** Another loader of the program's classes, whose static variables start afresh. */
    static Loader fresh() {
        return new Loader(Run.current.loader.classes);
    }

    /** Whether a class that has been loaded is the program's. */
    static boolean isOwn(String name) {
        byte[] code = READ.get(name);
        return code != null && code.length > 0;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        byte[] code = codeOf(name);
        if (code.length == 0) {
            return getParent().loadClass(name);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, code, 0, code.length);
    }

    /** Empty for a class that is not the program's. */
    private byte[] codeOf(String name) throws ClassNotFoundException {
        if (!READ.containsKey(name)) {
            File file = new File(classes, name.replace('.', '/') + ".class");
            boolean isOwn = !name.startsWith("tictactoe_launcher.") && file.isFile();
            try {
                READ.put(name, isOwn ? Files.readAllBytes(file.toPath()) : new byte[0]);
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
        return READ.get(name);
    }
}
