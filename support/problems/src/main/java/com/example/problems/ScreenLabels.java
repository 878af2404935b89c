package com.example.problems;

import java.util.ArrayList;
import java.util.List;
import java.util.ListResourceBundle;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.ResourceBundle;
import java.util.stream.IntStream;

/**
 * Looks for each of 800 labels among a tenant's few own, and learns from an exception that it is not there. The twin
 * asks first.
 */
public final class ScreenLabels {
    private static final List<String> KEYS =
            IntStream.range(0, 800).mapToObj(i -> "label." + i).toList();

    private final ResourceBundle standard = bundle("Standard", 1);
    private final ResourceBundle tenant = bundle("Own", 20);
    private final boolean mended;

    private ScreenLabels(Launch launch) {
        mended = launch.mended();
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.jetty(launch, "/labels", new ScreenLabels(launch)::labels);
        Launch.ready();
    }

    private Map<String, Object> labels(int screen) {
        List<String> labels = new ArrayList<>();
        for (String key : KEYS) {
            labels.add(label(key));
        }
        return Map.of("screen", screen, "labels", labels);
    }

    private String label(String key) {
        if (mended && !tenant.containsKey(key)) {
            return standard.getString(key);
        }
        try {
            return tenant.getString(key); // The problem.
        } catch (MissingResourceException e) {
            return standard.getString(key);
        }
    }

    private static ResourceBundle bundle(String wording, int oneIn) {
        return new ListResourceBundle() {
            @Override
            protected Object[][] getContents() {
                return IntStream.range(0, KEYS.size())
                        .filter(i -> i % oneIn == 0)
                        .mapToObj(i -> new Object[] {KEYS.get(i), wording + " " + i})
                        .toArray(Object[][]::new);
            }
        };
    }
}
