package dev.sonde.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProfileInfoTest {
    @Test
    void flagsThatAFileHoldsAreMaskedWhenItIsRead() {
        Map<String, String> stored = Map.of(ProfileInfo.JVM_FLAGS, "-Dx=*** -ea -Ddb.pw=87654329 -Xmx1g");
        assertThat(new ProfileInfo("sonde", 0, 0, List.of(), stored, Map.of(), List.of()).environment())
                .containsEntry(ProfileInfo.JVM_FLAGS, "-Dx=*** -ea -Ddb.pw=*** -Xmx1g");
    }
}
