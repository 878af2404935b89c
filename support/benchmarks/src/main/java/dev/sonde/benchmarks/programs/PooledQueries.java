package dev.sonde.benchmarks.programs;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Two threads query H2 through a HikariCP pool of three. The fault is an export that keeps taking all connections. */
final class PooledQueries implements Program {
    private final HikariDataSource pool = new HikariDataSource();

    PooledQueries() throws SQLException {
        pool.setJdbcUrl("jdbc:h2:mem:orders;OPTIMIZE_REUSE_RESULTS=FALSE");
        pool.setMaximumPoolSize(3);
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "create table orders(id int primary key, amount int) as select x, mod(x, 97) from system_range(1, 2000)");
        }
    }

    @Override
    public int threads() {
        return 2;
    }

    @Override
    public void operation(boolean faulty) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement query = connection.prepareStatement("select sum(amount) from orders where id > ?")) {
            query.setInt(1, ThreadLocalRandom.current().nextInt(100));
            query.execute();
        }
    }

    @Override
    public void idle(boolean faulty) {
        LockSupport.parkNanos(200_000);
    }

    @Override
    public void meanwhile(BooleanSupplier faulty) throws SQLException, InterruptedException {
        List<Connection> taken = List.of(pool.getConnection(), pool.getConnection(), pool.getConnection());
        Thread.sleep(20);
        for (Connection connection : taken) {
            connection.close();
        }
        Thread.sleep(5);
    }
}
