package dev.sonde.app.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.app.Progress;
import dev.sonde.http.format.Format;
import dev.sonde.report.Answer;
import dev.sonde.report.traffic.RequestsResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequestsOperationTest {
    @TempDir
    Path folder;

    @Test
    void listsEveryRequestWithItsSecretsMaskedAndCountsTheDistinctOnes() throws IOException {
        Path file = Files.writeString(
                folder.resolve("urls.txt"), "/a?token=hunter2\n/a?token=hunter3\n/logo.png\n/logo.png\n");

        Answer<RequestsResult> answer = RequestsOperation.run(List.of(file), Progress.NONE);

        assertThat(answer.headline()).isEqualTo("4 requests (3 distinct), 0 skipped.");
        assertThat(answer.details().requests())
                .extracting(RequestsResult.Row::asset)
                .containsExactly(false, false, true, true);
        assertThat(answer.details().files())
                .extracting(RequestsResult.FileSummary::format)
                .containsExactly(Format.URL_LIST);
        assertThat(answer.toString()).contains("/a?token=").doesNotContain("hunter");
    }
}
