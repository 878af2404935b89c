package com.example.problems;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Holds one of two pooled connections while a bank authorises a payment. The twin's pool has one for every client. */
public final class Payments {
    record Receipt(int invoice, String authorisation) {}

    private final HttpClient client = Servers.client();
    private final Launch launch;
    private final DataSource database;

    private Payments(Launch launch) throws SQLException {
        this.launch = launch;
        database = Databases.create(
                launch.mended() ? 16 : 2, "create table payment(invoice int primary key, authorisation_code varchar)");
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.tomcat(launch, "/payments", new Payments(launch)::pay);
    }

    private Receipt pay(int invoice) throws SQLException, IOException, InterruptedException {
        try (Connection connection = database.getConnection(); // The problem.
                PreparedStatement insert = connection.prepareStatement("merge into payment values (?, ?)")) {
            String authorisation = authorise(invoice);
            insert.setInt(1, invoice);
            insert.setString(2, authorisation);
            insert.executeUpdate();
            return new Receipt(invoice, authorisation);
        }
    }

    private String authorise(int invoice) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(launch.remote("/authorisations/" + invoice, 15))
                .build();
        return client.send(request, BodyHandlers.ofString()).body();
    }
}
