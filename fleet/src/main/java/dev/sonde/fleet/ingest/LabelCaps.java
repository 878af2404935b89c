package dev.sonde.fleet.ingest;

import dev.sonde.fleet.store.StoreIds;
import dev.sonde.wire.FleetWire;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Bounds the values that each label takes, so that an id sent as a label cannot swamp the store. */
public final class LabelCaps {
    public static final String OTHER = "(other)";

    private enum Label {
        APPLICATIONS(500),
        RELEASES(100),
        COHORTS(200),
        JDKS(200),
        MACHINES(500),
        USE_CASES(2000);

        final int cap;

        Label(int cap) {
            this.cap = cap;
        }
    }

    private record Key(String app, Label label) {}

    private final Clock clock;
    private final Consumer<String> warnings;
    /** Whether each value has come more than once today. */
    private final Map<Key, Map<String, Boolean>> values = new HashMap<>();

    private final Set<Key> warned = new HashSet<>();
    private long day;

    public LabelCaps(Clock clock, Consumer<String> warnings) {
        this.clock = clock;
        this.warnings = warnings;
    }

    /** The upload with {@link #OTHER} for every value past a cap, and with a loss that says so. */
    public synchronized FleetWire.Upload apply(FleetWire.Upload upload) {
        startDay();
        FleetWire.Upload.Builder out = upload.toBuilder();
        String app = capped(new Key("", Label.APPLICATIONS), upload.getApp(), out);
        out.setApp(app)
                .setRelease(capped(new Key(app, Label.RELEASES), upload.getRelease(), out))
                .setCohort(capped(new Key(app, Label.COHORTS), upload.getCohort(), out))
                .setJdk(capped(new Key(app, Label.JDKS), upload.getJdk(), out))
                .setHardware(capped(new Key(app, Label.MACHINES), upload.getHardware(), out));
        for (int i = 0; i < upload.getGroupsCount(); i++) {
            FleetWire.Group group = upload.getGroups(i);
            String cohort = capped(new Key(app, Label.COHORTS), group.getCohort(), out);
            String useCase =
                    group.getUseCaseMethod() == 0 ? group.getUseCase() : StoreIds.useCase(group.getUseCaseMethod());
            if (!capped(new Key(app, Label.USE_CASES), useCase, out).equals(useCase)) {
                out.setGroups(
                        i,
                        group.toBuilder().setUseCase(OTHER).clearUseCaseMethod().setCohort(cohort));
            } else if (!cohort.equals(group.getCohort())) {
                out.setGroups(i, group.toBuilder().setCohort(cohort));
            }
        }
        return out.build();
    }

    /** On a new day, forgets the values that came only once, which makes room under the caps. */
    private void startDay() {
        long today = TimeUnit.MILLISECONDS.toDays(clock.millis());
        if (today != day) {
            day = today;
            warned.clear();
            for (Map<String, Boolean> seen : values.values()) {
                seen.values().removeIf(again -> !again);
                seen.replaceAll((value, again) -> false);
            }
            values.values().removeIf(Map::isEmpty);
        }
    }

    private String capped(Key key, String value, FleetWire.Upload.Builder out) {
        Map<String, Boolean> seen = values.computeIfAbsent(key, absent -> new HashMap<>());
        if (value.isEmpty()) {
            return value;
        }
        if (seen.containsKey(value) || seen.size() < key.label.cap) {
            seen.put(value, seen.containsKey(value));
            return value;
        }
        String what =
                key.label.cap + " " + key.label.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " in a day";
        out.putLosses("uploads have a label under " + OTHER + ", since there were more than " + what, 1);
        if (warned.add(key)) {
            warnings.accept((key.app.isEmpty() ? "The collector" : key.app) + " has more than " + what
                    + ", so further ones are stored as " + OTHER + ". Send no ids as labels.");
        }
        return OTHER;
    }
}
