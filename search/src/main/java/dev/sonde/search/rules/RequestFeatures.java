package dev.sonde.search.rules;

import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.OpaqueBytes;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.Url;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** What one request adds to the features of any input that holds it. */
record RequestFeatures(Request request, Feature.Route route, Map<Feature, Double> marks) {
    private static final int MAX_TEXT = 100;
    private static final int MAX_PATH_NUMBERS = 8;
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}]+");
    private static final Pattern PATH_FIELDS = Pattern.compile(";[^/]*+");
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}");

    /** A number, or hexadecimal digits as in a UUID, or a long word with a digit in it. */
    private static final Pattern ID = Pattern.compile("-?\\d++|(?=\\D*+\\d)(?:[\\p{XDigit}-]{8,}+|\\w{16,}+)");

    static RequestFeatures of(Request request) {
        String path = Secrets.starred(request).parsedUrl().path();
        String[] segments = PATH_FIELDS.matcher(path).replaceAll("").split("/", -1);
        Map<Integer, Double> numbers = new LinkedHashMap<>();
        for (int i = 0; i < segments.length; i++) {
            if (numbers.size() < MAX_PATH_NUMBERS && NUMBER.matcher(segments[i]).matches()) {
                numbers.put(i, Double.parseDouble(segments[i]));
            }
            if (ID.matcher(segments[i]).matches() || segments[i].equals("***")) {
                segments[i] = "{id}";
            }
            segments[i] = request.schema().variables().getOrDefault(i - 1, segments[i]);
        }
        Feature.Route route = new Feature.Route(printable(request.method() + " " + String.join("/", segments)));
        int size = request.body().size();
        String name = printable(request.label()) + (size == 0 ? "" : " (one body of " + size + " bytes)");

        Map<Feature, Double> marks = new LinkedHashMap<>();
        marks.put(route, 1.0);
        marks.put(new Feature.Single(new Secrets().hide(request), OpaqueBytes.in(request), name), 1.0);
        numbers.forEach((index, number) ->
                marks.put(new Feature.Greatest(route, numbers.size() == 1 ? "id" : "segment " + index, ""), number));
        marks.putAll(Parameters.of(request, route));
        return new RequestFeatures(request, route, marks);
    }

    double mark(Feature feature) {
        return marks.getOrDefault(feature, feature.absent());
    }

    static String printable(String text) {
        String brief =
                text.length() > MAX_TEXT ? text.substring(0, text.offsetByCodePoints(MAX_TEXT, -1)) + "..." : text;
        return CONTROLS.matcher(brief).replaceAll(run -> Url.encode(run.group()));
    }
}
