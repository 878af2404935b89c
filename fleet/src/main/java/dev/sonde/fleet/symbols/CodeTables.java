package dev.sonde.fleet.symbols;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.common.InputException;
import dev.sonde.wire.ClassNames;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Protocol;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Gathers the methods of jars and folders of classes, with the jars inside them. */
public final class CodeTables {
    private static final int MAX_NESTING = 3;
    private static final int MAX_CLASS_BYTES = 64 << 20;
    private static final int METHODS_A_PART = 20_000;
    private static final Pattern ARCHIVE = Pattern.compile("(?is).*\\.[jwe]ar");

    private final CodeHash hash;
    private final Predicate<String> included;
    private final Map<Long, FleetWire.Method> methods = new LinkedHashMap<>();
    private final List<String> unreadable = new ArrayList<>();
    private int classes;

    /** @param included says of a class whether the agents give it probes */
    public CodeTables(CodeHash hash, Predicate<String> included) {
        this.hash = hash;
        this.included = included;
    }

    public void add(Path given) throws IOException {
        if (!Files.exists(given)) {
            throw new InputException(given + " does not exist. Check the path.");
        }
        int before = classes;
        try (Stream<Path> walk = Files.walk(given, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : walk.filter(Files::isRegularFile).sorted().toList()) {
                if (file.toString().endsWith(".class")) {
                    try (InputStream in = Files.newInputStream(file)) {
                        addEntry(file.toString(), in, 0);
                    }
                } else if (file.equals(given)
                        || ARCHIVE.matcher(file.toString()).matches()) {
                    addArchive(file);
                }
            }
        }
        if (classes == before) {
            throw new InputException(given + " holds no classes. Name the release's jars, or its folders of classes.");
        }
    }

    /** By its directory, since an executable jar may start with a script. */
    private void addArchive(Path file) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                try (InputStream in = zip.getInputStream(entry)) {
                    addEntry(file + "!/" + entry.getName(), in, 1);
                }
            }
        } catch (ZipException | EOFException e) {
            throw new InputException(
                    file + " is not a whole jar (" + e.getMessage()
                            + "). Name the release's jars, or its folders of classes.",
                    e);
        }
    }

    private void addEntry(String name, InputStream in, int nesting) throws IOException {
        if (name.endsWith(".class")) {
            try {
                addClass(in.readNBytes(MAX_CLASS_BYTES));
            } catch (IllegalArgumentException | IndexOutOfBoundsException | NegativeArraySizeException e) {
                unreadable.add(name);
            }
        } else if (ARCHIVE.matcher(name).matches() && nesting >= MAX_NESTING) {
            unreadable.add(name);
        } else if (ARCHIVE.matcher(name).matches()) {
            ZipInputStream zip = new ZipInputStream(in);
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                addEntry(name + "!/" + entry.getName(), zip, nesting + 1);
            }
        }
    }

    private void addClass(byte[] classFile) {
        ClassNode type = new ClassNode();
        new ClassReader(classFile).accept(type, ClassReader.SKIP_FRAMES);
        String owner = type.name.replace('/', '.');
        classes++;
        for (MethodNode method : type.methods) {
            FleetWire.Method.Builder entry = FleetWire.Method.newBuilder()
                    .setOwner(owner)
                    .setName(method.name)
                    .setFile(requireNonNullElse(type.sourceFile, ""))
                    .setLine(Arrays.stream(method.instructions.toArray())
                            .filter(LineNumberNode.class::isInstance)
                            .mapToInt(node -> ((LineNumberNode) node).line)
                            .min()
                            .orElse(0));
            // Use cases, and the stacks that probes take, name a method without its signature.
            for (String signature : List.of(method.desc, "")) {
                long id = hash.ofMethod(owner, method.name, signature);
                methods.putIfAbsent(
                        id,
                        entry.setId(id)
                                .setSignature(signature)
                                .setProbed(!signature.isEmpty()
                                        && method.instructions.size() > 0
                                        && !ClassNames.isPlatform(owner)
                                        && included.test(owner))
                                .build());
            }
        }
    }

    public int classes() {
        return classes;
    }

    public long methods() {
        return methods.values().stream()
                .filter(method -> !method.getSignature().isEmpty())
                .count();
    }

    /** Classes that are damaged or of a newer Java, and jars nested too deeply. */
    public List<String> unreadable() {
        return unreadable;
    }

    public List<FleetWire.CodeTable> parts(String app, String release) {
        List<FleetWire.Method> all = List.copyOf(methods.values());
        return IntStream.iterate(0, from -> from < all.size(), from -> from + METHODS_A_PART)
                .mapToObj(from -> FleetWire.CodeTable.newBuilder()
                        .setFormat(Protocol.FLEET_FORMAT)
                        .setApp(app)
                        .setRelease(release)
                        .addAllMethods(all.subList(from, Math.min(all.size(), from + METHODS_A_PART)))
                        .build())
                .toList();
    }
}
