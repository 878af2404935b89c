package dev.sonde.benchmarks.cost;

import dev.sonde.common.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One side of the comparison: a kind of profiler, and words that change it. A word is a flag of the JVM's,
 * {@code checkout=FOLDER} for another build of Sonde, or else an argument of {@code record} or an option of a fleet's agent.
 */
record Mode(String name, Kind kind, List<String> words) {
    private static final String CHECKOUT = "checkout=";

    enum Kind {
        NONE,
        /** No agent again, which shows how far two JVMs differ by chance. */
        CONTROL,
        /** A later instance of an application that the collector knows. */
        FLEET,
        /** The first instance of an application. */
        FIRST,
        RECORD,
        COUNT,
        TRACING,
        /** The agent, waiting for a tool. */
        IDLE,
        /** No agent at the start, and {@code record --pid} later. */
        ATTACH,
        PYROSCOPE,
        ASYNC_PROFILER,
        JFR,
        METHOD_TIMING;

        String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        Mode mode() {
            return new Mode(word(), this, List.of());
        }

        boolean isFleet() {
            return this == FLEET || this == FIRST;
        }

        boolean isRecord() {
            return this == RECORD || this == COUNT;
        }

        boolean isSonde() {
            return isFleet() || isRecord() || this == TRACING || this == IDLE || this == ATTACH;
        }
    }

    /** Reads {@code KIND,KIND...} or {@code NAME=KIND WORD...}. */
    static List<Mode> parse(String text) {
        String[] sides = text.split("=", 2);
        if (sides.length == 1) {
            return Stream.of(text.split(",", -1)).map(word -> kind(word).mode()).toList();
        }
        String name = sides[0];
        if (!name.matches("[a-z][a-z0-9-]{0,23}") || find(name).isPresent()) {
            throw new InputException(
                    "Give the mode '" + text + "' a name of its own: up to 24 small letters, digits and hyphens.");
        }
        List<String> words = List.of(sides[1].strip().split("\\s+", -1));
        Mode mode = new Mode(name, kind(words.get(0)), words.subList(1, words.size()));
        if (!mode.options().isEmpty() && !mode.kind.isFleet() && !mode.kind.isRecord() && mode.kind != Kind.ATTACH) {
            throw new InputException(
                    "The mode " + name + " takes only flags of the JVM's, and not " + mode.options() + ".");
        }
        return List.of(mode);
    }

    private static Optional<Kind> find(String word) {
        return Stream.of(Kind.values()).filter(kind -> kind.word().equals(word)).findFirst();
    }

    private static Kind kind(String word) {
        return find(word)
                .orElseThrow(() -> new InputException("There is no mode '" + word + "'. Choose among "
                        + Stream.of(Kind.values()).map(Kind::word).toList() + "."));
    }

    List<String> jvmFlags() {
        return words.stream().filter(Mode::isJvmFlag).toList();
    }

    List<String> options() {
        return words.stream()
                .filter(word -> !isJvmFlag(word) && !word.startsWith(CHECKOUT))
                .toList();
    }

    /** The same mode with another build of Sonde. */
    Mode builtIn(Path checkout) {
        return new Mode(
                name,
                kind,
                Stream.concat(Stream.of(CHECKOUT + checkout), words.stream()).toList());
    }

    Optional<Path> checkout() {
        return words.stream()
                .filter(word -> word.startsWith(CHECKOUT))
                .map(word -> Path.of(word.substring(CHECKOUT.length())).toAbsolutePath())
                .findFirst();
    }

    private static boolean isJvmFlag(String word) {
        return word.matches("-[^-].*|--add-.*");
    }

    /** Method timing is so slow that it gets a twelfth of the requests, which still take longer than any other side's. */
    int share(int requests) {
        return kind == Kind.METHOD_TIMING ? Math.max(1, requests / 12) : requests;
    }
}
