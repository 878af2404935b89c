package dev.sonde.agent.control;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuildToolsTest {
    @ParameterizedTest
    @CsvSource({
        "org.codehaus.plexus.classworlds.launcher.Launcher -q spring-boot:run, true",
        "org.codehaus.plexus.classworlds.launcher.Launcher clean verify, true",
        "org.codehaus.plexus.classworlds.launcher.Launcher package exec:java, false",
        "org.codehaus.plexus.classworlds.launcher.Launcher jetty:run, false",
        "org.gradle.launcher.daemon.bootstrap.GradleDaemon 8.14, true",
        "/app/gradle/wrapper/gradle-wrapper.jar bootRun, true",
        "worker.org.gradle.process.internal.worker.GradleWorkerMain Gradle Test Executor 1, false",
        "/app/target/surefire/surefirebooter-1.jar, false",
        "com.example.Shop test, false"
    })
    void tellsABuildFromWhatItStarts(String command, boolean onlyBuilds) {
        assertThat(BuildTools.onlyBuilds(command)).isEqualTo(onlyBuilds);
    }
}
