package com.example.problems;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Keeps all 30,000 fares of each recent search for paging, so G1 copies them again and again. The twin makes only the
 * page that it shows.
 */
public final class FlightSearches {
    private static final int FARES = 30_000;
    private static final int PAGE_SIZE = 20;

    record Fare(int outbound, int inbound, int cents) {}

    private final AtomicReferenceArray<List<Fare>> recent = new AtomicReferenceArray<>(64);
    private final boolean mended;

    private FlightSearches(Launch launch) {
        mended = launch.mended();
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.undertow(launch, "/flights", new FlightSearches(launch)::search);
        Launch.ready();
    }

    private List<Fare> search(int id) {
        int wanted = mended ? PAGE_SIZE : FARES;
        List<Fare> fares = new ArrayList<>(wanted);
        for (int i = 0; i < wanted; i++) {
            fares.add(new Fare(i / 200, i % 200, 4900 + id % 100 + i)); // The problem.
        }
        recent.set(id % recent.length(), fares);
        return fares.subList(0, PAGE_SIZE);
    }
}
