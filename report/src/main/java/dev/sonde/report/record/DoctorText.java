package dev.sonde.report.record;

import dev.sonde.record.doctor.CheckResult;
import dev.sonde.record.doctor.Checkup;
import dev.sonde.report.Answer;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import java.util.List;
import java.util.Locale;

/** The headline and the text of the checks of this machine. */
public final class DoctorText {
    private DoctorText() {}

    public static String headline(Checkup checkup) {
        return checkup.canRecord()
                ? "Sonde can record on this machine."
                : "Nothing can be recorded until the failed checks pass. Profiles can still be read.";
    }

    public static List<String> lines(Answer<Checkup> answer) {
        Checkup checkup = answer.details();
        TextTable checks = new TextTable("Check", "Status", "Detail");
        for (CheckResult check : checkup.findings()) {
            List<String> lines = check.detail().lines().toList();
            checks.row(check.check(), check.status().name().toLowerCase(Locale.ROOT), lines.get(0));
            lines.stream().skip(1).forEach(line -> checks.row("", "", line));
            if (check.remedy() != null) {
                checks.row("", "", "Remedy: " + check.remedy());
            }
        }
        TextTable jvms = new TextTable("PID", "JVM to attach to").alignRight(0);
        checkup.jvms().forEach(jvm -> jvms.row(jvm.pid(), jvm.main()));
        List<String> running =
                jvms.isEmpty() ? List.of("No running JVM was found that this user can attach to.") : jvms.lines();
        TextLines text =
                new TextLines().lines(checks.lines()).line("").lines(running).line("");
        return (checkup.canRecord() ? text.next(answer.next()) : text.line(answer.headline())).toList();
    }
}
