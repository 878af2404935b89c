package dev.sonde.diagnose;

import static dev.sonde.diagnose.ProblemKind.BLOCKED_EVENT_LOOP;
import static dev.sonde.diagnose.ProblemKind.CPU_STARVED;
import static dev.sonde.diagnose.ProblemKind.EXCEPTIONS;
import static dev.sonde.diagnose.ProblemKind.GC_PRESSURE;
import static dev.sonde.diagnose.ProblemKind.HOT_METHOD;
import static dev.sonde.diagnose.ProblemKind.LEAK;
import static dev.sonde.diagnose.ProblemKind.LOCK_CONTENTION;
import static dev.sonde.diagnose.ProblemKind.N_PLUS_ONE;
import static dev.sonde.diagnose.ProblemKind.PATTERN;
import static dev.sonde.diagnose.ProblemKind.POOL_EXHAUSTED;
import static dev.sonde.diagnose.ProblemKind.REPEATED_CALL;
import static dev.sonde.diagnose.ProblemKind.SLOW_QUERY;
import static dev.sonde.diagnose.ProblemKind.SLOW_STRETCH;
import static dev.sonde.diagnose.ProblemKind.WARM_UP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sonde.common.InputException;
import dev.sonde.profile.Activity;
import dev.sonde.profile.Location;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Repeats.Counts;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On simulated recordings, whose right answers are known. */
class DiagnosisTest {
    private static final String ITEM = "select * from item where id = ?";
    private static final String SITE = "shop.Orders.list:84";
    private static final String PARK = "jdk.internal.misc.Unsafe.park";
    private static final String BORROW = "com.zaxxer.hikari.util.ConcurrentBag.borrow:1";
    private static final Counts OTHER_PARAMETERS = new Counts(40, 1, 40, 39, 0);
    private static final Counts ONCE = new Counts(1, 0, 0, 0, 0);

    @TempDir
    Path folder;

    private static SimulatedService service() {
        return new SimulatedService().runsAllOver(2);
    }

    private static SimulatedService withLoop() {
        return service().queries(ITEM, SITE, 40, 0.25, OTHER_PARAMETERS);
    }

    private Diagnosis diagnose(SimulatedService service) throws IOException {
        return diagnose(service.writeIn(folder), AcceptedProblems.NONE);
    }

    private static Diagnosis diagnose(Path file, AcceptedProblems accepted) {
        return Ranking.of(List.of(DiagnosedProfile.of(file, List.of())), accepted);
    }

    private Problem only(SimulatedService service, ProblemKind kind, double millis) throws IOException {
        List<Problem> problems = diagnose(service).problems();
        assertThat(problems).extracting(Problem::kind).containsExactly(kind);
        assertThat(problems.get(0).stake().millis()).isCloseTo(millis, withinPercentage(3));
        return problems.get(0);
    }

    @Test
    void nothingStandsOutInAHealthyService() throws IOException {
        Diagnosis diagnosis = diagnose(service().queries(ITEM, SITE, 1, 1, ONCE));

        assertThat(diagnosis.problems()).isEmpty();
        assertThat(diagnosis.unchecked()).extracting(Diagnosis.Unchecked::kind).containsExactly(LEAK, PATTERN);
        assertThat(diagnosis.checked()).hasSize(ProblemKind.values().length - 2);
    }

    @Test
    void aLoopOwnsTheMappersWorkItsGarbageAndTheWaitForItsPool() throws IOException {
        String mapper = "org.hibernate.Loader.load:1";
        Problem problem = only(
                withLoop()
                        .runs(10, mapper, SITE)
                        .allocates(1e6, mapper, SITE)
                        .waits(Activity.GC, 6, "SafepointSynchronize::block", SITE)
                        .waits(Activity.QUEUEING, 15, PARK, BORROW, "shop.Orders.list:80"),
                N_PLUS_ONE,
                (10 + 10) * 39 / 40.0 + 6 + 15);

        assertThat(problem.at()).isEqualTo(new Location("shop.Orders.list", "Orders.java", 84));
        assertThat(problem.stake().calls()).isEqualTo(40);
        assertThat(problem.statement()).isEqualTo(ITEM);
        assertThat(problem.remedy()).contains("join fetch");
        assertThat(String.join(" ", problem.evidence())).contains("pooled connection", "garbage");
        assertThat(problem.brings()).containsExactly(POOL_EXHAUSTED, GC_PRESSURE);
    }

    @Test
    void theSameParametersMakeARepeatedCallAndUnknownOnesDoNot() throws IOException {
        only(service().queries(ITEM, SITE, 40, 0.25, new Counts(40, 1, 40, 39, 39)), REPEATED_CALL, 9.75);
        only(service().queries(ITEM, SITE, 40, 0.25, new Counts(40, 1, 40, 0, 0)), N_PLUS_ONE, 9.75);
    }

    @Test
    void batchesShortLoopsAndCommitsAreNoProblem() throws IOException {
        Diagnosis diagnosis = diagnose(service()
                .queries("insert into item values (?)", SITE, 40, 0.25, Counts.NONE)
                .queries(ITEM, "shop.Orders.list:90", 4, 0.25, new Counts(4, 0, 0, 0, 0))
                .queries("update item set price = ?", "shop.Orders.save:12", 1, 15, Counts.NONE)
                .queries("commit", "shop.Orders.list:91", 40, 0.25, OTHER_PARAMETERS));

        assertThat(diagnosis.problems()).isEmpty();
    }

    @Test
    void aRecordingThatExaminedNothingGoesByTheMeanAndSaysSo() throws IOException {
        SimulatedService old = service().queries(ITEM, SITE, 40, 0.25, null).fact(ProfileInfo.REPEATS, null);

        assertThat(only(old, N_PLUS_ONE, 9.75).evidence().get(0)).contains("does not say");
        assertThat(diagnose(old).unchecked())
                .extracting(Diagnosis.Unchecked::kind)
                .contains(REPEATED_CALL);
    }

    @Test
    void statementsWithoutATextGiveNoAllClear() throws IOException {
        Diagnosis diagnosis = diagnose(service().queries("(other)", SITE, 40, 0.01, OTHER_PARAMETERS));

        assertThat(diagnosis.problems()).isEmpty();
        assertThat(diagnosis.unchecked()).extracting(Diagnosis.Unchecked::kind).contains(N_PLUS_ONE, REPEATED_CALL);
    }

    @Test
    void aLoopThatCouldNotBeTimedHasNoTime() throws IOException {
        Problem loop = diagnose(service().queries(ITEM, SITE, 40, 0, OTHER_PARAMETERS))
                .problems()
                .get(0);

        assertThat(loop.kind()).isEqualTo(N_PLUS_ONE);
        assertThat(loop.stake().millis()).isNull();
    }

    @Test
    void aVerySlowQueryEmptiesAPoolAndAQuickOneShowsThatItIsTooSmall() throws IOException {
        only(
                service()
                        .queries(ITEM, SITE, 1, 200, ONCE)
                        .waits(Activity.QUEUEING, 300, PARK, BORROW, "shop.Orders.list:80"),
                SLOW_QUERY,
                500);
        Problem pool = only(
                service()
                        .queries(ITEM, SITE, 1, 2, ONCE)
                        .waits(Activity.QUEUEING, 30, PARK, BORROW, "shop.Orders.list:80"),
                POOL_EXHAUSTED,
                30);

        assertThat(pool.at().line()).isEqualTo(80);
        assertThat(pool.remedy()).contains("maximumPoolSize");
    }

    @Test
    void oneLockInTwoUseCasesIsOneProblem() throws IOException {
        String[] wait = {"ObjectMonitor::enter", "ch.qos.logback.core.Appender.append:1", "shop.Audit.log:7"};
        Problem problem = only(
                service()
                        .waits(Activity.LOCKS, 8, wait)
                        .in("GET /items")
                        .runsAllOver(2)
                        .waits(Activity.LOCKS, 3, wait),
                LOCK_CONTENTION,
                8);

        assertThat(problem.useCase()).isEqualTo(SimulatedService.ORDERS);
        assertThat(problem.alsoIn()).containsExactly("GET /items");
        assertThat(problem.stake().share()).isCloseTo(11 / 15.0, withinPercentage(2));
        assertThat(problem.remedy()).contains("AsyncAppender");
    }

    @Test
    void aSleepOnAnEventLoopBlocksIt() throws IOException {
        Problem problem = only(
                service()
                        .waits(
                                Activity.BLOCKED_LOOP,
                                30,
                                "java.lang.Thread.sleep",
                                SITE,
                                "reactor.core.Mono.subscribe:1",
                                "io.netty.channel.nio.NioEventLoop.run:1"),
                BLOCKED_EVENT_LOOP,
                30);

        assertThat(problem.at().line()).isEqualTo(84);
        assertThat(problem.remedy()).contains("subscribeOn");
    }

    @Test
    void exceptionsAreNamedAtTheLineThatThrowsAndNotInTheirConstructor() throws IOException {
        Problem problem = only(
                service()
                        .runs(
                                6,
                                "java.lang.Throwable.fillInStackTrace",
                                "java.lang.Throwable.<init>:1",
                                "shop.MissingException.<init>:3",
                                "shop.Prices.find:21",
                                SITE),
                EXCEPTIONS,
                6);

        assertThat(problem.at().method()).isEqualTo("shop.Prices.find");
        assertThat(problem.evidence().get(0)).contains("shop.MissingException");
    }

    @Test
    void collectionsAreBlamedOnTheLineThatAllocates() throws IOException {
        Problem problem = only(
                service()
                        .waits(Activity.GC, 3, "SafepointSynchronize::block", SITE)
                        .runs(4, "java.util.Arrays.copyOf:1", SITE)
                        .allocates(1e6, "java.util.Arrays.copyOf:1", SITE),
                GC_PRESSURE,
                7);

        assertThat(problem.at().line()).isEqualTo(84);
    }

    @Test
    void waitingForAProcessorIsAProblemOfItsOwnOnlyIfOthersHaveTakenIt() throws IOException {
        only(service().waits(Activity.RUNQUEUE, 10).metric("os.cpu.others", 1.6e9), CPU_STARVED, 10);
        Problem hot = only(
                service()
                        .runs(8, "java.util.regex.Pattern.compile:1", SITE)
                        .waits(Activity.RUNQUEUE, 10)
                        .metric("os.cpu.time", 1.9e9),
                HOT_METHOD,
                16);

        assertThat(hot.remedy()).contains("constant");
        assertThat(hot.stake().lowMillis()).isLessThan(16).isGreaterThan(14);
    }

    @Test
    void aProgramWithoutUseCasesCanBeStarvedToo() throws IOException {
        SimulatedService job = new SimulatedService()
                .in("")
                .runsAllOver(2)
                .metric("os.runqueue.wait", 0.6e9)
                .metric("os.cpu.others", 1.6e9);

        assertThat(diagnose(job).problems()).singleElement().satisfies(problem -> {
            assertThat(problem.kind()).isEqualTo(CPU_STARVED);
            assertThat(problem.stake().share()).isCloseTo(0.6, withinPercentage(1));
        });
    }

    @Test
    void aFilterDoesNotAnswerForWhatFollowsIt() throws IOException {
        SimulatedService service = service();
        for (int i = 0; i < 10; i++) {
            service.runs(
                    1,
                    "org.springframework.Step" + i + ".run:1",
                    "org.apache.catalina.Chain.doFilter:1",
                    "shop.AuditFilter.doFilter:12");
        }
        Diagnosis diagnosis = diagnose(service);

        assertThat(diagnosis.problems()).isEmpty();
        assertThat(diagnosis.unchecked()).extracting(Diagnosis.Unchecked::kind).contains(PATTERN);
    }

    @Test
    void aMethodAnswersForWhatItCallsThroughAFrameworksInterceptors() throws IOException {
        SimulatedService service = service();
        for (int i = 0; i < 10; i++) {
            service.runs(
                    1,
                    "org.hibernate.Step" + i + ".run:1",
                    "org.springframework.aop.Invocation.proceed:1",
                    "org.springframework.aop.Proxy.invoke:1",
                    SITE);
        }

        assertThat(only(service, HOT_METHOD, 10).at().line()).isEqualTo(84);
    }

    @Test
    void aStretchIsSetApartFromSteadyTroubleAndNamesItsCause() throws IOException {
        List<Problem> problems = diagnose(withLoop().between(8, 13).runs(60, "shop.Rates.reload:30", SITE))
                .problems();

        assertThat(problems).extracting(Problem::kind).containsExactly(SLOW_STRETCH, N_PLUS_ONE);
        assertThat(problems.get(0).stake().millis())
                .isCloseTo(60 * 5.0 / SimulatedService.SECONDS, withinPercentage(3));
        assertThat(problems.get(0).source().startSeconds()).isEqualTo(8);
        assertThat(problems.get(1).stake().millis()).isCloseTo(9.75, withinPercentage(3));
    }

    @Test
    void aLoopThatRunsOnlyInAStretchIsStillALoop() throws IOException {
        only(service().between(8, 13).queries(ITEM, SITE, 40, 0.25, OTHER_PARAMETERS), N_PLUS_ONE, 9.75 / 4);
    }

    @Test
    void aSmallLoopElsewhereIsNotWhatEmptiesAPool() throws IOException {
        SimulatedService service = service()
                .queries(ITEM, SITE, 1, 2, ONCE)
                .runsAllOver(20)
                .waits(Activity.QUEUEING, 50, PARK, BORROW, "shop.Orders.list:80")
                .in("GET /admin")
                .queries(ITEM, "shop.Admin.list:5", 40, 0.1, OTHER_PARAMETERS);

        assertThat(diagnose(service).problems()).extracting(Problem::kind).containsExactly(POOL_EXHAUSTED, N_PLUS_ONE);
    }

    @Test
    void coldCodeAtTheStartIsWarmUpButNotInAnOldJvm() throws IOException {
        SimulatedService cold = service().between(0, 5).runs(12, "~shop.Orders.render:30");

        only(cold, WARM_UP, 3);
        assertThat(diagnose(cold.fact(ProfileInfo.JVM_AGE, "86400")).problems()).isEmpty();
    }

    @Test
    void aProfileOfStacksAloneShowsAHotMethodAndSaysWhatItCannotShow() throws IOException {
        Path file = Files.writeString(
                folder.resolve("stacks"), "shop.Main.main;shop.Orders.sort 900\nshop.Main.main;shop.Orders.read 100\n");
        Diagnosis diagnosis = diagnose(file, AcceptedProblems.NONE);

        assertThat(diagnosis.problems()).singleElement().satisfies(problem -> {
            assertThat(problem.at().method()).isEqualTo("shop.Orders.sort");
            assertThat(problem.stake().share()).isEqualTo(0.9);
            assertThat(problem.stake().millis()).isNull();
        });
        assertThat(diagnosis.checked()).containsExactly(EXCEPTIONS, PATTERN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "n-plus-one shop.Orders.list",
                "# Intended\r\n\r\n  N+1\tshop.Orders.*  # few rows\r\n",
                "\uFEFFN_PLUS_ONE,shop.Orders.list,,\n,,\n",
                "n-plus-one in GET /orders",
                "n-plus-one;shop.Orders.list;IN;get /*",
                "n-plus-one"
            })
    void anAcceptedProblemIsListedApart(String entry) throws IOException {
        Diagnosis diagnosis = diagnose(withLoop().writeIn(folder), accepted(entry));

        assertThat(diagnosis.problems()).isEmpty();
        assertThat(diagnosis.accepted())
                .extracting(AcceptedProblems::lineFor)
                .containsExactly("n-plus-one shop.Orders.list");
        assertThat(diagnosis.checked()).doesNotContain(N_PLUS_ONE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "repeated-call shop.Orders.list",
                "n-plus-one shop.Orders.li",
                "n-plus-one shop.Orders.list in GET /items"
            })
    void anEntryAcceptsNothingElse(String entry) throws IOException {
        assertThat(diagnose(withLoop().writeIn(folder), accepted(entry)).problems())
                .hasSize(1);
    }

    @Test
    void aBadEntryIsNamedWithItsLine() {
        assertThatThrownBy(() -> accepted("tail\nn-plus-on a.B.c"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("line 2", "Did you mean n-plus-one?");
        assertThatThrownBy(() -> accepted("tail a.B.c because it is rare"))
                .hasMessageContainingAll("line 1", "after a #");
    }

    private AcceptedProblems accepted(String text) throws IOException {
        return AcceptedProblems.read(Files.writeString(folder.resolve("accepted"), text, StandardCharsets.UTF_8));
    }
}
