package dev.sonde.mine.code;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Method;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The code of the included methods, read when it is first asked for. */
final class MethodBodies {
    /** The classes whose files could not be parsed. */
    final Set<String> unreadable = new TreeSet<>();

    private final Map<String, ByteBuffer> recorded;
    private final ClassPath classPath;
    private final CodeScope included;
    private final Map<String, Map<Method, MethodBody>> byClass = new HashMap<>();

    MethodBodies(Map<String, ByteBuffer> recorded, ClassPath classPath, List<String> includes) {
        this.recorded = recorded;
        this.classPath = classPath;
        this.included = CodeScope.everything().including(includes);
    }

    @Nullable
    MethodBody of(Method method) {
        return byClass.computeIfAbsent(method.owner(), owner -> included.includes(method) ? read(owner) : Map.of())
                .get(method);
    }

    private Map<Method, MethodBody> read(String owner) {
        Optional<byte[]> file = Optional.ofNullable(recorded.get(owner))
                .map(buffer -> {
                    byte[] bytes = new byte[buffer.remaining()];
                    buffer.duplicate().get(bytes);
                    return bytes;
                })
                .or(() -> classPath.find(owner, !included.packages().isEmpty()));
        try {
            return file.map(MethodBody::allOf).orElse(Map.of());
        } catch (RuntimeException e) {
            unreadable.add(owner);
            return Map.of();
        }
    }
}
