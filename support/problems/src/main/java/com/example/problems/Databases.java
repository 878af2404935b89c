package com.example.problems;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** H2 in memory, behind HikariCP. */
final class Databases {
    private Databases() {}

    static DataSource create(int connections, String... statements) throws SQLException {
        HikariDataSource pool = new HikariDataSource();
        // H2 would answer a repeated query from its last result, which a database server does not do.
        pool.setJdbcUrl("jdbc:h2:mem:service;OPTIMIZE_REUSE_RESULTS=FALSE");
        pool.setMaximumPoolSize(connections);
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
        return pool;
    }
}
