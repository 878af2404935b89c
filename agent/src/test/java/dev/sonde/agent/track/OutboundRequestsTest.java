package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutboundRequestsTest {
    @ParameterizedTest
    @CsvSource({
        "GET users/v1/ada,GET users/v1/{id}",
        "GET users/profile/ada/posts,GET users/profile/{id}/posts",
        "GET ada/adam,GET ada/adam",
        "GET users/,GET users/"
    })
    void aVariableOfThePresentRequestStaysOutOfTheCallsName(String name, String hidden) {
        assertThat(OutboundRequests.withoutVariables(name, "/profile/ada", "GET /profile/{name}"))
                .isEqualTo(hidden);
    }
}
