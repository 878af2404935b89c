package com.example.problems;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.FileAppender;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.slf4j.LoggerFactory;

/**
 * Plans a round of 200 stops. For a while an operator turns on debug logging, which writes a line with its caller for
 * each stop. In the twin that goes for the summary's logger alone.
 */
public final class DeliveryRounds {
    private static final LoggerContext LOGGERS = (LoggerContext) LoggerFactory.getILoggerFactory();
    private static final Logger LOG = LOGGERS.getLogger("com.example.rounds");
    private static final Logger SUMMARY = LOGGERS.getLogger("com.example.rounds.summary");
    private static final int STOPS = 200;

    record Stop(int x, int y) {
        int blocksTo(Stop other) {
            return Math.abs(x - other.x) + Math.abs(y - other.y);
        }
    }

    private DeliveryRounds() {}

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        logToFile();
        Servers.jetty(launch, "/rounds", DeliveryRounds::plan);
        Launch.ready();
        Duration length = Launch.awaitStretch();
        Logger watched = launch.mended() ? SUMMARY : LOG;
        watched.setLevel(Level.DEBUG);
        Thread.sleep(length.toMillis());
        watched.setLevel(Level.INFO);
    }

    private static void logToFile() {
        PatternLayoutEncoder encoder = new PatternLayoutEncoder();
        encoder.setContext(LOGGERS);
        encoder.setPattern("%d %-5level [%thread] %file:%line - %msg%n");
        encoder.start();
        FileAppender<ILoggingEvent> file = new FileAppender<>();
        file.setContext(LOGGERS);
        file.setFile(Path.of(System.getProperty("java.io.tmpdir"), "rounds.log").toString());
        file.setAppend(false);
        file.setEncoder(encoder);
        file.start();
        LOG.addAppender(file);
        LOG.setAdditive(false);
    }

    private static List<Stop> plan(int van) {
        Random orders = new Random(van);
        List<Stop> open = new ArrayList<>();
        for (int i = 0; i < STOPS; i++) {
            open.add(new Stop(orders.nextInt(100), orders.nextInt(100)));
        }
        List<Stop> round = new ArrayList<>();
        Stop here = new Stop(0, 0);
        while (!open.isEmpty()) {
            here = Collections.min(open, Comparator.comparingInt(here::blocksTo));
            open.remove(here);
            round.add(here);
            LOG.debug("Van {} goes to {}", van, here);
        }
        SUMMARY.debug("Van {} has {} stops", van, round.size());
        return round;
    }
}
