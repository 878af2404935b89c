package dev.sonde.search.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.common.io.Outputs;
import dev.sonde.common.io.Texts;
import dev.sonde.common.json.Json;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The most work that one run of an input may take, as a file that people commit and edit. A null budget is not checked.
 *
 * @param include the packages whose calls were counted; empty for everything outside the JDK
 */
public record Baseline(
        int format,
        List<String> include,
        @Nullable Long calls,
        @Nullable Long queries,
        @Nullable Long httpCalls,
        @Nullable Long allocatedBytes) {
    private static final int FORMAT = 1;
    private static final long MAX_BYTES = 1 << 20;
    private static final ObjectMapper JSON = Json.LENIENT
            .rebuild()
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(SerializationFeature.INDENT_OUTPUT)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .withCoercionConfigDefaults(
                    config -> config.setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail))
            .build();

    public Baseline {
        include = Objects.requireNonNullElse(include, List.of());
    }

    /** Leaves room for what varies between runs: buffers, caches, and the allocations that the compiler removes. */
    public static Baseline of(Work work, List<String> include) {
        return new Baseline(
                FORMAT,
                include,
                work.calls() * 11 / 10 + 100,
                work.queries(),
                work.httpCalls(),
                work.allocatedBytes() * 5 / 4 + 50_000);
    }

    public static Baseline read(Path file) {
        String remedy = " Correct it, or write it anew with " + Setting.SAVE_BASELINE + ".";
        Baseline read;
        try (Reader in = Texts.open(file, MAX_BYTES)) {
            read = JSON.readValue(in, Baseline.class);
        } catch (UnrecognizedPropertyException e) {
            throw new InputException(
                    file + " has the field '" + e.getPropertyName()
                            + "'. A baseline has format, include, calls, queries, httpCalls and allocatedBytes."
                            + remedy,
                    e);
        } catch (JsonProcessingException e) {
            throw new InputException(
                    file + " is not a baseline, which is one JSON object of whole numbers"
                            + (e.getLocation() == null
                                    ? ""
                                    : " (line " + e.getLocation().getLineNr() + ")") + "." + remedy,
                    e);
        } catch (IOException e) {
            throw new InputException(file + " cannot be read (" + e.getMessage() + "). Check the path.", e);
        }
        if (read == null || read.format != FORMAT) {
            throw new InputException(
                    file + " does not have \"format\": " + FORMAT + ", the one that this Sonde reads." + remedy);
        }
        List<Long> budgets = Stream.of(read.calls, read.queries, read.httpCalls, read.allocatedBytes)
                .filter(Objects::nonNull)
                .toList();
        if (budgets.isEmpty()
                || budgets.stream().anyMatch(budget -> budget < 0)
                || read.include.stream().anyMatch(Objects::isNull)) {
            throw new InputException(
                    file + " must have at least one budget, none below zero, and only names in include." + remedy);
        }
        return read;
    }

    public void write(Path file) {
        Outputs.replace(file, out -> out.write((JSON.writeValueAsString(this) + "\n").getBytes(UTF_8)));
    }

    /** A sentence for each budget that the work is over. */
    public List<String> failures(Work work) {
        return Stream.of(
                        over(work.queries(), queries, "queries"),
                        over(work.httpCalls(), httpCalls, "HTTP calls"),
                        over(work.calls(), calls, "calls"),
                        over(work.allocatedBytes(), allocatedBytes, "allocated bytes"))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> over(long count, @Nullable Long budget, String what) {
        return budget == null || count <= budget
                ? Optional.empty()
                : Optional.of(String.format(Locale.ROOT, "%,d %s are over the budget of %,d.", count, what, budget));
    }
}
