package dev.sonde.app.traffic;

import dev.sonde.app.Progress;
import dev.sonde.http.files.RequestFiles;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.report.Answer;
import dev.sonde.report.traffic.RequestsResult;
import dev.sonde.report.traffic.RequestsText;
import java.nio.file.Path;
import java.util.List;

/** Shows the requests that Sonde understands in files, and what it skips. It sends nothing. */
public final class RequestsOperation {
    private RequestsOperation() {}

    public static Answer<RequestsResult> run(List<Path> files, Progress progress) {
        List<ReadRequests> readings = RequestFiles.survey(files);
        List<ReadRequests.Listed> listed =
                readings.stream().flatMap(one -> one.listed().stream()).toList();
        RequestsResult result = new RequestsResult(
                readings.stream().map(RequestsResult.FileSummary::of).toList(),
                listed.stream().map(RequestsResult.Row::of).toList(),
                readings.stream()
                        .flatMap(one -> one.content().skipped().stream())
                        .toList());
        return RequestsText.answer(result, listed.stream().distinct().count());
    }
}
