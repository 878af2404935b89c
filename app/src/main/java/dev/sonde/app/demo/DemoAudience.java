package dev.sonde.app.demo;

import dev.sonde.app.search.FinishedSearch;
import dev.sonde.diff.Comparison;
import dev.sonde.report.Answer;
import dev.sonde.report.diagnose.DiagnoseResult;
import dev.sonde.report.mine.MineResult;
import dev.sonde.report.vertical.ExplainResult;
import java.nio.file.Path;

/** Whoever watches a demo. It gets each command before that runs, and each answer as soon as it is known. */
public interface DemoAudience {
    /** A line of the demo's own, such as the command that does the same as the next step. */
    default void say(String line) {}

    default void searched(FinishedSearch search) {}

    default void diagnosed(Answer<DiagnoseResult> answer) {}

    default void compared(Answer<Comparison> answer) {}

    default void explained(Answer<ExplainResult> answer) {}

    default void mined(Answer<MineResult> answer, Path page) {}
}
