package dev.sonde.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.app.Progress;
import dev.sonde.app.page.PageContent;
import dev.sonde.app.page.ReportOperation;
import dev.sonde.common.json.Json;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.format.ProfileFormat;
import dev.sonde.profile.format.Profiles;
import dev.sonde.profile.format.RepeatableProfile;
import dev.sonde.profile.metric.Metric;
import dev.sonde.vertical.explain.Explainer;
import dev.sonde.vertical.explain.Explanation;
import dev.sonde.vertical.trace.LayeredRunReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Counts how often a recording is parsed, whoever asks for it, through a file format that only points to another file. */
public class ReportReadsTest {
    private static final Path INPUTS = Path.of("src/test/golden/inputs");
    private static final String MARK = "sonde test: count the reads of ";
    private static final AtomicInteger READS = new AtomicInteger();

    @TempDir
    Path folder;

    /** Registered in META-INF/services. */
    public static final class CountedFormat implements ProfileFormat {
        @Override
        public boolean recognises(String head) {
            return head.startsWith(MARK);
        }

        @Override
        public ProfileInfo read(InputStream in, Path file, ProfileSink sink) throws IOException {
            READS.incrementAndGet();
            return Profiles.read(INPUTS.resolve(Files.readString(file).substring(MARK.length())), sink);
        }
    }

    private Path counted(String recording) throws IOException {
        READS.set(0);
        return Files.writeString(folder.resolve(recording), MARK + recording);
    }

    private JsonNode report(String recording) throws IOException {
        Path page = folder.resolve("page.html");
        ReportOperation.run(new PageContent(List.of(counted(recording)), List.of(), null), page, Progress.NONE);
        return Json.STANDARD.readTree(
                StringUtils.substringBetween(Files.readString(page), "id=\"documents\">", "</script>"));
    }

    @Test
    void problemsStacksLanesAndTheCodeOfASlowStretchComeFromOneRead() throws IOException {
        JsonNode documents = report("locked.sonde");

        assertThat(READS).hasValue(1);
        assertThat(documents.at("/0/content/problems")).isNotEmpty();
        assertThat(documents.at("/1/content/stacks").asText()).isNotEmpty();
        assertThat(documents.at("/2/content/threads/lanes")).isNotEmpty();
        assertThat(documents.at("/2/content/explanation/phenomena/0/methods")).isNotEmpty();
    }

    @Test
    void patternsComeFromTheSameRead() throws IOException {
        JsonNode documents = report("flow.sonde");

        assertThat(READS).hasValue(1);
        assertThat(documents.get(documents.size() - 1).at("/content/patterns")).isNotEmpty();
    }

    @Test
    void aRecordingThatOutgrowsItsBudgetIsReadAgainAndExplainedAlike() throws IOException {
        Explanation kept = explain(Long.MAX_VALUE);
        assertThat(READS).hasValue(1);

        assertThat(explain(10_000)).isEqualTo(kept);
        assertThat(READS).hasValue(3);
    }

    private Explanation explain(long budgetBytes) throws IOException {
        RepeatableProfile source = new RepeatableProfile(counted("locked.sonde"), budgetBytes);
        LayeredRunReader reader = new LayeredRunReader(source);
        return Explainer.explain(List.of(reader.finish(source.read(reader)).orElseThrow()), Metric.LATENCY);
    }
}
