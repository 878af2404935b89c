package dev.sonde.system.harness;

import dev.sonde.examples.ExampleShop;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The example shop, and a customer's visit to it. */
public final class Shop {
    public static final ExampleShop FILES = new ExampleShop(Build.ROOT.resolve("support/shop"));
    public static final String USER = "alice";
    public static final String PASSWORD = "open-sesame";

    private Shop() {}

    /** Starts the shop, and returns when it listens. */
    public static Child start(int port) throws IOException, InterruptedException {
        return Child.serve(command(Jdks.java(), port), port);
    }

    public static List<String> command(Path java, int port, String... flags) {
        List<String> command = new ArrayList<>(FILES.command(java, port));
        command.addAll(1, Jdks.BRIEF);
        command.addAll(1, List.of(flags));
        return command;
    }

    /** A browser that has logged in, and shows the home page. */
    public static HarRecorder logIn(int port) throws IOException, InterruptedException {
        return new HarRecorder(port)
                .open("/login")
                .open("/shop.css")
                .submit("/login", Map.of("username", USER, "password", PASSWORD));
    }

    /** Logs in, browses, puts four products into the cart, views it, orders them and cancels the new order. */
    public static HarRecorder visit(int port) throws IOException, InterruptedException {
        HarRecorder browser = logIn(port).open("/categories/lamps").open("/search?q=oak");
        for (int product : new int[] {7, 23, 58, 91}) {
            browser.open("/products/" + product).submit("/cart/add", Map.of());
        }
        browser.open("/products/91/reviews").open("/cart").open("/checkout").submit("/checkout", Map.of());
        String order = browser.address().getPath();
        return browser.open(order + "/invoice")
                .submit(order + "/cancel", Map.of())
                .open("/orders")
                .open("/account");
    }
}
