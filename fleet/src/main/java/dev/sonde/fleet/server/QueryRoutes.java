package dev.sonde.fleet.server;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.common.InputException;
import dev.sonde.common.json.Json;
import dev.sonde.fleet.detail.DetailLevels;
import dev.sonde.fleet.detail.DetailSetting;
import dev.sonde.fleet.ingest.RefusedRequest;
import dev.sonde.fleet.query.Fleet;
import dev.sonde.fleet.query.QueryFailure;
import dev.sonde.fleet.store.Store;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.export.PprofExport;
import dev.sonde.profile.filter.Filter;
import dev.sonde.profile.filter.Selection;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;

/** The routes that read. Each sees everything that this collector had acknowledged when it was asked. */
final class QueryRoutes {

    private static final int AT_ONCE = 4;
    private static final int WAIT_SECONDS = 10;
    /** Each failed attempt sets at least one segment aside, and as a rule all that it reads. */
    private static final int ATTEMPTS = 10;

    private static final int MAX_RULE_BYTES = 1 << 14;

    private final Store store;
    private final DetailLevels levels;
    private final ReleaseWatcher watcher;
    private final Pages pages;
    private final Semaphore permits = new Semaphore(AT_ONCE);

    private interface Query {
        void answer(Context request, QueryParameters question, Fleet fleet) throws IOException;
    }

    QueryRoutes(Store store, DetailLevels levels, ReleaseWatcher watcher, Pages pages) {
        this.store = store;
        this.levels = levels;
        this.watcher = watcher;
        this.pages = pages;
    }

    /** The handlers of GET, by path. */
    Map<String, Handler> routes() {
        return Map.of(
                "/",
                        query((request, question, fleet) -> request.contentType("text/html; charset=utf-8")
                                .result(pages.of(question, fleet, overview(question, fleet), levels))),
                "/api/releases",
                        query((request, question, fleet) -> send(request, overview(question, fleet), List.of())),
                "/api/top",
                        json((question, fleet) -> fleet.top(
                                question.scope(), question.text("event"), question.order(), question.limit())),
                "/api/use-cases",
                        json((question, fleet) ->
                                Map.of("useCases", fleet.useCases(question.scope(), question.text("event")))),
                "/api/paths", json((question, fleet) -> fleet.usage(question.scope())),
                "/api/coverage", json((question, fleet) -> fleet.coverage(question.scope())),
                "/api/diff",
                        json((question, fleet) ->
                                fleet.compare(question.side("before"), question.side("after"), question.diffOptions())),
                "/api/pprof", query(QueryRoutes::pprof),
                "/api/detail",
                        request -> send(
                                request,
                                levels.of(question(request).app()),
                                levels.damage().stream().toList()));
    }

    void setDetail(Context request) throws IOException {
        DetailSetting rule;
        try {
            rule = Json.RESULTS
                    .readerFor(DetailSetting.class)
                    .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(request.req().getInputStream().readNBytes(MAX_RULE_BYTES));
        } catch (JsonProcessingException e) {
            throw e.getCause() instanceof InputException refused
                    ? refused
                    : new InputException(
                            "The body is not a JSON object with only cohort, hardware, slice, intervalMillis, budget and full.",
                            e);
        }
        if (rule == null) {
            throw new InputException("The body is null. Send a JSON object.");
        }
        send(request, levels.set(question(request).app(), rule), List.of());
    }

    private Overview overview(QueryParameters question, Fleet fleet) throws IOException {
        List<String> warnings = new ArrayList<>(fleet.missing(question.text("app")));
        levels.damage().ifPresent(warnings::add);
        store.disk().warning().ifPresent(warnings::add);
        return new Overview(fleet.releases(), watcher.verdicts(), warnings);
    }

    private static void pprof(Context request, QueryParameters question, Fleet fleet) throws IOException {
        PprofExport export = new PprofExport();
        Filter filter = new Filter(
                new Selection(question.text("event"), List.of(), List.of(), List.of(), 0, Long.MAX_VALUE), export);
        ProfileInfo info = fleet.play(question.scope(), filter);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        export.write(info, filter.finish(info, question.scope().describe()), bytes);
        fleet.missing(question.text("app"))
                .forEach(sentence -> request.res().addHeader(CollectorClient.WARNING, sentence));
        request.contentType("application/octet-stream")
                .header("Content-Disposition", "attachment; filename=profile.pb.gz")
                .result(bytes.toByteArray());
    }

    private Handler json(BiFunction<QueryParameters, Fleet, Object> answer) {
        return query((request, question, fleet) ->
                send(request, answer.apply(question, fleet), fleet.missing(question.text("app"))));
    }

    private static void send(Context request, Object result, List<String> warnings) throws IOException {
        ObjectNode fields = Json.RESULTS.valueToTree(result);
        warnings.forEach(warning -> fields.withArrayProperty("warnings").add(warning));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = new JsonGeneratorDelegate(Json.RESULTS.createGenerator(bytes)) {
            /** A whole number is written 380000000, not 3.8E8. */
            @Override
            public void writeNumber(double value) throws IOException {
                if (value == (double) (long) value && value < 1e18) {
                    super.writeNumber((long) value);
                } else {
                    super.writeNumber(value);
                }
            }
        }) {
            Json.RESULTS.writeTree(
                    out, Json.RESULTS.createObjectNode().put("format", 1).setAll(fields));
        }
        request.contentType("application/json").result(bytes.toByteArray());
    }

    private QueryParameters question(Context request) {
        Clock clock = store.options().clock();
        return new QueryParameters(request.queryParamMap(), Clock.fixed(clock.instant(), clock.getZone()));
    }

    private Handler query(Query query) {
        return request -> {
            if (!permits.tryAcquire(WAIT_SECONDS, TimeUnit.SECONDS)) {
                throw new RefusedRequest(
                        RefusedRequest.BUSY,
                        "The collector is answering " + AT_ONCE + " other queries. Try again shortly.");
            }
            try {
                flush(request);
                for (int attempt = 1; !answer(query, request, attempt == ATTEMPTS); attempt++) {
                    // The next attempt leaves out what this one found to be damaged.
                }
            } finally {
                permits.release();
            }
        };
    }

    /** Returns false if the query met a damaged segment, and should be run again. */
    private boolean answer(Query query, Context request, boolean last) throws IOException {
        QueryParameters question = question(request);
        try (Fleet fleet = new Fleet(store)) {
            try {
                query.answer(request, question, fleet);
            } catch (QueryFailure e) {
                if (last || !fleet.foundDamage()) {
                    throw e;
                }
            } catch (InputException e) {
                // What seems not to exist may be what is set aside.
                List<String> missing = fleet.missing(question.text("app"));
                throw missing.isEmpty() ? e : new InputException(e.getMessage() + " " + String.join(" ", missing), e);
            }
            return last || !fleet.foundDamage();
        }
    }

    /** With a full disk, what is stored can still be read. */
    private void flush(Context request) {
        try {
            store.flush();
        } catch (IOException e) {
            request.header(
                    CollectorClient.WARNING,
                    "The newest uploads are left out, since the collector cannot write to its folder.");
        }
    }
}
