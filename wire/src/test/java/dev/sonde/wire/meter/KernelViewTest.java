package dev.sonde.wire.meter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.wire.Wire;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class KernelViewTest {
    @Test
    void onlyAnAgentWithTheSameNamespacesAndClockIsReadFromOutside() {
        long asked = System.nanoTime();
        Wire.Hello own = KernelView.describe(Wire.Hello.newBuilder()).build();

        assertThat(KernelView.isShared(own, asked)).isTrue();
        assertThat(KernelView.isShared(own.toBuilder().setNamespaces("pid:[1]").build(), asked))
                .isFalse();
        assertThat(KernelView.isShared(own.toBuilder().setNowNanos(asked - 1).build(), asked))
                .isFalse();
        assertThat(KernelView.isShared(Wire.Hello.getDefaultInstance(), asked)).isFalse();
    }
}
