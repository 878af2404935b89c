package dev.sonde.record.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.record.doctor.CheckResult.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The kernel's files are simulated in a folder. */
class KernelTest {
    @TempDir
    Path root;

    private Kernel with(String file, String content) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), content + "\n");
        return new Kernel(root);
    }

    @Test
    void theLeastQuotaOfAGroupAndItsParentsBinds() throws IOException {
        assertThat(with("proc/self/cgroup", "0::/a/b").cpuLimit().status()).isEqualTo(Status.OK);
        assertThat(with("sys/fs/cgroup/a/b/cpu.max", "max 100000").cpuLimit().status())
                .isEqualTo(Status.OK);
        with("sys/fs/cgroup/cpu.max", "400000 100000");
        assertThat(with("sys/fs/cgroup/a/cpu.max", "150000 100000").cpuLimit().detail())
                .contains("1.50 cores");
    }

    @Test
    void aVersion1ContainerSeesItsGroupAtTheTop() throws IOException {
        with("proc/self/cgroup", "3:cpuset:/docker/1\n2:cpu,cpuacct:/docker/1");
        with("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000");
        assertThat(with("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1").cpuLimit().status())
                .isEqualTo(Status.OK);
        assertThat(with("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000")
                        .cpuLimit()
                        .detail())
                .contains("0.50 cores");
    }

    @Test
    void theSysctlIsAdvisedOnlyWhereItIsTheCause() throws IOException {
        String setting = "proc/sys/kernel/perf_event_paranoid";
        assertThat(with(setting, "4").stacks(false).remedy()).contains("sysctl kernel.perf_event_paranoid=1");
        assertThat(with(setting, "4").stacks(true).status()).isEqualTo(Status.OK);
        assertThat(with(setting, "-1").stacks(false).remedy())
                .contains("container")
                .doesNotContain("sysctl");
    }

    @Test
    void symbolsNeedAddresses() throws IOException {
        assertThat(with("proc/kallsyms", "0000 A first\n0000 T _text").symbols().remedy())
                .contains("kptr_restrict=0");
        assertThat(with("proc/kallsyms", "0000 A first\nff81 T _text").symbols().status())
                .isEqualTo(Status.OK);
    }

    @Test
    void whatIsMissingIsAFinding() {
        assertThat(new Kernel(root).proc().status()).isEqualTo(Status.LIMITED);
        assertThat(Checkup.tempFolder(root.resolve("absent")).status()).isEqualTo(Status.FAILED);
    }
}
