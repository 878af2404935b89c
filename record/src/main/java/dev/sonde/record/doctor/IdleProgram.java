package dev.sonde.record.doctor;

import java.io.IOException;
import java.io.OutputStream;

/** The program in which the agent is tried. It ends with its input, and so with Sonde at the latest. */
final class IdleProgram {
    private IdleProgram() {}

    public static void main(String[] args) throws IOException {
        System.in.transferTo(OutputStream.nullOutputStream());
    }
}
