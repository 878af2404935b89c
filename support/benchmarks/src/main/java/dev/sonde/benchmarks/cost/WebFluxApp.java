package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.Timing;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** The system tests' WebFlux application with one more route, built in a copy that serves until a source changes. */
final class WebFluxApp {
    static final String MAIN_CLASS = "stacks.SpringWebFluxApp";
    private static final String MODULE = "spring-webflux";

    private WebFluxApp() {}

    static String classPath(Checkout checkout) throws IOException, InterruptedException {
        Path stacks = checkout.root().resolve("support/system-tests/src/test/stacks");
        Map<Path, Path> sources = new TreeMap<>();
        for (String name : List.of("pom.xml", "shared", MODULE)) {
            try (Stream<Path> files = Files.walk(stacks.resolve(name))) {
                files.filter(Files::isRegularFile).forEach(file -> sources.put(stacks.relativize(file), file));
            }
        }
        sources.put(
                Path.of(MODULE, "java/stacks/OrderRoutes.java"),
                checkout.root().resolve("support/benchmarks/src/webflux/OrderRoutes.java"));
        CRC32 checksum = new CRC32();
        for (Path file : sources.values()) {
            checksum.update(Files.readAllBytes(file));
        }
        Path copy = checkout.cache("webflux").resolve(Long.toHexString(checksum.getValue()));
        Path module = copy.resolve(MODULE);
        if (!Files.exists(copy.resolve("built"))) {
            for (Map.Entry<Path, Path> source : sources.entrySet()) {
                Path to = copy.resolve(source.getKey());
                Files.createDirectories(to.getParent());
                Files.copy(source.getValue(), to, StandardCopyOption.REPLACE_EXISTING);
            }
            Timing.of(
                    List.of("mvn", "-B", "-q", "-f", module.resolve("pom.xml").toString(), "package"),
                    copy.resolve("maven.log"));
            Files.createFile(copy.resolve("built"));
        }
        return module.resolve("target/classes") + File.pathSeparator + module.resolve("target/dependency/*");
    }
}
