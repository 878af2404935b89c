package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Sample;
import dev.sonde.profile.format.Profiles;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Quick;
import dev.sonde.system.harness.SmallDisks;
import dev.sonde.system.harness.Sonde;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import subjects.recorded.Spinners;

/** The kernel's metrics are the same whether the tool reads them or, in a container, the agent. */
class KernelMetricsIT {
    private static final List<String> SPINNERS = List.of(
            Jdks.java().toString(),
            "-cp",
            Build.ROOT.resolve("support/system-tests/target/test-classes").toString(),
            Spinners.class.getName());

    @TempDir
    Path folder;

    @Test
    @Quick
    void theToolReadsThemUpToTheHostsExit() throws Exception {
        assertThat(record("outside.sonde", SPINNERS, false))
                .contains("os.cpu.time", "os.faults.minor", "os.cpu.machine", "vm.gc.cpu", "native.memory.other");
    }

    @Test
    void inAnotherNamespaceTheAgentReadsThemAll() throws Exception {
        List<String> contained = new SmallDisks().limitDescriptors(1024).around(SPINNERS);
        assertThat(record("inside.sonde", contained, true)).isEqualTo(record("outside.sonde", SPINNERS, false));
    }

    /** Checks the spinning thread's account, and returns the metrics that have readings. */
    private Set<String> record(String name, List<String> command, boolean byAgent) throws Exception {
        Path file = folder.resolve(name);
        List<String> arguments = new ArrayList<>(List.of("record", "--out", file.toString(), "--"));
        arguments.addAll(command);
        String[] printed = Sonde.run(arguments).expectExit(0).stdout().strip().split("\\s+", 4);
        List<Readings> all = new ArrayList<>();
        Profiles.read(file, new ProfileSink() {
            @Override
            public void sample(Sample sample) {}

            @Override
            public void readings(Readings readings) {
                all.add(readings);
            }
        });

        assertThat(printed[2]).isEqualTo(Boolean.toString(byAgent));
        assertThat(all.stream()
                        .filter(one -> one.metric().equals("os.cpu.time"))
                        .filter(one -> one.thread() == Long.parseLong(printed[0])
                                && one.part().equals(Spinners.NAME))
                        .flatMap(one -> one.values().stream())
                        .mapToDouble(Double::doubleValue)
                        .sum())
                .isCloseTo(Double.parseDouble(printed[1]), withinPercentage(2));
        return all.stream().filter(Readings::isWhole).map(Readings::metric).collect(Collectors.toSet());
    }
}
