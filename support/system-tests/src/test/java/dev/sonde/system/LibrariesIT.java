package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.benchmarks.fleet.Uploader;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.fleet.server.Collector;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.target.AgentSetup;
import dev.sonde.record.target.Attach;
import dev.sonde.record.target.Target;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.SubjectClasses;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import subjects.hosts.Linker;

/** Published libraries verify and pass their own tests with probes in them. */
class LibrariesIT {
    private static final Pattern WELL_KNOWN = Pattern.compile(
            "(guava|jackson-core|jackson-databind|jetty-server|jetty-util|jetty-io|jetty-http|jsoup|kotlin-stdlib|picocli|protobuf-javalite|snakeyaml|"
                    + "commons-io|commons-codec|commons-lang3|commons-logging|antlr4-runtime|asm|h2|okhttp|okio-jvm|httpclient|httpcore|spring-context|"
                    + "tomcat-embed-core|netty-buffer|netty-common|slf4j-api)(-\\d.*)?\\.jar");

    @TempDir
    Path folder;

    private static List<Path> wellKnownJars() throws IOException {
        Map<String, Path> byName = new TreeMap<>();
        List<Path> all = new ArrayList<>();
        try (Stream<Path> own = Files.list(Build.ROOT.resolve("cli/target/sonde/lib"))) {
            own.forEach(all::add);
        }
        for (String server : List.of("clients", "tomcat11", "vertx")) {
            all.addAll(SubjectClasses.serverJars(server));
        }
        for (Path jar : all) {
            Matcher name = WELL_KNOWN.matcher(jar.getFileName().toString());
            if (name.matches()) {
                byName.putIfAbsent(name.group(1), jar);
            }
        }
        return List.copyOf(byName.values());
    }

    /** By class and name, as a plan takes them. */
    private static Set<String> methodsOf(List<Path> jars) throws IOException {
        Set<String> methods = new TreeSet<>();
        for (Path jar : jars) {
            try (JarFile file = new JarFile(jar.toFile())) {
                for (JarEntry entry : Collections.list(file.entries())) {
                    if (entry.getName().endsWith(".class") && !entry.getName().contains("-")) {
                        ClassNode type = new ClassNode();
                        new ClassReader(file.getInputStream(entry)).accept(type, ClassReader.SKIP_CODE);
                        type.methods.forEach(method -> methods.add(type.name.replace('/', '.') + "." + method.name));
                    }
                }
            }
        }
        return methods;
    }

    private static Child linker(String options, List<Path> jars) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Jdks.java().toString(),
                "-XX:TieredStopAtLevel=1",
                "-javaagent:" + Build.AGENT_JAR + options,
                "-cp",
                Checkout.home(Linker.class).toString(),
                Linker.class.getName()));
        jars.forEach(jar -> command.add(jar.toString()));
        Child linker = Child.start(command);
        linker.awaitStderr(Pattern.compile("ready"));
        return linker;
    }

    private List<String> link(Child linker, String name) throws Exception {
        linker.type(folder.resolve(name) + "\n");
        linker.awaitStderr(Pattern.compile("wrote .*" + name));
        return Files.readAllLines(folder.resolve(name));
    }

    @Test
    void everyClassVerifiesWithEveryProbe() throws Exception {
        List<Path> jars = wellKnownJars();
        List<String> bare = Linker.link(jars.stream().map(Path::toString).toArray(String[]::new));
        long linked = bare.stream().filter(line -> line.contains(" has ")).count();
        assertThat(jars).hasSizeGreaterThan(20);
        assertThat(linked).isGreaterThan(9000);
        Wire.Plan hooksAndCounts = Wire.Plan.newBuilder()
                .setCountCalls(true)
                .setCountBranches(true)
                .setOutcalls(true)
                .addAllMetrics(List.of("library.jdbc.time", "library.pool.wait"))
                .addAllUseCaseMethods(methodsOf(jars))
                .build();

        for (Wire.Plan plan :
                List.of(hooksAndCounts, Wire.Plan.newBuilder().setFlow(true).build())) {
            try (Child linker = linker("", jars);
                    Target target = Attach.to(linker.pid(), AgentSetup.of(Build.AGENT_JAR))) {
                AgentSession session = AgentSession.start(target.endpoint(), plan);
                if (plan.getFlow()) {
                    session.enter(Wire.Phase.newBuilder().setCounting(true).build());
                }

                assertThat(link(linker, "planned")).isEqualTo(bare);

                assertThat(session.collect().report().getClassesCount()).isGreaterThanOrEqualTo((int) linked);
                assertThat(session.skipped()).allMatch(one -> one.getWhy().startsWith("probes would take it past"));
                session.abandon();
            }
        }
        try (Collector collector = Uploader.quietCollector(folder.resolve("data"));
                Child linker = linker("=app=a,release=1,slice=100%,server=" + collector.url(), jars)) {
            assertThat(link(linker, "sliced")).isEqualTo(bare);
        }
    }

    /** The system property {@code sonde.lang3} chooses other test classes; {@code .*Test} is all, and takes minutes. */
    @Test
    void commonsLangsOwnTestsEndAlike() throws Exception {
        Path recording = folder.resolve("run.sonde");

        Map<String, String> bare = testResults("bare", "-Dbare");
        Map<String, String> probed = testResults(
                "probed", "-javaagent:" + Build.AGENT_JAR + "=count=true,include=org.apache.commons,file=" + recording);

        System.out.println(bare.size() + " tests, " + Collections.frequency(bare.values(), "passed") + " passed");
        assertThat(Collections.frequency(bare.values(), "passed")).isGreaterThan(2000);
        assertThat(probed).isEqualTo(bare);
        assertThat(new Recorded(recording).calls.keySet()).anyMatch(name -> name.endsWith(" StringUtils.isEmpty"));
    }

    private Map<String, String> testResults(String name, String flag) throws Exception {
        List<Path> jars = SubjectClasses.serverJars("lang3");
        Path reports = folder.resolve(name);
        String classes = System.getProperty(
                "sonde.lang3",
                ".*lang3\\.((builder|exception|function|math|mutable|reflect|stream|tuple)\\..*|(Array|Class|Object|Serialization|String)Utils.*)Test");
        try (Child tests = Child.start(List.of(
                Jdks.java().toString(),
                flag,
                "-XX:TieredStopAtLevel=1",
                "-Xmx512m",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-cp",
                SubjectClasses.join(jars),
                "org.junit.platform.console.ConsoleLauncher",
                "execute",
                "--scan-classpath="
                        + jars.stream()
                                .filter(jar -> jar.endsWith("commons-lang3-tests.jar"))
                                .findFirst()
                                .orElseThrow(),
                "--include-classname=" + classes,
                "--include-engine=junit-jupiter",
                "--details=none",
                "--reports-dir=" + reports))) {
            tests.finish();
        }
        Map<String, String> results = new TreeMap<>();
        for (Element test : Jsoup.parse(
                        reports.resolve("TEST-junit-jupiter.xml").toFile(),
                        "UTF-8",
                        "",
                        org.jsoup.parser.Parser.xmlParser())
                .select("testcase")) {
            Element trouble = test.selectFirst("failure, error, skipped");
            results.put(
                    test.attr("classname") + "." + test.attr("name"), trouble == null ? "passed" : trouble.tagName());
        }
        return results;
    }
}
