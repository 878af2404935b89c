package dev.sonde.app.record;

import dev.sonde.app.Progress;
import dev.sonde.record.doctor.Checkup;
import dev.sonde.report.Answer;
import dev.sonde.report.record.DoctorText;
import java.util.List;

/** Checks what this machine lets Sonde measure. */
public final class DoctorOperation {
    private DoctorOperation() {}

    public static Answer<Checkup> run(Progress progress) {
        Checkup checkup = Checkup.run();
        String record = "sonde record --out run.sonde "
                + (checkup.jvms().isEmpty() ? "-- java -jar APP.jar" : "--duration 30s --pid PID");
        Answer<Checkup> answer = Answer.of(DoctorText.headline(checkup), checkup);
        return checkup.canRecord() ? answer.withNext(List.of(record.split(" "))) : answer;
    }
}
