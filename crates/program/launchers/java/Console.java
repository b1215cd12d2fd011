package tictactoe_launcher;

import java.io.BufferedReader;
import java.io.Flushable;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Stands in for {@code java.io.Console}, which needs a terminal and in some JDKs echoes. */
public final class Console implements Flushable {
    static final Console ONLY = new Console();

    public Reader reader() {
        Run run = Run.current;
        if (run.lines == null) {
            run.lines =
                    new BufferedReader(
                            new InputStreamReader(Wire.TELLS ? run.keyboard : Wire.IN, charset()));
        }
        return run.lines;
    }

    public PrintWriter writer() {
        return new PrintWriter(new OutputStreamWriter(System.out, charset()), true);
    }

    public String readLine() {
        try {
            return ((BufferedReader) reader()).readLine();
        } catch (IOException error) {
            throw new IOError(error);
        }
    }

    public String readLine(String format, Object... values) {
        return printf(format, values).readLine();
    }

    public String readLine(Locale locale, String format, Object... values) {
        return printf(locale, format, values).readLine();
    }

    public char[] readPassword() {
        return readPassword("");
    }

    public char[] readPassword(String format, Object... values) {
        return readPassword(Locale.getDefault(), format, values);
    }

    public char[] readPassword(Locale locale, String format, Object... values) {
        String line = readLine(locale, format, values);
        System.out.println();
        return line == null ? null : line.toCharArray();
    }

    public Console printf(String format, Object... values) {
        System.out.printf(format, values);
        return this;
    }

    public Console format(String format, Object... values) {
        return printf(format, values);
    }

    public Console printf(Locale locale, String format, Object... values) {
        System.out.printf(locale, format, values);
        return this;
    }

    public Console format(Locale locale, String format, Object... values) {
        return printf(locale, format, values);
    }

    public Charset charset() {
        return StandardCharsets.UTF_8;
    }

    public boolean isTerminal() {
        return true;
    }

    @Override
    public void flush() {}
}
