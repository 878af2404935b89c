package dev.sonde.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SecretShapesTest {
    private final Random random = new Random(1);

    @Test
    void knowsTokensAloneAndInsideOtherText() {
        assertThat(List.of(
                        "eyJhbGciOiJub25lIn0.eyJzdWIiOiJhbm4ifQ.",
                        "Bearer Zk3Qp9xW2mLr8TvB",
                        "/reset/Zk3Qp9xW2mLr8TvB/confirm",
                        "0f3a9c1be27d4856a0c3f19e7b2d6a48",
                        "sk_test_" + "plainwordsonly",
                        "-----BEGIN PRIVATE KEY-----"))
                .allMatch(SecretShapes::looksSecret);
    }

    @Test
    void leavesWordsNumbersIdsAndRepeatedText() {
        assertThat(List.of(
                        "",
                        "12345678901234567890",
                        "how-to-profile-java-17-in-2024",
                        "Samsung-Galaxy-S24-Ultra-256GB",
                        "findOrdersByCustomerIdAndStatus",
                        "geschwindigkeitsbegrenzung",
                        "ASIA-PACIFIC-SALES-REPORT",
                        "ORD-2024-000123-EU",
                        "2024-05-01T10:00:00.000Z",
                        "507f1f77bcf86cd799439011",
                        "01ARZ3NDEKTSV4RRFFQ69G5FAV",
                        "/api/v2/Customers/42/shippingAddresses",
                        "a1".repeat(500),
                        "x".repeat(500)))
                .noneMatch(SecretShapes::looksSecret);
        assertThat(Stream.generate(() -> "/userProfiles/" + new UUID(random.nextLong(), random.nextLong()))
                        .limit(1000))
                .noneMatch(SecretShapes::looksSecret);
    }

    @Test
    void knowsNearlyEveryRandomTokenOf24Bytes() {
        assertThat(knownOf1000(HexFormat.of()::formatHex)).isEqualTo(1000);
        assertThat(knownOf1000(Base64.getEncoder()::encodeToString)).isGreaterThan(990);
        assertThat(knownOf1000(Base64.getUrlEncoder()::encodeToString)).isGreaterThan(990);
    }

    private long knownOf1000(Function<byte[], String> encoding) {
        return Stream.generate(() -> {
                    byte[] bytes = new byte[24];
                    random.nextBytes(bytes);
                    return encoding.apply(bytes);
                })
                .limit(1000)
                .filter(SecretShapes::looksSecret)
                .count();
    }
}
