package dev.sonde.profile.export;

import dev.sonde.profile.Calls;
import dev.sonde.profile.Event;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Sample;
import dev.sonde.profile.summary.MethodCost;
import dev.sonde.profile.summary.Totals;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** One row for each method, by falling self cost. */
public final class CsvExport implements Export {
    private final Totals totals = new Totals();
    private final Predicate<Method> listed;

    public CsvExport(Predicate<Method> listed) {
        this.listed = listed;
    }

    @Override
    public void sample(Sample sample) {
        totals.sample(sample);
    }

    @Override
    public void calls(Calls calls) {
        totals.calls(calls);
    }

    @Override
    public void write(ProfileInfo info, Event event, OutputStream out) throws IOException {
        totals.finish(info);
        Csv csv = new Csv(out);
        csv.row(List.of(
                "method",
                "signature",
                "event",
                "unit",
                "self",
                "inclusive",
                "selfSamples",
                "inclusiveSamples",
                "calls"));
        for (MethodCost cost : totals.summary(event).methods()) {
            if (listed.test(cost.method())) {
                csv.row(Arrays.asList(
                        cost.method().qualifiedName(),
                        cost.method().signature(),
                        event.name(),
                        event.unit(),
                        cost.self(),
                        cost.inclusive(),
                        cost.selfSamples(),
                        cost.inclusiveSamples(),
                        cost.calls()));
            }
        }
        csv.finish();
    }
}
