package com.example.shop;

import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.web.context.annotation.SessionScope;

/** One session's cart. Every addition is a line of its own. */
@Component
@SessionScope
class Cart {
    private static final int MOST_LINES = 12;

    record Line(Product product, int quantity) {}

    private final List<Line> lines = new ArrayList<>();

    synchronized void add(Line line) {
        Checks.between("The number of lines", lines.size() + 1, 1, MOST_LINES);
        lines.add(line);
    }

    synchronized void remove(int product) {
        lines.removeIf(line -> line.product().id() == product);
    }

    synchronized void clear() {
        lines.clear();
    }

    synchronized List<Line> lines() {
        return List.copyOf(lines);
    }
}
