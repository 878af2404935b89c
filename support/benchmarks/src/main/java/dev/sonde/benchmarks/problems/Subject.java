package dev.sonde.benchmarks.problems;

import static dev.sonde.benchmarks.problems.Subject.Batch.FIRST;
import static dev.sonde.benchmarks.problems.Subject.Batch.SECOND;
import static dev.sonde.benchmarks.problems.Subject.Mend.PARTLY;
import static dev.sonde.benchmarks.problems.Subject.Mend.WHOLLY;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A program in {@code support/problems}, and the load that it gets.
 *
 * @param name its class, and so its source file
 * @param path its route, to which each request adds its own number
 * @param pauseMillis what each client waits between an answer and its next request
 */
record Subject(
        Batch batch,
        String kind,
        String name,
        Mend mend,
        String path,
        int clients,
        int pauseMillis,
        List<String> jvmFlags) {
    /** The first programs were at hand while the detector was written. The second ones were written after it. */
    enum Batch {
        FIRST,
        SECOND
    }

    /** How much of the problem's time the twin saves. One that only moves a wait to another thread saves a part. */
    enum Mend {
        WHOLLY,
        PARTLY
    }

    static final List<Subject> ALL = List.of(
            new Subject(FIRST, "n-plus-one", "OrderHistory", WHOLLY, "/orders", 1, 10),
            new Subject(FIRST, "repeated-call", "BasketPrices", WHOLLY, "/baskets", 2, 20),
            new Subject(FIRST, "slow-query", "CustomerLookup", WHOLLY, "/customers", 1, 10),
            new Subject(FIRST, "slow-call", "ShippingQuotes", WHOLLY, "/quotes", 3, 20),
            new Subject(FIRST, "pool-exhausted", "Payments", WHOLLY, "/payments", 8, 20),
            new Subject(FIRST, "lock-contention", "SeatBookings", WHOLLY, "/bookings", 6, 20),
            new Subject(FIRST, "blocked-event-loop", "MemberProfiles", PARTLY, "/members", 12, 20),
            new Subject(
                    FIRST,
                    "gc-pressure",
                    "StockExports",
                    WHOLLY,
                    "/exports",
                    1,
                    4,
                    List.of("-Xmx96m", "-XX:+UseSerialGC")),
            new Subject(FIRST, "exceptions", "SheetPreviews", WHOLLY, "/previews", 1, 5),
            new Subject(FIRST, "cpu-starved", "SensorArchives", WHOLLY, "/archives", 1, 1),
            new Subject(FIRST, "warm-up", "ArticlePreviews", WHOLLY, "/articles", 1, 2),
            new Subject(FIRST, "hot-method", "MailingLists", WHOLLY, "/mailings", 1, 5),
            new Subject(FIRST, "pattern", "PortfolioReports", WHOLLY, "/portfolios", 1, 2),
            new Subject(FIRST, "tail", "AccountStatements", WHOLLY, "/statements", 1, 3),
            new Subject(FIRST, "slow-stretch", "CataloguePages", WHOLLY, "/pages", 2, 10),
            new Subject(SECOND, "n-plus-one", "WishLists", WHOLLY, "/wishes", 2, 20),
            new Subject(SECOND, "repeated-call", "InvoiceDrafts", WHOLLY, "/invoices", 1, 10),
            new Subject(SECOND, "slow-query", "Leaderboards", WHOLLY, "/leaderboards", 1, 15),
            new Subject(SECOND, "slow-call", "LoanOffers", WHOLLY, "/offers", 3, 20),
            new Subject(SECOND, "pool-exhausted", "SupportTickets", WHOLLY, "/tickets", 12, 20),
            new Subject(SECOND, "lock-contention", "AuctionBids", WHOLLY, "/bids", 5, 15),
            new Subject(SECOND, "blocked-event-loop", "WeatherTiles", PARTLY, "/tiles", 5, 20),
            new Subject(
                    SECOND,
                    "gc-pressure",
                    "FlightSearches",
                    WHOLLY,
                    "/flights",
                    1,
                    4,
                    List.of("-Xms128m", "-Xmx128m", "-XX:+UseG1GC")),
            new Subject(SECOND, "exceptions", "ScreenLabels", WHOLLY, "/labels", 1, 5),
            new Subject(SECOND, "cpu-starved", "DemandForecasts", WHOLLY, "/forecasts", 2, 5),
            new Subject(SECOND, "warm-up", "Newsletters", WHOLLY, "/newsletters", 1, 3),
            new Subject(SECOND, "hot-method", "SpellingHints", WHOLLY, "/hints", 1, 10),
            new Subject(SECOND, "pattern", "CustomsForms", WHOLLY, "/declarations", 1, 3),
            new Subject(SECOND, "tail", "GiftVouchers", WHOLLY, "/vouchers", 2, 5),
            new Subject(SECOND, "slow-stretch", "DeliveryRounds", WHOLLY, "/rounds", 1, 5));

    private static final String MARK = "// The problem.";
    private static final Set<String> WITHOUT_A_LINE = Set.of("cpu-starved", "warm-up", "slow-stretch");

    Subject(Batch batch, String kind, String name, Mend mend, String path, int clients, int pauseMillis) {
        this(batch, kind, name, mend, path, clients, pauseMillis, List.of("-Xms256m", "-Xmx256m"));
    }

    String file() {
        return name + ".java";
    }

    /** The marked lines of its source, any of which is right. Empty if its kind has no line. */
    List<Integer> rightLines(List<String> source) {
        List<Integer> lines = IntStream.rangeClosed(1, source.size())
                .filter(line -> source.get(line - 1).endsWith(MARK))
                .boxed()
                .toList();
        if (lines.isEmpty() != WITHOUT_A_LINE.contains(kind)) {
            throw new IllegalStateException(file() + (lines.isEmpty() ? " needs a" : " must have no")
                    + " line that ends with \"" + MARK + "\", since its kind is " + kind + ".");
        }
        return lines;
    }
}
