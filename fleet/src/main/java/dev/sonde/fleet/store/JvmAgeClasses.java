package dev.sonde.fleet.store;

import java.util.List;
import java.util.stream.Collectors;

/** The classes of age within which JVMs are about equally warm. Stored {@link SummedTables} rely on these bounds. */
public final class JvmAgeClasses {
    /** The seconds at which a JVM enters the next class. Agents cut their uploads at the first six. */
    private static final List<Integer> SECONDS = List.of(0, 2, 4, 8, 16, 32, 60, 240, 960);

    /** The class that begins at one minute. */
    public static final int WARM = SECONDS.indexOf(60) + 1;

    /** An expression for the class of {@code age_millis}, which is 0 for an unknown age. */
    public static final String CLASS = SECONDS.stream()
            .map(age -> "CASE WHEN age_millis >= " + 1000 * age + " THEN 1 ELSE 0 END")
            .collect(Collectors.joining(" + "));

    private JvmAgeClasses() {}
}
