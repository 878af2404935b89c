package dev.sonde.http.files;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Inputs;
import dev.sonde.common.io.Texts;
import dev.sonde.http.format.DocumentTrees;
import dev.sonde.http.format.Extraction;
import dev.sonde.http.format.Format;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.format.RequestFile;
import dev.sonde.http.format.RequestSource;
import dev.sonde.http.format.Skipped;
import dev.sonde.http.format.accesslog.AccessLogReader;
import dev.sonde.http.format.accesslog.LogLine;
import dev.sonde.http.format.curl.CurlReader;
import dev.sonde.http.format.har.HarReader;
import dev.sonde.http.format.jmeter.JmeterReader;
import dev.sonde.http.format.openapi.ApiSecrets;
import dev.sonde.http.format.openapi.OpenApiReader;
import dev.sonde.http.format.postman.PostmanReader;
import dev.sonde.http.format.postman.PostmanVariables;
import dev.sonde.http.format.urllist.UrlListReader;
import dev.sonde.http.request.Request;
import dev.sonde.http.secret.KnownSecrets;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads requests from files in any known format, gzipped or not. The content tells the format. */
public final class RequestFiles {
    private static final String FORMATS =
            "Give a HAR file, an OpenAPI description, a Postman collection, a JMeter plan,"
                    + " curl commands, an access log, or a list with one [METHOD] URL or /path a line.";

    /** A file that has been taken in. A collection can be finished only once all environments are known. */
    private record Opened(
            Map<String, String> variables, KnownSecrets declared, Function<Map<String, String>, ReadRequests> finish) {
        static Opened done(ReadRequests reading) {
            return new Opened(Map.of(), KnownSecrets.NONE, environment -> reading);
        }
    }

    private RequestFiles() {}

    /** The requests of the file; an {@link InputException} if it has none. */
    public static RequestFile read(Path file) {
        return read(List.of(file));
    }

    /** The requests of all the files, in order. Postman environments among them apply to every collection. */
    public static RequestFile read(List<Path> files) {
        return join(survey(files));
    }

    public static ReadRequests survey(RequestSource source) {
        Syntax syntax =
                Syntax.of(source.text().substring(0, Math.min(source.text().length(), Syntax.HEAD_BYTES)));
        return finish(List.of(open(source, syntax))).get(0);
    }

    /** What each file holds. An {@link InputException} if one that is no environment holds no request. */
    public static List<ReadRequests> survey(List<Path> files) {
        return finish(files.stream()
                .map(file -> RequestSource.withinHeap(file, () -> open(file)))
                .toList());
    }

    private static List<ReadRequests> finish(List<Opened> opened) {
        Map<String, String> environment = new HashMap<>();
        opened.forEach(file -> environment.putAll(file.variables()));
        List<ReadRequests> readings = opened.stream()
                .map(file -> checked(file.finish().apply(environment)))
                .toList();
        return SharedSecrets.spread(
                readings, opened.stream().map(Opened::declared).toList());
    }

    /** The rules of those files that are JMeter plans. A pipe can be read only once, and is left to {@link #read}. */
    public static List<Extraction> extractions(List<Path> files) {
        return files.stream()
                .filter(file -> Files.isRegularFile(file) && Texts.head(file).contains("<jmeterTestPlan"))
                .flatMap(file -> survey(List.of(file)).get(0).content().extractions().stream())
                .toList();
    }

    /** The requests to send; an {@link InputException} if there are none. */
    public static RequestFile join(List<ReadRequests> readings) {
        List<Request> requests = joined(readings, RequestFile::requests);
        if (requests.isEmpty() && !readings.isEmpty()) {
            ReadRequests first = readings.get(0);
            throw new InputException(first.file()
                    + (first.format() == Format.POSTMAN_ENVIRONMENT
                            ? " is a Postman environment, which holds variables and no request. Give its collection too."
                            : " holds no request that may be sent" + firstSkipped(first) + "."));
        }
        return new RequestFile(
                requests, joined(readings, RequestFile::skipped), joined(readings, RequestFile::extractions));
    }

    private static <T> List<T> joined(List<ReadRequests> readings, Function<RequestFile, List<T>> part) {
        return readings.stream()
                .map(ReadRequests::content)
                .map(part)
                .flatMap(List::stream)
                .toList();
    }

    private static Opened open(Path file) {
        try (InputStream in = Inputs.open(file)) {
            in.mark(Syntax.HEAD_BYTES);
            Syntax syntax = Syntax.of(Texts.of(in.readNBytes(Syntax.HEAD_BYTES)));
            in.reset();
            return syntax == Syntax.LOG ? log(file, Texts.reader(in)) : open(RequestSource.read(file, in), syntax);
        } catch (IOException e) {
            throw RequestSource.unreadable(file, e);
        }
    }

    private static Opened open(RequestSource source, Syntax syntax) {
        return switch (syntax) {
            case JSON ->
                HarReader.recognises(source)
                        ? Opened.done(HarReader.read(source).asReadFrom(source.file()))
                        : document(source.file(), lost -> DocumentTrees.json(source, DocumentTrees.MEND, lost));
            case YAML -> document(source.file(), lost -> DocumentTrees.yaml(source.requireUtf8(), lost));
            case XML -> Opened.done(new JmeterReader(source).read());
            case SHELL -> Opened.done(CurlReader.read(source.requireUtf8()));
            case LOG -> log(source.file(), new StringReader(source.text()));
            case LIST -> Opened.done(UrlListReader.read(source));
        };
    }

    /** {@code parser} gets a place for what repeated keys override, which is then listed as skipped. */
    private static Opened document(Path file, Function<Consumer<Skipped>, JsonNode> parser) {
        List<Skipped> lost = new ArrayList<>();
        Opened opened = open(file, parser.apply(lost::add));
        return new Opened(
                opened.variables(), opened.declared(), opened.finish().andThen(read -> read.withSkipped(lost)));
    }

    private static Opened open(Path file, JsonNode root) {
        if (root.has("openapi") || root.has("swagger")) {
            ReadRequests reading = new OpenApiReader(file, root).read();
            return new Opened(Map.of(), ApiSecrets.declaredIn(root), environment -> reading);
        }
        // Cloud consoles export a log as one list.
        if (root.isArray() && LogLine.parse(root.path(0).toString(), 0).isPresent()) {
            return log(
                    file,
                    new StringReader(root.valueStream().map(JsonNode::toString).collect(joining("\n"))));
        }
        // Postman's own API wraps what it returns.
        JsonNode collection = root.has("collection") ? root.path("collection") : root;
        if (collection.path("item").isArray()) {
            return new Opened(
                    Map.of(),
                    PostmanVariables.secretsIn(root),
                    environment -> RequestSource.withinHeap(
                            file, () -> new PostmanReader(file, collection, environment).read()));
        }
        JsonNode values = (root.has("environment") ? root.path("environment") : root).path("values");
        if (values.isArray()) {
            Map<String, String> variables = PostmanVariables.of(values);
            RequestFile nothing = new RequestFile(List.of(), List.of());
            List<String> notes = List.of("It holds no request: its variables fill the collections given with it.");
            return new Opened(
                    variables,
                    PostmanVariables.secretsIn(root),
                    all -> new ReadRequests(
                            file, Format.POSTMAN_ENVIRONMENT, nothing, List.of(), variables.size(), notes));
        }
        throw new InputException(
                root.path("requests").isArray() && root.has("order")
                        ? file + " is a Postman collection of version 1. Export it as version 2.1."
                        : file + " has none of the fields log, openapi, swagger, item and values that tell a format. "
                                + FORMATS);
    }

    private static Opened log(Path file, Reader text) {
        try {
            return Opened.done(new AccessLogReader(file).read(text));
        } catch (IOException e) {
            throw RequestSource.unreadable(file, e);
        }
    }

    private static ReadRequests checked(ReadRequests reading) {
        if (reading.listed().isEmpty() && reading.format() != Format.POSTMAN_ENVIRONMENT) {
            throw new InputException(reading.file() + ", read as "
                    + reading.format().label() + ", holds no request" + firstSkipped(reading) + ". " + FORMATS);
        }
        return reading.withNotes(reading.content().requests().stream()
                .flatMap(request -> request.headers().stream())
                .filter(header -> !header.isAscii())
                .map(header -> "A question mark is sent where " + header.fault() + ".")
                .distinct()
                .toList());
    }

    private static String firstSkipped(ReadRequests reading) {
        return reading.content().skipped().stream()
                .findFirst()
                .map(skipped -> " (" + skipped.where() + ": " + skipped.why() + ")")
                .orElse("");
    }
}
