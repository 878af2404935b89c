package com.example.problems;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** Finds one of 60,000 customers by a column that has no index, and then their addresses. The twin has the index. */
public final class CustomerLookup {
    private static final int CUSTOMERS = 60_000;

    record Customer(int id, String name, List<String> cities) {}

    private final DataSource database;

    private CustomerLookup(Launch launch) throws SQLException {
        database = Databases.create(
                10,
                "create table customer(id int primary key, email varchar, name varchar) as"
                        + " select x, 'user' || x || '@example.com', 'Customer ' || x from system_range(1, "
                        + CUSTOMERS + ")",
                "create table address(id int primary key, customer int, city varchar) as"
                        + " select x, x * 30, 'City ' || mod(x, 50) from system_range(1, 2000)",
                "create index on address(customer)",
                launch.mended() ? "create index on customer(email)" : "analyze");
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.tomcat(launch, "/customers", new CustomerLookup(launch)::find);
    }

    private Customer find(int number) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement query =
                        connection.prepareStatement("select id, name from customer where email = ?")) {
            query.setString(1, "user" + (1 + number * 30 % CUSTOMERS) + "@example.com");
            try (ResultSet row = query.executeQuery()) { // The problem.
                row.next();
                return new Customer(row.getInt(1), row.getString(2), cities(connection, row.getInt(1)));
            }
        }
    }

    private static List<String> cities(Connection connection, int customer) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("select city from address where customer = ?")) {
            query.setInt(1, customer);
            List<String> cities = new ArrayList<>();
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    cities.add(rows.getString(1));
                }
            }
            return cities;
        }
    }
}
