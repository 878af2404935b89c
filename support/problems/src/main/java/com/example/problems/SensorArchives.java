package com.example.problems;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Parses, sums up and compresses a day of readings. It has no fault: only the slow side has busy neighbours. */
public final class SensorArchives {
    record Reading(int minute, String sensor, double celsius, int humidity) {}

    record Archive(int day, double meanCelsius, int bytes) {}

    private final byte[] upload;

    private SensorArchives() throws IOException {
        upload = Servers.JSON.writeValueAsBytes(IntStream.range(0, 1440)
                .mapToObj(i -> new Reading(i, "hall-" + i % 7, 15 + i * 37 % 100 / 10.0, 40 + i % 23))
                .toList());
    }

    public static void main(String[] args) throws Exception {
        Servers.jdk(Launch.of(args), "/archives", new SensorArchives()::archive);
        Launch.ready();
    }

    private Archive archive(int day) throws IOException {
        JsonNode readings = Servers.JSON.readTree(upload);
        DoubleSummaryStatistics celsius = new DoubleSummaryStatistics();
        for (JsonNode reading : readings) {
            celsius.accept(reading.path("celsius").asDouble());
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            Servers.JSON.writeValue(out, readings);
        }
        return new Archive(day, celsius.getAverage(), packed.size());
    }
}
