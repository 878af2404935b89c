package com.example.shop;

import java.math.BigDecimal;

final class Money {
    private Money() {}

    static String format(long cents) {
        return "€" + BigDecimal.valueOf(cents, 2);
    }
}
