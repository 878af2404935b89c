package dev.sonde.record;

import static dev.sonde.record.MadeBatches.WORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.summary.OutcallCost;
import dev.sonde.profile.summary.Summary;
import dev.sonde.profile.summary.TimeSplit;
import dev.sonde.profile.summary.Totals;
import dev.sonde.profile.summary.UnownedWork;
import dev.sonde.profile.summary.UseCaseCost;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PartialUseCasesTest {
    private static final String DEAR = "GET /dear";

    private final MadeBatches made = new MadeBatches();
    private final Totals totals = new Totals();

    private ProfileInfo read() throws IOException {
        ProfileInfo info = made.read(totals);
        totals.finish(info);
        return info;
    }

    private void followed(String name) {
        made.runs("http-1", made.answered(name, 10, 50), 0, 500, WORK);
    }

    private void opens(String name, long count) {
        made.useCase(name).setBegun(made.useCase(name).getBegun() + count);
    }

    private void answeredOutside() {
        made.answered(DEAR, 10, 50);
        made.useCase(DEAR).putAnsweredOutside("own-worker-1", 6).putAnsweredOutside("own-worker-2", 4);
    }

    @Test
    void missedAnswersLeaveTheLatencyUnknownAndNameTheThreads() throws IOException {
        made.runs("main", 0, 0, 1000, WORK);
        made.next();
        made.repeat(3, () -> {
            followed("GET /cheap");
            made.calls(made.answered(DEAR, 2, 1), Event.SQL, 2, 1);
            opens(DEAR, 8);
            made.useCase(DEAR).setUnanswered(8);
            made.runs("own-worker-7", 0, 0, 500, WORK);
            made.calls(0, Event.SQL, 8, 1);
        });

        ProfileInfo info = read();

        assertThat(info.partialUseCases()).containsExactly(DEAR);
        assertThat(info.warnings())
                .singleElement()
                .asString()
                .contains(DEAR, "threads own-worker-*.")
                .doesNotContain("cheap");
        Summary summary = totals.summary(Event.CPU);
        assertThat(summary.useCases())
                .extracting(
                        UseCaseCost::name,
                        UseCaseCost::partial,
                        cost -> cost.latency() != null,
                        UseCaseCost::perOperation)
                .containsExactly(tuple("GET /cheap", false, true, 50e6), tuple(DEAR, true, false, null));
        assertThat(totals.breakdown().time()).extracting(TimeSplit::useCase).containsExactly("GET /cheap");
        assertThat(totals.breakdown().outcalls(Map.of()))
                .extracting(OutcallCost::callsEach)
                .containsOnlyNulls();
        assertThat(summary.unowned()).isEqualTo(new UnownedWork(1500, 3000, 24, 30, List.of("own-worker-*")));
    }

    @Test
    void aFewMissedAnswersDoNotMatter() throws IOException {
        made.repeat(5, () -> {
            made.answered(DEAR, 100, 5);
            opens(DEAR, 1);
            made.useCase(DEAR).setUnanswered(1);
        });

        assertThat(read().partialUseCases()).isEmpty();
    }

    @Test
    void executionsThatPileUpArePartialEvenIfNoneEnds() throws IOException {
        made.repeat(6, () -> opens(DEAR, 20));

        assertThat(read().warnings()).singleElement().asString().contains("Far more of them began than ended");
        assertThat(totals.summary(Event.CPU).useCases())
                .extracting(UseCaseCost::name, UseCaseCost::partial)
                .containsExactly(tuple(DEAR, true));
    }

    @Test
    void executionsThatHangOnTheirThreadsAreBeingFollowed() throws IOException {
        for (int second = 1; second <= 6; second++) {
            opens(DEAR, 5);
            for (int thread = 1; thread <= 5 * second; thread++) {
                made.runs("http-" + thread, made.useCase(DEAR).getOwner(), 0, 1000, WORK);
            }
            made.next();
        }

        assertThat(read().partialUseCases()).isEmpty();
    }

    @Test
    void requestsInFlightAtTheEndAreNotLost() throws IOException {
        opens("GET /stream", 200);
        for (int second = 1; second <= 20; second++) {
            // Three times as many arrive as are served, so the queue and the latency keep growing.
            made.answered("GET /overloaded", 10, 667L * second);
            opens("GET /overloaded", 20);
            followed(DEAR);
            made.next();
        }
        opens(DEAR, 500);
        made.next();

        assertThat(read().partialUseCases()).isEmpty();
    }

    @Test
    void anExecutionMayEndUnderAnotherName() throws IOException {
        made.repeat(10, () -> {
            opens("GET /a/{id}", 10);
            made.answered("GET /a/{name}", 10, 5);
            made.useCase("GET /a/{name}").setBegun(0);
        });

        assertThat(read().partialUseCases()).isEmpty();
    }

    @Test
    void answersFromThreadsWithUnownedWorkArePartial() throws IOException {
        made.repeat(3, () -> {
            answeredOutside();
            followed("GET /cheap");
            made.runs("own-worker-3", 0, 0, 450, WORK);
            made.runs("scheduler-1", 0, 0, 900, WORK);
        });

        ProfileInfo info = read();

        assertThat(info.partialUseCases()).containsExactly(DEAR);
        assertThat(info.warnings()).singleElement().asString().endsWith("on the threads own-worker-*.");
    }

    private void answeredByALoop() {
        made.answered(DEAR, 10, 50);
        made.useCase(DEAR).putAnsweredOutside("loop-1", 10);
        made.waits(
                "loop-1", 0, 0, 900, "io.netty.channel.nio.NioEventLoop.run", "sun.nio.ch.EPollSelectorImpl.doSelect");
        made.runs("job", 0, 0, 400, WORK);
        made.waits("job", 0, 0, 600, WORK, "java.lang.Thread.sleep");
        made.runs("pool-1-thread-1", 0, 0, 400, WORK);
        made.waits(
                "pool-1-thread-1",
                0,
                0,
                600,
                "java.util.concurrent.ThreadPoolExecutor.getTask",
                "java.util.concurrent.LinkedBlockingQueue.take");
    }

    @Test
    void anEventLoopMayAnswerForThreadsWithAQueueOfTheirOwn() throws IOException {
        made.waits("own-worker-1", 0, 0, 1000, WORK, "java.util.concurrent.LinkedBlockingQueue.take");
        made.next();
        made.repeat(3, () -> {
            answeredByALoop();
            made.waits("own-worker-1", 0, 0, 450, WORK, "java.lang.Thread.sleep");
        });

        assertThat(read().warnings())
                .singleElement()
                .asString()
                .contains(DEAR)
                .endsWith("on the threads own-worker-*.");
    }

    @Test
    void anEventLoopDoesNotAnswerForJobs() throws IOException {
        made.repeat(3, this::answeredByALoop);

        assertThat(read().partialUseCases()).isEmpty();
    }

    @Test
    void unownedStatementsCountAsWorkToo() throws IOException {
        made.repeat(3, () -> {
            answeredOutside();
            made.waits("own-worker-1", 0, 0, 450, "org.postgresql.Query.execute", "sun.nio.ch.Net.poll");
        });

        assertThat(read().partialUseCases()).containsExactly(DEAR);
    }

    @Test
    void startUpIdlingAndOtherThreadsJobsAreNoLostWork() throws IOException {
        made.repeat(3, () -> {
            followed("GET /ready");
            made.runs("own-worker-1", 0, 0, 1000, WORK);
        });
        made.repeat(3, () -> {
            answeredOutside();
            made.runs("scheduler-1", 0, 0, 900, WORK);
            made.runs("own-worker-1", 0, 0, 300, "io.netty.handler.codec.Encoder.write");
            made.waits("own-worker-1", 0, 0, 700, WORK, "java.util.concurrent.LinkedBlockingQueue.take");
            made.waits("own-worker-2", 0, 0, 900, WORK, "sun.nio.ch.EPollSelectorImpl.doSelect");
        });

        assertThat(read().partialUseCases()).isEmpty();
    }

    @Test
    void aJobOnTheAnsweringThreadsIsNotOfARequestThatIsAccountedFor() throws IOException {
        made.repeat(10, () -> {
            made.runs("http-1", made.answered(DEAR, 10, 50), 0, 490, WORK);
            made.useCase(DEAR).putAnsweredOutside("loop-1", 10);
            made.runs("loop-1", 0, 0, 600, WORK);
        });

        assertThat(read().partialUseCases()).isEmpty();
    }

    @Test
    void statusesAreAddedUp() throws IOException {
        made.repeat(2, () -> {
            made.answered(DEAR, 10, 5);
            made.useCase(DEAR).clearStatusClasses().addAllStatusClasses(List.of(1L, 0L, 6L, 0L, 0L, 3L));
        });
        read();

        assertThat(totals.summary(Event.CPU).useCases().get(0).statuses().byWord())
                .isEqualTo(Map.of("closed", 2L, "2xx", 12L, "5xx", 6L));
    }

    @Test
    void onlyAServerIsMissingItsRequests() {
        made.runs("main", 0, 0, 1000, WORK);
        made.waits("RMI TCP Accept-0", 0, 0, 1000, "java.net.ServerSocket.accept");
        made.next();
        assertThat(made.converter.sawOnlyIdleServer()).isFalse();

        made.waits("acceptor", 0, 0, 1000, "sun.nio.ch.ServerSocketChannelImpl.accept");
        made.next();
        assertThat(made.converter.sawOnlyIdleServer()).isTrue();

        made.repeat(1, () -> followed(DEAR));
        assertThat(made.converter.sawOnlyIdleServer()).isFalse();
    }
}
