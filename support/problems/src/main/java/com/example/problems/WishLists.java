package com.example.problems;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Shows a list of 20 wishes, and asks the warehouse about each one with OkHttp. The twin asks about all at once. */
public final class WishLists {
    private static final int WISHES = 20;

    record Wish(int article, boolean available) {}

    private final OkHttpClient client = new OkHttpClient();
    private final Launch launch;

    private WishLists(Launch launch) {
        this.launch = launch;
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.undertow(launch, "/wishes", new WishLists(launch)::wishes);
        Launch.ready();
    }

    private List<Wish> wishes(int customer) throws IOException {
        List<Integer> articles = IntStream.range(0, WISHES)
                .mapToObj(i -> (customer * 31 + i * 97) % 5000)
                .toList();
        if (launch.mended()) {
            boolean available = inStock(articles.stream().map(String::valueOf).collect(Collectors.joining(",")));
            return articles.stream()
                    .map(article -> new Wish(article, available))
                    .toList();
        }
        List<Wish> wishes = new ArrayList<>();
        for (int article : articles) {
            wishes.add(new Wish(article, inStock(Integer.toString(article))));
        }
        return wishes;
    }

    private boolean inStock(String articles) throws IOException {
        Request request = new Request.Builder()
                .url(launch.remote("/stock/" + articles, 2).toURL())
                .build();
        try (Response response = client.newCall(request).execute()) { // The problem.
            return Double.parseDouble(response.body().string()) > 0;
        }
    }
}
