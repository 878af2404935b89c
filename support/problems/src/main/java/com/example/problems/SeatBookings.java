package com.example.problems;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Books a seat and confirms it with the venue, under one monitor for all shows. The twin has one for each show. */
public final class SeatBookings {
    private static final Logger LOG = LoggerFactory.getLogger(SeatBookings.class);
    private static final int SHOWS = 256;

    record Ticket(int show, int seat) {}

    private final HttpClient client = Servers.client();
    private final int[] sold = new int[SHOWS];
    private final Launch launch;
    private final Object[] locks;

    private SeatBookings(Launch launch) {
        this.launch = launch;
        locks = Stream.generate(Object::new).limit(launch.mended() ? SHOWS : 1).toArray();
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.jdk(launch, "/bookings", new SeatBookings(launch)::book);
        Launch.ready();
    }

    private Ticket book(int booking) throws IOException, InterruptedException {
        int show = booking % SHOWS;
        Ticket ticket;
        synchronized (locks[show % locks.length]) { // The problem.
            ticket = new Ticket(show, ++sold[show]);
            confirm(ticket);
        }
        LOG.info("Sold seat {} of show {}", ticket.seat(), show);
        return ticket;
    }

    private void confirm(Ticket ticket) throws IOException, InterruptedException {
        String path = "/shows/" + ticket.show() + "/seats/" + ticket.seat();
        client.send(HttpRequest.newBuilder(launch.remote(path, 8)).build(), BodyHandlers.discarding());
    }
}
