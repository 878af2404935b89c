package dev.sonde.record.target;

import dev.sonde.common.Durations;
import dev.sonde.common.Setting;
import dev.sonde.common.TargetException;
import dev.sonde.record.agent.Endpoint;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A command that Sonde started, with all its processes. They end when this is closed, or when Sonde exits. */
public final class Launch implements AutoCloseable {
    /** How long a script may outlast its JVM and still be taken to have ended with it. */
    private static final Duration SCRIPT_LAG = Duration.ofSeconds(1);

    private final LaunchOptions options;
    private final PrivateFolder folder;
    private final @Nullable CommandLog log;
    private final Process process;
    private final ProcessFamily family;
    private final Optional<Process> watchdog;
    private final ExitHook exitHook;
    private boolean closed;

    private Launch(LaunchOptions options, PrivateFolder folder) {
        this.options = options;
        this.folder = folder;
        log = options.log() == null ? null : new CommandLog(options.log(), options.filter(), folder);
        process = ProcessStarter.start(options, folder, log);
        family = new ProcessFamily(process, folder);
        watchdog = ProcessStarter.watchdog(process, folder, options.log() != null);
        exitHook = new ExitHook(this::end);
    }

    public static Launch start(LaunchOptions options) {
        PrivateFolder folder = PrivateFolder.createIn(PrivateFolder.TMP);
        try {
            return new Launch(options, folder);
        } catch (RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    /** Starts a server and returns the JVM that owns the URL's port, once that answers. */
    public static Target server(LaunchOptions options, URI url, Duration timeout, BooleanSupplier cancelled) {
        Port port = Port.of(url);
        if (port.answers()) {
            throw new TargetException("Something already listens on " + port
                    + ", so the command was not started. Stop it, choose another port, or measure it with "
                    + Setting.PID + ".");
        }
        return start(options).await(launch -> launch.owner(port, timeout, cancelled));
    }

    /** Starts a program that need not be a server, and returns the first JVM in which the agent listens. */
    public static Target program(LaunchOptions options, Duration timeout, BooleanSupplier cancelled) {
        return start(options).await(launch -> launch.firstJvm(timeout, cancelled));
    }

    private Target await(Function<Launch, Target> finder) {
        try {
            return finder.apply(this);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private Target owner(Port port, Duration timeout, BooleanSupplier cancelled) {
        waitFor(port::answers, port + " answered", timeout, cancelled);
        List<ProcessHandle> owners = family.members().stream()
                .filter(member -> port.mayBeOwnedBy(member.pid()))
                .toList();
        if (owners.isEmpty()) {
            throw new TargetException(port + " answers, but no running process of the command listens on it. If the"
                    + " server runs in a container or as a service, start it first and use " + Setting.PID + "."
                    + logTail());
        }
        AgentSetup agent = options.agent();
        List<ProcessHandle> jvms = owners.stream()
                .filter(owner -> Files.exists(folder.socket(owner.pid())) || Jvms.isHotSpot(owner.pid()))
                .toList();
        if (agent == null) {
            return new Launched(this, jvms.isEmpty() ? owners.get(0) : jvms.get(0), null, null);
        }
        if (jvms.isEmpty()) {
            throw new TargetException(port + " belongs to " + Jvms.describe(owners.get(0))
                    + ", which is not a HotSpot JVM. Give " + Setting.URL + " the port of the JVM itself.");
        }
        if (jvms.size() > 1) {
            throw new TargetException("Cannot tell which of the JVMs "
                    + jvms.stream().map(ProcessHandle::pid).toList() + " serves " + port
                    + ". Start the command yourself and name one with " + Setting.PID + ".");
        }
        ProcessHandle jvm = jvms.get(0);
        if (Files.exists(folder.socket(jvm.pid()))) {
            return new Launched(this, jvm, Endpoint.of(folder.socket(jvm.pid())), null);
        }
        // The script cleared or replaced JAVA_TOOL_OPTIONS.
        Target attached = Attach.to(jvm.pid(), agent);
        return new Launched(this, jvm, attached.endpoint(), attached);
    }

    private Target firstJvm(Duration timeout, BooleanSupplier cancelled) {
        waitFor(() -> !folder.pids().isEmpty(), "a JVM loaded the agent", timeout, cancelled);
        return family.members().stream()
                .filter(member -> Files.exists(folder.socket(member.pid())))
                .map(jvm -> new Launched(this, jvm, Endpoint.of(folder.socket(jvm.pid())), null))
                .findFirst()
                .orElseThrow(() -> new TargetException("The JVM ended before it could be measured." + logTail()));
    }

    private void waitFor(BooleanSupplier ready, String event, Duration timeout, BooleanSupplier cancelled) {
        BooleanSupplier readyOrFailed = () -> {
            if (ready.getAsBoolean()) {
                return true;
            }
            if (cancelled.getAsBoolean() || Thread.currentThread().isInterrupted()) {
                throw new TargetException("Stopped before " + event + ".");
            }
            if (hasEnded()) {
                throw new TargetException("The command ended with exit code " + process.exitValue() + " before " + event
                        + "." + logTail());
            }
            return false;
        };
        if (!Polling.until(readyOrFailed, timeout)) {
            throw new TargetException(Durations.format(timeout) + " passed before " + event
                    + ". Check the command and the port, or raise " + Setting.START_TIMEOUT + "." + logTail());
        }
    }

    /** The sockets of the JVMs in which the agent listens now. */
    public List<Path> sockets() {
        return folder.pids().stream().map(folder::socket).toList();
    }

    /** Whether the command has failed, or has ended together with all that it started. */
    public boolean hasEnded() {
        // A script that ends well may have left its JVM starting in the background.
        return !process.isAlive() && (process.exitValue() != 0 || family.hasEnded());
    }

    /** Empty while the command itself runs. */
    public OptionalInt exitCode() {
        return process.isAlive() ? OptionalInt.empty() : OptionalInt.of(process.exitValue());
    }

    private String logTail() {
        return log == null ? "" : log.tail();
    }

    @Override
    public void close() {
        end();
        exitHook.cancel();
    }

    private synchronized void end() {
        if (!closed) {
            closed = true;
            family.end();
            try {
                if (log != null) {
                    log.close();
                }
            } finally {
                watchdog.ifPresent(shell -> shell.destroyForcibly().onExit().join());
                folder.close();
            }
        }
    }

    private static final class Launched implements Target {
        private final Launch launch;
        private final ProcessHandle jvm;
        private final @Nullable Endpoint socket;
        private final @Nullable Target attached;
        /** The exit code of a script that left its JVM in the background says nothing about that JVM. */
        private final boolean orphan;

        Launched(Launch launch, ProcessHandle jvm, @Nullable Endpoint socket, @Nullable Target attached) {
            this.launch = launch;
            this.jvm = jvm;
            this.socket = socket;
            this.attached = attached;
            orphan = jvm.pid() != launch.process.pid()
                    && launch.process.descendants().noneMatch(jvm::equals);
        }

        @Override
        public long pid() {
            return jvm.pid();
        }

        @Override
        public Endpoint endpoint() {
            if (socket == null) {
                throw new IllegalStateException("launched without the agent");
            }
            return socket;
        }

        @Override
        public boolean launched() {
            return true;
        }

        @Override
        public boolean isAlive() {
            return Proc.isRunning(jvm);
        }

        @Override
        public OptionalInt exitCode() {
            if (orphan || isAlive()) {
                return OptionalInt.empty();
            }
            Polling.until(() -> !launch.process.isAlive(), SCRIPT_LAG);
            return launch.exitCode();
        }

        @Override
        public String describeEnd() {
            // A dying JVM closes its sockets a moment before it is gone.
            if (!Polling.until(() -> !isAlive(), SCRIPT_LAG)) {
                return "The JVM (process " + pid() + ") is still running." + launch.logTail();
            }
            OptionalInt code = exitCode();
            String whose = pid() == launch.process.pid() ? " with" : ", and its command with";
            return "The JVM (process " + pid() + ") ended"
                    + (code.isPresent() ? whose + " exit code " + code.getAsInt() : "") + "." + launch.logTail();
        }

        @Override
        public void close() {
            launch.close();
            if (attached != null) {
                attached.close();
            }
        }
    }
}
