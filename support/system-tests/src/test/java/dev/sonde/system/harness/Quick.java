package dev.sonde.system.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/**
 * Marks a test that {@code ./check} runs without {@code --all}. There is about one for each mechanism. It may need nothing
 * but the running JDK, and must pass on a machine with no free processor.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Tag("quick")
public @interface Quick {}
