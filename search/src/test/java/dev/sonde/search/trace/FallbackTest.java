package dev.sonde.search.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.record.agent.AgentSample;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.record.agent.Span;
import dev.sonde.search.trace.OutsideWork.Check;
import dev.sonde.search.value.Dimension;
import dev.sonde.search.value.RequestValues;
import dev.sonde.wire.Wire;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A request takes 100 ms from time 0, and its own threads run for one of them. */
class FallbackTest {
    private static final long MILLI = 1_000_000;
    private static final Exchange ANSWER = new Exchange(Exchange.Outcome.ANSWERED, 200, 100 * MILLI, "", 1);
    private static final Wire.Execution TRACE = Wire.Execution.newBuilder()
            .setId(1)
            .setEndNanos(100 * MILLI)
            .setCpuNanos(MILLI)
            .build();

    private static final Wire.Execution BEFORE = Wire.Execution.newBuilder()
            .setId(2)
            .setStartNanos(-100 * MILLI)
            .setEndNanos(-MILLI)
            .build();

    private final IncludedCode code = new IncludedCode("app.Work", List.of());
    private final IdleBackground background = new IdleBackground(code);
    private final ServedRoutes served = new ServedRoutes();
    private final RouteFallback fallback = new RouteFallback(served);

    FallbackTest() {
        code.add(Wire.WovenClass.newBuilder()
                .setName("app.Work")
                .setCodeSource("/app/classes/")
                .build());
        background.learn(stack("idle"));
    }

    private static Stack stack(String method) {
        return new Stack(List.of(new Frame(new Method("app.Work", method, "()V"), 1, 0, FrameType.JAVA)));
    }

    private static AgentSample waits(String method, long owner, long fromMillis, long millis) {
        return new AgentSample(
                Event.WALL,
                stack(method),
                owner + 10,
                "",
                fromMillis * MILLI,
                (int) millis / 2,
                millis * MILLI,
                AgentSample.State.WAITING,
                new AgentSample.Attribution(owner, 0));
    }

    private Check check(Wire.Execution trace, AgentSample... samples) {
        return new OutsideWork(List.of(samples), List.of(trace, BEFORE), background, code.scope())
                .check(List.of(trace), ANSWER);
    }

    private static Request get(String path) {
        return Request.get("http://localhost" + path);
    }

    @Test
    void aTraceThatLastsAsLongAsTheClientWaitedMayStillMissTheWork() {
        assertThat(check(TRACE, waits("query", 0, 5, 90))).isEqualTo(Check.WORK_OUTSIDE);
    }

    @Test
    void soMayOneThatBeginsLate() {
        Wire.Execution late = TRACE.toBuilder().setStartNanos(98 * MILLI).build();

        assertThat(check(late, waits("decode", 0, 5, 90))).isEqualTo(Check.WORK_OUTSIDE);
    }

    @Test
    void theWorkOfTheRequestBeforeDoesNotFillAGap() {
        Wire.Execution brief = TRACE.toBuilder().setEndNanos(2 * MILLI).build();

        assertThat(check(brief, waits("query", 0, -95, 90))).isEqualTo(Check.GAP);
    }

    @Test
    void workBesideOtherRequestsOnlyHasTheNextOnesGoAlone() {
        fallback.note(get("/a"), Check.WORK_OUTSIDE, false);
        fallback.note(get("/a"), Check.WORK_OUTSIDE, false);
        assertThat(fallback.appliesTo(get("/a"))).isFalse();
        assertThat(fallback.wantsWindow(get("/a"))).isTrue();

        for (int i = 0; i < 8; i++) {
            fallback.note(get("/a"), Check.NO_GAP, true);
        }
        assertThat(fallback.wantsWindow(get("/a"))).isFalse();
    }

    @Test
    void itsOwnWaitAnIdleThreadAndALaterJobAreNoSignOfThat() {
        assertThat(check(TRACE, waits("query", 1, 5, 90), waits("idle", 0, 5, 90), waits("job", 0, 110, 90)))
                .isEqualTo(Check.GAP);
        assertThat(check(TRACE.toBuilder().setCpuNanos(90 * MILLI).build(), waits("job", 0, 5, 6)))
                .isEqualTo(Check.NO_GAP);
    }

    @Test
    void workThatFillsNoGapCountsOnceMostOfARoutesRequestsHaveIt() {
        Check inParallel = check(TRACE.toBuilder().setCpuNanos(90 * MILLI).build(), waits("job", 0, 5, 90));
        assertThat(inParallel).isEqualTo(Check.WORK_BESIDE);
        assertThat(check(TRACE, waits("query", 0, 5, 30))).isEqualTo(Check.WORK_BESIDE);

        for (int i = 0; i < 3; i++) {
            assertThat(fallback.appliesToAny()).isFalse();
            assertThat(fallback.hangsOn(get("/always"), inParallel, true)).isEqualTo(i == 2);
            fallback.note(get("/crowded"), inParallel, false);
            fallback.note(get("/at-times"), Check.NO_GAP, true);
            fallback.note(get("/at-times"), inParallel, true);
            fallback.note(get("/always"), inParallel, true);
        }
        assertThat(fallback.examples()).singleElement().hasToString("GET http://localhost/always");
    }

    @Test
    void theServersTemplateTellsWhichPathsAreOneRoute() {
        served.learn(get("/profile/alice"), "GET /profile/{name}");
        served.learn(get("/profile/settings"), "GET /profile/settings");
        served.learn(get("/static/a"), "GET /static/**");
        served.learn(get("/static/b"), "GET (no route)");
        fallback.note(get("/profile/alice"), Check.WORK_OUTSIDE, true);
        fallback.note(get("/profile/bob"), Check.WORK_OUTSIDE, true);
        fallback.note(get("/static/a"), Check.ANSWERED_OUTSIDE, true);

        assertThat(fallback.appliesTo(get("/profile/carol?tab=1"))).isTrue();
        assertThat(fallback.appliesTo(get("/profile/settings"))).isFalse();
        assertThat(fallback.appliesTo(Request.of("POST", "/profile/bob"))).isFalse();
        assertThat(fallback.appliesTo(get("/static/b"))).isFalse();
        Request bob = served.marked(get("/profile/bob"));
        assertThat(Dimension.route(bob)).isEqualTo("GET /profile/*");
        assertThat(new RequestValues(bob).fields()).isEmpty();
    }

    @Test
    void aRouteFallsBackByTheMajorityOfItsChecksAndTakesNoOtherWithIt() {
        fallback.note(get("/whole"), Check.GAP, true);
        fallback.note(get("/orders/1"), Check.WORK_OUTSIDE, true);
        assertThat(fallback.appliesTo(get("/orders/1"))).isFalse();

        fallback.note(get("/orders/2"), Check.NO_GAP, true);
        fallback.note(get("/orders/3?all"), Check.WORK_OUTSIDE, true);
        assertThat(fallback.appliesTo(get("/orders/4"))).isTrue();
        assertThat(fallback.wantsWindow(get("/whole"))).isFalse();
        assertThat(fallback.wantsWindow(get("/new"))).isTrue();

        fallback.note(get("/orders/5"), Check.GAP, true);
        fallback.note(get("/orders/6"), Check.GAP, true);
        assertThat(fallback.examples()).isEmpty();
        assertThat(fallback.wantsWindow(get("/new"))).isFalse();
    }

    @Test
    void anAnswerFromOutsideIsEnoughHoweverQuick() {
        fallback.note(
                get("/queued"), check(TRACE.toBuilder().setAnsweredOutside(true).build()), true);

        assertThat(fallback.examples()).singleElement().hasToString("GET http://localhost/queued");
    }

    @Test
    void theWindowAddsToTheTraceAndTakesTheBlameFromItsWait() {
        TraceBuilder builder = new TraceBuilder();
        builder.executions.add(TRACE);
        builder.spans.add(new Span(11, 1, 0, 100 * MILLI, 0, 0));
        builder.samples.add(waits("await", 1, 0, 100));
        builder.unowned.add(waits("query", 0, 10, 75));
        builder.addWindow(Wire.Execution.newBuilder().setCpuNanos(3 * MILLI).build());
        RequestTrace trace = builder.build(code, true);

        assertThat(trace.stacks(Event.WALL)).isEqualTo(Map.of(stack("query"), 75.0, stack("await"), 25.0));
        assertThat(trace.cpuMillis()).isEqualTo(3);
    }
}
