package dev.sonde.search.value;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.http.request.Request;
import dev.sonde.search.trial.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One way in which an input can be made larger or smaller, with the rest left as it is. */
public sealed interface Dimension {
    /** The parameter, or the route that is repeated. */
    String name();

    /** What its size counts: value, length, digits, items, properties, depth or repeats. */
    String measure();

    long sizeIn(Input input);

    /** The largest size that the limits leave room for, roughly. */
    long room(Input input, MutationLimits limits);

    /** Nothing if the schema forbids it or it changes nothing. */
    Optional<Input> resize(Input input, long size);

    static List<Dimension> of(Input input, MutationLimits limits) {
        List<Dimension> all = new ArrayList<>();
        for (int user = 0; user < input.users().size(); user++) {
            List<Request> requests = input.users().get(user);
            int who = user;
            requests.subList(0, Math.max(0, requests.size() - 1)).stream()
                    .map(Dimension::route)
                    .distinct()
                    .forEach(route -> all.add(new Repeats(who, route)));
            for (int step = requests.size() - 1; step >= 0 && limits.values(); step--) {
                all.addAll(OfValue.in(new RequestValues(requests.get(step)), user, step));
            }
        }
        return all;
    }

    /** Numbers, escaped text, placeholders and long codes; not names such as v2, s3 or oauth2. */
    Pattern VALUE_SEGMENT = Pattern.compile("-?[\\d.]+|.*[%{].*|(?=(\\D*+\\d){3}).{6,}");

    /** The method and the path, with parameters folded. */
    static String route(Request request) {
        String[] segments = request.withUrl(request.parsedUrl().path())
                .label()
                .replaceFirst("(?s)[?;].*", "")
                .split("/", -1);
        for (int i = 1; i < segments.length; i++) {
            if (request.schema().segments().containsKey(i - 1)
                    || request.schema().variables().containsKey(i - 1)
                    || VALUE_SEGMENT.matcher(segments[i]).matches()) {
                segments[i] = "*";
            }
        }
        return String.join("/", segments);
    }

    /** How often a route is asked for before a user's last request. */
    record Repeats(int user, String name) implements Dimension {
        @Override
        public String measure() {
            return "repeats";
        }

        private List<Integer> steps(Input input) {
            List<Request> requests = input.users().get(user);
            return IntStream.range(0, requests.size() - 1)
                    .filter(step -> route(requests.get(step)).equals(name))
                    .boxed()
                    .toList();
        }

        @Override
        public long sizeIn(Input input) {
            return steps(input).size();
        }

        @Override
        public long room(Input input, MutationLimits limits) {
            return sizeIn(input) + limits.requests() - input.users().get(user).size();
        }

        @Override
        public Optional<Input> resize(Input input, long size) {
            List<Integer> steps = steps(input);
            List<Request> requests = new ArrayList<>(input.users().get(user));
            for (int i = steps.size() - 1; i >= size; i--) {
                requests.remove((int) steps.get(i));
            }
            for (int i = steps.size(); i < size && !steps.isEmpty(); i++) {
                requests.add(
                        steps.get(steps.size() - 1) + 1, input.users().get(user).get(steps.get(i % steps.size())));
            }
            return Optional.of(input.with(user, requests)).filter(changed -> !changed.equals(input));
        }
    }

    /** The size of a field's largest value. Its other values change in proportion. */
    record OfValue(int user, int step, Field field, Extent extent) implements Dimension {
        private static final int PROPERTY_BYTES = 10;

        static List<Dimension> in(RequestValues document, int user, int step) {
            List<Dimension> all = new ArrayList<>();
            for (Field field : document.fields()) {
                List<JsonNode> values = document.values(field);
                if (field.schema().choices().isEmpty()) {
                    values.stream()
                            .flatMap(value -> Extent.of(value).stream())
                            .distinct()
                            .forEach(extent -> all.add(new OfValue(user, step, field, extent)));
                }
                if (field.path().size() <= 2 && values.stream().anyMatch(value -> JsonValues.depth(value) > 2)) {
                    all.add(new OfValue(user, step, field, Extent.DEPTH));
                }
            }
            return all;
        }

        @Override
        public String name() {
            return field.name();
        }

        @Override
        public String measure() {
            return extent.name().toLowerCase(Locale.ROOT);
        }

        private Request request(Input input) {
            return input.users().get(user).get(step);
        }

        private List<JsonNode> values(Input input) {
            return new RequestValues(request(input))
                    .values(field).stream().filter(extent::appliesTo).toList();
        }

        @Override
        public long sizeIn(Input input) {
            return values(input).stream().mapToLong(extent::sizeOf).max().orElse(0);
        }

        @Override
        public long room(Input input, MutationLimits limits) {
            if (extent == Extent.VALUE) {
                return Integer.MAX_VALUE;
            }
            long size = sizeIn(input);
            // Escapes make a value longer on the wire, so the cost of a unit is tried out.
            double unitBytes = resize(input, 2 * size + 2)
                    .filter(larger -> sizeIn(larger) > size)
                    .map(larger -> (double) (MutationLimits.size(request(larger)) - MutationLimits.size(request(input)))
                            / (sizeIn(larger) - size))
                    .orElse(Double.POSITIVE_INFINITY);
            double spare = 0.98 * limits.bytes() - MutationLimits.size(request(input));
            return size
                    + (long) Math.max(0, spare / Math.max(extent == Extent.PROPERTIES ? PROPERTY_BYTES : 1, unitBytes));
        }

        @Override
        public Optional<Input> resize(Input input, long size) {
            long largest = sizeIn(input);
            return new RequestValues(request(input))
                    .edit(field, value -> {
                        if (!extent.appliesTo(value)) {
                            return value;
                        }
                        double share = largest == 0 ? 1 : (double) extent.sizeOf(value) / largest;
                        return extent.resize(value, (long) Math.ceil(share * size), field.schema());
                    })
                    .map(changed -> input.with(user, step, changed));
        }
    }
}
