package dev.sonde.profile;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MethodTest {
    @ParameterizedTest
    @CsvSource({
        "a/B$$Lambda$14/0x0000000800c03000,run,a.B$$Lambda.run",
        "a.B$$Lambda/0x00007f01,run,a.B$$Lambda.run",
        "jdk.proxy2.$Proxy31,get,jdk.proxy.$Proxy.get",
        "a.GeneratedMethodAccessor12,invoke,a.GeneratedMethodAccessor.invoke",
        "a.B$$SpringCGLIB$$0,get,a.B$$SpringCGLIB.get",
        "a.B,lambda$get$9a3c1f2e$1,a.B.lambda$get$1",
        "org/h2/B$1,lambda$get$0,org.h2.B$1.lambda$get$0"
    })
    void generatedNamesLoseOnlyWhatChangesBetweenRuns(String owner, String name, String stable) {
        assertThat(Method.ofJava(owner, name, "").qualifiedName()).isEqualTo(stable);
    }
}
