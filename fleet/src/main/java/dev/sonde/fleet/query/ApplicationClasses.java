package dev.sonde.fleet.query;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.wire.KnownCode;
import dev.sonde.wire.Packages;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds an application that lives in a framework's or a library's package. Uploads do not say where classes came from.
 * But the agent knows it when it chooses the line that called a statement or another server, so the package of such a
 * line is the application's, whatever its name.
 */
final class ApplicationClasses {
    private ApplicationClasses() {}

    /** Empty if names alone tell the application. */
    static Set<String> of(SegmentQueries queries) {
        CodeScope byName = CodeScope.byName();
        List<String> packages = StoredStacks.of(queries, "'sql', 'http'").values().stream()
                .flatMap(stack -> stack.frames().stream())
                .map(Frame::method)
                .filter(method -> byName.includes(method) && !byName.isApplication(method))
                .map(method ->
                        method.owner().substring(0, Math.max(0, method.owner().lastIndexOf('.'))))
                .distinct()
                .toList();
        if (packages.isEmpty()) {
            return Set.of();
        }
        Packages calling = new Packages(packages);
        return queries.names().methods().stream()
                .filter(method -> byName.isApplication(method)
                        || (calling.contains(method.owner()) && !KnownCode.isGenerated(method.owner())))
                .map(Method::owner)
                .collect(Collectors.toSet());
    }
}
