package dev.sonde.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.app.search.SearchDefaults;
import dev.sonde.search.SearchOptions;
import dev.sonde.search.evolve.Breeding;
import dev.sonde.search.evolve.Strategy;
import dev.sonde.search.trace.Fitness;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** The mixin that says how to search, and for how long. */
final class EvolutionFlags {
    private static final SearchOptions DEFAULTS = SearchDefaults.options();

    /** Defaults for the flags that are not given. */
    enum Preset {
        QUICK(
                DEFAULTS.breeding().users(),
                DEFAULTS.breeding().length(),
                DEFAULTS.time().toSeconds()),
        PAPER(5, 50, 3600);

        final int users;
        final int length;
        final long seconds;

        Preset(int users, int length, long seconds) {
            this.users = users;
            this.length = length;
            this.seconds = seconds;
        }
    }

    @Option(
            names = "--strategy",
            paramLabel = "NAME",
            description = "genetic (default), rules, or random as a baseline.")
    private Strategy strategy = DEFAULTS.breeding().strategy();

    @Option(
            names = "--fitness",
            paramLabel = "COST",
            description = "What to maximise: time (default), cpu, alloc, or work (calls and branches).")
    private Fitness fitness = DEFAULTS.fitness();

    @Option(names = "--time", paramLabel = "D", description = "Send requests for at most this long (default: 60s).")
    private @Nullable Duration time;

    @Option(names = "--max-requests", paramLabel = "N", description = "Send at most N requests.")
    private long maxRequests = DEFAULTS.maxRequests();

    @Option(names = "--users", paramLabel = "N", description = "Concurrent users in an input (default: 1).")
    private @Nullable Integer users;

    @Option(
            names = "--length",
            paramLabel = "N",
            description = "Requests for each user (default: 4, and up to 32 in a grown input).")
    private @Nullable Integer length;

    @ArgGroup(validate = false, heading = "%nTuning, as in the papers:%n")
    private Tuning tuning = new Tuning();

    @Option(names = "--seed", paramLabel = "N", description = "Makes the random choices repeatable.")
    private long seed = SearchDefaults.newSeed();

    @Option(names = "--allow-errors", description = "Go on even if most requests are answered with 4xx or 5xx.")
    private boolean allowErrors;

    @Option(
            names = "--max-size",
            paramLabel = "SIZE",
            converter = SizeConverter.class,
            description = "Grow a request's URL and body to at most this (default: 64KB).")
    private int maxBytes = DEFAULTS.maxBytes();

    @Option(names = "--keep-values", description = "Reorder and recombine requests, but change no value in them.")
    private boolean keepValues;

    /** A method is called once for each input, unless --length says that it keeps state. */
    SearchOptions forMethod() {
        length = requireNonNullElse(length, 1);
        return options();
    }

    SearchOptions options() {
        Preset preset = tuning.preset;
        int userCount = requireNonNullElse(users, preset.users);
        int firstLength = requireNonNullElse(length, preset.length);
        int maxLength = requireNonNullElse(length, Math.max(DEFAULTS.maxLength(), preset.length));
        Breeding.Operators operators = new Breeding.Operators(tuning.tournament, tuning.crossover, tuning.mutation);
        Breeding breeding = new Breeding(
                strategy, userCount, firstLength, tuning.population, tuning.generations, operators, tuning.stall, seed);
        Duration limit = requireNonNullElse(time, Duration.ofSeconds(preset.seconds));
        SearchOptions.Reach reach = keepValues ? SearchOptions.Reach.REQUESTS : SearchOptions.Reach.VALUES;
        return new SearchOptions(breeding, fitness, limit, maxRequests, allowErrors, reach, maxBytes, maxLength);
    }

    /** Few searches need these, so the help lists them apart. */
    static final class Tuning {
        @Option(
                names = "--preset",
                paramLabel = "NAME",
                description = "quick (default), or paper: 5 users of 50 requests, for up to an hour.")
        private Preset preset = Preset.QUICK;

        @Option(names = "--population", paramLabel = "N", description = "Inputs in a generation (default: 30).")
        private int population = DEFAULTS.breeding().population();

        @Option(names = "--generations", paramLabel = "N", description = "At most N generations (default: 30).")
        private int generations = DEFAULTS.breeding().generations();

        @Option(
                names = "--tournament",
                paramLabel = "N",
                description = "Inputs that compete to be a parent (default: 3).")
        private int tournament = DEFAULTS.breeding().operators().tournament();

        @Option(names = "--crossover", paramLabel = "P", description = "The chance of a crossover (default: 0.3).")
        private double crossover = DEFAULTS.breeding().operators().crossover();

        @Option(names = "--mutation", paramLabel = "P", description = "The chance to replace a request (default: 0.1).")
        private double mutation = DEFAULTS.breeding().operators().mutation();

        @Option(
                names = "--stall",
                paramLabel = "N",
                description = "Stop when mean fitness has not risen for N generations (default: 5; 0 for never).")
        private int stall = DEFAULTS.breeding().stall();
    }
}
