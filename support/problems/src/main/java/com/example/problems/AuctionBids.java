package com.example.problems;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.BasicHttpClientResponseHandler;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;

/** Screens a bidder while it holds the write lock of all auctions. The twin screens before it takes the lock. */
public final class AuctionBids {
    private static final int LOTS = 100;

    record Bid(int lot, int highest) {}

    private final CloseableHttpClient client = HttpClients.createDefault();
    private final ReadWriteLock lock = new ReentrantReadWriteLock(true);
    private final Map<Integer, Integer> highest = new HashMap<>();
    private final Launch launch;

    private AuctionBids(Launch launch) {
        this.launch = launch;
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.undertow(launch, "/bids", new AuctionBids(launch)::bid);
        Launch.ready();
    }

    private Bid bid(int bidder) throws IOException {
        int lot = bidder % LOTS;
        boolean cleared = launch.mended() && screen(bidder);
        lock.writeLock().lock(); // The problem.
        try {
            int cents = cleared || screen(bidder) ? 100 + bidder : 0;
            return new Bid(lot, highest.merge(lot, cents, Math::max));
        } finally {
            lock.writeLock().unlock();
        }
    }

    private boolean screen(int bidder) throws IOException {
        HttpGet request = new HttpGet(launch.remote("/screenings/" + bidder, 10));
        return Double.parseDouble(client.execute(request, new BasicHttpClientResponseHandler())) > 0;
    }
}
