package dev.sonde.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.sonde.system.harness.Build;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each module, which owns the package {@code dev.sonde.MODULE}, and its arrows. It may use all that they lead to. */
    private static final Map<String, Set<String>> ARROWS = Map.ofEntries(
            Map.entry("api", Set.of()),
            Map.entry("wire", Set.of()),
            Map.entry("agent", Set.of("wire")),
            Map.entry("common", Set.of()),
            Map.entry("http", Set.of("common", "wire")),
            Map.entry("profile", Set.of("common", "wire")),
            Map.entry("record", Set.of("profile")),
            Map.entry("diff", Set.of("profile")),
            Map.entry("search", Set.of("http", "record")),
            Map.entry("fleet", Set.of("diff")),
            Map.entry("vertical", Set.of("profile")),
            Map.entry("mine", Set.of("profile")),
            Map.entry("diagnose", Set.of("search", "vertical", "mine")),
            Map.entry("report", Set.of("diagnose", "fleet")),
            Map.entry("examples", Set.of("common")),
            Map.entry("app", Set.of("report", "examples")),
            Map.entry("cli", Set.of("app")));

    /** These run in the user's JVM, or face the user. */
    private static final String[] MAY_PRINT = {"dev.sonde.agent..", "dev.sonde.cli.."};

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(ARROWS.keySet().stream()
                    .map(module -> module.equals("examples") ? "support/examples" : module)
                    .map(folder -> Build.ROOT.resolve(folder).resolve("target/classes"))
                    .toList());

    @Test
    void modulesFollowTheArrows() {
        assertThat(CLASSES).isNotEmpty().allSatisfy(type -> assertThat(ARROWS).containsKey(module(type)));
        assertThat(CLASSES.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
                .filteredOn(use -> !isAllowed(use.getOriginClass(), use.getTargetClass()))
                .isEmpty();
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.sonde.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyTheCommandLinePrintsOrParsesFlags() {
        noClasses()
                .that()
                .resideOutsideOfPackages(MAY_PRINT)
                // It is a program of its own, which runs as the target of a search.
                .and()
                .haveNameNotMatching(".*\\.MethodServer(\\$.*)?")
                .should(ACCESS_STANDARD_STREAMS)
                .check(CLASSES);
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.sonde.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(CLASSES);
    }

    @Test
    void oneNameMeansOneClass() {
        assertThat(CLASSES.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    private static boolean isAllowed(JavaClass from, JavaClass to) {
        return !to.getPackageName().startsWith("dev.sonde.") || reaches(module(from), module(to));
    }

    private static boolean reaches(String from, String to) {
        return from.equals(to) || ARROWS.get(from).stream().anyMatch(next -> reaches(next, to));
    }

    private static String module(JavaClass type) {
        return type.getPackageName().replaceFirst("^dev\\.sonde\\.(\\w+).*", "$1");
    }
}
