package dev.sonde.http.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CookieJarTest {
    private static String sentAfter(String setCookie) {
        CookieJar jar = new CookieJar();
        jar.store(setCookie, "/app/login");
        return jar.header("/orders", List.of("id=recorded"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Expires=Session",
                "Expires=",
                "Expires=0",
                "Expires=2099-01-01T00:00:00Z",
                "Expires=Thu, 31 Feb 2001 00:00:00 GMT",
                "Expires=Thursday, 1 January 2099 0:0:0 UTC",
                "Expires=Thu Jan  1 00:00:00 2099",
                "Expires=Fri, 31 Dec 9999 23:59:59 GMT",
                "Expires=Thu, 01 Jan 1970 00:00:00 GMT; Max-Age=3600",
                "Max-Age=soon",
                "Max-Age=3600.5",
                "Max-Age=99999999999999999999999",
                "Max-Age=0; max-age=3600",
                "Version=x; Partitioned; SameSite=None; Priority=High, other=1; ; =",
                "Domain=..shop_1.example:80; Domain=; Secure",
                "Comment=\"open"
            })
    void anOddAttributeCostsNeitherTheCookieNorItsPath(String attributes) {
        assertThat(sentAfter("id=7; " + attributes + "; Path=/")).isEqualTo("id=7");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Max-Age=0",
                "Max-Age=-1",
                "Max-Age=0; Expires=Thu, 01 Jan 2099 00:00:00 GMT",
                "Max-Age=x; EXPIRES = Thu, 01-Jan-70 00:00:01 GMT",
                "expires=Thu Jan  1 00:00:00 1970; Expires=never"
            })
    void aDeletionHolds(String attributes) {
        assertThat(sentAfter("id=; Path=/; " + attributes)).isEmpty();
    }

    @Test
    void theValueStaysAsWrittenAndTheLastPathHolds() {
        assertThat(sentAfter(" id = \"a, b=c\" ; Path=/other; Path=\"/\"")).isEqualTo("id=\"a, b=c\"");
        assertThat(sentAfter("id=7; Path=/; Path=orders")).isEqualTo("id=recorded");
    }
}
