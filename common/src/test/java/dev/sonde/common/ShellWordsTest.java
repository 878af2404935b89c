package dev.sonde.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ShellWordsTest {
    @Test
    void aShellReadsTheSameWordsBack() throws Exception {
        List<String> words = List.of("a b", "it's", "", "$HOME", "*", "~", "a;b", "\"q\"", "back\\slash", "#x");
        Process shell = new ProcessBuilder("sh", "-c", "printf '%s\\n' " + ShellWords.join(words)).start();
        assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8).lines())
                .containsExactlyElementsOf(words);
    }

    @Test
    void plainWordsStayBare() {
        assertThat(ShellWords.join(List.of("--url", "http://127.0.0.1:80", "--")))
                .isEqualTo("--url http://127.0.0.1:80 --");
    }
}
