package dev.sonde.http.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.http.request.Request;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AssetsTest {
    private static Pool pool(String... targets) {
        return Pool.of(Stream.of(targets).map(Request::get).toList(), Policy.of("http://localhost:1"));
    }

    @Test
    void assetsAreLeftOutWithTheFlagThatKeepsThem() {
        Pool pool = pool("/a.CSS", "/b.js?v=3", "/c.png;jsessionid=1", "/chart.png?days=90", "/find?q=a.js", "/v1.js/x")
                .withoutAssets();
        assertThat(pool.requests())
                .extracting(Request::label)
                .containsExactly("GET /chart.png?days=90", "GET /find?q=a.js", "GET /v1.js/x");
        assertThat(pool.dropped()).hasSize(3).allMatch(dropped -> dropped.why().contains("--keep-assets"));
        assertThatThrownBy(() -> pool("/a.css").withoutAssets()).hasMessageContaining("--keep-assets");
    }
}
