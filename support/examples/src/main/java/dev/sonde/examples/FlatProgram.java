package dev.sonde.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.common.TargetException;
import dev.sonde.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A generated program of 300 methods that all differ and cost about the same, and that share one idiom.
 *
 * @param idiomLines the lines of {@code Flat.java} that hold it
 */
public record FlatProgram(Path folder, Set<Integer> idiomLines) {
    private static final int METHODS = 300;
    private static final int CALLS_IN_A_GROUP = 20;
    private static final int STATEMENTS = 5;

    /** A wasteful statement, and one that gives the same result cheaply. */
    public enum Idiom {
        FORMAT("b += String.format(\"%d\", a & 1023).length();", "b += DIGITS[a & 1023];"),
        BRANCH(
                "if (w.matches(\"[a-m].*\")) b += w.toUpperCase().length(); else b -= 3;",
                "if (w.charAt(0) <= 'm') b += w.length(); else b -= 3;"),
        BIG_NUMBER(
                "b += BigInteger.valueOf(a).pow(2).mod(PRIME).intValue();", "b += (int) ((long) a * a % 1_000_003);");

        public final String wasteful;
        private final String mended;

        Idiom(String wasteful, String mended) {
            this.wasteful = wasteful;
            this.mended = mended;
        }
    }

    /** Writes and compiles it. The rest of the program is the same for every idiom, wasteful or not. */
    public static FlatProgram build(Path folder, Idiom idiom, boolean wasteful) throws IOException {
        List<String> lines = new ArrayList<>(
                Resources.text(FlatProgram.class, "flat-head.txt").lines().toList());
        Set<Integer> idiomLines = new HashSet<>();
        RandomStatements statements = new RandomStatements(new Random(1));
        for (int method = 0; method < METHODS; method++) {
            lines.addAll(List.of(
                    "",
                    "    static int m" + method + "(int a) {",
                    "        String w = WORDS[a & 63];",
                    "        int b = " + method + ";"));
            for (int i = 0; i < STATEMENTS; i++) {
                if (i == method % STATEMENTS) {
                    lines.add("        " + (wasteful ? idiom.wasteful : idiom.mended));
                    idiomLines.add(lines.size());
                }
                lines.add("        " + statements.next(i % 2 == method % 2));
            }
            lines.addAll(List.of("        return a * 31 + b;", "    }"));
        }
        int groups = METHODS / CALLS_IN_A_GROUP;
        for (int group = 0; group < groups; group++) {
            lines.add(calls("group" + group, "m", group * CALLS_IN_A_GROUP, CALLS_IN_A_GROUP));
        }
        lines.addAll(List.of(calls("round", "group", 0, groups), "}"));
        Javac.compile(Files.write(Files.createDirectories(folder).resolve("Flat.java"), lines));
        return new FlatProgram(folder, idiomLines);
    }

    private static String calls(String name, String callee, int first, int count) {
        return IntStream.range(first, first + count)
                .mapToObj(number -> "a += " + callee + number + "(a);")
                .collect(Collectors.joining(" ", "    static int " + name + "(int a) { ", " return a; }"));
    }

    /** The command that runs it on this JDK for so long. */
    public List<String> command(Duration duration) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms128m",
                "-Xmx128m",
                "-cp",
                folder.toString(),
                "Flat",
                Long.toString(duration.toMillis()));
    }

    /** Runs it, and returns the time of a round in the last third of the run. */
    public double nanosPerRound(Duration duration) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command(duration))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.waitFor() != 0) {
                throw new TargetException("The program in " + folder + " failed. " + printed);
            }
            return Double.parseDouble(printed.substring(0, printed.indexOf(' ')));
        } finally {
            process.destroyForcibly();
        }
    }
}
