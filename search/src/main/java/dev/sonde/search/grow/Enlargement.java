package dev.sonde.search.grow;

import dev.sonde.profile.Method;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Input;
import dev.sonde.search.value.Dimension;
import dev.sonde.search.value.MutationLimits;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Enlarges one input along one dimension, in steps that the growth so far says will stay under the limit of time. */
final class Enlargement {
    private static final double WIDEST_STEP = 4;
    private static final double NARROWEST_STEP = 1.1;
    private static final double CLEAR_GAIN = 1.3;
    private static final double CLEAR_GAIN_IN_WORK = 1.01;

    /** Below this size a cost may be exponential and yet too small to see, so steps are short. */
    private static final int SMALL = 100;

    private static final double SMALL_STEP = 1.5;

    /** It stops once the size has grown this many times without raising any cost. */
    private static final double FLAT_REACH = 30;

    private static final int MAX_STEPS = 30;

    /** Beyond this power, growth is taken to be exponential when a step is chosen. */
    private static final double STEEP = 3;

    /** A forecast goes no further than this many times the size, since it rests on one step. */
    private static final double HORIZON = 200;

    /** Less work than this in a method says little about how it grows. */
    private static final double TELLING_WORK = 300;

    /** About what a call or a branch takes with probes in place. */
    private static final double MILLIS_PER_WORK = 5e-6;

    /** The time and the work at the largest size. They are rough, and good only for choosing what to enlarge first. */
    record Forecast(Enlargement enlargement, double millis, WorkShares shares) {}

    private final Dimension dimension;
    private final MutationLimits limits;
    private MeasuredInput below;
    private MeasuredInput largest;
    private double lastStep = 1;
    private int steps;
    private double flatReach = 1;
    private boolean stopped;

    Enlargement(MeasuredInput start, Dimension dimension, MutationLimits limits) {
        this.dimension = dimension;
        this.limits = limits;
        this.below = start;
        this.largest = start;
    }

    MeasuredInput largest() {
        return largest;
    }

    /** The next, larger input to try; nothing once a limit is reached or enlarging has no effect. */
    Optional<Input> next() {
        long size = dimension.sizeIn(largest.input());
        double step = size < SMALL && Set.of("value", "length").contains(dimension.measure())
                ? Math.min(SMALL_STEP, step())
                : step();
        if (stopped || flatReach >= FLAT_REACH || steps >= MAX_STEPS || (step < NARROWEST_STEP && power() <= STEEP)) {
            return Optional.empty();
        }
        long wanted = Math.min(dimension.room(largest.input(), limits), Math.max(size + 1, (long) (size * step)));
        return wanted <= size || largest.cost(Fitness.TIME) > limits.millis() / 2
                ? Optional.empty()
                : dimension.resize(largest.input(), wanted).filter(larger -> limits.allow(larger, largest.input()));
    }

    private double step() {
        double headroom = limits.millis() / Math.max(1, largest.cost(Fitness.TIME));
        if (steps == 0) {
            return Math.min(2, Math.pow(headroom, 1 / (2 * STEEP)));
        }
        double power = power();
        return power > STEEP
                ? Math.min(2, 1 + (lastStep - 1) / lastStep * Math.log(headroom) / (power * Math.log(lastStep)))
                : Math.min(WIDEST_STEP, Math.pow(headroom, 1 / Math.max(flatReach > 1 ? 2 : 1, power)));
    }

    /** How steeply the last step raised any cost. */
    private double power() {
        return steps == 0 ? 1 : Math.log(gain()) / Math.log(lastStep);
    }

    private double gain() {
        return Math.max(gain(Fitness.TIME), Math.max(gain(Fitness.WORK), gain(Fitness.ALLOC)));
    }

    private double gain(Fitness measure) {
        return (largest.cost(measure) + measure.resolution()) / (below.cost(measure) + measure.resolution());
    }

    /** Whether its time rose by more than its work explains, as it would in a pause or in code not yet compiled. */
    boolean isSurprising(MeasuredInput larger) {
        double millis = larger.cost(Fitness.TIME);
        double moreWork = (larger.cost(Fitness.WORK) + 1) / (largest.cost(Fitness.WORK) + 1);
        return millis > limits.millis() / 2 || millis > CLEAR_GAIN * moreWork * (largest.cost(Fitness.TIME) + 1);
    }

    void advanceTo(MeasuredInput larger) {
        long size = dimension.sizeIn(largest.input());
        long largerSize = dimension.sizeIn(larger.input());
        boolean refused =
                larger.last().exchange().status() != largest.last().exchange().status()
                        && larger.cost(Fitness.WORK) <= largest.cost(Fitness.WORK);
        if (largerSize <= size || refused) {
            stop();
            return;
        }
        lastStep = (double) largerSize / Math.max(0.5, (double) size);
        below = largest;
        largest = larger;
        steps++;
        flatReach = gain() < CLEAR_GAIN && gain(Fitness.WORK) < CLEAR_GAIN_IN_WORK ? flatReach * lastStep : 1;
    }

    void stop() {
        stopped = true;
    }

    /** Takes each method's work, and the time, to go on growing as in the last step. */
    Forecast forecast() {
        long size = Math.max(1, dimension.sizeIn(largest.input()));
        double reach = Math.min(HORIZON, (double) dimension.room(largest.input(), limits) / size);
        Map<Method, Double> before = below.last().trace().counts().workByMethod();
        Map<Method, Double> work = new HashMap<>(largest.last().trace().counts().workByMethod());
        work.replaceAll(
                (method, now) -> onward(before.getOrDefault(method, now), now, now < TELLING_WORK ? 1 : STEEP, reach));
        double counted = work.values().stream().mapToDouble(one -> one).sum() * MILLIS_PER_WORK;
        // One step's time is noisy, so only a clear gain is believed.
        double gain = Math.max(gain(Fitness.TIME) > CLEAR_GAIN ? gain(Fitness.TIME) : 1, gain(Fitness.ALLOC));
        double millis = largest.cost(Fitness.TIME);
        return new Forecast(this, Math.max(counted, onward(millis / gain, millis, 2, reach)), WorkShares.of(work));
    }

    /** By the power of the last step, or by a straight line where a fixed cost hides the growth. */
    private double onward(double before, double now, double steepest, double reach) {
        if (steps == 0 || now <= before) {
            return now;
        }
        double power = Math.min(steepest, Math.log(now / before) / Math.log(lastStep));
        return Math.max(now * Math.pow(reach, power), now + (now - before) * lastStep / (lastStep - 1) * (reach - 1));
    }
}
