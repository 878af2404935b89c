package dev.sonde.cli;

import dev.sonde.app.record.DoctorOperation;
import dev.sonde.record.doctor.Checkup;
import dev.sonde.report.Answer;
import dev.sonde.report.record.DoctorText;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "doctor",
        description = "Say what this machine lets Sonde measure, and how to enable the rest.",
        footer = {"", "Example:", "  sonde doctor"})
final class DoctorCommand implements Callable<Integer> {
    @Mixin
    private Output output;

    @Override
    public Integer call() {
        Answer<Checkup> answer = DoctorOperation.run(output);
        output.print(answer, (shown, verbose) -> DoctorText.lines(shown));
        return answer.details().canRecord() ? ExitCode.DONE : ExitCode.TARGET_FAILED;
    }
}
