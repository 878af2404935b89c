package dev.sonde.benchmarks.search;

import dev.sonde.benchmarks.search.Results.Arm;
import dev.sonde.common.stats.Quantiles;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGraphics2D;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.style.markers.SeriesMarkers;

/**
 * The delays' ranks by generation, with a panel for each subject. Seeds delay different methods, so a line is a place
 * among the nine, such as the third best, at its median over the seeds.
 */
final class RankPlot {
    private static final int WIDTH = 760;
    private static final int HEIGHT = 300;

    private RankPlot() {}

    static void write(List<Results> all, Path file) throws IOException, ParserConfigurationException {
        SVGGraphics2D svg = new SVGGraphics2D(
                DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument());
        svg.setSVGCanvasSize(new Dimension(WIDTH, HEIGHT * all.size()));
        for (int i = 0; i < all.size(); i++) {
            chart(all.get(i)).paint((Graphics2D) svg.create(0, i * HEIGHT, WIDTH, HEIGHT), WIDTH, HEIGHT);
        }
        try (Writer out = Files.newBufferedWriter(file)) {
            svg.stream(out);
        }
    }

    private static XYChart chart(Results results) {
        XYChart chart = new XYChart(WIDTH, HEIGHT);
        chart.setTitle(results.subject().label());
        chart.setXAxisTitle("Generation");
        chart.setYAxisTitle("Rank (" + Ranks.LAST + ": that or lower)");
        chart.getStyler()
                .setYAxisLogarithmic(true)
                .setYAxisMin(1.0)
                .setYAxisMax((double) Ranks.LAST)
                .setChartBackgroundColor(Color.WHITE);

        List<Outcome> runs = results.of(Arm.DELAYED_GENETIC);
        int reachedByAll =
                runs.stream().mapToInt(run -> run.byGeneration().size()).min().orElseThrow();
        double[] generations = IntStream.range(0, reachedByAll)
                .mapToDouble(Outcome::rankedGeneration)
                .toArray();
        for (int place = 0; place < Candidates.DELAYS; place++) {
            chart.addSeries(
                            place == 0 ? "Best delay" : "No. " + (place + 1),
                            generations,
                            line(runs, place, reachedByAll))
                    .setMarker(SeriesMarkers.NONE)
                    .setLineColor(Color.getHSBColor(0.66f * (1 - place / (Candidates.DELAYS - 1f)), 0.85f, 0.8f));
        }
        return chart;
    }

    private static double[] line(List<Outcome> runs, int place, int generations) {
        return IntStream.range(0, generations)
                .mapToDouble(generation -> Quantiles.median(
                        runs, run -> run.byGeneration().get(generation).places().get(place)))
                .toArray();
    }
}
