package dev.sonde.vertical.spec;

import dev.sonde.common.Spelling;
import dev.sonde.profile.metric.Measures;
import dev.sonde.vertical.grammar.SpecParser;
import dev.sonde.wire.Wire;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The settings of the {@code how} block. */
final class HowSettings {
    private static final int DEFAULT_EVENTS = 100_000;
    private static final int MAX_EVENTS = 1_000_000;
    private static final List<String> KEYS = List.of("size", "ownership", "overflow", "target", "tick");

    private final SpecificationText source;
    private final Wire.Buffering.Builder buffering = Wire.Buffering.newBuilder().setEvents(DEFAULT_EVENTS);
    private final Set<String> seen = new HashSet<>();
    private Duration tick = Measures.DEFAULT_TICK;

    HowSettings(SpecificationText source) {
        this.source = source;
    }

    void add(SpecParser.SettingContext setting) {
        String key = setting.key.getText().toLowerCase(Locale.ROOT).replaceFirst("^buffer_?(?=.)", "");
        if (!seen.add(key)) {
            throw source.error(setting, key + " is set twice. Remove one.");
        }
        switch (key) {
            case "size" -> {
                String digits = setting.NUMBER() == null
                        ? ""
                        : setting.NUMBER().getText().replace("_", "");
                if (!digits.matches("[1-9]\\d{0,6}") || Integer.parseInt(digits) > MAX_EVENTS) {
                    throw source.error(setting, "size is a number of events, from 1 to " + MAX_EVENTS + ".");
                }
                buffering.setEvents(Integer.parseInt(digits));
            }
            case "ownership" ->
                buffering.setGlobal(choice(setting, "thread", "global").equals("global"));
            case "overflow" ->
                buffering.setOverflow(
                        switch (choice(setting, "flush", "disable", "drop")) {
                            case "flush" -> Wire.Buffering.Overflow.FLUSH;
                            case "disable" -> Wire.Buffering.Overflow.DISABLE;
                            default -> Wire.Buffering.Overflow.DROP;
                        });
            case "target" ->
                buffering.setToFile(choice(setting, "socket", "file").equals("file"));
            case "tick" -> {
                tick = Duration.ofNanos(setting.NUMBER() == null ? 0 : Quantities.nanos(setting.NUMBER(), source));
                if (tick.compareTo(Measures.SHORTEST_TICK) < 0 || tick.compareTo(Measures.LONGEST_TICK) > 0) {
                    throw source.error(setting, "tick must be from 10ms to 1s.");
                }
            }
            default ->
                throw source.error(
                        setting,
                        "There is no setting '" + key + "'." + Spelling.suggestion(key, KEYS) + " There are "
                                + String.join(", ", KEYS) + ".");
        }
    }

    private String choice(SpecParser.SettingContext setting, String... choices) {
        String value = setting.value == null ? "" : setting.value.getText().toLowerCase(Locale.ROOT);
        if (!List.of(choices).contains(value)) {
            throw source.error(
                    setting.value == null ? setting : setting.value,
                    setting.key.getText() + " takes one of: " + String.join(", ", choices) + "."
                            + Spelling.suggestion(value, List.of(choices)));
        }
        return value;
    }

    Specification.How how() {
        return new Specification.How(tick, buffering.build());
    }
}
