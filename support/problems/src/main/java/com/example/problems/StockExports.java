package com.example.problems;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Writes a small export into a buffer of 2 MB, and keeps the last few for download, in a small heap that also holds the
 * stock. The twin's buffer grows as needed.
 */
public final class StockExports {
    private static final int ARTICLES = 200_000;
    private static final int ROWS = 100;

    record Article(String code, String name, int inStock) {}

    record Export(int id, int bytes) {}

    private final Map<Integer, Article> stock = new HashMap<>();
    private final AtomicReferenceArray<ByteArrayOutputStream> downloads = new AtomicReferenceArray<>(8);
    private final int bufferBytes;

    private StockExports(Launch launch) {
        bufferBytes = launch.mended() ? 1024 : 2 << 20;
        for (int i = 0; i < ARTICLES; i++) {
            stock.put(i, new Article("A-" + i, "Article number " + i, i % 90));
        }
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.jdk(launch, "/exports", new StockExports(launch)::export);
        Launch.ready();
    }

    private Export export(int id) throws IOException {
        List<Article> rows = new ArrayList<>();
        for (int i = 0; i < ROWS; i++) {
            rows.add(stock.get((id * ROWS + i) % ARTICLES));
        }
        ByteArrayOutputStream buffer = new ByteArrayOutputStream(bufferBytes); // The problem.
        Servers.JSON.writeValue(buffer, rows);
        downloads.set(id % downloads.length(), buffer);
        return new Export(id, buffer.size());
    }
}
