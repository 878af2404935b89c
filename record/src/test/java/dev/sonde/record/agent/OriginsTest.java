package dev.sonde.record.agent;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OriginsTest {
    @ParameterizedTest
    @CsvSource({
        "a.B,/app/classes/,true",
        "com.shop.Cart,/app/shop.jar,true",
        "com.google.gson.Gson,/app/shop.jar,false",
        "com.shop.shaded.gson.Gson,/app/shop.jar,false",
        "com.shop.Lib,/app/lib.jar,false",
        "a.B,/app/x.jar/!BOOT-INF/classes/!/,true",
        "a.B,/app/x.jar/!BOOT-INF/lib/y.jar!/,false",
        "a.B,'',false"
    })
    void tellsTheApplicationFromItsDependencies(String className, String source, boolean application) {
        Origins origins = new Origins("com.shop.Main");
        origins.notice("com.shop.Main", "/app/shop.jar");
        assertThat(origins.isApplication(className, source)).isEqualTo(application);
    }
}
