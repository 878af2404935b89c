package dev.sonde.benchmarks.programs;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/** A pricing rule, of which {@link RuleEngine} and {@link Plugins} load copies. The high half of its input is the season. */
public final class PricingRule implements IntUnaryOperator {
    static byte[] classFile() throws IOException {
        try (InputStream in = Objects.requireNonNull(PricingRule.class.getResourceAsStream("PricingRule.class"))) {
            return in.readAllBytes();
        }
    }

    @Override
    public int applyAsInt(int input) {
        int price = input & 0xffff;
        for (int i = 0; i < 60; i++) {
            price = 31 * price + (price >>> 7) + i;
        }
        int season = input >>> 16;
        price = season > 0 ? price + 1 : price;
        price = season > 1 ? price * 3 : price;
        price = season > 2 ? price - 5 : price;
        price = season > 3 ? price ^ 7 : price;
        price = season > 4 ? price >> 1 : price;
        price = season > 5 ? price | 11 : price;
        return season > 6 ? price << 2 : price;
    }
}
