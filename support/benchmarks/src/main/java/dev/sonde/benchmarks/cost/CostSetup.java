package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.examples.MavenJars;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * What all sides share.
 *
 * @param jdk the home of the JDK that hosts run on
 * @param jvmFlags for every host
 * @param scale multiplies the lengths of the warm-up, of the measurement and of the idle watch
 */
record CostSetup(Checkout checkout, Path jdk, List<String> jvmFlags, double scale) {
    Path jar(MavenJars.Artifact artifact) throws IOException, InterruptedException {
        return new MavenJars(checkout.cache("jars")).fetch(artifact);
    }

    String tool(String name) {
        return jdk.resolve("bin").resolve(name).toString();
    }

    Checkout sonde(Mode mode) {
        return mode.checkout().map(Checkout::new).orElse(checkout);
    }

    int scaled(int count) {
        return (int) Math.max(1, Math.round(count * scale));
    }
}
