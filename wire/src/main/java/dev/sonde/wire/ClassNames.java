package dev.sonde.wire;

import java.util.regex.Pattern;

/** What the agent and the tool both tell from a class's binary name. */
public final class ClassNames {
    private static final Pattern PLATFORM = Pattern.compile(
            "(java|jdk|sun|com\\.sun\\.(?!jersey|xml|mail|faces|jna)\\w+|javax\\.(crypto|net|security|management|naming"
                    + "|sql|xml|swing|imageio|script|tools)|one\\.profiler|dev\\.sonde\\.(agent|api))\\..*");

    /** Drivers, pools, mappers, HTTP clients and what wraps them; and generated proxies. */
    private static final Pattern PLUMBING = Pattern.compile(
            "(?:javax|jakarta|kotlinx?|scala|groovy|reactor|feign|okhttp3|okio|retrofit2|oracle|slick|software\\.amazon"
                    + "|org\\.(?:hibernate|springframework|postgresql|h2|hsqldb|mariadb|sqlite|duckdb|jooq|jdbi|mybatis|flywaydb|jboss|glassfish|aspectj|jetbrains\\.exposed"
                    + "|eclipse\\.(?:persistence|jetty)|codehaus\\.groovy|apache\\.(?:hc|http|ibatis|commons|tomcat|catalina|coyote|derby|openjpa|cxf))"
                    + "|com\\.(?:zaxxer|mysql|mchange|p6spy|querydsl|amazonaws|clickhouse|microsoft\\.sqlserver|ibm\\.db2|alibaba\\.druid|fasterxml|baomidou)"
                    + "|io\\.(?:micrometer|opentelemetry|agroal|ebean|quarkus|micronaut|netty|vertx|ktor|trino\\.jdbc|github\\.resilience4j)|net\\.(?:ttddyy|bytebuddy))\\..*"
                    + "|.*(?:\\$\\$|\\$HibernateProxy|\\$Proxy\\d).*");

    private ClassNames() {}

    /** Whether a call to a database or another server only passes through it, so that its caller is the one to name. */
    public static boolean isPlumbing(String name) {
        return isPlatform(name) || PLUMBING.matcher(name).matches();
    }

    /** Whether users cannot change it: it is the JDK's or Sonde's own, or with an empty name native code. */
    public static boolean isPlatform(String name) {
        return name.isEmpty() || PLATFORM.matcher(name).matches();
    }
}
