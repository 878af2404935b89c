package dev.sonde.diagnose;

import dev.sonde.common.Amounts;
import dev.sonde.common.Durations;
import dev.sonde.profile.Activity;
import dev.sonde.profile.Event;
import dev.sonde.profile.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds what one use case waits for: an event loop that it blocks, a lock, a pool, or a peer that Sonde has no hook for. */
final class WaitProblems {
    /** A call of this length, or a loop, is why a pool runs dry. For a shorter one the pool is too small. */
    private static final double LONG_HOLD_MILLIS = 100;

    private final Period period;
    private final UseCaseTime time;

    WaitProblems(Period period, UseCaseTime time) {
        this.period = period;
        this.time = time;
    }

    /** A slow call that is made on the loop becomes its evidence, and leaves {@code calls}. */
    List<Suspect> blockedLoop(List<Suspect> calls) {
        List<Suspect> found = byLine(ProblemKind.BLOCKED_EVENT_LOOP, "A blocked event loop", Activity.BLOCKED_LOOP);
        for (Suspect blocked : found) {
            blocked.evidence.add("The loop's other connections wait as long, before Sonde sees their requests.");
            for (Suspect call : List.copyOf(calls)) {
                if (!call.kind.isLoop() && blocked.stacks.keySet().stream().anyMatch(call.covers)) {
                    calls.remove(call);
                    blocked.brings.add(call.kind);
                    blocked.statement = call.statement;
                    blocked.evidence.addAll(call.evidence);
                }
            }
        }
        return found;
    }

    /** What runs on a lock's line is spinning for it, or is the library's work that holds it. */
    List<Suspect> locks() {
        List<Suspect> found = byLine(ProblemKind.LOCK_CONTENTION, "Contention for a lock", Activity.LOCKS);
        for (Suspect lock : found) {
            lock.add(time.take(one -> CpuProblems.isCpu(one)
                    && period.places
                            .line(one.stack())
                            .filter(line -> line.equals(lock.at))
                            .isPresent()));
        }
        return found;
    }

    /** The waits that are left once the calls with hooks have been taken out. */
    List<Suspect> others() {
        List<Suspect> found =
                new ArrayList<>(ofLines(ProblemKind.SLOW_QUERY, "Time in a database", time.peek(Activity.DATABASE)));
        found.addAll(ofLines(
                ProblemKind.SLOW_CALL,
                "Waiting for a socket",
                time.peek(one -> one.activity() == Activity.IO && !isOnFile(one))));
        found.addAll(ofLines(
                ProblemKind.HOT_METHOD,
                "Waiting for a file",
                time.peek(one -> one.activity() == Activity.IO && isOnFile(one))));
        found.addAll(ofLines(ProblemKind.HOT_METHOD, "A method that sleeps or waits", time.peek(Activity.WAITING)));
        return found;
    }

    private static boolean isOnFile(StackTime wait) {
        return wait.stack().frames().stream()
                .map(frame -> frame.method().owner())
                .anyMatch(
                        owner -> owner.matches("java\\.io\\.\\w*File\\w*|sun\\.nio\\.(fs\\..*|ch\\.FileChannelImpl)"));
    }

    /** The stacks share out the activity's whole time, of which they may have seen only a part. */
    private List<Suspect> byLine(ProblemKind kind, String title, Activity activity) {
        List<StackTime> waits = time.peek(activity);
        double factor = Math.max(1, time.part(activity) / Math.max(1, StackTime.nanosOf(waits)));
        return ofLines(
                kind, title, waits.stream().map(wait -> wait.times(factor)).toList());
    }

    private List<Suspect> ofLines(ProblemKind kind, String title, List<StackTime> waits) {
        List<Suspect> found = new ArrayList<>();
        for (Map.Entry<Location, List<StackTime>> line : Places.groups(waits, period.places::line)) {
            List<StackTime> here = line.getValue();
            if (time.reaches(kind, StackTime.nanosOf(here), StackTime.samplesOf(here))) {
                Suspect suspect = new Suspect(kind, time, title).add(here);
                suspect.at = line.getKey();
                period.places.within(here).ifPresent(suspect.evidence::add);
                time.take(one -> one.activity() == here.get(0).activity() && suspect.stacks.containsKey(one.stack()));
                found.add(suspect);
            }
        }
        return found;
    }

    /** Call it once the other problems of all use cases are known, since one of them may be what holds the pool. */
    Optional<Suspect> pool(List<Suspect> others) {
        double nanos = time.part(Activity.QUEUEING);
        List<StackTime> borrowing = time.take(one -> one.activity() == Activity.QUEUEING);
        boolean connections = 2 * StackTime.nanosOf(borrowing) >= nanos;
        if (!time.reaches(ProblemKind.POOL_EXHAUSTED, nanos)
                || (connections && StackTime.samplesOf(borrowing) < Suspect.LEAST_SAMPLES)) {
            return Optional.empty();
        }
        String pool = connections ? "a pooled connection" : "a thread of a pool";
        Optional<Suspect> holder = others.stream()
                .filter(other -> holdsPool(other, connections))
                .max(Comparator.comparingDouble(other -> other.nanos));
        if (holder.isPresent()) {
            holder.get().addLoss(time, nanos);
            holder.get().brings.add(ProblemKind.POOL_EXHAUSTED);
            holder.get()
                    .evidence
                    .add("It makes " + (holder.get().of.equals(time) ? "executions" : time.name) + " wait "
                            + (time.executions == 0 ? "" : Durations.format(time.millisEach(nanos)) + " ") + "for "
                            + pool + ".");
            return Optional.empty();
        }
        Suspect suspect = new Suspect(ProblemKind.POOL_EXHAUSTED, time, "Waiting for " + pool);
        suspect.nanos = nanos;
        if (connections) {
            suspect.showing(borrowing).samples = StackTime.samplesOf(borrowing);
            suspect.at = period.places.heaviestLine(borrowing);
            period.places.within(borrowing).ifPresent(suspect.evidence::add);
        } else {
            suspect.at = period.places.heaviestLine(time.awaiting.isEmpty() ? time.peek(one -> true) : time.awaiting);
            double queued = period.load.mean("library.executor.queue");
            if (queued > 0) {
                suspect.evidence.add("The executors' queues held " + Amounts.count(queued) + " tasks on average.");
            }
        }
        return Optional.of(suspect);
    }

    /** Whether the problem is most of the work that needs the pool, and of a kind that would fill a pool of any size. */
    private boolean holdsPool(Suspect other, boolean connections) {
        double working = period.useCases.stream()
                .filter(user -> user.equals(time) || (connections && user.part(Activity.DATABASE) > 0))
                .mapToDouble(user -> user.nanos - user.part(Activity.QUEUEING))
                .sum();
        if (2 * other.nanos < working || (!connections && !other.of.equals(time))) {
            return false;
        }
        if (other.kind == ProblemKind.SLOW_QUERY && other.calls != null) {
            return other.of.millisEach(other.nanos) / other.calls >= LONG_HOLD_MILLIS;
        }
        if (connections) {
            return other.kind.isLoop() && other.event.equals(Event.SQL);
        }
        // More threads help neither against a lock nor where the processors are full.
        return other.kind.isLoop()
                || other.kind == ProblemKind.LOCK_CONTENTION
                || (other.event.equals(Event.CPU) && period.load.isFull());
    }
}
