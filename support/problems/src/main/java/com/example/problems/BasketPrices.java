package com.example.problems;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;

/** Prices a basket of 12 items in euros, and asks another service for the rate each time. The twin asks once. */
public final class BasketPrices {
    private static final int ITEMS = 12;

    record Price(String article, double euros) {}

    private final HttpClient client = Servers.client();
    private final Launch launch;

    private BasketPrices(Launch launch) {
        this.launch = launch;
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.jdk(launch, "/baskets", new BasketPrices(launch)::prices);
        Launch.ready();
    }

    private List<Price> prices(int basket) throws IOException, InterruptedException {
        List<Price> prices = new ArrayList<>();
        double rate = 0;
        for (int item = 0; item < ITEMS; item++) {
            if (item == 0 || !launch.mended()) {
                rate = rate("EUR");
            }
            prices.add(new Price("article-" + item, rate * (5 + (basket + item) % 40)));
        }
        return prices;
    }

    private double rate(String currency) throws IOException, InterruptedException {
        HttpRequest request =
                HttpRequest.newBuilder(launch.remote("/rates/" + currency, 2)).build();
        var response = client.send(request, BodyHandlers.ofString()); // The problem.
        return Double.parseDouble(response.body());
    }
}
