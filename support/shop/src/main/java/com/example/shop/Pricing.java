package com.example.shop;

import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/**
 * Prices a cart under the shop's offer: buy one thing, and get a tenth off another that costs no more.
 *
 * <p>This is the shop's bug. It prices the whole cart again for every pair of lines, and each price is a scan of the
 * campaigns. Nobody notices with one line or two, but n lines take n² (n - 1) + n queries.
 */
@Service
class Pricing {
    private static final int OFFER_PERCENT = 10;

    private final JdbcClient database;

    Pricing(JdbcClient database) {
        this.database = database;
    }

    long bestTotal(List<Cart.Line> lines) {
        long best = 0;
        for (Cart.Line line : lines) {
            best += price(line);
        }
        for (int bought = 0; bought < lines.size(); bought++) {
            for (int reduced = 0; reduced < lines.size(); reduced++) {
                if (bought != reduced) {
                    best = Math.min(best, totalWithOffer(lines, bought, reduced));
                }
            }
        }
        return best;
    }

    private long totalWithOffer(List<Cart.Line> lines, int bought, int reduced) {
        long[] prices = new long[lines.size()];
        long total = 0;
        for (int i = 0; i < prices.length; i++) {
            prices[i] = price(lines.get(i));
            total += prices[i];
        }
        return prices[reduced] <= prices[bought] ? total - prices[reduced] * OFFER_PERCENT / 100 : total;
    }

    private long price(Cart.Line line) {
        int percentOff = database.sql(
                        "SELECT COALESCE(MAX(percent_off), 0) FROM campaigns WHERE product = ? AND least_quantity <= ?")
                .params(line.product().id(), line.quantity())
                .query(Integer.class)
                .single();
        return (long) line.product().cents() * line.quantity() * (100 - percentOff) / 100;
    }
}
