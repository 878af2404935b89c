package dev.sonde.diff;

import dev.sonde.common.stats.StudentT;

/**
 * The two ways to size the change in a part of a use case. The unchanged rest cancels the machine's speed, but only if
 * it has samples enough and is truly unchanged. The cost per operation needs no rest, and includes the machine's speed.
 */
final class Sizes {
    private final UseCaseRuns runs;
    private final double totalBefore;

    Sizes(UseCaseRuns runs) {
        this.runs = runs;
        totalBefore = runs.methods.total.before();
    }

    /**
     * The change measured against the unchanged rest. One plus the change is a ratio of two sums, each with one
     * uncertain term. Their limits are combined as logarithms, which works for a hundredfold change as well as for a
     * small one.
     */
    ChangeEstimate againstRest(ReferenceTest contrast) {
        double others = (totalBefore - contrast.part().before())
                / Math.max(0.5, contrast.reference().before());
        ReferenceTest.Limits old = contrast.limitsBefore();
        ReferenceTest.Limits now = contrast.limitsAfter();
        double before = others + contrast.before();
        double after = others + contrast.after();
        double down = Math.hypot(Math.log(after / (others + now.low())), Math.log((others + old.high()) / before));
        double up = Math.hypot(Math.log((others + now.high()) / after), Math.log(before / (others + old.low())));
        double ratio = after / before;
        return new ChangeEstimate(ratio - 1, ratio / Math.exp(down) - 1, ratio * Math.exp(up) - 1);
    }

    /** The p-value of a change in the part's samples for each operation, were sampling the only noise. */
    double samplingPValue(ReplicateCounts part) {
        // Against a reference this much larger than itself, a binomial count is practically a Poisson count.
        double many = 1e4;
        double operationsAfter =
                runs.methods.total.after() / runs.level(runs.methods.total).ratio();
        double deviance =
                ReferenceTest.deviance(part.before(), many * totalBefore, part.after(), many * operationsAfter);
        return StudentT.twoSidedP(Math.sqrt(deviance), Noise.KNOWN);
    }

    /** The part's cost per operation after, over the whole's before, less the part's share before. */
    ChangeEstimate perOperation(ReplicateCounts part) {
        ReplicateCounts total = runs.methods.total;
        ReplicateCounts wholeThenPart = runs.paths.zero();
        for (int i = 0; i < part.each.length; i++) {
            wholeThenPart.each[i] = i < runs.split ? total.each[i] : part.each[i];
        }
        AbsoluteChange level = runs.level(wholeThenPart);
        double after = part.after() > 0 ? level.ratio() : 0;
        double most = part.after() > 0
                ? after * level.margin()
                // Where no sample was seen, the 95% upper limit is three samples.
                : runs.level(total).ratio() * 3 / total.after();
        double before = part.before() / totalBefore;
        ReferenceTest.Limits odds = new ReferenceTest(part, total.minus(part), runs.noise).limitsBefore();
        double change = after - before;
        return new ChangeEstimate(
                change,
                change - Math.hypot(after - after / level.margin(), odds.high() / (1 + odds.high()) - before),
                change + Math.hypot(most - after, before - odds.low() / (1 + odds.low())));
    }
}
