package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.RESULT;
import static dev.sonde.agent.hook.Operand.THIS;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
import java.util.List;

/**
 * R2DBC's drivers, by their shape, and Spring's DatabaseClient. A driver tells only the statement's subscribers when it
 * has finished, so a statement is timed only where Spring holds a connection for it.
 */
public final class R2dbc extends Client {
    private static final String SPRING = "springframework/r2dbc/core/";
    private static final String WITH_SQL = "\\(Ljava/lang/String;\\)L.*";

    private static final List<HookPoint> IN_DRIVERS = List.of(
            exit("createStatement", WITH_SQL + "Statement;", Hook.PREPARE, RESULT)
                    .with(parameter(0)),
            entry("add", WITH_SQL + "Batch;", Hook.BATCH, THIS).with(parameter(0)),
            around("execute", "\\(\\)L.*/(Publisher|Flux);", Hook.R2DBC_EXECUTE, THIS));

    private static final ClassValue<Boolean> STATEMENTS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            boolean found = type.getName().endsWith("r2dbc.spi.Statement")
                    || type.getName().endsWith("r2dbc.spi.Batch")
                    || (type.getSuperclass() != null && get(type.getSuperclass()));
            for (Class<?> implemented : type.getInterfaces()) {
                found |= get(implemented);
            }
            return found;
        }
    };

    R2dbc() {
        in(
                SPRING + "ResultFunction",
                exit("<init>", ANY, Hook.OUTCALL_BUILT, THIS),
                around("apply", ANY, Hook.R2DBC_QUERY, THIS));
        in(
                SPRING + "DefaultDatabaseClient$ConnectionCloseHolder",
                exit("<init>", ANY, Hook.R2DBC_CONNECTION, THIS),
                entry("close", ANY, Hook.OUTCALL_ENDS, THIS));
    }

    /** Drivers have the word in their package's name. */
    public static List<HookPoint> pointsOfDriver(String className) {
        return className.contains("r2dbc") ? IN_DRIVERS : List.of();
    }

    /** Whether the object is a statement or a batch. */
    public static boolean isStatement(Object object) {
        return STATEMENTS.get(object.getClass());
    }
}
