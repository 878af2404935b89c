package dev.sonde.profile.export;

import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import java.io.IOException;
import java.io.OutputStream;

/** Takes a profile in as it is read, and then writes it in one format. */
public interface Export extends ProfileSink {
    /**
     * Leaves the stream open, with everything flushed into it.
     *
     * @param event the one to write, or the default one in a format that holds several
     */
    void write(ProfileInfo info, Event event, OutputStream out) throws IOException;
}
