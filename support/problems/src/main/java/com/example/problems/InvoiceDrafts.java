package com.example.problems;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** Drafts an invoice of 40 lines, and reads the customer's discount with Jdbi for each. The twin reads it once. */
public final class InvoiceDrafts {
    private static final int LINES = 40;
    private static final int CUSTOMERS = 50;
    private static final String DISCOUNT = "select least(20, sum(cents) / 50000) from sale where customer = ?";

    record Line(int position, int cents) {}

    private final Jdbi jdbi = Jdbi.create(Databases.create(
            10,
            "create table sale(id int primary key, customer int, cents int) as select x, mod(x, " + CUSTOMERS
                    + "), mod(x * 131, 9000) from system_range(1, 10000)",
            "create index on sale(customer)"));
    private final boolean mended;

    private InvoiceDrafts(Launch launch) throws SQLException {
        mended = launch.mended();
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.jetty(launch, "/invoices", new InvoiceDrafts(launch)::draft);
        Launch.ready();
    }

    private List<Line> draft(int invoice) {
        try (Handle handle = jdbi.open()) {
            List<Line> lines = new ArrayList<>();
            int percent = 0;
            for (int position = 0; position < LINES; position++) {
                if (position == 0 || !mended) {
                    percent = discount(handle, invoice % CUSTOMERS);
                }
                lines.add(new Line(position, (500 + 35 * position) * (100 - percent) / 100));
            }
            return lines;
        }
    }

    private static int discount(Handle handle, int customer) {
        return handle.select(DISCOUNT, customer).mapTo(int.class).one(); // The problem.
    }
}
