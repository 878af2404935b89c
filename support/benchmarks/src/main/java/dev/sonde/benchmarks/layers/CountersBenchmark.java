package dev.sonde.benchmarks.layers;

import com.sun.jna.NativeLibrary;
import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.Timing;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Sample;
import dev.sonde.profile.format.Profiles;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares a recording's totals with readings that Sonde has no part in. */
public final class CountersBenchmark implements Benchmark {
    private static final Pattern PAUSE = Pattern.compile("Pause .* ([\\d.]+)ms$", Pattern.MULTILINE);
    private static final List<String> AS_NOBODY =
            List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");

    /** One total, by Sonde and by an independent source. */
    public record Pair(String metric, String source, double own, double other) {}

    @Override
    public String usage() {
        return "- compares counters with getrusage, the GC log and perf stat; run as root, also as an ordinary user";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        boolean met = true;
        String user = System.getProperty("user.name");
        for (List<String> prefix :
                user.equals("root") ? List.of(List.<String>of(), AS_NOBODY) : List.of(List.<String>of())) {
            Path folder = Files.setPosixFilePermissions(
                    Files.createTempDirectory("sonde-counters"), PosixFilePermissions.fromString("rwxrwxrwx"));
            for (Pair pair : compare(checkout, folder, prefix, true)) {
                out.printf(
                        Locale.ROOT,
                        "%s: %s is %,.0f, which is %.3f of %s%n",
                        prefix.isEmpty() ? user : "nobody",
                        pair.metric,
                        pair.own,
                        pair.own / pair.other,
                        pair.source);
                met &= Math.abs(pair.own / pair.other - 1) <= 0.05;
            }
        }
        return met;
    }

    /** The prefix comes before Sonde's command. The folder must be empty. */
    public static List<Pair> compare(Checkout checkout, Path folder, List<String> prefix, boolean withPerf)
            throws IOException, InterruptedException {
        Path file = folder.resolve("run.sonde");
        // Another user may not read this one's Maven repository.
        Path jna = Files.copy(Checkout.home(NativeLibrary.class), folder.resolve("jna.jar"));
        List<String> program = Checkout.java(
                "-Xmx1g",
                "-Xmn64m",
                "-XX:+UseG1GC",
                "-Djna.tmpdir=" + folder,
                "-Xlog:gc:file=" + folder.resolve("gc.log"),
                "-cp",
                Checkout.home(SelfMeasuringProgram.class) + File.pathSeparator + jna,
                SelfMeasuringProgram.class.getName(),
                folder);
        List<String> record = checkout.sonde(
                "record",
                "--out",
                file,
                "--metrics",
                "os,vm.gc",
                "--",
                program,
                withPerf ? List.of("perf") : List.of());
        Timing.of(Stream.concat(prefix.stream(), record.stream()).toList(), folder.resolve("log"));

        List<Readings> all = new ArrayList<>();
        ProfileInfo info = Profiles.read(file, new ProfileSink() {
            @Override
            public void sample(Sample sample) {}

            @Override
            public void readings(Readings readings) {
                all.add(readings);
            }
        });

        double[] usage = Arrays.stream(
                        Files.readString(folder.resolve("rusage")).split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        long startNanos = TimeUnit.MILLISECONDS.toNanos((long) usage[3]) - info.startEpochNanos();
        long endNanos = TimeUnit.MILLISECONDS.toNanos((long) usage[4]) - info.startEpochNanos();
        // The GC log covers the whole run, and the other sources only the program's work.
        ToDoubleFunction<String> own = metric -> metric.startsWith("os.")
                ? total(all, metric, startNanos, endNanos)
                : total(all, metric, 0, Long.MAX_VALUE);
        String log = Files.readString(folder.resolve("gc.log"));
        double[] pauses = PAUSE.matcher(log)
                .results()
                .mapToDouble(pause -> 1e6 * Double.parseDouble(pause.group(1)))
                .toArray();
        List<Pair> pairs = new ArrayList<>(List.of(
                new Pair("os.cpu.time", "getrusage", own.applyAsDouble("os.cpu.time"), usage[0]),
                new Pair(
                        "os.cpu.user + os.cpu.system",
                        "getrusage",
                        own.applyAsDouble("os.cpu.user") + own.applyAsDouble("os.cpu.system"),
                        usage[0]),
                new Pair("os.faults.minor", "getrusage", own.applyAsDouble("os.faults.minor"), usage[1]),
                new Pair("os.switches", "getrusage", own.applyAsDouble("os.switches"), usage[2]),
                new Pair("vm.gc.count", "the GC log", own.applyAsDouble("vm.gc.count"), (double)
                        Pattern.compile("GC\\(\\d+\\)")
                                .matcher(log)
                                .results()
                                .map(id -> id.group())
                                .distinct()
                                .count()),
                new Pair(
                        "vm.gc.pause",
                        "the GC log",
                        own.applyAsDouble("vm.gc.pause"),
                        Arrays.stream(pauses).sum())));
        for (String line : withPerf ? Files.readAllLines(folder.resolve("perf")) : List.<String>of()) {
            String[] fields = line.split(",", -1);
            if (fields.length > 2) {
                String metric = fields[2].startsWith("task-clock") ? "os.perf.clock" : "os.perf.faults";
                pairs.add(new Pair(
                        metric,
                        "perf stat",
                        own.applyAsDouble(metric),
                        Double.parseDouble(fields[0]) * (fields[1].equals("msec") ? 1e6 : 1)));
            }
        }
        return pairs;
    }

    private static double total(List<Readings> all, String metric, long fromNanos, long toNanos) {
        double total = 0;
        for (Readings readings : all) {
            long end = readings.startNanos();
            for (int i = 0; i < readings.values().size(); i++) {
                end += readings.lengthsNanos().get(i);
                if (readings.isWhole() && readings.metric().equals(metric) && end > fromNanos && end <= toNanos) {
                    total += readings.values().get(i);
                }
            }
        }
        return total;
    }
}
