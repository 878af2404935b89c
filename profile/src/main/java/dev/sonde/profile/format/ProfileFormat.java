package dev.sonde.profile.format;

import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** A file format whose reader needs a module above this one. {@link Profiles} finds it with a service loader. */
public interface ProfileFormat {
    /** {@code head} is the start of the unpacked file, with one character for each byte. */
    boolean recognises(String head);

    ProfileInfo read(InputStream in, Path file, ProfileSink sink) throws IOException;
}
