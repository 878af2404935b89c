package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.benchmarks.growth.GeneratedTest;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Sonde;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A search of a plain method, and the test that it writes. */
class MethodSearchIT {
    private static final String WORDS = """
            package words;
            public class Words {
                Words() throws java.io.IOException {}
                static void refuse(byte[] text) {
                    throw new IllegalStateException("no dictionary");
                }
                int count(byte[] text) {
                    int unclosed = 0;
                    for (int i = 0; i < text.length; i++) {
                        unclosed += text[i] == 'a' && !closes(text, i) ? 1 : 0;
                    }
                    return unclosed;
                }
                private static boolean closes(byte[] text, int from) {
                    for (int i = from; i < %s; i++) {
                        if (text[i] == 1) {
                            return true;
                        }
                    }
                    return false;
                }
            }""";

    @TempDir
    Path folder;

    private Path compile(String version, String end) throws Exception {
        Path classes = Files.createDirectories(folder.resolve(version));
        Path source = Files.writeString(classes.resolve("Words.java"), WORDS.formatted(end));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-d", classes.toString(), source.toString()))
                .isZero();
        return classes;
    }

    private Outcome search(String method, Path classes) throws Exception {
        Path seeds = Files.createDirectories(folder.resolve("seeds"));
        Files.writeString(seeds.resolve("text"), "a banana and a papaya");
        Files.write(seeds.resolve("binary"), new byte[] {'a', (byte) 0xff, 'a', 0, 'a'});
        return Sonde.run(
                "search",
                "--json",
                "--method",
                method,
                "--classpath",
                classes.toString(),
                "--seeds",
                seeds.toString(),
                "--out",
                folder.resolve("out").toString(),
                "--max-size",
                "256KB",
                "--time",
                "20s",
                "--seed",
                "1");
    }

    @Test
    void writesATestThatOnlyTheFixPasses() throws Exception {
        Path slow = compile("slow", "text.length");
        Path fixed = compile("fixed", "Math.min(text.length, from + 4)");

        SearchResult result = SearchResult.of(search("words.Words.count", slow).expectExit(0));

        assertThat(result.text("/subject")).isEqualTo("words.Words.count");
        assertThat(result.text("/findings/0/method")).startsWith("words.Words.");
        Path test = Path.of(result.text("/findings/0/test"));
        assertThat(GeneratedTest.passes(test, withJunit(slow))).isFalse();
        assertThat(GeneratedTest.passes(test, withJunit(fixed))).isTrue();
    }

    private static List<Path> withJunit(Path classes) {
        return List.of(
                classes,
                Checkout.home(Test.class),
                Checkout.home(org.opentest4j.AssertionFailedError.class),
                Checkout.home(org.junit.platform.commons.JUnitException.class));
    }

    @Test
    void aMethodThatCannotBeCalledIsExplained() throws Exception {
        Path classes = compile("slow", "text.length");

        assertThat(search("words.Words.closes", classes).expectExit(2).stderr())
                .contains("no method of that name with one String or byte[] argument");
        assertThat(search("words.Words.refuse", classes).expectExit(2).stderr())
                .contains("IllegalStateException: no dictionary");
        assertThat(search("Words.count", classes).expectExit(2).stderr())
                .contains("the class Words is not on --classpath");
    }
}
