package dev.sonde.record.target;

import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;

final class Sockets {
    private Sockets() {}

    static Path of(Target target) {
        return ((UnixDomainSocketAddress) target.endpoint().address()).getPath();
    }
}
