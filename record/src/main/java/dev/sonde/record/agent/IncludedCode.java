package dev.sonde.record.agent;

import com.google.protobuf.ByteString;
import dev.sonde.common.TargetException;
import dev.sonde.profile.BranchCount;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Location;
import dev.sonde.profile.Method;
import dev.sonde.profile.Outcall;
import dev.sonde.profile.Stack;
import dev.sonde.profile.scope.ApplicationSources;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The classes that a plan includes: their methods, source files and origins. */
public final class IncludedCode {
    private final Map<Long, Method> methods = new HashMap<>();
    private final Map<String, Wire.WovenClass> classes = new HashMap<>();
    private final Map<Long, BranchCount> counters = new HashMap<>();
    private final Map<String, ByteString> classFiles = new HashMap<>();
    private final List<String> packages;
    private final ApplicationSources sources;
    private @Nullable CodeScope scope;

    /** Takes the main class or jar of the command line, and the packages that the plan names. */
    public IncludedCode(String main, List<String> packages) {
        this.sources = new ApplicationSources(main);
        this.packages = packages;
    }

    public void add(Wire.WovenClass woven) {
        String owner = Method.ofJava(woven.getName(), "", "").owner();
        for (int i = 0; i < woven.getMethodsCount(); i++) {
            Wire.WovenMethod method = woven.getMethods(i);
            methods.put(
                    Protocol.methodId(woven.getPage(), i),
                    Method.ofJava(owner, method.getName(), method.getDescriptor()));
        }
        for (int i = 0; i < woven.getCounterMethodsCount(); i++) {
            Method method = method(Protocol.methodId(woven.getPage(), woven.getCounterMethods(i)));
            counters.put(
                    Protocol.methodId(woven.getPage(), i),
                    new BranchCount(method, woven.getCounterInstructions(i), woven.getCounterOutlets(i), 0));
        }
        if (!woven.getClassFile().isEmpty()) {
            classFiles.putIfAbsent(owner, woven.getClassFile());
        }
        if (!woven.getUnchanged() || !classes.containsKey(owner)) {
            classes.put(owner, woven);
        }
        sources.notice(woven.getName(), woven.getCodeSource());
        scope = null;
    }

    /** Knows the classes of an earlier JVM as well, though not by its numbers. */
    void inherit(IncludedCode earlier) {
        classes.putAll(earlier.classes);
        scope = null;
    }

    public int classCount() {
        return classes.size();
    }

    /** The method that the agent counts under this id. */
    public Method method(long id) {
        return Objects.requireNonNull(methods.get(id), "the agent counted a method that it did not name");
    }

    /** The place in a method that the agent counts under this id, or null if it counts a method's calls there. */
    public @Nullable BranchCount counter(long id) {
        return counters.get(id);
    }

    /** The file of the method's class, if the plan asked for it. */
    public Optional<ByteBuffer> classFile(Method method) {
        return Optional.ofNullable(classFiles.get(method.owner())).map(ByteString::asReadOnlyByteBuffer);
    }

    /** Of the classes that are known by now. */
    public CodeScope scope() {
        if (scope == null) {
            scope = CodeScope.ofClasses(packages, classes::containsKey, this::isApplication);
        }
        return scope;
    }

    private boolean isApplication(String owner) {
        Wire.WovenClass woven = classes.get(owner);
        return woven != null && sources.isApplication(woven.getName(), woven.getCodeSource());
    }

    public Location locate(Frame frame) {
        return new Location(frame.method().qualifiedName(), file(frame.method()), frame.line());
    }

    /** The source file's name, or empty if unknown. */
    public String file(Method method) {
        Wire.WovenClass woven = classes.get(method.owner());
        return woven == null ? "" : woven.getSourceFile();
    }

    /** The first line of an included method's body, or 0. */
    public int firstLine(Method method) {
        return declared(method.owner(), method.name()).stream()
                .filter(declared -> declared.getDescriptor().equals(method.signature()))
                .mapToInt(Wire.WovenMethod::getFirstLine)
                .findFirst()
                .orElse(0);
    }

    /** A thread dump has no signatures, so overloads are told apart by line. */
    public Stack stack(Wire.ThreadStack thread) {
        return new Stack(thread.getFramesList().stream().map(this::frame).toList());
    }

    public Outcall outcall(Wire.Outcall calls) {
        return new Outcall(
                calls.getHttp() ? Event.HTTP : Event.SQL,
                calls.getText(),
                calls.hasSite() ? frame(calls.getSite()) : null);
    }

    private Frame frame(Wire.StackLine at) {
        Method method = Method.ofJava(at.getClassName(), at.getMethod(), "");
        List<Wire.WovenMethod> overloads = declared(method.owner(), at.getMethod());
        String signature = overloads.stream()
                .filter(one -> one.getFirstLine() <= at.getLine() && at.getLine() <= one.getLastLine())
                .findFirst()
                .or(() -> overloads.stream().findFirst())
                .map(Wire.WovenMethod::getDescriptor)
                .orElse("");
        return new Frame(new Method(method.owner(), method.name(), signature), at.getLine(), 0, FrameType.JAVA);
    }

    private List<Wire.WovenMethod> declared(String owner, String name) {
        Wire.WovenClass woven = classes.getOrDefault(owner, Wire.WovenClass.getDefaultInstance());
        if (!woven.getDeclared().isEmpty()) {
            woven = unpacked(woven);
            classes.put(owner, woven);
        }
        return woven.getMethodsList().stream()
                .filter(method -> method.getName().equals(name))
                .toList();
    }

    private static Wire.WovenClass unpacked(Wire.WovenClass packed) {
        Wire.WovenClass.Builder woven = packed.toBuilder().clearDeclared();
        try (DataInputStream texts = new DataInputStream(packed.getDeclared().newInput())) {
            while (texts.available() > 0) {
                woven.addMethods(
                        Wire.WovenMethod.newBuilder().setName(texts.readUTF()).setDescriptor(texts.readUTF()));
            }
        } catch (IOException e) {
            throw new TargetException("The agent's data are damaged (the methods of " + packed.getName() + ").", e);
        }
        return woven.build();
    }
}
