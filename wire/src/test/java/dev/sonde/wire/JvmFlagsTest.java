package dev.sonde.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JvmFlagsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "-Xmx2g",
                "-XX:+UseZGC",
                "-XX:MaxGCPauseMillis=50",
                "-Djdk.virtualThreadScheduler.parallelism=16",
                "-Dfile.encoding=UTF-8",
                "-XX:G1HeapRegionSize=4m",
                "-Xlog:gc*:file=gc.log",
                "-Xint",
                "-Dcache.enabled=true",
                "-Dheadless",
                "-javaagent:a.jar",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "-ea"
            })
    void keepsTuning(String flag) {
        assertThat(JvmFlags.masked(List.of(flag))).containsExactly(flag);
    }

    @ParameterizedTest
    @CsvSource({
        "-Ddb.url=jdbc:h2:x;PASSWORD=hunter2, -Ddb.url=***",
        "-Ddb.Password=123456, -Ddb.Password=***",
        "-Ddb.pw=87654329, -Ddb.pw=***",
        "-Dpool.size=16, -Dpool.size=***",
        "-XX:VendorLicence=hunter2, -XX:VendorLicence=***",
        "-Xdump:tool:exec=notify hunter2, -Xdump:***",
        "-DZk3Qp9xW2mLr8TvB5nYc, ***",
        "-phunter2, ***",
        "-DcardPin=1234, -DcardPin=***",
        "-javaagent:a.jar=key=abc, -javaagent:a.jar=***",
        "-agentlib:jdwp=address=5005, -agentlib:jdwp=***",
        "-Xrunjdwp:address=5005, -Xrunjdwp:***",
        "-XX:OnError=notify hunter2, -XX:OnError=***",
        "-XX:OnOutOfMemoryError=notify hunter2, -XX:OnOutOfMemoryError=***",
        "hunter2, ***"
    })
    void masksWhatMayBeSecret(String flag, String masked) {
        assertThat(JvmFlags.masked(List.of(flag))).containsExactly(masked);
    }

    @Test
    void masksEveryWordOfAValueWithSpaces() {
        assertThat(JvmFlags.maskedLine("-Xmx1g -XX:OnError=notify -phunter2 now -Dphrase=two words -Dn=3"))
                .isEqualTo("-Xmx1g -XX:OnError=*** -Dphrase=*** -Dn=***");
    }

    @Test
    void aKeptFlagDoesNotShelterTheNext() {
        assertThat(JvmFlags.maskedLine("-Xmx1g -D\u00e4=hunter2 -Xss1m --other=hunter2 -ea"))
                .isEqualTo("-Xmx1g -D\u00e4=*** -Xss1m --other=***");
    }
}
