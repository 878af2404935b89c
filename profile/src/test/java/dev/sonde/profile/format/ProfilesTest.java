package dev.sonde.profile.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.InputException;
import dev.sonde.profile.Method;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfilesTest {
    @ParameterizedTest
    @CsvSource({
        "'', is empty",
        "'\n\n', is empty",
        "'{\n  \"version\": 1\n}', is JSON",
        "'[\n  1\n]', is JSON",
        "'<!doctype html>\n<p>page 1', is HTML",
        "'Dear reader\nthis is a letter', from line 1",
        "'PK\3\4\0\0 end', binary data"
    })
    void otherFilesGetASentenceThatNamesTheFormats(String content, String cause) {
        assertThatThrownBy(() -> Loaded.from(content))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(cause, ".sonde", "JFR", "pprof", "collapsed", "perf script");
    }

    @Test
    void nearMissesGetTheirOwnRemedy() {
        assertThatThrownBy(() -> Loaded.from("PERFILE2\0\0")).hasMessageContaining("perf script -i");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\20'\0\0\0\0\0\0",
                "\0\0\0\0\3\0\0\0\0\0\0\0\20'\0\0",
                "\0\0\0\0\0\0\0\3\0\0\0\1\0\0'\20",
                "goroutine profile: total 4\n3 @ 0x43b0d6 0x44b6bc\n",
                "heap profile: 1: 512 [2: 1024] @ heap/1048576\n"
            })
    void anOldPprofIsNamedWithTheCommandThatConvertsIt(String content) {
        assertThatThrownBy(() -> Loaded.from(content)).hasMessageContaining("pprof -proto");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            java/lang/String.hashCode                  | java.lang.String | hashCode | ''
            java.lang.String.<init>([B)V               | java.lang.String | <init>   | ([B)V
            Ljava/lang/String;::hashCode               | java.lang.String | hashCode | ''
            Ljava/lang/String:::hashCode               | java.lang.String | hashCode | ''
            int java.lang.String.indexOf(int, int)     | java.lang.String | indexOf  | ''
            a/App$$Lambda$14/0x0000000800c03000.run    | a.App$$Lambda    | run      | ''
            a/App$$Lambda.0x00007f2c1c000a00.run       | a.App$$Lambda    | run      | ''
            clojure.core$map.invoke                    | clojure.core$map | invoke   | ''
            """)
    void javaMethodsHaveOneNameInEverySpelling(String text, String owner, String name, String signature) {
        assertThat(FrameNames.method(text, false)).isEqualTo(new Method(owner, name, signature));
    }

    @ParameterizedTest
    @CsvSource({
        "runtime.mallocgc",
        "net/http.HandlerFunc.ServeHTTP",
        "net/http.(*conn).serve",
        "/usr/lib/libQt5Core.so",
        "JavaThread::run",
        "tcp_ack.isra.0",
        "run (app/Main.py:12)"
    })
    void otherNamesAreKeptWhole(String text) {
        assertThat(FrameNames.method(text, false)).isEqualTo(Method.ofNative(text));
    }
}
