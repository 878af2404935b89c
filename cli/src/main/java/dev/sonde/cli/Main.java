package dev.sonde.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.common.Durations;
import dev.sonde.common.InputException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The entry point, and the list of commands. */
@Command(
        name = "sonde",
        description = "Finds out why a JVM application is slow.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  sonde diagnose --pid 4242",
            "  sonde demo",
            "  sonde record --out run.sonde --duration 30s -- java -jar app.jar",
            "  sonde top --help"
        })
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            DiagnoseCommand.class,
            SearchCommand.class,
            RequestsCommand.class,
            ReplayCommand.class,
            RecordCommand.class,
            TopCommand.class,
            ExplainCommand.class,
            MetricsCommand.class,
            SpecCommand.class,
            PerturbationCommand.class,
            MineCommand.class,
            ExportCommand.class,
            ViewCommand.class,
            ReportCommand.class,
            DiffCommand.class,
            ServeCommand.class,
            FleetCommand.class,
            SymbolsCommand.class,
            DemoCommand.class,
            DoctorCommand.class,
            AgentPathCommand.class,
            CompletionCommand.class);

    /** These describe other commands, or read a file that may hold their options. */
    private static final List<Class<?>> USING_OTHERS =
            List.of(SearchCommand.class, ReplayCommand.class, CompletionCommand.class);

    private Main() {}

    public static void main(String[] args) {
        // Numbers go into SQL, files and scripts, where only ASCII digits and a decimal point will do.
        Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
        boolean overview =
                args.length == 1 && List.of("-h", "--help", "-V", "--version").contains(args[0]);
        CommandLine line = overview ? overview() : commandLine(args.length == 0 ? "" : args[0]);
        System.exit(Failures.afterOutput(line.execute(args)));
    }

    /** The commands without their options, which is enough to list them. */
    private static CommandLine overview() {
        CommandLine line = new CommandLine(new Main());
        for (Class<?> type : COMMANDS) {
            Command command = type.getAnnotation(Command.class);
            CommandSpec listed = CommandSpec.create();
            listed.usageMessage().description(command.description());
            line.addSubcommand(command.name(), listed);
        }
        return configure(line);
    }

    /** Tests run commands through this, after {@code setOut} and {@code setErr}. */
    static CommandLine commandLine() {
        return commandLine("");
    }

    /** With only the named command, if there is one: building the others' options would double the start-up time. */
    private static CommandLine commandLine(String name) {
        CommandLine line = new CommandLine(new Main());
        COMMANDS.stream()
                .filter(command -> !USING_OTHERS.contains(command)
                        && command.getAnnotation(Command.class).name().equals(name))
                .findFirst()
                .<List<Class<?>>>map(List::of)
                .orElse(COMMANDS)
                .forEach(line::addSubcommand);
        return configure(line);
    }

    static CommandLine configure(CommandLine line) {
        line.setExpandAtFiles(false)
                .setPosixClusteredShortOptionsAllowed(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpAutoWidth(false)
                .setUsageHelpWidth(100)
                .registerConverter(Duration.class, Main::duration)
                .setParameterExceptionHandler((failure, args) -> Failures.usage(failure))
                .setExecutionExceptionHandler((failure, command, parsed) -> Failures.report(failure, command))
                .setExecutionStrategy(Failures::execute);
        TargetFlags.claimDoubleDash(line);
        return line;
    }

    private static Duration duration(String text) {
        try {
            return Durations.parse(text);
        } catch (InputException e) {
            throw new TypeConversionException(e.getMessage());
        }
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
