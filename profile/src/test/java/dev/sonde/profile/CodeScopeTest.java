package dev.sonde.profile;

import static dev.sonde.profile.summary.Stacks.method;
import static dev.sonde.profile.summary.Stacks.stack;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.wire.CodeOrigin;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CodeScopeTest {
    private static final Stack QUERY = stack(
            "org.apache.catalina.Valve.invoke:1",
            "com.shop.Orders.list:2",
            "com.shop.Store$$SpringCGLIB.find:3",
            "org.hibernate.Loader.load:4",
            "java.util.HashMap.get:5");
    private static final Stack PARSE =
            stack("com.shop.Pages.clean:1", "org.jsoup.Tokeniser.read:2", "java.lang.String.charAt:3");

    private static String name(Optional<Frame> frame) {
        return frame.map(one -> one.method().shortName() + ":" + one.line()).orElse("none");
    }

    @Test
    void frameworksAndProxiesPassTheirCostToTheirCaller() {
        assertThat(name(CodeScope.byName().blamed(QUERY))).isEqualTo("Orders.list:2");
        assertThat(CodeScope.byName().blamedAndCallers(QUERY)).containsExactly(3);
    }

    @Test
    void aFrameworkKeepsTheCostOfAStackWithNothingElse() {
        Stack idle =
                stack("org.apache.catalina.Pool.run:1", "org.apache.catalina.Queue.take:2", "sun.misc.Unsafe.park");

        assertThat(name(CodeScope.byName().blamed(idle))).isEqualTo("Queue.take:2");
        assertThat(CodeScope.byName().applicationFrame(idle)).isEmpty();
    }

    @Test
    void aLibraryKeepsItsCostAndTheApplicationsLineLeadsToIt() {
        CodeScope scope = CodeScope.ofApplication(Set.of("com.shop.Pages"));

        assertThat(scope.origin(method("org.jsoup.Tokeniser.read"))).isEqualTo(CodeOrigin.LIBRARY);
        assertThat(name(scope.blamed(PARSE))).isEqualTo("Tokeniser.read:2");
        assertThat(name(scope.applicationFrame(PARSE))).isEqualTo("Pages.clean:1");
    }

    @Test
    void namedPackagesTakeTheBlameWhateverTheyAre() {
        CodeScope scope = CodeScope.byName();

        assertThat(name(scope.including(List.of("com.shop", "org.hibernate")).blamed(QUERY)))
                .isEqualTo("Loader.load:4");
        assertThat(name(scope.including(List.of("java.util")).blamed(QUERY))).isEqualTo("HashMap.get:5");
        assertThat(name(scope.including(List.of("com.shop")).blamed(QUERY))).isEqualTo("Orders.list:2");
        assertThat(name(scope.including(List.of("com.sho")).blamed(QUERY))).isEqualTo("none");
    }

    @Test
    void whereAClassCameFromGoesBeforeItsName() {
        Stack stack = stack("org.hibernate.tutorial.Events.list:1", "org.hibernate.Loader.load:2");

        assertThat(name(CodeScope.byName().blamed(stack))).isEqualTo("Loader.load:2");
        assertThat(name(CodeScope.ofApplication(Set.of("org.hibernate.tutorial.Events"))
                        .blamed(stack)))
                .isEqualTo("Events.list:1");
    }

    @Test
    void aClassThatScalaCompiledIsNoProxy() {
        assertThat(CodeScope.byName().isApplication(method("com.shop.Cart$$anonfun$1.apply")))
                .isTrue();
    }
}
