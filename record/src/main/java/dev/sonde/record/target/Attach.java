package dev.sonde.record.target;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.common.TargetException;
import dev.sonde.record.agent.Endpoint;
import java.io.IOException;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Joins a JVM that is already running. */
public final class Attach {
    private static final Duration SOCKET_WAIT = Duration.ofSeconds(5);
    private static final String REMEDY = " Start it through Sonde with -- COMMAND, or with -javaagent and the jar that"
            + " 'sonde agent-path' prints.";

    private Attach() {}

    /** A target that only watches whether the process lives. */
    public static Target withoutAgent(long pid) {
        return new Attached(find(pid), null, () -> {});
    }

    /** Uses the agent that the JVM was started with, or else loads one. */
    public static Target to(long pid, AgentSetup agent) {
        ProcessHandle process = find(pid);
        String owner = process.info().user().orElse("");
        String self = ProcessHandle.current().info().user().orElse("");
        if (!owner.equals(self) && !self.equals("root")) {
            throw new TargetException("Process " + pid + " belongs to " + (owner.isEmpty() ? "another user" : owner)
                    + ". Run Sonde as that user or as root.");
        }
        if (!Jvms.isHotSpot(pid)) {
            throw new InputException("Cannot attach to " + Jvms.describe(process)
                    + ": it is not a HotSpot JVM, or may not be inspected. 'jps -l' lists the JVMs.");
        }
        try {
            Path tmp = tmpOf(pid);
            UserPrincipal user = Proc.AVAILABLE
                    ? Files.getOwner(Proc.path(pid, ""))
                    : tmp.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(owner);
            PrivateFolder agentFolder = new PrivateFolder(tmp.resolve("sonde-" + user.getName()));
            Path socket = agentFolder.socket(Proc.innerPid(pid));
            if (Files.isDirectory(agentFolder.path(), LinkOption.NOFOLLOW_LINKS)
                    && Files.getOwner(agentFolder.path(), LinkOption.NOFOLLOW_LINKS)
                            .equals(user)
                    && listens(socket)) {
                return new Attached(process, socket, () -> {});
            }
            return load(process, agent, tmp, user);
        } catch (AgentInitializationException e) {
            throw new TargetException(
                    "Process " + pid + " could not run the agent (" + e.getMessage()
                            + "). Its own error output may say why;" + " one possible cause is a Java older than 17.",
                    e);
        } catch (IOException | AttachNotSupportedException | AgentLoadException e) {
            throw new TargetException(
                    "Cannot attach to process " + pid + " (" + e.getMessage() + "). Attaching may be disabled in it."
                            + REMEDY,
                    e);
        }
    }

    /** Fails if nothing answers at the URL; gives a warning if something other than the process does. */
    public static Optional<String> checkPort(long pid, URI url) {
        find(pid);
        Port port = Port.of(url);
        if (!port.answers()) {
            throw new TargetException(
                    "Nothing answers on " + port + ". Check " + Setting.URL + ", and that the server has started.");
        }
        return port.mayBeOwnedBy(pid)
                ? Optional.empty()
                : Optional.of("Process " + pid + " does not listen on port " + port.number()
                        + ". Unless a proxy passes the requests on to it, " + Setting.PID
                        + " names the wrong process.");
    }

    private static ProcessHandle find(long pid) {
        ProcessHandle process = (pid > 0 && pid <= Integer.MAX_VALUE
                        ? ProcessHandle.of(pid)
                        : Optional.<ProcessHandle>empty())
                .filter(Proc::isRunning)
                .orElseThrow(() -> new InputException("There is no process " + pid + ". 'jps -l' lists the JVMs."));
        List<String> group = Proc.status(pid, "Tgid");
        if (!group.isEmpty() && !group.contains(Long.toString(pid))) {
            throw new InputException(pid + " is a thread of process " + group.get(0) + ". Give that id instead.");
        }
        return process;
    }

    /**
     * The path by which Sonde reaches the process's /tmp. In a container or a service that may be another folder than
     * Sonde's.
     */
    private static Path tmpOf(long pid) throws IOException {
        Path theirs = Proc.path(pid, "root/tmp");
        return Files.isDirectory(theirs) && !Files.isSameFile(theirs, PrivateFolder.TMP) ? theirs : PrivateFolder.TMP;
    }

    /** A socket file outlives a JVM that was killed, so only a connection tells. */
    private static boolean listens(Path socket) {
        try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            return channel.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    private static Target load(ProcessHandle process, AgentSetup agent, Path tmp, UserPrincipal user)
            throws IOException, AttachNotSupportedException, AgentLoadException, AgentInitializationException {
        long pid = process.pid();
        long innerPid = Proc.innerPid(pid);
        // Unless the JVM's attach listener already runs, attaching sends SIGQUIT, which kills if it is not caught.
        if (Proc.AVAILABLE && !Proc.catchesQuit(pid) && !Files.exists(tmp.resolve(".java_pid" + innerPid))) {
            throw new TargetException("Process " + pid + " does not take the attach signal: it is still starting, or"
                    + " attaching is disabled in it." + REMEDY);
        }
        // JDK 17 looks in the wrong /tmp for such a JVM, and makes it print thread dumps for ten seconds.
        if (!tmp.equals(PrivateFolder.TMP)
                && innerPid == pid
                && Runtime.version().feature() < 25) {
            throw new TargetException("Process " + pid + " has a /tmp of its own, as under systemd's PrivateTmp."
                    + " To attach to it, run Sonde on JDK 25 or later by setting JAVA_HOME.");
        }
        PrivateFolder folder = PrivateFolder.createIn(tmp);
        ExitHook exitHook = new ExitHook(folder::close);
        Runnable cleanUp = () -> {
            folder.close();
            exitHook.cancel();
        };
        boolean loaded = false;
        try {
            Path theirFolder = PrivateFolder.TMP.resolve(folder.path().getFileName());
            Path jar = agent.jar().toAbsolutePath();
            if (!Files.getOwner(folder.path()).equals(user) || !(tmp.equals(PrivateFolder.TMP) || sees(pid, jar))) {
                Files.setOwner(copyInto(folder, jar, pid), user);
                Files.setOwner(folder.path(), user);
                jar = theirFolder.resolve("sonde-agent.jar");
            }
            VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
            try {
                jvm.loadAgent(jar.toString(), agent.arguments(theirFolder) + ",once=true");
            } finally {
                jvm.detach();
            }
            Path socket = folder.socket(innerPid);
            if (!Polling.until(() -> Files.exists(socket), SOCKET_WAIT)) {
                // The agent never throws into its host, so the reason does not come back through the attach.
                throw new TargetException(
                        "The agent was loaded into process " + pid + ", but did not start. Its reason is"
                                + " in that process's error output, on a line that starts with \"sonde:\".");
            }
            loaded = true;
            return new Attached(process, socket, cleanUp);
        } finally {
            if (!loaded) {
                cleanUp.run();
            }
        }
    }

    /** A service with a /tmp of its own still sees the rest of the machine's files. */
    private static boolean sees(long pid, Path file) throws IOException {
        Path theirs = Proc.path(pid, "root" + file);
        return Files.exists(theirs) && Files.isSameFile(theirs, file);
    }

    private static Path copyInto(PrivateFolder folder, Path jar, long pid) {
        try {
            return Files.copy(jar, folder.path().resolve("sonde-agent.jar"));
        } catch (IOException e) {
            throw new TargetException(
                    "Cannot copy the agent into the /tmp of process " + pid + " (" + e.getMessage()
                            + "). It needs 4 MB there." + REMEDY,
                    e);
        }
    }

    private record Attached(ProcessHandle process, @Nullable Path agentSocket, Runnable cleanUp) implements Target {
        @Override
        public long pid() {
            return process.pid();
        }

        @Override
        public Endpoint endpoint() {
            if (agentSocket == null) {
                throw new IllegalStateException("opened without the agent");
            }
            return Endpoint.of(agentSocket);
        }

        @Override
        public boolean isAlive() {
            return Proc.isRunning(process);
        }

        @Override
        public String describeEnd() {
            return "The JVM (process " + pid() + ") "
                    + (isAlive() ? "is still running." : "ended. Its own log may say why.");
        }

        @Override
        public void close() {
            cleanUp.run();
        }
    }
}
