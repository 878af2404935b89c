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
    /** Each module, which owns the package {@code dev.sonde.MODULE}, and the modules that it may use. */
    private static final Map<String, Set<String>> ARROWS = Map.ofEntries(
            Map.entry("api", Set.of()),
            Map.entry("wire", Set.of()),
            Map.entry("agent", Set.of("wire")),
            Map.entry("core", Set.of("wire")),
            Map.entry("search", Set.of("core", "wire")),
            Map.entry("fleet", Set.of("core", "wire")),
            Map.entry("vertical", Set.of("core", "wire")),
            Map.entry("mine", Set.of("core")),
            Map.entry("examples", Set.of("core")),
            Map.entry("explorer", Set.of("search", "fleet", "vertical", "mine", "core")),
            Map.entry("cli", Set.of("explorer", "search", "fleet", "vertical", "mine", "examples", "core", "wire")));

    private static final String[] SILENT = {
        "dev.sonde.core..",
        "dev.sonde.search..",
        "dev.sonde.fleet..",
        "dev.sonde.vertical..",
        "dev.sonde.mine..",
        "dev.sonde.report.page..",
        "dev.sonde.examples.."
    };

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(ARROWS.keySet().stream()
                    .map(module -> Build.ROOT.resolve(module).resolve("target/classes"))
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
    void analysesNeitherPrintNorParseFlags() {
        noClasses()
                .that()
                .resideInAnyPackage(SILENT)
                .should(ACCESS_STANDARD_STREAMS)
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAnyPackage(SILENT)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(CLASSES);
    }

    private static boolean isAllowed(JavaClass from, JavaClass to) {
        return !to.getPackageName().startsWith("dev.sonde.")
                || module(from).equals(module(to))
                || ARROWS.get(module(from)).contains(module(to));
    }

    private static String module(JavaClass type) {
        return type.getPackageName().replaceFirst("^dev\\.sonde\\.(\\w+).*", "$1");
    }
}
