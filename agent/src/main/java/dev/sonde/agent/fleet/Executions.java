package dev.sonde.agent.fleet;

import dev.sonde.agent.bridge.Probes;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.track.AccountedExecution;
import dev.sonde.agent.track.FleetAccounting;
import dev.sonde.agent.track.Steps;
import dev.sonde.wire.Protocol;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Decides for each execution whether it is collected and whether its probes are on, and adds the measured ones to their
 * groups.
 */
final class Executions implements FleetAccounting {
    /** The owner of spans that have no consent. */
    static final long WITHHELD = -1;

    /**
     * The room for measured executions that wait to be added up is divided into so many steps. The probability of
     * measuring another halves with each step that is taken. That causes no bias, since the probability is reported.
     */
    private static final int ROOM_STEPS = 8;

    /** The bytes of one withdrawn serial number, in the queue and in the sets of two drains. */
    private static final int WITHDRAWN_BYTES = 150;

    /** How long a finished execution waits for a task that it handed over to begin. */
    private static final long GRACE_NANOS = 1_000_000_000;

    private static final long LONGEST_NANOS = 60_000_000_000L;

    final Groups groups;
    final SpanCoverage coverage = new SpanCoverage(System.nanoTime());

    /** Executions that withdrew their consent after a span of theirs was noted, by {@link #serial}. */
    private final Queue<Long> withdrawn = new ConcurrentLinkedQueue<>();

    volatile boolean hasWithheld;

    /** Set when a withdrawal could not be noted, so that any sample may be without consent. */
    final AtomicBoolean withdrawalLost = new AtomicBoolean();

    private final HeapBudget probingBudget;
    private final HeapBudget withdrawnBudget;
    private final FleetOptions options;
    final RouteWords words;
    private final Queue<ProbeTables> unfolded = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unfoldedCount = new AtomicInteger();
    private volatile @Nullable ProbeTables window;
    private volatile Set<String> fullCohorts = Set.of();
    private volatile boolean paused;
    private long tickNanos = System.nanoTime();

    Executions(FleetOptions options, BudgetShares shares) {
        this.probingBudget = shares.probings;
        this.withdrawnBudget = shares.withdrawals;
        this.options = options;
        this.words = new RouteWords(shares.routeWords);
        for (String route : options.routes()) {
            words.declare(route);
        }
        this.groups = new Groups(options.cohort(), shares.useCases);
        follow(new Detail(options.level()));
    }

    void follow(Detail detail) {
        fullCohorts = detail.fullCohorts();
    }

    /** The serials of the executions that have withdrawn their consent since the last call. */
    Set<Long> takeWithdrawn() {
        Set<Long> serials = new HashSet<>();
        for (Long serial = withdrawn.poll(); serial != null; serial = withdrawn.poll()) {
            serials.add(serial);
            withdrawnBudget.release(WITHDRAWN_BYTES);
        }
        return serials;
    }

    static long serial(long owner) {
        return owner >>> Groups.ID_BITS;
    }

    ConsentProperty permission() {
        return ConsentProperty.of(ConsentProperty.state(), options.consentRequired());
    }

    @Override
    public AccountedExecution begin(String useCase, boolean overHttp, @Nullable AccountedExecution outer) {
        FleetExecution accounted = new FleetExecution();
        accounted.name(useCase, overHttp);
        if (outer instanceof FleetExecution tagged) {
            accounted.cohort = tagged.cohort;
            accounted.consent = tagged.consent;
        }
        accounted.settle();
        return accounted;
    }

    @Override
    public void declare(String path) {
        words.declare(path);
    }

    @Override
    public String template(String route) {
        return words.mask(route);
    }

    @Override
    public @Nullable Steps borrowOutside() {
        ProbeTables open = window;
        return open == null ? null : open.borrow();
    }

    private @Nullable ProbeTables draw(Group group) {
        int halvings = Math.max(0, ROOM_STEPS * probingBudget.usedPercent() / 100 - 1);
        double probability = Math.scalb(fullCohorts.contains(group.cohort) ? 1 : group.probability, -halvings);
        if (paused || ThreadLocalRandom.current().nextDouble() >= probability) {
            return null;
        }
        HeapBudget own = probingBudget.part(100);
        return own.reserve(ProbeTables.BYTES) ? new ProbeTables(group, 1 / probability, own) : null;
    }

    /**
     * Adds up the executions that have finished. Outside use cases, the time from one tick to the next counts as an
     * execution.
     */
    void tick(PendingUpload pending, boolean last) {
        long now = System.nanoTime();
        ProbeTables ending = window;
        boolean given = permission() == ConsentProperty.GIVEN;
        if (given) {
            groups.outside.ended(now - tickNanos);
            groups.outside.arrivals.incrementAndGet();
        }
        // The next window opens first, or the calls that are made while this one is added up would be in neither.
        openWindow(given && !last, now);
        if (ending != null) {
            Probes.measure(-1);
            ending.end();
            ending.fold(pending);
        }
        Iterator<ProbeTables> waiting = unfolded.iterator();
        for (int left = unfoldedCount.get(); left > 0 && waiting.hasNext(); left--) {
            ProbeTables probing = waiting.next();
            if (!probing.isAtWork() && (last || !probing.handedOver || now - probing.endNanos > GRACE_NANOS)) {
                probing.fold(pending);
            } else if (probing.group == null) {
                probing.abandon();
            } else if (now - probing.startNanos > LONGEST_NANOS) {
                probing.abandon();
                pending.lose("executions were not measured to their end, since they took more than a minute", 1);
            } else {
                continue;
            }
            waiting.remove();
            unfoldedCount.decrementAndGet();
        }
    }

    /** The time until the first tick counts as an execution too, so it must have its chance of being measured. */
    void start() {
        openWindow(permission() == ConsentProperty.GIVEN, System.nanoTime());
    }

    private void openWindow(boolean wanted, long nowNanos) {
        tickNanos = nowNanos;
        window = wanted ? draw(groups.outside) : null;
        Probes.measure(window == null ? 0 : 1);
    }

    /** Switches all probes off, and forgets the executions that are being measured. */
    void pause() {
        paused = true;
        ProbeTables open = window;
        if (open != null) {
            open.abandon();
        }
        unfolded.forEach(ProbeTables::abandon);
    }

    void resume() {
        paused = false;
    }

    private static String cut(String label) {
        return label.substring(0, Math.min(label.length(), Protocol.MAX_LABEL_CHARS));
    }

    /** An execution, with the consent and cohort that it has given. */
    private final class FleetExecution implements AccountedExecution {
        private volatile String useCase = "";
        private volatile boolean masked;
        private final long serial = ThreadLocalRandom.current().nextLong() >>> (Groups.ID_BITS + 1);
        private volatile String cohort = options.cohort();
        private volatile ConsentProperty consent = ConsentProperty.AWAITED;

        /** Null while it is withheld. */
        private volatile @Nullable Group group;

        private volatile @Nullable ProbeTables probing;
        private boolean spanned;

        void name(String given, boolean isRoute) {
            String shown = isRoute ? words.mask(given) : given;
            masked = !shown.equals(given);
            useCase = cut(shown);
        }

        @Override
        public boolean isMasked() {
            return masked;
        }

        /** One that was withheld, or that joins a cohort at full detail, is measured from here on. */
        void settle() {
            ConsentProperty jvm = permission();
            boolean allowed = jvm != ConsentProperty.WITHDRAWN
                    && consent != ConsentProperty.WITHDRAWN
                    && (jvm == ConsentProperty.GIVEN || consent == ConsentProperty.GIVEN);
            Group before = group;
            Group now = allowed ? groups.of(useCase, cohort) : null;
            group = now;
            ProbeTables present = probing;
            if (now == null) {
                hasWithheld = true;
                if (before != null && spanned) {
                    noteWithdrawal();
                }
                measureWith(null);
            } else if (before == null) {
                now.arrivals.incrementAndGet();
                measureWith(draw(now));
            } else if (fullCohorts.contains(cohort) && (present == null || present.weight > 1)) {
                measureWith(draw(now));
            } else if (present != null && present.group != null) {
                present.group = now;
            }
        }

        private void noteWithdrawal() {
            if (withdrawnBudget.reserve(WITHDRAWN_BYTES)) {
                withdrawn.add(serial);
            } else {
                withdrawalLost.set(true);
            }
        }

        private void measureWith(@Nullable ProbeTables next) {
            ProbeTables present = probing;
            if (present != null) {
                present.abandon();
            }
            if (next != null) {
                unfolded.add(next);
                unfoldedCount.incrementAndGet();
            }
            probing = next;
        }

        @Override
        public long owner() {
            Group of = group;
            spanned = true;
            return of == null ? WITHHELD : serial << Groups.ID_BITS | of.id;
        }

        @Override
        public void losesSpan(long startNanos, long endNanos) {
            Group of = group;
            if (of != null) {
                coverage.lose(of, startNanos, endNanos);
            }
        }

        @Override
        public @Nullable Steps borrow() {
            ProbeTables present = probing;
            return present == null ? null : present.borrow();
        }

        @Override
        public void handsOver() {
            ProbeTables present = probing;
            if (present != null) {
                present.handedOver = true;
            }
        }

        @Override
        public void rename(String route) {
            Group before = group;
            name(route, true);
            Group now = before == null ? null : groups.of(useCase, cohort);
            if (before != null && now != null && now != before) {
                before.arrivals.decrementAndGet();
                now.arrivals.incrementAndGet();
                group = now;
                measureWith(draw(now));
            }
        }

        @Override
        public void returns(long latencyNanos, int statusClass) {
            Group of = group;
            ProbeTables present = probing;
            if (of != null) {
                of.ended(latencyNanos);
                if (statusClass >= 0) {
                    of.answered(statusClass);
                }
            }
            if (present != null) {
                present.end();
            }
        }

        @Override
        public void unanswered() {
            Group of = group;
            if (of != null) {
                of.unanswered.incrementAndGet();
            }
            measureWith(null);
        }

        @Override
        public void cancel() {
            measureWith(null);
        }

        @Override
        public boolean isWithheld() {
            return group == null;
        }

        @Override
        public void tag(String name, String value) {
            if (name.equals("cohort")) {
                cohort = cut(value);
            } else if (name.equals("consent")) {
                consent = value.equals("given") ? ConsentProperty.GIVEN : ConsentProperty.WITHDRAWN;
            }
            settle();
        }
    }
}
