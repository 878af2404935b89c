package dev.sonde.agent.fleet;

import dev.sonde.agent.bridge.Probes;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.agent.sample.Sampler;
import dev.sonde.agent.track.Tracker;
import dev.sonde.agent.weave.Weaver;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Slice;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The life of an agent that reports to a collector: four ticks a second, an upload each period, and one at exit. */
public final class Instance {
    private static final long TICK_NANOS = 250_000_000;

    /** Until the first upload ticks are shorter, so that the collector's answer is in before many classes have loaded. */
    private static final long FIRST_TICK_NANOS = 50_000_000;

    /** The host's main method gets this long to set its network's properties, which the JDK reads only once. */
    private static final long FIRST_CONTACT_NANOS = 500_000_000;

    /** So long, a JVM has little compiled code to lose, and the collector's first answer may still change its classes. */
    private static final long STARTING_NANOS = 10_000_000_000L;

    /** A young JVM uploads each time its age doubles, so that it is compared only with JVMs that are as warm. */
    private static final long FIRST_UPLOAD_NANOS = 2_000_000_000L;

    private static final long YOUNG_NANOS = 32_000_000_000L;

    /** Comparisons leave out a JVM's first minute, too. */
    private static final long WARM_NANOS = TimeUnit.MINUTES.toNanos(1);

    /** A JVM that keeps fewer processors busy than this makes small chunks of samples. */
    private static final double LIGHT_LOAD = 2;

    /** An upload that fills its room goes early, but a fleet must not flood its collector. */
    private static final long LEAST_UPLOAD_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final FleetOptions options;
    private final Detail detail;
    private final ProbedCode code;
    private final Executions executions;
    private final Tracker tracker;
    private final Weaver weaver;
    private final UploadAssembler gathering;
    private final UploadSender sender;
    private final LoadMonitor pace = new LoadMonitor();
    private final long id = new SplittableRandom(
                            System.nanoTime() * 31 + System.currentTimeMillis() ^ new SplittableRandom().nextLong())
                    .nextLong()
            >>> 1;

    /** Set when the probes are in and the host's main method is about to run. Its age counts from then. */
    private volatile boolean probing;

    private volatile long startNanos = System.nanoTime();

    private boolean prepared;
    private String hardware = "";
    private long failedTicks;
    private long sequence;
    private long uploadedAge;
    private long dueAge;
    private volatile String consent = ConsentProperty.state();
    private @Nullable Redraw redraw;
    private boolean sawExecution;
    private boolean ended;

    private Instance(FleetOptions options, Wire.Plan plan, Instrumentation instrumentation) {
        this.options = options;
        Long seed = options.seed();
        SplittableRandom random = seed == null ? new SplittableRandom(id) : new SplittableRandom(seed);
        detail = new Detail(options.level());
        BudgetShares shares = new BudgetShares(HeapBudget.forTables());
        code = new ProbedCode(new CodeHash(options.key()), Slice.draw(detail.slice(), random), shares);
        executions = new Executions(options, shares);
        tracker = new Tracker(plan, metric -> () -> -1, WritableFolders.NONE, executions, shares);
        weaver = new Weaver(instrumentation, plan, code, shares, WritableFolders.NONE);
        gathering = new UploadAssembler(options, instrumentation, tracker, weaver, code, executions, shares.reports);
        sender = new UploadSender(
                options,
                () -> !wasWithdrawn(ConsentProperty.state()) && permission() != ConsentProperty.WITHDRAWN,
                shares.uploads);
        dueAge = Math.min(FIRST_UPLOAD_NANOS, options.periodNanos());
    }

    /**
     * Puts the probes in, and waits for nothing else. {@code anyClassFile} is woven once, to load the classes that weaving
     * needs.
     */
    public static void start(
            FleetOptions options,
            Instrumentation instrumentation,
            byte[] anyClassFile,
            BiFunction<String, Runnable, Thread> threads)
            throws IOException {
        if (options.consentRequired()) {
            ConsentProperty.require();
        }
        Wire.Plan plan = Wire.Plan.newBuilder()
                .addAllInclude(options.include())
                .addAllUseCaseMethods(options.useCases())
                .setOutcalls(true)
                .build();
        BudgetShares rehearsed = new BudgetShares(HeapBudget.forTables());
        Tracker.preloadClasses(plan, WritableFolders.NONE, new Executions(options, rehearsed));
        Instance instance = new Instance(options, plan, instrumentation);
        try {
            Runtime.getRuntime().addShutdownHook(threads.apply("exit", instance::exit));
            // The sampler starts while this thread weaves.
            threads.apply("fleet", instance::run).start();
            Probes.install(instance.tracker);
            instance.weaver.apply(anyClassFile);
            threads.apply("upload", instance.sender).start();
            instance.executions.start();
            instance.startNanos = System.nanoTime();
            instance.probing = true;
        } catch (RuntimeException | Error e) {
            // This happens when the host can start no more threads. Nothing would then drain what the probes count.
            instance.abandon();
            throw e;
        }
    }

    private synchronized void abandon() throws IOException {
        ended = true;
        executions.pause();
        Probes.install(null);
        gathering.stopSampling();
        weaver.remove();
    }

    private void run() {
        while (tickSafely()) {
            long tickNanos = age() < FIRST_UPLOAD_NANOS ? FIRST_TICK_NANOS : TICK_NANOS;
            long due = System.nanoTime() + tickNanos;
            for (long left = tickNanos; left > 0; left = due - System.nanoTime()) {
                Thread.interrupted();
                LockSupport.parkNanos(left);
            }
        }
    }

    private synchronized boolean tickSafely() {
        try {
            if (!ended && !prepared) {
                prepare();
            }
            if (!ended && probing) {
                tick();
            }
        } catch (Throwable e) {
            // Nothing here may allocate, since the heap may be full.
            failedTicks++;
        }
        return !ended;
    }

    /** The host's exit waits for this, so that it does not come while the sampler's library is half loaded. */
    private void prepare() throws IOException {
        hardware = MachineDescription.hardware();
        prepared = true;
        Sampler.preload(WritableFolders.after(List.of()));
        gathering.sampleEvery(isGiven() ? detail.intervalNanos() : 0, isGiven());
    }

    private void tick() throws IOException {
        followConsent();
        executions.tick(gathering.pending(), false);
        List<Group> groups = executions.groups.all();
        pace.govern(groups, detail.budget());
        FleetWire.Answer answer = sender.answer.getAndSet(null);
        if (answer != null) {
            detail.hear(answer, age() < STARTING_NANOS);
            executions.follow(detail);
        }
        for (int i = 0; i < groups.size() && !sawExecution; i++) {
            sawExecution = groups.get(i).arrivals.get() > 0;
        }
        boolean allowed = isGiven() || (permission() == ConsentProperty.AWAITED && sawExecution);
        gathering.sampleEvery(allowed ? detail.intervalNanos() : 0, isGiven());
        if (age() >= dueAge) {
            long doubled = FIRST_UPLOAD_NANOS * Math.max(1, 2 * Long.highestOneBit(age() / FIRST_UPLOAD_NANOS));
            dueAge = Math.min(
                    age() < YOUNG_NANOS ? doubled : Long.MAX_VALUE,
                    (age() / options.periodNanos() + 1) * options.periodNanos());
            double inclusion = code.slice().inclusion();
            double affordable = redraw == null ? pace.affordable(inclusion, Detail.BUDGET) : 0;
            if (affordable > 0) {
                detail.measure(affordable, inclusion, age() < WARM_NANOS);
            }
            upload(false);
        } else if (gathering.pending().isCrowded() && age() - uploadedAge >= LEAST_UPLOAD_NANOS) {
            upload(false);
        } else if (tracker.isCrowded() || gathering.samplesAreDue(age() >= WARM_NANOS && pace.load() < LIGHT_LOAD)) {
            gathering.drainSamples(isGiven());
        } else if (sequence == 0 && isGiven() && age() >= FIRST_CONTACT_NANOS) {
            send(FleetWire.Upload.newBuilder());
        }
        followSlice();
    }

    private long age() {
        return System.nanoTime() - startNanos;
    }

    private ConsentProperty permission() {
        return ConsentProperty.of(consent, options.consentRequired());
    }

    private boolean isGiven() {
        return permission() == ConsentProperty.GIVEN;
    }

    /** Any change but the first giving of a required consent means that it was withdrawn, however briefly. */
    private boolean wasWithdrawn(String state) {
        return !state.equals(consent)
                && !(permission() == ConsentProperty.AWAITED
                        && ConsentProperty.of(state, options.consentRequired()) == ConsentProperty.GIVEN);
    }

    private void followConsent() throws IOException {
        String state = ConsentProperty.state();
        if (wasWithdrawn(state)) {
            executions.pause();
            gathering.discard();
            sender.forget();
            uploadedAge = age();
            if (redraw == null) {
                executions.resume();
            }
        } else if (!state.equals(consent)) {
            gathering.drain(false, false);
        }
        consent = state;
    }

    /** Follows the first answer or a setting. No execution is measured during a redraw, so each upload has one slice. */
    private void followSlice() throws IOException {
        if (redraw != null) {
            if (redraw.advance()) {
                redraw = null;
                pace.startOver();
                executions.resume();
            }
            return;
        }
        if (detail.slice() != code.slice().inclusion()) {
            executions.pause();
            try {
                upload(false);
            } finally {
                redraw = new Redraw(weaver, code, code.slice().resized(detail.slice()));
            }
        }
    }

    private void upload(boolean last) throws IOException {
        gathering.drain(isGiven(), last);
        gathering
                .pending()
                .lose(
                        "uploads were dropped, since the collector was away for too long or refused them",
                        sender.dropped.getAndSet(0));
        gathering.pending().lose("ticks of the agent failed", failedTicks);
        failedTicks = 0;
        FleetWire.Upload.Builder upload = gathering.take();
        long fromMillis = TimeUnit.NANOSECONDS.toMillis(uploadedAge);
        uploadedAge = age();
        if (isGiven() || (permission() == ConsentProperty.AWAITED && upload.getGroupsCount() > 0)) {
            send(upload.setAgeMillis(fromMillis)
                    .setDurationMillis(TimeUnit.NANOSECONDS.toMillis(uploadedAge) - fromMillis));
        }
    }

    private void send(FleetWire.Upload.Builder upload) throws IOException {
        sender.offer(upload.setFormat(Protocol.FLEET_FORMAT)
                .setInstance(id)
                .setSequence(sequence++)
                .setApp(options.app())
                .setRelease(options.release())
                .setCohort(options.cohort())
                .setJdk(MachineDescription.jdk())
                .setHardware(hardware)
                .setProcessors(Runtime.getRuntime().availableProcessors())
                .setStartEpochMillis(System.currentTimeMillis() - upload.getDurationMillis())
                .setAffordable(detail.measured())
                .build());
    }

    private synchronized void exit() {
        if (ended) {
            return;
        }
        ended = true;
        try {
            try {
                if (!prepared) {
                    prepare();
                }
                followConsent();
                executions.tick(gathering.pending(), true);
                upload(true);
            } finally {
                gathering.stopSampling();
            }
            sender.flush();
        } catch (IOException | InterruptedException e) {
            // The host's exit must not be delayed, and the failure must not reach it.
        }
    }
}
