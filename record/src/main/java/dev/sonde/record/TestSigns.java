package dev.sonde.record;

import dev.sonde.wire.Wire;
import java.util.regex.Pattern;

/** Tells a JVM that runs tests, by its main class or jar and by the classes that it loads. */
final class TestSigns {
    /** Maven is among them, for the tests that it runs in its own JVM. */
    private static final Pattern MAIN = Pattern.compile("surefire|GradleWorkerMain|junit|testng|plexus\\.classworlds");

    private static final Pattern CLASSES = Pattern.compile(
            "(org\\.junit\\.(platform\\.engine|runner)|org\\.testng|org\\.scalatest|sbt\\.testing)\\..*");

    private TestSigns() {}

    static boolean areIn(Wire.Started started) {
        return MAIN.matcher(started.getMain()).find();
    }

    static boolean areIn(Wire.Batch report) {
        return report.getClassesList().stream()
                .anyMatch(woven -> CLASSES.matcher(woven.getName()).matches());
    }
}
