package dev.sonde.app.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class QuotedLogTest {
    @Test
    void aMessageThatQuotesTheLogLosesItsSecretsAndNothingElse() {
        LogSecrets secrets = new LogSecrets();
        secrets.addValues(List.of("gr\u00fcn-und-geheim"));

        assertThat(secrets.hideIn("Caf\u00e9: no user for gr\u00fcn-und-geheim"))
                .isEqualTo("Caf\u00e9: no user for ***");
    }
}
