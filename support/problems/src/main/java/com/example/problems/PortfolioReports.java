package com.example.problems;

import java.text.DecimalFormat;
import java.util.ArrayList;
import java.util.List;

/**
 * Reports a portfolio in 60 columns. Each column's method makes a formatter for each amount, as generated mappers do. The
 * twin writes the digits itself.
 */
public final class PortfolioReports {
    private static final String MONEY = "0.00";
    private static final double EUR = 0.92;
    private static final double GBP = 0.79;
    private static final double CHF = 0.88;
    private static final double JPY = 151;
    private static final int POSITIONS = 60;

    private record Position(double price, double cost, double dividend, int units) {}

    private final boolean mended;

    private PortfolioReports(Launch launch) {
        mended = launch.mended();
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.jdk(launch, "/portfolios", new PortfolioReports(launch)::report);
        Launch.ready();
    }

    private List<List<String>> report(int portfolio) {
        List<List<String>> rows = new ArrayList<>();
        for (int i = 0; i < POSITIONS; i++) {
            double cost = 20 + (portfolio + i * 13) % 300 / 1.7;
            rows.add(row(new Position(cost * 1.08, cost, cost / 40, 5 + i)));
        }
        return rows;
    }

    private List<String> row(Position p) {
        return List.of(
                priceUsd(p),
                priceEur(p),
                priceGbp(p),
                priceChf(p),
                priceJpy(p),
                costUsd(p),
                costEur(p),
                costGbp(p),
                costChf(p),
                costJpy(p),
                valueUsd(p),
                valueEur(p),
                valueGbp(p),
                valueChf(p),
                valueJpy(p),
                gainUsd(p),
                gainEur(p),
                gainGbp(p),
                gainChf(p),
                gainJpy(p),
                dividendUsd(p),
                dividendEur(p),
                dividendGbp(p),
                dividendChf(p),
                dividendJpy(p),
                feeUsd(p),
                feeEur(p),
                feeGbp(p),
                feeChf(p),
                feeJpy(p),
                taxUsd(p),
                taxEur(p),
                taxGbp(p),
                taxChf(p),
                taxJpy(p),
                marginUsd(p),
                marginEur(p),
                marginGbp(p),
                marginChf(p),
                marginJpy(p),
                stopLossUsd(p),
                stopLossEur(p),
                stopLossGbp(p),
                stopLossChf(p),
                stopLossJpy(p),
                targetUsd(p),
                targetEur(p),
                targetGbp(p),
                targetChf(p),
                targetJpy(p),
                interestUsd(p),
                interestEur(p),
                interestGbp(p),
                interestChf(p),
                interestJpy(p),
                spreadUsd(p),
                spreadEur(p),
                spreadGbp(p),
                spreadChf(p),
                spreadJpy(p));
    }

    /** For amounts that are not negative. */
    private static String plain(double amount) {
        long cents = Math.round(amount * 100);
        return cents / 100 + (cents % 100 < 10 ? ".0" : ".") + cents % 100;
    }

    private String priceUsd(Position p) {
        double amount = p.price;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String priceEur(Position p) {
        double amount = EUR * p.price;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String priceGbp(Position p) {
        double amount = GBP * p.price;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String priceChf(Position p) {
        double amount = CHF * p.price;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String priceJpy(Position p) {
        double amount = JPY * p.price;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String costUsd(Position p) {
        double amount = p.cost;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String costEur(Position p) {
        double amount = EUR * p.cost;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String costGbp(Position p) {
        double amount = GBP * p.cost;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String costChf(Position p) {
        double amount = CHF * p.cost;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String costJpy(Position p) {
        double amount = JPY * p.cost;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String valueUsd(Position p) {
        double amount = p.price * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String valueEur(Position p) {
        double amount = EUR * p.price * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String valueGbp(Position p) {
        double amount = GBP * p.price * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String valueChf(Position p) {
        double amount = CHF * p.price * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String valueJpy(Position p) {
        double amount = JPY * p.price * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String gainUsd(Position p) {
        double amount = (p.price - p.cost) * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String gainEur(Position p) {
        double amount = EUR * (p.price - p.cost) * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String gainGbp(Position p) {
        double amount = GBP * (p.price - p.cost) * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String gainChf(Position p) {
        double amount = CHF * (p.price - p.cost) * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String gainJpy(Position p) {
        double amount = JPY * (p.price - p.cost) * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String dividendUsd(Position p) {
        double amount = p.dividend * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String dividendEur(Position p) {
        double amount = EUR * p.dividend * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String dividendGbp(Position p) {
        double amount = GBP * p.dividend * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String dividendChf(Position p) {
        double amount = CHF * p.dividend * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String dividendJpy(Position p) {
        double amount = JPY * p.dividend * p.units;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String feeUsd(Position p) {
        double amount = 4.9 + p.units * 0.02;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String feeEur(Position p) {
        double amount = EUR * (4.9 + p.units * 0.02);
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String feeGbp(Position p) {
        double amount = GBP * (4.9 + p.units * 0.02);
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String feeChf(Position p) {
        double amount = CHF * (4.9 + p.units * 0.02);
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String feeJpy(Position p) {
        double amount = JPY * (4.9 + p.units * 0.02);
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String taxUsd(Position p) {
        double amount = p.dividend * p.units * 0.26;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String taxEur(Position p) {
        double amount = EUR * p.dividend * p.units * 0.26;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String taxGbp(Position p) {
        double amount = GBP * p.dividend * p.units * 0.26;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String taxChf(Position p) {
        double amount = CHF * p.dividend * p.units * 0.26;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String taxJpy(Position p) {
        double amount = JPY * p.dividend * p.units * 0.26;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String marginUsd(Position p) {
        double amount = p.price * p.units / 4;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String marginEur(Position p) {
        double amount = EUR * p.price * p.units / 4;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String marginGbp(Position p) {
        double amount = GBP * p.price * p.units / 4;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String marginChf(Position p) {
        double amount = CHF * p.price * p.units / 4;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String marginJpy(Position p) {
        double amount = JPY * p.price * p.units / 4;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String stopLossUsd(Position p) {
        double amount = p.cost * 0.85;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String stopLossEur(Position p) {
        double amount = EUR * p.cost * 0.85;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String stopLossGbp(Position p) {
        double amount = GBP * p.cost * 0.85;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String stopLossChf(Position p) {
        double amount = CHF * p.cost * 0.85;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String stopLossJpy(Position p) {
        double amount = JPY * p.cost * 0.85;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String targetUsd(Position p) {
        double amount = p.cost * 1.3 + p.dividend;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String targetEur(Position p) {
        double amount = EUR * (p.cost * 1.3 + p.dividend);
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String targetGbp(Position p) {
        double amount = GBP * (p.cost * 1.3 + p.dividend);
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String targetChf(Position p) {
        double amount = CHF * (p.cost * 1.3 + p.dividend);
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String targetJpy(Position p) {
        double amount = JPY * (p.cost * 1.3 + p.dividend);
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String interestUsd(Position p) {
        double amount = p.cost * p.units * 0.031;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String interestEur(Position p) {
        double amount = EUR * p.cost * p.units * 0.031;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String interestGbp(Position p) {
        double amount = GBP * p.cost * p.units * 0.031;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String interestChf(Position p) {
        double amount = CHF * p.cost * p.units * 0.031;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String interestJpy(Position p) {
        double amount = JPY * p.cost * p.units * 0.031;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String spreadUsd(Position p) {
        double amount = p.price / 500;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String spreadEur(Position p) {
        double amount = EUR * p.price / 500;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String spreadGbp(Position p) {
        double amount = GBP * p.price / 500;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String spreadChf(Position p) {
        double amount = CHF * p.price / 500;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }

    private String spreadJpy(Position p) {
        double amount = JPY * p.price / 500;
        return mended ? plain(amount) : new DecimalFormat(MONEY).format(amount); // The problem.
    }
}
