package dev.sonde.cli;

import dev.sonde.record.doctor.CheckResult;
import dev.sonde.record.doctor.Checkup;
import dev.sonde.record.doctor.RunningJvm;
import dev.sonde.report.text.TextTable;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "doctor",
        description = "Say what this machine lets Sonde measure, and how to enable the rest.",
        footer = {"", "Example:", "  sonde doctor"})
final class DoctorCommand implements Callable<Integer> {
    @Mixin
    private Output output;

    private record Check(
            String check,
            String status,
            String detail,
            @Nullable String remedy) {
        static Check of(CheckResult finding) {
            String status = finding.status().name().toLowerCase(Locale.ROOT);
            return new Check(finding.check(), status, finding.detail(), finding.remedy());
        }
    }

    private record Result(boolean canRecord, List<Check> checks, List<RunningJvm> jvms) {}

    @Override
    public Integer call() {
        Checkup checkup = Checkup.run();
        Result result = new Result(
                checkup.canRecord(), checkup.findings().stream().map(Check::of).toList(), checkup.jvms());
        if (output.isJson()) {
            output.json(result);
        } else {
            print(result);
        }
        return result.canRecord ? ExitCode.DONE : ExitCode.TARGET_FAILED;
    }

    private void print(Result result) {
        TextTable checks = new TextTable("Check", "Status", "Detail");
        for (Check check : result.checks) {
            List<String> lines = check.detail.lines().toList();
            checks.row(check.check, check.status, lines.get(0));
            lines.stream().skip(1).forEach(line -> checks.row("", "", line));
            if (check.remedy != null) {
                checks.row("", "", "Remedy: " + check.remedy);
            }
        }
        output.table(checks);
        output.line("");
        if (result.jvms.isEmpty()) {
            output.line("No running JVM was found that this user can attach to.");
        } else {
            TextTable jvms = new TextTable("PID", "JVM to attach to").alignRight(0);
            result.jvms.forEach(jvm -> jvms.row(jvm.pid(), jvm.main()));
            output.table(jvms);
        }
        output.line("");
        output.line(
                result.canRecord
                        ? "Next: sonde record --out run.sonde "
                                + (result.jvms.isEmpty() ? "-- java -jar APP.jar" : "--duration 30s --pid PID")
                        : "Nothing can be recorded until the failed checks pass. Profiles can still be read.");
    }
}
