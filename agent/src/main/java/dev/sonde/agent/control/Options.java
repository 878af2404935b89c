package dev.sonde.agent.control;

import dev.sonde.agent.options.GivenOptions;
import java.nio.file.Path;

/**
 * The options of an agent that waits for tools.
 *
 * @param dir the folder of the control socket
 * @param once whether to stop listening when the first tool has gone
 * @param await whether the host's main method waits for a tool's plan, so that all of it is measured
 */
record Options(Path dir, boolean once, boolean await) {
    static Options of(GivenOptions given) {
        if (given.has("app") || given.has("release")) {
            throw new IllegalArgumentException("the options app and release need server=URL as well");
        }
        if (given.has("dir") && given.all("dir").contains("")) {
            throw new IllegalArgumentException("the option dir needs a folder, as in dir=/run/sonde");
        }
        // Not java.io.tmpdir, which the tool cannot know.
        Path dir = Path.of(given.text("dir", "/tmp/sonde-" + System.getProperty("user.name")));
        Options options = new Options(dir, given.flag("once"), given.flag("await"));
        given.refuseUnread();
        return options;
    }
}
