package dev.sonde.fleet.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.common.TargetException;
import dev.sonde.common.json.Json;
import dev.sonde.fleet.detail.DetailLevels;
import dev.sonde.fleet.detail.DetailSetting;
import dev.sonde.fleet.ingest.RefusedRequest;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Protocol;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Asks a collector. A refusal of the request is an {@link InputException}, and any other failure a {@link TargetException}. */
public final class CollectorClient {
    static final String WARNING = "Sonde-Warning";
    private static final int CONNECT_MILLIS = 10_000;
    private static final int READ_MILLIS = 300_000;
    private static final int MAX_MESSAGE_BYTES = 4000;

    private final String server;
    private final String token;
    private final Consumer<String> warnings;

    /** @param token empty for none */
    public CollectorClient(String server, String token, Consumer<String> warnings) {
        String url = server.strip().contains("://") ? server.strip() : "http://" + server.strip();
        if (!url.matches("(?i)https?://([\\w.-]+|\\[[\\w:.]+])(:\\d{1,5})?(/[\\w./~-]*)?")) {
            throw new InputException(
                    Setting.SERVER + " takes an address such as http://localhost:4141, not '" + server + "'.");
        }
        if (!token.matches("[!-~]*")) {
            throw new InputException(
                    "The token has a space, a line break or a character outside ASCII. Check its file.");
        }
        this.server = url.replaceFirst("/+$", "");
        this.token = token;
        this.warnings = warnings;
    }

    public <T> T get(String path, List<Map.Entry<String, String>> query, Class<T> type) {
        return parse(bytes(path, query), type);
    }

    /** The same, and passes on the answer's own warnings. */
    public <T> T getAndWarn(String path, List<Map.Entry<String, String>> query, Class<T> type) {
        byte[] answer = bytes(path, query);
        parse(answer, JsonNode.class).path("warnings").forEach(warning -> warnings.accept(warning.asText()));
        return parse(answer, type);
    }

    public byte[] bytes(String path, List<Map.Entry<String, String>> query) {
        return exchange("GET", path, query, null);
    }

    public DetailLevels.Detail setDetail(String app, DetailSetting rule) throws IOException {
        return parse(
                exchange("PUT", "/api/detail", List.of(Map.entry("app", app)), Json.RESULTS.writeValueAsBytes(rule)),
                DetailLevels.Detail.class);
    }

    public void send(FleetWire.CodeTable table) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zipped = new GZIPOutputStream(bytes)) {
            table.writeTo(zipped);
        }
        exchange("POST", "/symbols", List.of(), bytes.toByteArray());
    }

    public <T> T parse(byte[] json, Class<T> type) {
        try {
            return Json.RESULTS.readValue(json, type);
        } catch (IOException e) {
            throw new TargetException(
                    server + " does not answer as a Sonde collector does. Check " + Setting.SERVER + ".", e);
        }
    }

    private byte[] exchange(String verb, String path, List<Map.Entry<String, String>> query, byte @Nullable [] body) {
        String parameters = query.stream()
                .map(pair -> pair.getKey() + "=" + URLEncoder.encode(pair.getValue(), UTF_8))
                .collect(Collectors.joining("&", "?", ""));
        try {
            HttpURLConnection connection = (HttpURLConnection)
                    URI.create(server + path + parameters).toURL().openConnection();
            connection.setRequestMethod(verb);
            connection.setInstanceFollowRedirects(false);
            connection.setConnectTimeout(CONNECT_MILLIS);
            connection.setReadTimeout(READ_MILLIS);
            if (!token.isEmpty()) {
                connection.setRequestProperty("Authorization", "Bearer " + token);
            }
            if (body != null) {
                connection.setRequestProperty(
                        "Content-Type", verb.equals("PUT") ? "application/json" : Protocol.UPLOAD_TYPE);
                connection.setDoOutput(true);
                connection.getOutputStream().write(body);
            }
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw failure(connection);
            }
            connection.getHeaderFields().getOrDefault(WARNING, List.of()).forEach(warnings);
            try (InputStream in = connection.getInputStream()) {
                return in.readAllBytes();
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new TargetException(
                    "The collector at " + server + " cannot be reached (" + e.getMessage() + "). Check "
                            + Setting.SERVER + ", and that sonde serve is running.",
                    e);
        }
    }

    private RuntimeException failure(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        try (InputStream in = requireNonNullElse(connection.getErrorStream(), InputStream.nullInputStream())) {
            String text = new String(in.readNBytes(MAX_MESSAGE_BYTES), UTF_8).strip();
            return switch (status) {
                case RefusedRequest.BAD, RefusedRequest.TOO_LARGE -> new InputException(text);
                case AccessFilter.UNAUTHORIZED ->
                    new InputException("The collector at " + server + " wants its read token. Give it with "
                            + Setting.TOKEN_FILE + ", or in SONDE_READ_TOKEN.");
                default ->
                    new TargetException("The collector at " + server + " answers " + status + ". "
                            + text.lines().findFirst().orElse(""));
            };
        }
    }
}
