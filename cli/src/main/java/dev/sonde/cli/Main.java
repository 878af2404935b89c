package dev.sonde.cli;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The entry point, and the list of commands. */
@Command(
        name = "sonde",
        description = "Finds out why a JVM application is slow.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        subcommands = {
            SearchCommand.class,
            RequestsCommand.class,
            ReplayCommand.class,
            RecordCommand.class,
            TopCommand.class,
            ExplainCommand.class,
            MetricsCommand.class,
            SpecCommand.class,
            PerturbationCommand.class,
            ExportCommand.class,
            ViewCommand.class,
            ReportCommand.class,
            DiffCommand.class,
            DemoCommand.class,
            DoctorCommand.class,
            AgentPathCommand.class,
        })
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    /** Tests run commands through this, after {@code setOut} and {@code setErr}. */
    static CommandLine commandLine() {
        return configure(new CommandLine(new Main()));
    }

    static CommandLine configure(CommandLine line) {
        line.setExpandAtFiles(false)
                .setPosixClusteredShortOptionsAllowed(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpAutoWidth(false)
                .setUsageHelpWidth(100)
                .registerConverter(Duration.class, new DurationConverter())
                .setParameterExceptionHandler((failure, args) -> Failures.usage(failure))
                .setExecutionExceptionHandler((failure, command, parsed) -> Failures.report(failure, command))
                .setExecutionStrategy(Failures::execute);
        TargetOptions.claimDoubleDash(line);
        return line;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "sonde " + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
