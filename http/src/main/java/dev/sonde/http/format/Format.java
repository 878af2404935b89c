package dev.sonde.http.format;

import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.annotation.EnumNaming;

/** The kinds of file that requests come from. */
@EnumNaming(EnumNamingStrategies.KebabCaseStrategy.class)
public enum Format {
    URL_LIST("URL list"),
    HAR("HAR file"),
    OPENAPI("OpenAPI description"),
    POSTMAN_COLLECTION("Postman collection"),
    POSTMAN_ENVIRONMENT("Postman environment"),
    JMETER("JMeter plan"),
    CURL("curl commands"),
    ACCESS_LOG("access log");

    private final String label;

    Format(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
