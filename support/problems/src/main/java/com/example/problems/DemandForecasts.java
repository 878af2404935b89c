package com.example.problems;

import java.util.Random;
import org.apache.commons.math3.stat.regression.OLSMultipleLinearRegression;

/** Fits a regression with Commons Math, for two clients. It has no fault: only the slow side has busy neighbours. */
public final class DemandForecasts {
    private static final int DAYS = 365;
    private static final int FACTORS = 12;

    record Forecast(int shop, double fit, double nextDay) {}

    private DemandForecasts() {}

    public static void main(String[] args) throws Exception {
        Servers.jetty(Launch.of(args), "/forecasts", DemandForecasts::forecast);
        Launch.ready();
    }

    private static Forecast forecast(int shop) {
        Random history = new Random(shop);
        double[][] factors = new double[DAYS][FACTORS];
        double[] sales = new double[DAYS];
        for (int day = 0; day < DAYS; day++) {
            for (int factor = 0; factor < FACTORS; factor++) {
                factors[day][factor] = history.nextGaussian();
                sales[day] += factor * factors[day][factor] + history.nextGaussian();
            }
        }
        OLSMultipleLinearRegression model = new OLSMultipleLinearRegression();
        model.newSampleData(sales, factors);
        return new Forecast(shop, model.calculateRSquared(), model.estimateRegressionParameters()[0]);
    }
}
