package dev.sonde.vertical.spec;

import dev.sonde.common.InputException;
import dev.sonde.common.io.Inputs;
import dev.sonde.common.io.Resources;
import dev.sonde.common.io.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Reads specifications from text, from files, and from those that ship with Sonde. */
public final class Specifications {
    public static final List<String> SHIPPED = List.of("gc", "jit", "locks", "io");

    private static final int MAX_BYTES = 256 << 10;

    private Specifications() {}

    /** The name is the file's, for messages. */
    public static Specification parse(String text, String name) {
        if (text.indexOf(0) >= 0) {
            throw new InputException(name + " is not UTF-8 text. Save it as UTF-8.");
        }
        return Declarations.check(text, name);
    }

    /** A file, or where there is none of that name, a shipped specification. */
    public static Specification read(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (SHIPPED.contains(name) && !Files.isRegularFile(file)) {
            return parse(Resources.text(Specifications.class, name + ".spec"), name);
        }
        if (!Files.exists(file)) {
            throw new InputException(
                    file + " does not exist. Check the path, or name a specification that ships with Sonde: "
                            + String.join(", ", SHIPPED) + ".");
        }
        try (InputStream in = Inputs.open(file, MAX_BYTES)) {
            return parse(Texts.of(in.readAllBytes()), file.toString());
        } catch (IOException e) {
            throw new InputException(file + " cannot be read (" + e.getMessage() + "). Check the path.", e);
        }
    }
}
