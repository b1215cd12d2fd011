package tictactoe_launcher;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Says when the program waits. Like a terminal, it hands over one line at a time. */
final class Keyboard extends InputStream {
    /** A program that asks this often whether a line has come is waiting for one. */
    private static final int MOST_POLLS = 100;

    private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);
    private int polls;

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

    @Override
    public int available() throws IOException {
        if (line.available() == 0 && ++polls > MOST_POLLS) {
            fill();
        }
        return line.available();
    }

    private void fill() throws IOException {
        if (line.available() > 0) {
            return;
        }
        Run.current.clock.startReading();
        Wire.say("waiting " + Sites.here());
        byte[] next = Wire.nextLine();
        Run.current.clock.stopReading();
        String order = Wire.orderIn(next);
        if (order.equals("drop")) {
            Run.current.exit(0);
        }
        line = new ByteArrayInputStream(order.isEmpty() ? next : new byte[0]);
        polls = 0;
        Screen.isAtLineStart = true;
    }
}
