package dev.sonde.agent.weave;

import dev.sonde.agent.bridge.Probes;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.budget.Spool;
import dev.sonde.agent.hook.HookPoint;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.agent.weave.ClassWeave.Counts;
import dev.sonde.agent.weave.Rollout.Need;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Applies a plan to loaded classes and to those that load later, and takes it out again. */
public final class Weaver implements ClassFileTransformer {
    /** Bounds each thread's table in a host that generates classes without end. */
    private static final int MAX_PAGES = 500_000;

    private static final String NO_ROOM = "neither the agent's share of the heap nor the disk had room for it";

    /**
     * Where the next plan's pages begin. It moves only if some probe could not be removed, as that probe would
     * otherwise count on another class's page.
     */
    private static final AtomicInteger FIRST_PAGE = new AtomicInteger();

    private final Instrumentation instrumentation;
    private final Wire.Plan plan;
    private final ClassSelection selection;
    private final PlannedPoints planned;
    private final ShapeWords words;
    private final WeavingLog log;
    private final BatchSize batchSize = new BatchSize();
    private final AtomicInteger nextPage = new AtomicInteger(FIRST_PAGE.get());

    /** Names only, so that no loader is kept alive. */
    private final ChangedClasses changed = new ChangedClasses();

    private final @Nullable Slicing slicing;

    private volatile boolean countingFlow;

    /** From then on, a class that is changed again has been described with its file already. */
    private volatile boolean hasCountedFlow;

    /** With a slicing, included classes get a fleet's probes in place of the plan's counters. The places take what the heap has no room for. */
    public Weaver(
            Instrumentation instrumentation,
            Wire.Plan plan,
            @Nullable Slicing slicing,
            BudgetShares shares,
            WritableFolders places) {
        this.log = new WeavingLog(shares, places);
        this.slicing = slicing;
        this.instrumentation = instrumentation;
        this.plan = plan;
        this.selection = new ClassSelection(plan.getIncludeList());
        this.planned = new PlannedPoints(plan);
        this.words = new ShapeWords(planned.byShape);
    }

    /** Weaves the classes that are loaded now, and from here on each one as it loads. */
    public void apply(byte[] anyClassFile) throws IOException {
        for (Rollout rollout = begin(anyClassFile); !rollout.isDone(); ) {
            rollout.step();
        }
    }

    /** Weaves each class that loads from here on. Those that are loaded now are left to the rollout. */
    public Rollout begin(byte[] anyClassFile) throws IOException {
        rehearse(anyClassFile);
        LoadedConstants.open(instrumentation);
        instrumentation.addTransformer(this, true);
        return new Rollout(this, instrumentation.getAllLoadedClasses());
    }

    /** Loads what the transformer needs, which it must not do from inside another class's loading. */
    private void rehearse(byte[] anyClassFile) throws IOException {
        PointMatcher.preloadClasses();
        List<HookPoint> points = planned.byShape;
        // With a page, all methods are read and written, whether any has a hook or not.
        ClassWeave.of(anyClassFile, points, 0, Counts.CALLS);
        ClassWeave.of(anyClassFile, points, -1, Counts.CALLS);
        WeavingLog rehearsed = new WeavingLog(new BudgetShares(HeapBudget.of(0)), WritableFolders.NONE);
        rehearsed.skip("", "");
        if (slicing != null) {
            slicing.holds("");
            StepProbes.addTo(anyClassFile, slicing, new HashMap<>());
        } else {
            Counts kind = plan.getFlow() ? Counts.FLOW : Counts.CALLS_AND_BRANCHES;
            rehearsed.add(
                    ClassWeave.of(anyClassFile, points, 0, kind), 0, getClass().getProtectionDomain(), anyClassFile);
            rehearsed.addUncounted(anyClassFile, null, true);
            Spool.preloadClasses();
        }
    }

    /** An included class that needs nothing is named to the tool, which asks for more if samples fall in it. */
    Need examine(Class<?> type) {
        if (!instrumentation.isModifiableClass(type) || isAgent(type)) {
            return Need.NONE;
        }
        if (mayHaveHook(type)) {
            return Need.HOOKS;
        }
        if (!includes(type)) {
            return Need.NONE;
        }
        if (slicing != null) {
            return slicing.holds(type.getName()) ? Need.OTHER : Need.NONE;
        }
        // Without a tool that tells which classes are hot, all are changed, so that they are compiled anew.
        if (plan.getCountCalls() || plan.getFlow() || !plan.getGradual()) {
            return Need.OTHER;
        }
        if (!log.addUnchanged(type)) {
            log.skipUnnamed();
        }
        return Need.NONE;
    }

    /** The loaded classes of these binary names that the plan includes. */
    public List<Class<?>> included(Set<String> names) {
        List<Class<?>> named = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (names.contains(type.getName()) && isIncluded(type)) {
                named.add(type);
            }
        }
        return named;
    }

    /** Tells the tool the source file and the methods of a loaded class, as far as its file can be had. */
    public void describe(Class<?> type) {
        byte[] file = ClassFiles.bytesOf(type);
        boolean told;
        try {
            told = file == null ? log.addUnchanged(type) : log.addUncounted(file, type.getProtectionDomain(), false);
        } catch (RuntimeException unreadable) {
            told = log.addUnchanged(type);
        }
        if (!told) {
            log.skipUnnamed();
        }
    }

    /** Puts the flow counters into the included classes, or takes them out. */
    public void countFlow(boolean on) {
        if (countingFlow == on) {
            return;
        }
        countingFlow = on;
        hasCountedFlow = true;
        weaveAgain(included());
    }

    /** The loaded classes that the plan includes. */
    public List<Class<?>> included() {
        List<Class<?>> included = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (isIncluded(type)) {
                included.add(type);
            }
        }
        return included;
    }

    public void weaveAgain(List<Class<?>> types) {
        Retransformation.run(instrumentation, types, log, batchSize);
    }

    int batchSize() {
        return batchSize.classes();
    }

    /** Whether the plan includes a class of that binary name, if it is not the JDK's. */
    public boolean includes(String className) {
        return selection.includes(getClass().getModule(), className.replace('.', '/'), false);
    }

    private boolean isIncluded(Class<?> type) {
        return instrumentation.isModifiableClass(type) && !isAgent(type) && includes(type);
    }

    private static boolean isAgent(Class<?> type) {
        return ClassSelection.isAgent(type.getClassLoader(), internalName(type));
    }

    private boolean includes(Class<?> type) {
        String name = internalName(type);
        return selection.includes(
                type.getModule(), name, ClassSelection.isJdk(type.getClassLoader(), type.getModule(), name));
    }

    public void remove() throws IOException {
        instrumentation.removeTransformer(this);
        boolean restored = false;
        try {
            List<Class<?>> woven = new ArrayList<>();
            for (Class<?> type : instrumentation.getAllLoadedClasses()) {
                if (instrumentation.isModifiableClass(type)
                        && changed.mayContain(internalName(type))
                        && concerns(type)) {
                    woven.add(type);
                }
            }
            restored = Retransformation.run(instrumentation, woven, log, batchSize);
        } finally {
            if (!restored) {
                FIRST_PAGE.set(nextPage.get());
            }
            // A probe that an earlier plan left behind may have been given a slot in this one.
            if (FIRST_PAGE.get() > 0) {
                Probes.retireSlots();
            }
        }
        log.close();
    }

    public void drainTo(Wire.Batch.Builder batch) throws IOException {
        log.drainTo(batch);
    }

    private boolean concerns(Class<?> type) {
        String name = internalName(type);
        boolean ofJdk = ClassSelection.isJdk(type.getClassLoader(), type.getModule(), name);
        return !ClassSelection.isAgent(type.getClassLoader(), name)
                && (selection.includes(type.getModule(), name, ofJdk)
                        || !points(type.getModule(), name, ofJdk).isEmpty());
    }

    /** The JVM redefines every class that it is asked about, and throws away its compiled code, changed or not. */
    private boolean mayHaveHook(Class<?> type) {
        String name = internalName(type);
        boolean ofJdk = ClassSelection.isJdk(type.getClassLoader(), type.getModule(), name);
        List<HookPoint> points = points(type.getModule(), name, ofJdk);
        if (points.isEmpty() || (words.standFor(points) && !LoadedConstants.mayHold(type, words))) {
            return false;
        }
        ClassReader file = ofJdk ? null : ClassFiles.of(type);
        try {
            return file == null
                    || !PointMatcher.candidates(file, ClassFiles.outline(file), points)
                            .isEmpty();
        } catch (RuntimeException unreadable) {
            return true;
        }
    }

    private List<HookPoint> points(Module module, String name, boolean ofJdk) {
        return planned.in(name, ofJdk, !ClassSelection.isUnderTheProbes(module));
    }

    private static String internalName(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String givenName,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] given) {
        String name = givenName == null ? "a class without a name" : givenName;
        try {
            byte[] original = redefined == null ? given : RecordRepair.of(redefined, given);
            if (givenName == null) {
                // A loader may leave it to the class file to say the name.
                name = new ClassReader(original).getClassName();
            }
            if (ClassSelection.isAgent(loader, name)) {
                return null;
            }
            boolean ofJdk = ClassSelection.isJdk(loader, module, name);
            boolean included = selection.includes(module, name, ofJdk);
            List<HookPoint> points = points(module, name, ofJdk);
            if (words.standFor(points) && !words.mayBeIn(original)) {
                points = List.of();
            }
            if (slicing != null) {
                byte[] stepped = null;
                if (included && slicing.holds(name.replace('/', '.'))) {
                    Map<String, String> leftAlone = new HashMap<>();
                    stepped = finish(name, StepProbes.addTo(original, slicing, leftAlone), leftAlone);
                }
                byte[] hooked = withHooks(name, stepped == null ? original : stepped, points);
                return hooked == null ? stepped : hooked;
            }
            boolean withFile = plan.getFlow() && (redefined == null || !hasCountedFlow);
            boolean flow = countingFlow;
            if (included && (flow || plan.getCountCalls())) {
                return withCounters(name, original, points, domain, flow, withFile);
            }
            if (included && !log.addUncounted(original, domain, withFile)) {
                log.skip(name.replace('/', '.'), NO_ROOM);
            }
            return withHooks(name, original, points);
        } catch (VirtualMachineError e) {
            // Describing it would fail in the same way.
            log.skipUnnamed();
            return null;
        } catch (Throwable e) {
            log.skip(name.replace('/', '.'), "it could not be woven: " + e);
            return null;
        }
    }

    private byte @Nullable [] withHooks(String name, byte[] file, List<HookPoint> points) {
        if (points.isEmpty()) {
            return null;
        }
        ClassWeave weave = ClassWeave.of(file, points, -1, Counts.CALLS);
        return finish(name, weave.bytes(), weave.leftAlone());
    }

    private byte @Nullable [] withCounters(
            String name,
            byte[] original,
            List<HookPoint> points,
            @Nullable ProtectionDomain domain,
            boolean flow,
            boolean withFile) {
        if (nextPage.get() >= MAX_PAGES) {
            log.skip(name.replace('/', '.'), "more than 500,000 classes are included");
            return withHooks(name, original, points);
        }
        int page = nextPage.getAndIncrement();
        ClassWeave weave = ClassWeave.of(
                original,
                points,
                page,
                flow
                        ? Counts.FLOW
                        : plan.getCountBranches() && plan.getTraceExecutions()
                                ? Counts.CALLS_AND_BRANCHES
                                : Counts.CALLS);
        if (!log.add(weave, page, domain, withFile ? original : null)) {
            // The tool could not name what its counters count.
            log.skip(name.replace('/', '.'), NO_ROOM);
            return withHooks(name, original, points);
        }
        return finish(name, weave.bytes(), weave.leftAlone());
    }

    private byte @Nullable [] finish(String name, byte @Nullable [] woven, Map<String, String> leftAlone) {
        for (Map.Entry<String, String> method : leftAlone.entrySet()) {
            log.skip(name.replace('/', '.') + "." + method.getKey(), method.getValue());
        }
        if (woven != null) {
            changed.add(name);
        }
        return woven;
    }
}
