package dev.sonde.wire;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CodeHashTest {
    @Test
    void sipHashGivesItsPublishedValues() {
        SipHash hash = new SipHash(0x0706050403020100L, 0x0f0e0d0c0b0a0908L);
        assertThat(hash.of(new byte[0])).isEqualTo(0x726fdb47dd0e0e31L);
        assertThat(hash.of(new byte[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14}))
                .isEqualTo(0xa129ca6149be45e5L);
    }

    @Test
    void idsDependOnTheKeyAndShareTheirClassesBucket() {
        CodeHash hash = new CodeHash("a key of some length");
        long id = hash.ofMethod("a.B", "c", "()V");
        assertThat(id).isPositive().isNotEqualTo(new CodeHash("").ofMethod("a.B", "c", "()V"));
        assertThat(hash.ofMethod("a.B", "c", "(I)V")).isNotEqualTo(id);
        assertThat(CodeHash.bucket(id))
                .isEqualTo(CodeHash.bucket(hash.ofMethod("a.B", "d", "")))
                .isEqualTo(hash.bucketOfClass("a.B"));
    }
}
