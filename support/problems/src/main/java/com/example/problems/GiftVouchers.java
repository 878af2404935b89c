package com.example.problems;

import java.sql.SQLException;
import org.jdbi.v3.core.Jdbi;

/**
 * Finds a free voucher code. One first try in 25 is taken, and the retry backs off for 80 ms. The twin retries at once.
 */
public final class GiftVouchers {
    private static final int CODES = 50_000;
    private static final int BACK_OFF_MILLIS = 80;

    record Voucher(int code, int tries) {}

    private final Jdbi jdbi = Jdbi.create(Databases.create(
            10, "create table voucher(code int primary key) as select x from system_range(0, " + CODES + ", 25)"));
    private final boolean mended;

    private GiftVouchers(Launch launch) throws SQLException {
        mended = launch.mended();
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.undertow(launch, "/vouchers", new GiftVouchers(launch)::propose);
        Launch.ready();
    }

    private Voucher propose(int order) throws InterruptedException {
        int code = order % CODES;
        int tries = 1;
        while (isTaken(code)) {
            if (!mended) {
                Thread.sleep(BACK_OFF_MILLIS); // The problem.
            }
            code++;
            tries++;
        }
        return new Voucher(code, tries);
    }

    private boolean isTaken(int code) {
        return jdbi.withHandle(handle -> handle.select("select count(*) from voucher where code = ?", code)
                        .mapTo(int.class)
                        .one())
                > 0;
    }
}
