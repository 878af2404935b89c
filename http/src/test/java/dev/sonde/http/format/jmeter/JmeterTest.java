package dev.sonde.http.format.jmeter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.InputException;
import dev.sonde.http.files.RequestFolder;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JmeterTest extends RequestFolder {
    private static String plan(String... elements) {
        return "<?xml version='1.0'?><jmeterTestPlan><hashTree><TestPlan/><hashTree>" + String.join("", elements)
                + "</hashTree></hashTree></jmeterTestPlan>";
    }

    private static String text(String name, String value) {
        return "<stringProp name='" + name + "'>" + value + "</stringProp>";
    }

    private static String argument(String name, String value) {
        return "<elementProp>" + text("Argument.name", name) + text("Argument.value", value)
                + "<boolProp name='HTTPArgument.always_encode'>true</boolProp></elementProp>";
    }

    private static String sampler(String method, String path, String arguments) {
        return "<HTTPSamplerProxy>" + text("HTTPSampler.method", method) + text("HTTPSampler.path", path)
                + "<elementProp name='HTTPsampler.Arguments'><collectionProp name='Arguments.arguments'>" + arguments
                + "</collectionProp></elementProp></HTTPSamplerProxy>";
    }

    private static String header(String value) {
        return "<HeaderManager><collectionProp name='HeaderManager.headers'><elementProp>" + text("Header.name", "X-A")
                + text("Header.value", value) + "</elementProp></collectionProp></HeaderManager>";
    }

    @Test
    void defaultsHeadersAndVariablesHoldInTheirScope() throws IOException {
        save("rows.csv", "word;n\r\n\"a;b\";7\r\n");
        List<Request> requests = requests(plan(
                sampler("GET", "/a/${n}", argument("q", "${word}")),
                "<hashTree>",
                header("inner"),
                "</hashTree>",
                sampler("POST", "b", argument("q", "${__Random(3,9)} x")),
                sampler("PUT", "https://other/c", argument("", "{\"a\":\"\\${n}\"}")),
                header("outer"),
                "<CSVDataSet>" + text("filename", "rows.csv") + text("delimiter", ";") + "</CSVDataSet>",
                "<Arguments><collectionProp name='Arguments.arguments'>" + argument("host", "${__P(host, h)}")
                        + "</collectionProp></Arguments>",
                "<ConfigTestElement>" + text("HTTPSampler.domain", "${host}")
                        + "<intProp name='HTTPSampler.port'>81</intProp></ConfigTestElement>"));
        assertThat(lines(requests))
                .containsExactly("GET http://h:81/a/7?q=a%3Bb", "POST http://h:81/b", "PUT https://other/c");
        assertThat(requests)
                .extracting(request -> request.header("X-A").orElseThrow())
                .containsExactly("inner", "outer", "outer");
        assertThat(requests).extracting(RequestFolder::body).containsExactly("", "q=3%20x", "{\"a\":\"${n}\"}");
        assertThat(requests).allMatch(request -> request.placeholders().isEmpty());
    }

    @Test
    void unknownAndDisabledElementsAreListedAndTheRestIsRead() throws IOException {
        ReadRequests reading = read(plan(
                "<com.example.Plugin testname='odd'/><hashTree/><ConstantTimer/><hashTree/>",
                "<LoopController enabled='false'/><hashTree>",
                sampler("GET", "/off", ""),
                "</hashTree>",
                sampler("GET", "/on", "")));
        assertThat(lines(reading.content().requests())).containsExactly("GET /on");
        assertThat(reading.listed()).extracting(ReadRequests.Listed::disabled).containsExactly(true, false);
        assertThat(reading.content().skipped())
                .hasSize(2)
                .asString()
                .contains("com.example.Plugin \"odd\"", "disabled");
    }

    @Test
    void aPlansVariableNeverReadsTheEnvironmentByItsOwnName() throws IOException {
        ReadRequests reading = read(plan(sampler("GET", "/${HOME}", argument("password", "${password}"))));
        Request sent = new Placeholders(Map.of("HOME", "no", "password", "no", "SONDE_PASSWORD", "a&b"))
                .fill(reading.content().requests().get(0));
        assertThat(sent.url()).isEqualTo("/1?password=a%26b");
        assertThat(reading.notes()).hasSize(2);
    }

    @Test
    void refusesEntitiesAndEndlessNesting() throws IOException {
        String entity = "<!DOCTYPE a [<!ENTITY x SYSTEM '"
                + save("other", "text").toUri() + "'>]><jmeterTestPlan>&x;</jmeterTestPlan>";
        assertThatThrownBy(() -> read(entity))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("DOCTYPE");
        assertThatThrownBy(() -> read(plan("<hashTree>".repeat(9999), "</hashTree>".repeat(9999))))
                .isInstanceOf(InputException.class);
    }

    @Test
    void aWriteWithAVariableWithoutAValueIsListedAndNotSent() throws IOException {
        ReadRequests reading = read(plan(
                sampler("GET", "/orders/${id}", ""),
                sampler("DELETE", "/orders/${id}", ""),
                sampler("POST", "/pay", argument("order", "${__digest(MD5,a)}")),
                sampler("POST", "/orders", argument("_csrf", "${csrf}"))));
        assertThat(lines(reading.content().requests())).containsExactly("GET /orders/1", "POST /orders");
        assertThat(reading.listed())
                .extracting(ReadRequests.Listed::disabled)
                .containsExactly(false, true, true, false);
        assertThat(reading.content().skipped()).hasSize(2).asString().contains("no value for id,", "for __digest,");
    }
}
