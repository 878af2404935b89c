package com.example.problems;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;

/**
 * What a program is started with.
 *
 * @param mended whether to run as the twin that lacks the problem
 * @param backend the port of the benchmark's stand-in for other services
 */
record Launch(boolean mended, int port, int backend) {
    static final String HOST = "127.0.0.1";

    /** The arguments are {@code slow} or {@code mended}, the two ports, and the seconds after which the program ends. */
    static Launch of(String[] args) {
        TimerTask exit = new TimerTask() {
            @Override
            public void run() {
                System.exit(0);
            }
        };
        new Timer("time-limit", true)
                .schedule(exit, Duration.ofSeconds(Long.parseLong(args[3])).toMillis());
        return new Launch(args[0].equals("mended"), Integer.parseInt(args[1]), Integer.parseInt(args[2]));
    }

    /** The address of another service, which takes so long to answer with a number. */
    URI remote(String path, int millis) {
        return URI.create("http://" + HOST + ":" + backend + path + "?millis=" + millis);
    }

    /** The benchmark sends no request before this. */
    static void ready() {
        System.out.println("Ready.");
    }

    /** Waits until a third of the recording is over, when the benchmark writes the length of the next third. */
    static Duration awaitStretch() throws IOException {
        return Duration.ofMillis(
                Long.parseLong(new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine()));
    }
}
