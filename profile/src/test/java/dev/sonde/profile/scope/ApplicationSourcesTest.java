package dev.sonde.profile.scope;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplicationSourcesTest {
    @ParameterizedTest
    @CsvSource({
        "a.B,/app/classes/,true",
        "com.shop.Cart,/app/shop.jar,true",
        "com.google.gson.Gson,/app/shop.jar,false",
        "com.shop.shaded.gson.Gson,/app/shop.jar,false",
        "com.shop.Lib,/app/lib.jar,false",
        "a.B,/app/x.jar/!BOOT-INF/classes/!/,true",
        "a.B,/app/x.jar/!BOOT-INF/lib/y.jar!/,false",
        "org.hibernate.tutorial.Main,/app/classes/,true",
        "com.shop.Cart$$SpringCGLIB$$0,/app/classes/,false",
        "org.springframework.boot.loader.launch.JarLauncher,/app/,false",
        "a.B,'',false"
    })
    void tellsTheApplicationFromItsDependencies(String className, String source, boolean application) {
        ApplicationSources origins = new ApplicationSources("com.shop.Main");
        origins.notice("com.shop.Main", "/app/shop.jar");
        assertThat(origins.isApplication(className, source)).isEqualTo(application);
    }

    @ParameterizedTest
    @CsvSource({
        "shop.Main,shop.Cart,true",
        "shop.Main,org.hibernate.Session,false",
        "shop.Main,org.h2.Driver,false",
        "org.h2.tools.Server,org.h2.Driver,true",
        "io.vertx.core.Launcher,com.shop.Cart,true",
        "io.vertx.core.Launcher,io.vertx.core.Vertx,false",
        "org.springframework.samples.Main,org.springframework.samples.Owner,true",
        "org.springframework.samples.Main,org.springframework.web.Servlet,false"
    })
    void findsTheApplicationInAJarThatHoldsItsDependenciesToo(String main, String className, boolean application) {
        ApplicationSources sources = new ApplicationSources(main);
        sources.notice(main, "/app/all.jar");

        assertThat(sources.isApplication(className, "/app/all.jar")).isEqualTo(application);
    }
}
