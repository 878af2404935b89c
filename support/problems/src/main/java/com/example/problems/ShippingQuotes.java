package com.example.problems;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;

/** Quotes a parcel from its weight and a carrier's tariff, which takes 60 ms to fetch. The twin keeps the tariffs. */
public final class ShippingQuotes {
    private static final int ZONES = 4;

    record Quote(int parcel, double price) {}

    private final HttpClient client = Servers.client();
    private final Map<Integer, Double> tariffs = new ConcurrentHashMap<>();
    private final Launch launch;
    private final DataSource database;

    private ShippingQuotes(Launch launch) throws SQLException {
        this.launch = launch;
        database = Databases.create(
                10,
                "create table parcel(id int primary key, grams int) as select x, 200 + 7 * x from system_range(0, 999)");
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.tomcat(launch, "/quotes", new ShippingQuotes(launch)::quote);
    }

    private Quote quote(int parcel) throws SQLException, IOException, InterruptedException {
        int zone = parcel % ZONES;
        if (!launch.mended() || !tariffs.containsKey(zone)) {
            tariffs.put(zone, tariff(zone));
        }
        return new Quote(parcel, tariffs.get(zone) * grams(parcel) / 1000);
    }

    private double tariff(int zone) throws IOException, InterruptedException {
        HttpRequest request =
                HttpRequest.newBuilder(launch.remote("/tariffs/" + zone, 60)).build();
        var response = client.send(request, BodyHandlers.ofString()); // The problem.
        return Double.parseDouble(response.body());
    }

    private int grams(int parcel) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement query = connection.prepareStatement("select grams from parcel where id = ?")) {
            query.setInt(1, parcel % 1000);
            try (ResultSet row = query.executeQuery()) {
                row.next();
                return row.getInt(1);
            }
        }
    }
}
