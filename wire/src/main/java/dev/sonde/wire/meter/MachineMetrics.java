package dev.sonde.wire.meter;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What all processes together do with the processors, from /proc/stat. */
final class MachineMetrics implements MetricSource {
    /** The columns for user, nice, system, irq and softirq. */
    private static final int[] BUSY = {0, 1, 2, 5, 6};

    private static final int IO_WAIT = 4;
    private static final int STEAL = 7;

    private final KernelFile machine;
    private final KernelFile process;

    /** The two files are rounded apart, so their difference may fall a little. This never does. */
    private double othersNanos = Double.NEGATIVE_INFINITY;

    /**
     * The machine's figures are sampled and miss short bursts. So a greater fall is added here and forgotten, and not
     * taken off later readings.
     */
    private double writtenOffNanos;

    MachineMetrics(Path root, KernelFile process) {
        machine = new KernelFile(root.resolve("proc/stat"), true);
        this.process = process;
    }

    @Override
    public List<String> metrics() {
        return List.of("os.cpu.machine", "os.cpu.others", "os.cpu.steal", "os.disk.wait", "os.interrupts");
    }

    @Override
    public void read(PendingReadings out) throws IOException {
        String text = machine.read().text();
        process.readAt(out.untilNanos);
        int all = "cpu".length();
        double own = KernelMetrics.JIFFY_NANOS
                * (process.statField(KernelMetrics.USER_TIME) + process.statField(KernelMetrics.SYSTEM_TIME));
        double busy = busyNanos(all);
        writtenOffNanos = Math.max(writtenOffNanos, othersNanos - (busy - own) - 3 * KernelMetrics.JIFFY_NANOS);
        othersNanos = Math.max(othersNanos, busy - own + writtenOffNanos);
        out.process.total("os.cpu.machine", busy);
        out.process.total("os.cpu.others", othersNanos);
        out.process.total("os.cpu.steal", KernelMetrics.JIFFY_NANOS * machine.numberAt(all, STEAL));
        out.process.total("os.disk.wait", KernelMetrics.JIFFY_NANOS * machine.numberAt(all, IO_WAIT));
        out.process.total("os.interrupts", machine.after("\nintr", 0));
        for (int at = text.indexOf('\n'); text.startsWith("\ncpu", at); at = text.indexOf('\n', at + 1)) {
            int end = text.indexOf(' ', at);
            out.part(text.substring(at + 1, end)).total("os.cpu.machine", busyNanos(end));
        }
    }

    private double busyNanos(int line) {
        double jiffies = 0;
        for (int column : BUSY) {
            jiffies += machine.numberAt(line, column);
        }
        return KernelMetrics.JIFFY_NANOS * jiffies;
    }

    @Override
    public void close() {
        machine.close();
        process.close();
    }
}
