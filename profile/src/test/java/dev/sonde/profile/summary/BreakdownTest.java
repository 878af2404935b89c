package dev.sonde.profile.summary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sonde.profile.Event;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcall;
import dev.sonde.profile.Sample;
import dev.sonde.profile.filter.Filter;
import dev.sonde.profile.filter.Selection;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class BreakdownTest {
    @Test
    void aStatementHasNoTimeOnceSomeOfItsCallsWereNotTimed() {
        Breakdown breakdown = new Breakdown();
        breakdown.sample(statement("timed", 2, 3e6));
        breakdown.sample(statement("mixed", 2, 5e6));
        breakdown.sample(statement("mixed", 7, 0));

        assertThat(breakdown.outcalls(Map.of()))
                .extracting(OutcallCost::text, OutcallCost::calls, OutcallCost::millis)
                .containsExactly(tuple("mixed", 9L, null), tuple("timed", 2L, 3.0));
    }

    private static Sample statement(String text, long calls, double nanos) {
        return new Sample(Event.SQL, new Outcall(Event.SQL, text, null).stack(), "", "list", 0, 1, calls, nanos);
    }

    @Test
    void aChoiceOfTimeKeepsStatementsWithTheirExecutions() {
        Breakdown breakdown = new Breakdown();
        Filter filter = new Filter(new Selection(null, List.of(), List.of(), List.of(), 0, 2700), breakdown);
        for (long start = 0; start < 6000; start += 2000) {
            Histogram latencies = new Histogram(2);
            latencies.recordValueWithCount(10, 100);
            filter.operations(new Operations("list", start, start + 2000, latencies));
            filter.sample(new Sample(
                    Event.SQL, new Outcall(Event.SQL, "SELECT a", null).stack(), "", "list", start, 2000, 300, 900));
        }

        assertThat(breakdown.outcalls(Map.of()))
                .extracting(OutcallCost::callsEach)
                .containsExactly(3.0);
    }
}
