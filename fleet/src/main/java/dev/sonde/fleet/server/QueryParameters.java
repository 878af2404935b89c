package dev.sonde.fleet.server;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.common.InputException;
import dev.sonde.diff.DiffOptions;
import dev.sonde.fleet.ingest.UploadParser;
import dev.sonde.fleet.query.Times;
import dev.sonde.fleet.query.Top;
import dev.sonde.fleet.query.UploadScope;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parameters of a request. An empty one counts as absent. */
public record QueryParameters(Map<String, List<String>> parameters, Clock clock) {
    public @Nullable String text(String name) {
        return all(name).stream().findFirst().orElse(null);
    }

    private List<String> all(String name) {
        return parameters.getOrDefault(name, List.of()).stream()
                .filter(value -> !value.isEmpty())
                .toList();
    }

    public String app() {
        String app = text("app");
        if (app == null) {
            throw new InputException("The parameter app is missing. Name an application.");
        }
        UploadParser.checkLabel(app);
        return app;
    }

    public UploadScope scope() {
        return new UploadScope(
                app(), text("release"), text("cohort"), text("useCase"), time(text("from")), time(text("until")));
    }

    /** {@code before} or {@code after}, whose own parameters go before the common ones. */
    public UploadScope side(String side) {
        return new UploadScope(
                app(),
                either(side, "release"),
                either(side + "Cohort", "cohort"),
                text("useCase"),
                time(either(side + "From", "from")),
                time(either(side + "Until", "until")));
    }

    private @Nullable String either(String name, String other) {
        return all(name).isEmpty() ? text(other) : text(name);
    }

    private @Nullable Instant time(@Nullable String text) {
        return text == null ? null : Times.parse(text, clock);
    }

    public DiffOptions diffOptions() {
        return new DiffOptions(
                text("event"),
                all("include"),
                requireNonNullElse(number("fdr"), DiffOptions.DEFAULT.falseDiscoveryRate()),
                requireNonNullElse(number("minEffect"), DiffOptions.DEFAULT.minEffect()),
                number("detect"));
    }

    int limit() {
        double limit = requireNonNullElse(number("limit"), 0.0);
        return limit < 1 ? Integer.MAX_VALUE : (int) limit;
    }

    Top.Order order() {
        String sort = requireNonNullElse(text("sort"), "self");
        return Stream.of(Top.Order.values())
                .filter(order -> order.name().equalsIgnoreCase(sort))
                .findFirst()
                .orElseThrow(() ->
                        new InputException("The parameter sort takes self, inclusive or calls, not '" + sort + "'."));
    }

    private @Nullable Double number(String name) {
        String text = text(name);
        if (text != null && !text.matches("\\d{1,18}(\\.\\d{1,30})?([eE]-?\\d{1,2})?")) {
            throw new InputException(
                    "The parameter " + name + " takes a number that is not negative, not '" + text + "'.");
        }
        return text == null ? null : Double.valueOf(text);
    }
}
