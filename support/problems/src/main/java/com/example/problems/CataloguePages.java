package com.example.problems;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves pages from a copy of the catalogue. While that is reloaded, each request asks the catalogue's own service. The
 * twin serves the old copy meanwhile.
 */
public final class CataloguePages {
    private static final Logger LOG = LoggerFactory.getLogger(CataloguePages.class);
    private static final int PAGES = 20;
    private static final int PAGE_SIZE = 200;

    record Product(int id, String name, int cents) {}

    record Page(String version, List<Product> products) {}

    private final HttpClient client = Servers.client();
    private final List<Product> products = IntStream.range(0, PAGES * PAGE_SIZE)
            .mapToObj(i -> new Product(i, "Product " + i, 199 + i % 800))
            .toList();
    private final Launch launch;
    private volatile String version;
    private volatile boolean usable = true;

    private CataloguePages(Launch launch) throws IOException, InterruptedException {
        this.launch = launch;
        version = fetch("/catalogue", 0);
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        CataloguePages pages = new CataloguePages(launch);
        Servers.jdk(launch, "/pages", pages::page);
        Launch.ready();
        pages.reload(Launch.awaitStretch());
    }

    private void reload(Duration length) throws IOException, InterruptedException {
        usable = launch.mended();
        version = fetch("/catalogue", (int) length.toMillis());
        usable = true;
        LOG.info("Reloaded the catalogue");
    }

    private Page page(int number) throws IOException, InterruptedException {
        int page = number % PAGES;
        return new Page(
                usable ? version : fetch("/catalogue/pages/" + page, 6),
                products.subList(page * PAGE_SIZE, (page + 1) * PAGE_SIZE));
    }

    private String fetch(String path, int millis) throws IOException, InterruptedException {
        return client.send(HttpRequest.newBuilder(launch.remote(path, millis)).build(), BodyHandlers.ofString())
                .body();
    }
}
