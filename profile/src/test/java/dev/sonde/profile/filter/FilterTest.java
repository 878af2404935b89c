package dev.sonde.profile.filter;

import static dev.sonde.profile.summary.Stacks.info;
import static dev.sonde.profile.summary.Stacks.method;
import static dev.sonde.profile.summary.Stacks.stack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.profile.Calls;
import dev.sonde.profile.Event;
import dev.sonde.profile.Sample;
import dev.sonde.profile.summary.MethodCost;
import dev.sonde.profile.summary.Summary;
import dev.sonde.profile.summary.Totals;
import java.util.List;
import org.junit.jupiter.api.Test;

class FilterTest {
    private static final List<String> ANY = List.of();
    private static final long END = Long.MAX_VALUE;

    private static Summary read(Selection selection) {
        Totals totals = new Totals();
        Filter filter = new Filter(selection, totals);
        filter.sample(new Sample(Event.CPU, stack("com.shop.A.a", "read"), "pool-1", "GET /a/{id}", 0, 0, 1, 1));
        filter.sample(new Sample(Event.CPU, stack("com.shopping.B.b"), "pool-12", "GET /a", 100, 0, 1, 2));
        filter.sample(new Sample(Event.CPU, stack("org.C$D.c"), "main", "", 200, 0, 1, 4));
        filter.sample(new Sample(Event.WALL, stack("park"), "idle", "", 100, 1000, 10, 1000));
        filter.calls(new Calls(method("com.shop.A.a"), "GET /a/{id}", 0, 100, 7));
        filter.calls(new Calls(method("com.shop.A.a"), "GET /a", 100, 200, 20));
        return totals.summary(filter.finish(info(Event.CPU, Event.WALL), "f"));
    }

    private static Selection of(List<String> useCases, List<String> threads, List<String> packages) {
        return new Selection(null, useCases, threads, packages, 0, END);
    }

    private static Selection during(String event, long from, long until) {
        return new Selection(event, ANY, ANY, ANY, from, until);
    }

    @Test
    void namesMatchWholeWithStarsInAnyCase() {
        assertThat(read(new Selection(null, List.of(), List.of(), List.of(), 0, Long.MAX_VALUE))
                        .total())
                .isEqualTo(7);
        assertThat(read(of(List.of("get /a"), ANY, ANY)).total()).isEqualTo(2);
        assertThat(read(of(List.of("*{id}"), ANY, ANY)).total()).isEqualTo(1);
        assertThat(read(of(ANY, List.of("pool-1", "main"), ANY)).total()).isEqualTo(5);
        assertThat(read(of(ANY, List.of("pool*"), ANY)).total()).isEqualTo(3);
    }

    @Test
    void aPackageEndsAtABoundary() {
        assertThat(read(of(ANY, ANY, List.of("com.shop"))).total()).isEqualTo(1);
        assertThat(read(of(ANY, ANY, List.of("org.C"))).total()).isEqualTo(4);
    }

    @Test
    void aRunOfWaitingIsCutInProportion() {
        assertThat(read(during("cpu", 100, 200)).total()).isEqualTo(2);
        Summary middle = read(during("WALL", 300, 600));
        assertThat(middle.total()).isEqualTo(300);
        assertThat(middle.samples()).isEqualTo(3);
        assertThat(read(during("wall", 0, 350)).total()
                        + read(during("wall", 350, END)).total())
                .isEqualTo(1000);
    }

    @Test
    void callsFollowUseCaseAndTimeButHaveNoThread() {
        assertThat(read(of(List.of("GET /a"), ANY, ANY)).methods())
                .extracting(MethodCost::calls)
                .containsExactly(null, 20L);
        assertThat(read(during("cpu", 0, 100)).methods())
                .extracting(MethodCost::calls)
                .containsExactly(null, 7L);
        assertThat(read(of(ANY, List.of("pool-1"), ANY)).hasCalls()).isFalse();
    }

    @Test
    void whatMatchesNothingSaysWhatExists() {
        assertThatThrownBy(() -> read(during("lock", 0, END))).hasMessageContaining("It has 'cpu', 'wall'.");
        assertThatThrownBy(() -> read(of(List.of("x"), ANY, ANY))).hasMessageContaining("'GET /a', 'GET /a/{id}'");
        assertThatThrownBy(() -> read(of(ANY, List.of("pool"), ANY))).hasMessageContaining("'main', 'pool-1'");
        assertThatThrownBy(() -> read(of(ANY, ANY, List.of("net")))).hasMessageContaining("'com.shop', 'com.shopping'");
        assertThatThrownBy(() -> read(of(ANY, List.of("idle"), ANY))).hasMessageContaining("--event with 'wall'");
        assertThatThrownBy(() -> read(during("cpu", 5000, END))).hasMessageContaining("samples end at");
    }
}
