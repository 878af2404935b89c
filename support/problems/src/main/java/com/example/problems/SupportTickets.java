package com.example.problems;

import java.io.IOException;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.apache.commons.dbcp2.BasicDataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/**
 * Files a ticket, and keeps one of commons-dbcp2's three connections while the mail goes out. The twin gives it back
 * first.
 */
public final class SupportTickets {
    record Ticket(int id, boolean mailed) {}

    private final OkHttpClient client = new OkHttpClient();
    private final Launch launch;
    private final Jdbi jdbi;

    private SupportTickets(Launch launch) {
        this.launch = launch;
        BasicDataSource pool = new BasicDataSource();
        pool.setUrl("jdbc:hsqldb:mem:tickets");
        pool.setUsername("SA");
        pool.setMaxTotal(3);
        jdbi = Jdbi.create(pool);
        jdbi.useHandle(handle -> handle.execute("create table ticket(id int, subject varchar(40))"));
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.jetty(launch, "/tickets", new SupportTickets(launch)::file);
        Launch.ready();
    }

    private Ticket file(int id) throws IOException {
        try (Handle handle = jdbi.open()) { // The problem.
            handle.execute("insert into ticket values (?, ?)", id, "Question " + id);
            if (!launch.mended()) {
                return new Ticket(id, mail(id));
            }
        }
        return new Ticket(id, mail(id));
    }

    private boolean mail(int ticket) throws IOException {
        Request request = new Request.Builder()
                .url(launch.remote("/mails/" + ticket, 30).toURL())
                .build();
        try (Response response = client.newCall(request).execute()) {
            return !response.body().string().isEmpty();
        }
    }
}
