package dev.sonde.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.sonde.fleet.server.Access;
import dev.sonde.fleet.server.Collector;
import dev.sonde.fleet.store.StoreOptions;
import dev.sonde.report.page.FleetPage;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringSubstitutor;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each line of {@code src/test/golden/commands.txt} and each command's help, and compares the exit code, both
 * streams and any written file with a file in {@code expected}. {@code -Dgolden.update=true} rewrites those files.
 */
class GoldenTest {
    private static final boolean UPDATE = Boolean.getBoolean("golden.update");
    private static final Path GOLDEN = Path.of("src/test/golden");
    private static final Path EXPECTED = GOLDEN.resolve("expected");
    private static final Path OUT = Path.of("target/golden");
    private static final TimeZone USUAL_ZONE = TimeZone.getDefault();
    private static final Locale USUAL_LOCALE = Locale.getDefault();

    /** Later than every upload in the data folders. */
    private static final Clock CLOCK = Clock.fixed(Instant.parse("2027-01-01T00:00:00Z"), ZoneOffset.UTC);

    /** The last digits of a double vary with the JDK, the processor and the order in which threads add up. */
    private static final Pattern LONG_DECIMAL = Pattern.compile("\\b(?=[\\d.]{11})\\d+\\.\\d+(E-?\\d+)?\\b");

    private static final MathContext KEPT_DIGITS = new MathContext(9);

    /** What {@code ${NAME}} stands for in a command. In the output, the name takes the value's place again. */
    private static final Map<String, String> PLACES = new LinkedHashMap<>();

    private static final List<Collector> COLLECTORS = new ArrayList<>();

    @BeforeAll
    @Timeout(120)
    static void start(@TempDir Path folder) throws IOException, InterruptedException {
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
        Locale.setDefault(Locale.US);
        PLACES.put("IN", GOLDEN.resolve("inputs").toString());
        PLACES.put("OUT", OUT.toString());
        PLACES.put("RECORDINGS_V1", "../profile/src/test/resources/dev/sonde/profile/recording");
        PLACES.put("AGENT_FILES", "../record/src/test/resources/dev/sonde/record");
        PLACES.put("TRACE_V1", "../vertical/src/test/resources/dev/sonde/vertical/trace");
        PLACES.put("RESULTS_V1", "../report/src/test/resources/version-1");
        PLACES.put("REPLAY_V1", "../http/src/test/resources/dev/sonde/http/replay");
        PLACES.put("FLEET", serve(GOLDEN.resolve("inputs/fleet"), folder.resolve("fleet")));
        PLACES.put("FLEET_V1", serve(Path.of("../fleet/src/test/resources/format-1"), folder.resolve("format-1")));
        // The collector compares the two releases in the background, and `fleet list` shows that once it is done.
        while (!Terminal.sonde("fleet", "list", "--server", PLACES.get("FLEET"))
                .out()
                .contains("against")) {
            Thread.sleep(100);
        }
    }

    private static String serve(Path data, Path copy) throws IOException {
        PathUtils.copyDirectory(data, copy);
        StoreOptions options =
                new StoreOptions(copy, null, StoreOptions.QUERY_LIMIT, StoreOptions.MEMORY_BYTES, null, CLOCK);
        Collector collector = new Collector(options, Access.local(0), new FleetPage(), any -> {}, System.err::println);
        COLLECTORS.add(collector);
        return collector.url().toString();
    }

    @AfterAll
    static void stop() throws IOException {
        TimeZone.setDefault(USUAL_ZONE);
        Locale.setDefault(USUAL_LOCALE);
        for (Collector collector : COLLECTORS) {
            collector.close();
        }
    }

    /** Pairs of a file's name and a command. */
    static Stream<Arguments> commands() throws IOException {
        Stream<Arguments> listed = Files.readAllLines(GOLDEN.resolve("commands.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.split(" +", 2))
                .map(parts -> Arguments.of(parts[0] + ".txt", parts[1]));
        Stream<Arguments> help = Stream.concat(Stream.of("sonde"), HelpTest.commands())
                .map(name -> Arguments.of(
                        "help-" + name.replace(' ', '-') + ".txt", (name + " --help").substring("sonde ".length())));
        return Stream.concat(listed, help);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("commands")
    void printsWhatItsFileHolds(String name, String command) throws IOException {
        String actual = "$ " + command + "\n" + portable(run(command));
        if (UPDATE) {
            Files.writeString(EXPECTED.resolve(name), actual);
        }
        assertThat(Files.writeString(OUT.resolve(name), actual))
                .as("sonde %s (if the change is meant, run with -Dgolden.update=true)", command)
                .usingCharset(UTF_8)
                .hasSameTextualContentAs(EXPECTED.resolve(name), UTF_8);
    }

    @Test
    void everyFileHasItsCommand() throws IOException {
        List<Object> names = commands().map(command -> command.get()[0]).toList();
        assertThat(names)
                .doesNotHaveDuplicates()
                .containsAll(List.of(EXPECTED.toFile().list()));
    }

    private static String run(String command) throws IOException {
        PathUtils.cleanDirectory(Files.createDirectories(OUT));
        String[] words = StringSubstitutor.replace(command, PLACES).split(" +");
        Terminal terminal = words[0].equals("print-saved")
                ? Terminal.of(PrintSavedCommand.commandLine(), (Object[]) words)
                : Terminal.sonde((Object[]) words);
        StringBuilder text = new StringBuilder(
                "exit " + terminal.exit() + "\n--- stdout\n" + terminal.out() + "--- stderr\n" + terminal.err());
        try (Stream<Path> files = Files.list(OUT)) {
            for (Path file : files.sorted().toList()) {
                text.append("--- ").append(file).append('\n').append(content(file));
            }
        }
        return text.toString();
    }

    /** Of a page, only the data, with its keys sorted: their order differs from one JVM to the next. */
    private static String content(Path file) throws IOException {
        String text = Files.readString(file);
        if (!file.toString().endsWith(".html")) {
            return text;
        }
        String data = StringUtils.substringBetween(text, "id=\"documents\">", "</script>");
        ObjectMapper mapper = new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
        return mapper.writerWithDefaultPrettyPrinter().writeValueAsString(mapper.readValue(data, Object.class)) + "\n";
    }

    private static String portable(String output) {
        // A page's size is mostly that of its scripts.
        String text = output.replaceAll("(?m)^(Wrote \\S+\\.html) \\(.*\\)", "$1 (SIZE)")
                // What is left of a difference between equal numbers.
                .replaceAll("(\"unexplained\" : )-?[\\d.]+E-1[4-9]", "$10.0");
        for (Map.Entry<String, String> place : PLACES.entrySet()) {
            String name = "\\${" + place.getKey() + "}";
            String absolute = Pattern.quote(
                    Path.of(place.getValue()).toAbsolutePath().normalize().toString());
            // A suggested command quotes a path if the checkout's has a space.
            text = text.replaceAll("'" + absolute + "([^']*)'", name + "$1")
                    .replaceAll("(" + absolute + "|" + Pattern.quote(place.getValue()) + ")\\b", name);
        }
        return LONG_DECIMAL.matcher(text).replaceAll(number -> rounded(number.group()));
    }

    private static String rounded(String decimal) {
        BigDecimal value = new BigDecimal(decimal, KEPT_DIGITS).stripTrailingZeros();
        return value.setScale(Math.max(1, value.scale())).toString();
    }
}
