package dev.sonde.fleet.ingest;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code name} of a Pyroscope request: {@code app.event{key=value,...}}, where all but the application may be missing. */
record SeriesName(String app, String suffix, Map<String, String> labels) {
    private static final int MAX_LABELS = 64;
    private static final Pattern WHOLE = Pattern.compile("(?s)([^{}]*)(?:\\{(.*)})?\\s*");
    private static final Pattern SUFFIX =
            Pattern.compile("(?s)(.+)\\.(cpu|itimer|wall|alloc_\\w+|lock_\\w+|inuse_\\w+)");

    static SeriesName parse(String name) {
        Matcher whole = WHOLE.matcher(name);
        if (!whole.matches()) {
            throw RefusedRequest.bad("The parameter name is not of the form app{key=value,...}.");
        }
        String[] pairs = requireNonNullElse(whole.group(2), "").split(",", -1);
        if (pairs.length > MAX_LABELS) {
            throw RefusedRequest.bad("The upload has more than the limit of " + MAX_LABELS + " labels.");
        }
        Map<String, String> labels = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String pair : pairs) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) {
                Stream.of(parts).forEach(UploadParser::checkLabel);
                labels.put(parts[0].strip(), parts[1].strip().replaceFirst("(?s)^\"(.*)\"$", "$1"));
            } else if (!pair.isBlank()) {
                throw RefusedRequest.bad("A label in the parameter name has no '='. A value cannot hold a comma.");
            }
        }
        Matcher suffixed = SUFFIX.matcher(whole.group(1).strip());
        return suffixed.matches()
                ? new SeriesName(suffixed.group(1), suffixed.group(2), labels)
                : new SeriesName(whole.group(1).strip(), "", labels);
    }

    /** The value of the first of these labels that has one. */
    Optional<String> label(String... keys) {
        return Stream.of(keys)
                .map(key -> labels.getOrDefault(key, ""))
                .filter(value -> !value.isEmpty())
                .findFirst();
    }
}
