package dev.sonde.search.trial;

import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.http.traffic.User;
import dev.sonde.search.trace.Tracer;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Runs the client's reset between trials, and warms a restarted server up, so that no trial pays for loading classes. */
final class Resets {
    private static final int MAX_WARMERS = 50;
    private static final int PASSES = 2;
    private static final double QUICK_MILLIS = 100;

    private final TrafficClient client;
    private final Tracer tracer;
    private final BooleanSupplier maySend;

    /** Reads only, since writes would grow the state that the restart has just put back. */
    private final Set<Request> warmers = new LinkedHashSet<>();

    Resets(TrafficClient client, Tracer tracer, BooleanSupplier maySend) {
        this.client = client;
        this.tracer = tracer;
        this.maySend = maySend;
    }

    void notice(Trial trial) {
        for (Observation one : trial.observations()) {
            boolean quick = one.exchange().answered() && one.exchange().millis() < QUICK_MILLIS;
            if (quick && !one.request().mayChangeData() && warmers.size() < MAX_WARMERS) {
                warmers.add(one.request());
            }
        }
    }

    /** If so, collect the traces before {@link #beforeTrial}. */
    boolean restartIsDue() {
        return client.reset().restartIsDue();
    }

    void beforeTrial() throws InterruptedException {
        boolean restarts = restartIsDue();
        client.reset().beforeTrial();
        if (restarts) {
            User user = client.newUser();
            for (int pass = 0; pass < PASSES; pass++) {
                for (Request request : warmers) {
                    if (maySend.getAsBoolean()) {
                        user.send(request, 0);
                    }
                }
            }
            tracer.followRestart();
        }
    }
}
