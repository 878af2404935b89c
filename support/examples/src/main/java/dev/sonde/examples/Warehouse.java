package dev.sonde.examples;

import dev.sonde.examples.MavenJars.Artifact;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * One warehouse thread that takes orders and payments and looks up stock, in an H2 database in memory. Its tables do not
 * grow, so whatever changes over a run comes from the layers beneath it.
 */
public final class Warehouse {
    public static final Artifact H2 = new Artifact("com.h2database", "h2", "2.3.232");
    public static final String USE_CASE = Warehouse.class.getName() + ".transaction";

    private static final int ITEMS = 2000;
    private static final int CUSTOMERS = 300;
    private static final int ORDERS_KEPT = 200;
    private static final int LINES = 5;

    private final Connection database;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private final SplittableRandom random = new SplittableRandom(1);
    private int orders;

    /** Fills an empty database. */
    public Warehouse(Connection database) throws SQLException {
        this.database = database;
        stock();
    }

    /** The command that runs it on this JDK for so long. */
    public static List<String> command(Path h2, List<String> flags, Duration duration) {
        try {
            Path own = Path.of(Warehouse.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            List<String> command = new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xms512m", "-Xmx512m"));
            command.addAll(flags);
            command.addAll(List.of(
                    "-cp",
                    own + File.pathSeparator + h2,
                    Warehouse.class.getName(),
                    Long.toString(duration.toSeconds())));
            return command;
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:h2:mem:warehouse")) {
            Warehouse warehouse = new Warehouse(database);

            long end = System.nanoTime()
                    + Duration.ofSeconds(Long.parseLong(args[0])).toNanos();
            while (System.nanoTime() - end < 0) {
                warehouse.transaction();
            }
        }
    }

    private void stock() throws SQLException {
        database.setAutoCommit(false);
        run(
                "create table stock(item int primary key, price int, quantity int) as select x, 100 + mod(x, 900), 50 from system_range(0, "
                        + ITEMS + ")");
        run("create table customer(id int primary key, balance bigint) as select x, 0 from system_range(0, " + CUSTOMERS
                + ")");
        run("create table line(id int, place int, item int, amount int, primary key(id, place))");
    }

    public void transaction() throws SQLException {
        int kind = random.nextInt(10);
        if (kind < 5) {
            newOrder();
        } else if (kind < 9) {
            run(
                    "update customer set balance = balance - ? where id = ?",
                    random.nextInt(500),
                    random.nextInt(CUSTOMERS));
        } else {
            run(
                    "select count(*) from line join stock on stock.item = line.item where id between ? and ? and quantity < 40",
                    orders - 10,
                    orders);
        }
        database.commit();
    }

    private void newOrder() throws SQLException {
        int total = 0;
        for (int place = 0; place < LINES; place++) {
            int item = random.nextInt(ITEMS);
            int price = run("select price from stock where item = ?", item);
            run("update stock set quantity = mod(quantity + 90, 91) where item = ?", item);
            run("insert into line values (?, ?, ?, ?)", orders, place, item, price);
            total += price;
        }
        run("update customer set balance = balance + ? where id = ?", total, random.nextInt(CUSTOMERS));
        run("delete from line where id = ?", orders++ - ORDERS_KEPT);
    }

    /** Returns a query's first value. */
    private int run(String sql, int... values) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = database.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < values.length; i++) {
            statement.setInt(i + 1, values[i]);
        }
        if (!statement.execute()) {
            return 0;
        }
        try (ResultSet result = statement.getResultSet()) {
            return result.next() ? result.getInt(1) : 0;
        }
    }
}
