package dev.sonde.system.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.junit.jupiter.params.support.ParameterDeclarations;

/** Gives a parameterized test each of these JDK versions, or in a quick run only the version of the running JDK. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ArgumentsSource(OnJdks.Versions.class)
public @interface OnJdks {
    int[] value();

    final class Versions implements ArgumentsProvider {
        @Override
        public Stream<Arguments> provideArguments(ParameterDeclarations parameters, ExtensionContext context) {
            return Arrays.stream(context.getRequiredTestMethod()
                            .getAnnotation(OnJdks.class)
                            .value())
                    .map(Jdks::unlessQuick)
                    .distinct()
                    .mapToObj(Arguments::of);
        }
    }
}
